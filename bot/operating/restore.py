"""`restore`: the backup is unpacked, checked and migrated elsewhere before anything is touched."""

import asyncio
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from filelock import FileLock, Timeout
from sqlalchemy import Engine, delete, func, inspect, literal, select, table, update
from sqlalchemy.exc import DatabaseError

from agent.errors import InputRefused
from bot.cluster.checkpoints import in_sqlite, open_checkpoints, redis_lacks
from bot.home import Home
from bot.inbox import OPEN
from bot.migrations import History, migrate
from bot.operating.archive import CHECKPOINTS, CONFIGURATION, CRM, DATABASES, STATE, damaged, unpack
from bot.operating.backup import opened
from bot.operating.copying import copy_checkpoints, copy_state, tables_of
from bot.settings import Settings
from bot.storage import migration_lock, sqlite_engine, state_engine
from bot.tables import duties, inbox, news, workers
from bot.web.tables import tokens
from scheduler.tables import subscriptions

_MAYBE_ANSWERED = "It was open when the backup was taken, and may have been answered since."
_SAVER_TABLES = ("checkpoints", "checkpoint_blobs", "checkpoint_writes")


@dataclass(frozen=True)
class Restored:
    taken_at: datetime
    set_aside: int
    replaced: Path | None  # where the files that were in the way are now


def restore(settings: Settings, file: Path, now: datetime, *, replace: bool = False) -> Restored:
    home = settings.home.expanduser().absolute()
    with _trouble_explained(), _target(settings, home) as state, TemporaryDirectory() as name:
        staged = Path(name)
        taken_at = unpack(file, staged)
        _bring_up_to_date(file, staged)
        set_aside = _keep_from_repeating(staged, now)
        if settings.redis_url:
            asyncio.run(redis_lacks(settings.redis_url))
        if _is_served(home, state):
            raise InputRefused(
                "Salescoach is running on these records. Stop every `serve` and `chat`, and try again. "
                f"One that was killed may count as running for {settings.lease_seconds} seconds."
            )
        if not replace and _holds_anything(home, state):
            raise InputRefused(
                f"{home}, or its state database, is not empty. Pass --replace to put the backup in its "
                "place, or restore into a new SALESCOACH_HOME and database."
            )
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(home / "migrations.lock"):  # a command that starts now waits for this
            if not _file_of(state):
                _fill_server(staged, state)
            replaced = _swap_files(staged, home, _file_of(state), now)
        with closing(Home(settings)) as restored:
            asyncio.run(_load_checkpoints(staged, restored))
    return Restored(taken_at, set_aside, replaced)


@contextmanager
def _trouble_explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputRefused(f"{error.filename or 'The backup'} cannot be used ({error.strerror}).") from error
    except DatabaseError as error:
        cause = str(error.orig).partition("\n")[0]
        raise InputRefused(f"The state database cannot be used ({cause}). Check it and try again.") from error


@contextmanager
def _target(settings: Settings, home: Path) -> Iterator[Engine]:
    """Not yet connected, so nothing is created."""
    state = state_engine(settings.state_url) if settings.state_url else sqlite_engine(home / STATE)
    try:
        yield state
    finally:
        state.dispose()


def _file_of(state: Engine) -> Path | None:
    return Path(state.url.database or "") if state.dialect.name == "sqlite" else None


def _bring_up_to_date(file: Path, staged: Path) -> None:
    histories: dict[str, History] = {STATE: "state", CRM: "crm"}
    try:
        for name in DATABASES:
            with opened(staged / name) as engine:
                with engine.connect() as connection:
                    is_sound = connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
                if not (is_sound and inspect(engine).get_table_names()):
                    raise damaged(file)
                if name in histories:
                    migrate(engine, histories[name])
    except (DatabaseError, sqlite3.DatabaseError) as error:
        raise damaged(file) from error


def _keep_from_repeating(staged: Path, now: datetime) -> int:
    """The backup cannot know what was sent after it. Gives the number of events that are set aside."""
    with opened(staged / STATE) as state, state.begin() as connection:
        for fleeting in (workers, duties, news):
            connection.execute(delete(fleeting))
        connection.execute(delete(tokens).filter_by(kind="link"))  # it may have been used since
        for row in connection.execute(select(subscriptions)).all():
            from_now = row.subscription | {"since": now.isoformat()}
            connection.execute(update(subscriptions).filter_by(id=row.id).values(subscription=from_now))
        still_open = update(inbox).where(inbox.c.state.in_(OPEN))
        return connection.execute(still_open.values(state="failed", failure=_MAYBE_ANSWERED)).rowcount


def _is_served(home: Path, state: Engine) -> bool:
    for mark in (home / "workers").glob("*"):
        try:
            with FileLock(mark, timeout=0):
                pass
        except Timeout:
            return True
    if _file_of(state) or not inspect(state).has_table(workers.name):
        return False
    with state.connect() as connection:
        now = connection.execute(select(func.now())).scalar_one()
        leases = connection.execute(select(workers)).all()
    return any((now - lease.renewed_at).total_seconds() < lease.seconds for lease in leases)


def _holds_anything(home: Path, state: Engine) -> bool:
    """Databases with no rows do not count, since any command leaves those behind."""
    if any((home / name).exists() for name in CONFIGURATION):
        return True
    with opened(home / CRM) as crm:
        return _has_rows(crm, "crm") or _has_rows(state, "state")


def _has_rows(engine: Engine, history: History) -> bool:
    if (path := _file_of(engine)) and not path.exists():
        return False
    try:
        present = {each.name for each in tables_of(history)}.intersection(inspect(engine).get_table_names())
        with engine.connect() as connection:
            return any(connection.scalar(select(literal(1)).select_from(table(n)).limit(1)) for n in present)
    except (DatabaseError, sqlite3.DatabaseError):
        return True  # what cannot be read may yet be rescued
    finally:
        engine.dispose()


def _fill_server(staged: Path, state: Engine) -> None:
    """All or nothing."""
    with migration_lock(state):
        migrate(state, "state")
        savers = [table(name) for name in _SAVER_TABLES if inspect(state).has_table(name)]
        with opened(staged / STATE) as backup, backup.connect() as source, state.begin() as target:
            for each in (*savers, *reversed(tables_of("state"))):
                target.execute(delete(each))
            copy_state(source, target)


def _swap_files(staged: Path, home: Path, state_file: Path | None, now: datetime) -> Path | None:
    """What is in the way is moved, and never deleted."""
    databases = (state_file or home / STATE, home / CRM, home / CHECKPOINTS)
    with_logs = (Path(f"{path}{ending}") for path in databases for ending in ("", "-wal", "-shm"))
    in_the_way = [path for path in (*with_logs, *(home / name for name in CONFIGURATION)) if path.exists()]
    aside = Path(mkdtemp(dir=home, prefix=f"replaced-{now.astimezone(UTC):%Y%m%d}-")) if in_the_way else None
    for path in in_the_way:
        shutil.move(path, str(aside))
    for name in (CRM, *CONFIGURATION):
        if (staged / name).exists():
            shutil.move(staged / name, home / name)
    if state_file:
        shutil.move(staged / STATE, state_file)
    return aside


async def _load_checkpoints(staged: Path, home: Home) -> None:
    async with in_sqlite(str(staged / CHECKPOINTS)) as source, open_checkpoints(home) as target:
        await copy_checkpoints(home.state, source, target)
