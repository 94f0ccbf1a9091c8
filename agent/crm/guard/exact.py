"""Ids are matched to the letter.

A database's own `=` can be generous: to MySQL 'ann' is 'ANN ', and 7 is '7th'. That must not
widen a Scope.
"""

import re
from collections.abc import Iterable

from sqlglot import exp

from agent.crm.catalog import Kind

_WELL_FORMED = {
    "integer": re.compile(r"0|-?[1-9][0-9]{0,18}"),
    "uuid": re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"),
}
_ANY_TEXT = re.compile(r"[^\0\ud800-\udfff]*")
_NUMBER_TO_SQLITE = re.compile(r"\s*[-+]?[0-9.]+([eE][-+]?[0-9]+)?\s*")


def can_hold(kind: Kind, value: str) -> bool:
    return bool(_WELL_FORMED.get(kind, _ANY_TEXT).fullmatch(value))


def is_among(value: exp.Expr, kind: Kind, ids: Iterable[str], dialect: str) -> exp.Expr:
    possible = sorted(each for each in ids if can_hold(kind, each))
    if not possible:
        return exp.false()
    if kind == "integer" and dialect != "mysql":  # which would read a column of text as numbers
        return exp.In(this=value, expressions=[exp.Literal.number(each) for each in possible])
    if dialect == "sqlite" and any(_NUMBER_TO_SQLITE.fullmatch(each) for each in possible):
        forms = [value, _to_the_letter(exp.cast(value, "text"), dialect)]  # the column may hold numbers
    else:
        forms = compared_as(value, kind, kind, dialect)
    tests = (exp.In(this=form, expressions=[exp.Literal.string(each) for each in possible]) for form in forms)
    return exp.and_(*tests, copy=False)


def compared_as(value: exp.Expr, kind: Kind, other_kind: Kind, dialect: str) -> list[exp.Expr]:
    """The forms of a value that must all equal the same forms of another."""
    if kind == other_kind and (kind == "integer" or (kind == "uuid" and dialect == "postgres")):
        return [value]
    if dialect == "mysql":
        return [value, _to_the_letter(value.copy(), dialect)]  # the first can use an index
    return [_to_the_letter(value if kind == other_kind else exp.cast(value, "text"), dialect)]


def _to_the_letter(value: exp.Expr, dialect: str) -> exp.Expr:
    if dialect == "sqlite":
        return exp.Collate(this=value, expression=exp.var("BINARY"))
    if dialect == "postgres":
        return exp.cast(value, "text", copy=False)  # free for text, and exact for citext, CHAR and numbers
    unicode = exp.DataType(this=exp.DType.CHARACTER_SET, kind=exp.var("utf8mb4"))
    return exp.Cast(this=exp.Cast(this=value, to=unicode), to=exp.DataType(this=exp.DType.BINARY))
