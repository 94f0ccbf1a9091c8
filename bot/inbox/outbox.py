"""The record of every message that the bot meant to send, and of what became of it."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import Connection, select

from adapters.chat.delivery import Address, Entry
from adapters.chat.platform import Posted
from agent.core.rows import change, find
from bot.state.records import Records
from bot.state.tables import outbox

_POSTED = TypeAdapter(Posted)


@dataclass(frozen=True)
class SqlOutbox:
    records: Records

    async def intend(self, delivery_id: str, address: Address) -> Entry:
        return await asyncio.to_thread(self._intend, delivery_id, address)

    async def record(self, delivery_id: str, posted: Posted | None, *, finished: bool) -> None:
        stored = {"posted": posted and _POSTED.dump_python(posted, mode="json"), "finished": finished}
        await asyncio.to_thread(self.records.change, outbox, stored, id=delivery_id)

    async def withdraw(self, delivery_id: str) -> None:
        await asyncio.to_thread(self.records.remove, outbox, id=delivery_id)

    async def unfinished(self, cause: str) -> dict[str, Posted]:
        rows = await asyncio.to_thread(self.records.find, outbox, cause=cause, finished=False)
        return {row.id: _POSTED.validate_python(row.posted) for row in rows if row.posted}

    def are_finished(self, delivery_ids: Iterable[str]) -> bool:
        """It blocks."""
        return all(self.records.find(outbox, id=each, finished=True) for each in delivery_ids)

    def posted(self, delivery_ids: Iterable[str]) -> list[Posted]:
        """Those that are finished. It blocks."""
        rows = (row for each in delivery_ids for row in self.records.find(outbox, id=each, finished=True))
        return [_POSTED.validate_python(row.posted) for row in rows if row.posted]

    def posted_for(self, cause: str) -> list[Posted]:
        """For every cause that starts so. It blocks."""
        theirs = (outbox.c.org == self.records.org) & outbox.c.cause.startswith(cause, autoescape=True)
        return self.posted(row.id for row in self.records.read(select(outbox.c.id).where(theirs)))

    def reopen(self, delivery_ids: Iterable[str]) -> None:
        """It blocks."""
        with self.records.engine.begin() as connection:
            reopen(connection, delivery_ids)

    def _intend(self, delivery_id: str, address: Address) -> Entry:
        now = self.records.clock()
        if self.records.add_once(
            outbox, id=delivery_id, cause=address.cause, intended_at=now, finished=False
        ):
            return Entry(now, fresh=True)
        [row] = self.records.find(outbox, id=delivery_id)
        return Entry(row.intended_at, False, row.posted and _POSTED.validate_python(row.posted), row.finished)


def reopen(connection: Connection, delivery_ids: Iterable[str]) -> None:
    """So that the next reply takes the place of these messages."""
    for delivery_id in delivery_ids:
        row = find(connection, outbox, id=delivery_id).first()
        if row and row.posted and not _POSTED.validate_python(row.posted).is_file:
            change(connection, outbox, {"finished": False}, id=delivery_id)
