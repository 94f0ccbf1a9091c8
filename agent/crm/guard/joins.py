"""A join must say how its rows belong together, or it multiplies every total."""

from collections.abc import Iterator

from sqlglot import exp

from agent.core.errors import QueryRefused
from agent.crm.guard.columns import Columns, Source


def check_joins(tree: exp.Query, columns: Columns) -> None:
    small: dict[int, bool] = {}
    for select in tree.find_all(exp.Select):
        sources = columns.sources(select)
        large = [
            source for source in sources if len(sources) > 1 and not _is_small(source.node, columns, small)
        ]
        if len(large) < 2:
            continue
        ties = list(_ties(select, sources))
        reached = {id(large[0].node)}
        while further := {source for tie in ties if tie & reached for source in tie} - reached:
            reached |= further
        if loose := next((source for source in large if id(source.node) not in reached), None):
            name = loose.name or "a subquery"
            raise QueryRefused(f"The join with {name} has no condition. Add ON with the columns that match.")


def _ties(select: exp.Select, sources: list[Source]) -> Iterator[set[int]]:
    """The sources that each condition mentions together."""
    joins = [join for join in select.find_all(exp.Join) if join.parent_select is select]
    for condition in filter(None, (select.args.get("where"), *(join.args.get("on") for join in joins))):
        for test in condition.find_all(exp.Predicate):
            yield {column.meta["source"] for column in test.find_all(exp.Column) if "source" in column.meta}
    for join in joins:
        names = [name.name for name in join.args.get("using") or ()]
        if join.method:
            inside = {id(node) for node in join.this.walk()}
            names = [output.name for each in sources if id(each.node) in inside for output in each.outputs]
        for name in names:
            yield {id(source.node) for source in sources if source.output(name)}


def _is_small(node: exp.Expr, columns: Columns, known: dict[int, bool]) -> bool:
    """One row, such as a grand total, or a list that the query makes up, such as a calendar."""
    if id(node) not in known:
        known[id(node)] = True  # as a recursive CTE is to itself
        known[id(node)] = _gives_one_row(node) or (
            "table" not in node.meta
            and all(_is_small(part, columns, known) for part in _parts(node, columns))
        )
    return known[id(node)]


def _parts(node: exp.Expr, columns: Columns) -> list[exp.Expr]:
    match node:
        case exp.Table():
            return [columns.ctes[node.meta["cte"]].this]
        case exp.Select():
            return [source.node for source in columns.sources(node)]
        case exp.SetOperation():
            return [node.this, node.expression]
        case exp.Subquery():
            return [node.this]
    return []


def _gives_one_row(query: exp.Expr) -> bool:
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
