"""When each export was made. That dates its changes, and decides which of two exports stands."""

import json
import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from typing import NamedTuple

from agent.crm.importing.stamps import Stamp
from agent.crm.importing.store import Store
from agent.crm.importing.survey import Survey
from agent.crm.importing.vocabulary import stems
from agent.text.dates import moment_in, unordered_part

_CLOCK = re.compile(r"[ T,]+\d\d?:\d\d.*")
_POSTDATED = timedelta(31)  # a record may be, by this much. Beyond it, the stated day is a filter's.
_NO_CLOCK_BEFORE = 2000  # an archive may give its files the year 1970 or 1980


class Export(NamedTuple):
    survey: Survey
    series: str  # the same for successive exports of one thing
    made_at: datetime  # in the organisation's zone
    evidence: str | None  # a key of `dated_by`, unless it is simply taken to be new
    is_first_load: bool = False  # of a connected CRM

    @property
    def kind(self) -> str:
        return self.survey.layout.kind.name

    @property
    def day(self) -> str:
        return self.made_at.date().isoformat()

    @property
    def stored(self) -> str:
        return stored(self.made_at)


def stored(moment: datetime) -> str:
    """As SQLAlchemy keeps a time."""
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(" ", "microseconds")


def date_export(path: Path, survey: Survey, received_at: datetime, as_of: date | None) -> Export:
    """No export was made after it was written or received, or long before a record that it holds."""
    sheet, kind, name = survey.layout.sheet, survey.layout.kind.name, Stamp.in_name(path.name)
    if as_of:
        return Export(survey, name.series, _on(as_of, received_at), "option")
    written = datetime.fromtimestamp(path.stat().st_mtime, received_at.tzinfo).date()
    # Within a day the order of writing says little, so there the order of importing counts.
    limit = _on(written, received_at) if written.year >= _NO_CLOCK_BEFORE else received_at
    stamps = [
        (Stamp.in_text(caption), "caption") for caption in _statements((*sheet.captions, *sheet.footer))
    ]
    if not name.is_month or kind == "opportunities":  # the month of quotas or calls is what they are about
        stamps.append((name, "name"))
    for stamp, evidence in stamps:
        if stated := _stated(stamp, survey, limit):
            newest = _newest(survey, ("opened_on", "created_on", "modified"), limit)
            if newest and newest > stated.date() + _POSTDATED * (not stamp.is_month):
                return Export(survey, name.series, _on(newest, limit), "records")
            return Export(survey, name.series, stated, evidence)
    if (modified := _newest(survey, ("modified",), limit)) and modified < limit.date():
        return Export(survey, name.series, _on(modified, limit), "records")
    return Export(survey, name.series, limit, "file" if limit < received_at else None)


def _on(day: date, limit: datetime) -> datetime:
    """Noon, which is the same day in UTC nearly everywhere."""
    return limit if day >= limit.date() else datetime.combine(day, time(12), limit.tzinfo)


def _statements(captions: tuple[str, ...]) -> list[str]:
    """From "As of" or "导出时间" on. The date may be in the next cell."""
    return [
        f"{caption[found.end() :]} {'' if re.search('20[0-9][0-9]', caption[found.end() :]) else following}"
        for caption, following in zip(captions, (*captions[1:], ""), strict=False)
        if (found := stems("exported").search(caption.casefold()))
    ]


def _stated(stamp: Stamp, survey: Survey, limit: datetime) -> datetime | None:
    """04-03-2026 is read as the dates in the file are, unless only one reading is possible."""
    readings = {order: stamp.moment(order == "dmy", limit) for order in ("dmy", "mdy")}
    possible = set(filter(None, readings.values()))
    moment = possible.pop() if len(possible) == 1 else readings.get(survey.date_order or "")
    if moment is None:
        return None
    return min(moment, limit) if stamp.parts.keys() & {"hour", "unix"} else _on(moment.date(), limit)


def _newest(survey: Survey, fields: tuple[str, ...], limit: datetime) -> date | None:
    """A date beyond the limit is a slip."""
    present = [field for field in fields if field in survey.layout.positions]
    one_a_day = {
        _CLOCK.sub("", cell): cell
        for _, columns in (survey.batches() if present else ())
        for field in present
        for cell in set(columns[field])
    }
    settled = [cell for cell in one_a_day.values() if survey.date_order or not unordered_part(cell)]
    moments = (moment_in(cell, survey.date_order or "dmy", limit.tzinfo or UTC) for cell in settled)
    return max((each.date() for each in moments if each and each.date() <= limit.date()), default=None)


def mark_synced(
    store: Store, kinds: Iterable[str], since: date, connected_at: datetime, at: datetime
) -> None:
    """However many pulls there were, `exports` keeps one row a kind, so that an older file yields to them."""
    store.run(
        "DELETE FROM exports WHERE org = :org AND kind IN (SELECT value FROM json_each(:kinds)) "
        "AND exported_at >= :first",
        kinds=json.dumps(kinds := sorted(kinds)),
        first=stored(connected_at),
    )
    for kind in kinds:
        store.run(
            "INSERT OR REPLACE INTO exports (org, kind, exported_at, day, is_full, columns) "
            "VALUES (:org, :kind, :at, :day, false, '[]')",
            kind=kind,
            at=stored(at),
            day=at.date().isoformat(),
        )
    store.run(
        "UPDATE organisations SET refreshed_at = :at, synced_since = :since WHERE org = :org",
        at=stored(at),
        since=since.isoformat(),
    )


class Newer(NamedTuple):
    """What came after an export, and was imported before it."""

    ids: str  # a query for the records that these had
    columns: frozenset[str] | None  # None if not known
    full_on: str | None  # the day of the first that was complete

    def has(self, column: str) -> bool:
        return self.columns is None or column in self.columns


class Timeline:
    def __init__(self, store: Store, now: datetime, *, full: bool) -> None:
        self._store, self._now, self._full = store, stored(now), full

    def add(self, export: Export, columns: Iterable[str]) -> None:
        key = {"kind": export.kind, "at": export.stored}
        same = "SELECT columns FROM exports WHERE org = :org AND kind = :kind AND exported_at = :at"
        self._store.run(
            "INSERT INTO exports (org, kind, exported_at, day, is_full, columns) "
            "VALUES (:org, :kind, :at, :day, :full, :columns) "
            "ON CONFLICT DO UPDATE SET is_full = is_full OR :full, columns = :columns",
            **key,
            day=export.day,
            full=self._full,
            columns=json.dumps(sorted({*columns, *json.loads(self._store.value(same, **key) or "[]")})),
        )

    def after(self, export: Export) -> Newer:
        """What a wrong clock has put in the future does not shut out all that follows."""
        later = f"org = :org AND exported_at > '{export.stored}' AND exported_at <= '{self._now}'"
        rows = self._store.run(
            f"SELECT columns, day, is_full FROM exports WHERE {later} AND kind = :kind ORDER BY exported_at",
            kind=export.kind,
        ).fetchall()
        return Newer(
            f"SELECT id FROM {export.kind} WHERE {later}",
            frozenset(column for columns, *_ in rows for column in json.loads(columns)) or None,
            next((day for _, day, is_full in rows if is_full), None),
        )

    def mark_refreshed(self, currency: str | None) -> None:
        """The data is as old as its deals. A new list of people does not make the pipeline any fresher."""
        store = self._store
        of_deals = (
            "kind = 'opportunities'"
            if store.value("SELECT 1 FROM opportunities WHERE org = :org")
            else "true"
        )
        store.run(
            "INSERT INTO organisations (org, currency, made_up, refreshed_at) "
            "VALUES (:org, :currency, false, :at) "
            "ON CONFLICT DO UPDATE SET currency = :currency, refreshed_at = coalesce(:at, refreshed_at)",
            currency=currency,
            at=store.value(
                f"SELECT max(exported_at) FROM exports "
                f"WHERE org = :org AND exported_at <= :now AND {of_deals}",
                now=self._now,
            ),
        )
