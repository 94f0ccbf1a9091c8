"""Documents and dashboards as one HTML file, which runs no script and loads nothing."""

import base64
import hashlib
from collections.abc import Sequence
from html import escape
from pathlib import Path

from markdown_it.tree import SyntaxTreeNode

from adapters.chat.markdown import parse
from agent.abilities.artifacts.chart_process import CHART_PROCESS
from agent.abilities.artifacts.charts import Plot
from agent.abilities.artifacts.specs import Tile, read_tiles
from agent.conversation.artifact import Artifact, printable
from agent.crm.labels import Labels
from agent.crm.labels.sheet import Sheet
from agent.text.language import Language, Sentences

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


def headlines(artifact: Artifact, language: Language) -> tuple[tuple[str, str], ...]:
    """A dashboard's single figures, with their labels."""
    found = []
    for tile in (each for each in read_tiles(artifact.content) if _is_headline(each, artifact)):
        sheet = _sheet(tile, artifact, language)
        for heading, text in zip(sheet.headings, sheet.texts()[0], strict=True):
            found.append((f"{tile.title} · {heading}" if len(sheet.columns) > 1 else tile.title, text[:200]))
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


def _sheet(tile: Tile, artifact: Artifact, language: Language) -> Sheet:
    known = artifact.labels_of(tile.sql_id)
    labels = Labels(known.headings, {**known.formats, **tile.formats})
    return Sheet.of(artifact.sources[tile.sql_id], labels, language, artifact.currency)


def _tile(tile: Tile, artifact: Artifact, say: Sentences) -> str:
    result, sheet = artifact.sources[tile.sql_id], _sheet(tile, artifact, say.language)
    if tile.chart:
        svg = CHART_PROCESS.draw(Plot.of(tile.chart, artifact, say.language, tile.sql_id).vega_lite(), "svg")
        picture = f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
        inside = f'<img alt="{escape(tile.title)}" src="{picture}">'
    elif _is_headline(tile, artifact):
        labels = sheet.headings if len(sheet.columns) > 1 else ("",)
        figures = zip(labels, sheet.texts()[0], strict=True)
        inside = "".join(
            f"<p><b>{escape(text)}</b><small>{escape(label)}</small></p>" for label, text in figures
        )
    else:
        inside = _table(sheet) if result.rows else f"<p>{say('no_rows')}</p>"
    cut = f"<small>{say('cut', count=len(result.rows))}</small>" if result.truncated else ""
    source = f"<details><summary>{say('source')}</summary><pre>{escape(result.sql)}</pre></details>"
    return f"<section><h2>{escape(tile.title)}</h2>{inside}{cut}{source}</section>"


def _table(sheet: Sheet) -> str:
    classes = [' class="figure"' if each.is_numeric else "" for each in sheet.columns]

    def line(tag: str, cells: Sequence[str]) -> str:
        drawn = (f"<{tag}{kind}>{escape(cell)}</{tag}>" for kind, cell in zip(classes, cells, strict=True))
        return f"<tr>{''.join(drawn)}</tr>"

    rows = "".join(line("td", row) for row in sheet.texts())
    return f'<div class="rows"><table>{line("th", sheet.headings)}{rows}</table></div>'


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
