"""A file as a page for the sandboxed frame."""

import base64
import csv
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from html import escape
from itertools import zip_longest

from adapters.chat.messages import File
from agent.abilities.artifacts import sentences as artifact_sentences
from agent.conversation.artifact import Artifact
from agent.crm.labels.sheet import Column, Sheet
from agent.text.language import Language
from bot.features.artifacts.cards import artifact_cards
from bot.features.artifacts.files import content_of
from bot.http.console.words import sentences
from bot.turn.spreadsheets import sheet_as_csv
from bot.turn.store import Turn

MOST_ROWS = 200

# The sandbox holds also when the page is opened outside its frame.
POLICY = (
    "sandbox allow-popups allow-popups-to-escape-sandbox; default-src 'none'; img-src data:; "
    "style-src 'unsafe-inline'; frame-ancestors 'self'; base-uri 'none'; form-action 'none'"
)
_STYLE = """
body { margin: 0; background: white; color: #151a26; font: 13px/1.5 system-ui, sans-serif }
img { display: block; width: 100% }
table { width: max-content; min-width: 100%; border-collapse: collapse }
th, td { max-width: 440px; padding: 7px 12px; border: 1px solid #e1e5ed; text-align: left }
th { position: sticky; top: 0; background: #f5f6f9 }
p { margin: 12px; color: #586174 }
.figure { text-align: right; font-variant-numeric: tabular-nums }
body:has(table) { display: flex; flex-direction: column; height: 100vh }
/* A shadow at the right edge, which a white patch that scrolls with the table covers at its end. */
div { overflow: auto; background: linear-gradient(white 0 0) right / 28px 100% no-repeat local,
  linear-gradient(to left, #151a2655, transparent) right / 24px 100% no-repeat }
"""


def page_of(file: File, turn: Turn | None) -> bytes | None:
    stem, _, form = file.name.rpartition(".")
    language = turn.language if turn else "en"
    if form == "html":
        return file.content
    if file.is_picture:
        source = f"data:image/png;base64,{base64.b64encode(file.content).decode()}"
        return _page(stem, f'<img alt="{escape(stem)}" src="{source}">')
    artifact = _artifact_of(file, turn) if turn else None
    if artifact and artifact.kind == "document":
        return content_of(artifact, "html", artifact_sentences(language))
    if artifact:
        return _table(artifact.title, artifact.sheet(language), language)
    if form == "csv":
        with suppress(csv.Error):  # a cell is too long to read
            return _table(stem, (turn and _sheet_of(file, turn)) or _read(file), language)
    return None


def _sheet_of(file: File, turn: Turn) -> Sheet | None:
    """The table that the file was made from. A CSV does not say which figures are money."""
    sheets = (
        Sheet.of(each.result, each.labels, turn.language, turn.currency) for each in turn.answer.listings
    )
    return next((each for each in sheets if sheet_as_csv(each) == file.content), None)


def _read(file: File) -> Sheet:
    rows = csv.reader(io.StringIO(file.content.decode("utf-8-sig"), newline=""))
    columns = (
        Column(name, name, None, tuple(re.sub(r"^(-?\d+)\.0$", r"\1", cell) for cell in cells))
        for name, *cells in zip_longest(*rows, fillvalue="")
    )
    return Sheet(tuple(columns), None)


def _artifact_of(file: File, turn: Turn) -> Artifact | None:
    for artifact in turn.answer.artifacts:
        parts = artifact_cards(replace(turn.answer, artifacts=(artifact,)), turn.language)
        if any(isinstance(part, File) and part.name == file.name for part in parts):
            return artifact
    return None


def _table(title: str, sheet: Sheet, language: Language) -> bytes:
    def line(tag: str, texts: Sequence[str]) -> str:
        cells = (f"<{tag}{kind}>{escape(text)}</{tag}>" for kind, text in zip(kinds, texts, strict=True))
        return f"<tr>{''.join(cells)}</tr>"

    say, count = sentences(language), len(sheet.rows)
    kinds = [' class="figure"' if each.is_numeric else "" for each in sheet.columns]
    lines = line("th", sheet.headings) + "".join(line("td", row) for row in sheet.texts(MOST_ROWS))
    rows = say("first_rows" if count > MOST_ROWS else "rows", shown=MOST_ROWS, count=count)
    size = f"{say('columns', count=len(kinds))} · {rows}"
    return _page(title, f'<p>{size}</p><div tabindex="0"><table>{lines}</table></div>')


def _page(title: str, body: str) -> bytes:
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{_STYLE}</style>'
    return f"<!doctype html>{head}{body}".encode(errors="replace")
