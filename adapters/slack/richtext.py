"""Markdown as Slack's rich text, in which a string is only ever a string: nothing in it can ping."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from markdown_it.tree import SyntaxTreeNode

from adapters.chat.markdown import address_of, parse, table_of
from adapters.chat.messages import Table
from adapters.slack.api import Json

Style = frozenset[str]
PLAIN: Style = frozenset()
BOLD: Style = frozenset({"bold"})
ITALIC: Style = frozenset({"italic"})

DEEPEST_INDENT = 6
LONGEST_LINK = 2_000

_STYLES = {"strong": "bold", "em": "italic", "s": "strike"}
_ADDRESS = re.compile(r"(https?://)([A-Za-z0-9][\w\-.~:/?#@!$&*+,;=%]*[\w/=#%-])", re.ASCII)


def from_markdown(markdown: str) -> Iterator[Json | Table]:
    """Rich text blocks, with the tables and dividers that have to stand between them."""
    for kind, nodes in groupby(parse(markdown).children, lambda n: n.type in {"table", "hr"}):
        if kind:
            yield from (
                table_of(node, _words) if node.type == "table" else {"type": "divider"} for node in nodes
            )
        elif elements := _joined(element for node in nodes for element in _elements(node, 0)):
            yield block(*elements)


def block(*elements: Json) -> Json:
    return {"type": "rich_text", "elements": list(elements)}


def section(spans: Iterable[Json], kind: str = "section") -> Json:
    return {"type": f"rich_text_{kind}", "elements": list(spans) or [_text(" ", PLAIN)]}


def spans(text: str, style: Style = PLAIN) -> Iterator[Json]:
    """Plain text, with its web addresses made clickable."""
    start = 0
    for address in _ADDRESS.finditer(text):
        if len(address[0]) <= LONGEST_LINK:
            # Slack does not fetch a link whose label is its address less the scheme. That matters
            # because an edit, unlike a post, has no way to turn previews off.
            yield _text(text[start : address.end(1)], style)
            yield _text(address[2], style) | {"type": "link", "url": address[0]}
            start = address.end()
    if text[start:]:
        yield _text(text[start:], style)


def preformatted(text: str) -> Json:
    return section([_text(text, PLAIN)] if text else [], "preformatted")


def _text(text: str, style: Style) -> Json:
    return {"type": "text", "text": text} | ({"style": dict.fromkeys(sorted(style), True)} if style else {})


def _joined(elements: Iterable[Json]) -> list[Json]:
    """Slack leaves no gap between sections, so paragraphs share one."""
    joined: list[Json] = []
    for element in elements:
        if joined and joined[-1]["type"] == element["type"] == "rich_text_section":
            joined[-1]["elements"] += [_text("\n\n", PLAIN), *element["elements"]]
        else:
            joined.append(element)
    return joined


def _elements(node: SyntaxTreeNode, depth: int) -> Iterator[Json]:
    match node.type:
        case "fence" | "code_block":
            yield preformatted(node.content.rstrip("\n"))
        case "bullet_list" | "ordered_list":
            yield from _list(node, depth)
        case "blockquote":
            yield section(_inline(node, PLAIN), "quote")
        case _:
            if content := list(_inline(node, PLAIN)):
                # Or it would sit closer to the list above than to its own text.
                gap = (
                    node.type == "heading" and node.previous_sibling and "list" in node.previous_sibling.type
                )
                yield section([_text("\n", PLAIN), *content] if gap else content)


def _list(node: SyntaxTreeNode, depth: int) -> Iterator[Json]:
    """Slack's lists do not nest: a deeper list interrupts its parent, which then resumes."""
    items: list[Json] = []
    for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
        inner = _joined(element for child in item.children for element in _elements(child, depth + 1))
        items.append(inner.pop(0) if inner and inner[0]["type"] == "rich_text_section" else section([]))
        if inner or item is node.children[-1]:
            run = {"type": "rich_text_list", "indent": min(depth, DEEPEST_INDENT), "elements": items}
            if node.type == "ordered_list":
                yield run | {"style": "ordered", "offset": max(number - len(items), 0)}
            else:
                yield run | {"style": "bullet"}
            yield from inner
            items = []


def _inline(node: SyntaxTreeNode, style: Style) -> Iterator[Json]:
    match node.type:
        case "text":
            yield from spans(node.content, style)
        case "code_inline" | "fence" | "code_block":
            yield _text(node.content.rstrip("\n") or " ", style | {"code"})
        case "softbreak" | "hardbreak":
            yield _text("\n", PLAIN)
        case "link" | "image":
            address, label = address_of(node), _words(node)
            if node.markup == "autolink" or label == address:
                yield from spans(label, style)
            else:
                yield from spans(f"{label} ({address})" if label and address else label or address, style)
        case "heading":
            yield from _children(node, style | BOLD)
        case "blockquote" | "list_item" | "bullet_list" | "ordered_list" | "table" | "thead" | "tbody":
            yield from _children(node, style, between="\n")
        case "tr":
            yield from _children(node, style, between=" | ")
        case _:
            yield from _children(node, style | {_STYLES[node.type]} if node.type in _STYLES else style)


def _children(node: SyntaxTreeNode, style: Style, between: str = "") -> Iterator[Json]:
    for index, child in enumerate(node.children):
        if index and between:
            yield _text(between, PLAIN)
        if child.type == "list_item":
            yield _text(f"{child.info}. " if child.info else "• ", PLAIN)
        yield from _inline(child, style)


def _words(node: SyntaxTreeNode) -> str:
    return "".join(span["text"] for span in _children(node, PLAIN))
