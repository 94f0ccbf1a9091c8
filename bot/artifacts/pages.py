"""Documents and dashboards as one HTML file, which runs no script and loads nothing."""

import base64
import hashlib
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from markdown_it.tree import SyntaxTreeNode

from adapters.markdown import parse
from agent.artifacts.artifact import Artifact, printable
from agent.artifacts.charts import Plot
from agent.artifacts.easel import EASEL
from agent.artifacts.specs import Tile, read_tiles
from agent.artifacts.wording import shown_as
from agent.crm.database import Result
from agent.language import Sentences

MOST_HEADLINES = 4  # in one tile

_STYLE = Path(__file__).with_name("page.css").read_text("utf-8")
_STYLE_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
_POLICY = (
    f"default-src 'none'; img-src data:; style-src 'sha256-{_STYLE_HASH}'; "
    "base-uri 'none'; form-action 'none'"
)


def document(markdown: str, title: str, say: Sentences) -> bytes:
    return _page(title, f"<article>{_html(parse(markdown))}</article>", say)


def dashboard(artifact: Artifact, say: Sentences) -> bytes:
    tiles = read_tiles(artifact.content)
    top = "".join(_tile(each, artifact, say) for each in tiles if _is_headline(each, artifact))
    rest = "".join(_tile(each, artifact, say) for each in tiles if not _is_headline(each, artifact))
    grids = f'<div class="tiles headlines">{top}</div><div class="tiles">{rest}</div>'
    return _page(artifact.title, f"<main><h1>{escape(artifact.title)}</h1>{grids}</main>", say)


def headlines(artifact: Artifact) -> tuple[tuple[str, str], ...]:
    """A dashboard's single figures, with their labels."""
    found = []
    for tile in (each for each in read_tiles(artifact.content) if _is_headline(each, artifact)):
        result = artifact.sources[tile.sql_id]
        for column, text in zip(result.columns, next(_texts(tile, artifact)), strict=True):
            found.append((f"{tile.title} · {column}" if len(result.columns) > 1 else tile.title, text[:200]))
    return tuple(found)


def _page(title: str, body: str, say: Sentences) -> bytes:
    return printable(
        f'<!doctype html><html lang="{say.language}"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta http-equiv="x-dns-prefetch-control" content="off">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style></head><body>{body}</body></html>"
    ).encode()


def _is_headline(tile: Tile, artifact: Artifact) -> bool:
    result = artifact.sources[tile.sql_id]
    return not tile.chart and len(result.rows) == 1 and len(result.columns) <= MOST_HEADLINES


def _texts(tile: Tile, artifact: Artifact) -> Iterator[list[str]]:
    result = artifact.sources[tile.sql_id]
    for row in result.records():
        yield [
            shown_as(tile.formats.get(name), name, row[name], artifact.currency) for name in result.columns
        ]


def _tile(tile: Tile, artifact: Artifact, say: Sentences) -> str:
    result = artifact.sources[tile.sql_id]
    if tile.chart:
        svg = EASEL.draw(Plot(tile.chart, result, say.language, artifact.currency).vega_lite(), "svg")
        picture = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
        inside = f'<img alt="{escape(tile.title)}" src="{picture}">'
    elif _is_headline(tile, artifact):
        labels = result.columns if len(result.columns) > 1 else ("",)
        figures = zip(labels, next(_texts(tile, artifact)), strict=True)
        inside = "".join(
            f"<p><b>{escape(text)}</b><small>{escape(label)}</small></p>" for label, text in figures
        )
    else:
        inside = _table(result, _texts(tile, artifact)) if result.rows else f"<p>{say('no_rows')}</p>"
    cut = f"<small>{say('cut', count=len(result.rows))}</small>" if result.truncated else ""
    source = f"<details><summary>{say('source')}</summary><pre>{escape(result.sql)}</pre></details>"
    return f"<section><h2>{escape(tile.title)}</h2>{inside}{cut}{source}</section>"


def _table(result: Result, texts: Iterator[list[str]]) -> str:
    is_text = [any(isinstance(cell, str) for cell in column) for column in zip(*result.rows, strict=True)]
    classes = ["" if each else ' class="figure"' for each in is_text]

    def line(tag: str, cells: Sequence[str]) -> str:
        drawn = (f"<{tag}{kind}>{escape(cell)}</{tag}>" for kind, cell in zip(classes, cells, strict=True))
        return f"<tr>{''.join(drawn)}</tr>"

    rows = "".join(line("td", row) for row in texts)
    return f'<div class="rows"><table>{line("th", result.columns)}{rows}</table></div>'


def _html(node: SyntaxTreeNode) -> str:
    """An image is shown as a link to it."""
    inner = "".join(map(_html, node.children))
    match node.type:
        case "root" | "inline":
            return inner
        case "text":
            return escape(node.content)
        case "code_inline" | "code_block" | "fence":
            tag = "code" if node.type == "code_inline" else "pre"
            return f"<{tag}>{escape(node.content)}</{tag}>"
        case "softbreak" | "hardbreak" | "hr":
            return f"<{node.tag}>"
        case "link" | "image":
            address = escape(str(node.attrs.get("href") or node.attrs.get("src")))
            is_safe = address.startswith(("https://", "http://", "mailto:"))
            return f'<a rel="noreferrer" href="{address}">{inner or address}</a>' if is_safe else inner
        case _:
            start = f' start="{int(node.attrs["start"])}"' if "start" in node.attrs else ""
            kind = ' class="figure"' if node.attrs.get("style") == "text-align:right" else ""
            return inner if node.hidden else f"<{node.tag}{start}{kind}>{inner}</{node.tag}>"
