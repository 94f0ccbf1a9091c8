"""A join must say how its rows belong together, or it multiplies every total."""

from collections.abc import Iterator

from sqlglot import exp

from agent.errors import QueryRefused


def check_joins(tree: exp.Query) -> None:
    ctes = {cte.alias: cte.this for cte in tree.find_all(exp.CTE)}
    for join in tree.find_all(exp.Join):
        holder = join.parent
        assert holder is not None
        first = holder.args["from_"].this if holder.args.get("from_") else holder
        before = [first, *(earlier.this for earlier in holder.args["joins"][: join.index])]
        if join.args.get("using") or join.method or _is_small(join.this, ctes):
            continue
        if all(_is_small(source, ctes) for source in before):
            continue
        conditions = [join.args.get("on"), holder.args.get("where")]
        if not any(_relates(test, join.this.alias_or_name.lower()) for test in _tests(conditions)):
            name = join.this.alias_or_name or "a subquery"
            raise QueryRefused(f"The join with {name} has no condition. Add ON with the columns that match.")


def _is_small(source: exp.Expr, ctes: dict[str, exp.Expr]) -> bool:
    """One row, such as a grand total, or a list written out in the query."""
    query = ctes.get(source.name) if isinstance(source, exp.Table) else source.unnest()
    if query is None:
        return False
    if not query.find(exp.Table):
        return True
    if not isinstance(query, exp.Select):
        return False
    limit = query.args.get("limit")
    return bool(limit and limit.text("expression") == "1") or (
        not query.args.get("group")
        and any(
            call.parent_select is query
            and not isinstance(call.find_ancestor(exp.Window, exp.Select), exp.Window)
            for call in query.find_all(exp.AggFunc)
        )
    )


def _tests(conditions: list[exp.Expr | None]) -> Iterator[exp.Expr]:
    for condition in filter(None, conditions):
        yield from condition.find_all(exp.Predicate)


def _relates(test: exp.Expr, source: str) -> bool:
    """It compares a column of this source with another's. A bare column could be either."""
    columns = {(column.table.lower(), column.name.lower()) for column in test.find_all(exp.Column)}
    tables = {table for table, _ in columns}
    return len(columns) > 1 and (not source or "" in tables or (source in tables and len(tables) > 1))
