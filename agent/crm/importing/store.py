"""One organisation's part of the built-in CRM, for the length of one import."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, cast

from sqlalchemy import Engine

from agent.core.errors import CrmUnavailable
from agent.crm.importing.messages import refused, say
from agent.crm.importing.twins import twin
from agent.crm.people import ADDED
from agent.text.terms import fold

AUTO = "auto:"  # begins the id of a record that came without one
MADE_IN_CHAT = f"{AUTO}chat-"
OURS = (AUTO, ADDED)  # ids that the company's CRM does not know

_CACHE_KB = 64_000
_BULK_ROWS = 5000


class Store:
    """Speaks to the driver itself, since SQLAlchemy's work on each of a million rows doubles the time."""

    def __init__(self, connection: sqlite3.Connection, org: str) -> None:
        self.connection = connection
        self.org = org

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
        """Empty if there is none."""
        found = self.run(f"SELECT * FROM {table} WHERE org = :org AND id = :id", id=record_id)
        return dict(zip((column[0] for column in found.description), found.fetchone() or (), strict=False))

    def update(self, table: str, record_id: str, values: Mapping[str, object]) -> None:
        if columns := ", ".join(f"{column} = :{column}" for column in values):
            self.run(f"UPDATE {table} SET {columns} WHERE org = :org AND id = :id", id=record_id, **values)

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
            yield
            for (table,) in self.run("SELECT name FROM temp.sqlite_master WHERE type = 'table'").fetchall():
                self.run(f"DROP TABLE temp.{table}")
            if keep:
                self.connection.commit()
        finally:
            self.connection.rollback()


def in_order(table: str, key: str, columns: str = "*") -> str:
    """A subquery to join from, so that the other table is read from disk once. OFFSET keeps the order."""
    return f"(SELECT {columns} FROM {table} ORDER BY {key} LIMIT -1 OFFSET 0)"


@contextmanager
def open_store(engine: Engine, org: str) -> Iterator[Store]:
    if engine.dialect.name != "sqlite":
        raise refused("not_sqlite")
    with engine.connect() as pooled:
        connection = pooled.connection.driver_connection
        assert isinstance(connection, sqlite3.Connection)
        connection.create_function("fold", 1, lambda name: name and fold(name), deterministic=True)
        connection.create_function("twin", 1, twin, deterministic=True)
        store = Store(connection, org)
        usual_cache = store.value("PRAGMA cache_size")
        store.run(f"PRAGMA cache_size = -{_CACHE_KB}")
        try:
            yield store
        except sqlite3.OperationalError as error:
            raise CrmUnavailable(say("not_writable", cause=error)) from error
        finally:
            store.run(f"PRAGMA cache_size = {usual_cache}")
