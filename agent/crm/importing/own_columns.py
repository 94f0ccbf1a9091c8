"""The columns of a file that are the company's own, from their cells to each record's JSON."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import UTC
from functools import partial
from itertools import repeat

from agent.crm.concerns import holds_secrets
from agent.crm.fields import MAX_TEXT_BYTES, CustomField, Value
from agent.crm.importing.cells import currency_in
from agent.crm.importing.choices import recall
from agent.crm.importing.currencies import code_of
from agent.crm.importing.definitions import Definitions, label_of, likeness, unscaled
from agent.crm.importing.field_rates import FieldRates
from agent.crm.importing.field_types import Column, Form, Setting, blanks
from agent.crm.importing.layout import is_in_our_currency, stated_unit, unit_of_header
from agent.crm.importing.report import SheetReport, some
from agent.crm.importing.store import Store
from agent.crm.importing.timeline import Export, Newer
from agent.crm.importing.vocabulary import Unreadable

MOST_CHOICES = 25
_LONGEST_CHOICE = 60

Batch = tuple[range, Sequence[int], dict[int, Sequence[str]]]  # turns, row numbers, and cells by position


@dataclass
class _Own:
    position: int
    header: str
    key: str  # among the columns that an export is noted to have had
    field: CustomField | None
    column: Column
    is_outdated: bool  # a newer export has had it
    values: set[str]  # until there are too many to choose from
    is_secret: bool = False
    is_cut: bool = False
    odd_row: int | None = None


class OwnColumns:
    """Works after the rows have their ids, so it has no say in which record a row is."""

    def __init__(
        self, store: Store, export: Export, rates: FieldRates, table: str, report: SheetReport
    ) -> None:
        self._store, self._export, self._rates = store, export, rates
        self._table, self._report, self._layout = table, report, export.survey.layout
        self._definitions = Definitions(store, export.kind, report)
        self.slots: dict[str, str] = {}  # by key

    def fill(self, newer: Newer) -> list[str]:
        """Sets `custom` in the table of incoming rows. Gives every column's key, an empty one's too."""
        columns = list(self._columns(newer))
        self._survey(columns, newer)
        self._drop_those_now_mapped()
        for own in columns:
            self._define(own, newer)
        self._definitions.save()
        if kept := [(own, own.field) for own in columns if own.field]:
            self._write(kept)
        self._add_notes(columns)
        return [own.key for own in columns]

    def _columns(self, newer: Newer) -> Iterator[_Own]:
        survey, sheet, met = self._export.survey, self._layout.sheet, Counter[str]()
        usual = Setting(
            self._rates.ours,
            self._export.made_at.tzinfo or UTC,
            stated=stated_unit(sheet.captions),
            order=survey.date_order or self._layout.choices.dates,
            decimal=survey.known_decimal,
        )
        known = sorted(self._definitions.fields.values(), key=lambda each: each.removed)
        for position in self._layout.own:
            header = sheet.header[position]
            like = likeness(header)
            alike = [each for each in known if likeness(each.label) == like]
            found = next(iter(alike[met[like] :]), None)
            met[like] += 1
            key = f"custom {met[like]} {like}"
            column = Column(
                header, usual._replace(unit=unit_of_header(header)), Form.of(found) if found else Form()
            )
            yield _Own(position, header, key, found, column, key in (newer.columns or ()), set())

    def _survey(self, columns: list[_Own], newer: Newer) -> None:
        for turns, numbers, cells in self._batches():
            of_batch = f"SELECT turn FROM {self._table} WHERE turn BETWEEN {turns[0]} AND {turns[-1]}"
            kept = self._store.column(of_batch)
            is_late = any(own.is_outdated for own in columns)
            current = kept - self._store.column(f"{of_batch} AND id IN ({newer.ids})") if is_late else kept
            of_rows = self._currencies(turns, cells, self._layout.currency_column)
            for own in (own for own in columns if own.position in cells):
                counted, texts = current if own.is_outdated else kept, cells[own.position]
                pairs = zip(texts, self._currencies_of(own, turns, cells, of_rows), strict=False)
                seen = dict.fromkeys(pair for turn, pair in zip(turns, pairs, strict=True) if turn in counted)
                own.column.see(seen)
                if own.column.odd and not own.odd_row:
                    own.odd_row = numbers[texts.index(own.column.odd)]
                values = {text for text, _ in seen} - blanks()
                is_words = not (own.column.could_be("number") or own.column.could_be("date"))
                own.is_secret = own.is_secret or (is_words and holds_secrets(values))
                own.is_cut |= any(len(text.encode()) > MAX_TEXT_BYTES for text in values if len(text) > 999)
                if len(own.values) <= MOST_CHOICES:
                    own.values |= values

    def _define(self, own: _Own, newer: Newer) -> None:
        column, old = own.column, own.field
        if not (old or column.filled):
            return
        rate_of = self._rates.usual
        if old and column.form(rate_of) != Form.of(old):
            # The values that this file does not replace must fit the type too.
            stay = f"id NOT IN (SELECT id FROM {self._table})" + f" OR id IN ({newer.ids})" * own.is_outdated
            with closing(self._definitions.stored(old, f"({stay})")) as stored:
                column.see((column.as_cell(value), None) for value in stored)
        form = column.form(rate_of)
        if old and form != Form.of(old):
            read = column.reader(form)
            self._definitions.rewrite(old, lambda value: read(column.as_cell(value), None, rate_of))
        taken = {name for name, position in self._layout.positions.items() if position != own.position}
        is_in_full = column.is_scaled and form.type in ("integer", "number")
        label = unscaled(own.header) if is_in_full else own.header
        if not (found := old or self._definitions.new(label, taken)):
            return
        if not found.keys and any(unscaled(each) != each for each in (own.header, found.label)):
            found = replace(found, label=label_of(label))
        is_few = len(own.values) <= MOST_CHOICES and all(len(each) <= _LONGEST_CHOICE for each in own.values)
        was_few = not old or old.is_choice or old.type != "text"
        is_choice = form.type == "text" and (bool(found.choices) or (is_few and was_few))
        found = replace(found, **form._asdict(), is_choice=is_choice, removed=False)
        own.field = self._definitions.put(found, "values" if own.is_secret else None)

    def _drop_those_now_mapped(self) -> None:
        """After `--map Net=amount` or `=ignore`, what an earlier import kept as Net would only grow stale."""
        header, earlier = self._layout.sheet.header, recall(self._store, self._layout.sheet.header).columns
        mapped = {likeness(each) for each in self._layout.choices.columns if each not in earlier}
        mapped -= {likeness(header[position]) for position in self._layout.own}
        for each in self._store.fields(self._export.kind):
            if likeness(each.label) in mapped and not (each.keys or each.removed):
                self._definitions.remove(each)

    def _write(self, kept: list[tuple[_Own, CustomField]]) -> None:
        self.slots = {own.key: found.slot for own, found in kept}
        readers = [own.column.reader(Form.of(found)) for own, found in kept]
        encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
        for turns, _, cells in self._batches():
            of_rows = self._currencies(turns, cells, self._layout.currency_column)
            columns: list[Sequence[Value]] = []
            for (own, found), read in zip(kept, readers, strict=True):
                texts = cells.get(own.position) or [""] * len(turns)
                pairs = list(zip(texts, self._currencies_of(own, turns, cells, of_rows), strict=False))
                if found.unit == "money" and own.column.codes - {None, self._rates.ours}:
                    rates = (partial(self._rates.of_row, row) for row in self._rates.rows(self._table, turns))
                    columns.append([read(*pair, rate) for pair, rate in zip(pairs, rates, strict=True)])
                else:
                    values = {pair: read(*pair, self._rates.usual) for pair in set(pairs)}
                    columns.append([values[pair] for pair in pairs])
            rows = (
                encode(dict(zip(self.slots.values(), row, strict=True))) for row in zip(*columns, strict=True)
            )
            put = f"UPDATE {self._table} SET custom = ? WHERE turn = ?"
            self._store.connection.executemany(put, zip(rows, turns, strict=True))

    def _batches(self) -> Iterator[Batch]:
        done = 0
        for numbers, cells in self._export.survey.own_batches():
            yield range(done + 1, done + 1 + len(numbers)), numbers, cells
            done += len(numbers)

    def _currencies(self, turns: range, cells: dict[int, Sequence[str]], at: int | None) -> list[str | None]:
        """Of each row: what the column says, else what its amount was in."""
        codes: dict[str, str | None] = {}
        stated = (cells.get(at) if at is not None else None) or [""] * len(turns)
        for text in set(stated) - blanks():
            with suppress(Unreadable):
                codes[text] = code_of(currency_in(text), self._rates.ours)
        rows = self._rates.rows(self._table, turns)
        return [
            codes.get(text) or row.get("original_currency") for text, row in zip(stated, rows, strict=True)
        ]

    def _currencies_of(
        self, own: _Own, turns: range, cells: dict[int, Sequence[str]], of_rows: list[str | None]
    ) -> Iterator[str | None]:
        """Salesforce puts "ARR Currency" beside "ARR"."""
        if (beside := self._layout.currency_beside(own.header)) is not None:
            return iter(self._currencies(turns, cells, beside))
        return repeat(None) if is_in_our_currency(own.header) else iter(of_rows)

    def _add_notes(self, columns: list[_Own]) -> None:
        report = self._report
        for own in columns:
            if not own.field:
                continue
            report.columns.setdefault(own.header, own.field.name)
            foreign = sorted(code for code in own.column.codes if code and code != self._rates.ours)
            lacking = [code for code in foreign if not self._rates.usual(code)]
            if own.field.hidden:
                continue
            if own.field.type == "text" and own.odd_row:
                report.note("fields.odd_cell", label=own.header, row=own.odd_row)
            elif own.field.type == "text" and lacking and own.column.could_be("number"):
                report.note("fields.no_rate", label=own.header, code=lacking[0])
            elif own.field.type == "text" and own.column.could_be("date"):
                report.note("fields.which_day", label=own.header)
            elif own.field.unit == "money" and foreign:
                report.note("fields.converted", label=own.header, ours=self._rates.ours)
            elif (
                foreign
                and Form.of(own.field) in (Form("integer"), Form("number"))
                and not own.column.is_counted
            ):
                report.note("fields.not_converted", label=own.header)
        report.ignored[:] = [header for header in report.ignored if header not in report.columns]
        if cut := [own.header for own in columns if own.is_cut and own.field]:
            report.note("fields.cut", columns=some(cut), limit=MAX_TEXT_BYTES)
