"""The one protocol that every chat platform implements."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Any, Protocol, Self

from adapters.chat.directory_changes import News
from adapters.chat.messages import Account, Attachment, Event, Place, Reply


class PlatformError(Exception):
    """A call to the platform failed. The message names the call and the platform's reason."""


class Unavailable(PlatformError):
    """A time-out, a dropped connection or a 5xx. The call may have taken effect; try again later."""


class Refused(PlatformError):
    """Trying again will not help: the chat is archived, the bot was removed, a permission is missing."""


class TooLarge(Refused):
    """A download is over its limit."""


class Room(StrEnum):
    DIRECT = "direct"
    INTERNAL = "internal"  # every reader is a full member of the company
    SHARED = "shared"  # has a guest or another company
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Profile:
    """What the platform vouches for. It leaves out an address that it says is unconfirmed."""

    name: str
    emails: tuple[str, ...] = ()
    phone: str | None = None
    outsider: bool = False  # a guest, someone from another company, or a deactivated account
    time_zone: str | None = None  # an IANA name
    locale: str | None = None
    email_unconfirmed: bool = False  # they have an address, which was left out


@dataclass(frozen=True)
class Delivery:
    """One message that is about to be sent."""

    id: str  # 32 hex digits, the same on every attempt
    place: Place
    reader: Account | None  # whom it answers
    since: datetime  # no attempt was made before this
    cause: str = ""  # the key of the event that it answers


@dataclass(frozen=True)
class Posted:
    """A message of the bot's. It is stored, so that another process can finish the message."""

    id: str
    place: Place
    state: Mapping[str, Any] = field(default_factory=dict)  # the adapter's own, as JSON values

    @property
    def is_file(self) -> bool:
        """A file cannot be rewritten."""
        return bool(self.state.get("file"))

    def noting(self, **state: object) -> Self:
        return replace(self, state={**self.state, **state})


@dataclass(frozen=True)
class WebhookResponse:
    status: int
    body: bytes = b""
    content_type: str = "application/json"


Webhook = Callable[[bytes, Mapping[str, str]], Awaitable[WebhookResponse]]  # header names in lower case
Receiver = Callable[[Event], Awaitable[None]]


@dataclass(frozen=True)
class Traits:
    """What a platform can do, for callers to ask in place of its name. The defaults are a chat service's."""

    edit_seconds: float = 1.0  # between edits of a reply that grows alone
    redraws: bool = True  # a finished message can be changed where it stands
    one_tap_buttons: bool = True  # else a button has to be typed
    reaches_later: bool = True  # a message can go out unasked, when its reader has left
    connects: bool = True  # one process takes its events for all; else each process starts it for itself
    signs_in_by_token: bool = False  # a token of ours has named the person, so an account is a person's id
    language: str = "en"  # of someone whose profile names none
    zones: Mapping[str, str] = field(default_factory=dict)  # by language, for someone whose profile has none


class Platform(Protocol):
    """Calls that must get through wait for the rate budget and sit out a rate limit by themselves.

    A page is a Reply that fits one message. No method fails over a page's content: what the
    platform refuses is sent again as plain text. A platform inherits this class, for its defaults.
    """

    name: str  # a key in what is stored, and never a reason to behave differently
    traits: Traits = Traits()
    news: News | None = None  # if it caches who is who

    @property
    def webhooks(self) -> Mapping[str, Webhook]:
        """Handlers by URL path; none when events come over a socket."""
        return {}

    async def workspace(self) -> str:
        """As it stands in this platform's Places and Accounts."""

    async def check(self) -> str:
        """Try the settings without taking any events. Says what was reached, or raises."""
        return self.name

    async def start(self, receive: Receiver) -> None:
        """Connect. An event is acknowledged only after `receive` has returned without an error."""

    async def stop(self) -> None: ...

    async def profile(self, account: Account) -> Profile: ...

    async def room(self, place: Place) -> Room:
        """Who reads this chat. Never raises: what cannot be established is UNKNOWN."""
        return Room.DIRECT if place.direct else Room.UNKNOWN

    async def direct_place(self, account: Account) -> Place:
        """The top level of this person's DM with the bot."""

    def paginate(self, reply: Reply) -> list[Reply]:
        """Split a reply into pages, losing nothing. Each File is a page of its own, after the rest."""
        return [reply]

    def holds(self, page: Reply) -> bool:
        """Whether it fits one message."""
        return True

    async def post(self, delivery: Delivery, page: Reply) -> Posted:
        """Send a finished page."""

    async def open(self, delivery: Delivery, page: Reply) -> Posted | None:
        """Send a page that will grow, or return None when the budget could not also finish it."""

    async def edit(self, posted: Posted, page: Reply) -> Posted | None:
        """Bring an open message up to date, or return None at once when the budget has no room."""

    async def finish(self, posted: Posted, page: Reply) -> None:
        """Make any message of the bot's show exactly this page. Safe to repeat, from a stale `posted` too."""

    async def find(self, delivery: Delivery) -> Posted | None:
        """The message left by an attempt of unknown outcome. None means that it is safe to send again."""

    async def whisper(self, delivery: Delivery, page: Reply) -> None:
        """Show a page to `delivery.reader` alone: in place where the platform can, else in their DM."""
        if delivery.reader is None:
            raise ValueError("A whisper needs a reader.")
        place = delivery.place
        if not (place.direct and place.chat == delivery.reader.user):
            place = await self.direct_place(delivery.reader)
        await self.post(replace(delivery, place=place), page)

    async def suggest(self, place: Place, title: str, prompts: Sequence[str]) -> bool:
        """Offer questions to start with in the platform's own way. False when it has none here."""
        return False

    async def download(self, attachment: Attachment, target: Path, limit: int) -> None:
        """Save a file of at most `limit` bytes, or raise TooLarge. No other host is shown the token.

        A forwarded chat is saved as text, with "Name: " before each message.
        """
