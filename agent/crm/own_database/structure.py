"""What a database says of its own tables. No row is read here."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Inspector, inspect, types
from sqlalchemy.engine import ObjectKind
from sqlalchemy.exc import NoSuchTableError, SAWarning, UnreflectableTableError

from agent.crm.catalog import Kind
from agent.crm.database import Database

_KINDS: dict[Kind, tuple[type, ...]] = {
    "boolean": (types.Boolean,),
    "integer": (types.Integer,),
    "number": (types.Numeric, types.Float),
    "timestamp": (types.DateTime,),
    "date": (types.Date,),
    "uuid": (types.Uuid,),
}


@dataclass(frozen=True)
class SourceColumn:
    name: str
    kind: Kind
    comment: str = ""
    values: tuple[str, ...] = ()  # of an enum
    binary: bool = False
    refers_to: tuple[str, str] | None = None  # table and column, by a foreign key


@dataclass(frozen=True)
class SourceTable:
    name: str
    columns: tuple[SourceColumn, ...]
    key: tuple[str, ...]
    comment: str = ""


def read_tables(database: Database, schema: str | None = None) -> dict[str, SourceTable]:
    """Views too."""
    with _inspecting(database) as structure:
        every: dict[str, Any] = {"schema": schema, "kind": ObjectKind.ANY}
        columns = structure.get_multi_columns(**every)
        keys = structure.get_multi_pk_constraint(**every)
        foreign_keys = structure.get_multi_foreign_keys(**every)
        comments = structure.get_multi_table_comment(**every) if structure.dialect.supports_comments else {}

    tables = {}
    for table in sorted(columns, key=lambda table: table[1]):
        references = {
            key["constrained_columns"][0]: (key["referred_table"], key["referred_columns"][0])
            for key in foreign_keys.get(table, ())
            if len(key["constrained_columns"]) == len(key["referred_columns"]) == 1
            and key["referred_schema"] in (None, schema)
        }
        tables[table[1]] = SourceTable(
            table[1],
            tuple(
                SourceColumn(
                    column["name"],
                    _kind(column["type"]),
                    column.get("comment") or "",
                    tuple(getattr(column["type"], "enums", ())),
                    column["type"].python_type is bytes,
                    references.get(column["name"]),
                )
                for column in columns[table]
            ),
            tuple(keys[table]["constrained_columns"]) if table in keys else (),
            (comments[table]["text"] or "") if table in comments else "",
        )
    return tables


def read_indexes(database: Database, table: str, schema: str | None = None) -> list[list[str]]:
    """The columns of each index, the primary key's first."""
    with _inspecting(database) as structure:
        try:
            key = structure.get_pk_constraint(table, schema)["constrained_columns"]
            indexes = [index["column_names"] for index in structure.get_indexes(table, schema)]
        except (NoSuchTableError, UnreflectableTableError):
            return [[]]
    return [key, *([name or "" for name in index] for index in indexes)]


@contextmanager
def _inspecting(database: Database) -> Iterator[Inspector]:
    with database.connect() as connection, warnings.catch_warnings():
        warnings.simplefilter("ignore", SAWarning)  # of types that SQLAlchemy does not know: text, to us
        yield inspect(connection)


def _kind(column_type: object) -> Kind:
    return next((kind for kind, classes in _KINDS.items() if isinstance(column_type, classes)), "text")
