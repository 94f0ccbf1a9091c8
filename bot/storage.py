"""Opening a database, and the one write that SQLAlchemy spells differently for each."""

import sqlite3
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event
from sqlalchemy.dialects import sqlite


def sqlite_engine(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)), connect_args={"timeout": 60}, pool_size=8
    )

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: object) -> None:
        # Readers go on during an import, and a commit survives a killed process without waiting for the disk.
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")

    return engine


def put(connection: Connection, table: Table, **row: Any) -> None:
    """Insert a row, or update the one with its primary key."""
    statement = sqlite.insert(table).values(row)
    connection.execute(statement.on_conflict_do_update(list(table.primary_key), set_=row))


def add_once(connection: Connection, table: Table, **row: Any) -> bool:
    """Insert a row, unless that would repeat a key. True if it went in."""
    return connection.execute(sqlite.insert(table).values(row).on_conflict_do_nothing()).rowcount == 1
