"""Markdown as a card renders it. It is written afresh from the tree, so that only our markup is live."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from urllib.parse import quote

from markdown_it.tree import SyntaxTreeNode

from adapters.chat.markdown import address_of, parse, table_of
from adapters.chat.messages import Table
from adapters.chat.plain_text import words_of

_MOST_MARKDOWN_TABLES = 3

# Markup anywhere; an emoji's `:NAME:`; what would open a list or underline a heading.
_SPECIAL = re.compile(r"[&<>*_~`\[\]\\#|$!]|:(?=[A-Za-z]\w*:)|^[-+=]|^\d+[.)](?=\s|$)")
_WEB_ADDRESS = re.compile(r"(https?://[A-Za-z0-9][\w\-.~:/?#@!$&*+,;=%]*[\w/#=])", re.ASCII)
_LIVE_IN_CODE = re.compile(r"[<`]|\]\(")
_PERSON_TAG = re.compile(r"<(?=\s*/?\s*(?:at|person)\b)", re.IGNORECASE)


def escape(text: str) -> str:
    """One line that shows as typed. Cards take character references, and no backslash escapes."""
    return _SPECIAL.sub(lambda found: f"{found[0][:-1]}&#{ord(found[0][-1])};", re.sub(r"[\r\n]+", " ", text))


def escape_lines(text: str) -> list[str]:
    return [escape(line.strip()) for line in text.splitlines() if line.strip()]


@lru_cache(maxsize=32)  # a page is measured in several forms before it is sent
def sections(markdown: str) -> tuple[str | Table, ...]:
    """Runs of card Markdown, and the tables between them."""
    found: list[str | Table] = []
    for are_tables, run in groupby(parse(markdown).children, lambda node: node.type == "table"):
        nodes = list(run)
        found += [table_of(node, words_of) for node in nodes] if are_tables else [_blocks(nodes)]
    return tuple(filter(None, found))


def flowing(markdown: str) -> str:
    """All in one text, for the element that is streamed."""
    pieces, tables = [], 0
    for section in sections(markdown):
        if isinstance(section, Table):
            tables += 1
            section = _markdown_table(section) if tables <= _MOST_MARKDOWN_TABLES else table_lines(section)
        pieces.append(section)
    return "\n\n".join(pieces)


def table_lines(table: Table) -> str:
    return "\n".join(escape(" | ".join(row).strip()) for row in (table.columns, *table.rows))


def _markdown_table(table: Table) -> str:
    rule = ["--:" if index in table.numeric else "---" for index in range(len(table.columns))]
    header, *rows = ([escape(cell) for cell in row] for row in (table.columns, *table.rows))
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def _blocks(nodes: Iterable[SyntaxTreeNode]) -> str:
    return "\n\n".join(filter(None, map(_block, nodes)))


def _block(node: SyntaxTreeNode) -> str:
    match node.type:
        case "heading":
            # The larger headings fill a phone's screen.
            return ("#### " if node.tag in ("h1", "h2") else "##### ") + _inlines(node).replace("\n", " ")
        case "bullet_list":
            return "\n".join(_item("- ", item) for item in node.children)
        case "ordered_list":
            numbered = enumerate(node.children, int(node.attrs.get("start", 1)))
            return "\n".join(_item(f"{number}{node.markup} ", item) for number, item in numbered)
        case "blockquote":
            return "\n".join(f"> {line}" for line in _blocks(node.children).split("\n"))
        case "fence" | "code_block":
            return _code_block(node)
        case "hr":
            return "---"
        case "table":
            return table_lines(table_of(node, words_of))
        case _:
            return _inlines(node)


def _item(marker: str, item: SyntaxTreeNode) -> str:
    if len(item.children) > 1:
        marker = marker.ljust(4)  # cards nest by four spaces
    return marker + _blocks(item.children).replace("\n", "\n" + " " * len(marker))


def _code_block(node: SyntaxTreeNode) -> str:
    # References are not resolved in code. In case mentions are, a zero-width space breaks their tags.
    code = _PERSON_TAG.sub("<\u200b", node.content.rstrip("\n"))
    fence = max(["``", *re.findall("`+", code)], key=len) + "`"
    language = node.info.strip() if re.fullmatch(r"\w{1,20}", node.info.strip()) else ""
    return f"{fence}{language}\n{code}\n{fence}"


def _inlines(node: SyntaxTreeNode) -> str:
    return "".join(map(_inline, node.children))


def _inline(node: SyntaxTreeNode) -> str:
    match node.type:
        case "text":
            pieces = _WEB_ADDRESS.split(node.content)
            return "".join(_link(piece) if index % 2 else escape(piece) for index, piece in enumerate(pieces))
        case "softbreak" | "hardbreak":
            return "\n"
        case "strong" | "em" | "s":
            return f"{node.markup}{_inlines(node)}{node.markup}"
        case "code_inline":
            return escape(node.content) if _LIVE_IN_CODE.search(node.content) else f"`{node.content}`"
        case "link" | "image":
            # The label is never the link, so a reader always sees where a tap leads.
            address, label = address_of(node), "".join(map(words_of, node.children))
            return f"{escape(label)} ({_link(address)})" if label and label != address else _link(address)
        case _:
            return _inlines(node)


def _link(address: str) -> str:
    if not address.lower().startswith(("http://", "https://")):
        return escape(address)
    # `&#60;` in the address must not be resolved either.
    target = re.sub(r"&(?=#?\w+;)", "%26", quote(address, safe="%/:?#@!$&*+,;=~"))
    return f"[{escape(address)}]({target})"
