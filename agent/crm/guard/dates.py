"""Dates: "today" is the asker's day, and SQLite is taught the date functions that it lacks."""

from datetime import date

import sqlglot
from sqlglot import exp

from agent.errors import QueryRefused

_TAKE_NOW = (exp.Date, exp.TimeToStr, exp.TsOrDsToTimestamp, exp.TsOrDsToDate, exp.Anonymous)
_SQLITE_NOW = {"julianday", "datetime", "unixepoch", "time"}

_MONTH = "CAST(STRFTIME('%m', :day) AS INTEGER)"
_PARTS = {
    "YEAR": "CAST(STRFTIME('%Y', :day) AS INTEGER)",
    "QUARTER": f"CAST(({_MONTH} + 2) / 3 AS INTEGER)",
    "MONTH": _MONTH,
    "DAY": "CAST(STRFTIME('%d', :day) AS INTEGER)",
}
_STARTS = {
    "YEAR": "DATE(:day, 'start of year')",
    "QUARTER": f"DATE(:day, 'start of month', '-' || (({_MONTH} - 1) % 3) || ' months')",
    "MONTH": "DATE(:day, 'start of month')",
    "WEEK": "DATE(:day, '-6 days', 'weekday 1')",
    "DAY": "DATE(:day)",
}


def pin_today(tree: exp.Query, today: date) -> None:
    day = exp.Literal.string(today.isoformat())
    for node in list(tree.walk()):
        called = node.name.lower() if isinstance(node, exp.Anonymous) else None
        if isinstance(node, exp.CurrentDate) or called == "curdate":
            node.replace(exp.cast(day.copy(), "date"))
        elif isinstance(node, exp.CurrentTimestamp) or called == "now":
            node.replace(exp.cast(day.copy(), "timestamp"))
        elif _is_date_argument(node, "now") or _is_sqlites_now(node):
            node.replace(day.copy())
        elif isinstance(node, exp.Date) and not node.this:
            node.set("this", day.copy())
        elif called in _SQLITE_NOW and not node.expressions:
            node.set("expressions", [day.copy()])
        elif _shifts_by_the_servers_zone(node):
            node.replace(exp.Literal.string("+0 days"))


def _is_date_argument(node: exp.Expr, *words: str) -> bool:
    return node.is_string and node.name.lower() in words and isinstance(node.parent, _TAKE_NOW)


def _is_sqlites_now(node: exp.Expr) -> bool:
    """How sqlglot reads the 'now' of DATE('now')."""
    return isinstance(node, exp.AtTimeZone) and isinstance(node.this, exp.CurrentTimestamp)


def _shifts_by_the_servers_zone(node: exp.Expr) -> bool:
    return _is_date_argument(node, "localtime", "utc")


def spell_dates(tree: exp.Query, dialect: str) -> None:
    if dialect != "sqlite":
        return
    for node in reversed(list(tree.walk())):  # inner calls first
        if spelled := _for_sqlite(node):
            node.replace(spelled)


def _for_sqlite(node: exp.Expr) -> exp.Expr | None:
    match node:
        case exp.Year() | exp.Quarter() | exp.Month() | exp.Day():
            return _fill(_PARTS, node.key, node.this)
        case exp.Extract():
            return _fill(_PARTS, node.name, node.expression)
        case exp.DateTrunc() | exp.TimestampTrunc():
            return _fill(_STARTS, node.text("unit"), node.this)
        case exp.Cast() if node.to.is_type("timestamp", "datetime", "timestamptz"):
            return exp.Anonymous(this="DATETIME", expressions=[node.this])  # a CAST would give the year
    return None


def _fill(templates: dict[str, str], unit: str, day: exp.Expr) -> exp.Expr:
    if unit.upper() not in templates:
        raise QueryRefused(f"SQLite has no date unit {unit.upper()} here. Use STRFTIME.")
    template = sqlglot.parse_one(templates[unit.upper()], "sqlite")
    return template.transform(lambda node: day.copy() if isinstance(node, exp.Placeholder) else node)
