"""A connected CRM's rows, in the place of a file's. They have types, and no odd cell stops the rest."""

import pickle
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import date, datetime, tzinfo
from functools import lru_cache
from itertools import repeat
from typing import IO, Any

from agent.crm.importing.cells import MAX_AMOUNT, Conventions, Record, is_date, reader_of
from agent.crm.importing.declared import Declared
from agent.crm.importing.layout import MONEY, Layout
from agent.crm.importing.messages import say
from agent.crm.importing.report import OnProgress, Progress, SheetReport
from agent.crm.importing.staff import Mention
from agent.crm.importing.survey import OWNER, Survey
from agent.crm.importing.typed_cells import as_stored, as_text, local
from agent.crm.importing.vocabulary import Unreadable, placeholders
from agent.text import dates

Column = Sequence[Any]

_MAX_RATES = 1000


class Feed(Survey):
    """Rows are added as they arrive, and wait in `spool`. Of two with one id the later holds."""

    def __init__(
        self,
        layout: Layout,
        spool: IO[bytes],
        zone: tzinfo | None,
        declared: Sequence[Declared],
        scales: Mapping[str, float],
        currency: str | None,
        progress: OnProgress,
    ) -> None:
        """`scales` multiply a field's numbers, and `currency` is that of an amount that names none."""
        super().__init__(layout, spool, progress)
        self.declared = list(declared)
        self.latest: dict[str, int] = {}  # by id, the row that holds
        self._zone, self._scales, self._currency = zone, scales, currency
        self._pages = 0
        self._readers: dict[str, Callable[[Any], object]] = {}

    def add(self, ids: Sequence[str], cells: Mapping[str, Column], custom: Sequence[Column]) -> None:
        known = self.layout.sheet.names
        assert known is not None
        numbers = range(len(known) + 1, len(known) + 1 + len(ids))
        names = cells.get("name") or cells.get("title") or repeat(None)
        known.extend(
            f"{as_text(name, None):.40} ({it})" if name else it for it, name in zip(ids, names, strict=False)
        )
        self.latest.update(zip(ids, numbers, strict=True))
        columns = {field: self._read(field, numbers, column) for field, column in cells.items()}
        if amounts := columns.get("amount"):
            named = zip(columns.get("currency", repeat(None)), amounts, strict=False)
            columns["currency"] = [code or (None if it and it[1] else self._currency) for code, it in named]
        self._observe_values(numbers, columns)
        typed = zip(self.declared or (), custom, strict=True)
        own = [as_stored(column, each.type, self._zone) for each, column in typed]
        pickle.dump((numbers, columns, own), self._spool)
        self._pages += 1
        self.rows = len(self.latest)
        self._progress(Progress(self.layout.sheet.name, "reading", self.rows, None))

    def leave_out(self, ids: Collection[str]) -> None:
        for each in ids:
            self.latest.pop(each, None)
        self.rows = len(self.latest)

    def records(self, zone: tzinfo, report: SheetReport) -> Iterator[Record]:
        holding = set(self.latest.values())
        self._spool.seek(0)
        for _ in range(self._pages):
            numbers, columns, own = pickle.load(self._spool)
            fields = ("row", "custom", *columns)
            rows = zip(
                numbers, zip(*own, strict=True) if own else repeat(()), *columns.values(), strict=False
            )
            for record in (dict(zip(fields, row, strict=True)) for row in rows if row[0] in holding):
                if record.get("started_at", True):
                    yield record
                else:
                    self._note_odd(record["row"], "started_at", say("empty_cell"))
            self._progress(Progress(report.name, "checking", min(numbers[-1], self.rows), self.rows))

    def _read(self, field: str, numbers: Sequence[int], cells: Column) -> list[Any]:
        if field not in self._readers:
            self._readers[field] = lru_cache(1 << 12, typed=True)(self._reader(field))
        read, found = self._readers[field], {}
        for cell in set(cells) - {None, ""}:
            try:
                found[cell] = read(cell)
            except Unreadable as problem:
                self._note_odd(numbers[cells.index(cell)], field, problem)
        return list(map(found.get, cells))

    def _reader(self, field: str) -> Callable[[Any], object]:
        """Text in the place of a number or a day, as a spreadsheet may have, is read as a file's would be."""
        layout, scale = self.layout, self._scales.get(field, 1)
        zone = self._zone or datetime.now().astimezone().tzinfo
        assert zone is not None
        usual = Conventions(layout.choices.dates or "dmy", layout.choices.decimal or ".", False, zone)
        read_text = reader_of(field, layout, usual, SheetReport("", "", {}, []))
        is_amount, is_day = field in MONEY, is_date(field)
        is_address = field.endswith("email") and layout.kind.name != "contacts"
        is_person = field in ("owner", "manager") or (field, layout.kind.name) == ("name", "people")

        def read(cell: Any) -> object:
            if is_amount and isinstance(cell, int | float):
                if not abs(cell * scale) <= MAX_AMOUNT:
                    raise Unreadable(str(cell), "huge_amount")
                return float(cell) if scale == 1 else round(cell * scale, 4), None
            if is_day and isinstance(cell, date):
                return _day_or_moment(field, cell, self._zone)
            text = as_text(cell, self._zone)
            if (is_amount or is_day) and text in placeholders("empty") | placeholders("not_yet_known"):
                return None
            if is_day and not layout.choices.dates and _is_ambiguous(text):
                raise Unreadable(text, "not_a_date")
            if is_address:  # which refuses a cell with two
                Mention.of(None, text, None)
            elif is_person:
                Mention.of(None, None, text)
            return read_text(text) if text else None

        return read

    def _observe_values(self, numbers: Sequence[int], columns: dict[str, list[Any]]) -> None:
        blank = [None] * len(numbers)
        owners = zip(*(columns.get(field, blank) for field in OWNER), strict=True)
        for owner, number in zip(owners, numbers, strict=True):
            self.owners.setdefault(owner, number)
        currencies = columns.get("currency", blank)
        for amount, currency, number in zip(columns.get("amount", blank), currencies, numbers, strict=True):
            if amount:
                self.signs.setdefault(currency or amount[1], (number, "amount"))
        if "rate" in columns and len(self.rates) < _MAX_RATES:
            self.rates.update(filter(all, zip(currencies, columns["rate"], strict=True)))

    def _note_odd(self, row: int, field: str, problem: object) -> None:
        self.layout.sheet.excuse(self.layout.refusal(row, field, problem))


def _day_or_moment(field: str, cell: date, zone: tzinfo | None) -> str:
    moment = local(cell, zone)
    if not moment:
        raise Unreadable(str(cell), "not_a_date")
    return moment.isoformat(" ", "microseconds") if field == "started_at" else moment.date().isoformat()


def _is_ambiguous(text: str) -> bool:
    part = dates.unordered_part(text)
    return bool(part) and len(set(dates.readings(part or "").values())) > 1
