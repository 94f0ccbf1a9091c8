"""What each column of a query's result is made from. A name cannot tell: `total` may be money or a count."""

import re
from dataclasses import dataclass, replace
from math import prod
from typing import Literal

import sqlglot
from sqlglot import exp
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import Scope, build_scope

from agent.crm.catalog import Catalog
from agent.crm.database import Result
from agent.crm.field_catalog import CustomColumn
from agent.crm.guard.kinds import branches

Unit = Literal["money", "percent", "truth"]

_MONEY = re.compile(r"(\w+_)?(amount|price)|金额|价格")
_RISK_MONEY = {"customer_risk.priority", "customer_risk.estimated"}
_SUMMARIES: dict[type[exp.Expr], str] = {
    exp.Sum: "sum",
    exp.Avg: "avg",
    exp.Min: "min",
    exp.Max: "max",
    exp.Count: "count",
}
_WRAPPERS = (exp.Alias, exp.Paren, exp.Round, exp.Abs, exp.Neg, exp.Cast, exp.Window, exp.Filter, exp.Nullif)
_DEEPEST = 8  # subqueries within each other


@dataclass(frozen=True)
class Origin:
    table: str = ""
    column: str = ""  # empty if it is worked out from several
    summary: str = ""  # sum, avg, min, max or count
    unit: Unit | None = None
    label: str = ""  # of one of the company's own fields


@dataclass(frozen=True)
class Lineage:
    origins: tuple[Origin, ...]  # one for each column
    is_grouped: bool = False
    ordered_by: tuple[Origin, ...] = ()
    is_limited: bool = False


def lineage_of(result: Result, catalog: Catalog, dialect: str) -> Lineage:
    """Nothing is known of a result whose SQL is no query, such as a script's."""
    unknown = Lineage((Origin(),) * len(result.columns))
    tables = {name: catalog.tables[name] for name in result.tables if name in catalog.tables}
    schema: dict[str, object] = {name: dict.fromkeys(each.queryable, "text") for name, each in tables.items()}
    try:
        tree = sqlglot.parse_one(result.sql, dialect)
        top = build_scope(qualify(tree, dialect, schema=schema, validate_qualify_columns=False))
    except sqlglot.errors.SqlglotError:
        return unknown
    if top is None or not isinstance(tree, exp.Query) or len(tree.selects) != len(result.columns):
        return unknown
    tracer, order = _Tracer(catalog), tree.args.get("order")
    origins = tuple(tracer.output(top, place) for place in range(len(result.columns)))
    named = dict(zip(tree.named_selects, origins, strict=False))
    keys = (each.this for each in order.expressions) if order else ()
    return Lineage(
        origins,
        bool(tree.args.get("group")),
        tuple(named.get(key.name, Origin()) if isinstance(key, exp.Column) else Origin() for key in keys),
        bool(tree.args.get("limit")),
    )


@dataclass(frozen=True)
class _Tracer:
    catalog: Catalog
    depth: int = 0

    def output(self, scope: Scope, place: int) -> Origin:
        if self.depth > _DEEPEST or not isinstance(query := scope.expression, exp.Query):
            return Origin()
        inner = replace(self, depth=self.depth + 1)
        if scope.set_operation_scopes:
            return _common([inner.output(each, place) for each in scope.set_operation_scopes])
        return inner.of(query.selects[place], scope) if place < len(query.selects) else Origin()

    def of(self, node: exp.Expr, scope: Scope) -> Origin:
        match node:
            case exp.Column():
                return self._column(node, scope)
            case exp.Subquery():
                inner = next((each for each in scope.subquery_scopes if each.expression is node.this), None)
                return self.output(inner, 0) if inner else Origin()
            case exp.Count():
                return Origin(summary="count")
            case _ if summary := _SUMMARIES.get(type(node)):
                of = self.of(node.this, scope)
                return replace(of, summary=summary, unit=None if of.unit == "truth" else of.unit)
            case _ if isinstance(node, _WRAPPERS):
                return self.of(node.this, scope)
            case exp.Coalesce() | exp.Case() | exp.If():
                return self._either(branches(node), scope)
            case exp.Add() | exp.Sub():
                unit = self._either([node.this, node.expression], scope).unit
                return Origin(unit=None if unit == "truth" else unit)
            case exp.Mul() | exp.Div():
                return Origin(unit=self._product(node, scope))
        return Origin()

    def _column(self, node: exp.Column, scope: Scope) -> Origin:
        source, name = scope.sources.get(node.table), node.name.lower()
        if isinstance(source, Scope) and isinstance(source.expression, exp.Query):
            names = source.expression.named_selects
            return self.output(source, names.index(node.name)) if node.name in names else Origin()
        if not (isinstance(source, exp.Table) and self.catalog.has(table := source.name.lower(), name)):
            return Origin()
        column = self.catalog.tables[table].columns[name]
        kind = column.type
        if isinstance(column, CustomColumn):
            unit: Unit | None = "truth" if kind == "boolean" else column.field.unit
            return Origin(table, name, unit=unit, label=column.field.label)
        if kind in ("number", "integer") and (_MONEY.fullmatch(name) or f"{table}.{name}" in _RISK_MONEY):
            return Origin(table, name, unit="money")
        return Origin(table, name, unit="truth" if kind == "boolean" else None)

    def _either(self, nodes: list[exp.Expr], scope: Scope) -> Origin:
        """A constant, as in COALESCE(amount, 0), has the unit of what it stands in for."""
        varying = (each for each in nodes if not isinstance(each, exp.Literal | exp.Null))
        return _common([self.of(each, scope) for each in varying])

    def _product(self, node: exp.Expr, scope: Scope) -> Unit | None:
        """Money stays money only by a count: by 10,000 or by a rate of exchange it has another unit."""
        above, below = _factors(node)
        scale = prod(map(_constant, above)) / (prod(map(_constant, below)) or 1)
        top = [self.of(each, scope) for each in above if not each.is_number]
        bottom = [self.of(each, scope) for each in below if not each.is_number]
        if scale == 100:
            return "percent" if bottom or [each.summary for each in top] == ["avg"] else None
        neutral = "probability" if scale == 0.01 else "quantity"
        others = [each for each in (*top, *bottom) if each.summary != "count" and each.column != neutral]
        is_to_scale = scale == 1 or (scale == 0.01 and any(each.column == neutral for each in top))
        is_money = len(others) == 1 and others[0].unit == "money" and others[0] in top
        return "money" if is_money and is_to_scale else None


def _constant(node: exp.Expr) -> float:
    return float(node.to_py()) if node.is_number else 1


def _factors(node: exp.Expr) -> tuple[list[exp.Expr], list[exp.Expr]]:
    """Those above the line, and those below."""
    node = node.unnest() if isinstance(node, exp.Paren) else node
    if not isinstance(node, exp.Mul | exp.Div):
        return [node], []
    (above, below), (first, second) = _factors(node.this), _factors(node.expression)
    return (above + first, below + second) if isinstance(node, exp.Mul) else (above + second, below + first)


def _common(origins: list[Origin]) -> Origin:
    if len(set(origins)) == 1:
        return origins[0]
    units = {each.unit for each in origins}
    return Origin(unit=units.pop() if len(units) == 1 else None)
