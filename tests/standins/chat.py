"""What tests can do with either platform's stand-in, so that one suite runs against both."""

import asyncio
from abc import ABC, abstractmethod
from dataclasses import dataclass, field


@dataclass
class Seen:
    """A message of the bot's, as a person looking at the chat would read it."""

    id: str
    chat: str
    thread: str | None = None
    text: str = ""  # every visible word outside tables and buttons, with markup and escapes resolved
    tables: list = field(default_factory=list)  # each a list of rows, the header first
    buttons: list = field(default_factory=list)  # labels
    inputs: dict = field(default_factory=dict)  # of a form: label -> what it holds at first
    menus: dict = field(default_factory=dict)  # label -> the choices, for an input that has any
    files: dict = field(default_factory=dict)  # name -> bytes
    streaming: bool = False  # the platform still shows it as being written
    only_for: str | None = None  # the one user who can see it
    pings: list = field(default_factory=list)  # whom it notifies: user ids, or "everyone"
    fetches: list = field(default_factory=list)  # URLs that are loaded without a click
    history: list = field(default_factory=list)  # `text` after each call that changed the message

    @property
    def everything(self):
        cells = [cell for table in self.tables for row in table for cell in row]
        files = [content.decode("utf-8-sig", "replace") for content in self.files.values()]
        entries = [*self.inputs.values(), *(choice for menu in self.menus.values() for choice in menu)]
        return "\n".join([self.text, *self.history, *cells, *self.buttons, *files, *entries])


class ChatStandIn(ABC):
    """A workspace on loopback, run on the test's event loop: `async with StandIn(transport) as chat`.

    `transport` is "socket" or "http". Over HTTP, events go to `bot_url` plus the platform's path.
    """

    name: str
    workspace: str
    bot_url: str | None = None
    refusals: list  # each call refused for breaking a platform rule, other than by a fault set below

    @abstractmethod
    def settings(self):
        """The environment variables that point `salescoach serve` here."""

    @abstractmethod
    def platform(self, budget):
        """The real adapter, pointed here and not yet started."""

    @abstractmethod
    async def connected(self):
        """Return once events can be delivered."""

    @abstractmethod
    def wait_for_acknowledgements(self, seconds):
        """Instead of the platform's three seconds."""

    @abstractmethod
    def add_user(self, name, email=None, kind="member"):
        """Return the new user's id. `kind` is "member", "guest", "external" or "bot"."""

    @abstractmethod
    def add_room(self, *members, kind="internal"):
        """Return the id of a new channel with the bot in it. `kind` is "internal", "shared" or "opaque".

        Looking up an opaque room fails, though messages come from it and can be sent to it.
        """

    @abstractmethod
    def dm(self, user):
        """The id of this user's DM with the bot."""

    @abstractmethod
    async def join(self, user, chat):
        """Add a member, and send the events that the platform would."""

    @abstractmethod
    async def say(self, user, chat, text, *, mention=False, thread=None):
        """Post as a user, deliver every event the platform would, and return the message's id."""

    @abstractmethod
    async def send_unreadable(self, user, chat):
        """Post something with no words in it, such as a voice note, and return its id."""

    @abstractmethod
    async def send_file(self, user, chat, name, content, *, thread=None):
        """Post a file with no words, and return the message's id."""

    @abstractmethod
    async def send_voice(self, user, chat, content):
        """Record a voice note, and return the message's id."""

    @abstractmethod
    async def send_photos(self, user, chat, *contents, text="", mention=False):
        """Post photos in one message, and return its id."""

    @abstractmethod
    async def forward(self, user, chat, *said):
        """Forward other people's messages, each a name and a text, and return the message's id."""

    @abstractmethod
    def forbid_downloads(self):
        """Take away the app's permission to read files."""

    @abstractmethod
    async def redeliver(self, message_id):
        """Deliver a message's events again, as the platform does when it misses the acknowledgement."""

    @abstractmethod
    def acknowledged(self, message_id):
        """Whether the latest delivery of this message's events was acknowledged as received."""

    @abstractmethod
    async def click(self, user, message, label, entered=None):
        """Press the button with this label on a Seen message, with these values in its form, by label."""

    @abstractmethod
    def messages(self, chat):
        """The bot's messages in a chat, as Seen, oldest first, threads included."""

    @abstractmethod
    def expire_streams(self):
        """End every open stream, as the platform does after some minutes."""

    @abstractmethod
    def remove_bot(self, chat):
        """From now on, calls about this chat fail as they do for a bot that is not in it."""

    @abstractmethod
    def fail(self, fault, times=1):
        """Make the next calls that send or change a message fail.

        "rate": a rate limit of one second. "server": a 5xx with no effect. "lost": the call takes effect
        and the connection drops before the response. "rich": tables and buttons are refused as malformed.
        "native": native streaming is not allowed for this app.
        """

    async def until(self, condition, seconds=60):
        """Wait for `condition()` to be true, and return its value."""
        async with asyncio.timeout(seconds):
            while not (value := condition()):  # noqa: ASYNC110 - the condition can be about anything
                await asyncio.sleep(0.02)
        return value
