"""The exports that have been imported, in the order in which they were made."""

import json
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from agent.crm.importing.export_date import Export, stored
from agent.crm.importing.store import Store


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
