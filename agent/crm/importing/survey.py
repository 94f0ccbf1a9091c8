"""The two passes over a sheet: one cell in its last row can decide how all the others are read."""

import pickle
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import tzinfo
from itertools import islice, repeat
from typing import IO, TYPE_CHECKING, Any

from agent.crm.importing.cells import (
    Conventions,
    Record,
    currency_in,
    is_date,
    percent_in,
    rate_in,
    reader_of,
    required_figure,
    shape_of,
)
from agent.crm.importing.groups import is_subtotal
from agent.crm.importing.layout import CONVERTED, MONEY, Layout
from agent.crm.importing.messages import either, say
from agent.crm.importing.report import OnProgress, Progress, SheetReport, Undecided
from agent.crm.importing.sheets import Row, says_total
from agent.crm.importing.vocabulary import Unreadable, placeholders
from agent.text import dates
from agent.text.amounts import Figure

if TYPE_CHECKING:
    from agent.crm.importing.declared import Declared

Batch = tuple[Sequence[int], dict[str, Sequence[str]]]  # row numbers, and each field's cells
Place = tuple[int, str]  # row and field

OWNER = ("owner_id", "owner_email", "owner")

MAX_PEOPLE = 50_000

_BATCH_ROWS = 1000
_DISPENSABLE = {"last_activity_on"}  # "Never" or "3 days ago" is no reason to turn the deals away


class Survey:
    """Keeps the cells in `spool`, so that the file is read once and never held in memory."""

    declared: "Sequence[Declared] | None" = None  # a connector's own fields. Each record has them as `custom`

    def __init__(self, layout: Layout, spool: IO[bytes], progress: OnProgress) -> None:
        self.layout = layout
        self.rows = 0
        self.stageless = 0  # deals whose stage is empty
        self.owners: dict[tuple[str, ...], int] = {}  # the cells of OWNER, and the first row that has them
        self.signs: dict[str | None, Place] = {}  # of currencies; None is an amount that has none
        self.converts_to: str | None = None  # the sign of the currency that its CRM keeps its books in
        self.rates: set[tuple[str, float]] = set()  # its own, with their currencies
        self._shares = True  # probabilities run from 0 to 1
        self._dates: dict[str, Place] = {}
        self._decimals: set[str] = set()
        self._ambiguous: dict[str, tuple[Place, Figure]] = {}  # by its separator
        self._spool, self._progress = spool, progress
        self._batches: list[
            tuple[int, int]
        ] = []  # where the known columns begin in the spool, and the others
        beside = (layout.currency_beside(layout.sheet.header[at]) for at in layout.own)
        others = {at for at in (*layout.own, layout.currency_column, *beside) if at is not None}
        rows = self._rows()
        while chunk := list(islice(rows, _BATCH_ROWS)):
            numbers, records = zip(*chunk, strict=True)
            cells = list(zip(*records, strict=True))
            columns = {field: _emptied(field, cells[at]) for field, at in layout.positions.items()}
            self._observe(numbers, columns)
            start = spool.tell()
            pickle.dump((numbers, columns), spool)
            self._batches.append((start, spool.tell()))
            pickle.dump((numbers, {at: cells[at] for at in others if any(cells[at])}), spool)
            self.rows += len(chunk)
            if (self.rows if layout.kind.name == "people" else len(self.owners)) > MAX_PEOPLE:
                raise layout.refusal(numbers[-1], "owner", say("many_people", limit=MAX_PEOPLE))
            progress(Progress(layout.sheet.name, "reading", self.rows, None))
        self.date_order = self._date_order()
        self._decimal_mark = self._decimal()

    def batches(self) -> Iterator[Batch]:
        return (self._load(start) for start, _ in self._batches)

    def own_batches(self) -> Iterator[tuple[Sequence[int], dict[int, Sequence[str]]]]:
        """The company's own columns and those of currencies, by position, unless they are empty."""
        return (self._load(start) for _, start in self._batches)

    @property
    def known_decimal(self) -> str | None:
        """None where only a guess could tell what 1,200 is."""
        is_told = len(self._decimals) == 1 or self.layout.choices.decimal
        return (
            self._decimal_mark
            if is_told or not (self._decimals or self.layout.sheet.separator == ";")
            else None
        )

    def records(self, zone: tzinfo, report: SheetReport) -> Iterator[Record]:
        """The second pass."""
        layout, done = self.layout, 0
        usual = Conventions(self.date_order or "dmy", self._decimal_mark, self._shares, zone)
        readers = {field: reader_of(field, layout, usual, report) for field in layout.positions}
        excused: set[str] = set()

        def values(field: str, numbers: Sequence[int], cells: Sequence[str]) -> list[Any]:
            read = readers[field]
            found: dict[str, object] = {}
            if read is str:
                return [cell or None for cell in cells]
            for cell in dict.fromkeys(filter(None, cells)):
                try:
                    found[cell] = read(cell)
                except Unreadable as problem:
                    refusal = layout.refusal(numbers[cells.index(cell)], field, problem)
                    if field not in _DISPENSABLE:
                        raise refusal from None
                    if field not in excused:
                        report.note("left_out", reason=refusal)
                    excused.add(field)
            return list(map(found.get, cells))

        fields = ("row", *layout.positions)
        for numbers, columns in self.batches():
            rows = zip(
                numbers, *(values(field, numbers, columns[field]) for field in fields[1:]), strict=True
            )
            yield from map(dict, map(zip, repeat(fields), rows))
            done += len(numbers)
            self._progress(Progress(layout.sheet.name, "checking", done, self.rows))

    def _load(self, start: int) -> Any:
        self._spool.seek(start)
        return pickle.load(self._spool)

    def _rows(self) -> Iterator[Row]:
        """Without a last row of sums that has no label."""
        rows = self.layout.sheet.rows()
        if self.layout.kind.name == "opportunities":
            rows = self._without_subtotals(rows)
        last = next(rows, None)
        if last is None:
            return
        for row in rows:
            yield last
            last = row
        if self._is_figures(last[1]):
            self.layout.sheet.left_out.append(last[0])
        else:
            yield last

    def _without_subtotals(self, rows: Iterator[Row]) -> Iterator[Row]:
        """A deal with a customer called Total has an id, or a stage and more."""
        positions = self.layout.positions
        stages = [positions[field] for field in ("stage", "status") if field in positions]
        for row in rows:
            number, cells = row
            stage = next((cells[position] for position in stages if cells[position]), "")
            if "id" in positions and cells[positions["id"]]:
                is_sum = False
            elif stage:
                is_sum = any(map(says_total, cells)) and is_subtotal(cells)
            else:
                is_sum = bool(stages) and (
                    any(map(says_total, cells)) or is_subtotal(cells) or self._is_figures(cells)
                )
            if is_sum:
                self.layout.sheet.left_out.append(number)
            else:
                self.stageless += bool(stages and not stage)
                yield row

    def _is_figures(self, cells: list[str]) -> bool:
        filled = {field for field, position in self.layout.positions.items() if cells[position]}
        return filled <= {*MONEY, "quantity", "employees", "probability"}

    def _observe(self, numbers: Sequence[int], columns: dict[str, Sequence[str]]) -> None:
        blank = [""] * len(numbers)
        owners = zip(*(columns.get(field, blank) for field in OWNER), strict=True)
        for owner, number in zip(owners, numbers, strict=True):
            self.owners.setdefault(owner, number)
        for field, cells in columns.items():
            if is_date(field):
                for cell, number in zip(cells, numbers, strict=True):
                    if cell not in self._dates and (part := dates.unordered_part(cell)):
                        self._dates.setdefault(part, (number, field))
            elif field == "probability":
                self._shares &= all((percent_in(cell) or 0) <= 1 for cell in set(cells))
            elif field in MONEY:
                self._observe_amounts(field, numbers, columns)
        if "currency" in columns and columns.keys() & {"converted_amount", "rate", "inverse_rate"}:
            self._observe_conversions(columns, blank)

    def _observe_conversions(self, columns: dict[str, Sequence[str]], blank: Sequence[str]) -> None:
        rates = columns.get("rate") or columns.get("inverse_rate", blank)
        amounts = (columns.get(field, blank) for field in ("amount", "converted_amount"))
        for currency, cell, amount, converted in zip(columns["currency"], rates, *amounts, strict=True):
            with suppress(Unreadable):  # the second pass says where
                rate = rate_in(cell)
                if rate and len(self.rates) < _BATCH_ROWS:
                    self.rates.add((currency_in(currency), rate))
                if not self.converts_to and (rate == 1 or (amount.strip("0.,") and amount == converted)):
                    self.converts_to = currency_in(currency)

    def _observe_amounts(self, field: str, numbers: Sequence[int], columns: dict[str, Sequence[str]]) -> None:
        header, column = self.layout.unit(field), "converted_currency" if field in CONVERTED else "currency"
        cells, currencies = columns[field], columns.get(column, [""] * len(numbers))
        kinds = zip(shape_of("\0".join(cells)).split("\0"), currencies, strict=True)
        for index in _first_of_each(list(kinds)):
            number, cell, currency = numbers[index], cells[index], currencies[index]
            if not cell or cell == "0":
                continue
            with self.layout.blaming(number, field):
                figure = required_figure(cell) if not cell.isdecimal() else None
            if figure and figure.ambiguous:
                self._ambiguous.setdefault(figure.digits[-4], ((number, field), figure))
            elif figure and len(marks := figure.decimal_marks) == 1:
                self._decimals.add(marks[0])
            with self.layout.blaming(number, column):
                sign = currency_in(currency) if currency else (figure and figure.unit.sign) or header.sign
            if field in CONVERTED:
                self.converts_to = self.converts_to or sign
            else:
                self.signs.setdefault(sign, (number, field))

    def _date_order(self) -> dates.Order | None:
        """What the dates themselves show, before what was chosen, which may be meant for another file."""
        orders, chosen = list(dates.ORDERS), self.layout.choices.dates
        parts = [part for part in sorted(self._dates, key=self._dates.__getitem__) if dates.readings(part)]
        decided_by = ""
        for part in parts:
            fitting = [order for order in orders if order in dates.readings(part)]
            if not fitting:
                problem = say("mixed_dates", date=part, other=decided_by, row=self._dates[decided_by][0])
                raise self.layout.refusal(*self._dates[part], problem)
            if fitting != orders:
                orders, decided_by = fitting, part
        if not parts:
            return None
        if chosen in orders:
            return chosen
        orders = dates.likely_orders(parts, orders)
        for part in parts:
            days = {dates.readings(part)[order] for order in orders}
            if len(days) > 1:
                problem = say(
                    "which_day",
                    date=part,
                    days=either(say("day", day=day) for day in sorted(days)),
                    options=either(f"--dates {order}" for order in orders),
                )
                raise Undecided(self.layout.refusal(*self._dates[part], problem), "dates", orders)
        return orders[0]

    def _decimal(self) -> str:
        if len(self._decimals) == 1:
            return next(iter(self._decimals))
        if self.layout.choices.decimal:
            return self.layout.choices.decimal
        for mark, ((row, field), figure) in self._ambiguous.items():
            # 1,200 is a thousand and more wherever commas do not mark decimals, and 1.234万 is common.
            european = self.layout.sheet.separator == ";" or bool(self._decimals)
            scaled = figure.unit.scale or self.layout.unit(field).scale
            if european or (mark == "." and not scaled):
                whole, fraction = figure.value("," if mark == "." else "."), figure.value(mark)
                problem = say("which_decimal", digits=figure.digits, whole=whole, fraction=fraction)
                raise Undecided(self.layout.refusal(row, field, problem), "decimal", ".,")
        return "."


def _emptied(field: str, cells: Sequence[str]) -> Sequence[str]:
    empty = placeholders("empty").intersection(cells) - {""}
    if field in MONEY or is_date(field):
        empty |= placeholders("not_yet_known").intersection(cells)
    if field in ("region", "team"):
        empty -= {"NA"}  # North America
    return ["" if cell in empty else cell for cell in cells] if empty else cells


def _first_of_each(values: Sequence[object]) -> list[int]:
    return sorted(dict(zip(reversed(values), reversed(range(len(values))), strict=True)).values())
