"""Reads when someone wants a briefing: "at 8:30 on weekdays", "每个工作日早上八点半".

Every word must be understood. A briefing at a guessed time is worse than a question back.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import time
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from zoneinfo import available_timezones

from agent.text.language import Language, read_yaml
from agent.text.numerals import NUMBER, value_of
from scheduler.subscriptions.schedule import EVERY_DAY, WEEKDAYS, Schedule
from scheduler.subscriptions.store import Kind

DEFAULT_TIME = time(8, 30)

_WORDS = read_yaml(Path(__file__).with_name("phrases.yml"))
_HAN_NUMBER = r"[零一二两三四五六七八九十]+"
_TIME = re.compile(
    rf"(?P<part>{_WORDS['morning']}|{_WORDS['afternoon']})? ?(?P<hour>\d+|{_HAN_NUMBER}(?=[点时]))"
    rf"(?:[:.h](?P<minute>\d+)|[点时](?:(?P<half>半)|(?P<han_minute>\d+|{_HAN_NUMBER})分?|整|钟)?)?"
    r" ?(?P<half_day>[ap])?(?(half_day)\.?m\b\.?)"
)
_DAY = "|".join(f"(?:{day})" for day in _WORDS["days"])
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
    rest = _Rest(unicodedata.normalize("NFKC", text).lower())
    zone = rest.take(r"[a-z_]+(?:/[a-z_+\d-]+)+|\b(?:utc|gmt) ?[+-] ?[\d:]+")
    named_zone = next((name for name, words in _WORDS["zones"].items() if rest.take(words)), None)
    language = next((code for code, words in _WORDS["languages"].items() if rest.take(words)), None)
    working_days = bool(rest.take(_WORDS["working_days"]))
    weekdays = frozenset(_weekdays(rest))
    at = rest.take(_TIME.pattern)
    every_day = bool(rest.take(_WORDS["every_day"]))
    while rest.take(_WORDS["fillers"]):
        pass
    if left := " ".join(re.sub(r"[,，、。.;]", " ", rest.text).split()):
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

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.search(pattern, self.text, re.ASCII):
            self.text = f"{self.text[: found.start()]} {self.text[found.end() :]}"
        return found


def _weekdays(rest: _Rest) -> Iterator[int]:
    def number(word: str) -> int:
        word = word if len(word) > 1 else f"周{word}"  # 周一到五
        return next(n for n, day in enumerate(_WORDS["days"]) if re.fullmatch(day, word, re.ASCII))

    if rest.take(_WORDS["weekdays"]):
        yield from WEEKDAYS
    if rest.take(_WORDS["weekends"]):
        yield from EVERY_DAY - WEEKDAYS
    while span := rest.take(rf"({_DAY}) ?(?:{_WORDS['through']}) ?({_DAY}|[一二三四五六日])"):
        first, last = number(span[1]), number(span[2])
        yield from ((first + step) % 7 for step in range((last - first) % 7 + 1))
    while day := rest.take(_DAY):
        yield number(day[0])


def _time(found: re.Match[str]) -> time:
    hour = _number(found["hour"])
    minute = 30 if found["half"] else _number(found["minute"] or found["han_minute"] or "0")
    later = found["half_day"] == "p" or re.fullmatch(_WORDS["afternoon"], found["part"] or "")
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
