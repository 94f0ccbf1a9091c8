"""The job that `serve` runs: it syncs when that is due, and tells admins of lasting trouble."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from threading import Event

from filelock import Timeout

from adapters.chat.messages import Reply
from adapters.crms.connector import Connector
from adapters.crms.wire import CrmError, Unreachable
from agent.core.errors import CrmUnavailable, InputRefused
from agent.crm.importing.messages import in_language
from agent.text.display import as_text
from agent.text.language import Language
from bot.home import Home
from bot.refreshing.child_process import Failure, apart
from bot.refreshing.sync.connection import Connection, connection_of, reach
from bot.refreshing.sync.crms import CRMS
from bot.refreshing.sync.health import TOLD_AFTER, Health
from bot.refreshing.sync.messages import say
from bot.refreshing.sync.rounds import Plan
from bot.refreshing.sync.run import note, noting_failure, only_sync, standing, sync_with
from bot.refreshing.sync.settings import SyncSettings
from bot.turn.chats import Chats

log = logging.getLogger(__name__)


class Syncer:
    """A usual sync runs in a thread, with one connector. A whole read has a process of its own."""

    def __init__(self, home: Home, chats: Chats) -> None:
        self._home, self._chats = home, chats
        self._settings = home.settings.section(SyncSettings)
        self._open, self._stopping = ExitStack(), Event()
        self._connector: tuple[str, Connector] | None = None  # with the account that it is for
        self._is_busy = False

    async def tick(self) -> None:
        if self._is_busy:
            return
        self._is_busy = True
        try:
            if not await asyncio.to_thread(connection_of, self._home):
                return
            if await asyncio.to_thread(self._sync_unless_whole):
                await self._sync_whole()
            await self._tell()
        except asyncio.CancelledError:
            self._stopping.set()
            raise
        except CrmUnavailable as error:
            log.warning("The sync waits for the next tick: %s", error)
        finally:
            self._is_busy = False

    def _sync_unless_whole(self) -> bool:
        """True if it is a whole read that is due."""
        home, share = self._home, self._settings.sync_share
        with suppress(Timeout), only_sync(home, 0):
            connection, progress, health = standing(home)
            assert connection and progress
            if not health.is_due(
                home.clock(), self._settings.sync_minutes or CRMS[connection.crm].minutes, share
            ):
                return False
            if health.is_whole_due(home.clock(), progress, share):
                return True
            with _logged(), noting_failure(home):
                for line in sync_with(home, connection, self._reach(connection), Plan()).notes:
                    log.info("Sync: %r", str(line))
        return False

    async def _sync_whole(self) -> None:
        outcome = await apart(self._home, sync_whole)
        if isinstance(outcome, Failure):
            await asyncio.to_thread(
                note, self._home, lambda health: health.after(self._home.clock(), outcome)
            )
        for line in [outcome.reason] if isinstance(outcome, Failure) else outcome:
            log.info("Sync: %r", line)

    def _reach(self, connection: Connection) -> Connector:
        account = connection.account
        if not self._connector or self._connector[0] != account:
            self._connector = None
            self._open.close()
            self._connector = account, self._open.enter_context(reach(self._home, connection))
            self._connector[1].wire.sleep = self._pause
        return self._connector[1]

    def _pause(self, seconds: float) -> None:
        if self._stopping.wait(seconds):
            raise Unreachable(say("stopped"))

    async def _tell(self) -> None:
        """Once, until a sync has worked again. The outbox keeps anyone from being told twice."""
        connection, _, health = await asyncio.to_thread(standing, self._home)
        if not (connection and health.failure) or health.told or health.failures < TOLD_AFTER:
            return
        occasion = f"sync:{connection.crm}:{health.failing_since}"
        if await self._chats.tell_admins(
            occasion, lambda language: self._notice(connection, health, language)
        ):
            await asyncio.to_thread(note, self._home, lambda now: replace(now, told=bool(now.failure)))

    def _notice(self, connection: Connection, health: Health, language: Language) -> Reply:
        assert health.failure is not None
        command = " ".join(
            ("salescoach", *(("--org", org) if (org := self._home.settings.org) else ()), "sync")
        )
        return Reply.of(
            in_language(say("notice.lead", crm=connection.title), language),
            as_text(health.failure.reason_in(language)),
            in_language(say("notice.next", command=command), language),
        )


def sync_whole(home: Home) -> list[str]:
    """Gives what is worth a line in the log."""
    with suppress(Timeout), only_sync(home, 0):
        connection = standing(home)[0]
        assert connection is not None
        try:
            with noting_failure(home), reach(home, connection) as connector:
                return list(map(str, sync_with(home, connection, connector, Plan(is_whole=True)).notes))
        except (CrmError, CrmUnavailable, InputRefused) as error:
            return [str(error)]
    return []


@contextmanager
def _logged() -> Iterator[None]:
    try:
        yield
    except (CrmError, CrmUnavailable, InputRefused) as error:
        log.warning("The sync failed, and will be tried again: %r", str(error))
    except Exception:
        log.exception("The sync failed, and will be tried again.")
