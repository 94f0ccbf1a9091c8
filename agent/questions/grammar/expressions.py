"""A field and a condition in SQL. A value is always a parameter."""

import re
from datetime import date, timedelta

from agent.crm.guard import Parameter
from agent.questions.grammar import combination as c
from agent.questions.grammar.combination import Combination, Condition, Field, quoted
from agent.questions.grammar.figures import NAMES_TAKEN, amount_of

ALIASES = {c.DEALS: "o", c.CUSTOMERS: "c", c.PEOPLE: "p"}
_SIGNS = {"more": ">", "at_least": ">=", "less": "<", "at_most": "<=", "is": "="}
_CLOSE_DATE = "CASE WHEN o.status = 'open' THEN o.expected_close_on ELSE o.closed_on END"


def sql_of(field: Field) -> str:
    if field == c.CLOSE_DATE:
        return _CLOSE_DATE
    return f"{ALIASES[field.table]}.{quoted(field.column) if field.label else field.column}"


def name_of(field: Field) -> str:
    """Of its column in a result."""
    name = (
        re.sub(r"\W", "_", field.column)
        if not re.fullmatch(r"[^\s{}:!.\[\]\"']+", field.column)
        else field.column
    )
    is_taken = field.qualified or (field.label and name in NAMES_TAKEN)
    return f"{field.table}_{name}" if is_taken else name


def tested(condition: Condition, name: str) -> tuple[str, dict[str, Parameter]]:
    field, test, values, stored = condition
    column = sql_of(field)
    if test in ("empty", "filled"):
        column = f"NULLIF({column}, '')" if field.type == "text" else column
        return f"{column} IS {'NOT ' * (test == 'filled')}NULL", {}
    if field.type == "boolean":
        return (
            f"NOT COALESCE({column}, FALSE)" if test == "not" else f"{'NOT ' * (not values[0])}{column}",
            {},
        )
    if field.type == "text":
        return f"COALESCE({column}, '') NOT IN (:{name})" if test == "not" else f"{column} IN (:{name})", {
            name: stored
        }
    if field.is_date:  # up to the next day, which suits timestamps too
        first, after = date.fromisoformat(values[0]), date.fromisoformat(values[-1]) + timedelta(1)
        if test == "during":
            return f"{column} >= :{name} AND {column} < :{name}_end", {name: first, f"{name}_end": after}
        return (
            (f"{column} < :{name}", {name: first})
            if test == "before"
            else (f"{column} >= :{name}", {name: after})
        )
    if test == "between":
        return f"{column} BETWEEN :{name} AND :{name}_end", {name: values[0], f"{name}_end": values[1]}
    # Many CRMs set a lost deal's amount to 0, which does not make it a small one.
    column = amount_of(Combination()) if field == c.AMOUNT and test in ("less", "at_most") else column
    return f"{column} {_SIGNS[test]} :{name}", {name: values[0]}
