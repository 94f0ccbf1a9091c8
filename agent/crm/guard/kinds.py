"""What kind of value an expression gives, as far as the catalog's types tell."""

from collections.abc import Iterable

from sqlglot import exp

from agent.crm.catalog import Kind
from agent.crm.guard.allowed import nodes

_FIXED: dict[Kind, frozenset[type]] = {
    "integer": nodes("""
        Count RowNumber Rank DenseRank Ntile Length StrPosition IntDiv Sign DateDiff TimestampDiff
        Year Quarter Month Week Day DayOfWeek DayOfMonth DayOfYear"""),
    "number": nodes("Avg Round Sqrt Pow Exp Ln Log PercentRank CumeDist"),
    "text": nodes("Lower Upper Trim Substring Replace Concat ConcatWs DPipe GroupConcat TimeToStr"),
    "date": nodes("Date TsOrDsToDate LastDay"),
    "timestamp": nodes("TsOrDsToTimestamp"),
    "boolean": nodes("Boolean And Or Not Escape"),
}
_BY_NAME: dict[str, Kind] = {
    "date": "date",
    "datetime": "timestamp",
    "julianday": "number",
    "total": "number",
    "unixepoch": "integer",
    "strftime": "text",
    "time": "text",
    "printf": "text",
}
_LIKE_THEIR_FIRST = nodes("Alias Paren Neg Abs Min Max Nullif Window Filter Lag Lead FirstValue LastValue")


def kind_of(node: exp.Expr | None) -> Kind | None:
    if node is None:
        return None
    if "kind" in node.meta:
        kind: Kind | None = node.meta["kind"]
        return kind
    if fixed := next((kind for kind, types in _FIXED.items() if type(node) in types), None):
        return fixed
    return kind_of(node.this) if type(node) in _LIKE_THEIR_FIRST else _worked_out(node)


def branches(node: exp.Expr) -> list[exp.Expr]:
    """The values of which a CASE, a COALESCE or the like gives one."""
    match node:
        case exp.Case():
            values = [*(each.args["true"] for each in node.args["ifs"]), node.args.get("default")]
        case exp.If():
            values = [node.args["true"], node.args.get("false")]
        case exp.Coalesce() | exp.Greatest() | exp.Least():
            values = [node.this, *node.expressions]
        case _:
            values = []
    return [value for value in values if value and not isinstance(value, exp.Null)]


def _worked_out(node: exp.Expr) -> Kind | None:
    match node:
        case exp.Literal():
            return "text" if node.is_string else "integer" if node.name.isdigit() else "number"
        case exp.Predicate():
            return "boolean"
        case exp.Anonymous():
            return _BY_NAME.get(node.name.lower())
        case exp.Cast():
            return _of_type(node.to)
        case exp.Sum():
            return _of_arithmetic([node.this])
        case exp.Add() | exp.Sub() | exp.Mul() | exp.Div() | exp.Mod():
            return _of_arithmetic([node.left, node.right])
        case exp.Subquery() if isinstance(node.this, exp.Select) and node.this.expressions:
            return kind_of(node.this.expressions[0])
    # A string takes the kind of what stands beside it, as a date written in quotes does.
    values = branches(node)
    kinds = {kind_of(value) for value in [each for each in values if not each.is_string] or values}
    return kinds.pop() if len(kinds) == 1 else _of_numbers(kinds)


def _of_arithmetic(operands: Iterable[exp.Expr]) -> Kind | None:
    return _of_numbers({kind_of(operand) for operand in operands})


def _of_numbers(kinds: set[Kind | None]) -> Kind | None:
    if "number" in kinds:
        return "number"
    return "integer" if kinds and kinds <= {"integer", "boolean"} else None


def _of_type(to: exp.DataType) -> Kind | None:
    if to.is_type(*exp.DataType.INTEGER_TYPES):
        return "integer"
    if to.is_type(*exp.DataType.REAL_TYPES):
        return "number"
    if to.is_type(*exp.DataType.TEXT_TYPES):
        return "text"
    if to.is_type("timestamp", "timestamptz", "datetime"):
        return "timestamp"
    return "date" if to.is_type("date") else "boolean" if to.is_type("boolean") else None
