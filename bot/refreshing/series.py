"""Which files in a folder are successive exports of one thing, and which of those is the newest."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, time, timedelta
from pathlib import PurePath

from bot.refreshing.sources import Version

_MONTHS = "january|february|march|april|may|june|july|august|september|october|november|december"
_SHORT_MONTHS = [month[:3] for month in _MONTHS.split("|")]
_NAMED = rf"(?<![a-z])(?P<month>{_MONTHS}|{'|'.join(_SHORT_MONTHS)}|sept)(?![a-z])"
_YEAR = r"(?P<year>20\d\d)"
_TIME = r"(?:[-_ t]?(?:at )?(?P<hour>[01]\d|2[0-3])[-_.:时]?(?P<minute>[0-5]\d)[-_.:分]?(?P<second>[0-5]\d)?"
_TIME += r"秒?(?:\.?\d{3})?z?)?"
_STAMPS = [
    re.compile(rf"(?<!\d){pattern}(?!\d)")
    for pattern in (
        rf"{_YEAR}[-_. 年](?P<month>\d\d?)[-_. 月](?P<day>\d\d?)日?{_TIME}",
        rf"{_YEAR}(?P<month>0\d|1[0-2])(?P<day>[0-3]\d){_TIME}",
        rf"(?P<first>\d\d?)[-_.](?P<then>\d\d?)[-_.]{_YEAR}{_TIME}",
        rf"(?P<day>\d\d?)[-_. ]?{_NAMED}[-_. ]?{_YEAR}{_TIME}",
        rf"{_NAMED}[-_. ]?(?:(?P<day>\d\d?),?[-_. ])?{_YEAR}",
        rf"{_YEAR}[-_.年]?(?P<month>0[1-9]|1[0-2]|[1-9](?=月))月?",
        r"(?P<unix>1\d{9})(?:\d{3})?",
    )
]
_COPY = re.compile(r"\(\d{1,3}\)|\bcopy( of| \d+)?\b|副本")
_CLOCKS_MAY_DIFFER = timedelta(days=1)


def arrange(files: Iterable[tuple[str, datetime, int]], now: datetime) -> dict[str, list[Version]]:
    """From each file's name, time of writing and size. `now` is in the zone that names are read in.

    A series is the files whose names differ only in a date or the mark of a copy, oldest first.
    """
    grouped = defaultdict(list)
    for name, written_at, size in files:
        stem = _COPY.sub("", unicodedata.normalize("NFKC", PurePath(name).stem).casefold())
        stamp = next(filter(None, (pattern.search(stem) for pattern in _STAMPS)), None)
        rest = stem.replace(stamp[0], " ") if stamp else stem
        parts = {part: text for part, text in stamp.groupdict().items() if text} if stamp else {}
        grouped[" ".join(re.findall(r"[^\W_]+", rest))].append((name, written_at, size, parts))
    arranged = {}
    for series, members in grouped.items():
        day_first = _day_first([parts for *_, parts in members])
        versions = []
        for name, written_at, size, parts in members:
            dated = _moment(parts, day_first, now) or written_at
            versions.append(Version(name, (dated, written_at), min(dated, written_at, now), size))
        arranged[series] = sorted(versions, key=lambda version: (version.order, version.name))
    return arranged


def _day_first(stamps: list[dict[str, str]]) -> bool | None:
    """None unless some name settles it, as 25-03-2026 does."""
    days_first, days_second = (
        any(int(each.get(part, 0)) > 12 for each in stamps) for part in ("first", "then")
    )
    return days_first if days_first != days_second else None


def _moment(parts: dict[str, str], day_first: bool | None, now: datetime) -> datetime | None:
    """The last moment that a name stands for. One in the future is a slip, which must not win for ever."""
    if "first" in parts and day_first is not None:
        day, month = ("first", "then") if day_first else ("then", "first")
        parts = parts | {"day": parts[day], "month": parts[month]}
    if "unix" in parts:
        start = end = datetime.fromtimestamp(int(parts["unix"]), now.tzinfo)
    elif month := parts.get("month", ""):
        number = int(month) if month.isdecimal() else _SHORT_MONTHS.index(month[:3]) + 1
        clock = (int(parts.get(part, 0)) for part in ("hour", "minute", "second"))
        try:
            day_start = datetime(int(parts["year"]), number, int(parts.get("day", 1)), tzinfo=now.tzinfo)
        except ValueError:
            return None
        start = end = datetime.combine(day_start, time(next(clock), next(clock), next(clock)), now.tzinfo)
        if "hour" not in parts:
            following = (
                start + timedelta(days=1) if "day" in parts else (start + timedelta(31)).replace(day=1)
            )
            end = following - timedelta(seconds=1)
    else:
        return None
    return end if start <= now + _CLOCKS_MAY_DIFFER else None
