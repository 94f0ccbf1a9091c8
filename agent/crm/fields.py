"""A company's own fields. A record keeps their values as JSON, in its column `custom`."""

import json
import math
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, Literal

from agent.crm import schema
from agent.crm.catalog import Kind, built_in_catalog

COLUMN = "custom"
TABLES = tuple(name for name, table in schema.metadata.tables.items() if COLUMN in table.c)

# Together these keep a record's JSON below the longest value that a query may read.
MAX_FIELDS = 200  # of one table
MAX_TEXT_BYTES = 4_000

MAX_LABEL = 80
_MAX_NAME_BYTES = 63  # PostgreSQL cuts a longer name short

Value = str | float | bool | None  # a day is 2026-03-15, and a moment 2026-03-15 09:30:00 in local time
Unit = Literal["money", "percent"]  # money is in the organisation's currency, and percent runs to 100
Concern = Literal["label", "values", "marked", "others"]  # others: it tells of other people's records


@dataclass(frozen=True)
class CustomField:
    table: str
    name: str
    label: str
    type: Kind = "text"
    slot: str = ""  # its key in a record's JSON, which no new label changes
    keys: tuple[str, ...] = ()  # a connected CRM's own: accounts and leads may share one column
    unit: Unit | None = None
    currency: str | None = None  # of amounts that are all in one that is not the organisation's
    is_choice: bool = False  # it has few values. `Crm.choices` gives those that someone may see
    choices: tuple[str, ...] = ()  # the CRM's own list. What records hold is never put here
    writable: bool = True
    concern: Concern | None = None  # why it is hidden, unless an admin has decided
    allowed: bool | None = None  # what an admin has decided
    removed: bool = False  # it has no values, and is remembered for the admin's decision
    former_names: tuple[str, ...] = ()  # a change that was approved before a renaming still has one

    @property
    def hidden(self) -> bool:
        return self.concern is not None if self.allowed is None else not self.allowed

    @property
    def quoted(self) -> str:
        """Its name, for SQL."""
        return f'"{self.name}"'

    def fitted(self, value: object) -> Value:
        """As it is stored. A value of another type, from before the field had this one, is none."""
        if value is None or value == "":
            return None
        try:
            return _FITTED[self.type](str(value))
        except (ValueError, KeyError, OverflowError):
            return None

    @property
    def definition(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)


def read_fields(definitions: Iterable[str]) -> list[CustomField]:
    """In the order in which they came."""
    fields = [CustomField(**json.loads(each, object_hook=_with_tuples)) for each in definitions]
    return sorted(fields, key=lambda field: (field.table, int(field.slot[1:])))


def name_for(label: str, table: str, taken: Collection[str]) -> str:
    """A name that a column of ours or another field has already gets a number."""
    text = unicodedata.normalize("NFKC", label).lower()
    letters = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in text)
    name = plain = _cut("_".join(letters.split()) or "field", _MAX_NAME_BYTES)
    number, ours = 1, _our_names(table)
    while name in taken or name in ours:
        number += 1
        name = f"{_cut(plain, _MAX_NAME_BYTES - 4)}_{number}"
    return name


def storable(text: str) -> str:
    """PostgreSQL refuses JSON with a NUL in it, and no database takes half of a character."""
    text = re.sub(r"[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]", "", text)
    if len(text) * 4 > MAX_TEXT_BYTES and len(text.encode()) > MAX_TEXT_BYTES:
        return f"{_cut(text, MAX_TEXT_BYTES - 3)}…"
    return text


def _with_tuples(entries: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in entries.items()}


def _number(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _whole(text: str) -> int:
    if not (number := float(text)).is_integer() or abs(number) >= 2**63:
        raise ValueError(text)
    return int(number)


_FITTED: dict[Kind, Callable[[str], Value]] = {
    "text": storable,
    "integer": _whole,
    "number": _number,
    "boolean": {"True": True, "1": True, "1.0": True, "False": False, "0": False, "0.0": False}.__getitem__,
    "date": lambda text: datetime.fromisoformat(text).date().isoformat(),
    "timestamp": lambda text: datetime.fromisoformat(text).replace(tzinfo=None).isoformat(" ", "seconds"),
}


def _cut(text: str, size: int) -> str:
    return text.encode()[:size].decode(errors="ignore").rstrip("_")


def _our_names(table: str) -> set[str]:
    views = (each for name, each in built_in_catalog().tables.items() if (each.source or name) == table)
    return {
        "rowid",
        *schema.metadata.tables[table].c.keys(),
        *(name for each in views for name in each.columns),
    }
