"""A connector's values, as they are stored."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, tzinfo
from typing import Any

from agent.crm.catalog import Kind
from agent.text.dates import in_local_time

_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")
_YEARS = range(1900, 2200)


def local(cell: date, zone: tzinfo | None) -> datetime | None:
    """None for a year that only a slip of the hand gives."""
    if cell.year not in _YEARS:
        return None
    return in_local_time(cell, zone) if isinstance(cell, datetime) else datetime.combine(cell, time.min)


def as_text(cell: object, zone: tzinfo | None) -> str:
    """As an export would write it."""
    match cell:
        case str():
            return (cell if cell.isprintable() else _UNSTORABLE.sub("", cell)).strip()
        case bool():
            return "true" if cell else "false"
        case datetime():
            return str(local(cell, zone) or "")
        case float():
            return f"{cell:.15g}"
    return str(cell)


def as_stored(cells: Sequence[Any], kind: Kind, zone: tzinfo | None) -> Sequence[Any]:
    """A column of a custom field, with its days and moments as text."""
    if kind not in ("date", "timestamp"):
        return cells
    moments = {cell: local(cell, zone) for cell in set(cells) if isinstance(cell, date)}
    length = 10 if kind == "date" else None
    texts = {cell: moment.isoformat(" ", "seconds")[:length] for cell, moment in moments.items() if moment}
    return list(map(texts.get, cells))
