"""HubSpot sends and takes every value as a string. These turn each type to and from that."""

import html
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from decimal import Decimal
from html.parser import HTMLParser
from typing import Any

from adapters.crms.connector import FieldType, Value
from adapters.crms.hubspot.api import Json

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_RICH = ("hs_note_body", "hs_call_body", "hs_meeting_body")
UNFIT = (ValueError, KeyError, OverflowError)  # what a value that does not fit its type raises


@dataclass(frozen=True)
class Codec:
    type: FieldType
    read: Callable[[str], Value]
    write: Callable[[Any], str]
    choices: tuple[str, ...] = ()


def moment(text: str) -> datetime:
    """Most are in ISO 8601, and some in milliseconds."""
    if text.isdecimal():
        return _EPOCH + int(text) * _MILLISECOND
    read = datetime.fromisoformat(text)
    return read if read.tzinfo else read.replace(tzinfo=UTC)


def milliseconds(at: datetime) -> int:
    return (at - _EPOCH) // _MILLISECOND


def stamp(at: datetime) -> str:
    return at.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def codec(definition: Json, zone: tzinfo, wanted: FieldType | None = None) -> Codec:
    match kind := wanted or _type(definition):
        case "choice":
            options = definition["options"]
            return choice({each["value"]: each["label"] for each in options}, definition["fieldType"])
        case "date" if definition["type"] == "datetime":
            # Written at noon, so that it is the same day for colleagues in other zones.
            return Codec(
                kind,
                lambda text: moment(text).astimezone(zone).date(),
                lambda day: stamp(datetime.combine(day, time(12), zone)),
            )
        case "text" if definition["fieldType"] == "html" or definition["name"] in _RICH:
            return Codec(kind, _plain, lambda text: html.escape(text, quote=False).replace("\n", "<br>"))
    return _SIMPLE[kind]


def choice(labels: Mapping[str, str], field_type: str = "select") -> Codec:
    values = {label.casefold(): value for value, label in reversed(list(labels.items()))}
    choices = tuple(dict.fromkeys(labels.values()))
    if field_type != "checkbox":
        return Codec("choice", labels.__getitem__, lambda label: values[label.casefold()], choices)
    return Codec(
        "choice",
        lambda text: "; ".join([labels[each] for each in text.split(";") if each]),
        lambda text: ";".join(values[each.strip().casefold()] for each in text.split(";")),
        choices,
    )


def _type(definition: Json) -> FieldType:
    if definition["type"] == "bool" or definition["fieldType"] == "booleancheckbox":
        return "boolean"
    if definition["type"] == "number":
        hint = definition.get("numberDisplayHint")
        is_money = definition.get("showCurrencySymbol") or hint == "currency"
        return "money" if is_money else "percent" if hint == "percentage" else "number"
    if definition["type"] == "enumeration" and definition["options"]:
        return "choice"
    return _DATES.get(definition["type"], "text")


def _digits(number: float, shift: int = 0) -> str:
    return format(Decimal(repr(float(number))).scaleb(shift).normalize(), "f")


def _day(text: str) -> date:
    return date.fromisoformat(text) if len(text) == 10 and text[4] == "-" else moment(text).date()


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        starts_line = tag in ("p", "div", "li", "tr", "h1", "h2", "h3") and self.parts[-1:] != ["\n"]
        if tag == "br" or starts_line:
            self.parts.append("\n")

    def handle_data(self, data: str) -> None:
        self.parts.append(data)


def _plain(markup: str) -> Value:
    words = _Words()
    words.feed(markup)
    words.close()
    return "".join(words.parts).strip() or None


_DATES: dict[str, FieldType] = {"date": "date", "datetime": "moment"}
_CODECS = (
    Codec("text", str, str),
    Codec("link", str, str),
    Codec("number", float, _digits),
    Codec("money", float, _digits),
    Codec("percent", lambda text: round(float(text) * 100, 8), lambda number: _digits(number, -2)),
    Codec("boolean", {"true": True, "false": False}.__getitem__, lambda yes: "true" if yes else "false"),
    Codec("date", _day, date.isoformat),
    Codec("moment", moment, stamp),
)
_SIMPLE = {each.type: each for each in _CODECS}
