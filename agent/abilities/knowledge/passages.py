"""From a document's blocks to the passages that are searched and cited."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from agent.text.files import tidy

# In bytes of UTF-8, which follow a model's tokens in both languages better than characters do.
USUAL_SIZE = 1_000
MAX_PARAGRAPH = 2_000
MAX_TABLE = 8_000
_MAX_HEADING = 200  # characters
UNTITLED = "§"  # a heading that only ends the section before it

_SENTENCE = re.compile(r".{1,600}?(?:[.!?;]\s|[。！？；\n]|\Z)|.{1,600}\s|.{1,600}", re.DOTALL)


@dataclass(frozen=True)
class Block:
    text: str
    level: int = 0  # of a heading, from 1
    page: int | None = None
    is_table: bool = False  # then a line is a row, and the first is the header


@dataclass(frozen=True)
class Passage:
    text: str
    title: str = ""
    section: str = ""
    page: int | None = None

    @property
    def in_context(self) -> str:
        """What is searched: "It lasts a year" means little without the headings above it."""
        return "\n".join(filter(None, (self.title, self.section, self.text)))


def table(rows: Iterable[Iterable[str | None]], page: int | None = None) -> Block:
    cells = ([" ".join((cell or "").split()).replace("|", "¦") for cell in row] for row in rows)
    return Block("\n".join(f"| {' | '.join(row)} |" for row in cells if any(row)), page=page, is_table=True)


def cut(blocks: Iterable[Block], title: str = "") -> Iterator[Passage]:
    """No passage runs past a heading or the end of a page."""
    for headings, page, body in _sections(blocks):
        pieces = (piece for block in body for piece in _pieces(block))
        for text in _joined(pieces, "\n\n", USUAL_SIZE):
            yield Passage(text, title, " › ".join(headings), page)


def _sections(blocks: Iterable[Block]) -> Iterator[tuple[list[str], int | None, list[Block]]]:
    above: list[Block] = []
    body: list[Block] = []
    bare: Block | None = None  # a heading with nothing under it so far
    for block in (*_tidied(blocks), Block("", level=1)):
        if bare and 0 < block.level <= bare.level:
            body = [bare]  # such as a slide that is all title
        if body and (block.level or block.page != body[0].page):
            yield [each.text for each in above if each.text != UNTITLED], body[0].page, body
            body = []
        if block.level:
            above = [*(each for each in above if each.level < block.level), block]
        else:
            body.append(block)
        bare = block if block.level else None


def _tidied(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        text = tidy(block.text).encode(errors="replace").decode().strip()
        level = block.level if len(text) <= _MAX_HEADING else 0
        if text:
            yield replace(block, text=" ".join(text.split()) if level else text, level=level)


def _pieces(block: Block) -> Iterable[str]:
    if _size(block.text) <= (MAX_TABLE if block.is_table else MAX_PARAGRAPH):
        return [block.text]
    header, *rows = block.text.split("\n")
    if block.is_table and rows and max(map(_size, (header, *rows))) <= MAX_TABLE:
        return (f"{header}\n{part}" for part in _joined(rows, "\n", MAX_PARAGRAPH))
    return map(str.strip, _joined(_SENTENCE.findall(block.text), "", USUAL_SIZE))


def _joined(pieces: Iterable[str], between: str, limit: int) -> Iterator[str]:
    """A few words, such as a table's caption, stay with what follows them."""
    run: list[str] = []
    size = 0
    for piece in pieces:
        if size > limit // 5 and size + _size(piece) > limit:
            yield between.join(run)
            run, size = [], 0
        run.append(piece)
        size += _size(piece)
    if run:
        yield between.join(run)


def _size(text: str) -> int:
    return len(text.encode())
