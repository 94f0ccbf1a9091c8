"""The date in a file's name, or in a line of text."""

import re
import unicodedata
from datetime import datetime, time, timedelta
from pathlib import PurePath
from typing import NamedTuple

from agent.text import dates

_TIME = r"(?:[-_ t]?(?:at )?(?P<hour>[01]\d|2[0-3])[-_.:时]?(?P<minute>[0-5]\d)[-_.:分]?(?P<second>[0-5]\d)?"
_TIME += r"秒?(?:\.?\d{3})?z?(?: ?(?P<half>[ap]m))?)?"
_STAMPS = [
    re.compile(rf"(?<!\d){pattern}(?!\d)")
    for pattern in (
        dates.YEAR_FIRST + _TIME,
        dates.RUN_TOGETHER + _TIME,
        rf"(?P<first>\d\d?)[-_./](?P<then>\d\d?)[-_./]{dates.YEAR}{_TIME}",
        dates.DAY_FIRST + _TIME,
        dates.MONTH_FIRST,
        rf"{dates.NAMED_MONTH}[-_ ]?{dates.YEAR}",
        rf"{dates.YEAR}[-_.年]?(?P<month>0[1-9]|1[0-2]|[1-9](?=月))月?",
        r"(?P<unix>1\d{9})(?:\d{3})?",
        r"(?P<month>\d\d?)月(?P<day>\d\d?)[日号]",
    )
]
_COPY = re.compile(r"\(\d{1,3}\)|\bcopy( of| \d+)?\b|副本")
_BEGINS = re.compile(r"(?<![a-z])(since|from|after)[-_ ]*$")
_CLOCKS_MAY_DIFFER = timedelta(days=1)


class Stamp(NamedTuple):
    parts: dict[str, str]  # empty if there is no date
    series: str  # the other words, which successive exports of one thing share

    @classmethod
    def in_name(cls, name: str) -> "Stamp":
        return cls.in_text(PurePath(name).stem)

    @classmethod
    def in_text(cls, text: str) -> "Stamp":
        """Of a span of dates, the end. "Since 2026-01-01" dates nothing."""
        text, parts = _COPY.sub("", unicodedata.normalize("NFKC", text).casefold()), {}
        for pattern in _STAMPS:
            if found := list(pattern.finditer(text)):
                if not (
                    _BEGINS.search(text[: found[-1].start()]) or text[found[-1].end() :][:1] in ("起", "以")
                ):
                    parts = {part: each for part, each in found[-1].groupdict().items() if each}
                text = pattern.sub(" ", text)
                break
        return cls(parts, " ".join(re.findall(r"[^\W_]+", text)))

    @property
    def is_month(self) -> bool:
        return self.parts.keys() == {"year", "month"}

    def moment(self, day_first: bool | None, now: datetime) -> datetime | None:
        """The last moment that it stands for. One in the future is a slip, which must not win for ever."""
        parts = self.parts
        if "first" in parts and day_first is not None:
            day, month = ("first", "then") if day_first else ("then", "first")
            parts = parts | {"day": parts[day], "month": parts[month]}
        if "unix" in parts:
            start = end = datetime.fromtimestamp(int(parts["unix"]), now.tzinfo)
        elif "month" in parts:
            if "year" not in parts:
                parts = parts | {"year": str(now.year - (int(parts["month"]) > now.month))}
            try:
                start = end = dates.moment_of(parts).replace(tzinfo=now.tzinfo)
            except ValueError:
                return None
            if "hour" not in parts:
                last = start if "day" in parts else dates.months_after(start, 1) - timedelta(days=1)
                end = datetime.combine(last, time(23, 59, 59), now.tzinfo)
        else:
            return None
        return end if start <= now + _CLOCKS_MAY_DIFFER else None
