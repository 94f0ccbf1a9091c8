"""From the agent's Answer to a Reply. Tables are drawn from the rows, never from the model's words."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from datetime import date, tzinfo
from functools import partial
from pathlib import Path
from urllib.parse import quote

from adapters.chat.messages import (
    Button,
    Buttons,
    Card,
    File,
    Note,
    NotMade,
    Part,
    Reply,
    Table,
    Text,
    shorten,
)
from agent.abilities.artifacts import sentences as artifact_words
from agent.conversation.events import Answer, Citation, Listing, Progress
from agent.core.errors import InputRefused
from agent.core.scope import Scope
from agent.crm.labels import table_name
from agent.crm.labels.sheet import Sheet
from agent.crm.people import Person
from agent.crm.reader import Organisation
from agent.text.display import as_text
from agent.text.language import Language, Sentences
from bot.turn.spreadsheets import sheet_as_csv

MAX_TEXT = 40_000
MAX_TABLES = 3
MAX_ROWS = 20
MAX_COLUMNS = 8
MAX_CELL = 200
MAX_QUOTE = 200
MAX_NAMED_TABLES = 5

Cards = Callable[[Answer, Language], Iterable[Part]]


def growing(progress: Progress, turn_id: str, say: Sentences) -> Reply:
    stop = Buttons((Button(say("buttons.stop"), "stop", turn_id),))
    return Reply((Text(progress.text[:MAX_TEXT]), stop) if progress.text.strip() else (stop,), progress.step)


def as_json(answer: Answer, files: Sequence[Path]) -> dict[str, object]:
    results = [listing.result for listing in answer.listings]
    return {
        "text": answer.text,
        "tables": [{"columns": each.columns, "rows": each.rows, "sql": each.sql} for each in results],
        "sources": [
            *(f"CRM query over {', '.join(each.tables) or 'no table'}" for each in results),
            *(" · ".join(filter(None, (each.source, each.where, each.url))) for each in _used(answer)),
        ],
        "files": list(map(str, files)),
        "answered_by": answer.answered_by,
        "summary": answer.summary and asdict(answer.summary),
        "choices": list(map(asdict, answer.choices)),
        "notes": answer.notes,
        "proposals": [
            {
                "id": each.id,
                "changes": list(map(asdict, each.changes)),
                "reminders": list(map(asdict, each.reminders)),
                "left_out": each.left_out,
            }
            for each in answer.proposals
        ],
    }


def sql_of(answer: Answer, say: Sentences) -> Reply:
    parts: list[Part] = []
    for result in (listing.result for listing in answer.listings):
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", result.sql))])
        parts += [
            Text(f"{fence}sql\n{result.sql}\n{fence}"),
            Note(say("click.sql", count=f"{len(result.rows):,}{'+' * result.truncated}")),
        ]
    return Reply.of(*parts)


def body(answer: Answer, currency: str | None, say: Sentences, cards: Sequence[Cards] = ()) -> Iterator[Part]:
    yield Text(shorten(answer.text, MAX_TEXT))
    if summary := answer.summary:
        yield Card(summary.title, summary.subtitle, summary.facts)
    worth_a_table = [each for each in answer.listings if each.shown and _cell_count(each) > 1]
    for position, listing in enumerate(worth_a_table[-MAX_TABLES:], 1):
        name = f"{say('file_name')}{f'-{position}' if position > 1 else ''}.csv"
        yield from _table(listing, currency, name, say)
    for cards_of in reversed(cards):
        yield from cards_of(answer, say.language)
    yield from (_cited(number, each) for number, each in enumerate(_used(answer), 1))
    yield from map(Note, answer.notes)


def footer(
    answer: Answer, scope: str, organisation: Organisation, today: date, zone: tzinfo | None, say: Sentences
) -> str:
    tables = sorted({table for listing in answer.listings for table in listing.result.tables})
    if answer.listings:
        return provenance(tables, scope, organisation, today, zone, say)
    return say("footer.made_up") if organisation.made_up and _used(answer) else ""


def provenance(
    tables: Sequence[str],
    scope: str | None,
    organisation: Organisation,
    today: date,
    zone: tzinfo | None,
    say: Sentences,
) -> str:
    """Where the figures came from, whose they are, and how old."""
    names = [table_name(each, say.language) for each in tables[:MAX_NAMED_TABLES]]
    named = say.entry("comma").join(names) + ("…" if len(tables) > MAX_NAMED_TABLES else "")
    facts = [say("footer.source", tables=named)] if tables else []
    facts += [say("footer.scope", scope=scope)] if scope else []
    if organisation.made_up:
        facts.append(say("footer.made_up"))
    elif imported := organisation.refreshed_at:
        # Of an earlier export often only the day is known, and noon stands in for its time.
        moment = imported.astimezone(zone)
        is_exact = moment.date() == today or organisation.synced_since
        day = f"{moment:%Y-%m-%d %H:%M}" if is_exact else moment.date()
        facts.append(say("footer.imported", day=day))
    return " · ".join(facts)


def scope_in_words(person: Person, scope: Scope, team: str | None, say: Sentences) -> str:
    if scope.owners is None:
        return say("scope.everything")
    if scope.owners == frozenset([person.id]):
        return say("scope.own", name=person.name)
    return say("scope.bound", team=team) if team else say("scope.team", name=person.name)


def attachment(name: str, make: Callable[[], bytes], language: Language, what: str = "file") -> File:
    """If it cannot be made or uploaded, the person is told why."""

    def made() -> bytes:
        try:
            return make()
        except InputRefused as error:
            raise NotMade(str(error)) from error

    return File(name, make=made, if_unsent=artifact_words(language)(f"unsent.{what}", name=name))


def _used(answer: Answer) -> list[Citation]:
    return [each for each in answer.citations if each.used]


def _cited(position: int, citation: Citation) -> Part:
    source, where = shorten(citation.source, MAX_QUOTE), shorten(citation.where, MAX_QUOTE)
    if citation.url.startswith(("https://", "http://")):
        link = f"[{as_text(source)}](<{quote(citation.url, safe=':/?#@!$&*+,;=%~')}>)"
        return Text(" · ".join(filter(None, (f"\\[{position}\\] {link}", as_text(where)))))
    return Note(" · ".join(filter(None, (f"[{position}] {source}", where))))


def _cell_count(listing: Listing) -> int:
    return len(listing.result.rows) * len(listing.result.columns)


def _table(listing: Listing, currency: str | None, file_name: str, say: Sentences) -> Iterator[Part]:
    result, sheet = listing.result, Sheet.of(listing.result, listing.labels, say.language, currency)
    columns, rows = sheet.columns, sheet.texts(MAX_ROWS)
    yield Table(
        tuple(shorten(heading, MAX_CELL) for heading in sheet.headings[:MAX_COLUMNS]),
        tuple(tuple(shorten(text, MAX_CELL) for text in row[:MAX_COLUMNS]) for row in rows),
        frozenset(position for position, each in enumerate(columns[:MAX_COLUMNS]) if each.is_numeric),
        listing.title,
    )
    if len(columns) > MAX_COLUMNS:
        yield Note(say("more_columns", shown=MAX_COLUMNS, count=len(columns)))
    if len(result.rows) > len(rows) or result.truncated:
        yield Note(
            say("cut_rows" if result.truncated else "more_rows", shown=len(rows), count=len(result.rows))
        )
    elif len(columns) > MAX_COLUMNS or any(len(text) > MAX_CELL for row in rows for text in row):
        yield Note(say("in_full"))
    else:
        return
    yield attachment(file_name, partial(sheet_as_csv, sheet), say.language)
