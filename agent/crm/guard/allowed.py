"""What a query may be made of. Whatever is not listed is refused, so a new trap needs no new rule."""

import re

from sqlglot import exp

from agent.core.errors import QueryRefused


def nodes(names: str) -> frozenset[type]:
    return frozenset(getattr(exp, name) for name in names.split())


_SYNTAX = nodes("""
    Select Union Intersect Except Subquery With CTE From Join Table TableAlias Values Where Group Having
    Order Ordered Limit Offset Fetch LimitOptions Distinct Window WindowSpec Filter WithinGroup Rollup
    Column Identifier Star Alias Literal Null Boolean Paren Tuple Var Interval DataType DataTypeParam
    And Or Not EQ NEQ GT GTE LT LTE Is In Between Exists Any All NullSafeEQ NullSafeNEQ
    Like ILike Glob Escape Collate Add Sub Mul Div IntDiv Mod Neg Pos DPipe Case If Cast
""")
_FUNCTIONS = nodes("""
    Count Sum Avg Min Max GroupConcat Stddev StddevPop StddevSamp Variance VariancePop
    PercentileCont PercentileDisc LogicalAnd LogicalOr
    RowNumber Rank DenseRank PercentRank CumeDist Ntile Lag Lead FirstValue LastValue NthValue
    Coalesce Nullif Greatest Least Abs Round Floor Ceil Sign Sqrt Pow Exp Ln Log Trunc
    Lower Upper Length Trim Substring Replace StrPosition Concat ConcatWs Left Right SplitPart Format
    Date DateAdd DateSub DateDiff DateTrunc TimestampTrunc TimestampDiff Extract LastDay
    Year Quarter Month Week Day DayOfWeek DayOfMonth DayOfYear
    TimeToStr StrToDate TsOrDsToDate TsOrDsToTimestamp
""")
_ALLOWED = {
    "sqlite": _SYNTAX | _FUNCTIONS,
    "mysql": _SYNTAX | _FUNCTIONS | nodes("UnixToTime RegexpLike NumberToStr SubstringIndex"),
    "postgres": _SYNTAX
    | _FUNCTIONS
    | nodes("UnixToTime RegexpLike RegexpILike DateFromParts AtTimeZone ExplodingGenerateSeries"),
}
SQLITE_DATES = {"date", "datetime", "time", "julianday", "unixepoch", "strftime"}
# Functions that sqlglot has no node for, and so passes on by name.
_BY_NAME = {
    "sqlite": {*SQLITE_DATES, "total", "printf"},
    "mysql": {"weekday", "yearweek", "field"},
    "postgres": {"age"},
}
_TYPE_NAMES = """
    BOOLEAN TINYINT SMALLINT INT BIGINT UBIGINT DECIMAL FLOAT DOUBLE CHAR VARCHAR TEXT UUID
    DATE TIME DATETIME TIMESTAMP TIMESTAMPTZ INTERVAL
"""
_TYPES = {exp.DType[name] for name in _TYPE_NAMES.split()}

# sqlglot pastes some arguments into the SQL as they are, such as a date unit. Text that could end
# a string is let through only where it is known to be escaped.
_ESCAPE_THEIR_TEXT = nodes("""
    Select Alias Paren Tuple EQ NEQ GT GTE LT LTE In Between NullSafeEQ NullSafeNEQ Is Case If Coalesce
    Nullif Greatest Least Like ILike Glob RegexpLike RegexpILike Escape DPipe Concat ConcatWs GroupConcat
    Lower Upper Length Trim Substring Replace StrPosition SplitPart SubstringIndex Left Right Anonymous
""")
_TAKE_AN_AMOUNT = (exp.Interval, exp.DateAdd, exp.DateSub)
_WORDS = re.compile(r"[A-Za-z]\w*", re.ASCII)
_AMOUNT = re.compile(r"[\w .:+-]*", re.ASCII)


def check_allowed(tree: exp.Query, dialect: str) -> None:
    for node in tree.walk():
        if isinstance(node, exp.Anonymous):
            listed = isinstance(node.this, str) and node.name.lower() in _BY_NAME[dialect]
        else:
            listed = type(node) in _ALLOWED[dialect]
        if not (listed and _is_plain(node, dialect)):
            raise QueryRefused(_reason(node, dialect))


def _is_plain(node: exp.Expr, dialect: str) -> bool:
    match node:
        case exp.In():
            # SQLite reads `x IN people` as a whole table, and `x IN name(…)` as a function that gives one.
            return not node.args.get("field")
        case exp.Select():
            return not node.args.get("operation_modifiers")  # such as HIGH_PRIORITY
        case exp.DataType():
            return node.this in _TYPES  # any other could be a table's name, or run a function
        case exp.Var() | exp.Literal() if isinstance(node, exp.Var) or node.arg_key == "unit":
            return bool(_WORDS.fullmatch(node.name))
        case exp.Literal() if node.is_string and re.search(r"['\\]", node.name):
            return type(node.parent) in _ESCAPE_THEIR_TEXT and not node.find_ancestor(*_TAKE_AN_AMOUNT)
        case exp.Interval() if dialect == "postgres":
            return isinstance(node.this, exp.Literal) and bool(_AMOUNT.fullmatch(node.this.name))
        case exp.DateAdd() | exp.DateSub() if dialect == "postgres":
            return False
    return True


def _reason(node: exp.Expr, dialect: str) -> str:
    if isinstance(node, exp.Func) and type(node) not in _ALLOWED[dialect]:
        name = node.name if isinstance(node, exp.Anonymous) else _written(node, dialect).partition("(")[0]
        return (
            f"The function {name.upper()} is not allowed. Use the usual aggregate, window, text, "
            "number and date functions."
        )
    if isinstance(node, exp.DataType):
        return f"The type {_written(node, dialect)} is not allowed. Cast to text, a number or a date."
    return f"`{_written(node, dialect)}` is not allowed. Send one plain SELECT that only reads."


def _written(node: exp.Expr, dialect: str) -> str:
    return node.sql(dialect, comments=False).strip()[:80] or node.key.upper()
