"""Rows as CSV and XLSX, in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

from agent.conversation.artifact import printable
from agent.crm.database import Cell, Result
from agent.crm.labels.sheet import Column, Sheet, shown_as
from agent.text.display import cell_text, money
from agent.text.language import Sentences

if TYPE_CHECKING:
    from openpyxl import Workbook

_DAY = re.compile(r"(19|2\d)\d\d-\d\d-\d\d(?P<time>[ T]\d\d:\d\d(:\d\d)?)?")
_PHONE = re.compile(r"\+[\d ().-]+")
_LONGEST_CELL = 32_767
_WIDEST_COLUMN = 50
_EXACT = 10**15  # a spreadsheet rounds longer whole numbers


def as_csv(rows: Sequence[Sequence[Cell]]) -> bytes:
    """For a program to read. A phone number can call nothing, and so stays as it is."""
    return _csv([cell if _PHONE.fullmatch(str(cell)) else _inert(cell) for cell in row] for row in rows)


def sheet_as_csv(sheet: Sheet) -> bytes:
    """Figures stay plain numbers, so that a spreadsheet can add them up."""
    return _csv([_inert(_tidy(cell)) for cell in row] for row in (sheet.headings, *sheet.rows))


def _csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig", "replace")  # without the mark, Excel garbles Chinese


def as_xlsx(sheet: Sheet, result: Result, say: Sentences) -> bytes:
    """The rows, and a second page with their query."""
    from openpyxl import Workbook
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook()
    page, source = book.worksheets[0], book.create_sheet(say("sheets.query"))
    page.title = say("sheets.rows")
    for n, column in enumerate(sheet.columns, 1):
        top = page.cell(1, n, printable(column.heading))
        top.font, top.fill = Font("Calibri", 11, bold=True), PatternFill("solid", fgColor="E8EEF9")
        look = _number_format(column, sheet.currency)
        for row, value in enumerate(map(_value, column.cells), 2):
            cell = page.cell(row, n, value)
            if isinstance(value, int | float | datetime):
                cell.number_format = "yyyy-mm-dd hh:mm" if isinstance(value, datetime) else look
        texts = (shown_as(column.format, column.name, cell, sheet.currency) for cell in column.cells)
        widest = max(_width(text[:_WIDEST_COLUMN]) for text in (column.heading, *texts))
        page.column_dimensions[get_column_letter(n)].width = min(widest + 5, _WIDEST_COLUMN)
    page.freeze_panes, page.auto_filter.ref = "A2", page.dimensions
    for line in (
        *([say("cut", count=len(result.rows))] if result.truncated else ()),
        *result.sql.splitlines(),
    ):
        source.append([_value(line)])
    return _saved(book)


def as_plain_xlsx(rows: Sequence[Sequence[Cell]]) -> bytes:
    """For a program to read: one sheet, with no styles and with days as text."""
    from openpyxl import Workbook

    book = Workbook()
    for row in rows:
        book.worksheets[0].append([printable(cell) if isinstance(cell, str) else cell for cell in row])
    return _saved(book)


def _saved(book: "Workbook") -> bytes:
    for each in (cell for page in book.worksheets for row in page.iter_rows() for cell in row):
        if isinstance(each.value, str):
            each.data_type = "s"  # openpyxl takes "=1+1" for a formula, and "#N/A" for an error
            each.quotePrefix = _inert(each.value) != each.value  # and so would Excel, once it is edited
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _number_format(column: Column, currency: str | None) -> str:
    has_fractions = any(isinstance(cell, float) and not cell.is_integer() for cell in column.cells)
    if column.format == "percent":
        return '0.0"%"' if has_fractions else '0"%"'
    if column.format == "money":
        sign = money(0, currency).removesuffix("0")
        return (f'"{sign}"' if sign else "") + ("#,##0.00" if has_fractions else "#,##0")
    is_label = "," not in cell_text(column.name, 1000)  # a year, or an id
    return "#,##0.00##" if has_fractions else "0" if is_label else "#,##0"


def _tidy(cell: Cell) -> Cell:
    """Not 102080.0, nor 0.30000000000000004."""
    if not isinstance(cell, float):
        return cell
    rounded = float(f"{cell:.15g}")
    return int(rounded) if rounded.is_integer() and abs(rounded) < _EXACT else rounded


def _value(cell: Cell) -> Cell | date:
    if not isinstance(cell, str):
        return str(cell) if isinstance(cell, int) and abs(cell) >= _EXACT else cell
    if day := _DAY.fullmatch(cell):
        with suppress(ValueError):
            return (datetime if day["time"] else date).fromisoformat(cell)
    return printable(cell)[:_LONGEST_CELL]


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(character) in "WF") for character in text)


def _inert(cell: Cell) -> Cell:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[=+\-@]|[\t\r]", cell) else cell
