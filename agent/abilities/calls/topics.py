"""Parts the topic of a search from the words that say which calls are meant."""

import re
from dataclasses import dataclass
from pathlib import Path

from agent.questions.periods import ALL_TIME, Calendar, Period
from agent.text.language import read_yaml


@dataclass(frozen=True)
class Topic:
    words: str
    period: Period | None = None
    in_last_call: bool = False


def read_topic(text: str, when: str, calendar: Calendar) -> Topic | None:
    """None if it holds a condition that a search for its words would get wrong.

    `when` is what the question says of time elsewhere than at the topic's end.
    """
    if not when:
        text, when = _parted(text, calendar)
    words = _pattern("any_call").sub("", text).strip("\"“”'「」 ")
    if _pattern("condition").search(words):
        return None
    if not when or _pattern("last_call").fullmatch(when):
        return Topic(words, in_last_call=bool(when))
    period = _period(when, calendar)
    return Topic(words, None if period == ALL_TIME else period) if period else None


def may_be_meant(day: str, question: str, calendar: Calendar) -> bool:
    """Whether a question names no day, or one that is surely this ISO one."""
    if not (named := _pattern("day").search(question)):
        return True
    period = calendar.read(named[0])
    return bool(period and str(period.start) <= day <= str(period.last))


def _parted(text: str, calendar: Calendar) -> tuple[str, str]:
    """At the longest ending that names a time."""
    for gap in re.finditer(" ", text):
        topic, ending = text[: gap.start()], text[gap.end() :]
        is_time = _pattern("opens_a_time").match(ending) and _period(ending, calendar)
        if is_time or _pattern("last_call").fullmatch(ending):
            return topic, ending
    return text, ""


def _period(when: str, calendar: Calendar) -> Period | None:
    """Calls are past, and a quarter has two meanings where there is a fiscal year."""
    ways = (when, _pattern("preposition").sub("", when))
    period = next(filter(None, map(calendar.read, ways)), None)
    return (
        period if period and period.start <= calendar.today and not _pattern("quarter").search(when) else None
    )


def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(read_yaml(Path(__file__).with_name("words.yml"))["qualifiers"][name], re.IGNORECASE)
