import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from agent.crm.catalog import spellings
from agent.crm.database.driver import MAX_CELL_BYTES, Failure, Limits, Rows


class Sqlite:
    dialect = "sqlite"
    errors: tuple[type[Exception], ...] = (sqlite3.Error,)

    @contextmanager
    def rows(self, connection: Connection, sql: str, limits: Limits) -> Iterator[Rows]:
        """The connection is left as it was found, since imports write through the same engine."""
        deadline = time.monotonic() + limits.seconds

        def should_stop() -> bool:
            return time.monotonic() > deadline or bool(limits.cancelled and limits.cancelled.is_set())

        raw = connection.connection.driver_connection
        assert isinstance(raw, sqlite3.Connection)
        if spellings.SQLITE_FUNCTION in sql.lower():
            raw.create_function(spellings.SQLITE_FUNCTION, 3, spellings.read, deterministic=True)
        raw.execute("PRAGMA query_only = ON")
        longest = raw.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_CELL_BYTES)
        raw.set_progress_handler(should_stop, 10_000)
        raw.text_factory, text_factory = str, raw.text_factory
        cursor = raw.cursor()
        try:
            cursor.execute(sql)
            yield [column[0] for column in cursor.description], _fetch(cursor)
        finally:
            cursor.close()
            raw.text_factory = text_factory
            raw.set_progress_handler(None, 0)
            raw.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, longest)
            raw.execute("PRAGMA query_only = OFF")

    def explain(self, error: Exception) -> tuple[Failure, str]:
        match getattr(error, "sqlite_errorname", "SQLITE_ERROR"):
            case "SQLITE_INTERRUPT":
                return Failure.INTERRUPTED, str(error)
            case "SQLITE_ERROR" if str(error).startswith("user-defined function"):
                return Failure.REFUSED, spellings.MISSPELT
            case "SQLITE_ERROR" | "SQLITE_ERROR_MISSING_COLLSEQ" | "SQLITE_TOOBIG" | "SQLITE_MISMATCH":
                return Failure.REFUSED, str(error)
        return Failure.UNAVAILABLE, str(error)

    def can_write(self, connection: Connection) -> bool:
        if connection.engine.url.query.get("mode") == "ro":
            return False
        return os.access(connection.exec_driver_sql("PRAGMA database_list").first()[2], os.W_OK)  # type: ignore[index]


def _fetch(cursor: sqlite3.Cursor) -> Iterator[tuple[object, ...]]:
    """SQLite stores whatever bytes it is given. Mending them is slow, so it starts with the first bad row."""
    try:
        yield from iter(cursor.fetchone, None)  # not the cursor itself, which a generator would close
    except sqlite3.OperationalError as error:
        if not str(error).startswith("Could not decode"):
            raise
        cursor.connection.text_factory = lambda text: text.decode(errors="replace")
        yield from iter(cursor.fetchone, None)
