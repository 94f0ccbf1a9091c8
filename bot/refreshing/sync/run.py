"""Connecting and syncing, one at a time. Both block, and raise CrmError, InputRefused or CrmUnavailable."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

from filelock import FileLock

from adapters.crms.connector import Connector, Schema
from adapters.crms.wire import CrmError, Denied
from agent.core.errors import CrmUnavailable, InputRefused
from agent.crm.importing.report import OnProgress
from agent.crm.importing.store import open_store
from bot.home import Home
from bot.refreshing.child_process import Failure
from bot.refreshing.importing import check_importable
from bot.refreshing.options import Options
from bot.refreshing.sync.connection import Connection, confirm_account, reach
from bot.refreshing.sync.crms import CRMS, open_connector, place_of
from bot.refreshing.sync.health import Health
from bot.refreshing.sync.mapping import map_anew
from bot.refreshing.sync.messages import say
from bot.refreshing.sync.notes import ReadNotes
from bot.refreshing.sync.progress import Progress
from bot.refreshing.sync.pushing import push_waiting, waiting_writes
from bot.refreshing.sync.report import SyncReport
from bot.refreshing.sync.rounds import Plan, Round
from bot.refreshing.sync.settings import SyncSettings
from bot.state.disk import is_full, no_room


def connect(
    home: Home,
    name: str,
    options: Options | None = None,
    tables: Mapping[str, str] | None = None,
    progress: OnProgress = lambda progress: None,
) -> SyncReport:
    """Nothing is kept unless the first load is. Connecting again changes the mapping."""
    options = options or Options()
    if name not in CRMS:
        raise InputRefused(say("no_such_crm", name=name, names=", ".join(CRMS)))
    check_importable(home, home.real_org)
    with open_connector(home, name) as connector, only_sync(home):
        earlier, _, health = standing(home)
        place, notes = place_of(home, name), list[str]()
        if not earlier or earlier.crm != name or options.forget:
            earlier = Connection(name, connector.title, Schema(()), {})
        chosen = map_anew(replace(earlier, place=place), connector.fields(), options, tables or {}, notes)
        chosen = replace(chosen, account_id=connector.account_id())
        report = Round(home, connector, Plan(True, True, options, chosen, notes, progress)).run()
        report.requests = connector.wire.requests
        _keep(home, _noted(health, home, connector, report, len(chosen.mapped)))
    return report


def sync(home: Home, *, whole: bool = False, force: bool = False) -> SyncReport:
    """By hand: sends the writes that wait, then pulls. `force` confirms an unusual loss."""
    with only_sync(home):
        connection, progress, health = standing(home)
        if not (connection and progress):
            raise InputRefused(say("not_connected", names="|".join(CRMS)))
        share = home.settings.section(SyncSettings).sync_share
        whole = whole or force or progress.is_held or health.is_whole_due(home.clock(), progress, share)
        with noting_failure(home), reach(home, connection) as connector:
            return sync_with(home, connection, connector, Plan(whole, True, Options(force=force)))


def sync_with(home: Home, connection: Connection, connector: Connector, plan: Plan) -> SyncReport:
    """The caller holds `only_sync`, and notes a failure."""
    wire = connector.wire
    wire.requests = 0
    if plan.is_whole:
        note(home, lambda health: replace(health, whole_tried_at=home.clock()))
    try:
        confirm_account(connection, connector)
        written = push_waiting(home, connection, connector, at_once=plan.by_hand)
        report = Round(home, connector, plan).run()
    except Exception:  # its requests count too
        health = standing(home)[2]
        _keep(home, health.having_spent(home.clock(), wire.requests, wire.allowance))
        raise
    report.written, report.waiting, report.requests = written, waiting_writes(home), wire.requests
    _keep(home, _noted(standing(home)[2], home, connector, report, len(connection.mapped)))
    return report


def standing(home: Home) -> tuple[Connection | None, Progress | None, Health]:
    notes = ReadNotes(home.built_in, home.real_org)
    return Connection.kept_in(notes), Progress.kept_in(notes), Health.kept_in(notes)


def only_sync(home: Home, seconds: float = -1) -> FileLock:
    """For this machine. A sync on another is noticed when the rows are written."""
    return FileLock(home.folder / f"sync-{home.real_org}.lock", timeout=seconds, thread_local=False)


@contextmanager
def noting_failure(home: Home) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        _keep(home, standing(home)[2].after(home.clock(), _failure(home, error)))
        raise


def note(home: Home, change: Callable[[Health], Health]) -> None:
    _keep(home, change(standing(home)[2]))


def _failure(home: Home, error: Exception) -> Failure:
    if is_full(error):
        return Failure("broken", no_room(home.folder))
    if isinstance(error, Denied | InputRefused):
        return Failure.of("refused", error)
    if isinstance(error, CrmError | CrmUnavailable):
        return Failure.of("unreachable", error)
    return Failure.of("broken", say("broken", kind=type(error).__name__))  # its text may hold a record's


def _noted(health: Health, home: Home, connector: Connector, report: SyncReport, objects: int) -> Health:
    health = health.having_spent(home.clock(), report.requests, connector.wire.allowance)
    health = health.after(home.clock(), Failure.of("paused", report.loss) if report.held else None)
    usual = max(1, min(report.requests, 2 * objects))
    return replace(health.warned(report.warnings, afresh=report.is_whole), usual=usual)


def _keep(home: Home, health: Health) -> None:
    """It is of less worth than the error that it might hide."""
    with (
        suppress(CrmUnavailable),
        open_store(home.built_in, home.real_org) as store,
        store.transaction(keep=True),
    ):
        health.keep_in(store)
