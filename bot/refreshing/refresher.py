"""Looks at each source when it is due: fetches what is new, imports it, and notes or reports how it went."""

import asyncio
import hashlib
import logging
import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from adapters.chat.messages import Reply
from agent.core.errors import InputRefused
from agent.crm.importing import ImportReport
from bot.home import Home
from bot.refreshing import replies, urls
from bot.refreshing.child_process import Failure, import_apart, staging
from bot.refreshing.fetched_files import Export, Fetched, Unreachable
from bot.refreshing.folders import Folder
from bot.refreshing.importing import Request, check_importable
from bot.refreshing.messages import say
from bot.refreshing.options import Options
from bot.refreshing.sources import Source, Sources
from bot.turn.chats import Chats

log = logging.getLogger(__name__)


@dataclass
class Outcome:
    reports: list[ImportReport] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    failure: Failure | None = None


class Refresh:
    """For a source that has been claimed. `by_hand` holds the options when `sources run` asks."""

    def __init__(self, home: Home, source: Source, by_hand: Options | None = None) -> None:
        self._home, self._source, self._status = home, source, source.status
        self._sources = Sources(home.real_records, home.vault)
        self._hurried = by_hand is not None
        self._again = by_hand not in (None, Options())  # new options are for the export as it stands
        self._options = replace(by_hand or Options(), full=source.full)
        self._now = home.clock().astimezone(home.settings.time_zone)
        self._outcome = Outcome()

    async def run(self) -> Outcome:
        outcome = self._outcome
        try:
            check_importable(self._home, self._source.org)
            with staging(self._home.folder) as folder:
                fetched = await self._fetch(folder)
                if fetched.unfinished:  # it stays due, so the next tick looks again
                    outcome.remarks.append(f"{fetched.unfinished} is still being written.")
                    await self._note(remark=outcome.remarks[0])
                    return outcome
                await self._take(fetched)
        except Unreachable as error:
            outcome.failure = Failure.of("unreachable", error)
        except InputRefused as error:
            outcome.failure = Failure.of("refused", error)
        except OSError as error:
            outcome.failure = Failure.of("broken", say("no_copy", cause=error.strerror))
        await self._note_outcome()
        return outcome

    async def _fetch(self, folder: Path) -> Fetched:
        source, again = self._source, self._again
        if source.is_url:
            return await urls.fetch(source, folder, self._now, again=again, vault=self._sources.vault)
        look = Folder(source, folder, self._now).look
        return await asyncio.to_thread(look, again=again, hurried=self._hurried)

    async def _take(self, fetched: Fetched) -> None:
        self._outcome.remarks += fetched.remarks
        for export in fetched.missed:
            if failure := await self._import([export]):  # which must not hold up the newer ones
                self._outcome.remarks.append(f"Left out: {failure.reason}")
        if fetched.exports:
            self._outcome.failure = await self._import(fetched.exports)
        await self._note(taken=self._status.taken | fetched.unchanged)

    async def _import(self, exports: list[Export]) -> Failure | None:
        source, status = self._source, self._status
        news = [export for export in exports if export.changed] or exports
        digests = [each.version.digest for each in exports]
        what = (source.id, status.added_at, status.imports, digests, self._options)
        for export in exports:  # the import dates each file by when it was written
            os.utime(export.path, (export.version.exported_at.timestamp(),) * 2)
        request = Request(
            source.org,
            tuple(export.path for export in exports),
            self._options,
            f"source {source.id}",
            key=hashlib.sha256(repr(what).encode()).hexdigest()[:32],
            exported_at=max(export.version.exported_at for export in news),
        )
        result = await import_apart(self._home, request)
        if isinstance(result, Failure):
            return result
        self._outcome.reports.append(result)
        taken = status.taken | {export.series: export.version for export in exports}
        await self._note(taken=taken, imports=status.imports + 1, imported_at=self._now)
        return None

    async def _note_outcome(self) -> None:
        """The same kind of trouble is news again only after the source has worked."""
        failure, before = self._outcome.failure, self._status.failure
        changes: dict[str, Any] = {}
        if not (failure and before and failure.trouble == before.trouble):
            changes = {"failing_since": self._now if failure else None, "told": False}
        await self._note(
            checked_at=self._now, failure=failure, remark=" ".join(self._outcome.remarks), **changes
        )

    async def _note(self, **changes: Any) -> None:
        if not self._options.dry_run:
            self._status = replace(self._status, **changes)
            await asyncio.to_thread(self._sources.note, self._source, self._status)


class Watcher:
    """The job that `serve` runs every half minute."""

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
