"""What is in the way of a restore: a running process, or records."""

import sqlite3
from collections.abc import Collection
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Engine, func, inspect, literal, select, table
from sqlalchemy.exc import DatabaseError

from bot.operations.archive import CONFIGURATION, CRM
from bot.state.engines import file_of, opened
from bot.state.schema import History, tables_of
from bot.state.tables import workers


def is_served(home: Path, state: Engine) -> bool:
    for mark in (home / "workers").glob("*"):
        try:
            with FileLock(mark, timeout=0):
                pass
        except Timeout:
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
