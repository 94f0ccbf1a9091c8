"""Reading and changing rows by the values of some columns.

Building a statement takes longer than running it, so each shape is built once. None matches no row.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    CursorResult,
    Engine,
    Executable,
    Row,
    Select,
    Table,
    Update,
    bindparam,
    select,
    update,
)


def fetch(engine: Engine, statement: Select[Any]) -> Sequence[Row[Any]]:
    with engine.connect() as connection:
        return connection.execute(statement).all()


def commit(engine: Engine, statement: Executable) -> int:
    """Runs it as a transaction of its own. Gives the number of rows that it changed."""
    with engine.begin() as connection:
        return connection.execute(statement).rowcount


def find(connection: Connection, table: Table, **equal: object) -> CursorResult[Any]:
    return connection.execute(_finding(table, tuple(equal)), _bound(equal))


def change(connection: Connection, table: Table, values: dict[str, Any], **equal: object) -> int:
    """Gives the number of rows that it changed."""
    return connection.execute(_changing(table, tuple(equal)), values | _bound(equal)).rowcount


@cache
def _finding(table: Table, columns: tuple[str, ...]) -> Select[Any]:
    return select(table).where(*_equal(table, columns))


@cache
def _changing(table: Table, columns: tuple[str, ...]) -> Update:
    return update(table).where(*_equal(table, columns))


def _equal(table: Table, columns: tuple[str, ...]) -> list[ColumnElement[bool]]:
    return [table.c[column] == bindparam(f"its_{column}") for column in columns]


def _bound(equal: dict[str, object]) -> dict[str, object]:
    return {f"its_{column}": value for column, value in equal.items()}
