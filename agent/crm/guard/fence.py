"""Whether a query could fail on a hidden row.

A planner may test the query's own conditions before the Scope's. If one can fail, then the error, or
the mere fact of it, tells of a row that the asker may not see. Such a query is fenced off from those
rows, at the price of its indexes.
"""

from sqlglot import exp

_NEVER_FAIL = (
    exp.Select, exp.Union, exp.With, exp.CTE, exp.From, exp.Join, exp.Table, exp.TableAlias, exp.Where,
    exp.Group, exp.Having, exp.Order, exp.Ordered, exp.Limit, exp.Offset, exp.Distinct, exp.Subquery,
    exp.Column, exp.Identifier, exp.Star, exp.Alias, exp.Literal, exp.Null, exp.Boolean, exp.Paren,
    exp.And, exp.Or, exp.Not, exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Is, exp.In,
    exp.Between, exp.Case, exp.If, exp.Coalesce, exp.Count, exp.Min, exp.Max,
)  # fmt: skip


def can_fail(tree: exp.Query) -> bool:
    return not all(_is_harmless(node, tree) for node in tree.walk())


def _is_harmless(node: exp.Expr, tree: exp.Query) -> bool:
    if isinstance(node, exp.Select) and node is not tree:
        # One inside an expression runs for each row, and can give too many rows or run out of time.
        return not node.find_ancestor(exp.Condition, exp.Alias) and _feeds_a_from(node)
    return isinstance(node, _NEVER_FAIL) or _is_over_totals(node, tree)


def _feeds_a_from(select: exp.Select) -> bool:
    holder: exp.Expr = select
    while isinstance(holder.parent, exp.Subquery | exp.Union):
        holder = holder.parent
    return holder.arg_key == "this" and isinstance(holder.parent, exp.From | exp.Join | exp.CTE)


def _is_over_totals(node: exp.Expr, tree: exp.Query) -> bool:
    """The outermost query's totals are worked out last, from rows that have passed every filter."""
    return node.parent_select is tree and any(
        call.parent_select is tree for call in node.find_all(exp.AggFunc)
    )
