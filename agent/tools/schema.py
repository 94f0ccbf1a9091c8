from langchain.tools import tool
from sqlglot import exp

from agent.crm.database import Cell, Result
from agent.errors import InputRefused
from agent.prompts import as_data, describe_table
from agent.state import Runtime, TurnContext
from agent.tools.results import shorten

MAX_TABLES = 5
SAMPLE_ROWS = 3
SCANNED_ROWS = 5_000
MAX_VALUES = 20
MAX_VALUE_CHARACTERS = 40


@tool
def get_table_schema(tables: list[str], runtime: Runtime) -> str:
    """For up to five tables: sample rows, the values of columns such as stage, and the empty columns."""
    return as_data([_describe(runtime.context, name.lower()) for name in tables[:MAX_TABLES]])


def _describe(turn: TurnContext, name: str) -> dict[str, object]:
    known = turn.crm.catalog.queryable
    if name not in known:
        raise InputRefused(f"There is no table {name}. Choose from: {', '.join(known)}.")
    table = known[name]
    columns = [
        exp.column(each, quoted=True) for each, column in table.queryable.items() if not column.deprecated
    ]
    sql = exp.select(*columns).from_(exp.table_(name, quoted=True)).sql("sqlite")
    scanned = turn.crm.read(sql, turn.asker.scope, turn.asker.today, max_rows=SCANNED_ROWS)
    distinct = _distinct(scanned)
    return {
        "table": describe_table(name, table),
        "samples": [[shorten(cell) for cell in row] for row in scanned.rows[:SAMPLE_ROWS]],
        "values": {
            column: sorted(map(str, values))
            for column, values in distinct.items()
            if table.columns[column].type == "text" and not column.endswith("id") and _are_categories(values)
        },
        "empty": [column for column, values in distinct.items() if not values],
        "based_on": f"the first {SCANNED_ROWS} visible rows" if scanned.truncated else "every visible row",
    }


def _distinct(result: Result) -> dict[str, set[Cell]]:
    return {
        column: {row[index] for row in result.rows} - {None} for index, column in enumerate(result.columns)
    }


def _are_categories(values: set[Cell]) -> bool:
    return 0 < len(values) <= MAX_VALUES and all(len(str(value)) <= MAX_VALUE_CHARACTERS for value in values)
