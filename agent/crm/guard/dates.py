"""Dates: "today" is the asker's day, and SQLite is taught the date functions that it lacks."""

import re
from datetime import date, timedelta

from sqlglot import exp

from agent.core.errors import QueryRefused
from agent.crm.guard.allowed import SQLITE_DATES
from agent.crm.guard.kinds import kind_of
from agent.crm.guard.templates import fill, rewrite

_TAKE_A_MOMENT = (exp.Date, exp.TimeToStr, exp.TsOrDsToTimestamp, exp.TsOrDsToDate)
_PASS_IT_ON = (exp.Paren, exp.Coalesce, exp.Case, exp.If, exp.Greatest, exp.Least)
_DAY_WORDS = {"now": 0, "today": 0, "yesterday": -1, "tomorrow": 1}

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
_STEPS = {
    "YEAR": ("DATE", 1, "years"),
    "QUARTER": ("DATE", 3, "months"),
    "MONTH": ("DATE", 1, "months"),
    "WEEK": ("DATE", 7, "days"),
    "DAY": ("DATE", 1, "days"),
    "HOUR": ("DATETIME", 1, "hours"),
    "MINUTE": ("DATETIME", 1, "minutes"),
}


def pin_today(tree: exp.Query, today: date) -> None:
    """Replace each function that would read the server's clock."""
    day = exp.Literal.string(today.isoformat())
    for node in list(tree.walk()):
        called = node.name.lower() if isinstance(node, exp.Anonymous) else None
        if isinstance(node, exp.CurrentDate) or called == "curdate":
            node.replace(exp.cast(day.copy(), "date"))
        elif _is_sqlites_now(node):
            node.replace(day.copy())
        elif isinstance(node, exp.CurrentTimestamp | exp.Localtimestamp) or called in ("now", "sysdate"):
            node.replace(exp.cast(day.copy(), "datetime"))
        elif isinstance(node, exp.Date) and not node.this:
            node.set("this", day.copy())
        elif called in SQLITE_DATES and not node.expressions:
            node.set("expressions", [day.copy()])
        elif called == "age" and len(node.expressions) == 1:
            node.set("expressions", [exp.cast(day.copy(), "date"), *node.expressions])


def _is_sqlites_now(node: exp.Expr) -> bool:
    """How sqlglot reads the 'now' of DATE('now')."""
    is_utc_now = isinstance(node, exp.AtTimeZone) and isinstance(node.this, exp.CurrentTimestamp)
    return is_utc_now and node.text("zone") == "UTC" and isinstance(node.parent, exp.Func)


def pin_day_words(tree: exp.Query, today: date) -> None:
    """Replace each word, such as 'now', that would read the server's clock or its time zone."""
    for literal in tree.find_all(exp.Literal):
        word = literal.name.strip().lower()
        if word in _DAY_WORDS and _is_read_as_a_date(literal):
            literal.set("this", (today + timedelta(_DAY_WORDS[word])).isoformat())
        elif word in ("localtime", "utc") and _is_date_function(literal.parent):
            literal.set("this", "+0 days")


def _is_date_function(node: exp.Expr | None) -> bool:
    by_name = isinstance(node, exp.Anonymous) and node.name.lower() in SQLITE_DATES
    return by_name or isinstance(node, _TAKE_A_MOMENT)


def _is_read_as_a_date(value: exp.Expr) -> bool:
    while isinstance(value.parent, _PASS_IT_ON):
        value = value.parent
    holder = value.parent
    beside = [value, holder, *(holder.iter_expressions() if isinstance(holder, exp.Predicate) else ())]
    return _is_date_function(holder) or any(kind_of(each) in ("date", "timestamp") for each in beside)


def check_date_arithmetic(tree: exp.Query, dialect: str) -> None:
    """SQLite would subtract the years of two dates, and MySQL their digits, without a word."""
    if dialect == "postgres":
        return
    for node in tree.find_all(exp.Add, exp.Sub):
        sides = (node.left, node.right)
        if any(kind_of(side) in ("date", "timestamp") for side in sides) and not any(
            isinstance(side.unnest(), exp.Interval) for side in sides
        ):
            ways = {
                "sqlite": "JULIANDAY(a) - JULIANDAY(b), or DATE(a, '-30 days')",
                "mysql": "DATEDIFF(a, b), or a - INTERVAL 30 DAY",
            }
            raise QueryRefused(f"Dates cannot be added or subtracted as numbers here. Write {ways[dialect]}.")


def spell_for_sqlite(tree: exp.Query) -> None:
    rewrite(tree, _for_sqlite)
    if tree.find(exp.Interval):
        raise QueryRefused("SQLite has no INTERVAL on its own. Write DATE(a, '-30 days').")


def _for_sqlite(node: exp.Expr) -> exp.Expr | None:
    match node:
        case exp.Year() | exp.Quarter() | exp.Month() | exp.Day():
            return _by_unit(_PARTS, node.key, node.this)
        case exp.Extract():
            return _by_unit(_PARTS, node.name, node.expression)
        case exp.DateTrunc() | exp.TimestampTrunc():
            return _by_unit(_STARTS, node.text("unit"), node.this)
        case exp.Cast() if node.to.is_type("timestamp", "datetime", "timestamptz"):
            return exp.Anonymous(this="DATETIME", expressions=[node.this])  # a CAST would give the year
        case exp.Add() | exp.Sub() if isinstance(node.right, exp.Interval):
            return _shift(node.left, node.right, backwards=isinstance(node, exp.Sub))
        case exp.DateAdd() | exp.DateSub():
            step = node.expression
            if not isinstance(step, exp.Interval):
                step = exp.Interval(this=step, unit=node.args.get("unit") or exp.var("DAY"))
            return _shift(node.this, step, backwards=isinstance(node, exp.DateSub))
    return None


def _by_unit(templates: dict[str, str], unit: str, day: exp.Expr) -> exp.Expr:
    if unit.upper() not in templates:
        raise QueryRefused(f"SQLite has no date unit {unit.upper()} here. Use STRFTIME.")
    filled = fill(templates[unit.upper()], "sqlite", day=day)
    filled.meta["kind"] = kind_of(filled)
    return filled


def _shift(day: exp.Expr, step: exp.Interval, *, backwards: bool) -> exp.Expr:
    amount = step.this.sql().strip("'") if step.this else ""
    unit = step.text("unit").upper().removesuffix("S")
    if unit not in _STEPS or not re.fullmatch(r"[+-]?\d{1,9}", amount):
        raise QueryRefused("SQLite cannot take this interval. Write DATE(a, '-30 days').")
    function, size, name = _STEPS[unit]
    modifier = exp.Literal.string(f"{int(amount) * size * (-1 if backwards else 1):+} {name}")
    function = "DATETIME" if kind_of(day) == "timestamp" else function
    shifted = exp.Anonymous(this=function, expressions=[day, modifier])
    shifted.meta["kind"] = kind_of(shifted)
    return shifted
