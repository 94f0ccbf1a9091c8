"""What a script gives back, as a table."""

import math
from datetime import date
from decimal import Decimal

from agent.core.errors import InputRefused
from agent.crm.database import Cell, Result
from agent.crm.guard import MAX_ROWS

MAX_COLUMNS = 30
MAX_CHARACTERS = 500_000

_SHAPES = "End it with a list of dicts (a table), a dict (one row) or a number, with no lists inside."


def as_table(value: object) -> Result:
    """Its `sql` is empty."""
    if value is None:
        raise InputRefused(f"The script's last line has no value, and what it prints is no result. {_SHAPES}")
    items = value if isinstance(value, list | tuple) else [value]
    if len(items) > MAX_ROWS:
        raise InputRefused(f"The script gave {len(items):,} rows. Give at most {MAX_ROWS:,}.")
    records: list[dict[object, object]] = [
        item if isinstance(item, dict) else {"result": item} for item in items
    ]
    keys: dict[object, None] = {}
    for record in records:
        keys |= dict.fromkeys(record)
        if len(keys) > MAX_COLUMNS:
            raise InputRefused(f"The script gave over {MAX_COLUMNS} columns. Give a list of narrow dicts.")
    columns = tuple(str(_cell(key)) for key in keys)
    rows = tuple(tuple(_cell(record.get(key)) for key in keys) for record in records)
    if sum(len(cell) for row in (columns, *rows) for cell in row if isinstance(cell, str)) > MAX_CHARACTERS:
        raise InputRefused(f"The script gave over {MAX_CHARACTERS:,} characters. Give less text.")
    return Result(columns, rows, "")


def _cell(value: object) -> Cell:
    match value:
        case None | str():
            return value
        case int() if abs(value) >= 2**63:
            raise InputRefused("The script gave a number too large to be a figure. Check its arithmetic.")
        case int():
            return int(value)
        case float() | Decimal():
            return float(value) if Decimal(value).is_finite() and math.isfinite(value) else None
        case date():
            return str(value)
    raise InputRefused(f"The script gave a {type(value).__name__} where a cell should be. {_SHAPES}")
