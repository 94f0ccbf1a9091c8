"""PDF, which marks no headings or paragraphs: they are told by the size of type and the gaps."""

import logging
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdftypes import dict_value, stream_value

from agent.abilities.knowledge.formats import Scan, Unreadable
from agent.abilities.knowledge.formats.columns import in_reading_order
from agent.abilities.knowledge.passages import Block, table
from agent.text.terms import is_chinese

MAX_PAGES = 1_000
_MAX_STREAM_MB = 100
_MAX_PAGE_MB = 5
_MAX_PAGE_TEXT = 150_000  # bytes. Each character takes 2 kB while its page is read
_STRING = re.compile(rb"\((?:\\.|[^\\)])*+\)?|<[0-9A-Fa-f\s]++", re.DOTALL)
_INLINE_PICTURE = re.compile(rb"\bBI\s+/.*?(?:\sEI\s|\Z)", re.DOTALL)
_HEADING_IS_LARGER_BY = 1.15

logging.getLogger("pdfminer").setLevel(logging.ERROR)  # it warns of every odd font and colour


@dataclass(frozen=True)
class _Placed:
    block: Block
    top: float = 0
    bottom: float = 0
    size: int = 0  # of its smallest type


def pages(path: Path) -> Iterator[Block]:
    _refuse_bombs(path.read_bytes())
    try:
        with pdfplumber.open(path) as pdf:
            if len(pdf.pages) > MAX_PAGES:
                raise Unreadable("pages", limit=f"{MAX_PAGES:,}")
            _refuse_crowding(pdf.pages, path.stat().st_size)
            placed = [each for page in pdf.pages for each in _paragraphs(page)]
    except Exception as error:
        if any(isinstance(cause, PDFEncryptionError) for cause in (error, *error.args)):
            raise Unreadable("encrypted") from error
        raise
    sizes: Counter[int] = Counter()
    for each in placed:
        sizes[each.size] += len(each.block.text) if each.size else 0
    usual = max(sizes, key=sizes.__getitem__, default=0)
    larger = sorted((size for size in sizes if size > usual * _HEADING_IS_LARGER_BY), reverse=True)
    for each in placed:
        yield replace(each.block, level=larger.index(each.size) + 1) if each.size in larger else each.block


def _paragraphs(page: Any) -> list[_Placed]:
    number, rest = page.page_number, page
    placed = []
    for found in page.find_tables():
        if len(found.rows) > 1 and len(found.columns) > 1:  # else it is a frame
            placed.append(_Placed(table(found.extract(), number), found.bbox[1]))
            rest = rest.outside_bbox(found.bbox, strict=False)
    for top, line in in_reading_order(rest):
        size = round(min(character["size"] for character in line["chars"]))
        text, last = re.sub(r"\(cid:\d+\)", "", line["text"]), placed[-1] if placed else None
        if text and last and last.size == size and line["top"] - last.bottom < size * 0.8:
            between = "" if is_chinese(text) and is_chinese(last.block.text[-1]) else "\n"
            joined = Block(last.block.text + between + text, page=number)
            placed[-1] = replace(last, block=joined, bottom=line["bottom"])
        elif text:
            placed.append(_Placed(Block(text, page=number), top, line["bottom"], size))
    if not placed and (page.images or page.curves or page.chars):
        placed = [_Placed(Scan("", page=number))]
    page.close()
    return sorted(placed, key=lambda each: each.top)


def _refuse_crowding(pages: list[Any], file_size: int) -> None:
    """Reading costs by the character and the stroke, and a few packed kilobytes can hold millions."""
    left = max(1 << 20, 20 * file_size)
    seen: set[int | None] = set()
    for page in (each.page_obj for each in pages):
        own = b" ".join(stream_value(each).get_data() for each in page.contents)
        for drawing in chain([own], _forms(page.resources, seen)):
            left -= len(drawing)
            if left < 0 or len(drawing) > _MAX_PAGE_MB << 20:
                raise Unreadable("unpacked")
            if sum(map(len, _STRING.findall(_INLINE_PICTURE.sub(b"", drawing)))) > _MAX_PAGE_TEXT:
                raise Unreadable("unpacked")


def _forms(resources: Any, seen: set[int | None]) -> Iterator[bytes]:
    """The drawings that a page may call on."""
    for form in map(stream_value, dict_value(dict_value(resources).get("XObject", {})).values()):
        if getattr(form.get("Subtype"), "name", None) == "Form" and form.objid not in seen:
            seen.add(form.objid)
            yield form.get_data()
            yield from _forms(form.get("Resources", {}), seen)


def _refuse_bombs(content: bytes) -> None:
    """pdfminer unpacks a stream whole, whatever its size."""
    for start in re.finditer(rb"(?<!end)stream\r?\n", content):
        stream = memoryview(content)[start.end() : content.find(b"endstream", start.end())]
        with suppress(zlib.error):
            if len(zlib.decompressobj().decompress(stream, _MAX_STREAM_MB << 20)) == _MAX_STREAM_MB << 20:
                raise Unreadable("unpacked")
