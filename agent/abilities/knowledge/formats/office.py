"""DOCX, PPTX and XLSX."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from agent.abilities.knowledge.formats import Aside, Scan, Unreadable, most_text
from agent.abilities.knowledge.passages import UNTITLED, Block, table
from agent.text.office_files import Overblown, check_document, check_workbook, unit_of_format, visible_sheets

_MAX_CELLS = 2_000_000
_MAX_SPAN = 63  # Word has no more columns
_WITH_WORDS = ".//*[self::w:p or self::w:tbl][not(ancestor::w:tbl | ancestor::w:p)][.//w:t]"
_SHOWN_RUNS = (
    ".//w:r[not(ancestor::w:moveFrom | ancestor::*[local-name()='Fallback'])]"
    "[not(w:rPr/w:vanish[not(@w:val='0' or @w:val='false')])]"
)
_SEALED = bytes.fromhex("d0cf11e0")  # Office wraps a file that has a password in its old format


class _Budget:
    """For all the tables of a file, in which a few bytes can stand for many cells or repeat a long text."""

    def __init__(self, path: Path) -> None:
        self._cells, self._characters = _MAX_CELLS, most_text(path)

    def spent_on(self, rows: Iterable[list[str]]) -> Iterator[list[str]]:
        for row in rows:
            self._cells -= len(row) + 1
            self._characters -= sum(map(len, row))
            if min(self._cells, self._characters) < 0:
                raise Unreadable("unpacked")
            if any(row):
                yield row


def document(path: Path) -> Iterator[Block]:
    import docx

    _check(path, check_document)
    opened = docx.Document(str(path))
    budget = _Budget(path)
    styles = {style.style_id: style for style in opened.styles}
    for element in opened.element.body.xpath(_WITH_WORDS):
        if element.tag.endswith("}tbl"):
            yield table(budget.spent_on(_table_rows(element)))
        else:
            yield Block(_words(element), _level(element, styles.get(element.style)))
    if not opened.element.body.xpath("boolean(.//w:t)") and opened.inline_shapes:
        yield Scan("", page=1)


def _table_rows(element: Any) -> Iterator[list[str]]:
    """A merged cell's words stand in each place that it covers. `row.cells` seeks them anew for each."""
    above: dict[int, str] = {}
    for row in element.tr_lst:
        cells: list[str] = []
        for cell in row.tc_lst:
            column = row.grid_before + len(cells)
            if cell.vMerge != "continue":
                above[column] = " ".join(map(_words, cell.xpath(".//w:p")))
            cells += [above.get(column, "")] * min(cell.grid_span, _MAX_SPAN)
        yield cells


def _words(paragraph: Any) -> str:
    """With tracked insertions and text boxes, which python-docx leaves out, and without hidden text."""
    runs = paragraph.xpath(_SHOWN_RUNS)
    return "".join(run.text for run in runs)


def _level(paragraph: Any, style: Any) -> int:
    name = style.name or "" if style is not None else ""
    if name == "Title":
        return 1
    if heading := re.fullmatch(r"(?:heading|标题) ?(\d)", name, re.IGNORECASE):
        return int(heading[1]) + 1
    holders = (paragraph, *(() if style is None else (style.element,)))
    outline = [int(level) for each in holders for level in each.xpath("w:pPr/w:outlineLvl/@w:val")]
    return outline[0] + 2 if outline and outline[0] < 9 else 0


def slides(path: Path) -> Iterator[Block]:
    from pptx import Presentation

    _check(path, check_document)
    seen = set()
    for page, slide in enumerate(Presentation(str(path)).slides, 1):
        if slide.element.get("show") == "0" or slide.part in seen:
            continue
        seen.add(slide.part)
        title = slide.shapes.title
        body = list(_shapes((shape for shape in slide.shapes if shape != title), page))
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame):
            body.append(Aside(notes.text, page=page))
        heading = title.text.strip() if title else ""
        if heading or any(block.text.strip() for block in body):
            yield from (Block(heading or UNTITLED, 1, page), *body)
        elif slide.element.xpath(".//p:pic"):
            yield Scan("", page=page)


def _shapes(shapes: Iterable[Any], page: int) -> Iterator[Block]:
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        if hasattr(shape, "shapes"):
            yield from _shapes(shape.shapes, page)
        elif getattr(shape, "has_table", False):
            yield table(([cell.text for cell in row.cells] for row in shape.table.rows), page)
        elif shape.has_text_frame:
            yield Block(shape.text_frame.text.replace("\v", "\n"), page=page)


def sheets(path: Path) -> Iterator[Block]:
    from agent.abilities.knowledge.formats.hidden_cells import hidden_in

    _check(path, check_workbook)
    budget = _Budget(path)
    for title, sheet in visible_sheets(path).items():
        hidden = hidden_in(sheet.archive, sheet.part)
        rows = list(budget.spent_on(_rows(sheet.cells, hidden.rows, hidden.columns)))
        captions = next((at for at, row in enumerate(rows) if sum(map(bool, row)) > 1), len(rows))
        if rows:
            yield Block(title, level=1)
            yield from (Block("".join(row)) for row in rows[:captions])
            yield table(rows[captions:])


def _rows(sheet: Any, hidden_rows: set[int], hidden_columns: set[int]) -> Iterator[list[str]]:
    for number, row in enumerate(sheet.iter_rows(), 1):
        is_shown = number not in hidden_rows
        yield [_as_shown(cell) for at, cell in enumerate(row, 1) if is_shown and at not in hidden_columns]


def _as_shown(cell: Any) -> str:
    """A cell's format may be all that says it holds dollars, or 15% and not 0.15."""
    value = cell.value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value).removesuffix(" 00:00:00")
    if re.search(r"[0#] ?%", cell.number_format or ""):
        return f"{value * 100:.12g}%"
    sign, scale = unit_of_format(cell.number_format or "")
    return f"{sign}{' ' * sign.isalpha()}{value:.15g}{scale}"


def _check(path: Path, check_size: Callable[[Path], None]) -> None:
    with path.open("rb") as file:
        if file.read(len(_SEALED)) == _SEALED:
            raise Unreadable("encrypted")
    try:
        check_size(path)
    except Overblown:
        raise Unreadable("unpacked") from None
