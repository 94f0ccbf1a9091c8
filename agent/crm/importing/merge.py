"""Brings a sheet's records into their table: new ones are added, the others updated in place."""

import json
from collections.abc import Iterator
from hashlib import blake2b
from itertools import chain, islice
from operator import itemgetter

from agent.crm import schema
from agent.crm.fields import COLUMN
from agent.crm.importing.cells import Record
from agent.crm.importing.currencies import Rates
from agent.crm.importing.declared import with_json
from agent.crm.importing.field_rates import FieldRates
from agent.crm.importing.history import SAME_ORIGINAL, Backfill, record_changes
from agent.crm.importing.matches import match, without_source_id
from agent.crm.importing.messages import say
from agent.crm.importing.own_columns import OwnColumns
from agent.crm.importing.report import SheetReport, StageTotal
from agent.crm.importing.store import AUTO, Store, in_order
from agent.crm.importing.timeline import Export, Newer, Timeline

_ONE_PER = {"products": ("fold(name)", "name"), "quotas": ("owner_id || starts_on || ends_on", "owner")}
_BATCH_ROWS = 500
# The day on which a record's worth was fixed. An open deal has none.
_VALUED_ON = {"opportunities": "closed_on", "orders": "ordered_on", "quotas": "starts_on"}
_MAX_STAGES_SHOWN = 30
# A null empties a field, and a field that the row lacks stays as it is.
_MERGED = "json_patch(coalesce(old.custom, '{}'), new.custom)"
_CUSTOM_DIFFERS = f"coalesce(old.custom, '{{}}') <> {_MERGED}"


class Incoming:
    """One sheet's records in a temporary table, so that SQLite does the comparing and memory stays flat."""

    def __init__(
        self, store: Store, export: Export, rates: Rates, table: str, report: SheetReport, ours: str | None
    ) -> None:
        self._store, self.export, self._rates, self.report = store, export, rates, report
        self._layout, self._kind = export.survey.layout, export.kind
        self.table = table
        self.columns: list[str] = []  # without `custom`, which has no say in which record a row is
        self._field_rates = FieldRates(store, export.kind, rates, ours, export.day)
        self._has_custom = False
        self._slots: dict[str, str] = {}  # of a file's own columns, by their keys in the timeline
        self._size = 0
        self._completed = 0  # records that a newer export has had, and that only gained own fields
        self.added_after = 0  # the last rowid before the merge, if any record was stored

    def fill(self, records: Iterator[Record]) -> None:
        if (declared := self.export.survey.declared) is not None:
            records = with_json(self._store, self._kind, declared, records, self._field_rates, self.report)
        first = list(islice(records, 1))
        self._has_custom = bool(first) and COLUMN in first[0]
        columns = schema.metadata.tables[self._kind].columns
        self.columns = [
            column.name for column in columns if first and column.name in first[0].keys() - {COLUMN}
        ]
        typed = ", ".join(f"{column.name} {column.type}" for column in columns if column.name != "org")
        self._store.run(f"CREATE TEMP TABLE {self.table} (turn INTEGER PRIMARY KEY, row, source_id, {typed})")
        records = chain(first, records)
        while batch := list(islice(records, _BATCH_ROWS)):
            # The driver is slow to bind None, and some columns hold nothing else.
            names = [name for name in self.columns if any(row[name] is not None for row in batch)]
            names = ["row", *(names or self.columns), *[COLUMN] * self._has_custom]
            filled = f"INSERT INTO {self.table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
            self._store.connection.executemany(filled, map(itemgetter(*names), batch))
            self._size += len(batch)

    def merge(self, earlier: list[str], timeline: Timeline) -> None:
        timeline.add(self.export, self.columns)
        if not self.columns:
            return
        self._drop_repeats()
        self._identify(earlier)
        if self.export.survey.declared is None and (self._layout.own or self._layout.choices.columns):
            own = OwnColumns(self._store, self.export, self._field_rates, self.table, self.report)
            timeline.add(self.export, own.fill(timeline.after(self.export)))
            self._slots, self._has_custom = own.slots, bool(own.slots)
        stored = self._store.count(self._kind)
        self.added_after = self._store.value(f"SELECT max(rowid) FROM {self._kind}") if stored else 0
        if stored:
            written, changes = self._write(self.table, self._size, timeline)
            self.report.changes += changes
        else:
            with self._store.adding(self._kind, self._size):
                written = self._upsert(self.table)
        self.report.added = self._store.count(self._kind) - stored
        self.report.updated = written - self.report.added + self._completed
        self._summarise()

    def write_again(self, ids: str, timeline: Timeline) -> int:
        """Writes the rows with the ids that the query gives, and counts the changes to deals."""
        if not self.columns:
            return 0
        self._store.run(f"CREATE TEMP TABLE again AS SELECT * FROM {self.table} WHERE id IN ({ids})")
        _, changes = self._write("again", 0, timeline)
        self._store.run("DROP TABLE temp.again")
        return changes

    def _write(self, table: str, size: int, timeline: Timeline) -> tuple[int, int]:
        """Over what is stored. Counts the records written and the changes to deals."""
        newer = timeline.after(self.export)
        changes = self._set_older_aside(table, newer)
        self._select_changed(table)
        if newer.full_on:  # which would have retired them
            self._store.run("UPDATE changed SET retired_on = :day", day=newer.full_on)
        if self._kind == "opportunities":
            changes += record_changes(self._store, "changed", self._new_values(), self.export)
        with self._store.adding(self._kind, size):
            written = self._upsert("changed")
        self._store.run(
            f"UPDATE {self._kind} SET exported_at = :at WHERE org = :org AND exported_at IS NOT :at "
            f"AND id IN (SELECT id FROM {table} EXCEPT SELECT id FROM older)",
            at=self.export.stored,
        )
        self._store.run("DROP TABLE temp.changed")
        self._store.run("DROP TABLE temp.older")
        return written, changes

    def _drop_repeats(self) -> None:
        """A row that is there twice counts once. Two different rows for one record are refused."""
        self._store.run(
            f"UPDATE {self.table} SET id = twin(id) "
            f"WHERE length(id) = 18 AND twin(id) IN (SELECT id FROM {self.table})"
        )
        key, field = _ONE_PER.get(self._kind, ("id", "id"))
        if self.export.survey.declared is not None and (key != "id" or "id" in self.columns):
            # A connector's pulls overlap, and the later row holds.
            latest = f"SELECT max(turn) FROM {self.table} GROUP BY {key}"
            self._store.run(f"DELETE FROM {self.table} WHERE turn NOT IN ({latest})")
            return
        whole_row = f"json_array({', '.join(self.columns)})"
        if key == "id" and "id" not in self.columns:
            if self._kind not in ("customers", "contacts"):
                return  # two equal deals or orders may both be real
            key = whole_row
        if not self._store.value(f"SELECT 1 FROM {self.table} GROUP BY {key} HAVING count(*) > 1"):
            return
        repeats = self._store.run(
            f"DELETE FROM {self.table} WHERE turn NOT IN "
            f"(SELECT min(turn) FROM {self.table} GROUP BY {whole_row})"
        ).rowcount
        clash = f"SELECT min(row), max(row) FROM {self.table} GROUP BY {key} HAVING count(*) > 1 ORDER BY 2"
        if rows := self._store.run(f"{clash} LIMIT 1").fetchone():
            same = say("same_person_and_period") if self._kind == "quotas" else field
            problem = say("clash", row=rows[0], same=same)
            raise self._layout.refusal(rows[1], field, problem)
        self.report.note("repeats", count=repeats)
        if self._layout.own:
            self.report.note("fields.first_of_repeats")

    def _identify(self, earlier: list[str]) -> None:
        """A record keeps the id that it first got, whichever way later files refer to it."""
        store, table, kind = self._store, self.table, self._kind
        given = [column for column in self.columns if column not in self._filled_in()]
        if "id" not in given:
            match(store, self.export, table, given, earlier)
            self._make_ids()
            return
        known = (
            f"(SELECT id FROM {kind} WHERE org = :org UNION ALL "
            "SELECT source_id FROM import_aliases WHERE org = :org AND kind = :kind)"
        )
        store.run(
            f"UPDATE {table} SET id = twin(id) WHERE length(id) IN (15, 18) AND id NOT IN {known} "
            f"AND twin(id) IN {known}",
            kind=kind,
        )
        aliases = "import_aliases AS alias WHERE org = :org AND alias.kind = :kind"
        if store.value(f"SELECT 1 FROM {aliases}", kind=kind):
            store.run(f"UPDATE {table} SET id = record_id FROM {aliases} AND alias.source_id = id", kind=kind)
        if store.value(f"SELECT 1 FROM {kind} WHERE org = :org AND {without_source_id(kind)}"):
            stored = f"SELECT id FROM {kind} WHERE org = :org"
            store.run(f"UPDATE {table} SET source_id = id, id = NULL WHERE id NOT IN ({stored})")
            match(store, self.export, table, given, [])
            matched = f"FROM {table} WHERE source_id IS NOT NULL AND id IS NOT NULL"
            store.run(f"INSERT INTO import_aliases SELECT :org, :kind, source_id, id {matched}", kind=kind)
            store.run(f"UPDATE {table} SET id = source_id WHERE id IS NULL")

    def _make_ids(self) -> None:
        store, table = self._store, self.table
        if self._kind in ("customers", "products"):
            store.run(
                f"UPDATE {table} SET id = id_from_name(name) WHERE turn IN "
                f"(SELECT min(turn) FROM {table} WHERE id IS NULL GROUP BY fold(name) HAVING count(*) = 1) "
                f"AND id_from_name(name) NOT IN (SELECT id FROM {self._kind} WHERE org = :org)"
            )
        # Records are never deleted, so no two imports that add some start from the same count.
        first = store.run(f"SELECT * FROM {table} LIMIT 100").fetchall()
        batch = blake2b(repr((store.count(self._kind), first)).encode(), digest_size=5).hexdigest()
        store.run(f"UPDATE {table} SET id = '{AUTO}{batch}-' || printf('%07d', turn) WHERE id IS NULL")

    def _filled_in(self) -> dict[str, str]:
        """Columns that a new record gets though the sheet lacks them, and their value in a stored one."""
        moved = " OR ".join(
            f"new.{column} IS NOT old.{column}"
            for column in ("customer_id", "product")
            if column in self.columns
        )
        fallbacks = {
            "customers": {"kind": "old.kind"},
            "opportunities": {"name": f"iif({moved or 'false'}, new.name, old.name)"},
            "tasks": {"done_on": "iif(new.done_on IS NULL, NULL, coalesce(old.done_on, new.done_on))"},
        }.get(self._kind, {})
        return {column: value for column, value in fallbacks.items() if column not in self._layout.positions}

    def _new_values(self) -> dict[str, str]:
        kept = self._filled_in() | {
            "retired_on": "iif(new.retired_on IS NULL, NULL, coalesce(old.retired_on, new.retired_on))",
            # Closing a deal does not erase the last forecast.
            "expected_close_on": "coalesce(new.expected_close_on, "
            "iif(new.status = 'open', NULL, old.expected_close_on))",
        }
        if valued_on := _VALUED_ON.get(self._kind):
            fixed = SAME_ORIGINAL
            fixed += " AND old.status <> 'open' AND new.status <> 'open'" * (self._kind == "opportunities")
            for code, since in self._rates.restated.items():
                fixed += (
                    f" AND (old.original_currency = '{code}' AND old.{valued_on} >= '{since}') IS NOT true"
                )
            kept["amount"] = f"iif({fixed}, old.amount, new.amount)"
        return {column: kept.get(column, f"new.{column}") for column in self.columns if column != "id"}

    def _set_older_aside(self, table: str, newer: Newer) -> int:
        """What a newer export has had takes from this one only its past, and columns that the newer lacks."""
        store, kind = self._store, self._kind
        store.run(f"CREATE TEMP TABLE older AS SELECT * FROM {table} WHERE id IN ({newer.ids})")
        if not (count := store.value("SELECT count(*) FROM older")):
            return 0
        self.report.note("older", count=count)
        given = [column for column in self._new_values() if column not in self._filled_in()]
        if lacking := ", ".join(f"{column} = new.{column}" for column in given if not newer.has(column)):
            store.run(
                f"UPDATE {kind} AS old SET {lacking} FROM older AS new "
                "WHERE old.org = :org AND old.id = new.id"
            )
        if had := [slot for key, slot in self._slots.items() if key in (newer.columns or ())]:
            store.run(
                "UPDATE older SET custom = json_patch(custom, :had)", had=json.dumps(dict.fromkeys(had))
            )
        if len(had) < len(self._slots):
            self._completed += store.run(
                f"UPDATE {kind} AS old SET custom = {_MERGED} FROM older AS new "
                f"WHERE old.org = :org AND old.id = new.id AND {_CUSTOM_DIFFERS}"
            ).rowcount
        if kind != "opportunities":
            return 0
        return Backfill(store, self.export).fill("older", list(filter(newer.has, given)))

    def _select_changed(self, table: str) -> None:
        values = self._new_values()
        rows = in_order(table, "id", ", ".join(["id", *values, *[COLUMN] * self._has_custom]))
        selected = [f"new.{column}" for column in ("id", *values)] + [
            f"{_MERGED} AS custom"
        ] * self._has_custom
        self._store.run(
            f"CREATE TEMP TABLE changed AS SELECT {', '.join(selected)} FROM {rows} AS new "
            f"LEFT JOIN {self._kind} AS old ON old.org = :org AND old.id = new.id "
            "WHERE new.id NOT IN (SELECT id FROM older) AND (old.id IS NULL "
            f"OR ({', '.join(f'old.{column}' for column in values)}) IS NOT ({', '.join(values.values())}) "
            f"OR {_CUSTOM_DIFFERS if self._has_custom else 'false'})"
        )

    def _upsert(self, source: str) -> int:
        values = self._new_values() | ({COLUMN: "new.custom"} if self._has_custom else {})
        columns = ", ".join(values)
        given = ", ".join(
            "json_patch('{}', custom)" if name == COLUMN else name for name in values
        )  # no nulls
        new = ", ".join(values.values()).replace("new.", "excluded.")
        dated = ["exported_at", *["first_exported_at"] * (self._kind == "opportunities")]
        return self._store.run(
            f"INSERT INTO {self._kind} AS old (org, id, {columns}, {', '.join(dated)}) "
            f"SELECT :org, id, {given}{', :at' * len(dated)} FROM {source} WHERE true ORDER BY id "
            f"ON CONFLICT (org, id) DO UPDATE SET ({columns}) = ({new})",
            at=self.export.stored,
        ).rowcount

    def _summarise(self) -> None:
        report, table = self.report, self.table
        report.rows, hidden = self._store.run(f"SELECT count(*), count(retired_on) FROM {table}").fetchone()
        if hidden:
            report.note("hidden", count=hidden)
        if self._kind in ("opportunities", "orders", "conversations"):
            ownerless = f"SELECT count(*) FROM {table} WHERE owner_id IS NULL"
            if (count := self._store.value(ownerless)) and ("owner_id" in self.columns or report.added):
                report.note("ownerless", count=count)
        if self._kind == "opportunities":
            if "amount" not in self.columns:
                report.note("no_amount_column")
            totals = self._store.run(
                f"SELECT stage, status, count(*), sum(amount) FROM {table} WHERE retired_on IS NULL "
                f"GROUP BY 1, 2 ORDER BY 2 DESC, 3 DESC LIMIT {_MAX_STAGES_SHOWN}"
            )
            report.stages = [StageTotal(*total) for total in totals.fetchall()]
            if len(report.stages) > 1 and all(total.status == "open" for total in report.stages):
                report.note("nothing_closed")
