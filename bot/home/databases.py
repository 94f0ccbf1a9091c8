"""Opening a home's two databases, up to date, unless doing so would give anyone back what was taken away."""

import sqlite3
from collections.abc import Collection
from pathlib import Path

from filelock import FileLock
from sqlalchemy import Engine, delete, select
from sqlalchemy.exc import DatabaseError

from agent.core.digests import digest
from agent.core.errors import InputRefused
from agent.core.rows import fetch
from agent.crm.schema import organisations
from bot.state.engines import cause_of, file_of, migration_lock, opened, sqlite_engine, state_engine
from bot.state.migrations import migrate
from bot.state.schema import History, tables_of
from bot.state.tables import audit
from bot.state.vault import Vault

DEMO_ORG = "demo"
MIGRATIONS_LOCK = "migrations.lock"
RESTORING = "restore.unfinished"  # in the home, from a restore's first change to its last


def open_when_whole(folder: Path, state_url: str | None, org: str, vault: Vault) -> tuple[Engine, Engine]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / MIGRATIONS_LOCK):
            _check_whole(folder, state_url)
            state, built_in = open_both(folder, state_url, vault)
            _check_moved(folder, state, org, vault)
            if not file_of(built_in):
                with opened(folder / "crm.db") as left_behind:
                    _move_crm(left_behind, built_in, state, org)
            return state, built_in
    except OSError as error:
        raise InputRefused(
            f"{folder} cannot be used ({error.strerror}). Set SALESCOACH_HOME to a writable folder."
        ) from error


def open_both(folder: Path, state_url: str | None, vault: Vault) -> tuple[Engine, Engine]:
    """The state database and the built-in CRM's. The caller holds the lock."""
    state = _open_named(state_url, vault) if state_url else _open_file(folder, "state", vault)
    own = _open_file(folder, "crm", vault)
    if not state_url or file_of(state):
        return state, own
    own.dispose()
    return state, _open_server(state_url, folder)


def organisations_in(crm: Engine, state: Engine, org: str) -> set[str]:
    """Those whose records `state` keeps. A home's file may also hold some with a database of their own."""
    held = {each for (each,) in fetch(crm, select(organisations.c.org))}
    return {each for each in held if each in (org, DEMO_ORG) or _has_records(state, each)}


def drop_organisations(crm: Engine, orgs: Collection[str]) -> None:
    with crm.begin() as connection:
        for table in tables_of("crm"):
            connection.execute(delete(table).where(table.c.org.in_(orgs)))


def _open_server(state_url: str, folder: Path) -> Engine:
    from bot.state.crm_server import SCHEMA, bring_up_to_date, server_engine
    from bot.state.working_copy import WorkingCopy

    server = server_engine(state_url)
    try:
        bring_up_to_date(server)
    except DatabaseError as error:
        server.dispose()
        raise InputRefused(
            f"The built-in CRM cannot be opened in SALESCOACH_STATE_URL ({cause_of(error)}). Let this user "
            f"create a schema there, or run `CREATE SCHEMA {SCHEMA} AUTHORIZATION {server.url.username}`."
        ) from error
    file = folder / f"crm-copy-{digest(server.url.render_as_string())[:8]}.db"
    server.update_execution_options(working_copy=WorkingCopy(server, file))
    return server


def _move_crm(file: Engine, server: Engine, state: Engine, org: str) -> None:
    """What the server has already is never overwritten: another machine may have put it there."""
    if not (orgs := organisations_in(file, state, org)):
        return
    from bot.state.crm_rows import copy_crm
    from bot.state.crm_server import TAKE_TURN

    with file.connect() as source, server.begin() as target:
        target.exec_driver_sql(f"SELECT {TAKE_TURN}")
        orgs -= set(target.scalars(select(organisations.c.org)))
        copy_crm(source, target, orgs)
    drop_organisations(file, orgs)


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
