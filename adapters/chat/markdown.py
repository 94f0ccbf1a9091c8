"""Reading Markdown, and cutting it where a reader would not mind."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from adapters.chat.messages import Table

Fits = Callable[[str], bool]

_CHINESE = re.compile(r"[\u3000-\u303f\u3400-\u9fff\uff00-\uffef]")
_DEEPEST = 19  # markdown-it drops what is nested further


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark expects spaces between words, and so would leave the stars in `**结论：**本月`."""
    start, known = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start], state.src[state.pos : state.pos + 1]
    if state.src[start : state.pos] == "**" and _CHINESE.search(before + after):
        for star in state.delimiters[known:]:
            star.open, star.close = bool(after.strip()), bool(before.strip())
    return True


# HTML is off, so that `<at id=all>` or `<!channel>` arrives as text and is escaped like any text.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_PARSER.inline.ruler.at("emphasis", _emphasis)

# From the best place to cut to the worst: list items, lines, sentences, words, anywhere but in an escape.
_SEAMS = tuple(
    re.compile(seam)
    for seam in (
        r"(?<=\n)(?=(?:[-*+]|\d+[.)]) )",
        r"(?<=\n)",
        r"(?<=[.!?] )|(?<=[。！？])",
        r"(?<= )",
        r"(?<=[^\\])",
        r"(?<=\\\\)",
    )
)


@lru_cache(maxsize=8)  # a page is measured and then drawn, each from its Markdown
def parse(markdown: str) -> SyntaxTreeNode:
    tokens = _PARSER.parse(markdown)
    if any(token.level >= _DEEPEST for block in tokens for token in (block, *(block.children or ()))):
        tokens = [Token("code_block", "code", 0, map=[0, 0], content=markdown)]
    return SyntaxTreeNode(tokens)


def address_of(link: SyntaxTreeNode) -> str:
    return str(link.attrs.get("href") or link.attrs.get("src") or "")


def table_of(node: SyntaxTreeNode, words: Callable[[SyntaxTreeNode], str]) -> Table:
    rows = [row.children for group in node.children for row in group.children]
    columns, *body = (tuple(map(words, row)) for row in rows)
    right = (index for index, cell in enumerate(rows[0]) if cell.attrs.get("style") == "text-align:right")
    return Table(columns, tuple(body), frozenset(right))


def split(markdown: str, fits: Fits) -> list[str]:
    """Cut Markdown into pieces that fit, between blocks unless one block alone is too long."""
    if fits(markdown):
        return [markdown]
    blocks = (piece for kind, source in _blocks(markdown) for piece in _split_block(kind, source, fits))
    return list(_pack(blocks, "\n\n", fits))


def split_plain(text: str, fits: Fits, seam: int = 0) -> list[str]:
    """Cut any text into pieces that fit and that join up to the same text."""
    if fits(text) or seam == len(_SEAMS):
        return [text]
    cuts = (cut for cut in _SEAMS[seam].split(text) if cut)
    return list(_pack((piece for cut in cuts for piece in split_plain(cut, fits, seam + 1)), "", fits))


def _blocks(markdown: str) -> Iterator[tuple[str, str]]:
    lines = re.split(r"\r\n?|\n", markdown)
    starts = [(node.type, node.map[0]) for node in parse(markdown).children if node.map]
    for (kind, start), (_, end) in pairwise([*starts, ("", len(lines))]):
        yield kind, "\n".join(lines[start:end]).strip("\n")


def _split_block(kind: str, source: str, fits: Fits) -> list[str]:
    """Each piece of a code block keeps its fences, and each piece of a table its header."""
    if fits(source):
        return [source]
    lines = source.split("\n")
    head, body, tail = "", source, ""
    if kind == "fence" and (fence := re.match(r" *(`+|~+)", source)):
        closed = len(lines) > 1 and lines[-1].strip().startswith(fence[1])
        head, body, tail = f"{lines[0]}\n", "\n".join(lines[1 : -1 if closed else None]), f"\n{fence[1]}"
    elif kind == "table":
        head, body = f"{lines[0]}\n{lines[1]}\n", "\n".join(lines[2:])
    if not fits(f"{head}…{tail}"):
        head, body, tail = "", source, ""
    pieces = split_plain(body, lambda piece: fits(head + piece + tail))
    return [head + piece.strip("\n") + tail for piece in pieces if piece.strip()]


def _pack(pieces: Iterable[str], joint: str, fits: Fits) -> Iterator[str]:
    """Join neighbours while they fit. `fits` can be costly, so the count is found by doubling."""
    left = list(pieces)
    start = 0
    while start < len(left):
        count, stride = 1, 1
        while stride and start + count < len(left):
            if fits(joint.join(left[start : start + count + stride])):
                count, stride = count + stride, stride * 2
            else:
                stride //= 2
        yield joint.join(left[start : start + count])
        start += count
