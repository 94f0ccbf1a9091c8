"""The subquery that stands in for a table: its visible columns, of the rows in Scope."""

from collections.abc import Mapping
from dataclasses import dataclass

import sqlglot
from sqlglot import exp

from agent.crm.catalog import Catalog
from agent.crm.guard.names import OURS
from agent.crm.guard.statement import literal
from agent.crm.scope import Scope

# Values that override the CRM's own: (table, column) -> the row's id -> value.
Corrections = Mapping[tuple[str, str], Mapping[str, str | None]]

_EVERY_ROW = 2**63 - 1


@dataclass(frozen=True)
class VisibleRows:
    catalog: Catalog
    scope: Scope
    dialect: str
    corrections: Corrections

    def substitute(self, reference: exp.Table, wanted: set[str] | None, *, fenced: bool) -> None:
        table = reference.name.lower()
        offered = list(self.catalog.tables[table].queryable)
        columns = [name for name in offered if wanted is None or name in wanted] or offered[:1]
        rows = self._select(table, [self._output(table, column) for column in columns])
        if fenced:
            # No planner merges a subquery that has a LIMIT and an OFFSET, or pushes a condition into it.
            rows = rows.limit(_EVERY_ROW, copy=False).offset(0, copy=False)
        stand_in = exp.Subquery(this=rows, alias=reference.args["alias"], joins=reference.args.get("joins"))
        reference.replace(stand_in)

    def _select(self, table: str, outputs: list[exp.Expr]) -> exp.Select:
        entry = self.catalog.tables[table]
        source = (
            exp.to_table(entry.source, dialect=self.dialect)
            if entry.source
            else exp.table_(table, quoted=True)
        )
        source.set("alias", exp.TableAlias(this=self._alias(table)))
        conditions: list[exp.Expr] = []
        if column := self.catalog.organisation_column:
            conditions.append(self._source_column(table, column).eq(literal(self.scope.org)))
        if entry.filter:
            conditions.append(self._source_sql(table, entry.filter))
        if self.scope.owners is not None and not entry.visible.shared:
            conditions.append(self._in_scope(table, self.scope.owners))
        return exp.Select(expressions=outputs).from_(source, copy=False).where(*conditions, copy=False)

    def _in_scope(self, table: str, owners: frozenset[str]) -> exp.Expr:
        ways: list[exp.Expr] = []
        if owners and (owner := self.catalog.tables[table].visible.owner):
            ways.append(
                exp.In(this=self._value(table, owner), expressions=list(map(literal, sorted(owners))))
            )
        for link in self.catalog.links(table):
            others = self._select(link.other, [self._value(link.other, link.other_column)])
            ways.append(exp.In(this=self._value(table, link.column), query=exp.Subquery(this=others)))
        return exp.or_(*ways, copy=False) if ways else exp.false()

    def _output(self, table: str, column: str) -> exp.Expr:
        value = self._value(table, column)
        if corrected := self.corrections.get((table, column)):
            cases = [exp.If(this=literal(row), true=literal(new)) for row, new in corrected.items()]
            value = exp.Case(this=self._value(table, "id"), ifs=cases, default=value)
        return exp.Alias(this=value, alias=exp.to_identifier(column, quoted=True))

    def _value(self, table: str, column: str) -> exp.Expr:
        source = self.catalog.tables[table].columns[column].source
        return self._source_sql(table, source) if source else self._source_column(table, column)

    def _source_column(self, table: str, column: str) -> exp.Column:
        return exp.Column(this=exp.to_identifier(column, quoted=True), table=self._alias(table))

    def _source_sql(self, table: str, sql: str) -> exp.Expr:
        """Bare columns are tied to the source table, so that none can be supplied by the outer query."""
        parsed = sqlglot.parse_one(sql, self.dialect)
        for column in parsed.find_all(exp.Column):
            if not column.table and not column.parent_select:
                column.set("table", self._alias(table))
        return parsed if isinstance(parsed, exp.Column) else exp.Paren(this=parsed)

    @staticmethod
    def _alias(table: str) -> exp.Identifier:
        return exp.to_identifier(f"{OURS}{table}")
