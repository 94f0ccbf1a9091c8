"""What a restore finds in its way: a running process, records, or a damaged file."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Engine, func, inspect, literal, select, table
from sqlalchemy.exc import DatabaseError

from bot.inbox.workers import is_held
from bot.operations.archive import CONFIGURATION, CRM
from bot.state.engines import file_of, opened
from bot.state.schema import History, tables_of
from bot.state.tables import workers

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")  # the last is for a table that is missing


def is_served(home: Path, state: Engine) -> bool:
    if any(map(is_held, (home / "workers").glob("*"))):
        return True
    if file_of(state) or not inspect(state).has_table(workers.name):
        return False
    with state.connect() as connection:
        now = connection.execute(select(func.now())).scalar_one()
        leases = connection.execute(select(workers)).all()
    return any((now - lease.renewed_at).total_seconds() < lease.seconds for lease in leases)


def holds_anything(home: Path, state: Engine, feature_files: Collection[str]) -> bool:
    """Databases with no rows do not count, since any command leaves those behind."""
    if any((home / name).exists() for name in (*CONFIGURATION, *feature_files)):
        return True
    with opened(home / CRM) as crm:
        return has_rows(crm, "crm") or has_rows(state, "state")


def has_rows(engine: Engine, history: History) -> bool:
    if (path := file_of(engine)) and not path.exists():
        return False
    try:
        present = {each.name for each in tables_of(history)}.intersection(inspect(engine).get_table_names())
        with engine.connect() as connection:
            return any(connection.scalar(select(literal(1)).select_from(table(n)).limit(1)) for n in present)
    except (DatabaseError, sqlite3.DatabaseError):
        if not path:
            raise
        return True  # what cannot be read may yet be rescued
    finally:
        engine.dispose()


@contextmanager
def until_damage() -> Iterator[None]:
    """Trouble that will pass, such as a full disk or a server that is down, is still raised."""
    try:
        yield
    except (DatabaseError, sqlite3.DatabaseError) as error:
        if not getattr(getattr(error, "orig", error), "sqlite_errorname", "").startswith(_DAMAGE):
            raise


def is_sound(path: Path) -> bool:
    """Whether it is a database with tables, and no damage."""
    if path.exists():
        with until_damage(), opened(path) as engine, engine.connect() as connection:
            is_whole = connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
            return is_whole and bool(inspect(connection).get_table_names())
    return False
