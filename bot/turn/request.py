"""What handling an event takes: the stores, the agent, and a courier for each platform."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date

from adapters.chat.delivery import Address, Courier
from adapters.chat.messages import Account, Click, Event, Incoming, Place, Reply
from adapters.chat.platform import Platform, PlatformError, Room, Unavailable
from agent.assistant import Assistant
from agent.conversation.events import Asker
from agent.core.scope import Scope
from agent.crm.people import Person
from agent.text.display import as_text
from agent.text.language import Language, Sentences, language_of
from bot.home import Home
from bot.inbox.outbox import SqlOutbox
from bot.inbox.store import Inbox
from bot.people.audience import Audiences, reply_place
from bot.people.conversations import Conversations
from bot.people.directory_feed import DirectoryFeed
from bot.people.identity import Identities, Identity
from bot.people.words import sentences
from bot.turn.announcements import Announcements
from bot.turn.stops import Stops
from bot.turn.store import Turns

log = logging.getLogger(__name__)

_CONVERSATION_SECONDS = 0.2
_NAMED_ADMINS = 3


class Desk:
    def __init__(
        self,
        home: Home,
        assistant: Assistant,
        platforms: Iterable[Platform],
        day: date | None = None,
        inbox: Inbox | None = None,
    ) -> None:
        """`day` fixes "today"."""
        self.home = home
        self.assistant = assistant
        self.day = day
        self.outbox = SqlOutbox(home.records)
        self.couriers = {platform.name: Courier(platform, self.outbox) for platform in platforms}
        self.identities = Identities(home.records)
        self.audiences = Audiences(home.records, home.settings.private_answers)
        self.conversations = Conversations(home.records)
        self.turns = Turns(home.records)
        self.announcements = Announcements(home.records)
        self.inbox = inbox or Inbox(home.records)
        self.stops = Stops(self.inbox, self.outbox)
        self.arrivals = ThreadPoolExecutor(1, "arrivals")  # for what a platform waits on
        self.directory_feed = DirectoryFeed(
            home.records, (each.platform for each in self.couriers.values()), self.arrivals
        )

    async def visit(self, org: str, event: Event) -> "Visit":
        await self.directory_feed.catch_up()
        courier = self.couriers[event.place.platform]
        identity = await self.identities.resolve(event.sender, courier.platform, self.home.directory)
        text = event.text if isinstance(event, Incoming) else ""
        return Visit(self, org, event, identity, courier, language_of(text, identity.language))

    async def wait_for_conversation(self, message: Incoming, conversation: str) -> None:
        """One that was moved to a DM can be continued from two places, and so on two workers, at once."""
        while not await asyncio.to_thread(self.inbox.take_conversation, message, conversation):  # noqa: ASYNC110
            await asyncio.sleep(_CONVERSATION_SECONDS)

    async def tell_once(self, account: Account, occasion: str, reply: Reply) -> None:
        """By DM, however often it is called for that occasion."""
        courier = self.couriers[account.platform]
        direct = await courier.platform.direct_place(account)
        await courier.send(Address(self.home.org, occasion, direct, account), reply)

    async def tell_admins(self, occasion: str, notice: Callable[[Language], Reply]) -> bool:
        """False if it is worth trying again. Only an admin who has written to the bot can be reached."""
        seen = await asyncio.to_thread(lambda: self.identities.seen(self.home.directory()))
        reachable = (each for each in seen if each.account.platform in self.couriers)
        admins = {each.person.id: each for each in reachable if each.person and each.person.role == "admin"}
        reached, complete = False, True
        for admin in admins.values():
            try:
                await self.tell_once(admin.account, occasion, notice(admin.language))
                reached = True
            except PlatformError as error:
                log.debug("An admin could not be told of %s: %s", occasion, error)
                complete &= not isinstance(error, Unavailable)
        return reached and complete


@dataclass(frozen=True)
class Visit:
    """One event, once we know who it is from."""

    desk: Desk
    org: str
    event: Event
    identity: Identity
    courier: Courier
    language: Language

    @property
    def say(self) -> Sentences:
        return sentences(self.language)

    def whom_to_ask(self) -> str:
        """A few admins' names, as Markdown. Empty if there is no admin."""
        admins = [
            as_text(each.name) for each in self.identity.directory if each.role == "admin" and each.active
        ]
        return str(self.say.entry("or").join(admins[:_NAMED_ADMINS]))

    def asker(self, person: Person, scope: Scope) -> Asker:
        home = self.desk.home
        today = self.desk.day or home.settings.today(home.clock(), self.identity.zone)
        return Asker(person, scope, self.identity.directory, today, self.language)

    async def starters(self, person: Person) -> list[str]:
        asker = self.asker(person, self.identity.directory.scope_of(person))
        return await asyncio.to_thread(self.desk.assistant.saved.starters, asker)

    def address(self, place: Place, role: str = "answer") -> Address:
        return Address(self.org, self.event.key, place, self.event.sender, role)

    def as_if_asked(self, click: Click, place: Place, text: str, *, command: bool = False) -> Incoming:
        """The question that a button stands for."""
        return Incoming(click.id, place, click.sender, text, self.desk.home.clock(), True, command=command)

    async def tell(self, what: Reply | str) -> None:
        """Say something that holds no records: as openly as it was asked, if the room is ours to speak in."""
        await self._say(what, openly=was_open(self.event))

    async def announce(self, text: str) -> None:
        """Tell the whole room of a change, also after a slash command that only its sender saw.

        The words are kept, because a second attempt would find the change made and have none.
        """
        await asyncio.to_thread(self.desk.announcements.keep, self.event.key, text)
        await self._say(text, openly=True)

    async def _say(self, what: Reply | str, *, openly: bool) -> None:
        reply = Reply.of(what) if isinstance(what, str) else what
        await speak(self.courier, self.address(reply_place(self.event)), reply, openly=openly)


def was_open(event: Event) -> bool:
    """Whether the room saw it."""
    return isinstance(event, Incoming) and not event.command


async def speak(courier: Courier, address: Address, reply: Reply, *, openly: bool) -> None:
    """The bot says nothing aloud in a room with outsiders."""
    if address.place.direct or (openly and await courier.platform.room(address.place) is Room.INTERNAL):
        await courier.send(address, reply)
    else:
        await courier.whisper(address, reply)
