"""Cells as our values, and back. Feishu leaves empty cells out, and writes in other shapes than it reads."""

from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache, partial
from typing import Any
from zoneinfo import ZoneInfo

from adapters.crms.connector import CrmObject, Field, FieldType, Row, Value
from adapters.crms.feishu_base.api import Json
from adapters.crms.feishu_base.columns import Column, Type
from adapters.crms.wire import Rejected, SchemaChanged

Read = Callable[[Any], Value]

_JOIN = "; "
_MISFITS = (TypeError, ValueError, LookupError, AttributeError)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_LAST_DAY_NUMBER = 100_000  # a formula may give a date as a spreadsheet does, in days since 1899


class RowReader:
    def __init__(self, of: CrmObject, zone: ZoneInfo, names: Mapping[str, str] | None = None) -> None:
        """`names` are the columns' by their ids, where they may differ from the labels."""
        self._blank: Row = {field.key: _empty(field) for field in of.fields}
        self._reads: list[tuple[str, str, Read]] = []
        names = names or {field.key: field.label for field in of.fields}
        for field in of.fields:
            column, _, detail = field.key.partition(".")
            if detail != "currency" and column in names:
                is_person = f"{column}.id" in self._blank
                read = partial(_of_person, detail or "name") if is_person else _read_of(field, zone)
                self._reads.append((field.key, names[column], read))

    def row(self, record: Json) -> Row:
        """A first load calls a read millions of times, so the commonest are built-ins that take one shape."""
        row, cell_of = self._blank.copy(), record["fields"].get
        row["id"] = record["record_id"]
        for key, name, read in self._reads:
            if (cell := cell_of(name)) is None:
                continue
            try:
                row[key] = (
                    _computed(read, cell["value"]) if type(cell) is dict and "value" in cell else read(cell)
                )
            except OverflowError:  # a year that no calendar has
                pass
            except _MISFITS:
                if cell not in ("", []):
                    raise SchemaChanged(
                        f'The column "{name}" holds another type than it did. Sync again to follow it.'
                    ) from None
        return row


def _computed(read: Read, results: Any) -> Value:
    """An error such as #N/A is no value, and nor are several numbers."""
    if type(results) is list and len(results) == 1 and type(results[0]) is not dict:
        [results] = results
    try:
        return None if results in (None, []) else read(results)
    except _MISFITS:
        return None


def moment_of(milliseconds: float) -> datetime:
    return _EPOCH + timedelta(milliseconds=milliseconds)


def linked_ids(cell: Any) -> list[str]:
    """Of a link's or a person column's cell."""
    if isinstance(cell, dict):
        return cell.get("link_record_ids") or []
    return [
        each
        for part in cell or ()
        for each in ([part] if isinstance(part, str) else part.get("record_ids") or [part.get("id")])
        if each
    ]


def _empty(field: Field) -> Value:
    if field.key.endswith(".currency"):
        return field.choices[0]
    return False if field.type == "boolean" else None  # a box that was never ticked is left out too


def _read_of(field: Field, zone: ZoneInfo) -> Read:
    reads: dict[FieldType, Read] = {
        "number": float,
        "money": float,
        "percent": lambda cell: round(float(cell) * 100, 10),
        "date": lru_cache(1 << 12)(lambda cell: _moment(zone, cell).date()),
        "moment": partial(_moment, zone),
        "boolean": {True: True, False: False}.__getitem__,
        "link": lambda cell: next(iter(linked_ids(cell)), None),
    }
    return reads.get(field.type, _text)


def _moment(zone: ZoneInfo, number: float) -> datetime:
    if 0 < number < _LAST_DAY_NUMBER:
        return datetime(1899, 12, 30, tzinfo=zone) + timedelta(seconds=round(number * 86_400))
    return moment_of(number).astimezone(zone)


def _text(cell: Any) -> str | None:
    if type(cell) is str:
        return cell or None
    if type(cell) is list:
        first = cell[0] if cell else None
        if type(first) is dict and "type" in first:  # segments of one text
            text = first.get("text") if len(cell) == 1 else "".join(each.get("text") or "" for each in cell)
            return text or None
        return _JOIN.join(filter(None, map(_text, cell))) or None
    if type(cell) is dict:  # an address on the web or on a map, or a group
        return _text(cell.get("link") or cell.get("full_address") or cell.get("name") or cell.get("text"))
    return None if cell is None else str(cell)


def _of_person(detail: str, cell: Any) -> str | None:
    """The first, since a record has one owner."""
    person = (cell[0] if cell else {}) if type(cell) is list else cell
    return person.get(detail) or (person.get("en_name") if detail == "name" else None) or None


def cell_for(column: Column, key: str, value: Value, zone: ZoneInfo, others: Iterable[str] = ()) -> Any:
    """`others` are the further people or links of the cell, which we never showed, and so keep."""
    if not column.is_writable or key != (f"{column.id}.id" if column.is_person else column.id):
        raise Rejected(f'The Base fills in "{column.name}" by itself, so it cannot be changed.', (key,))
    if column.is_person or column.field_type == "link":
        ids = list(dict.fromkeys(filter(None, (value, *others))))
        return ([{"id": each} for each in ids] if column.is_person else ids) or None
    if column.type == Type.CHECKBOX and (value is None or isinstance(value, bool)):
        return bool(value)
    if value is None or value == "":
        return None
    cell = _filled(column, key, value, zone)
    if cell is None:
        raise Rejected(f'"{column.name}" is a {column.field_type} column, and cannot hold "{value}".', (key,))
    return cell


def _filled(column: Column, key: str, value: Value, zone: ZoneInfo) -> Any:
    if column.field_type == "choice":
        return _chosen(column, key, str(value))
    if column.type == Type.NUMBER and isinstance(value, int | float) and not isinstance(value, bool):
        return round(value / 100, 12) if column.field_type == "percent" else value
    if column.type == Type.DATE and isinstance(value, date):
        moment = value if isinstance(value, datetime) else datetime.combine(value, time(), zone)
        return (moment - _EPOCH) // timedelta(milliseconds=1)
    if column.type == Type.URL:
        return {"text": str(value), "link": str(value)}
    return str(value) if column.type in (Type.TEXT, Type.PHONE) else None


def _chosen(column: Column, key: str, value: str) -> str | list[str]:
    """Feishu would make a new option of anything else."""
    takes_several = column.type == Type.MULTI_SELECT
    chosen = value.split(_JOIN) if takes_several and value not in column.choices else [value]
    for each in chosen:
        if each not in column.choices:
            options = (
                f"Choose from: {', '.join(column.choices)}." if column.choices else "Add it in the Base."
            )
            raise Rejected(f'"{column.name}" has no option "{each}". {options}', (key,))
    return list(dict.fromkeys(chosen)) if takes_several else value
