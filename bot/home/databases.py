"""Opening a home's two databases, up to date, unless doing so would give anyone back what was taken away."""

import sqlite3
from pathlib import Path

from filelock import FileLock
from sqlalchemy import Engine, select
from sqlalchemy.exc import DatabaseError

from agent.core.errors import InputRefused
from agent.core.rows import fetch
from bot.state.engines import cause_of, file_of, migration_lock, sqlite_engine, state_engine
from bot.state.migrations import migrate
from bot.state.schema import History
from bot.state.tables import audit
from bot.state.vault import Vault

MIGRATIONS_LOCK = "migrations.lock"
RESTORING = "restore.unfinished"  # in the home, from a restore's first change to its last


def open_when_whole(folder: Path, state_url: str | None, org: str, vault: Vault) -> tuple[Engine, Engine]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / MIGRATIONS_LOCK):
            _check_whole(folder, state_url)
            state, built_in = open_both(folder, state_url, vault)
            _check_moved(folder, state, org, vault)
            return state, built_in
    except OSError as error:
        raise InputRefused(
            f"{folder} cannot be used ({error.strerror}). Set SALESCOACH_HOME to a writable folder."
        ) from error


def open_both(folder: Path, state_url: str | None, vault: Vault) -> tuple[Engine, Engine]:
    """The state database and the built-in CRM's. The caller holds the lock."""
    state = _open_named(state_url, vault) if state_url else _open_file(folder, "state", vault)
    return state, _open_file(folder, "crm", vault)


def _check_whole(folder: Path, state_url: str | None) -> None:
    """With a part missing, people whose access has ended would have it again."""
    if (folder / RESTORING).exists():
        raise InputRefused(f"A restore into {folder} was cut short. Run `salescoach restore FILE` again.")
    state = folder / "state.db"
    if not state_url and not state.exists() and (folder / "crm.db").exists():
        raise InputRefused(
            f"{state} is missing, and with it who may see what. Set SALESCOACH_STATE_URL if the records "
            "are on a server, or run `salescoach restore FILE --replace`. To go on without them, make "
            "an empty file of that name."
        )


def _check_moved(folder: Path, state: Engine, org: str, vault: Vault) -> None:
    """An empty database in place of the one in use would give people back the access that they lost."""
    own = folder / "state.db"
    if not own.exists() or file_of(state) == own or _has_records(state, org):
        return
    left_behind = _open_file(folder, "state", vault)
    is_in_use = _has_records(left_behind, org)
    left_behind.dispose()
    if is_in_use:
        raise InputRefused(
            f"The database in SALESCOACH_STATE_URL is empty, and who may see what is in {own}. Run "
            "`salescoach backup FILE` without that setting, then `salescoach restore FILE --replace` "
            "with it."
        )


def _has_records(state: Engine, org: str) -> bool:
    return bool(fetch(state, select(audit.c.id).filter_by(org=org).limit(1)))


def _open_file(folder: Path, history: History, vault: Vault) -> Engine:
    engine = sqlite_engine(path := folder / f"{history}.db")
    try:
        migrate(engine, history, vault)
    except (DatabaseError, sqlite3.DatabaseError) as error:
        raise InputRefused(
            f"{path} cannot be opened ({cause_of(error)}). Restore it from a backup."
        ) from error
    return engine


def _open_named(url: str, vault: Vault) -> Engine:
    engine = state_engine(url)
    try:
        with migration_lock(engine):
            migrate(engine, "state", vault)
    except (DatabaseError, sqlite3.DatabaseError) as error:
        engine.dispose()
        raise InputRefused(
            f"The database in SALESCOACH_STATE_URL cannot be opened ({cause_of(error)}). "
            "Check that it is running, and that this user may create tables in it."
        ) from error
    return engine
