"""One organisation's part of the built-in CRM, for the length of one import."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import Any, cast

from sqlalchemy import Engine

from agent.core.digests import digest
from agent.core.errors import CrmUnavailable
from agent.crm.fields import COLUMN, TABLES, CustomField, read_fields
from agent.crm.importing.messages import refused, say
from agent.crm.importing.twins import twin
from agent.crm.people import ADDED
from agent.text.terms import fold

AUTO = "auto:"  # begins the id of a record that came without one
MADE_IN_CHAT = f"{AUTO}chat-"
OURS = (AUTO, ADDED)  # ids that the company's CRM does not know

_CACHE_KB = 64_000
_BULK_ROWS = 5000
_LONGEST_STEM = 200  # characters. PostgreSQL indexes no key of over 2,700 bytes
_DEFINITIONS = "SELECT definition FROM custom_fields WHERE org = :org"

# Begins a transaction's sharing with a server, and gives the function that publishes it.
Sharing = Callable[[], AbstractContextManager[Callable[[], None]]]


def _unshared() -> AbstractContextManager[Callable[[], None]]:
    return nullcontext(lambda: None)


class Store:
    """Speaks to the driver itself, since SQLAlchemy's work on each of a million rows doubles the time."""

    def __init__(self, connection: sqlite3.Connection, org: str, sharing: Sharing = _unshared) -> None:
        self._sharing = sharing
        self.connection = connection
        self.org = org
        self._fields: tuple[str | None, list[CustomField]] = None, []  # at one revision

    def run(self, sql: str, /, **parameters: object) -> sqlite3.Cursor:
        return self.connection.execute(sql, {"org": self.org, **parameters})

    def value(self, sql: str, /, **parameters: object) -> Any:
        row = self.run(sql, **parameters).fetchone()
        return row[0] if row else None

    def text(self, sql: str, /, **parameters: object) -> str | None:
        return cast("str | None", self.value(sql, **parameters))

    def column(self, sql: str, /, **parameters: object) -> set[Any]:
        return {value for (value,) in self.run(sql, **parameters)}

    def count(self, table: str, condition: str = "true") -> int:
        return int(self.value(f"SELECT count(*) FROM {table} WHERE org = :org AND {condition}"))

    def record(self, table: str, record_id: str) -> dict[str, Any]:
        """Empty if there is none. The company's own fields are columns here, the hidden ones too."""
        found = self.run(f"SELECT * FROM {table} WHERE org = :org AND id = :id", id=record_id)
        record = dict(zip((column[0] for column in found.description), found.fetchone() or (), strict=False))
        if COLUMN not in record:
            return record
        values = json.loads(record.pop(COLUMN) or "{}")
        own = {name: values.get(field.slot) for name, field in self._named(table).items()}
        return record | {name: int(it) if isinstance(it, bool) else it for name, it in own.items()}

    def update(self, table: str, record_id: str, values: Mapping[str, object]) -> None:
        assigned, row = self._assigned(table, values, f"coalesce({COLUMN}, '{{}}')")
        if columns := ", ".join(f"{column} = {value}" for column, value in assigned.items()):
            self.run(f"UPDATE {table} SET {columns} WHERE org = :org AND id = :id", id=record_id, **row)

    def insert(self, table: str, record_id: str, values: Mapping[str, object]) -> None:
        assigned, row = self._assigned(table, {**values, "id": record_id}, "'{}'")
        columns, given = ", ".join(assigned), ", ".join(assigned.values())
        self.run(f"INSERT INTO {table} (org, {columns}) VALUES (:org, {given})", **row)

    def fields(self, table: str | None = None) -> list[CustomField]:
        """The company's own, with those that are hidden or removed."""
        revision = self.text("SELECT revision FROM custom_fields WHERE org = :org LIMIT 1")
        if revision != self._fields[0]:
            self._fields = (
                revision,
                read_fields(self.column(_DEFINITIONS)),
            )
        return [field for field in self._fields[1] if table in (None, field.table)]

    def define(self, *fields: CustomField) -> None:
        if changed := set(fields).difference(self.fields()):
            for field in changed:
                put = "INSERT OR REPLACE INTO custom_fields (org, id, definition) VALUES (:org, :id, :it)"
                self.run(put, id=f"{field.table}.{field.slot}", it=field.definition)
            revision = digest(*sorted(self.column(_DEFINITIONS)))
            self.run("UPDATE custom_fields SET revision = :new WHERE org = :org", new=revision)

    def _named(self, table: str) -> dict[str, CustomField]:
        fields = self.fields(table)
        former = {name: field for field in fields for name in field.former_names}
        return former | {field.name: field for field in fields}

    def _assigned(
        self, table: str, values: Mapping[str, object], before: str
    ) -> tuple[dict[str, str], dict[str, object]]:
        """The SQL for each stored column, and its parameters."""
        named = self._named(table) if table in TABLES else {}
        row = {name: value for name, value in values.items() if name not in named}
        assigned = {name: f":{name}" for name in row}
        own = {named[name]: value for name, value in values.items() if name in named}
        if own := {field: value for field, value in own.items() if not field.removed}:
            typed = {field.slot: field.fitted(value) for field, value in own.items()}
            row[COLUMN] = json.dumps(typed, ensure_ascii=False)
            assigned[COLUMN] = f"json_patch({before}, :{COLUMN})"
        return assigned, row

    def noted(self, key: str) -> Any:
        """What an earlier import kept for later ones, or None."""
        kept = self.value("SELECT choices FROM import_choices WHERE org = :org AND id = :id", id=key)
        return kept and json.loads(kept)

    def note(self, key: str, value: object) -> None:
        kept = json.dumps(value, ensure_ascii=False)
        self.run("INSERT OR REPLACE INTO import_choices VALUES (:org, :id, :kept)", id=key, kept=kept)

    def last_history_id(self) -> int:
        """Rows of opportunity_changes are numbered in the order in which they happened."""
        last = self.value(f"SELECT max(id) FROM opportunity_changes WHERE org = :org AND id GLOB '{AUTO}*'")
        return int(last.removeprefix(AUTO)) if last else 0

    def source_id(self, kind: str, record_id: str) -> str | None:
        """The id that the company's CRM has for a record, if any export has told."""
        if not record_id.startswith(OURS):
            return record_id
        aliased = "SELECT source_id FROM import_aliases WHERE org = :org AND kind = :kind AND record_id = :id"
        return self.text(aliased, kind=kind, id=record_id)

    def alias(self, kind: str, source_id: str, record_id: str) -> None:
        aliased = "INSERT OR REPLACE INTO import_aliases VALUES (:org, :kind, :source_id, :record_id)"
        self.run(aliased, kind=kind, source_id=source_id, record_id=record_id)

    @contextmanager
    def adding(self, table: str, rows: int) -> Iterator[None]:
        """When a table is about to grow manyfold, it is quicker to build its indexes afterwards."""
        indexes = []
        if rows > _BULK_ROWS and rows > 4 * self.value(f"SELECT count(*) FROM {table}"):
            own = "SELECT name, sql FROM sqlite_master WHERE tbl_name = :table AND sql LIKE 'CREATE INDEX%'"
            indexes = self.run(own, table=table).fetchall()
        for name, _ in indexes:
            self.run(f'DROP INDEX "{name}"')
        yield
        for _, sql in indexes:
            self.run(sql)

    @contextmanager
    def transaction(self, *, keep: bool) -> Iterator[None]:
        self.run("BEGIN IMMEDIATE")
        try:
            with self._sharing() as publish:
                yield
                if keep:
                    publish()
            for (table,) in self.run("SELECT name FROM temp.sqlite_master WHERE type = 'table'").fetchall():
                self.run(f"DROP TABLE temp.{table}")
            if keep:
                self.connection.commit()
        finally:
            self.connection.rollback()


def id_from_name(name: str) -> str:
    stem = fold(name)
    return AUTO + (stem if len(stem) <= _LONGEST_STEM else f"{stem[:_LONGEST_STEM]}-{digest(stem)}")


def in_order(table: str, key: str, columns: str = "*") -> str:
    """A subquery to join from, so that the other table is read from disk once. OFFSET keeps the order."""
    return f"(SELECT {columns} FROM {table} ORDER BY {key} LIMIT -1 OFFSET 0)"


@contextmanager
def open_store(engine: Engine, org: str) -> Iterator[Store]:
    """A CRM on a server is written through its working copy, which bot/state/working_copy.py explains."""
    copy = engine.get_execution_options().get("working_copy")
    if not copy and engine.dialect.name != "sqlite":
        raise refused("not_sqlite")
    with copy.open() if copy else engine.connect() as pooled:
        connection = pooled.connection.driver_connection
        assert isinstance(connection, sqlite3.Connection)
        connection.create_function("fold", 1, lambda name: name and fold(name), deterministic=True)
        connection.create_function("id_from_name", 1, lambda it: it and id_from_name(it), deterministic=True)
        connection.create_function("twin", 1, twin, deterministic=True)
        store = Store(connection, org, partial(copy.writing, pooled) if copy else _unshared)
        usual_cache = store.value("PRAGMA cache_size")
        store.run(f"PRAGMA cache_size = -{_CACHE_KB}")
        try:
            yield store
        except sqlite3.OperationalError as error:
            raise CrmUnavailable(say("not_writable", cause=error)) from error
        finally:
            store.run(f"PRAGMA cache_size = {usual_cache}")
