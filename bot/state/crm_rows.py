"""Copies the built-in CRM's rows between SQLite and PostgreSQL, in either direction."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import JSON, Connection, Table, TableClause, Text, cast, column, delete, insert, select, table
from sqlalchemy.types import NullType

from agent.core.errors import InputRefused
from bot.state.engines import without_nul
from bot.state.schema import tables_of

_AT_ONCE = 2_000


def copy_crm(source: Connection, target: Connection, orgs: Collection[str] | None = None) -> None:
    """Every organisation's, unless some are named."""
    for each in tables_of("crm"):
        _replace(source, target, each, **({} if orgs is None else {"org": orgs}))


def copy_rows(source: Connection, target: Connection, name: str, org: str, ids: Sequence[str | None]) -> None:
    """Those that the source lacks are deleted. In a table with no ids, all of the organisation's go."""
    of = next(each for each in tables_of("crm") if each.name == name)
    if not has_ids(of):
        _replace(source, target, of, org=[org])
        return
    for start in range(0, len(ids), _AT_ONCE):
        _replace(source, target, of, org=[org], id=ids[start : start + _AT_ONCE])


def has_ids(of: Table) -> bool:
    return "id" in of.primary_key.columns


def _replace(source: Connection, target: Connection, of: Table, **among: Collection[Any]) -> None:
    conditions = [of.c[name].in_(values) for name, values in among.items()]
    target.execute(delete(of).where(*conditions))
    # JSON travels as its text, so that NULL and `null` stay apart.
    columns = (cast(each, Text) if isinstance(each.type, JSON) else each for each in of.c)
    found = select(*columns).where(*conditions).execution_options(yield_per=_AT_ONCE)
    for rows in source.execute(found).partitions():
        if target.dialect.name == "sqlite":
            named = [dict(zip(of.c.keys(), row, strict=True)) for row in rows]
            target.execute(insert(_with_json_as_text(of)), named)
        else:
            _load(target, of, rows)


def _with_json_as_text(of: Table) -> TableClause:
    return table(of.name, *(column(c.name, NullType() if isinstance(c.type, JSON) else c.type) for c in of.c))


def _load(server: Connection, of: Table, rows: Sequence[Sequence[Any]]) -> None:
    """In one statement, which is also one entry in the log of changes."""
    from psycopg.errors import ProgramLimitExceeded

    driver: Any = server.connection.driver_connection
    names = ", ".join(f'"{name}"' for name in of.c.keys())  # noqa: SIM118
    try:
        with driver.cursor() as cursor, cursor.copy(f'COPY "{of.name}" ({names}) FROM STDIN') as copy:
            for row in rows:
                copy.write_row(without_nul(tuple(row)))
    except ProgramLimitExceeded:
        keys = {
            *of.primary_key.columns.keys(),
            *(each.name for index in of.indexes for each in index.columns),
        }
        cells = (str(it) for row in rows for each, it in zip(of.c, row, strict=True) if each.name in keys)
        longest = max(cells, key=len)
        raise InputRefused(
            f"An id is too long for PostgreSQL: one in {of.name} has {len(longest):,} characters, and begins "
            f"{longest[:40]!r}. Shorten it where it came from, or check that its column really holds ids."
        ) from None
