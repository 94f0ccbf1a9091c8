from collections.abc import Collection
from itertools import takewhile

from langchain.tools import tool
from sqlglot import exp

from agent.conversation.events import Asker
from agent.core.errors import InputRefused, QueryRefused
from agent.crm.catalog.relevance import matching_tables, relevant_tables
from agent.crm.catalog.sources import plain_source, source_table
from agent.crm.database import Cell
from agent.crm.own_database.structure import read_indexes
from agent.crm.reader import Crm
from agent.loop.prompts import as_data, current_columns, describe_table
from agent.loop.state import Runtime
from agent.loop.tools.results import shorten

MAX_TABLES = 5
SAMPLE_ROWS = 3
SCANNED_ROWS = 5_000
MAX_VALUES = 20
MAX_VALUE_CHARACTERS = 40


@tool
def get_table_schema(tables: list[str], runtime: Runtime) -> str:
    """For up to five tables: keys, indexes, sample rows, the values of columns such as stage, and the
    empty columns. A name that is no table's brings back the tables that are most like it."""
    turn = runtime.context
    names, deprecated = map(str.lower, tables[:MAX_TABLES]), turn.overrides.deprecated
    return as_data([table_schema(turn.crm, turn.asker, name, deprecated) for name in names])


def table_schema(crm: Crm, asker: Asker, name: str, deprecated: Collection[str] = ()) -> dict[str, object]:
    """Every row and value in it is in the asker's Scope."""
    if name not in crm.catalog.queryable:
        offered = dict.fromkeys(
            [*matching_tables(crm.catalog, name)[:10], *relevant_tables(crm.catalog, name)]
        )
        raise InputRefused(f"There is no table {name}. Choose from: {', '.join(offered)}.")
    table = crm.catalog.tables[name]
    columns = list(current_columns(crm.catalog, name, deprecated))
    if not columns:
        raise InputRefused(f"Every column of {name} is deprecated. Use another table.")
    scanned = crm.read(_select(name, columns).sql("sqlite"), asker.scope, asker.today, max_rows=SCANNED_ROWS)
    distinct = {column: {row[place] for row in scanned.rows} - {None} for place, column in enumerate(columns)}
    categories = {
        column: _every_value(crm, asker, name, column, values) if scanned.truncated else values
        for column, values in distinct.items()
        if table.columns[column].type == "text" and not _is_an_id(column) and _are_categories(values)
    }
    key, *indexes = _indexes(crm, name, columns)
    return {
        "table": describe_table(crm.catalog, name, deprecated),
        "key": [column for column in table.key if column in columns] or key,
        "indexes": [list(index) for index in dict.fromkeys(map(tuple, indexes)) if index],
        "samples": [[shorten(cell) for cell in row] for row in scanned.rows[:SAMPLE_ROWS]],
        "values": {
            column: sorted(map(str, found)) for column, found in categories.items() if _are_categories(found)
        },
        "empty": [column for column, values in distinct.items() if not values],
        "based_on": f"the first {SCANNED_ROWS} visible rows" if scanned.truncated else "every visible row",
    }


def _select(table: str, columns: list[str]) -> exp.Select:
    return exp.select(*(exp.column(each, quoted=True) for each in columns)).from_(
        exp.table_(table, quoted=True)
    )


def _every_value(crm: Crm, asker: Asker, table: str, column: str, seen: set[Cell]) -> set[Cell]:
    """The oldest rows may lack a stage that was added since."""
    sql = _select(table, [column]).distinct().sql("sqlite")
    try:
        rows = crm.read(sql, asker.scope, asker.today, max_rows=MAX_VALUES + 2).rows
    except QueryRefused:  # too slow
        return seen
    return {value for (value,) in rows} - {None}


def _is_an_id(column: str) -> bool:
    return column == "id" or column.endswith("_id")


def _are_categories(values: set[Cell]) -> bool:
    return 0 < len(values) <= MAX_VALUES and all(len(str(value)) <= MAX_VALUE_CHARACTERS for value in values)


def _indexes(crm: Crm, table: str, columns: list[str]) -> list[list[str]]:
    """In the catalog's names, each as far as its first column that the model cannot use."""
    catalog, dialect = crm.catalog, crm.database.dialect
    ours = {
        source.lower(): each for each in columns if (source := plain_source(catalog, table, each, dialect))
    }
    given = (catalog.organisation_column or "").lower()  # the guard supplies it
    place = source_table(catalog, table, dialect)
    indexes = read_indexes(crm.database, place.name, place.db or None)
    usable = ((name.lower() for name in index if not given or name.lower() != given) for index in indexes)
    return [[ours[name] for name in takewhile(ours.__contains__, index)] for index in usable]
