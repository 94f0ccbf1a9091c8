"""A file as a page for the sandboxed frame."""

import base64
import csv
import io
from collections.abc import Sequence
from contextlib import suppress
from html import escape

from adapters.messages import File
from agent.artifacts.artifact import Artifact
from agent.artifacts.wording import sentences as artifact_sentences
from agent.formatting import cell_text
from agent.language import Language
from bot.artifacts.files import content_of
from bot.artifacts.presenting import artifact_parts
from bot.console.wording import sentences
from bot.turns import Turn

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
p { margin: 12px }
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
        result = artifact.rows
        rows = [list(map(cell_text, result.columns, row)) for row in result.rows]
        return _table(artifact.title, result.columns, rows, language)
    if form == "csv":
        with suppress(csv.Error):  # a cell is too long to read
            columns, *rows = csv.reader(io.StringIO(file.content.decode("utf-8-sig"), newline=""))
            return _table(stem, columns, rows, language)
    return None


def _artifact_of(file: File, turn: Turn) -> Artifact | None:
    for artifact in turn.answer.artifacts:
        parts = artifact_parts(artifact, turn.language)
        if any(isinstance(part, File) and part.name == file.name for part in parts):
            return artifact
    return None


def _table(title: str, columns: Sequence[str], rows: Sequence[Sequence[str]], language: Language) -> bytes:
    def line(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    lines = line("th", columns) + "".join(line("td", row) for row in rows[:MOST_ROWS])
    cut = sentences(language)("first_rows", shown=MOST_ROWS, count=len(rows)) if len(rows) > MOST_ROWS else ""
    return _page(title, f"<table>{lines}</table><p>{cut}</p>")


def _page(title: str, body: str) -> bytes:
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{_STYLE}</style>'
    return f"<!doctype html>{head}{body}".encode(errors="replace")
