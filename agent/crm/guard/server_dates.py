"""SQLite's date functions and their modifiers, on PostgreSQL and MySQL."""

import re
import sqlite3
from contextlib import closing

from sqlglot import exp

from agent.core.errors import QueryRefused
from agent.crm.guard.allowed import SQLITE_DATES
from agent.crm.guard.kinds import kind_of
from agent.crm.guard.statement import literal
from agent.crm.guard.templates import fill

# SQLite adds months to the month and then the days, so 31 January and a month is early March.
_TEMPLATES = {
    "postgres": {
        "moment": "CAST(:t AS TIMESTAMP)",
        "moment in text": "CAST(SUBSTRING(CAST(:t AS TEXT) FROM '^[0-9]{4}-..-...*') AS TIMESTAMP)",
        "second": "(:t + :n * INTERVAL '1 SECOND')",
        "month": "(DATE_TRUNC('MONTH', :t) + :n * INTERVAL '1 MONTH' + (:t - DATE_TRUNC('MONTH', :t)))",
        "start of day": "DATE_TRUNC('DAY', :t)",
        "start of month": "DATE_TRUNC('MONTH', :t)",
        "start of year": "DATE_TRUNC('YEAR', :t)",
        "weekday": "CAST(EXTRACT(DOW FROM :t) AS INT)",
        "epoch": "CAST(FLOOR(EXTRACT(EPOCH FROM :t)) AS BIGINT)",
    },
    "mysql": {
        "moment": "CAST(:t AS DATETIME)",
        "moment in text": "CAST(CASE WHEN :t LIKE '____-__-__%' THEN :t END AS DATETIME)",
        "second": "(:t + INTERVAL (:n) SECOND)",
        "month": "(:t - INTERVAL (DAY(:t) - 1) DAY + INTERVAL (:n) MONTH + INTERVAL (DAY(:t) - 1) DAY)",
        "start of day": "CAST(CAST(:t AS DATE) AS DATETIME)",
        "start of month": "CAST(DATE_FORMAT(:t, '%Y-%m-01') AS DATETIME)",
        "start of year": "CAST(DATE_FORMAT(:t, '%Y-01-01') AS DATETIME)",
        "weekday": "(DAYOFWEEK(:t) - 1)",
        "epoch": "TIMESTAMPDIFF(SECOND, '1970-01-01', :t)",
    },
}
_STEPS = {"second": 1, "minute": 60, "hour": 3_600, "day": 86_400}
_MONTHS = {"month": 1, "year": 12}
_JULIAN_DAY = "(CAST(:seconds + 210866760000 AS DOUBLE PRECISION) / 86400)"


def translate_date(node: exp.Expr, dialect: str) -> exp.Expr | None:
    match node:
        case exp.Date():
            name, arguments = "date", [node.this]
        case exp.TimeToStr():
            moment = node.this.this if isinstance(node.this, exp.TsOrDsToTimestamp) else node.this
            name, arguments = "strftime", [node.args["format"], moment]
        case exp.Anonymous() if node.name.lower() in SQLITE_DATES:
            name, arguments = node.name.lower(), node.expressions
        case _:
            return None
    if not any(argument.find(exp.Column, exp.Select, exp.AggFunc, exp.Window) for argument in arguments):
        return _ask_sqlite(exp.Anonymous(this=name, expressions=[each.copy() for each in arguments]))

    layout = arguments[0] if name == "strftime" else exp.Literal.string("%H:%M:%S")
    start, *modifiers = arguments[1:] if name == "strftime" else arguments
    templates = _TEMPLATES[dialect]
    moment = fill(templates["moment in text" if kind_of(start) == "text" else "moment"], dialect, t=start)
    for modifier in modifiers:
        moment = _modified(moment, modifier, dialect)
    match name:
        case "date":
            return exp.cast(moment, "date")
        case "datetime":
            return moment
        case "unixepoch":
            return fill(templates["epoch"], dialect, t=moment)
        case "julianday":
            return fill(_JULIAN_DAY, dialect, seconds=fill(templates["epoch"], dialect, t=moment))
    return _formatted(moment, layout, dialect)


def _ask_sqlite(call: exp.Expr) -> exp.Expr:
    """A date that no row affects is best worked out by SQLite itself."""
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 1_000)
        try:
            return literal(connection.execute(f"SELECT {call.sql('sqlite', comments=False)}").fetchone()[0])
        except sqlite3.Error as error:
            raise QueryRefused(f"A date cannot be worked out: {error}. Write it another way.") from error


def _modified(moment: exp.Expr, modifier: exp.Expr, dialect: str) -> exp.Expr:
    templates = _TEMPLATES[dialect]
    pieces = list(modifier.flatten()) if isinstance(modifier, exp.DPipe) else [modifier]
    words = "".join(piece.name.lower() if piece.is_string else "?" for piece in pieces)
    if words.startswith("start of") and words in templates:
        return fill(templates[words], dialect, t=moment)
    if weekday := re.fullmatch(r"weekday ([0-6])", words):
        today = fill(templates["weekday"], dialect, t=moment)
        seconds = fill(
            "((:wanted + 7 - :today) % 7) * 86400", dialect, wanted=literal(int(weekday[1])), today=today
        )
        return fill(templates["second"], dialect, t=moment, n=seconds)
    step = re.fullmatch(r"([-+]?)(\d+|\?) (second|minute|hour|day|month|year)s?", words)
    if not step:
        raise QueryRefused(f"The date modifier {modifier.sql()} works only on SQLite. Write it another way.")
    sign, count, unit = step.groups()
    size = (_STEPS | _MONTHS)[unit] * (-1 if sign == "-" else 1)
    if count == "?":
        given = next(piece for piece in pieces if not piece.is_string)
        given = given.this if isinstance(given, exp.Cast) and kind_of(given) == "text" else given
        amount = fill(":count * :size", dialect, count=given, size=literal(size))
    else:
        amount = literal(int(count) * size)
    return fill(templates["month" if unit in _MONTHS else "second"], dialect, t=moment, n=amount)


def _formatted(moment: exp.Expr, layout: exp.Expr, dialect: str) -> exp.Expr:
    pieces = re.findall(r"(?:%[YmdHMSj][-/: ]*)+|%.?|[^%]+", layout.name) if layout.is_string else []
    if not pieces or any(re.fullmatch(r"%[^YmdHMSjws]?", piece) for piece in pieces):
        raise QueryRefused(
            f"The date format {layout.sql()} works only on SQLite. Use %Y %m %d %H %M %S %j %w."
        )
    parts: list[exp.Expr] = []
    for piece in pieces:
        if piece in ("%w", "%s"):
            number = fill(_TEMPLATES[dialect]["weekday" if piece == "%w" else "epoch"], dialect, t=moment)
            parts.append(exp.cast(number, "text"))
        elif piece.startswith("%"):
            parts.append(exp.TimeToStr(this=moment.copy(), format=literal(piece)))
        else:
            parts.append(literal(piece))
    joined = parts[0]
    for part in parts[1:]:
        joined = exp.Paren(this=exp.DPipe(this=joined, expression=part))
    return joined
