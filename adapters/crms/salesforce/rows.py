"""Salesforce's records as rows, and rows as what it takes."""

import html
import re
from collections.abc import Callable
from datetime import UTC, date, datetime, tzinfo
from functools import cache, partial
from operator import itemgetter
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from adapters.crms.connector import CrmObject, Field, Row, Schema, Value
from adapters.crms.salesforce.formulas import Org
from adapters.crms.salesforce.objects import SOURCES
from adapters.crms.salesforce.session import Record, literal
from adapters.crms.wire import Rejected, SchemaChanged

_IN_JSON: dict[str, type] = {"number": float, "money": float, "percent": float, "boolean": bool}  # or text


class Translator:
    def __init__(self, schema: Schema, of: CrmObject) -> None:
        self._of, self._source, org = of, SOURCES[of.key], of.own["org"]
        owners = org["queues"], frozenset(org["outsiders"])
        self.org = Org(_zone(org["zone"]), schema.rates, *owners, org["open_status"], org["done_status"])
        formulas = self._source.formulas
        self._formulas = {each.key: formulas[each.key] for each in of.fields if each.key in formulas}
        self._plain = [each for each in of.fields if each.key not in formulas]
        self._converted = [each.key for each in self._plain if each.currency]

    def belongs(self, record: Record) -> bool:
        belongs = self._source.belongs
        return not record.get("IsDeleted") and (belongs is None or bool(belongs(record)))

    def rows(self, records: list[Record]) -> list[Row]:
        """Changes the records in place, since most of their values need nothing done."""
        if not records:
            return []
        if lacking := set(self._of.own["columns"]) - records[0].keys():
            raise self._changed(min(lacking), "is gone, or hidden from the run-as user")
        self._check_types(records)
        surplus = set(records[0]) - {each.key for each in self._of.fields}
        readers = [(each.key, cache(read)) for each in self._plain if (read := self._reader(each))]
        for record in records:
            worked_out = {key: each.read(record, self.org) for key, each in self._formulas.items()}
            if self._converted and (rate := self._rate(record)) != 1:
                worked_out |= {key: record[key] and round(record[key] * rate, 2) for key in self._converted}
            record.update(worked_out, id=record["Id"])
            for key in surplus:
                del record[key]
            try:
                for key, read in readers:
                    if (value := record[key]) is not None:
                        record[key] = read(value)
            except ValueError:
                raise self._changed(key, "has changed its type") from None
        return records

    def body(self, values: Row, now: Record) -> Record:
        """`now` is the record as it stands, as far as its currency goes."""
        if unknown := values.keys() - {each.key for each in self._of.fields}:
            raise SchemaChanged(f"{self._of.label} have no field {min(unknown)} now. Run `salescoach sync`.")
        body: Record = {}
        for field in (each for each in self._of.fields if each.key in values):
            value, formula = values[field.key], self._formulas.get(field.key)
            if not field.writable:
                raise Rejected(
                    f"{field.label} is read-only: Salesforce works it out, or the run-as user lacks "
                    "Edit Access to it.",
                    (field.key,),
                )
            if formula and formula.write:
                body |= formula.write(value, self.org)
            else:
                body[field.key] = self._plain_value(field, value)
        for key in body.keys() & self._converted:
            body[key] = body[key] and body[key] / self._rate(now | body)
        return body

    def has_converted(self, values: Row) -> bool:
        return not values.keys().isdisjoint(self._converted)

    def _rate(self, record: Record) -> float:
        if (currency := record.get("CurrencyIsoCode")) and currency not in self.org.rates:
            raise SchemaChanged(
                f"Salesforce has a new currency, {currency}. Run `salescoach sync` to read its rate."
            )
        return self.org.rates[currency] if currency else 1

    def _plain_value(self, field: Field, value: Value) -> object:
        if value is None:
            return False if field.type == "boolean" else None
        if isinstance(value, date):
            return literal(value) if isinstance(value, datetime) else value.isoformat()
        if isinstance(value, float) and value.is_integer() and field.key in self._of.own["integers"]:
            return int(value)
        if field.type == "choice":
            codes = {label: code for code, label in self._of.own["labels"].get(field.key, {}).items()}
            chosen = str(value).split(";") if field.key in self._of.own["several"] else [str(value)]
            return ";".join(codes.get(each.strip(), each.strip()) for each in chosen)
        return value

    def _reader(self, field: Field) -> Callable[[Any], Value] | None:
        own = self._of.own
        labels: dict[str, str] = own["labels"].get(field.key, {})
        if field.key in own["several"]:
            return partial(_several, labels)
        if labels:
            return lambda code: labels.get(code, code)
        if field.key in own["markup"]:
            return _without_markup
        return _moment if field.type == "moment" else date.fromisoformat if field.type == "date" else None

    def _check_types(self, records: list[Record]) -> None:
        """A field's type can be changed under the same name, and no query fails for that."""
        cells = itemgetter(*(each.key for each in self._plain), "Id", "Id")  # so that it gives a tuple
        patterns = {tuple(map(type, cells(record))) for record in records}
        for field, found in zip(self._plain, zip(*patterns, strict=True), strict=False):
            if not set(found) <= {_IN_JSON.get(field.type, str), type(None)}:
                raise self._changed(field.key, "has changed its type")

    def _changed(self, key: str, how: str) -> SchemaChanged:
        return SchemaChanged(
            f"In Salesforce, the field {key} of {self._of.label} {how}. "
            "Run `salescoach sync` to read the fields again."
        )


def _zone(name: str | None) -> tzinfo:
    try:
        return ZoneInfo(name) if name else UTC
    except ZoneInfoNotFoundError:
        return UTC


def _moment(text: str) -> datetime:
    if (moment := datetime.fromisoformat(text)).tzinfo is None:
        raise ValueError(text)
    return moment


def _several(labels: dict[str, str], codes: str) -> str:
    return "; ".join(labels.get(code, code) for code in codes.split(";"))


def _without_markup(text: str) -> str | None:
    spaced = re.sub(r"<(?:br|/p|/li|/div|/td|/h\d)\b[^<>]*>", " ", text)
    return " ".join(html.unescape(re.sub(r"<[^<>]*>", "", spaced)).split()) or None
