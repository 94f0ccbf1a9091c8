"""Rewrites, written as SQL with `:holes`."""

from collections.abc import Callable
from functools import cache

import sqlglot
from sqlglot import exp

from agent.core.errors import QueryRefused
from agent.crm.guard.kinds import kind_of

_LARGEST = 3_000  # nodes. A template can use a hole twice, so nested ones double.


def rewrite(tree: exp.Query, rule: Callable[[exp.Expr], exp.Expr | None]) -> None:
    """Replace each node for which the rule gives another, inner ones first."""
    for node in reversed(list(tree.walk())):
        if (new := rule(node)) is not None:
            new.meta.setdefault("kind", kind_of(node))
            node.replace(new)


def fill(template: str, dialect: str, **values: exp.Expr) -> exp.Expr:
    filled = _parsed(template, dialect).copy()
    for hole in list(filled.find_all(exp.Placeholder)):
        value = values[hole.name].copy()
        is_operand = isinstance(hole.parent, exp.Binary | exp.Interval | exp.Unary) and not isinstance(
            hole.parent, exp.Paren
        )
        hole.replace(bracketed(value) if is_operand else value)
    if sum(1 for _ in filled.walk()) > _LARGEST:
        raise QueryRefused("The query is nested too deeply. Split it into simpler steps.")
    return filled


def bracketed(value: exp.Expr) -> exp.Expr:
    return (
        exp.Paren(this=value) if isinstance(value, exp.Binary | exp.Predicate | exp.Not | exp.Neg) else value
    )


@cache
def _parsed(template: str, dialect: str) -> exp.Expr:
    return sqlglot.parse_one(template, dialect)
