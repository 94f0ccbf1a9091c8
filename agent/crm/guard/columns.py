"""Every column that a query names belongs to one of its sources.

Hidden columns are safe without this, because no subquery selects them. But PostgreSQL reads an
unknown `o.name` as the call `name(o)`, and SQLite reads an unknown "name" as text.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sqlglot import exp

from agent.core.errors import QueryRefused
from agent.crm.catalog import Catalog, Kind
from agent.crm.guard.kinds import kind_of
from agent.crm.guard.tables import hint

MAX_COLUMNS = 2_000


class Output(NamedTuple):
    name: str
    kind: Kind | None


@dataclass(frozen=True)
class Source:
    """A table, CTE, subquery or list of values in a FROM."""

    node: exp.Expr
    outputs: list[Output]

    @property
    def name(self) -> str:
        return self.node.alias or (self.node.name if isinstance(self.node, exp.Table) else "")

    def output(self, name: str) -> Output | None:
        alike = [output for output in self.outputs if output.name.lower() == name.lower()]
        return min(alike, key=lambda output: output.name != name, default=None)


class Columns:
    """Marks each column with its "kind", and with its "source" or the place of its "alias"."""

    def __init__(self, tree: exp.Query, catalog: Catalog) -> None:
        self.catalog = catalog
        self.ctes = {cte.meta["cte"]: cte for cte in tree.find_all(exp.CTE)}
        self._sources: dict[int, list[Source]] = {}
        self._outputs: dict[int, list[Output]] = {}
        self._resolve_within(tree)
        self.wanted = _wanted(tree)

    def sources(self, select: exp.Expr) -> list[Source]:
        if id(select) not in self._sources:
            sources = [Source(node, self._offered(node)) for node in _joined(select)]
            names = [source.name.lower() for source in sources if source.name]
            if twice := next((name for name in names if names.count(name) > 1), None):
                raise QueryRefused(f"Two tables are called {twice}. Give each its own alias.")
            self._sources[id(select)] = sources
        return self._sources[id(select)]

    def _offered(self, node: exp.Expr) -> list[Output]:
        if not isinstance(node, exp.Table):
            outputs = self._outputs_of(node)
        elif "table" in node.meta:
            columns = self.catalog.tables[node.meta["table"]].queryable
            outputs = [Output(name, column.type) for name, column in columns.items()]
        else:
            cte = self.ctes[node.meta["cte"]]
            outputs = _renamed(self._outputs_of(cte.this), cte)
        return _renamed(outputs, node)

    def _outputs_of(self, query: exp.Expr) -> list[Output]:
        query = first_select(query)
        if isinstance(query, exp.Values):
            row = query.expressions[0].expressions
            return [Output(f"column{number}", kind_of(cell)) for number, cell in enumerate(row, 1)]
        if id(query) not in self._outputs:
            outputs = [output for each in query.expressions for output in self._selected(each, query)]
            if len(outputs) > MAX_COLUMNS:
                raise QueryRefused(f"The query selects over {MAX_COLUMNS:,} columns. Name those you need.")
            self._outputs[id(query)] = outputs
        return self._outputs[id(query)]

    def _selected(self, value: exp.Expr, select: exp.Expr) -> list[Output]:
        if isinstance(value, exp.Star | exp.Column) and value.is_star:
            table = value.text("table").lower()
            sources = (source for source in self.sources(select) if table in ("", source.name.lower()))
            return [output for source in sources for output in source.outputs]
        self._resolve_within(value)
        named = value.alias_or_name if isinstance(value, exp.Alias | exp.Column) else ""
        # PostgreSQL names a total after its function.
        total = value.key if isinstance(value, exp.Count | exp.Sum | exp.Avg | exp.Min | exp.Max) else ""
        return [Output(named or total, kind_of(value))]

    def _resolve_within(self, node: exp.Expr) -> None:
        for column in node.find_all(exp.Column):
            if "kind" not in column.meta:
                self._resolve(column)

    def _resolve(self, column: exp.Column) -> None:
        known: set[str] = set()
        for select, clause in _selects_in_reach(column):
            may_be_alias = not column.table and clause != "expressions"
            if may_be_alias and is_sort_key(column, select) and self._as_alias(column, select):
                return
            sources = [each for each in self.sources(select) if _may_be_in(column, each)]
            if any(_as_output(column, source) for source in sources):
                return
            if may_be_alias and self._as_alias(column, select):
                return
            known |= {output.name for source in sources for output in source.outputs if output.name}
            if column.table and sources:
                break
        written = column.sql(comments=False)
        raise QueryRefused(f"There is no column {written}. {hint(column.name.lower(), known)}")

    def _as_alias(self, column: exp.Column, select: exp.Expr) -> bool:
        for place, value in enumerate(select.expressions):
            name = (value.alias or value.key) if isinstance(value, exp.Alias | exp.AggFunc) else ""
            if name and name.lower() == column.name.lower():
                [output] = self._selected(value, select)
                _respell(column.this, output.name or column.name)
                column.meta.update(kind=output.kind, alias=place if column.parent_select is select else None)
                return True
        return False


def first_select(query: exp.Expr) -> exp.Expr:
    """The part that names a query's columns."""
    while isinstance(query, exp.SetOperation | exp.Subquery):
        query = query.this
    return query


def is_sort_key(node: exp.Expr, select: exp.Expr) -> bool:
    """The whole of an ORDER BY term of this SELECT, or of a union that it begins."""
    order = node.parent.parent if isinstance(node.parent, exp.Ordered) else None
    return bool(order and order.parent and first_select(order.parent) is select)


def feeds_a_from(query: exp.Expr) -> bool:
    while isinstance(query.parent, exp.Subquery | exp.SetOperation) and query.arg_key != "with_":
        query = query.parent
    return query.arg_key == "this" and isinstance(query.parent, exp.From | exp.Join | exp.CTE)


def _joined(node: exp.Expr) -> Iterator[exp.Expr]:
    """The sources of a SELECT, with the brackets around joins undone."""
    if isinstance(node, exp.Select):
        if start := node.args.get("from_"):
            yield from _joined(start.this)
    elif isinstance(node, exp.Subquery) and _brackets_a_join(node):
        if node.alias:
            raise QueryRefused(f"The alias {node.alias} names a join. Give each table its own instead.")
        yield from _joined(node.this)
    elif isinstance(node, exp.Table | exp.Subquery | exp.Values):
        yield node
    else:
        raise QueryRefused(f"`{node.sql(comments=False)[:80]}` is not a table. Select from a table.")
    for join in node.args.get("joins") or ():
        yield from _joined(join.this)


def _brackets_a_join(node: exp.Subquery) -> bool:
    inner = node.this
    if isinstance(inner, exp.Subquery):
        return bool(inner.alias or inner.args.get("joins")) or _brackets_a_join(inner)
    return isinstance(inner, exp.Table)


def _selects_in_reach(node: exp.Expr) -> Iterator[tuple[exp.Expr, str | None]]:
    """Nearest first, each with the clause that holds the node. A source does not see its neighbours."""
    is_source = False
    while outer := node.parent:
        if isinstance(node, exp.Select | exp.Values):
            is_source = feeds_a_from(node)
        if isinstance(outer, exp.Select) and not is_source:
            yield outer, node.arg_key
        elif isinstance(outer, exp.SetOperation | exp.Subquery) and node.arg_key == "order":
            yield first_select(outer), "order"
        if isinstance(outer, exp.Select) or isinstance(node, exp.With):
            is_source = False
        node = outer


def _may_be_in(column: exp.Column, source: Source) -> bool:
    schema = source.node.text("db").lower()
    return column.table.lower() in ("", source.name.lower()) and column.db.lower() in ("", schema)


def _as_output(column: exp.Column, source: Source) -> bool:
    output = Output("*", None) if column.is_star else source.output(column.name)
    if output is None or column.catalog:
        return False
    _respell(column.this, output.name)
    _respell(column.args.get("table"), source.name)
    column.set("db", None)
    column.meta.update(kind=output.kind, source=id(source.node))
    return True


def _respell(identifier: exp.Expr | None, name: str) -> None:
    """To the letter, so that the database finds what we found."""
    if isinstance(identifier, exp.Identifier) and identifier.name != name:
        identifier.set("this", name)
        identifier.set("quoted", identifier.quoted or not name.islower())


def _renamed(outputs: list[Output], node: exp.Expr) -> list[Output]:
    names = node.alias_column_names
    given = [Output(name, output.kind) for name, output in zip(names, outputs, strict=False)]
    return given + outputs[len(names) :]


def _wanted(tree: exp.Query) -> frozenset[str] | None:
    """The column names that the query uses, or None if it may use any."""
    wanted = set()
    for node in tree.walk():
        match node:
            case exp.Star() if not isinstance(node.parent, exp.Count):
                return None
            case exp.Table() if node.alias_column_names:
                return None
            case exp.Join() if node.method:
                return None
            case exp.Join():
                wanted |= {name.name.lower() for name in node.args.get("using") or ()}
            case exp.Column():
                wanted.add(node.name.lower())
    return frozenset(wanted)
