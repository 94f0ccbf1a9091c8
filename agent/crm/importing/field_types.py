"""The type of a company's own column: the narrowest that loses none of its values."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from datetime import time, tzinfo
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from agent.crm.catalog import Kind
from agent.crm.concerns import snake
from agent.crm.fields import CustomField, Unit, Value, storable
from agent.crm.importing.cells import MAX_AMOUNT, shape_of
from agent.crm.importing.currencies import code_of
from agent.crm.importing.vocabulary import placeholders
from agent.text import amounts, dates
from agent.text.language import read_yaml

Cell = tuple[str, str | None]  # its text, and the currency of its row
RateOf = Callable[[str], float | None]

# A leading zero, a telephone's plus, groups that are no thousands, or an id that looks like a power.
_NO_NUMBER = re.compile(r"'?0\d|\+[\d ]{7}|\d+[eE]\d|.*\d{16}")
_PLAIN = re.compile(r"[0-9]{1,9}(\.[0-9]{1,2})?")
_REMEMBERED = 2_000
_LONG_ID = re.compile(r"'?\d{10,}")


class Form(NamedTuple):
    type: Kind = "text"
    unit: Unit | None = None
    currency: str | None = None

    @classmethod
    def of(cls, field: CustomField) -> "Form":
        return cls(field.type, field.unit, field.currency)

    @property
    def is_money(self) -> bool:
        return self.unit == "money" or self.currency is not None


class Setting(NamedTuple):
    """What a column's sheet and organisation settle."""

    ours: str | None  # the currency
    zone: tzinfo
    unit: amounts.Unit = amounts.Unit()  # as its header says
    stated: amounts.Unit = amounts.Unit()  # as its sheet's title says of money
    order: dates.Order | None = None
    decimal: str | None = "."


class Column:
    """Is shown every cell, then says its `form`, and then reads them."""

    def __init__(self, label: str, setting: Setting, before: Form) -> None:
        name, self._setting, self._before = snake(unicodedata.normalize("NFKC", label)), setting, before
        self.is_counted = _says("counted", name) or _says("code", name)
        self._is_money = before.is_money or bool(setting.unit.sign)
        self._is_money |= _says("money", name) and not (self.is_counted or _says("percent", label.lower()))
        self._unit = amounts.joined_units(
            [setting.unit, setting.stated] if self._is_money else [setting.unit]
        )
        self._scale = (setting.unit.scale if setting.unit.sign == "元" else self._unit.scale) or 1
        if label.isascii() and not self._is_money:  # Term (M) is in months, and Length (m) in metres
            self._scale = 1
        self.is_scaled = self._scale != 1
        self._is_percent, self._is_dated = _says("percent", label.lower()), _says("dated", name)
        self._is_flag = _says("flag", name) or before.type == "boolean"
        self._tests = {"boolean": self._is_truth, "date": self._is_date, "number": self._is_number}
        if _says("code", name):
            del self._tests["number"]
        self.filled = 0
        self.odd: str | None = None  # the cell that ruled out the last type, which most before it had fitted
        self.codes: set[str | None] = set()
        self.orders = list(dates.ORDERS)
        self._met: set[Cell] = set()
        self._parts: set[str] = set()
        self._marks: set[str] = set()
        self._seen: set[str] = set()  # of "time", "fraction", "percent", "bare", "large", "sign" and a mark

    def see(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            if not self._tests:
                return
            if cell[0] not in blanks() and self._is_new(*cell):
                self._tests = {kind: fits for kind, fits in self._tests.items() if fits(*cell)}
                self.odd = cell[0] if self.filled and not self._tests else None
                self.filled += 1

    def could_be(self, kind: str) -> bool:
        return bool(self.filled) and kind in self._tests

    def form(self, rate_of: RateOf) -> Form:
        if not self.filled:
            return self._before
        if "boolean" in self._tests:
            return Form("boolean")
        if "date" in self._tests and self.order:
            return Form("timestamp" if "time" in self._seen or self._before.type == "timestamp" else "date")
        if "number" not in self._tests or not self._decimal or {"percent", "bare"} <= self._seen:
            return Form()
        if "percent" in self._seen or (self._is_percent and "large" in self._seen):
            return Form("number", "percent")
        if self._is_money or "sign" in self._seen:
            return self._money_form(rate_of)
        is_whole = self._seen.isdisjoint(["fraction", self._decimal]) and self._before.type != "number"
        return Form("integer" if is_whole else "number")

    def reader(self, form: Form) -> Callable[[str, str | None, RateOf], Value]:
        """A cell that was not seen may not fit, and is then empty."""
        order, decimal, zone = self.order or "dmy", self._decimal or ".", self._setting.zone
        is_plain = self._scale == 1 and not self._unit.sign

        def read(cell: str, currency: str | None, rate_of: RateOf) -> Value:
            if form.type == "text":
                return self._text(cell, currency)
            if form.type == "boolean":
                return _truths().get(cell.casefold())
            if form.type in ("date", "timestamp"):
                moment = dates.moment_in(cell, order, zone)
                return (
                    moment.isoformat(" ", "seconds")[: 10 if form.type == "date" else 19] if moment else None
                )
            if is_plain and not currency and _PLAIN.fullmatch(cell):
                return round(float(cell)) if form.type == "integer" else float(cell)
            if not (figure := _figure(cell)):
                return None
            number = figure.value(decimal) * (
                figure.unit.scale or (1 if figure.unit.sign == "元" else self._scale)
            )
            if form.unit == "money" and (code := self._code(figure, currency)) not in (
                None,
                self._setting.ours,
            ):
                return round(number * rate, 2) if (rate := rate_of(code or "")) else None
            return round(number) if form.type == "integer" else float(f"{number:.15g}")

        return read

    def as_cell(self, value: Value) -> str:
        """A stored value, as this column would have it."""
        if self._before.type == "boolean":
            return "yes" if value else "no"
        if isinstance(value, str) or value is None:
            return value or ""
        digits = f"{value / self._scale:.15g}"
        digits += "0" * (digits[-4:-3] == ".")  # or 1.234 could be a thousand and more
        code = (self._before.currency or self._setting.ours) if self._before.is_money else None
        return f"{digits}%" if self._before.unit == "percent" else f"{digits} {code or ''}".strip()

    @property
    def order(self) -> dates.Order | None:
        """The sheet's, if the dates allow it. None if they can still be read in two ways."""
        if self._setting.order in self.orders:
            return self._setting.order
        parts = list(self._parts)
        likely = dates.likely_orders(parts, self.orders) if parts and self.orders else self.orders
        is_plain = all(len({dates.readings(part)[order] for order in likely}) == 1 for part in parts)
        return likely[0] if likely and is_plain else None

    @property
    def _decimal(self) -> str | None:
        if len(self._marks) == 1:
            return next(iter(self._marks))
        if not self._seen & {".", ","}:
            return "."
        return None if self._marks else self._setting.decimal

    def _is_new(self, cell: str, currency: str | None) -> bool:
        """A million numbers have few shapes, and each is tested once."""
        by_shape = (
            len(self._tests) == 1
            and "number" in self._tests
            and (not self._is_percent or "large" in self._seen)
        )
        if (key := (shape_of(cell) if by_shape else cell, currency)) in self._met:
            return False
        if len(self._met) < _REMEMBERED:
            self._met.add(key)
        return True

    def _money_form(self, rate_of: RateOf) -> Form:
        ours, named = self._setting.ours, self._setting.unit.sign
        foreign = {code for code in self.codes if code not in (None, ours) and code}
        is_one = len(foreign) == 1 and (self.codes == foreign or ours is None)
        if not (is_one and named) and all(map(rate_of, foreign)):
            return Form("number", "money")
        return Form("number", None, foreign.pop()) if is_one else Form()

    def _code(self, figure: amounts.Figure, currency: str | None) -> str | None:
        """The $ in the row of a Canadian deal is that deal's."""
        sign = figure.unit.sign or self._setting.unit.sign or (None if currency else self._unit.sign)
        if currency and (not sign or currency in amounts.currency_signs()[sign]):
            return currency if figure.unit.sign or not sign else code_of(sign, self._setting.ours)
        return code_of(sign, self._setting.ours)

    def _text(self, cell: str, currency: str | None) -> str | None:
        if cell in placeholders("empty") and cell not in _labels()["answers"]:
            return None
        is_foreign = self._is_money and currency not in (None, self._setting.ours) and not self._unit.sign
        if is_foreign and (figure := amounts.figure_in(cell)) and not figure.unit.sign:
            return f"{cell} {currency}"
        return storable(cell) or None

    def _is_truth(self, cell: str, _: str | None) -> bool:
        return cell.casefold() in _truths() and (self._is_flag or not cell.isdigit())

    def _is_date(self, cell: str, _: str | None) -> bool:
        if part := dates.unordered_part(cell):
            self._parts.add(part)
            self.orders = [order for order in self.orders if order in dates.readings(part)]
        elif not self._is_dated and amounts.figure_in(shape_of(cell)):  # a count of days, or of seconds
            return False
        moment = self.orders and dates.moment_in(cell, self.orders[0], self._setting.zone)
        if moment and moment.time() != time.min:
            self._seen.add("time")
        return bool(moment)

    def _is_number(self, cell: str, currency: str | None) -> bool:
        figure, is_money = _figure(cell), self._is_money
        if not figure or _NO_NUMBER.match(cell) or (not is_money and _LONG_ID.fullmatch(cell)):
            return False
        scale, sign = figure.unit
        if scale and cell.isascii() and not (is_money or sign):  # 12m may be months, and 3M a company
            return False
        size = abs(figure.value(".")) * (scale or self._scale)
        if figure.ambiguous:
            self._seen.add(figure.digits[-4])
        elif len(marks := figure.decimal_marks) == 1:
            self._marks.add(marks[0])
        if size:
            self.codes.add(self._code(figure, currency))
            self._seen.add("percent" if cell.endswith(("%", "％")) else "bare")
        is_fraction = size % 1 and not figure.ambiguous
        self._seen.update(["sign"] * bool(sign), ["large"] * (size > 1), ["fraction"] * bool(is_fraction))
        return size <= MAX_AMOUNT


@cache
def blanks() -> frozenset[str]:
    """What stands for no value among numbers or dates."""
    return placeholders("empty") | placeholders("not_yet_known")


def _figure(cell: str) -> amounts.Figure | None:
    return amounts.figure_in(cell.removesuffix("%").removesuffix("％"))


def _says(topic: str, label: str) -> bool:
    return bool(re.search(_labels()[topic], label))


@cache
def _truths() -> dict[str, bool]:
    return (
        {"1": True, "0": False}
        | dict.fromkeys(_labels()["yes"], True)
        | dict.fromkeys(_labels()["no"], False)
    )


def _labels() -> Any:
    return read_yaml(Path(__file__).with_name("field_labels.yml"))
