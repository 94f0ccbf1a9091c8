"""From a file to its passages. A parser is imported only when a file needs it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from itertools import islice
from pathlib import Path

from agent.abilities.knowledge.passages import Block, Passage, cut
from agent.core.errors import InputRefused

MAX_MB = 50
MAX_PASSAGES = 100_000

_READERS = {
    ".md": "text.markdown",
    ".markdown": "text.markdown",
    ".txt": "text.plain",
    ".html": "text.html",
    ".htm": "text.html",
    ".pdf": "pdf.pages",
    ".docx": "office.document",
    ".pptx": "office.slides",
    ".xlsx": "office.sheets",
}
SUFFIXES = tuple(_READERS)


class Unreadable(InputRefused):
    """`reason` is a key under `unreadable` in this package's sentences."""

    def __init__(self, reason: str, **values: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.values = values


@dataclass(frozen=True)
class Contents:
    passages: list[Passage]
    scanned_pages: list[int]


@dataclass(frozen=True)
class Scan(Block):
    """A page that is only a picture."""


@dataclass(frozen=True)
class Aside(Block):
    """A speaker's notes, which the audience is not shown."""


def check(path: Path) -> None:
    """What can be refused without reading it."""
    if not path.is_file():
        raise Unreadable("missing")
    if path.suffix.lower() not in _READERS:
        raise Unreadable("kind")
    if path.stat().st_size > MAX_MB << 20:
        raise Unreadable("large", limit=MAX_MB)
    if not path.stat().st_size:
        raise Unreadable("empty")


def read(path: Path, *, asides: bool = True) -> Contents:
    check(path)
    module, function = _READERS[path.suffix.lower()].split(".")
    reader = getattr(import_module(f"{__name__}.{module}"), function)
    try:
        blocks = [
            each for each in _bounded(reader(path), most_text(path)) if asides or type(each) is not Aside
        ]
    except (Unreadable, PermissionError):
        raise
    except Exception as error:  # parsers let through whatever zipfile, zlib and XML raise
        raise Unreadable("damaged") from error
    title = re.sub(r"[-_]+", " ", path.stem).encode(errors="replace").decode()
    passages = list(islice(cut(blocks, title), MAX_PASSAGES + 1))
    scanned = [block.page or 0 for block in blocks if isinstance(block, Scan)]
    if len(passages) > MAX_PASSAGES:
        raise Unreadable("long", limit=f"{MAX_PASSAGES:,}")
    if not passages:
        raise Unreadable("scanned" if scanned else "empty")
    return Contents(passages, scanned)


def most_text(path: Path) -> int:
    """In characters. Real text packs to a tenth at best, so a small file cannot be costly to index."""
    return min(MAX_MB << 20, max(5 << 20, 20 * path.stat().st_size))


def _bounded(blocks: Iterable[Block], most: int) -> Iterator[Block]:
    size = 0
    for block in blocks:
        size += len(block.text)
        if size > most:
            raise Unreadable("unpacked")
        yield block
