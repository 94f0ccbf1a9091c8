"""A file as a page for the sandboxed frame."""

import base64
import csv
import io
from collections.abc import Sequence
from html import escape

from adapters.messages import File
from agent.artifacts.artifact import Artifact
from agent.artifacts.wording import sentences as artifact_sentences
from agent.formatting import as_text, cell_text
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


def page_of(file: File, turn: Turn | None) -> bytes | None:
    stem, _, form = file.name.rpartition(".")
    language = turn.language if turn else "en"
    if form == "html":
        return file.content
    if file.is_picture:
        return _picture(file, stem)
    artifact = _artifact_of(file, turn) if turn else None
    if artifact and artifact.kind == "document":
        return content_of(artifact, "html", artifact_sentences(language))
    if artifact:
        result = artifact.rows
        rows = [list(map(cell_text, result.columns, row)) for row in result.rows]
        return _table(artifact.title, result.columns, rows, language)
    if form == "csv":
        columns, *rows = csv.reader(io.StringIO(file.content.decode("utf-8-sig"), newline=""))
        return _table(stem, columns, rows, language)
    return None


def _artifact_of(file: File, turn: Turn) -> Artifact | None:
    for artifact in turn.answer.artifacts:
        parts = artifact_parts(artifact, turn.language)
        if any(isinstance(part, File) and part.name == file.name for part in parts):
            return artifact
    return None


def _picture(file: File, title: str) -> bytes:
    source = f"data:image/png;base64,{base64.b64encode(file.content).decode()}"
    return (
        f'<!doctype html><meta charset="utf-8"><title>{escape(title)}</title>'
        "<style>body { margin: 0; background: white } img { display: block; width: 100% }</style>"
        f'<img alt="{escape(title)}" src="{source}">'
    ).encode()


def _table(title: str, columns: Sequence[str], rows: Sequence[Sequence[str]], language: Language) -> bytes:
    from bot.artifacts.pages import document

    head, *body = (f"| {' | '.join(map(as_text, row))} |" for row in (columns, *rows[:MOST_ROWS]))
    lines = [f"# {as_text(title)}", "", head, "|---" * len(columns) + "|", *body, ""]
    if len(rows) > MOST_ROWS:
        lines.append(sentences(language)("first_rows", shown=MOST_ROWS, count=len(rows)))
    return document("\n".join(lines), title, artifact_sentences(language))
