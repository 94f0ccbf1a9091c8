"""Reading and changing rows."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, CursorResult, Engine, Executable, Row, Table, literal

Rows = Sequence[Row[*tuple[Any, ...]]]


def fetch(engine: Engine, statement: Executable) -> Rows:
    with engine.connect() as connection:
        return connection.execute(statement).all()


def commit(engine: Engine, statement: Executable) -> int:
    """Runs it as a transaction of its own. Gives the number of rows that it changed."""
    with engine.begin() as connection:
        return connection.execute(statement).rowcount


def find(connection: Connection, table: Table, **equal: object) -> CursorResult[Any]:
    return connection.execute(table.select().where(*_equal(table, equal)))


def change(connection: Connection, table: Table, values: dict[str, Any], **equal: object) -> int:
    """Gives the number of rows that it changed."""
    return connection.execute(table.update().where(*_equal(table, equal)), values).rowcount


def _equal(table: Table, values: dict[str, object]) -> Iterator[Any]:
    """None matches no row. With `filter_by`, a missing id would find every row that has none."""
    return (table.c[name] == literal(value, table.c[name].type) for name, value in values.items())
