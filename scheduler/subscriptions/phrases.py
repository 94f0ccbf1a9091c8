"""Reads when someone wants a briefing: "at 8:30 on weekdays", "每个工作日早上八点半".

Every word must be understood. A briefing at a guessed time is worse than a question back.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import time
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import cast
from zoneinfo import available_timezones

from agent.intents.matcher import Match, Matcher
from agent.intents.tokens import tidy
from agent.text.language import Language
from agent.text.numerals import NUMBER, value_of
from scheduler.subscriptions.schedule import EVERY_DAY, WEEKDAYS, Schedule
from scheduler.subscriptions.store import Kind

DEFAULT_TIME = time(8, 30)

_DAYS, _LANGUAGES, _ZONES, _WORDS = (
    Matcher(Path(__file__).parent, section=each) for each in ("days", "languages", "zones", "words")
)
_ZONE = re.compile(r"[a-z_]+(?:/[a-z_+\d-]+)+|\b(?:utc|gmt) ?[+-] ?[\d:]+", re.ASCII)
_HAN_NUMBER = r"[零一二两三四五六七八九十]+"
_TIME = re.compile(
    rf"(?P<part>早上|上午|早晨|早|(?P<later>中午|下午|晚上|傍晚|晚))? ?(?P<hour>\d+|{_HAN_NUMBER}(?=[点时]))"
    rf"(?:[:.h](?P<minute>\d+)|[点时](?:(?P<half>半)|(?P<han_minute>\d+|{_HAN_NUMBER})分?|整|钟)?)?"
    r" ?(?P<half_day>[ap])?(?(half_day)\.?m\b\.?)",
    re.ASCII,
)
_CHINA = {"Asia/Shanghai", "Asia/Chongqing", "Asia/Harbin", "Asia/Urumqi", "PRC"}


class NotUnderstood(Exception):
    def __init__(self, what: str, text: str, hint: str = "") -> None:
        """`what` is "time", "zone" or "words"."""
        super().__init__(what, text)
        self.what, self.text, self.hint = what, text, hint


@dataclass(frozen=True)
class Wish:
    """What was said. None is for what was not."""

    at: time | None = None
    zone: str | None = None
    weekdays: frozenset[int] | None = None
    working_days: bool = False
    language: Language | None = None

    def schedule(
        self, kind: Kind, zone: str, current: Schedule | None = None, country: str | None = None
    ) -> Schedule:
        """What was not said stays as it is, or else takes its default."""
        zone = self.zone or (current.zone if current else zone)
        at = self.at or (current.at if current else DEFAULT_TIME)
        if kind == "weekly" and (self.working_days or len(self.weekdays or ()) > 1):
            raise NotUnderstood("weekday", "")
        if self.weekdays:
            return Schedule(at, zone, self.weekdays)
        if current and not self.working_days:
            return Schedule(at, zone, current.weekdays, current.country)
        if kind == "weekly":
            return Schedule(at, zone, frozenset({0}))
        return Schedule(at, zone, WEEKDAYS, country or ("CN" if zone in _CHINA else None))


def read_wish(text: str) -> Wish:
    rest = _Rest(tidy(text).lower())
    zone = rest.take_shape(_ZONE)
    named_zone = found.name if (found := rest.take(_ZONES)) else None
    language = cast(Language, found.name) if (found := rest.take(_LANGUAGES)) else None
    working_days = bool(rest.take(_WORDS, "working_days"))
    weekdays = frozenset(_weekdays(rest))
    at = rest.take_shape(_TIME)
    every_day = bool(rest.take(_WORDS, "every_day"))
    if left := " ".join(re.sub(r"[,，、。.;]", " ", _WORDS.without(rest.text, "fillers")).split()):
        if city := _city(left.removesuffix(" time")) if not (zone or named_zone) else None:
            named_zone = city
        else:
            raise NotUnderstood("words", left)
    return Wish(
        _time(at) if at else None,
        read_zone(zone[0]) if zone else named_zone,
        weekdays or (EVERY_DAY if every_day and not working_days else None),
        working_days,
        language,
    )


def read_zone(name: str) -> str:
    if offset := re.fullmatch(r"(?:utc|gmt) ?([+-]) ?0?(\d+)(?::00)?", name.lower()):
        name = f"Etc/GMT{'-' if offset[1] == '+' else '+'}{offset[2]}"  # their signs are reversed
    if zone := _zones().get(name.lower()):
        return zone
    close = get_close_matches(name.lower(), _zones(), n=1)
    raise NotUnderstood("zone", name, _zones()[close[0]] if close else "Europe/London")


class _Rest:
    """The part of the text that is not yet accounted for."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, phrases: Matcher, name: str = "") -> Match | None:
        if found := phrases.find(self.text, name):
            self.text = found.rest
        return found

    def take_shape(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found, self.text = pattern.search(self.text), pattern.sub(" ", self.text, count=1)
        return found


def _weekdays(rest: _Rest) -> Iterator[int]:
    if rest.take(_WORDS, "weekdays"):
        yield from WEEKDAYS
    if rest.take(_WORDS, "weekends"):
        yield from EVERY_DAY - WEEKDAYS
    while span := rest.take(_WORDS, "span"):
        ends = (each if each[1:] else f"周{each}" for each in span.slots.values())  # 周一到五
        first, last = (int(day.name) for each in ends for day in _DAYS.matches(each))
        yield from ((first + step) % 7 for step in range((last - first) % 7 + 1))
    while day := rest.take(_DAYS):
        yield int(day.name)


def _time(found: re.Match[str]) -> time:
    hour = _number(found["hour"])
    minute = 30 if found["half"] else _number(found["minute"] or found["han_minute"] or "0")
    later = found["half_day"] == "p" or found["later"]
    one_digit = found["minute"] and len(found["minute"]) != 2
    if hour > 23 or minute > 59 or one_digit or (found["half_day"] and not 1 <= hour <= 12):
        raise NotUnderstood("time", found[0].strip())
    if (found["part"], hour) in {("晚上", 12), ("晚", 12), ("中午", 11)}:
        hour %= 12
    elif later or found["half_day"]:
        hour = hour % 12 + (12 if later else 0)
    return time(hour, minute)


def _number(text: str) -> int:
    if not re.fullmatch(rf"\d+|零*{NUMBER}?", text):
        raise NotUnderstood("time", text)
    return value_of(text[:9])


def _city(words: str) -> str | None:
    wanted = f"/{words.replace(' ', '_')}"
    return next(
        (zone for name, zone in sorted(_zones().items()) if name.endswith(wanted) and "etc/" not in name),
        None,
    )


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in available_timezones()}
