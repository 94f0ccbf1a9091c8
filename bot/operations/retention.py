"""Removes what is older than SALESCOACH_KEEP_DAYS, in transactions too short to hold up a turn."""

import asyncio
import re
from collections import Counter
from contextlib import AbstractAsyncContextManager, suppress
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import Executable, Table, delete, func, select, tuple_, union, update

from agent.abilities.memory.tables import digests
from agent.core.rows import Rows, commit
from agent.core.tables import exchanges, results, threads
from bot.home import Home
from bot.operations import checkpoints
from bot.operations.checkpoints import Saver
from bot.operations.expiry import Condition, Expiry, expired
from bot.state.records import Records
from bot.state.schema import tables_with
from bot.state.tables import OPEN, inbox

BATCH = 200
_PAUSE_SECONDS = 0.02  # SQLite's writers do not queue, so they need a gap to get in
_SQL_ID = re.compile(r"sql_[0-9a-f]{8}")


async def prune(home: Home, since: datetime | None = None) -> Counter[str]:
    """How many rows went, by table. Threads that were quiet `since` then are taken to be thinned already."""
    cutoff = home.clock() - timedelta(days=home.settings.keep_days)
    removed = await _Prune(home.records, cutoff).run(home.checkpoints(), since)
    if not home.settings.is_added:  # the folder is the deployment's, so its own setting decides
        removed["files/"] = await asyncio.to_thread(_delete_files, home.files, cutoff)
    return +removed


class _Prune:
    def __init__(self, records: Records, cutoff: datetime) -> None:
        self._records, self._org, self._cutoff = records, records.org, cutoff
        self._removed: Counter[str] = Counter()

    async def run(self, opening: AbstractAsyncContextManager[Saver], since: datetime | None) -> Counter[str]:
        if not since:
            undated = update(exchanges).filter_by(org=self._org, asked_at=None)  # from an early version
            await self._write(undated.values(asked_at=self._records.clock()))
        if due := await self._threads(since):
            async with opening as saver:
                for thread in due:
                    if not await self._is_in_use(thread):
                        await self._prune_thread(saver, thread)
        for table, condition in expired(self._org, self._cutoff):
            await self._delete(table, condition)
        return self._removed

    async def _threads(self, since: datetime | None) -> list[str]:
        thread, asked_at = exchanges.c.thread, exchanges.c.asked_at
        answered = select(thread).filter_by(org=self._org).group_by(thread)
        due = answered
        if since:
            due = due.having((func.min(asked_at) < self._cutoff) | (func.max(asked_at) >= since))
        unanswered = (
            select(table.c.thread).where(table.c.org == self._org).except_(answered).subquery().select()
            for table in (results, digests)
        )
        awaited = {row.thread for row in await self._read(Expiry(self._org, self._cutoff).pending("thread"))}
        return [row[0] for row in await self._read(union(due, *unanswered)) if row[0] not in awaited]

    async def _is_in_use(self, thread: str) -> bool:
        """A conversation's name starts with its lane, unless the turn has said otherwise."""
        under_way = select(inbox.c.lane, inbox.c.conversation).filter_by(org=self._org)
        rows = await self._read(under_way.where(inbox.c.state.in_(OPEN)))
        return thread.startswith(tuple(name for row in rows for name in row if name))

    async def _prune_thread(self, saver: Saver, thread: str) -> None:
        """Exchanges go last: while they remain, a second try can still find the rest."""
        ours = select(*exchanges.c["checkpoint_id", "asked_at"]).filter_by(org=self._org, thread=thread)
        rows = await self._read(ours)
        recent = [row for row in rows if row.asked_at >= self._cutoff]
        if not recent:
            if rows or await self._was_abandoned(saver, thread):
                await self._delete_thread(saver, thread)
            return
        kept = {row.checkpoint_id for row in recent if row.checkpoint_id}
        lapsed = {row.checkpoint_id for row in rows if row.checkpoint_id} - kept
        for checkpoint_id in lapsed:  # a result has no date, but the turn that made it has its id
            if stored := await checkpoints.read(saver, thread, checkpoint_id):
                named = _SQL_ID.findall(str(stored.checkpoint["channel_values"]))
                await self._delete(results, (results.c.thread == thread) & results.c.sql_id.in_(set(named)))
        if kept:
            await checkpoints.thin(saver, thread, kept)
        elif lapsed:
            await saver.adelete_thread(thread)
        if len(recent) < len(rows):
            await self._delete(
                exchanges, (exchanges.c.thread == thread) & (exchanges.c.asked_at < self._cutoff)
            )

    async def _was_abandoned(self, saver: Saver, thread: str) -> bool:
        """For a thread in which no turn ever ended."""
        latest = await checkpoints.read(saver, thread)
        return latest is not None and datetime.fromisoformat(latest.checkpoint["ts"]) < self._cutoff

    async def _delete_thread(self, saver: Saver, thread: str) -> None:
        await saver.adelete_thread(thread)
        for table in sorted(tables_with("thread"), key=lambda table: (table is threads, table is exchanges)):
            if "stays" not in table.info:
                await self._delete(table, table.c.thread == thread)

    async def _delete(self, table: Table, condition: Condition) -> None:
        """The search takes no lock. Each batch is checked again as it goes."""
        key, condition = table.primary_key.columns, (table.c.org == self._org) & condition
        found = await self._read(select(*key).where(condition))
        for start in range(0, len(found), BATCH):
            await asyncio.sleep(_PAUSE_SECONDS)
            batch = [tuple(row) for row in found[start : start + BATCH]]
            # SQLite uses no index for a list of tuples.
            indexed = (column.in_({row[number] for row in batch}) for number, column in enumerate(key))
            going = delete(table).where(*indexed, tuple_(*key).in_(batch), condition)
            self._removed[table.name] += await self._write(going)

    async def _read(self, query: Executable) -> Rows:
        return await asyncio.to_thread(self._records.read, query)

    async def _write(self, statement: Executable) -> int:
        return await asyncio.to_thread(commit, self._records.engine, statement)


def _delete_files(folder: Path, cutoff: datetime) -> int:
    """What `ask` and `chat` saved."""
    deleted = 0
    for path in folder.glob("*/*"):
        with suppress(OSError):  # it is gone, or its folder holds more
            if not path.parent.is_symlink() and path.lstat().st_mtime < cutoff.timestamp():
                path.unlink()
                deleted += 1
                path.parent.rmdir()
    return deleted
