"""The one day that some words name. Where they could name two, the person is asked."""

import re
from dataclasses import replace
from datetime import UTC, date, timedelta
from pathlib import Path

from agent.abilities.updates.editing.refusals import Unfit
from agent.intents.matcher import Matcher
from agent.questions.periods import ALL_TIME, Calendar, Period
from agent.text.dates import moment_in, months_after, readings, unordered_part
from agent.text.numerals import value_of

_DAYS = Matcher(Path(__file__).parent, section="days", longest=60)
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_NO_YEAR = re.compile(r"\d\d?[-/.]\d\d?")
_YEAR = re.compile(r"\d{4}|year|年")
_JUST_PAST = timedelta(31)  # a day with no year that passed so lately may not be next year's
_YEARS = range(1990, 2200)


def day_in(words: str, calendar: Calendar, now_set: date | None = None) -> date | None:
    """None if they are no date at all. `now_set` is what "by two weeks" counts from."""
    days = sorted({each for each in _days(words, calendar, now_set) if each.year in _YEARS})
    if days[1:]:
        raise Unfit("two_days", typed=words, first=str(days[0]), second=str(days[-1]))
    return days[0] if days else None


def _days(words: str, calendar: Calendar, now_set: date | None) -> list[date]:
    today = calendar.today
    if _NO_YEAR.fullmatch(words):
        first, second = re.findall(r"\d+", words)
        both = (f"{int(first)}月{int(second)}日", f"{int(second)}月{int(first)}日")
        return [day for each in both for day in _of_period(each, calendar)]
    if (part := unordered_part(words)) == words:
        return [day for order, day in readings(part).items() if order != "ymd"]
    if not (found := _DAYS.match(words)):
        moment = None if words.isdecimal() and len(words) != 8 else moment_in(words, "ymd", UTC)
        return [moment.date()] if moment else _of_period(words, calendar)
    said = found.slots
    if found.name == "weekday":
        return _weekday(said, today)
    if found.name == "end":
        named = said.get("period") or "this " + next(iter(said))
        return [each.last for each in _periods(named, calendar)]
    start = today if found.name == "from_today" else now_set
    if start is None:
        raise Unfit("nothing_to_shift")
    count = value_of(said["count"].lower()) if "count" in said else 1
    if said.keys() & {"month", "quarter"}:
        return [months_after(start, count * (3 if "quarter" in said else 1))]
    return [start + timedelta(count * (7 if "week" in said else 1))]


def _periods(words: str, calendar: Calendar) -> list[Period]:
    period = calendar.read(words)
    if period in (None, ALL_TIME):
        return []
    others = [replace(calendar, years=each).read(words) for each in ("calendar", "fiscal")]
    is_in_doubt = re.search(r"\d{4}", words)  # companies differ on what "Q1 2027" is
    return list(filter(None, (period, *(others if is_in_doubt else ()))))


def _of_period(words: str, calendar: Calendar) -> list[date]:
    if not (periods := _periods(words, calendar)):
        return []
    day, today = periods[0].start, calendar.today
    if periods[0].last != day:
        raise Unfit("which_day", typed=words, last=str(periods[0].last))
    if calendar.ahead and not _YEAR.search(words) and re.search(r"\d|月", words):
        past = day if day < today else months_after(day, -12)
        if today - past <= _JUST_PAST:
            return [past, months_after(past, 12)]
    return [day]


def _weekday(said: dict[str, str], today: date) -> list[date]:
    weekday = next(number for number, name in enumerate(_WEEKDAYS) if name in said)
    this_week = today + timedelta(weekday - today.weekday())
    coming = this_week if this_week > today else this_week + timedelta(7)
    if "next_week" in said:
        return [this_week + timedelta(7)]
    if "next" in said:
        return [coming, this_week + timedelta(7)]
    return [today if "this" in said and this_week == today else coming]
