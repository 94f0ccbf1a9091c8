"""An artifact as a card, a picture or a file. Files are made when they are sent, after the words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from adapters.chat import markdown
from adapters.chat.messages import Card, File, Note, Part, Table
from agent.abilities.artifacts import sentences
from agent.conversation.artifact import FORMATS, IN_CHAT, Artifact
from agent.conversation.events import Answer
from agent.text.language import Language, Sentences
from bot.features.artifacts.files import content_of
from bot.turn.replies import attachment

LONGEST_CARD = 1_800  # characters: an email fits, and is copied straight from the chat
PREVIEW = 500
MOST_ROWS, PREVIEW_ROWS = 10, 5
MOST_COLUMNS = 8
LONGEST_CELL = 200

_LAST_HEADING = re.compile(r"\n+#+ .*$")


def artifact_cards(answer: Answer, language: Language) -> Iterator[Part]:
    for artifact in answer.artifacts:
        yield from artifact_parts(artifact, language)


def artifact_parts(artifact: Artifact, language: Language) -> list[Part]:
    say = sentences(language)
    parts = list(_PARTS[artifact.kind](artifact, say))
    if artifact.unverified:  # outside the card, so that it is not copied with the draft
        parts.append(Note("⚠️ " + say("unverified", figures=say.entry("comma").join(artifact.unverified))))
    return parts


def _document(artifact: Artifact, say: Sentences) -> Iterator[Part]:
    text = artifact.content
    if artifact.format == IN_CHAT or (len(text) <= LONGEST_CARD and not artifact.format):
        yield _card(artifact, say, text)
        return
    pieces = markdown.split(text[: 4 * PREVIEW], lambda piece: len(piece) <= PREVIEW)
    opening = "\n\n".join(pieces[: 2 if len(pieces[0]) < PREVIEW // 4 else 1])  # more than a heading
    file = _file(artifact, say)
    yield _card(artifact, say, opening if opening == text else _LAST_HEADING.sub("", opening) + "\n\n…")
    yield Note(say("preview", name=file.name))
    yield file


def _table(artifact: Artifact, say: Sentences) -> Iterator[Part]:
    result, sheet = artifact.rows, artifact.sheet(say.language)
    texts = sheet.texts(MOST_ROWS)
    is_long = len(result.rows) > MOST_ROWS
    is_wide = len(sheet.columns) > MOST_COLUMNS or any(len(t) > LONGEST_CELL for row in texts for t in row)
    columns, texts = sheet.columns[:MOST_COLUMNS], texts[: PREVIEW_ROWS if is_long else None]
    yield _card(artifact, say)
    yield Table(
        tuple(each.heading[:LONGEST_CELL] for each in columns),
        tuple(tuple(text[:LONGEST_CELL] for text in row[:MOST_COLUMNS]) for row in texts),
        frozenset(n for n, each in enumerate(columns) if each.is_numeric),
    )
    if is_long or is_wide or artifact.format:
        file, count = _file(artifact, say), f"{len(result.rows):,}"
        yield Note(say("first_rows" if is_long else "preview", shown=len(texts), count=count, name=file.name))
        yield file
    if result.truncated:
        yield Note(say("cut", count=len(result.rows)))


def _chart(artifact: Artifact, say: Sentences) -> Iterator[Part]:
    yield _file(artifact, say)  # the picture has its title


def _dashboard(artifact: Artifact, say: Sentences) -> Iterator[Part]:
    from bot.features.artifacts.pages import headlines

    file = _file(artifact, say)
    yield replace(_card(artifact, say), fields=headlines(artifact, say.language))
    yield Note(say("open_dashboard", name=file.name))
    yield file


_PARTS = {"document": _document, "table": _table, "chart": _chart, "dashboard": _dashboard}


def _card(artifact: Artifact, say: Sentences, body: str = "") -> Card:
    version = [say("version", version=artifact.version)] if artifact.version > 1 else []
    letter = artifact.letter
    reader = (
        [say("for_customer" if letter.customer else "for_outside", name=letter.customer)] if letter else []
    )
    return Card(artifact.title, " · ".join([say(f"kinds.{artifact.kind}"), *reader, *version]), body=body)


def _file(artifact: Artifact, say: Sentences) -> File:
    form = artifact.format if artifact.format in FORMATS[artifact.kind] else FORMATS[artifact.kind][0]
    stem = re.sub(r"\W+", "-", artifact.title)[:60].strip("-") or say(f"kinds.{artifact.kind}")
    name = f"{stem}{f'-v{artifact.version}' if artifact.version > 1 else ''}.{form}"
    what = "document" if artifact.kind == "document" else "artifact"
    return attachment(name, partial(content_of, artifact, form, say), say.language, what)
