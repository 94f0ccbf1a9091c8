"""Every table that a query names is the catalog's, or a CTE of the query's own."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches

from sqlglot import exp

from agent.core.errors import QueryRefused
from agent.crm.catalog import RESERVED, Catalog


def resolve_tables(tree: exp.Query, catalog: Catalog, dialect: str) -> None:
    """Mark each reference with the "table" that it names, or with the number of its "cte"."""
    for identifier in tree.find_all(exp.Identifier):
        if identifier.name.lower().startswith(RESERVED):
            raise QueryRefused(f"Names that start with {RESERVED} are reserved. Choose another.")
        if dialect == "postgres" and not identifier.quoted:
            identifier.set("this", identifier.name.lower())
    for number, each in enumerate(tree.find_all(exp.CTE)):
        each.meta["cte"] = number
    for table in tree.find_all(exp.Table):
        _check_plain(table, catalog)
        name = table.name.lower()
        reach = () if table.db else _ctes_in_reach(table, dialect)
        if cte := next((cte for cte in reach if cte.alias.lower() == name), None):
            table.meta["cte"] = cte.meta["cte"]
            if _is_inside(table, cte) and cte.parent:
                cte.parent.set("recursive", True)  # SQLite alone does without the word
        elif name in catalog.queryable:
            table.meta["table"] = name
        else:
            raise QueryRefused(f"There is no table {table.name}. {hint(name, catalog.queryable)}")


def detach_ctes(tree: exp.Query) -> list[exp.Table]:
    """Give each CTE a name of ours, and return the references that are left: those to the catalog.

    Left with its name, a CTE called `opportunities` would stand in for the real table inside the
    rule that decides which customers are visible.
    """
    references = []
    for node in list(tree.find_all(exp.Table, exp.CTE)):
        if not node.alias:
            node.set("alias", exp.TableAlias(this=node.this.copy()))
        if "cte" in node.meta:
            named = node.args["alias"] if isinstance(node, exp.CTE) else node
            named.set("this", exp.to_identifier(f"{RESERVED}{node.meta['cte']}"))
        else:
            assert isinstance(node, exp.Table)
            references.append(node)
    return references


def hint(name: str, known: Collection[str]) -> str:
    if close := get_close_matches(name, list(known), n=3, cutoff=0.7):
        return f"Did you mean {' or '.join(close)}?"
    return f"Choose from: {', '.join(sorted(known)[:60])}." if known else "Name a table in FROM."


def _check_plain(table: exp.Table, catalog: Catalog) -> None:
    """A schema may be named only where the catalog names the same."""
    extras = {key for key, value in table.args.items() if value} - {"this", "alias", "joins"}
    entry = catalog.queryable.get(table.name.lower())
    if entry and (entry.source or "").lower() == f"{table.db}.{table.name}".lower():
        extras.discard("db")
    if extras or not isinstance(table.this, exp.Identifier):
        raise QueryRefused(
            f"`{table.sql(comments=False)[:80]}` is not a plain table name. {hint('', catalog.queryable)}"
        )


def _ctes_in_reach(table: exp.Table, dialect: str) -> Iterator[exp.CTE]:
    """Nearest first. A CTE sees those before it; a recursive one sees them all, as any does in SQLite."""
    inner: exp.Expr = table
    while outer := inner.parent:
        if isinstance(outer, exp.With) and isinstance(inner, exp.CTE):
            ctes = outer.expressions
            sees_all = dialect == "sqlite" or (dialect == "postgres" and outer.args.get("recursive"))
            yield from (cte for cte in (ctes if sees_all else ctes[: inner.index]) if cte is not inner)
            if (sees_all or outer.args.get("recursive")) and _in_recursive_arm(table, inner):
                yield inner
        elif isinstance(outer, exp.Query) and not isinstance(inner, exp.With):
            yield from outer.ctes
        inner = outer


def _in_recursive_arm(table: exp.Table, cte: exp.CTE) -> bool:
    """Anywhere else, a CTE's own name can only mean the table that it shadows."""
    first = cte.this
    while isinstance(first, exp.SetOperation):
        first = first.this
    return isinstance(cte.this, exp.Union) and not _is_inside(table, first)


def _is_inside(node: exp.Expr | None, outer: exp.Expr) -> bool:
    while node and node is not outer:
        node = node.parent
    return node is outer
