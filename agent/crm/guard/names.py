"""Every table and column that a query names is the catalog's or the query's own."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches

from sqlglot import exp

from agent.crm.catalog import Catalog
from agent.errors import QueryRefused

OURS = "_guard_"  # starts each name that the guard adds


def name_outputs(tree: exp.Query, dialect: str) -> None:
    """SQLite and MySQL name a computed column by its text, which must not come to include the Scope."""
    while isinstance(tree, exp.SetOperation | exp.Subquery):
        tree = tree.this
    for output in list(tree.selects):
        if output.find(exp.Select) and not isinstance(output, exp.Alias):
            name = exp.to_identifier(output.sql(dialect, comments=False)[:60], quoted=True)
            output.replace(exp.Alias(this=output.copy(), alias=name))


def resolve_tables(tree: exp.Query, catalog: Catalog, dialect: str) -> list[exp.Table]:
    """Return the references to catalog tables, and give each CTE a name of ours.

    Left with its name, a CTE called `opportunities` would stand in for the real table inside the
    rule that decides which customers are visible.
    """
    for identifier in tree.find_all(exp.Identifier):
        if identifier.name.lower().startswith(OURS):
            raise QueryRefused(f"Names that start with {OURS} are reserved. Choose another.")
    renamed = {id(cte): f"{OURS}with{number}" for number, cte in enumerate(tree.find_all(exp.CTE))}
    references = []
    for table in list(tree.find_all(exp.Table)):
        _check_plain(table, catalog)
        if not table.alias:
            table.set("alias", exp.TableAlias(this=table.this.copy()))
        name = table.name.lower()
        if cte := next((cte for cte in _ctes_in_reach(table, dialect) if cte.alias.lower() == name), None):
            table.set("this", exp.to_identifier(renamed[id(cte)]))
        elif name in catalog.queryable:
            references.append(table)
        else:
            raise QueryRefused(f"There is no table {table.name}. {_hint(name, catalog.queryable)}")
    for cte in tree.find_all(exp.CTE):
        cte.args["alias"].set("this", exp.to_identifier(renamed[id(cte)]))
    return references


def _check_plain(table: exp.Table, catalog: Catalog) -> None:
    extras = {key for key, value in table.args.items() if value} - {"this", "alias", "joins"}
    if extras or not isinstance(table.this, exp.Identifier):
        raise QueryRefused(
            f"`{table.sql(comments=False)[:80]}` is not a plain table name. {_hint('', catalog.queryable)}"
        )


def _ctes_in_reach(table: exp.Table, dialect: str) -> Iterator[exp.CTE]:
    """Nearest first. A CTE sees those before it; a recursive one sees them all, as any does in SQLite."""
    inner: exp.Expr = table
    while outer := inner.parent:
        if isinstance(outer, exp.With) and isinstance(inner, exp.CTE):
            ctes = outer.expressions
            if outer.args.get("recursive") or dialect == "sqlite":
                recurs = _in_recursive_arm(table, inner)
                yield from (cte for cte in ctes if cte is not inner or recurs)
            else:
                yield from ctes[: inner.index]
        elif isinstance(outer, exp.Query) and not isinstance(inner, exp.With):
            yield from outer.ctes
        inner = outer


def _in_recursive_arm(table: exp.Table, cte: exp.CTE) -> bool:
    """Anywhere else, a CTE's own name can only mean the table that it shadows."""
    body = cte.this
    if not isinstance(body, exp.Union):
        return False
    first = body
    while isinstance(first, exp.SetOperation):
        first = first.this
    return not any(node is table for node in first.find_all(exp.Table))


def check_columns(tree: exp.Query, references: list[exp.Table], catalog: Catalog) -> set[str] | None:
    """Return the column names that the query uses, or None if it may use any.

    This is for a helpful message. Hidden columns are safe because no subquery selects them.
    """
    offered = {name for table in references for name in catalog.tables[table.name.lower()].queryable}
    defined = {alias.alias.lower() for alias in tree.find_all(exp.Alias)}
    defined |= {column.name.lower() for alias in tree.find_all(exp.TableAlias) for column in alias.columns}
    if tree.find(exp.Values):
        defined |= {f"column{number}" for number in range(1, 100)}

    named = [column for column in tree.find_all(exp.Column) if not column.is_star]
    for column in named:
        if column.db or column.name.lower() not in offered | defined:
            written = column.sql(comments=False)
            raise QueryRefused(f"There is no column {written}. {_hint(column.name.lower(), offered)}")

    joins = list(tree.find_all(exp.Join))
    stars = (star for star in tree.find_all(exp.Star) if not isinstance(star.parent, exp.Count))
    by_position = any(table.args["alias"].columns for table in references)
    if any(stars) or by_position or any(join.method for join in joins):
        return None
    using = (name for join in joins for name in join.args.get("using") or ())
    return {node.name.lower() for node in (*named, *using)}


def _hint(name: str, known: Collection[str]) -> str:
    if close := get_close_matches(name, list(known), n=3, cutoff=0.7):
        return f"Did you mean {' or '.join(close)}?"
    return f"Choose from: {', '.join(sorted(known)[:60])}." if known else "Name a table in FROM."
