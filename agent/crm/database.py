"""Runs guarded queries: read-only, within a time limit, and only while someone is still waiting."""

import math
import sqlite3
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from threading import Event

from sqlalchemy import Engine

from agent.crm.guard import GuardedQuery
from agent.errors import CrmUnavailable, QueryRefused

Cell = str | int | float | None

MAX_CELL_BYTES = 1_000_000
MAX_RESULT_CHARACTERS = 20_000_000


@dataclass(frozen=True)
class Result:
    """Rows, and the query that they came from."""

    columns: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    sql: str
    tables: tuple[str, ...] = ()
    truncated: bool = False

    def records(self) -> list[dict[str, Cell]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


class Database:
    dialect = "sqlite"

    def __init__(self, engine: Engine, seconds: float = 10) -> None:
        self._engine = engine
        self._seconds = seconds

    def run(self, query: GuardedQuery, cancelled: Event | None = None) -> Result:
        deadline = time.monotonic() + self._seconds

        def should_stop() -> bool:
            return time.monotonic() > deadline or bool(cancelled and cancelled.is_set())

        with self._engine.connect() as pooled:
            connection = pooled.connection.driver_connection
            assert isinstance(connection, sqlite3.Connection)
            longest = connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_CELL_BYTES)
            connection.execute("PRAGMA query_only = ON")
            connection.set_progress_handler(should_stop, 10_000)
            cursor = connection.cursor()
            try:
                cursor.execute(query.sql)
                return _collect(query, [column[0] for column in cursor.description], cursor)
            except sqlite3.Error as error:
                raise self._explain(error) from error
            finally:
                cursor.close()
                connection.set_progress_handler(None, 0)
                connection.execute("PRAGMA query_only = OFF")
                connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, longest)

    def _explain(self, error: sqlite3.Error) -> Exception:
        match getattr(error, "sqlite_errorname", "SQLITE_ERROR"):
            case "SQLITE_INTERRUPT":
                return QueryRefused(f"The query ran for over {self._seconds:g} seconds. Narrow it.")
            case "SQLITE_ERROR" | "SQLITE_TOOBIG" | "SQLITE_MISMATCH":
                return QueryRefused(f"The database refused the query: {error}. Correct it and try again.")
            case _:
                return CrmUnavailable(f"The CRM cannot be read: {error}.")


def _collect(query: GuardedQuery, columns: list[str], fetched: Iterable[Sequence[object]]) -> Result:
    rows: list[tuple[Cell, ...]] = []
    characters, truncated = 0, False
    for row in fetched:
        if len(rows) == query.max_rows or characters > MAX_RESULT_CHARACTERS:
            truncated = True
            break
        rows.append(tuple(map(_cell, row)))
        characters += sum(len(cell) for cell in rows[-1] if isinstance(cell, str))
    return Result(tuple(columns), tuple(rows), query.asked, query.tables, truncated)


def _cell(value: object) -> Cell:
    """A value that JSON can hold."""
    match value:
        case None | str() | int():
            return value
        case float() | Decimal():
            return float(value) if math.isfinite(value) else None
        case bytes():
            return value.decode(errors="replace")
        case date():
            return value.isoformat()
        case _:
            return str(value)
