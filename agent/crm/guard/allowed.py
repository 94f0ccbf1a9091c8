"""What a query may be made of. Whatever is not listed is refused, so a new trap needs no new rule."""

from sqlglot import exp

from agent.errors import QueryRefused


def _nodes(names: str) -> frozenset[type]:
    return frozenset(getattr(exp, name) for name in names.split())


_SYNTAX = _nodes("""
    Select Union Intersect Except Subquery With CTE From Join Table TableAlias Values Where Group Having
    Order Ordered Limit Offset Fetch LimitOptions Distinct Window WindowSpec Filter WithinGroup
    Column Identifier Star Alias Literal Null Boolean Paren Tuple Var Interval DataType DataTypeParam
    And Or Not EQ NEQ GT GTE LT LTE Is In Between Exists Any All NullSafeEQ NullSafeNEQ
    Like ILike Glob Escape Collate Add Sub Mul Div IntDiv Mod Neg Pos DPipe Case If Cast
""")
_FUNCTIONS = _nodes("""
    Count Sum Avg Min Max GroupConcat Stddev StddevPop StddevSamp Variance VariancePop
    PercentileCont PercentileDisc LogicalAnd LogicalOr
    RowNumber Rank DenseRank PercentRank CumeDist Ntile Lag Lead FirstValue LastValue NthValue
    Coalesce Nullif Greatest Least Abs Round Floor Ceil Sign Sqrt Pow Exp Ln Log Trunc
    Lower Upper Length Trim Substring Replace StrPosition Concat ConcatWs Left Right SplitPart Format
    Date DateAdd DateSub DateDiff DateTrunc TimestampTrunc TimestampDiff Extract LastDay
    Year Quarter Month Week Day DayOfWeek DayOfMonth DayOfYear
    TimeToStr StrToDate TsOrDsToDate TsOrDsToTimestamp
""")
# Functions that sqlglot has no node for, and so passes on by name.
_BY_NAME = {
    "sqlite": frozenset({"date", "julianday", "datetime", "time", "strftime", "unixepoch", "total", "printf"})
}


def check_allowed(tree: exp.Query, dialect: str) -> None:
    for node in tree.walk():
        if isinstance(node, exp.Anonymous):
            allowed = isinstance(node.this, str) and node.name.lower() in _BY_NAME.get(dialect, ())
        else:
            allowed = type(node) in _SYNTAX or type(node) in _FUNCTIONS
        if not allowed or _names_a_table_in_passing(node):
            raise QueryRefused(_reason(node, dialect))


def _names_a_table_in_passing(node: exp.Expr) -> bool:
    """SQLite reads `x IN people` as a whole table, and `x IN name(…)` as a function that gives one."""
    return isinstance(node, exp.In) and bool(node.args.get("field"))


def _reason(node: exp.Expr, dialect: str) -> str:
    if isinstance(node, exp.Func):
        name = node.name if isinstance(node, exp.Anonymous) else node.sql(dialect).partition("(")[0]
        return (
            f"The function {name.upper()} is not allowed. Use the usual aggregate, window, text, "
            "number and date functions."
        )
    written = node.sql(dialect, comments=False)[:80] or node.key.upper()
    return f"`{written}` is not allowed. Send one plain SELECT that only reads."
