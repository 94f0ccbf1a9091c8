"""The writes that SQLAlchemy spells differently for SQLite and PostgreSQL."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Any

from sqlalchemy import Connection, Table


def put(connection: Connection, table: Table, **row: Any) -> None:
    """Insert a row, or update the one with its primary key."""
    connection.execute(_insert(connection.dialect.name, table, tuple(row)), row)


def add_once(connection: Connection, table: Table, **row: Any) -> bool:
    """Insert a row, unless that would repeat a key. True if it went in."""
    return connection.execute(_insert(connection.dialect.name, table, ()), row).rowcount == 1


def add_each_once(connection: Connection, table: Table, rows: Sequence[dict[str, Any]]) -> None:
    connection.execute(_insert(connection.dialect.name, table, ()), rows)


@cache  # building a statement takes longer than running it
def _insert(dialect: str, table: Table, updated: tuple[str, ...]) -> Any:
    statement = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)  # the other is slow to load
    if not updated:
        return statement.on_conflict_do_nothing().execution_options(preserve_rowcount=True)
    changes = {column: statement.excluded[column] for column in updated}
    return statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)
