"""Finds what is new in a folder of exports, or in a single file."""

import shutil
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from agent.core.errors import InputRefused
from agent.crm.importing.report import some
from agent.crm.importing.stamps import Stamp
from bot.refreshing.child_process import staged
from bot.refreshing.fetched_files import MAX_BYTES, Export, Fetched, Unreachable, digest_of, too_large
from bot.refreshing.importing import SUFFIXES
from bot.refreshing.messages import say
from bot.refreshing.sources import Source, Version

QUIET = timedelta(minutes=1)  # a file that was written to more recently may not be complete
WATCH_SECONDS = 2

_File = tuple[str, datetime, int]


class Folder:
    """Its methods block."""

    def __init__(self, source: Source, staging: Path, now: datetime) -> None:
        self._source, self._staging, self._now = source, staging, now
        self._path = Path(source.location)

    def look(self, *, again: bool, hurried: bool) -> Fetched:
        """`again` takes unchanged exports too. `hurried` watches a recent file briefly, and does not wait."""
        try:
            files = self._files()
            recent = [name for name, written_at, _ in files if abs(self._now - written_at) < QUIET]
            if recent and not hurried:
                return Fetched(unfinished=recent[0])
            time.sleep(WATCH_SECONDS if recent else 0)
            fetched = self._gather(files, again)
            if moved := files ^ self._files():
                return Fetched(unfinished=min(moved)[0])
        except OSError as error:
            raise Unreachable(
                say("unreadable_folder", path=error.filename or self._path, cause=error.strerror)
            ) from error
        return fetched

    def _files(self) -> set[_File]:
        paths = [self._path] if self._path.is_file() else filter(_is_export, self._path.iterdir())
        stats = ((path.name, path.stat()) for path in paths)
        return {(name, datetime.fromtimestamp(stat.st_mtime, UTC), stat.st_size) for name, stat in stats}

    def _gather(self, files: set[_File], again: bool) -> Fetched:
        fetched, taken, full = Fetched(), self._source.status.taken, self._source.full
        resting, overtaken, passed_over = {}, [], []
        for series, (*earlier, newest) in arrange(files, self._now).items():
            last = taken.get(series)
            if last and _is_older(newest, last, self._now):
                overtaken.append(say("older_file", name=newest.name, last=last.name))
            elif last and (newest.name, newest.order, newest.size) == (last.name, last.order, last.size):
                resting[series] = last
            elif (export := self._copy(series, newest)).changed:
                fetched.exports.append(export)
                missed = [each for each in earlier if not last or each.order > last.order]
                if last and not full:  # each may hold only that day's changes
                    fetched.missed += [self._copy(series, each) for each in missed if each.size <= MAX_BYTES]
                else:
                    passed_over += [each.name for each in reversed(missed)]
            else:
                resting[series] = fetched.unchanged[series] = export.version
        if again or (full and fetched.exports):  # or the records of the unchanged files would be retired
            if full and overtaken:
                raise InputRefused(say("not_current", problem=overtaken[0]))
            fetched.exports += [self._copy(series, version) for series, version in resting.items()]
        fetched.exports.sort(key=lambda export: (export.version.exported_at, export.version.name))
        fetched.remarks += overtaken
        fetched.remarks += [f"Older, so left out: {some(passed_over)}."] if passed_over else []
        fetched.remarks += [] if files else ["It has no CSV or XLSX file."]
        return fetched

    def _copy(self, series: str, version: Version) -> Export:
        if version.size > MAX_BYTES:
            raise InputRefused(too_large(version.name))
        original = self._path if self._path.is_file() else self._path / version.name
        copy = shutil.copyfile(original, staged(self._staging, version.name))
        version, last = replace(version, digest=digest_of(copy)), self._source.status.taken.get(series)
        if last and last.digest == version.digest:
            return Export(series, replace(version, exported_at=last.exported_at), copy, changed=False)
        return Export(series, version, copy)


def _is_export(path: Path) -> bool:
    """Office begins its lock files with ~$, and most programs give an unfinished file another suffix."""
    return path.suffix.lower() in SUFFIXES and not path.name.startswith((".", "~")) and path.is_file()


def _is_older(version: Version, last: Version, now: datetime) -> bool:
    """A file that was stamped by a wrong clock does not shut out those that follow it."""
    return version.order < last.order and last.order[1] <= now + QUIET


def arrange(files: Iterable[_File], now: datetime) -> dict[str, list[Version]]:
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
