"""When a call began, as its file says. The time at which the file was saved says nothing of that."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path

from agent.abilities.calls.formats import Transcript

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_MONTH = rf"(?P<month>{_MONTHS.replace(' ', '|')})[a-z]*\.?"
_CLOCK = (
    r"(?:[ ,T_]*(?P<before>上午|中午|下午|晚上|凌晨)? ?(?P<hour>\d\d?)[:._](?P<minute>\d\d)(?:[:._]\d\d)?"
    r" ?(?P<after>[ap]m)? ?(?:(?P<utc>GMT|UTC)(?:(?P<sign>[+-])(?P<hours>\d\d?)[:_]?(?P<minutes>\d\d)?)?)?)?"
)
_WAYS = (
    r"(?P<utc>GMT)?(?<!\d)(?P<year>20\d\d)(?P<month>\d\d)(?P<day>\d\d)"
    r"(?:[-_ ]?(?P<hour>\d\d)(?P<minute>\d\d)(?:\d\d)?)?(?!\d)",
    rf"(?<!\d)(?P<year>20\d\d)[-/._年] ?(?P<month>\d\d?)[-/._月] ?(?P<day>\d\d?)(?!\d)日?{_CLOCK}",
    rf"\b{_MONTH} (?P<day>\d\d?),? (?P<year>20\d\d){_CLOCK}",
    rf"\b(?P<day>\d\d?) {_MONTH} (?P<year>20\d\d){_CLOCK}",
)


def start_of(transcript: Transcript, path: Path, zone: tzinfo | None) -> datetime | None:
    """In local time, and at midnight if only the day is known.

    The name comes before the header, since Teams writes local time in one and UTC in the other.
    """
    # Zoom gives every file of captions one name, and dates the folder.
    folder = path.absolute().parent.name if "closed_caption" in path.name else ""
    title, _, rest = transcript.header.strip().partition("\n")
    found = [each for text in (path.name, folder, title, rest) for each in _times_in(text, zone)]
    start = next(filter(has_time, found), found[0] if found else None)
    if start and not has_time(start) and transcript.clock_time:
        return start + timedelta(minutes=transcript.clock_time // 60)
    return start


def has_time(start: datetime) -> bool:
    return bool(start.hour or start.minute)


def _times_in(text: str, zone: tzinfo | None) -> Iterator[datetime]:
    for way in _WAYS:
        for found in re.finditer(way, text[:500], re.IGNORECASE):
            with suppress(ValueError):  # a number that only looks like a day
                yield _time_of(found.groupdict(""), zone)


def _time_of(parts: dict[str, str], zone: tzinfo | None) -> datetime:
    month = parts["month"].lower()
    hour, half = int(parts["hour"] or 0), (parts.get("before") or parts.get("after", "")).lower()
    if half and half != "中午":
        hour = hour % 12 + 12 * (half in ("pm", "下午", "晚上"))
    elif half and hour < 11:
        hour += 12
    number = int(month) if month.isdigit() else _MONTHS.split().index(month) + 1
    start = datetime(
        int(parts["year"]), number, int(parts["day"]), hour, int(parts["minute"] or 0), tzinfo=UTC
    )
    if parts.get("utc"):
        offset = timedelta(hours=int(parts.get("hours") or 0), minutes=int(parts.get("minutes") or 0))
        start = (start + offset if parts.get("sign") == "-" else start - offset).astimezone(zone)
    return start.replace(tzinfo=None)
