"""PDF, which marks no headings or paragraphs: they are told by the size of type and the gaps."""

import logging
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError

from agent.knowledge.passages import Block, table
from agent.knowledge.reading import Scan, Unreadable
from agent.terms import is_chinese

MAX_PAGES = 1_000
_MAX_STREAM_MB = 100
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
    for line in rest.extract_text_lines(x_tolerance_ratio=0.15):
        size = round(min(character["size"] for character in line["chars"]))
        text, last = re.sub(r"\(cid:\d+\)", "", line["text"]), placed[-1] if placed else None
        if text and last and last.size == size and line["top"] - last.bottom < size * 0.8:
            between = "" if is_chinese(text) and is_chinese(last.block.text[-1]) else "\n"
            joined = Block(last.block.text + between + text, page=number)
            placed[-1] = replace(last, block=joined, bottom=line["bottom"])
        elif text:
            placed.append(_Placed(Block(text, page=number), line["top"], line["bottom"], size))
    if not placed and (page.images or page.curves or page.chars):
        placed = [_Placed(Scan("", page=number))]
    page.close()
    return sorted(placed, key=lambda each: each.top)


def _refuse_bombs(content: bytes) -> None:
    """pdfminer unpacks a stream whole, whatever its size."""
    for start in re.finditer(rb"(?<!end)stream\r?\n", content):
        stream = memoryview(content)[start.end() : content.find(b"endstream", start.end())]
        with suppress(zlib.error):
            if len(zlib.decompressobj().decompress(stream, _MAX_STREAM_MB << 20)) == _MAX_STREAM_MB << 20:
                raise Unreadable("unpacked")
