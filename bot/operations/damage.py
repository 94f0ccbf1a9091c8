"""Telling a damaged SQLite file from trouble that will pass, such as a full disk or a server that is down."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import inspect
from sqlalchemy.exc import DatabaseError

from bot.state.engines import opened

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")  # the last is for a table that is missing


@contextmanager
def until_damage() -> Iterator[None]:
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
