"""The job that `serve` runs every half minute: refresh the sources that are due, and report trouble."""

import asyncio
import logging
from dataclasses import replace

from adapters.chat.messages import Reply
from bot.home import Home
from bot.refreshing import replies
from bot.refreshing.refresher import Refresh
from bot.refreshing.sources import Source, Sources
from bot.turn.chats import Chats

log = logging.getLogger(__name__)


class Watcher:
    def __init__(self, home: Home, chats: Chats) -> None:
        self._home, self._chats = home, chats
        self._sources = Sources(home.real_records, home.vault)

    async def tick(self) -> None:
        for source in await asyncio.to_thread(self._sources.all):
            try:
                await self._see_to(source)
            except Exception:
                log.exception("Source %s failed, and will be tried again.", source.id)

    async def _see_to(self, listed: Source) -> None:
        with self._sources.claim(listed, self._home.folder) as source:
            if source and source.is_due(self._home.clock()):
                outcome = await Refresh(self._home, source).run()
                for report in outcome.reports:
                    log.info("Source %s: imported %d records.", source.id, report.rows)
                if outcome.failure:
                    log.warning("Source %s: %r", source.id, outcome.failure.reason)
                source = await asyncio.to_thread(self._sources.get, source.id)
            if source and source.status.failure and not source.status.told and await self._tell(source):
                await asyncio.to_thread(self._sources.note, source, replace(source.status, told=True))

    async def _tell(self, source: Source) -> bool:
        """False if it is worth trying again. The outbox keeps anyone from being told twice."""
        status, named = source.status, source.org if self._home.settings.org else None
        occasion = f"source:{source.id}:{status.failing_since}:{status.failure and status.failure.trouble}"
        return await self._chats.tell_admins(
            occasion, lambda language: Reply.of(*replies.trouble(source, named, language))
        )
