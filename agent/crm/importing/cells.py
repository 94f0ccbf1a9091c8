"""The value that a cell holds, by its field."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, tzinfo
from functools import lru_cache, partial
from typing import Any, NamedTuple

from agent.crm.importing.choices import Choices
from agent.crm.importing.layout import MONEY, Layout
from agent.crm.importing.periods import period_in
from agent.crm.importing.report import SheetReport
from agent.crm.importing.vocabulary import Unreadable, meaning
from agent.text.amounts import Figure, Unit, currency_signs, figure_in
from agent.text.dates import Order, moment_in

Record = dict[str, Any]  # by field, and its `row`. An empty cell is None; a field with no column is absent.

_MINUTES_IN = (
    (re.compile(r"\bms\b|millis|毫秒", re.IGNORECASE), 1 / 60_000),
    (re.compile(r"sec|\bs\b|秒", re.IGNORECASE), 1 / 60),
    (re.compile(r"min|\bm\b|分", re.IGNORECASE), 1),
    (re.compile(r"hour|\bh(rs?)?\b|小时", re.IGNORECASE), 60),
)
MAX_AMOUNT = 1e15

_ONES = bytes.maketrans(b"23456789", b"11111111")


def shape_of(cell: str) -> str:
    """$1,204.50 is $1,101.10. A million amounts have few shapes, and each is parsed once."""
    return cell.encode().translate(_ONES).decode()


def required_figure(cell: str) -> Figure:
    if figure := figure_in(cell):
        return figure
    raise Unreadable(cell, "not_a_number")


@lru_cache(maxsize=256)
def currency_in(cell: str) -> str:
    """From a column of currencies: EUR, 欧元, or "EUR - Euro"."""
    text = unicodedata.normalize("NFKC", cell).upper()
    sign = next(filter(currency_signs().get, (text, *re.findall(r"\b[A-Z]{3}\b", text))), text)
    if sign not in currency_signs() and not re.fullmatch("[A-Z]{3}", sign):
        raise Unreadable(cell, "not_a_currency")
    return sign


def percent_in(cell: str) -> float | None:
    found = re.fullmatch(r"(\d{1,3}(?:[.,]\d+)?)\s*[%％]?", cell)
    return number if found and (number := float(found[1].replace(",", "."))) <= 100 else None


def rate_in(cell: str) -> float | None:
    """A lone separator marks its decimals, as in 1.085 and 1,085."""
    figure = figure_in(cell)
    return (abs(figure.value(figure.digits[-4] if figure.ambiguous else ".")) or None) if figure else None


class Conventions(NamedTuple):
    """What a cell leaves open, and its whole sheet settles."""

    order: Order
    decimal: str
    shares: bool  # probabilities run from 0 to 1
    zone: tzinfo


def is_date(field: str) -> bool:
    return field.endswith(("_on", "_at", "_date"))


def reader_of(field: str, layout: Layout, usual: Conventions, report: SheetReport) -> Callable[[str], object]:
    order, decimal, shares, zone = usual
    if field in MONEY:
        return _amount_reader(decimal, layout.unit(field))
    if field == "started_at":
        return lambda cell: _moment(cell, order, zone).isoformat(" ", "microseconds")  # as SQLAlchemy does
    if field == "expected_close_on":
        return lru_cache(1 << 13)(partial(_forecast, order, zone, layout.choices, report))
    if is_date(field):
        return lru_cache(1 << 13)(lambda cell: _moment(cell, order, zone).date().isoformat())
    if field == "duration":
        return partial(_minutes, layout.header(field))
    if field in ("is_lost", "is_active", "is_archived") and layout.kind.name == "opportunities":
        return lambda cell: meaning("truth", cell) == "yes"  # only evidence, so no word is refused
    if field == "probability":
        return partial(_percent, shares)
    if field == "id" or field.endswith("_id"):
        return id_in
    by_field: dict[str, Callable[[str], object]] = {
        "currency": currency_in,
        "converted_currency": currency_in,
        "rate": rate_in,
        "inverse_rate": rate_in,
        "is_deleted": _deleted,
        "is_won": _outcome,
        "quantity": _count,
        "employees": _headcount,
    }
    return by_field.get(field, _truth if field.startswith("is_") else str)


def _moment(cell: str, order: Order, zone: tzinfo) -> datetime:
    if moment := moment_in(cell, order, zone):
        return moment
    raise Unreadable(cell, "not_a_date")


def _forecast(order: Order, zone: tzinfo, choices: Choices, report: SheetReport, cell: str) -> str:
    """A forecast may name only a month or a quarter. Its year must be plain: Jan-27 could be a day."""
    if moment := moment_in(cell, order, zone):
        return moment.date().isoformat()
    with suppress(Unreadable):
        first, last = period_in(cell, choices.fiscal_year_starts or 1)
        if (last - first).days <= 92 and re.search(r"20\d\d", cell):
            report.note("month_as_day")
            return last.isoformat()
    raise Unreadable(cell, "not_a_date")


def id_in(cell: str) -> str:
    if cell.isalnum():
        return cell
    if re.fullmatch(r"\d[.,]\d+[eE]\+\d+", cell):
        raise Unreadable(cell, "rounded_id")
    # ="007" and '007 keep a spreadsheet from dropping zeros; 7.0 is what a data frame makes of 7.
    found = re.fullmatch(r'="(.+)"|\'(.+)|(\d+)\.0', cell)
    return "".join(found.groups("")) if found else cell


def _amount_reader(decimal: str, header: Unit) -> Callable[[str], tuple[float, str | None]]:
    """Gives the amount and the sign of its currency. The survey has seen that every cell is a number."""

    @lru_cache(1 << 12)
    def plan(shape: str) -> tuple[slice, dict[int, int | None], int, str | None]:
        figure = required_figure(shape)
        scale, sign = figure.unit
        factor = scale or (1 if sign == "元" else header.scale) or 1
        start = shape.index(figure.digits)
        digits = slice(start, start + len(figure.digits))
        return digits, figure.plain(decimal), -factor if figure.negative else factor, sign or header.sign

    def read(cell: str) -> tuple[float, str | None]:
        cell = cell if cell.isascii() else unicodedata.normalize("NFKC", cell).replace("−", "-")
        digits, plain, factor, sign = plan(shape_of(cell))
        amount = float(cell[digits].translate(plain)) * factor
        if abs(amount) > MAX_AMOUNT:
            raise Unreadable(cell, "huge_amount")
        return amount if factor == 1 else round(amount, 4), sign

    return read


def _percent(shares: bool, cell: str) -> float | None:
    """A grade such as "High" gives no number."""
    number = percent_in(cell)
    return round(number * 100, 4) if number and shares and "%" not in cell else number


def _count(cell: str) -> int:
    figure = required_figure(cell.rstrip("人个件台套"))
    thousands_with_dots = figure.ambiguous and "." in figure.digits and not figure.unit.scale
    count = round(figure.value("," if thousands_with_dots else ".") * (figure.unit.scale or 1), 6)
    if not count.is_integer() or abs(count) > MAX_AMOUNT:
        raise Unreadable(cell, "not_whole")
    return int(count)


def _headcount(cell: str) -> int | None:
    """A band such as 51-200 or 500人以上 gives no number."""
    return None if re.search(r"\d\s*[-–~至到]\s*\d|[+<>]|以[上下]", cell) else _count(cell)


def _minutes(header: str, cell: str) -> int:
    if found := re.fullmatch(r"(\d{1,3}):(\d\d)(?::(\d\d))?", cell):
        first, second, third = (int(part) for part in found.groups("0"))
        if found[3] or "h:mm" in header.lower():
            return round(first * 60 + second + third / 60)
        if "mm:ss" in header.lower():
            return round(first + second / 60)
        raise Unreadable(cell, "hours_or_minutes")
    parts = re.findall(r"(\d{1,9}(?:\.\d+)?(?:[eE]\+0?\d)?)\s*([^\d\s]*)", cell.replace(",", "."))
    units = [_minutes_in(unit) if unit else _minutes_in(header) or 1 for _, unit in parts]
    if not parts or not all(units):
        raise Unreadable(cell, "not_a_duration")
    return round(sum(float(number) * unit for (number, _), unit in zip(parts, units, strict=True)))


def _minutes_in(unit: str) -> float:
    return next((minutes for pattern, minutes in _MINUTES_IN if pattern.search(unit)), 0)


def _deleted(cell: str) -> bool:
    state = meaning("record_state", cell)
    return state == "deleted" if state else _truth(cell)


def _outcome(cell: str) -> str | None:
    """Odoo writes Won, Lost or Pending where others write yes or no."""
    if (said := meaning("status", cell)) in ("won", "lost"):
        return said
    return "won" if _truth(cell) else None


def _truth(cell: str) -> bool:
    if said := meaning("truth", cell):
        return said == "yes"
    raise Unreadable(cell, "not_yes_or_no")
