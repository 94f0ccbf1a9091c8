"""DOCX, PPTX and XLSX."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from agent.knowledge.passages import UNTITLED, Block, table
from agent.knowledge.reading import MAX_MB, Scan, Unreadable

_MAX_XML_MB = 100
_MAX_UNPACKED_MB = 300
_MAX_CELLS = 2_000_000
_SEALED = bytes.fromhex("d0cf11e0")  # Office wraps a file that has a password in its old format


def document(path: Path) -> Iterator[Block]:
    import docx
    from docx.table import Table

    _check(path)
    opened = docx.Document(str(path))
    styles = {style.style_id: style for style in opened.styles}
    for element in opened.element.body.xpath("(.//w:p | .//w:tbl)[not(ancestor::w:tbl | ancestor::w:p)]"):
        if element.tag.endswith("}tbl"):
            rows = Table(element, opened).rows
            yield table(
                [" ".join(map(_words, cell._tc.xpath(".//w:p"))) for cell in row.cells] for row in rows
            )
        else:
            yield Block(_words(element), _level(element, styles.get(element.style)))
    if opened.inline_shapes and not opened.element.body.xpath(".//w:t"):
        yield Scan("", page=1)


def _words(paragraph: Any) -> str:
    """With tracked insertions and text boxes, which python-docx leaves out."""
    runs = paragraph.xpath(".//w:r[not(ancestor::w:moveFrom | ancestor::*[local-name()='Fallback'])]")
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

    _check(path)
    for page, slide in enumerate(Presentation(str(path)).slides, 1):
        if slide.element.get("show") == "0":
            continue
        title = slide.shapes.title
        body = list(_shapes((shape for shape in slide.shapes if shape != title), page))
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame):
            body.append(Block(notes.text, page=page))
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
    from openpyxl import load_workbook

    _check(path)
    with path.open("rb") as file:
        for sheet in load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets:
            rows = list(_rows(sheet)) if sheet.sheet_state == "visible" else []
            captions = next((at for at, row in enumerate(rows) if sum(map(bool, row)) > 1), len(rows))
            if rows:
                yield Block(sheet.title, level=1)
                yield from (Block("".join(row)) for row in rows[:captions])
                yield table(rows[captions:])


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some writers declare a sheet of one cell
    cells = size = 0
    for row in sheet.iter_rows():
        texts = list(map(_as_shown, row))
        cells, size = cells + len(texts) + 1, size + sum(map(len, texts))
        if cells > _MAX_CELLS or size > MAX_MB << 20:
            raise Unreadable("unpacked")
        if any(texts):
            yield texts


def _as_shown(cell: Any) -> str:
    """A cell's format may be all that says it holds dollars, or 15% and not 0.15."""
    from agent.crm.importing.workbook import unit_in

    value = cell.value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value).removesuffix(" 00:00:00")
    if re.search(r"[0#] ?%", cell.number_format or ""):
        return f"{value * 100:.12g}%"
    sign, scale = unit_in(cell.number_format or "")
    return f"{sign}{' ' * sign.isalpha()}{value:.15g}{scale}"


def _check(path: Path) -> None:
    with path.open("rb") as file:
        if file.read(len(_SEALED)) == _SEALED:
            raise Unreadable("encrypted")
        parts = zipfile.ZipFile(file).infolist()
    xml = sum(part.file_size for part in parts if "/media/" not in part.filename)
    if xml > _MAX_XML_MB << 20 or sum(part.file_size for part in parts) > _MAX_UNPACKED_MB << 20:
        raise Unreadable("unpacked")
