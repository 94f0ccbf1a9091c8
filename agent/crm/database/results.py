"""Rows as plain values, spelt the same whichever database they came from."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from agent.core.errors import QueryRefused
from agent.crm.database.driver import MAX_CELL_BYTES
from agent.crm.guard import GuardedQuery

Cell = str | int | float | None

MAX_RESULT_CHARACTERS = 20_000_000
_CHARACTERS_PER_ROW = 200  # a query that is allowed more rows gets the room for them

_WHOLE_SECOND = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.000000")  # as SQLAlchemy stores it in SQLite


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


def collect(query: GuardedQuery, columns: list[str], fetched: Iterable[Sequence[object]]) -> Result:
    rows: list[tuple[Cell, ...]] = []
    room, truncated = max(MAX_RESULT_CHARACTERS, _CHARACTERS_PER_ROW * query.max_rows), False
    for row in fetched:
        if len(rows) == query.max_rows or room < 0:
            truncated = True
            break
        cells: list[Cell] = []
        for value in row:
            # Most cells are text that is shorter than a timestamp, and need no second look.
            cell = value if value is None or (type(value) is str and len(value) < 26) else _cell(value)
            if type(cell) is str:
                room -= len(cell)
            cells.append(cell)
        rows.append(tuple(cells))
    return Result(tuple(columns), tuple(rows), query.asked, query.tables, truncated)


def _cell(value: object) -> Cell:
    """A value that JSON can hold."""
    match value:
        case str() if len(value) > MAX_CELL_BYTES:
            raise QueryRefused(f"A value is over {MAX_CELL_BYTES:,} characters long. Select a part of it.")
        case str():
            return value[:19] if len(value) == 26 and _WHOLE_SECOND.fullmatch(value) else value
        case None:
            return None
        case int():
            return int(value)  # as SQLite and MySQL give true and false
        case Decimal() if value.is_finite() and value.as_tuple().exponent == 0 and abs(value) < 2**63:
            return int(value)  # such as a sum of integers
        case float() | Decimal():
            return float(value) if math.isfinite(value) else None
        case bytes():
            return _cell(value.decode(errors="replace"))
        case datetime():
            return str(value.replace(tzinfo=None))
        case _:
            return str(value)
