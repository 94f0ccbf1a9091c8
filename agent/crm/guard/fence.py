"""Whether a query could fail on a hidden row.

A planner may test the query's own conditions before the Scope's. If one can fail, then the error, or
the mere fact of it, tells of a row that the asker may not see. Such a query is fenced off from those
rows, at the price of its indexes.
"""

import re
from collections.abc import Iterator

from sqlglot import exp

from agent.crm.guard.allowed import SQLITE_DATES, nodes
from agent.crm.guard.columns import feeds_a_from, is_sort_key

_ANYWHERE = nodes("""
    Union Intersect Except CTE From Join Table TableAlias Where Group Having Order Ordered Distinct
    Subquery Column Identifier Star Alias Null Boolean Paren Tuple Var DataType
    And Or Not EQ NEQ GT GTE LT LTE NullSafeEQ NullSafeNEQ Is In Exists Between Case If Coalesce Nullif
    Count Min Max Avg Filter Window RowNumber Rank DenseRank Lower Upper Length
""")
_NEVER_FAIL = {
    # Where a server raises an error, SQLite gives NULL. Only its ABS and SUM overflow.
    "sqlite": _ANYWHERE
    | nodes("""
        Add Sub Mul Div Mod Neg Cast Round Greatest Least Substring Trim Collate
        Date TimeToStr TsOrDsToDate TsOrDsToTimestamp"""),
    "postgres": _ANYWHERE | {exp.Sum},
    "mysql": _ANYWHERE | nodes("Sum Year Quarter Month Day TimeToStr TsOrDsToDate TsOrDsToTimestamp"),
}
_MODEST_NUMBER = re.compile(r"\d{1,19}(\.\d{0,19})?")  # any other can overflow when it meets a float
_LONGEST_PATTERN = 1_000  # SQLite fails on a much longer one


def can_fail(tree: exp.Query, dialect: str) -> bool:
    late = {id(value) for value in _worked_out_last(tree)} if isinstance(tree, exp.Select) else set()
    early = (node for node in tree.walk(prune=lambda node: id(node) in late) if id(node) not in late)
    return not all(_is_harmless(node, dialect) for node in early)


def value_can_fail(value: exp.Expr, dialect: str) -> bool:
    """For a column that the catalog computes, since a condition on it computes it too."""
    return not all(_is_harmless(node, dialect) for node in value.walk())


def _is_harmless(node: exp.Expr, dialect: str) -> bool:
    match node:
        case exp.Select():
            return not node.parent_select or feeds_a_from(node) or _is_simple_test(node)
        case exp.With():
            return not node.args.get("recursive")
        case exp.Literal():
            return node.is_string or bool(_MODEST_NUMBER.fullmatch(node.name))
        case exp.Limit() | exp.Offset():
            return (
                isinstance(node.expression, exp.Literal)
                and node.expression.is_int
                and len(node.expression.name) < 10
            )
        case exp.Like() | exp.ILike():
            pattern = node.expression
            return pattern.is_string and len(pattern.name) < _LONGEST_PATTERN and "\\" not in pattern.name
        case exp.Anonymous():
            return dialect == "sqlite" and node.name.lower() in SQLITE_DATES
    return type(node) in _NEVER_FAIL[dialect] or _is_safe_constant(node)


def _is_simple_test(select: exp.Select) -> bool:
    """Any other subquery in an expression can give too many rows, or run out of time, for one row alone."""
    holder = select.parent.parent if isinstance(select.parent, exp.Subquery) else select.parent
    is_test = isinstance(holder, exp.Exists) or (
        select.parent is not None and select.parent.arg_key == "query"
    )
    return is_test and ["table" in table.meta for table in select.find_all(exp.Table)] == [True]


def _is_safe_constant(node: exp.Expr) -> bool:
    """A negative number, or a day such as CURRENT_DATE - INTERVAL '30 days'."""
    match node:
        case exp.Neg():
            return isinstance(node.this, exp.Literal) and node.this.is_number
        case exp.Cast():
            is_day = node.this.is_string and re.fullmatch(r"\d{4}-\d\d-\d\d", node.this.name)
            return bool(is_day) and node.to.is_type("date", "timestamp", "datetime")
        case exp.Interval():
            return isinstance(node.this, exp.Literal) and bool(re.fullmatch(r"\d{1,3}", node.this.name))
        case exp.Add() | exp.Sub():
            return isinstance(node.left, exp.Cast) and isinstance(node.right, exp.Interval)
    return False


def _worked_out_last(select: exp.Select) -> Iterator[exp.Expr]:
    """What the outermost query computes from rows that have passed every filter."""
    uses = [column for column in select.find_all(exp.Column) if "alias" in column.meta]
    filtered_on = {column.name for column in uses if not is_sort_key(column, select)}
    sorted_on = {column.name for column in uses}
    order, group, having = (select.args.get(clause) for clause in ("order", "group", "having"))
    keys = [*(key.this for key in order.expressions)] if order else []
    by_position = any(key.unnest().is_int for key in (*keys, *(group.expressions if group else ())))

    for value in select.expressions:
        # MySQL may sort the first table's rows before it applies the Scope.
        sorts = (
            by_position or value.alias in sorted_on or select.args.get("distinct") or value.find(exp.Window)
        )
        if (
            value.alias not in filtered_on
            and not value.find(exp.Select)
            and (not sorts or _is_of_totals(value))
        ):
            yield value
    yield from (value for value in (*keys, having) if value and _is_of_totals(value))


def _is_of_totals(value: exp.Expr) -> bool:
    """A column beside the totals is not enough: a planner can fold them away and be left with it."""
    outside = value.walk(prune=lambda node: isinstance(node, exp.AggFunc))
    return not value.find(exp.Select) and not any(isinstance(node, exp.Column) for node in outside)
