"""Rows as CSV and XLSX, in which text stays text."""

import csv
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

from agent.artifacts.artifact import printable
from agent.crm.database import Cell, Result
from agent.formatting import cell_text
from agent.language import Sentences

if TYPE_CHECKING:
    from openpyxl import Workbook

_DAY = re.compile(r"(19|2\d)\d\d-\d\d-\d\d")
_LONGEST_CELL = 32_767
_WIDEST_COLUMN = 50
_EXACT = 10**15  # a spreadsheet rounds longer whole numbers


def as_csv(rows: Sequence[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")  # without the mark, Excel garbles Chinese


def as_xlsx(result: Result, say: Sentences) -> bytes:
    """The rows, and a second sheet with their query."""
    from openpyxl import Workbook
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet, source = book.worksheets[0], book.create_sheet(say("sheets.query"))
    sheet.title = say("sheets.rows")
    for n, (name, *values) in enumerate(zip(result.columns, *result.rows, strict=True), 1):
        cells = [sheet.cell(row, n, _value(value)) for row, value in enumerate((name, *values), 1)]
        cells[0].font, cells[0].fill = Font("Calibri", 11, bold=True), PatternFill("solid", fgColor="E8EEF9")
        fractions = any(isinstance(value, float) and not value.is_integer() for value in values)
        for cell, value in zip(cells[1:], values, strict=True):
            if isinstance(cell.value, int | float) and (fractions or "," in cell_text(name, value)):
                cell.number_format = "#,##0.00##" if fractions else "#,##0"
        widest = max(_width(cell_text(name, value)[:_WIDEST_COLUMN]) for value in (name, *values))
        sheet.column_dimensions[get_column_letter(n)].width = min(widest + 5, _WIDEST_COLUMN)
    sheet.freeze_panes, sheet.auto_filter.ref = "A2", sheet.dimensions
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


def _value(cell: Cell) -> Cell | date:
    if not isinstance(cell, str):
        return str(cell) if isinstance(cell, int) and abs(cell) >= _EXACT else cell
    if _DAY.fullmatch(cell):
        with suppress(ValueError):
            return date.fromisoformat(cell)
    return printable(cell)[:_LONGEST_CELL]


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(character) in "WF") for character in text)


def _inert(cell: Cell) -> Cell:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[=+\-@]|[\t\r]", cell) else cell
