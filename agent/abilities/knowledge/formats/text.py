"""Plain text, Markdown and HTML."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path

from markdown_it import MarkdownIt

from agent.abilities.knowledge.formats import Unreadable
from agent.abilities.knowledge.passages import Block, table
from agent.text.files import read_text

_CHAPTER = re.compile(
    r"(?:#+ +|(?=第[一二三四五六七八九十百\d]+[章节]|[一二三四五六七八九十]+、))([^。，]{1,60})"
)
_FRONT_MATTER = re.compile(r"\A---\n\w+:.*?\n---\n", re.DOTALL)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_UNSEEN = {"script", "style", "title", "template", "noscript", "nav", "svg"}
_PARAGRAPHS = {"p", "div", "section", "article", "blockquote", "pre", "ul", "ol", "dl", "caption", *_HEADINGS}
_LINES = {"br": "\n", "li": "\n- ", "dt": "\n", "dd": "\n"}
_MAX_SPAN = 50


def plain(path: Path) -> Iterator[Block]:
    for paragraph in re.split(r"\n\s*\n", _text_of(path)):
        first, _, rest = paragraph.strip().partition("\n")
        chapter = _CHAPTER.fullmatch(first)
        yield from (Block(chapter[1], level=1), Block(rest)) if chapter else (Block(paragraph),)


def markdown(path: Path) -> list[Block]:
    text = _COMMENT.sub("", _FRONT_MATTER.sub("", _text_of(path)))
    # As HTML, a placeholder such as <customer> would vanish.
    return _Page(
        MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table").render(text)
    ).blocks


def html(path: Path) -> list[Block]:
    return _Page(_text_of(path)).blocks


def _text_of(path: Path) -> str:
    try:
        return read_text(path)
    except UnicodeError:
        raise Unreadable("encoding") from None


class _Page(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self._text: list[str] = []
        self._level = 0
        self._unseen = 0
        self._preformatted = False
        self._link = ""
        self._tables = 0  # how many are open. An inner one adds its rows to the outer
        self._rows: list[list[str]] = []
        self._spans: dict[tuple[int, int], str] = {}  # what merged cells carry into later rows
        self._cell: tuple[int, int] | None = None  # the rows and columns that the open cell spans
        self.feed(source)
        self.close()
        self._end_table()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        self._unseen += tag in _UNSEEN
        self._preformatted |= tag == "pre"
        if tag in _HEADINGS and self._tables and not any(map(any, self._rows)):
            self._tables, self._cell = 0, None  # the table only lays the page out
        if tag in _PARAGRAPHS or tag == "table" or (tag in ("tr", "td", "th") and not self._tables):
            self._end_paragraph()
            self._level = 0 if self._tables else _HEADINGS.get(tag, 0)
            self._tables += tag == "table"
        elif tag in ("tr", "td", "th"):
            self._end_cell()
            self._rows += [[]] if tag == "tr" or not self._rows else []
            self._cell = None if tag == "tr" else (_span(given.get("rowspan")), _span(given.get("colspan")))
        elif tag == "a":
            self._link = given.get("href", "")
        self._text.append(_LINES.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        if tag in _UNSEEN:
            self._unseen = max(0, self._unseen - 1)
        elif tag == "a" and self._link.startswith("http") and self._link not in self._text[-1:]:
            self.handle_data(f" ({self._link})")
        elif tag == "table" and self._tables > 1:
            self._tables -= 1
        elif tag == "table":
            self._end_table()
        elif tag in _PARAGRAPHS:
            self._end_paragraph()
            self._preformatted &= tag != "pre"

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._text.append(data if self._preformatted else re.sub(r"\s+", " ", data))

    def _end_paragraph(self) -> None:
        if self._cell or "".join(self._text).rstrip(" ").endswith("\n-"):
            self._text.append(" ")
            return
        text = "".join(self._text)
        self.blocks.append(Block(text if self._preformatted else re.sub(r" *\n *", "\n", text), self._level))
        self._text, self._level = [], 0

    def _end_cell(self) -> None:
        if not self._cell:
            return
        (down, across), text, row = self._cell, "".join(self._text), self._rows[-1]
        while (len(self._rows), len(row)) in self._spans:
            row.append(self._spans.pop((len(self._rows), len(row))))
        self._spans |= {(len(self._rows) + below, len(row)): text for below in range(1, down)}
        row += [text, *[""] * (across - 1)]
        self._text, self._cell = [], None

    def _end_table(self) -> None:
        self._end_cell()
        self._end_paragraph()
        self.blocks.append(table(self._rows))
        self._tables, self._rows, self._spans = 0, [], {}


def _span(attribute: str | None) -> int:
    return min(int(attribute[:4]), _MAX_SPAN) if attribute and attribute.isdecimal() else 1
