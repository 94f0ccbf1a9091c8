"""The record of every message that the bot meant to send, and of what became of it."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, select

from adapters.chat.delivery import Address, Entry
from adapters.chat.platform import Posted
from agent.core.rows import change, find
from agent.core.upserts import add_once
from bot.state.records import Records
from bot.state.tables import outbox

_POSTED = TypeAdapter(Posted)


@dataclass(frozen=True)
class SqlOutbox:
    records: Records

    async def intend(self, delivery_id: str, address: Address) -> Entry:
        return await asyncio.to_thread(self._intend, delivery_id, address)

    async def record(self, delivery_id: str, posted: Posted | None, *, finished: bool) -> None:
        await asyncio.to_thread(self._record, delivery_id, posted, finished)

    async def withdraw(self, delivery_id: str) -> None:
        await asyncio.to_thread(self._withdraw, delivery_id)

    async def unfinished(self, cause: str) -> dict[str, Posted]:
        return await asyncio.to_thread(self._unfinished, cause)

    def are_finished(self, delivery_ids: Iterable[str]) -> bool:
        """It blocks."""
        with self.records.engine.connect() as connection:
            return all(find(connection, outbox, id=each, finished=True).first() for each in delivery_ids)

    def posted(self, delivery_ids: Iterable[str]) -> list[Posted]:
        """Those that are finished. It blocks."""
        with self.records.engine.connect() as connection:
            rows = [find(connection, outbox, id=each, finished=True).first() for each in delivery_ids]
        return [_POSTED.validate_python(row.posted) for row in rows if row and row.posted]

    def posted_for(self, cause: str) -> list[Posted]:
        """For every cause that starts so. It blocks."""
        found = (
            select(outbox.c.id)
            .filter_by(org=self.records.org)
            .where(outbox.c.cause.startswith(cause, autoescape=True))
        )
        with self.records.engine.connect() as connection:
            ids = connection.scalars(found).all()
        return self.posted(ids)

    def reopen(self, delivery_ids: Iterable[str]) -> None:
        """It blocks."""
        with self.records.engine.begin() as connection:
            reopen(connection, delivery_ids)

    def _intend(self, delivery_id: str, address: Address) -> Entry:
        now = self.records.clock()
        with self.records.engine.begin() as connection:
            new = {"org": address.org, "cause": address.cause, "intended_at": now, "finished": False}
            if add_once(connection, outbox, id=delivery_id, **new):
                return Entry(now, fresh=True)
            row = find(connection, outbox, id=delivery_id).one()
        return Entry(row.intended_at, False, row.posted and _POSTED.validate_python(row.posted), row.finished)

    def _record(self, delivery_id: str, posted: Posted | None, finished: bool) -> None:
        stored = posted and _POSTED.dump_python(posted, mode="json")
        with self.records.engine.begin() as connection:
            change(connection, outbox, {"posted": stored, "finished": finished}, id=delivery_id)

    def _withdraw(self, delivery_id: str) -> None:
        with self.records.engine.begin() as connection:
            connection.execute(delete(outbox).where(outbox.c.id == delivery_id))

    def _unfinished(self, cause: str) -> dict[str, Posted]:
        with self.records.engine.connect() as connection:
            rows = find(connection, outbox, org=self.records.org, cause=cause, finished=False)
            return {row.id: _POSTED.validate_python(row.posted) for row in rows if row.posted}


def reopen(connection: Connection, delivery_ids: Iterable[str]) -> None:
    """So that the next reply takes the place of these messages."""
    for delivery_id in delivery_ids:
        row = find(connection, outbox, id=delivery_id).first()
        if row and row.posted and not _POSTED.validate_python(row.posted).is_file:
            change(connection, outbox, {"finished": False}, id=delivery_id)
