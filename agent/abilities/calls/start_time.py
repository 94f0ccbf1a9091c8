"""When a call began, as its file says. The time at which the file was saved says nothing of that."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo
from pathlib import Path

from agent.abilities.calls.formats import Transcript
from agent.text import dates

_CLOCK = (
    r"(?:[ ,t_]*(?P<part>上午|中午|下午|晚上|凌晨)? ?(?P<hour>\d\d?)[:._](?P<minute>\d\d)(?:[:._]\d\d)?"
    r" ?(?P<half>[ap]m)? ?(?:(?P<utc>gmt|utc)(?:(?P<sign>[+-])(?P<hours>\d\d?)[:_]?(?P<minutes>\d\d)?)?)?)?"
)
_WAYS = (
    rf"(?P<utc>gmt)?(?<!\d){dates.RUN_TOGETHER}(?:[-_ ]?(?P<hour>\d\d)(?P<minute>\d\d)(?:\d\d)?)?(?!\d)",
    rf"(?<!\d){dates.YEAR_FIRST}(?:(?<=日)|(?!\d)){_CLOCK}",
    rf"{dates.MONTH_FIRST}{_CLOCK}",
    rf"(?<!\d){dates.DAY_FIRST}{_CLOCK}",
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
        for found in re.finditer(way, text[:500].lower()):
            with suppress(ValueError):  # a number that only looks like a day
                yield dates.in_local_time(dates.moment_of(found.groupdict("")), zone)
