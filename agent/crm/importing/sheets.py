"""A CSV or XLSX file, however it was saved, as a header and rows of text."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import islice, takewhile
from pathlib import Path

from agent.core.errors import InputRefused
from agent.crm.importing.messages import refused, say
from agent.crm.importing.workbook import Workbook
from agent.text.amounts import figure_in
from agent.text.files import encoding_of, tidy

MAX_MB = 500
MAX_WORKBOOK_MB = 50
MAX_ROWS = 5_000_000
MAX_COLUMNS = 2000
MAX_EXCUSED = 20

Row = tuple[int, list[str]]  # the number that a spreadsheet shows beside it, and a cell for each header
Known = Callable[[str], bool]
Merges = Mapping[int, list[tuple[int, int]]]  # by the first row: each range's column and last row
_Cells = Callable[[], Iterator[list[str]]]

_SAMPLE_ROWS = 200
_TITLE_ROWS = 30
_TOTAL = re.compile(
    r"((grand |sub-? ?)?totals?|sum|合\s*计|总\s*计|小\s*计|汇总|总和"
    r"|weighted|average|avg|(record )?count|min|max|平均值?|总金额|总额|(记录)?计数|[小合総總]計"
    r"|(zwischen|gesamt)?summe|gesamt(ergebnis)?|anzahl"
    r"|sous-total|total g[eé]n[eé]ral|somme|suma|recuento|totale)"
    r"\s*([:：]|[(（].*[)）]|[:：]?\s*\d+.{0,9})?",
    re.IGNORECASE,
)
# After a group's name, and before it.
_SUBTOTAL: tuple[str, ...] = (" Total", " total", " TOTAL", " Subtotal", " subtotal", " Ergebnis")
_SUBTOTAL += ("小计", "汇总", "合计", "集計")
_TOTAL_OF = ("Total ", "TOTAL ", "Subtotal ", "Weighted ", "Average ", "合计", "总计", "小计")
_WORD = re.compile(r"[^\W_]")
_FIGURE = re.compile(r"([A-Z]{3})?[\W\d万亿元条个QHFY年月第一二三四季度]*([A-Z]{3}|[kKM]|Sum|Count|Avg)?")
_FOOTER = re.compile(
    r"#|(generated|exported|printed|copyright|confidential|source:|notes?:|page \d|end of)"
    r"|\(?\d+ (rows|records)|导出|制表|备注[:：]|注[:：]|共\s*\d+",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Sheet:
    name: str  # for messages: "deals.csv", or "crm.xlsx [Deals]"
    header: list[str]
    header_row: int
    separator: str | None  # None in a workbook
    _cells: _Cells
    _ragged: bool  # its writer leaves out the empty cells at the end of a row
    captions: tuple[str, ...] = ()  # the text above the table, and below a short one
    _merges: Callable[[], Merges] = dict
    _reshaped: Callable[[], Iterator[Row]] | None = None
    encoding: str = "utf-8"
    above: list[str] = field(default_factory=list)  # the row before the header
    left_out: list[int] = field(default_factory=list)  # the total and footer rows that `rows` passed over
    footer: list[str] = field(default_factory=list)  # its text, once `rows` has reached it
    names: list[str] | None = None  # of a connected CRM's rows, whose numbers nobody could look up
    excused: list[str] | None = None  # where one odd record must not stop the rest: what was wrong with each
    asks: bool = True  # someone is there to say what a stage means

    @classmethod
    def unread(cls, name: str, header: list[str]) -> "Sheet":
        """Only the columns of one whose rows come from elsewhere."""
        return cls(name, header, 0, None, lambda: iter(()), False)

    def reshaped(self, header: list[str], rows: Callable[[], Iterator[Row]]) -> "Sheet":
        return replace(self, header=header, _reshaped=rows)

    def lenient(self) -> "Sheet":
        """Takes a row that ends early, as a heading does."""
        return replace(self, _ragged=True)

    def rows(self) -> Iterator[Row]:
        """Streams the records, trimmed, without empty rows, repeated headers, totals and footers."""
        if self._reshaped:
            return self._reshaped()
        merges = self._merges()
        return _with_merged_cells(self._records(), merges) if merges else self._records()

    def _records(self) -> Iterator[Row]:
        self.left_out.clear()
        footer: list[Row] = []  # lone cells, which are a footer only if no record follows them
        after_gap = False
        for number, raw in islice(enumerate(self._cells(), 1), self.header_row, None):
            if number > MAX_ROWS + self.header_row:
                raise refused("many_rows", name=self.name, limit=MAX_ROWS)
            cells = list(map(str.strip, raw))
            first = (cells and cells[0]) or next(filter(None, cells), "")
            if cells == self.header or not (first[:1].isalnum() or _WORD.search("".join(cells))):
                after_gap = True
            elif (
                _TOTAL.fullmatch(first) or first.endswith(_SUBTOTAL) or first.startswith(_TOTAL_OF)
            ) and self._is_total(cells, first):
                self.left_out.append(number)
                after_gap = True
            elif (footer or after_gap or _FOOTER.match(first)) and self._is_remark(cells):
                footer.append((number, cells))
            else:
                if footer:
                    yield from (self._fitted(*row) for row in footer)
                    footer.clear()
                after_gap = False
                yield (number, cells) if len(cells) == len(self.header) else self._fitted(number, cells)
        self.left_out.extend(number for number, _ in footer)
        self.footer[:] = (cell for _, cells in footer for cell in cells if cell)

    def refusal(self, row: int, column: str | None, problem: object) -> InputRefused:
        which = self.names[row - 1] if self.names and row else row
        where = say("at_cell" if column else "at_row", sheet=self.name, row=which, column=column)
        return refused("refusal", where=where, problem=problem)

    def excuse(self, refusal: InputRefused) -> None:
        """Raises it, unless the rest is to go on."""
        if self.excused is None:
            raise refusal from None
        if len(self.excused) < MAX_EXCUSED and refusal.args[0] not in self.excused:
            self.excused.append(refusal.args[0])

    def _is_total(self, cells: list[str], label: str) -> bool:
        """A customer may be called Total, but then its row says more than figures."""
        is_sparse = len(self.header) > 3 and _filled(cells) < len(self.header)
        others = (cell for cell in cells if cell != label and not says_total(cell))
        return (says_total(label) or is_sparse) and all(map(_FIGURE.fullmatch, others))

    def _is_remark(self, cells: list[str]) -> bool:
        return _filled(cells) == 1 and (_filled(self.header) > 2 or len(cells) < len(self.header))

    def _fitted(self, number: int, cells: list[str]) -> Row:
        width = len(self.header)
        if self.separator and any(cells[width:]):
            problem = say("long_row", cells=len(cells), width=width, separator=self.separator)
            raise self.refusal(number, None, problem)
        if not self._ragged and (missing := next(filter(None, self.header[len(cells) :]), None)):
            raise self.refusal(number, missing, say("short_row", cells=len(cells), width=width))
        return number, (cells + [""] * width)[:width]


def says_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell))


def _with_merged_cells(rows: Iterator[Row], merges: Merges) -> Iterator[Row]:
    """A name or date holds for every row that its cell spans. A figure counts once, in the first."""
    spanning: dict[int, tuple[int, str]] = {}  # by column: the last row, and the text
    for number, cells in rows:
        for column, last in merges.get(number, ()):
            if column < len(cells) and not figure_in(cells[column]):
                spanning[column] = last, cells[column]
        if not all(map(figure_in, filter(None, cells))):  # figures alone may be the group's sum
            for column, (last, text) in spanning.items():
                if number <= last:
                    cells[column] = text
        yield number, cells


def read_sheets(path: Path, known: Known = lambda header: False) -> list[Sheet]:
    """A CSV file's one sheet, or a workbook's visible ones. `known` helps to tell the header from a title."""
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise refused("not_a_file", name=path)
        with path.open("rb") as file:
            start = file.read(512)
        is_workbook = start.startswith(b"PK\x03\x04")
        limit = MAX_WORKBOOK_MB if is_workbook else MAX_MB
        if size > limit << 20:
            raise refused("large", name=path.name, limit=limit)
        if start.startswith(b"\xd0\xcf\x11\xe0"):
            raise refused("old_workbook", name=path.name)
        if re.match(rb"(\xef\xbb\xbf)?\s*(<[!?a-zA-Z]|%PDF|[\[{]\s*[\"{])", start):
            raise refused("not_a_table", name=path.name)
        sheets = _workbook_sheets(path, known) if is_workbook else _text_sheets(path, known)
    except OSError as error:
        raise refused("unreadable", name=path, cause=error.strerror) from error
    if not sheets:
        raise refused("empty", name=path.name)
    return sheets


def _workbook_sheets(path: Path, known: Known) -> list[Sheet]:
    book = Workbook(path)
    titles = book.titles()
    names = [f"{path.name} [{title}]" if len(titles) > 1 else path.name for title in titles]
    return [
        replace(sheet, _merges=cache(partial(book.merges, title)))
        for name, title in zip(names, titles, strict=True)
        if (sheet := _sheet(name, partial(book.cells, title), None, known))
    ]


def _text_sheets(path: Path, known: Known) -> list[Sheet]:
    try:
        encoding = encoding_of(path)
    except UnicodeError:
        raise refused("not_text", name=path.name) from None
    with path.open(encoding=encoding, errors="replace", newline="") as file:
        lines = tidy(file.read(1 << 16)).splitlines()[:_SAMPLE_ROWS]

    def fit(separator: str) -> tuple[int, int, int]:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        width, count = widths.most_common(1)[0] if widths else (0, 0)
        return max((sum(map(known, row)) for row in rows[:_TITLE_ROWS]), default=0), count, width

    declared = re.fullmatch(r'"?sep=(.)"?', lines[0]) if lines else None
    separator = declared[1] if declared else max(",\t;|，", key=fit)
    sheet = _sheet(path.name, partial(_text_cells, path, encoding, separator), separator, known)
    return [replace(sheet, encoding=encoding)] if sheet else []


def _text_cells(path: Path, encoding: str, separator: str) -> Iterator[list[str]]:
    """Strict, or a quote left open would swallow the rows after it."""
    number = 0
    with path.open(encoding=encoding, newline="") as file:
        reader = csv.reader(map(tidy, file), delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                number += 1
                yield cells
        except UnicodeDecodeError as error:  # in the block that was to follow the lines read
            row = reader.line_num + 1 + error.object[: error.start].count(b"\n")
            raise refused("bad_encoding", name=path.name, row=row) from None
        except csv.Error as error:
            raise refused(
                "open_quote", name=path.name, row=number + 1, limit=csv.field_size_limit()
            ) from error


def _sheet(name: str, cells: _Cells, separator: str | None, known: Known) -> Sheet | None:
    sample = [[cell.strip() for cell in row] for row in islice(cells(), _SAMPLE_ROWS)]
    if not any(map(any, sample)):
        return None
    if max(map(len, sample)) > MAX_COLUMNS:
        raise refused("many_columns", name=name, limit=MAX_COLUMNS)
    position = _header_position(sample, known)
    header = sample[position]
    records = [row for row in sample[position + 1 :] if _filled(row) > 1]
    short = sum(len(row) < len(header) for row in records)
    ragged = separator is None or (short > 1 and all(row[-1] for row in records))
    below = takewhile(lambda row: _filled(row) < 2, reversed(sample[position + 1 :]))
    captions = tuple(cell for row in (*sample[:position], *below) for cell in row if 0 < len(cell) < 200)
    above = sample[position - 1] if position else []
    return Sheet(name, header, position + 1, separator, cells, ragged, captions, above=above)


def _header_position(sample: list[list[str]], known: Known) -> int:
    """The row with the most known names, else the first that is about as full as the table."""
    recognised = [len(set(filter(known, row))) for row in sample[:_TITLE_ROWS]]
    if max(recognised) > 1:
        return recognised.index(max(recognised))
    widest = max(map(_filled, sample))
    return next(position for position, row in enumerate(sample) if _filled(row) * 3 > widest * 2)


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")
