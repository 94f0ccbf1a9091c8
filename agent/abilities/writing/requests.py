"""Reads a request for a report. Any word that it cannot account for leaves the request to the model."""

from dataclasses import dataclass
from typing import cast

from agent.abilities.writing import FOLDER
from agent.conversation.events import Asker
from agent.intents.matcher import Matcher
from agent.intents.tokens import joined, words_of
from agent.questions.periods import ALL_TIME, Calendar, Period
from agent.questions.request import Audience, Named

MAX_REQUEST = 120  # characters

_KINDS, _FORMATS, _AUDIENCES, _FILLERS = (
    Matcher(FOLDER, section=f"report_{each}") for each in ("kinds", "formats", "audiences", "words")
)


@dataclass(frozen=True)
class ReportRequest:
    period: Period
    audience: Audience | None = None
    person: Named | None = None
    format: str = ""


def read_request(text: str, asker: Asker, calendar: Calendar) -> ReportRequest | None:
    usual, rest = _take(_KINDS, _plain(text))
    if usual is None:
        return None
    format, rest = _take(_FORMATS, rest)
    audience, rest = _take(_AUDIENCES, rest)
    is_period = calendar.read(_FILLERS.without(rest))  # "April" is the month, whoever is called that
    person, rest = (None, rest) if is_period else _take_person(rest, asker)
    period = read_period(_FILLERS.without(rest), usual, calendar)
    return ReportRequest(period, cast(Audience | None, audience), person, format or "") if period else None


def read_period(named: str, usual: str, calendar: Calendar) -> Period | None:
    """A day stands for its week in a weekly report. What has not begun cannot be reported."""
    if calendar.is_in_doubt(_plain(named)):
        return None
    period = calendar.read(named or usual)
    if period and usual and period.start == period.last:
        period = Calendar(period.start).read(usual)
    return period if period and period != ALL_TIME and period.start <= calendar.today else None


def _plain(text: str) -> str:
    return joined(words_of(text)) if len(text) <= MAX_REQUEST else ""


def _take(phrases: Matcher, text: str) -> tuple[str | None, str]:
    found = phrases.find(text)
    return (found.name, found.rest) if found else (None, text)


def _take_person(text: str, asker: Asker) -> tuple[Named | None, str]:
    """By full or first name, if just one person in Scope has it."""
    visible = [person for person in asker.directory if asker.scope.includes(person.id)]
    for length in (None, 1):
        names = ((person, _plain(" ".join(person.name.split()[:length]))) for person in visible)
        found = [(person, name) for person, name in names if name and _has(text, name)]
        if len(found) == 1:
            person, name = found[0]
            return Named("person", person.id, person.name), text.replace(name, " ", 1)
    return None, text


def _has(text: str, name: str) -> bool:
    return f" {name} " in f" {' '.join(words_of(text))} " if name.isascii() else name in text
