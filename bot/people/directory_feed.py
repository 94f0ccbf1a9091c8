"""Carries news of people and rooms between processes, so that no worker answers from a stale cache."""

import asyncio
import secrets
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from datetime import timedelta
from functools import partial

from sqlalchemy import delete, insert, or_, select

from adapters.chat.directory_changes import LASTING, Item
from adapters.chat.platform import Platform
from bot.state.engines import one_at_a_time
from bot.state.records import Records
from bot.state.tables import news

_KEPT = timedelta(days=1)


class DirectoryFeed:
    def __init__(self, records: Records, platforms: Iterable[Platform], thread: Executor) -> None:
        """`thread` also stores events, so news is always stored before the events that follow it."""
        self.records = records
        self._thread = thread
        self._id = secrets.token_hex(8)
        self._read = 0
        self._outlets = {each.name: each.news for each in platforms if each.news}
        for name, outlet in self._outlets.items():
            outlet.publish = partial(self._publish, name)

    async def catch_up(self) -> None:
        unread = (
            select(news).where(news.c.org == self.records.org, news.c.id > self._read).order_by(news.c.id)
        )
        for row in await asyncio.to_thread(self.records.read, unread) if self._outlets else ():
            if row.id > self._read:
                self._read = row.id
                if row.heard_by != self._id and row.platform in self._outlets:
                    self._outlets[row.platform].hear(row.kind, row.subject)

    async def _publish(self, platform: str, items: Sequence[Item]) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._add, platform, items)

    def _add(self, platform: str, items: Sequence[Item]) -> None:
        org, now = self.records.org, self.records.clock()
        adding = insert(news).values(org=org, platform=platform, heard_by=self._id, heard_at=now)
        with self.records.engine.begin() as connection:
            one_at_a_time(connection, "news")  # or a lower id could appear after a higher one was read
            connection.execute(adding, [{"kind": kind, "subject": subject} for kind, subject in items])
            told = [subject for _, subject in items]
            needless = or_(news.c.kind.not_in(LASTING), news.c.subject.in_(told))
            connection.execute(delete(news).where(news.c.org == org, news.c.heard_at < now - _KEPT, needless))
