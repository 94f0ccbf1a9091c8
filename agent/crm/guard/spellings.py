"""The SQL that turns a column's own spelling of a date or a number into the real thing."""

import re

from sqlglot import exp

from agent.crm.catalog import Kind
from agent.crm.catalog.spellings import ISO, MISSPELT, PER_SECOND, SQLITE_FUNCTION, number_spelling
from agent.crm.guard.statement import literal
from agent.crm.guard.templates import fill

# Neither server can be told to fail, and MySQL reads what it can of any text, so these provoke an error.
_POSTGRES_FAILS = "CAST(CONCAT(:misspelt, LEFT(:text, 0)) AS NUMERIC)"
_MYSQL_FAILS = "(SELECT :text UNION ALL SELECT :misspelt)"

_NUMBER = {
    "postgres": f"""CASE
        WHEN :text ~ :pattern THEN CAST(REPLACE(REGEXP_REPLACE(:text, :rest, '', 'g'), ',', '.') AS NUMERIC)
            * CASE WHEN :text ~ '[-(]' THEN -1 ELSE 1 END
        WHEN :text ~ '[0-9]' THEN {_POSTGRES_FAILS} END""",
    "mysql": f"""CAST(CASE
        WHEN :text REGEXP :pattern THEN REPLACE(REGEXP_REPLACE(:text, :rest, ''), ',', '.')
        WHEN :text REGEXP '[0-9]' THEN {_MYSQL_FAILS} END AS DECIMAL(30, 8))
        * CASE WHEN :text REGEXP '[-(]' THEN -1 ELSE 1 END""",
}
_MOMENT = {
    "postgres": "CAST(CASE WHEN :text ~ '[1-9]' THEN :moment END AS {kind})",
    "mysql": f"""CAST(CASE WHEN :text REGEXP '[1-9]' THEN
        CASE WHEN :moment IS NULL THEN {_MYSQL_FAILS} ELSE :moment END END AS {{kind}})""",
}
_FROM_ISO = {
    "postgres": "CAST(:text AS TIMESTAMPTZ)",
    "mysql": "CAST(REPLACE(:text, 'Z', '+00:00') AS DATETIME)",
}
_FROM_UNIX = {
    "postgres": "TO_TIMESTAMP(CAST(:text AS DOUBLE PRECISION) / :per_second)",
    "mysql": "FROM_UNIXTIME(:text / :per_second)",
}
_POSTGRES_DIRECTIVES = {"%Y": "YYYY", "%y": "YY", "%m": "MM", "%d": "DD", "%b": "Mon", "%B": "Month"}
_POSTGRES_DIRECTIVES |= {"%H": "HH24", "%I": "HH12", "%M": "MI", "%S": "SS", "%p": "AM"}
_DIRECTIVES = {"postgres": _POSTGRES_DIRECTIVES, "mysql": {"%B": "%M", "%I": "%h", "%M": "%i"}}


def as_written(value: exp.Expr, kind: Kind, written: str, dialect: str) -> exp.Expr:
    """It agrees with `agent.crm.catalog.spellings.read`, which SQLite calls."""
    if dialect == "sqlite":
        call = exp.Anonymous(this=SQLITE_FUNCTION, expressions=[value, literal(kind), literal(written)])
        return exp.cast(call, "double" if kind == "number" else "int" if kind == "integer" else "text")
    holes = {"text": exp.Trim(this=exp.cast(value, "text")), "misspelt": literal(MISSPELT)}
    if kind in ("number", "integer"):
        pattern, point = number_spelling(written)
        number = fill(
            _NUMBER[dialect], dialect, pattern=literal(pattern), rest=literal(f"[^0-9{point}]"), **holes
        )
        return exp.cast(number, "bigint") if kind == "integer" else exp.Paren(this=number)
    as_type = "DATE" if kind == "date" else "TIMESTAMP" if dialect == "postgres" else "DATETIME"
    moment = _moment(holes["text"], written, dialect)
    return fill(_MOMENT[dialect].format(kind=as_type), dialect, moment=moment, **holes)


def _moment(text: exp.Expr, written: str, dialect: str) -> exp.Expr:
    if written == ISO:
        return fill(_FROM_ISO[dialect], dialect, text=text)
    if written in PER_SECOND:
        return fill(_FROM_UNIX[dialect], dialect, text=text, per_second=literal(PER_SECOND[written]))
    pattern = re.sub("%.", lambda directive: _DIRECTIVES[dialect].get(directive[0], directive[0]), written)
    name = "TO_TIMESTAMP" if dialect == "postgres" else "STR_TO_DATE"
    return exp.Anonymous(this=name, expressions=[text.copy(), literal(pattern)])
