"""One event, once we know who it is from, and the ways of speaking to them."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import date

from adapters.chat.delivery import Address, Courier
from adapters.chat.messages import Click, Event, Incoming, Place, Reply
from adapters.chat.platform import Platform, Room
from agent.conversation.events import Asker
from agent.core.scope import Scope
from agent.crm.people import Person
from agent.text.display import as_text
from agent.text.language import Language, Sentences, language_of
from bot.people.audience import reply_place
from bot.people.identity import Identity
from bot.people.words import sentences
from bot.settings import Settings
from bot.state.records import Records
from bot.state.tables import announcements
from bot.turn.chats import Chats

_NAMED_ADMINS = 3


class Declined(Exception):
    """A message goes no further. The person is told these words, if there are any."""


@dataclass(frozen=True)
class Request:
    records: Records
    event: Event
    identity: Identity
    courier: Courier
    language: Language
    today: date  # theirs

    @property
    def org(self) -> str:
        return self.records.org

    @property
    def platform(self) -> Platform:
        return self.courier.platform

    @property
    def say(self) -> Sentences:
        return sentences(self.language)

    def whom_to_ask(self) -> str:
        """A few admins' names, as Markdown. Empty if there is no admin."""
        admins = [
            as_text(each.name) for each in self.identity.directory if each.role == "admin" and each.active
        ]
        return str(self.say.entry("or").join(admins[:_NAMED_ADMINS]))

    def scope_of(self, person: Person) -> Scope:
        """All that they may see. Only a DM may show that much: an Audience has what a room may."""
        return self.identity.directory.scope_of(person)

    def asker(self, person: Person, scope: Scope) -> Asker:
        return Asker(person, scope, self.identity.directory, self.today, self.language)

    def address(self, place: Place, role: str = "answer") -> Address:
        return Address(self.org, self.event.key, place, self.event.sender, role)

    def at(self, place: Place) -> "Request":
        """A click does not always say which thread it is in."""
        return replace(self, event=replace(self.event, place=place))

    def as_if_asked(self, click: Click, place: Place, text: str, *, command: bool = False) -> Incoming:
        """The question that a button stands for."""
        return Incoming(click.id, place, click.sender, text, self.records.clock(), True, command=command)

    async def tell(self, what: Reply | str) -> None:
        """Say something that holds no records: as openly as it was asked, if the room is ours to speak in."""
        await self._say(what, openly=was_open(self.event))

    async def announce(self, text: str) -> None:
        """Tell the whole room of a change, also after a slash command that only its sender saw.

        The words are kept, because a second attempt would find the change made and have none.
        """
        await asyncio.to_thread(self.records.add_once, announcements, event=self.event.key, text=text)
        await self._say(text, openly=True)

    async def _say(self, what: Reply | str, *, openly: bool) -> None:
        reply = Reply.of(what) if isinstance(what, str) else what
        await speak(self.courier, self.address(reply_place(self.event)), reply, openly=openly)


Identify = Callable[[Event], Awaitable[Request]]


async def identify(chats: Chats, settings: Settings, day: date | None, event: Event) -> Request:
    """By what the platform and the CRM say now. `day` fixes "today"."""
    await chats.directory_feed.catch_up()
    identity, courier = await chats.identity_of(event.sender), chats.couriers[event.place.platform]
    language = language_of(event.text if isinstance(event, Incoming) else "", identity.language)
    today = day or settings.today(chats.records.clock(), identity.zone)
    return Request(chats.records, event, identity, courier, language, today)


def was_open(event: Event) -> bool:
    """Whether the room saw it."""
    return isinstance(event, Incoming) and not event.command


async def speak(courier: Courier, address: Address, reply: Reply, *, openly: bool) -> None:
    """The bot says nothing aloud in a room with outsiders."""
    if address.place.direct or (openly and await courier.platform.room(address.place) is Room.INTERNAL):
        await courier.send(address, reply)
    else:
        await courier.whisper(address, reply)
