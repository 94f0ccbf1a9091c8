"""The subquery that stands in for a table: its visible columns, of the rows in Scope."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date

from sqlglot import exp

from agent.core.scope import Scope
from agent.crm.catalog import RESERVED, Catalog, Kind, Link
from agent.crm.catalog.sources import source_column, source_sql, source_table, source_value
from agent.crm.guard.exact import can_hold, compared_as, is_among
from agent.crm.guard.spellings import as_written
from agent.crm.guard.statement import literal

# Values that override the CRM's own: (table, column) -> the row's id -> value.
Corrections = Mapping[tuple[str, str], Mapping[str, str | None]]

EVERY_ROW = 2**63 - 1


@dataclass(frozen=True)
class VisibleRows:
    catalog: Catalog
    scope: Scope
    today: date
    dialect: str
    corrections: Corrections
    wanted: frozenset[str] | None  # column names; None is all

    def substitute(self, reference: exp.Table, *, fenced: bool) -> None:
        table = reference.meta["table"]
        outputs = [self._output(table, column) for column in self._columns(table)]
        conditions = self._conditions(table)
        rows = self._select(table, outputs or [exp.alias_(literal(1), f"{RESERVED}row")], conditions)
        if fenced and conditions:
            # No planner merges a subquery that has a LIMIT and an OFFSET, or pushes a condition into it.
            rows = rows.limit(literal(EVERY_ROW), copy=False).offset(literal(0), copy=False)
        put_in_place(reference, rows)

    def computed(self, tables: Iterable[str]) -> Iterator[exp.Expr]:
        """The catalog's own SQL behind the columns that the query uses."""
        for table in tables:
            columns = self.catalog.tables[table].columns
            used = (name for name in self._columns(table) if columns[name].source or columns[name].written)
            yield from (self._value(table, name) for name in used)

    def _columns(self, table: str) -> list[str]:
        offered = self.catalog.tables[table].queryable
        return [name for name in offered if self.wanted is None or name in self.wanted]

    def _select(self, table: str, outputs: list[exp.Expr], conditions: list[exp.Expr]) -> exp.Select:
        source = source_table(self.catalog, table, self.dialect)
        return exp.Select(expressions=outputs, from_=exp.From(this=source)).where(*conditions, copy=False)

    def _conditions(self, table: str) -> list[exp.Expr]:
        conditions = [*self._in_organisation(table), *self._filter(table)]
        if self.scope.owners is None:
            return [*conditions, *self._parent_is_not_filtered_out(table)]
        if self.catalog.tables[table].visible.shared:
            return conditions
        return [*conditions, self._in_scope(table, self.scope.owners)]

    def _in_organisation(self, table: str) -> list[exp.Expr]:
        name = self.catalog.organisation_column
        if not name:
            return []
        if name.lower() in self.catalog.tables[table].columns:
            value, kind = self._value(table, name.lower()), self._kind(table, name.lower())
            return [is_among(value, kind, [self.scope.org], self.dialect)]
        return [is_among(source_column(table, name), "text", [self.scope.org], self.dialect)]

    def _filter(self, table: str) -> list[exp.Expr]:
        sql = self.catalog.tables[table].filter
        if not sql:
            return []
        condition = source_sql(self.catalog, table, sql, self.dialect)
        for hole in [each for each in condition.find_all(exp.Placeholder) if each.name == "today"]:
            hole.replace(literal(self.today))
        return [condition]

    def _in_scope(self, table: str, owners: frozenset[str]) -> exp.Expr:
        ways: list[exp.Expr] = []
        if owner := self.catalog.tables[table].visible.owner:
            ways.append(is_among(self._value(table, owner), self._kind(table, owner), owners, self.dialect))
        for link in self.catalog.links(table):
            ours, theirs = self._ends(table, link)
            others = self._select(link.other, theirs, self._conditions(link.other))
            value = ours[0] if len(ours) == 1 else exp.Tuple(expressions=ours)
            ways.append(exp.In(this=value, query=exp.Subquery(this=others)))
        return exp.or_(*ways, copy=False) if ways else exp.false()

    def _parent_is_not_filtered_out(self, table: str) -> list[exp.Expr]:
        """What hides a call from everyone, an admin too, hides its transcript."""
        visible = self.catalog.tables[table].visible
        if not visible.parent or visible.owner or visible.children:
            return []
        [link] = self.catalog.links(table)
        stands = [*self._filter(link.other), *self._parent_is_not_filtered_out(link.other)]
        if not stands:
            return []
        same = [
            exp.EQ(this=our, expression=their) for our, their in zip(*self._ends(table, link), strict=True)
        ]
        gone = exp.Not(this=exp.Coalesce(this=exp.and_(*stands, copy=False), expressions=[exp.false()]))
        parent = self._select(link.other, [literal(1)], [*self._in_organisation(link.other), *same, gone])
        return [exp.Not(this=exp.Exists(this=parent))]

    def _ends(self, table: str, link: Link) -> tuple[list[exp.Expr], list[exp.Expr]]:
        ours, theirs = self._kind(table, link.column), self._kind(link.other, link.other_column)
        return (
            compared_as(self._value(table, link.column), ours, theirs, self.dialect),
            compared_as(self._value(link.other, link.other_column), theirs, ours, self.dialect),
        )

    def _output(self, table: str, column: str) -> exp.Expr:
        value, kind = self._value(table, column), self._kind(table, column)
        if corrected := self.corrections.get((table, column)):
            cases = [
                exp.If(
                    this=is_among(self._value(table, "id"), self._kind(table, "id"), [row], self.dialect),
                    true=_corrected(new, kind),
                )
                for row, new in corrected.items()
            ]
            # PostgreSQL would read each new value as a member of the column's own type, such as an enum.
            as_it_was = exp.cast(value, "text") if kind == "text" and self.dialect == "postgres" else value
            value = exp.Case(ifs=cases, default=as_it_was)
        return exp.Alias(this=value, alias=exp.to_identifier(column, quoted=True))

    def _value(self, table: str, column: str) -> exp.Expr:
        entry = self.catalog.tables[table].columns[column]
        value = source_value(self.catalog, table, column, self.dialect)
        return as_written(value, entry.type, entry.written, self.dialect) if entry.written else value

    def _kind(self, table: str, column: str) -> Kind:
        return self.catalog.tables[table].columns[column].type


def put_in_place(reference: exp.Table, rows: exp.Expr) -> None:
    reference.replace(
        exp.Subquery(this=rows, alias=reference.args["alias"], joins=reference.args.get("joins"))
    )


def _corrected(value: str | None, kind: Kind) -> exp.Expr:
    if value is None or not can_hold(kind, value):
        return exp.null()
    return literal(int(value) if kind == "integer" else value)
