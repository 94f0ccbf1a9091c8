"""A table's columns, and the fields that they are to us."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from adapters.crms.connector import CrmObject, Field, FieldType
from adapters.crms.feishu_base.api import Api, Json
from adapters.crms.wire import SchemaChanged


class Type(IntEnum):
    TEXT = 1
    NUMBER = 2
    SELECT = 3
    MULTI_SELECT = 4
    DATE = 5
    CHECKBOX = 7
    PERSON = 11
    PHONE = 13
    URL = 15
    ATTACHMENT = 17
    LINK = 18
    LOOKUP = 19
    FORMULA = 20
    TWO_WAY_LINK = 21
    STEPS = 24
    CREATED_AT = 1001
    MODIFIED_AT = 1002
    CREATED_BY = 1003
    MODIFIED_BY = 1004
    BUTTON = 3001


_LEFT_OUT = {Type.ATTACHMENT, Type.BUTTON}
_COMPUTED = {Type.LOOKUP, Type.FORMULA}
_LINKS = {Type.LINK, Type.TWO_WAY_LINK}
_PEOPLE = {Type.PERSON, Type.CREATED_BY, Type.MODIFIED_BY}
_WRITABLE = {each for each in Type if each <= Type.URL} | _LINKS
_SIGNS = {"¥": "CNY", "$": "USD"}  # in the format of a number, from before there were currency columns
_TABLE_ID = re.compile(r"\btbl[A-Za-z0-9]+")


@dataclass(frozen=True)
class Column:
    id: str
    name: str  # by which its cells are read and written
    type: int
    holds: int | None  # a formula's or a lookup's result, which Feishu may not state
    format: Json
    sources: tuple[str, ...] = ()  # the other tables that it is worked out from

    @property
    def is_person(self) -> bool:
        return self.holds in _PEOPLE

    @property
    def is_writable(self) -> bool:
        return self.type in _WRITABLE

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(option["name"] for option in self.format.get("options") or ()))

    @property
    def currency(self) -> str | None:
        return self.format.get("currency_code") or _SIGNS.get((self.format.get("formatter") or "")[:1])

    @property
    def field_type(self) -> FieldType:
        number_format = self.format.get("formatter") or ""
        date_format = self.format.get("date_formatter") or number_format
        if self.holds in (Type.CREATED_AT, Type.MODIFIED_AT):
            return "moment"
        if self.holds == Type.DATE or (self.holds == Type.NUMBER and "dd" in date_format):
            return "moment" if "HH" in date_format else "date"
        if self.holds == Type.NUMBER:
            is_share = "%" in number_format or (not number_format and self.format["ui_type"] == "Progress")
            return "money" if self.currency else "percent" if is_share else "number"
        if self.holds in (Type.SELECT, Type.MULTI_SELECT) or (self.holds == Type.STEPS and self.choices):
            return "choice"
        return "boolean" if self.holds == Type.CHECKBOX else "link" if self.type in _LINKS else "text"

    def fields(self, currency: str | None) -> Iterator[Field]:
        """Its own, then its details, whose keys have a dot. `currency` is the Base's."""
        own = Field(self.id, self.name, self.field_type, choices=self.choices, writable=self.is_writable)
        if self.is_person:
            yield replace(own, writable=False)
            yield replace(own, key=f"{self.id}.id", label=f"{self.name} ID")
            yield replace(own, key=f"{self.id}.email", label=f"{self.name} email", writable=False)
            return
        leads_to = self.format.get("table_id") if own.type == "link" else None
        yield replace(own, leads_to=leads_to, currency=self.currency if own.type == "money" else None)
        if own.type == "money" and self.currency and self.currency != currency:
            label = f"{self.name} currency"
            yield Field(f"{self.id}.currency", label, "choice", choices=(self.currency,), writable=False)


def columns_of(api: Api, table: str) -> list[Column]:
    return [_column(listed, table) for listed in api.columns(table) if listed["type"] not in _LEFT_OUT]


def _column(listed: Json, table: str) -> Column:
    own, kind = listed.get("property") or {}, listed["type"]
    column = Column(
        listed["field_id"], listed["field_name"], kind, kind, own | {"ui_type": listed.get("ui_type")}
    )
    if kind not in _COMPUTED:
        return column
    result = own.get("type") or {}
    return replace(
        column,
        holds=result.get("data_type"),
        format=own | (result.get("ui_property") or {}) | {"ui_type": result.get("ui_type")},
        sources=tuple(sorted(set(_TABLE_ID.findall(json.dumps(own))) - {table})),
    )


def typed_by(column: Column, records: Iterable[Json], others: Mapping[str, Column]) -> Column:
    """What a lookup holds shows in its cells, or else in the column that it copies, among `others`."""
    if column.holds is not None:
        return column
    cells = [record["fields"].get(column.name) for record in records]
    found = [cell for cell in cells if isinstance(cell, dict) and cell.get("value")]
    kinds = {cell.get("type") for cell in found}
    copied = None if column.format.get("roll_up") else others.get(column.format.get("target_field", ""))
    if copied and kinds <= {copied.holds}:  # whose format also tells a share or money from a number
        column, kinds = replace(column, format=copied.format), {copied.holds}
    holds = kinds.pop() if len(kinds) == 1 else None
    has_several = any(isinstance(cell["value"], list) and len(cell["value"]) > 1 for cell in found)
    return replace(column, holds=Type.TEXT if not holds or (has_several and holds == Type.NUMBER) else holds)


def check_unchanged(of: CrmObject, columns: Sequence[Column], currency: str | None) -> None:
    """Or a renamed column would be read as empty."""
    known = {field.key: field for field in of.fields}
    changes = [change for column in columns if (change := _change(column, known, currency))]
    present = {column.id for column in columns}
    changes += [
        f'"{field.label}" was removed or hidden'
        for key, field in known.items()
        if "." not in key and key not in present
    ]
    if changes:
        raise SchemaChanged(f'In the table "{of.label}", {"; ".join(changes)}. Sync again to follow it.')


def _change(column: Column, known: dict[str, Field], currency: str | None) -> str | None:
    before = known.get(column.id)
    if before is None:
        return f'"{column.name}" was added'
    if before.label != column.name:
        return f'"{before.label}" was renamed to "{column.name}"'
    if column.holds is None:
        return None
    if before.type != column.field_type:
        return f'"{column.name}" was changed from {before.type} to {column.field_type}'
    now = {field.key: _options(field) for field in column.fields(currency)}
    then = {key: _options(each) for key, each in known.items() if key.split(".")[0] == column.id}
    return None if now == then else f'the options of "{column.name}" were changed'


def _options(field: Field) -> tuple[object, ...]:
    return field.choices, field.leads_to, field.currency
