"""PostgreSQL lets a query grouped by a table's key select its other columns, but not a subquery's."""

from sqlglot import exp

from agent.crm.guard.columns import Columns


def complete_groups(tree: exp.Query, columns: Columns) -> None:
    """Group by those other columns too, which splits no group."""
    for select in list(tree.find_all(exp.Select)):
        if not (group := select.args.get("group")):
            continue
        keys = (_grouped_by(key, select) for key in group.expressions)
        grouped = {(key.meta.get("source"), key.name) for key in keys if isinstance(key, exp.Column)}
        whole = {
            id(source.node)
            for source in columns.sources(select)
            if "table" in source.node.meta
            and (key := columns.catalog.tables[source.node.meta["table"]].key)
            and all((id(source.node), name) in grouped for name in key)
        }
        for column in _outside_totals(select):
            if (used := (column.meta.get("source"), column.name)) not in grouped and used[0] in whole:
                grouped.add(used)
                group.append("expressions", column.copy())


def _grouped_by(key: exp.Expr, select: exp.Select) -> exp.Expr:
    place = key.to_py() - 1 if key.is_int else key.meta.get("alias")
    return next((value.unalias() for index, value in enumerate(select.selects) if index == place), key)


def _outside_totals(select: exp.Select) -> list[exp.Column]:
    def is_total(node: exp.Expr) -> bool:
        is_call = isinstance(node, exp.AggFunc | exp.Filter) and not isinstance(node.parent, exp.Window)
        return is_call and node.parent_select is select

    clauses = (*select.expressions, select.args.get("having"), select.args.get("order"))
    nodes = (node for clause in clauses if clause for node in clause.walk(prune=is_total))
    return [node for node in nodes if isinstance(node, exp.Column) and not node.is_star]
