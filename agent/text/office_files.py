"""DOCX, PPTX and XLSX are ZIP files of XML, and a small one can take gigabytes and minutes to read.

Their readers pay for each element, not for each byte, so the elements are counted first, with none kept.
"""

import re
import warnings
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

_CHUNK = 1 << 16
_MAX_PARTS = 20_000
_PIECES = {"p", "r", "tr", "tc", "style", "xf"}  # each of these becomes a Python object
_SHAPES = {"sp", "grpSp", "cxnSp", "pic", "graphicFrame", "sldId", "sheet"}  # and these a dearer one
_CURRENCY_FORMAT = re.compile(r"\[\$([^\]-]+)|(?<!\[)([$€£¥￥₹₩])|\"\s*([A-Z]{3})\s*\"")
# 0.0"万" labels 12 as 12万. With a comma or a literal point, as in 0,"K" and 0!.0,"万", it only shortens.
_SCALE_FORMAT = re.compile(r'(?!.*[!\\"]\.)[^;]*?[0#](?:\\? )?(?:" ?|\\)?([万亿]元?|[kKM])(?:["_;].*)?')


class Overblown(Exception):
    """It unpacks to more than can be read."""


class Worksheet(NamedTuple):
    cells: Any  # openpyxl's sheet, which streams its rows
    archive: ZipFile
    part: str  # its XML, for what the streaming does not tell


@dataclass
class _Allowance:
    """What is left of it. As a parser's target, it is told of each node."""

    nodes: float
    pieces: float
    is_held: bool  # in memory whole, with its attributes and text

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name = tag.rpartition("}")[2]
        self.nodes -= 1 + self.is_held * len(attributes)
        self.pieces -= 1 if name in _PIECES else 6 if name in _SHAPES else 0

    def data(self, text: str) -> None:
        self.nodes -= self.is_held * (1 + len(text) / 50)

    def comment(self, *_: str) -> None:
        self.nodes -= 1

    pi = comment

    def close(self) -> None:
        pass


def check_document(path: Path) -> None:
    """For a DOCX or PPTX, which is held in memory whole. It allows some hundreds of pages."""
    _check(path, 100 << 20, _Allowance(nodes=1_500_000, pieces=150_000, is_held=True))


def check_workbook(path: Path) -> None:
    """Rows are streamed, so a large file may hold many. A real cell takes a few bytes even when packed."""
    size = path.stat().st_size
    allowance = _Allowance(nodes=max(500_000, 2 * size), pieces=max(200_000, size), is_held=False)
    _check(path, min(500 << 20, max(50 << 20, 100 * size)), allowance)


def visible_sheets(path: Path) -> dict[str, Worksheet]:
    """By title, of a workbook that has been checked."""
    from openpyxl.reader.excel import ExcelReader  # slow to load

    reader = ExcelReader(BytesIO(path.read_bytes()), read_only=True, data_only=True, keep_links=False)
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
        reader.read()
    parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    sheets: list[Any] = [sheet for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"]
    for sheet in sheets:
        sheet.reset_dimensions()  # some writers declare a sheet of one cell
    return {sheet.title: Worksheet(sheet, reader.archive, parts[sheet.title]) for sheet in sheets}


@lru_cache(maxsize=256)
def unit_of_format(number_format: str) -> tuple[str, str]:
    """A cell's format may be all that says it holds euros, or 万."""
    sign, scale = _CURRENCY_FORMAT.search(number_format), _SCALE_FORMAT.fullmatch(number_format)
    return "".join(sign.groups("")) if sign else "", scale[1] if scale else ""


def _check(path: Path, max_bytes: int, allowance: _Allowance) -> None:
    from lxml import etree

    with ZipFile(path) as archive:
        parts = archive.infolist()
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > max_bytes:
            raise Overblown
        for part in parts:
            parser = etree.XMLParser(target=allowance, resolve_entities=False, huge_tree=True)
            with archive.open(part) as content, suppress(etree.XMLSyntaxError):  # such as a picture
                while chunk := content.read(_CHUNK):
                    parser.feed(chunk)
                    if min(allowance.nodes, allowance.pieces) < 0:
                        raise Overblown
