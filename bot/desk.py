"""What handling an event takes: the stores, the agent, and a courier for each platform."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from adapters.courier import Address, Courier
from adapters.messages import Event, Incoming, Place, Reply
from adapters.platform import Platform, Room
from agent.assistant import Assistant
from agent.crm.people import Person
from agent.crm.scope import Scope
from agent.events import Asker
from agent.language import Language, Sentences, language_of
from bot.audience import Audiences, reply_place
from bot.conversations import Conversations
from bot.home import Home
from bot.identity import Identities, Identity
from bot.outbox import SqlOutbox
from bot.stops import Stops
from bot.turns import Turns
from bot.wording import sentences


class Desk:
    def __init__(
        self, home: Home, assistant: Assistant, platforms: Iterable[Platform], day: date | None = None
    ) -> None:
        """`day` fixes "today"."""
        self.home = home
        self.assistant = assistant
        self.day = day
        outbox = SqlOutbox(home.state, home.org, home.clock)
        self.couriers = {platform.name: Courier(platform, outbox) for platform in platforms}
        self.identities = Identities(home)
        self.audiences = Audiences(home)
        self.conversations = Conversations(home.state)
        self.turns = Turns(home.state, home.clock)
        self.stops = Stops()

    async def visit(self, org: str, event: Event) -> "Visit":
        courier = self.couriers[event.place.platform]
        identity = await self.identities.resolve(org, event.sender, courier.platform)
        text = event.text if isinstance(event, Incoming) else ""
        return Visit(self, org, event, identity, courier, language_of(text, identity.language))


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

    def asker(self, person: Person, scope: Scope) -> Asker:
        home = self.desk.home
        today = self.desk.day or home.settings.today(home.clock(), self.identity.zone)
        return Asker(person, scope, self.identity.directory, today, self.language)

    async def starters(self, person: Person) -> list[str]:
        asker = self.asker(person, self.identity.directory.scope_of(person))
        return await asyncio.to_thread(self.desk.assistant.saved.starters, asker)

    def address(self, place: Place, role: str = "answer") -> Address:
        return Address(self.org, self.event.key, place, self.event.sender, role)

    def as_if_asked(self, message_id: str, place: Place, text: str, *, command: bool = False) -> Incoming:
        """The question that a button stands for. The same id is asked only once."""
        return Incoming(
            message_id, place, self.event.sender, text, self.desk.home.clock(), True, command=command
        )

    async def tell(self, what: Reply | str) -> None:
        """Say something that holds no records: as openly as it was asked, if the room is ours to speak in."""
        await self._say(what, openly=isinstance(self.event, Incoming) and not self.event.command)

    async def announce(self, what: Reply | str) -> None:
        """Tell the whole room, also after a slash command that only its sender saw."""
        await self._say(what, openly=True)

    async def _say(self, what: Reply | str, *, openly: bool) -> None:
        reply = Reply.of(what) if isinstance(what, str) else what
        place = reply_place(self.event) if isinstance(self.event, Incoming) else self.event.place
        if place.direct or (openly and await self.courier.platform.room(place) is Room.INTERNAL):
            await self.courier.send(self.address(place), reply)
        else:
            await self.courier.whisper(self.address(place), reply)
