"""What an export of deals adds to `opportunity_changes`, whether it is the newest or came late."""

from collections.abc import Mapping
from datetime import UTC, datetime

from agent.crm.importing.store import AUTO, Store
from agent.crm.importing.timeline import Export

TRACKED = ("stage", "amount", "expected_close_on")

_ADD = "INSERT INTO opportunity_changes (org, id, opportunity_id, changed_on, field, old_value, new_value)"
_OF_DEAL = "FROM opportunity_changes WHERE org = :org AND opportunity_id = old.id AND field = :field"
_STORED = "AS new CROSS JOIN opportunities AS old ON old.org = :org AND old.id = new.id"
_SAME_CURRENCY = "old.original_currency = new.original_currency"
SAME_ORIGINAL = f"old.original_amount = new.original_amount AND {_SAME_CURRENCY}"


def record_changes(store: Store, changed: str, values: Mapping[str, str], export: Export) -> int:
    """`changed` holds the rows that are about to be stored, and `values` the SQL for each column."""
    count = 0
    for field in (field for field in TRACKED if field in values):
        old, new, differs = f"old.{field}", values[field], "true"
        if field == "amount":  # another rate is no change to the deal
            old, new = _text(_at_the_rate_of("new", "old")), _text(new)
            differs = f"({SAME_ORIGINAL}) IS NOT true"
        count += store.run(
            f"{_ADD} SELECT :org, printf('{AUTO}%012d', :last + new.rowid), old.id, "
            f"max(:day, coalesce((SELECT max(changed_on) {_OF_DEAL}), '')), :field, {old}, {new} "
            f"FROM {changed} {_STORED} WHERE new.retired_on IS NULL AND {old} IS NOT {new} "
            f"AND {differs}",
            last=store.last_history_id(),
            day=export.day,
            field=field,
        ).rowcount
    return count


class Backfill:
    """Writes the history that there would be, had an older export come before the newer ones."""

    def __init__(self, store: Store, export: Export) -> None:
        self._store, self._export = store, export
        self._last = store.last_history_id()
        later = "FROM exports WHERE org = :org AND kind = :kind AND exported_at > :at"
        self._following = store.text(f"SELECT min(exported_at) {later}", kind=export.kind, at=export.stored)
        self._added = 0

    def fill(self, older: str, columns: list[str]) -> int:
        """`older` holds the export's rows for deals that a newer one has had."""
        for field in (field for field in TRACKED if field in columns):
            current, then = f"old.{field}", f"new.{field}"
            if field == "amount":
                current, then = _text(current), _text(_at_the_rate_of("old", "new"))
            later = f"{_OF_DEAL} AND changed_on > :day"
            replaced = f"(SELECT old_value {later} ORDER BY changed_on, id)"
            believed = f"iif(EXISTS (SELECT 1 {later}), {replaced}, {current})"
            differing = self._store.run(
                f"SELECT old.id, {believed}, {then}, old.first_exported_at, old.exported_at "
                f"FROM {older} {_STORED} WHERE {believed} IS NOT {then} "
                f"AND (:field <> 'expected_close_on' OR {then} IS NOT NULL OR new.status = 'open')",
                day=self._export.day,
                field=field,
            )
            for deal in differing.fetchall():
                self._insert(field, *deal)
        self._store.run(
            f"UPDATE opportunities SET first_exported_at = :at WHERE org = :org AND first_exported_at > :at "
            f"AND id IN (SELECT id FROM {older})",
            at=self._export.stored,
        )
        return self._added

    def _insert(self, field: str, deal: str, believed: str, value: str, first: str | None, last: str) -> None:
        store, export = self._store, self._export
        is_first = first is not None and first > export.stored
        next_day = self._day_of(first if first and is_first else min(self._following or last, last))
        if next_day == export.day:
            return
        later = store.run(
            "SELECT id, changed_on, new_value FROM opportunity_changes WHERE org = :org "
            "AND opportunity_id = :deal AND field = :field AND changed_on > :day ORDER BY changed_on, id",
            deal=deal,
            field=field,
            day=export.day,
        ).fetchone()
        stored = store.record("opportunities", deal)
        # A closed deal keeps its last forecast, which the newer exports no longer show.
        is_last_forecast = (
            field == "expected_close_on" and not later and (stored["closed_on"] or "9") <= next_day
        )
        if not is_first and (believed or not is_last_forecast):
            self._add(deal, export.day, field, believed, value)
        if is_last_forecast:
            store.update("opportunities", deal, {field: value})
        elif not later or later[1] > next_day:
            self._add(deal, next_day, field, value, believed)
        elif later[2] == value:
            store.run("DELETE FROM opportunity_changes WHERE org = :org AND id = :id", id=later[0])
        else:
            store.update("opportunity_changes", later[0], {"old_value": value})

    def _add(self, deal: str, day: str, field: str, old: str | None, new: str | None) -> None:
        self._added += 1
        row = self._store.org, f"{AUTO}{self._last + self._added:012}", deal, day, field, old, new
        self._store.connection.execute(f"{_ADD} VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def _day_of(self, stored: str) -> str:
        moment = datetime.fromisoformat(stored).replace(tzinfo=UTC)
        return moment.astimezone(self._export.made_at.tzinfo).date().isoformat()


def _at_the_rate_of(rated: str, sized: str) -> str:
    converted = f"round({sized}.original_amount * {rated}.amount / {rated}.original_amount, 2)"
    return f"coalesce(iif({_SAME_CURRENCY}, {converted}, NULL), {sized}.amount)"


def _text(amount: str) -> str:
    return f"iif({amount} IS NULL, NULL, printf('%.15g', {amount}))"
