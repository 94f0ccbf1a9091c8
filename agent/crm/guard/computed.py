"""A table that no database holds. Its rows are worked out for the Scope, and travel in the query as JSON."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import partial

from sqlglot import exp

from agent.core.scope import Scope
from agent.crm.catalog import Catalog, Kind, Table, Visibility
from agent.crm.catalog.sources import source_table, source_value
from agent.crm.guard.statement import literal
from agent.crm.guard.visible_rows import EVERY_ROW, put_in_place

Row = Sequence[str | int | float | None]

MAX_TEXT = 4_000  # characters in a cell
MAX_KEY = 255

_CHUNK = 200_000  # characters; at four bytes each, still below the longest text that SQLite is allowed
_SQLITE: Mapping[Kind, str] = {"integer": "INTEGER", "number": "REAL", "boolean": "INTEGER"}
_POSTGRES: Mapping[Kind, str] = {"integer": "BIGINT", "number": "NUMERIC"}
_MYSQL: Mapping[Kind, str] = {
    "integer": "BIGINT",
    "number": "DOUBLE",
    "boolean": "TINYINT",
    "date": "DATE",
    "timestamp": "DATETIME",
}


class ComputedTable(Table):
    visible: Visibility = Visibility(shared=True)  # `rows` itself keeps to the Scope
    rows: Callable[[Scope, date, Sequence[str]], Iterable[Row]]  # of these columns


def substitute_computed(
    references: Sequence[exp.Table],
    catalog: Catalog,
    scope: Scope,
    today: date,
    dialect: str,
    wanted: frozenset[str] | None,
) -> list[exp.Table]:
    """Put the rows in place of each computed table, and return the other references."""
    stored, selects = [], dict[str, str]()
    for reference in references:
        name = reference.meta["table"]
        table = catalog.tables[name]
        if not isinstance(table, ComputedTable):
            stored.append(reference)
            continue
        if name not in selects:
            columns = [
                each for each in table.columns if wanted is None or each in wanted or each in table.key
            ]
            rows = [_to_json(row) for row in table.rows(scope, today, columns)]
            for_dialect: dict[str, Callable[[Table, list[str], list[str]], str]] = {
                "sqlite": _for_sqlite,
                "postgres": _for_postgres,
                "mysql": partial(_for_mysql, catalog),
            }
            selects[name] = for_dialect[dialect](table, columns, rows)
        put_in_place(reference, exp.var(selects[name]))
    return stored


def _to_json(row: Row) -> str:
    """PostgreSQL's text cannot hold a NUL."""
    cells = [cell[:MAX_TEXT].replace("\0", "") if isinstance(cell, str) else cell for cell in row]
    return json.dumps(cells, ensure_ascii=False, separators=(",", ":"))


def _array(rows: Sequence[str], dialect: str) -> str:
    return literal(f"[{','.join(rows)}]").sql(dialect)


def _for_sqlite(table: Table, columns: Sequence[str], rows: Sequence[str]) -> str:
    arrays = " UNION ALL ".join(
        f"SELECT value FROM json_each({_array(chunk, 'sqlite')})" for chunk in _chunks(rows)
    )
    # Without the CAST a column has no type, and SQLite will not index it for a join.
    kinds = (_SQLITE.get(table.columns[name].type, "TEXT") for name in columns)
    cells = ", ".join(
        f"CAST(json_extract(value, '$[{at}]') AS {kind}) AS \"{name}\""
        for at, (name, kind) in enumerate(zip(columns, kinds, strict=True))
    )
    return f"SELECT {cells} FROM ({arrays}) LIMIT {EVERY_ROW} OFFSET 0"


def _chunks(rows: Sequence[str]) -> Iterator[Sequence[str]]:
    start = size = 0
    for at, row in enumerate(rows):
        if (size := size + len(row) + 1) > _CHUNK:
            yield rows[start:at]
            start, size = at, len(row)
    yield rows[start:]


def _for_postgres(table: Table, columns: Sequence[str], rows: Sequence[str]) -> str:
    """The series tells the planner how many rows there are. Of a JSON array it would guess a hundred."""
    kinds = (table.columns[name].type for name in columns)
    cells = ", ".join(
        f'CAST(cells ->> {at} AS {_POSTGRES.get(kind, kind)}) AS "{name}"'
        for at, (name, kind) in enumerate(zip(columns, kinds, strict=True))
    )
    return (
        f"SELECT {cells} FROM (SELECT CAST({_array(rows, 'postgres')} AS JSONB) -> place AS cells "
        f"FROM generate_series(0, {len(rows) - 1}) AS place OFFSET 0) AS computed OFFSET 0"
    )


def _for_mysql(catalog: Catalog, table: Table, columns: Sequence[str], rows: Sequence[str]) -> str:
    """A join can use an index only if both sides have one collation.

    So an empty SELECT lends each text id that of the column that it joins, and JSON_UNQUOTE's gives way.
    Other text is binary, which can be compared with any.
    """
    lent, cells, declared = [], [], []
    for at, name in enumerate(columns):
        kind = _MYSQL.get(table.columns[name].type)
        if not kind and name in table.joins:
            lent.append(f"({_no_rows_of(catalog, table.joins[name])}) AS `{name}`")
            cells.append(f"LEFT(JSON_UNQUOTE(`{name}`), {MAX_KEY})")
            kind = "JSON"
        else:
            lent.append(f"NULL AS `{name}`")
            cells.append(f"`{name}`")
        declared.append(f"`{name}` {kind or 'TEXT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin'} PATH '$[{at}]'")
    return (
        f"SELECT {', '.join(lent)} FROM DUAL WHERE FALSE UNION ALL SELECT {', '.join(cells)} "
        f"FROM JSON_TABLE({_array(rows, 'mysql')}, '$[*]' COLUMNS ({', '.join(declared)})) AS computed "
        f"LIMIT {EVERY_ROW}"
    )


def _no_rows_of(catalog: Catalog, reference: str) -> str:
    table, column = reference.split(".")
    value = source_value(catalog, table, column, "mysql")
    select = exp.select(value).from_(source_table(catalog, table, "mysql")).where(exp.false())
    return select.sql("mysql", identify=True, comments=False)
