"""Which files in a folder are successive exports of one thing, and which of those is the newest."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from agent.crm.importing.stamps import Stamp
from bot.refreshing.sources import Version


def arrange(files: Iterable[tuple[str, datetime, int]], now: datetime) -> dict[str, list[Version]]:
    """From each file's name, time of writing and size. `now` is in the zone that names are read in.

    A series is the files whose names differ only in a date or the mark of a copy, oldest first.
    """
    grouped = defaultdict(list)
    for name, written_at, size in files:
        stamp = Stamp.in_name(name)
        grouped[stamp.series].append((name, written_at, size, stamp))
    arranged = {}
    for series, members in grouped.items():
        day_first = _day_first([stamp.parts for *_, stamp in members])
        versions = []
        for name, written_at, size, stamp in members:
            dated = stamp.moment(day_first, now) or written_at
            versions.append(Version(name, (dated, written_at), min(dated, written_at, now), size))
        arranged[series] = sorted(versions, key=lambda version: (version.order, version.name))
    return arranged


def _day_first(stamps: list[dict[str, str]]) -> bool | None:
    """None unless some name settles it, as 25-03-2026 does."""
    days_first, days_second = (
        any(int(each.get(part, 0)) > 12 for each in stamps) for part in ("first", "then")
    )
    return days_first if days_first != days_second else None
