"""Delivers a reply exactly once: record the intent, send, record the message."""

import asyncio
import hashlib
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from adapters.chat.messages import Account, Place, Reply
from adapters.chat.pages import is_short
from adapters.chat.platform import Delivery, Platform, Posted


@dataclass(frozen=True)
class Entry:
    """What the outbox knows of one message."""

    intended_at: datetime
    fresh: bool  # nobody has tried to send it before
    posted: Posted | None = None
    finished: bool = False


class Outbox(Protocol):
    async def intend(self, delivery_id: str, address: "Address") -> Entry: ...

    async def record(self, delivery_id: str, posted: Posted | None, *, finished: bool) -> None: ...

    async def withdraw(self, delivery_id: str) -> None:
        """Forget an intent that was never acted on."""

    async def unfinished(self, cause: str) -> dict[str, Posted]:
        """The messages for this cause that were opened and not finished, by delivery id."""


@dataclass(frozen=True)
class Address:
    """Names a reply. However often a reply is sent to one Address, it appears once."""

    org: str
    cause: str  # what it answers: a message, a click, a day's briefing
    place: Place
    reader: Account | None = None
    role: str = "answer"  # tells apart several replies to one cause

    def delivery_id(self, page: int) -> str:
        name = "\n".join((self.org, self.cause, self.role, self.place.key, str(page)))
        return hashlib.sha256(name.encode()).hexdigest()[:32]


class Courier:
    def __init__(self, platform: Platform, outbox: Outbox) -> None:
        self.platform = platform
        self.growing = 0  # how many replies are being edited as they grow
        self._outbox = outbox

    async def send(self, address: Address, reply: Reply) -> Posted | None:
        """Leave the whole reply in the chat, whatever an earlier attempt did. Gives its first message."""
        first = None
        for number, page in enumerate(await self.paginate(reply)):
            delivery, entry, posted = await self._take_up(address, number)
            if not entry.finished:
                if posted:
                    await self.platform.finish(posted, page)
                else:
                    posted = await self.platform.post(delivery, page)
                await self._outbox.record(delivery.id, posted, finished=True)
            first = first or posted
        return first

    async def open(self, address: Address, page: Reply) -> Posted | None:
        """Start the first message of a reply that `send` will finish."""
        delivery, entry, posted = await self._take_up(address, 0)
        if entry.finished:
            return None
        if posted := posted or await self.platform.open(delivery, page):
            await self.remember(address, posted)
        elif entry.fresh:  # or `send` would spend a scarce call on looking for it
            await self._outbox.withdraw(delivery.id)
        return posted

    async def remember(self, address: Address, posted: Posted) -> None:
        await self._outbox.record(address.delivery_id(0), posted, finished=False)

    async def whisper(self, address: Address, reply: Reply) -> None:
        """For the reader's eyes alone. A whisper cannot be looked up, so a crash may repeat it."""
        if address.place.direct:
            await self.send(address, reply)
            return
        for number, page in enumerate(await self.paginate(reply)):
            delivery, entry = await self._intend(address, number)
            if not entry.finished:
                await self.platform.whisper(delivery, page)
                await self._outbox.record(delivery.id, None, finished=True)

    async def close_unfinished(self, cause: str, page: Reply) -> bool:
        """End any message for this cause that is still open. True if there was one."""
        unfinished = await self._outbox.unfinished(cause)
        for delivery_id, posted in unfinished.items():
            await self.platform.finish(posted, page)
            await self._outbox.record(delivery_id, posted, finished=True)
        return bool(unfinished)

    async def paginate(self, reply: Reply) -> list[Reply]:
        if is_short(reply):
            return self.platform.paginate(reply)
        return await asyncio.to_thread(self.platform.paginate, reply)

    async def _intend(self, address: Address, page: int) -> tuple[Delivery, Entry]:
        entry = await self._outbox.intend(delivery_id := address.delivery_id(page), address)
        return Delivery(delivery_id, address.place, address.reader, entry.intended_at, address.cause), entry

    async def _take_up(self, address: Address, page: int) -> tuple[Delivery, Entry, Posted | None]:
        delivery, entry = await self._intend(address, page)
        in_doubt = not (entry.fresh or entry.posted or entry.finished)
        return delivery, entry, await self.platform.find(delivery) if in_doubt else entry.posted
