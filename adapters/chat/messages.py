"""What comes in from a chat platform and what goes out to it, in no platform's terms."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal, Self

LONGEST_INPUT = 1_000  # characters. Feishu takes no more


@dataclass(frozen=True)
class Place:
    """Where a message is, or is to go."""

    platform: str
    workspace: str
    chat: str
    thread: str | None = None  # the root message; None is the chat's top level
    direct: bool = False  # one person and the bot

    def under(self, root: str | None) -> Self:
        return replace(self, thread=root)

    @property
    def key(self) -> str:
        return ":".join((self.platform, self.workspace, self.chat, self.thread or ""))


@dataclass(frozen=True)
class Account:
    """A person as a platform knows them. `workspace` is the bot's, also for a visitor."""

    platform: str
    workspace: str
    user: str


@dataclass(frozen=True)
class Mention:
    """Someone other than the bot who is named in a message, whose text has `@name` there."""

    user: str
    name: str


@dataclass(frozen=True)
class Attachment:
    """A file that came with a message. Its name is whatever the sender chose."""

    name: str
    handle: str  # the adapter's own, for `download`
    size: int | None = None  # in bytes, where the platform tells
    kind: Literal["file", "voice", "recording", "photo", "chat"] = "file"  # a voice is the sender's own


@dataclass(frozen=True)
class Incoming:
    """A person's message. Adapters drop what bots write, and the bot's own mention from `text`."""

    id: str
    place: Place
    sender: Account
    text: str
    sent_at: datetime
    addressed: bool  # a DM, a mention of the bot or its slash command
    readable: bool = True  # False for a sticker, a voice note, a file with no words
    command: bool = False  # a slash command: nobody else saw it, and there is no message to reply under
    revision: str | None = None  # set on an edit, and different for each edit of the message
    mentions: tuple[Mention, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    kind: Literal["message"] = "message"
    resumes: bool = False  # made by the bot, from a press that lets an interrupted run go on
    continues: str | None = None  # on a message sent again to go on with its run: the `edition` of that run

    @property
    def key(self) -> str:
        """The same for every delivery of this message, however the platform wraps it."""
        return _key(self.kind, self.place, self.id, self.revision or "")

    @property
    def edition(self) -> str:
        """Like `revision`, but sending a message again to go on with its run is no edit."""
        return (self.revision or "") if self.continues is None else self.continues


@dataclass(frozen=True)
class Click:
    """A press on one of the bot's buttons."""

    id: str  # the same for every delivery of one press
    place: Place  # `thread` and `direct` only where the platform tells
    sender: Account
    action: str
    value: str
    kind: Literal["click"] = "click"
    values: tuple[
        tuple[str, str], ...
    ] = ()  # of a form's inputs, by name. One with no choice made is left out

    @property
    def key(self) -> str:
        return _key(self.kind, self.place, self.id)


@dataclass(frozen=True)
class Opened:
    """Someone opened their conversation with the bot."""

    id: str
    place: Place
    sender: Account
    kind: Literal["opened"] = "opened"

    @property
    def key(self) -> str:
        return _key(self.kind, self.place, self.id)


Event = Incoming | Click | Opened


def _key(kind: str, place: Place, *ids: str) -> str:
    return ":".join((kind, place.platform, place.workspace, place.chat, *ids))


@dataclass(frozen=True)
class Text:
    """CommonMark with tables. Whatever else looks like markup (HTML, mentions) is shown as typed."""

    markdown: str


@dataclass(frozen=True)
class Note:
    """One line of small print, in plain text."""

    text: str


@dataclass(frozen=True)
class Table:
    """Plain-text cells, ready to show."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    numeric: frozenset[int] = frozenset()  # the columns to align right
    title: str = ""


@dataclass(frozen=True)
class Button:
    label: str
    action: str  # lower-case letters and underscores
    value: str = ""  # at most 200 characters
    primary: bool = False


@dataclass(frozen=True)
class Buttons:
    buttons: tuple[Button, ...]


@dataclass(frozen=True)
class Card:
    """One thing, set apart from its neighbours. All but `body` is plain text."""

    title: str
    subtitle: str = ""
    fields: tuple[tuple[str, str], ...] = ()  # label, value
    body: str = ""  # Markdown, as in Text
    buttons: tuple[Button, ...] = ()


@dataclass(frozen=True)
class Input:
    """One thing to fill in. All of it is plain text."""

    name: str  # ASCII letters, digits and underscores, and unique in its message
    label: str
    value: str = ""  # at most LONGEST_INPUT characters
    choices: tuple[str, ...] = ()  # different, and none blank. Where a menu cannot hold them, one is typed
    hint: str = ""
    is_long: bool = False
    is_wrong: bool = False  # then the hint says why


@dataclass(frozen=True)
class Form:
    """It is never split between messages. A press on `submit` brings what the inputs hold."""

    title: str
    inputs: tuple[Input, ...]
    submit: Button
    instead: str = ""  # plain text: what to type where no form can be filled in


class NotMade(Exception):
    """A file's content could not be made. The message says why."""


@dataclass(frozen=True)
class File:
    """With `make`, its content is made only when it is sent, so the words before it do not wait."""

    name: str
    content: bytes = field(default=b"", repr=False)
    make: Callable[[], bytes] | None = field(default=None, repr=False, compare=False)
    if_unsent: str = ""  # plain text, to be said in its place with the reason after it

    @property
    def is_picture(self) -> bool:
        return self.name.endswith(".png")

    def made(self) -> Self:
        """Blocks, and may raise NotMade."""
        return replace(self, content=self.make(), make=None) if self.make else self

    def apology(self, reason: Exception) -> Note:
        return Note(f"{self.if_unsent} {reason}".strip())


Part = Text | Note | Table | Buttons | Card | Form | File


@dataclass(frozen=True)
class Reply:
    """What the bot says. One that is still growing has a `step`, at most one Text, and Buttons."""

    parts: tuple[Part, ...] = ()
    step: str | None = None  # the work under way, in plain text
    title: str = ""  # a headline, in plain text

    @classmethod
    def of(cls, *parts: Part | str) -> Self:
        return cls(tuple(Text(part) if isinstance(part, str) else part for part in parts))

    @property
    def has_text(self) -> bool:
        return any(isinstance(part, Text) for part in self.parts)

    @property
    def file(self) -> File | None:
        return next((part for part in self.parts if isinstance(part, File)), None)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
