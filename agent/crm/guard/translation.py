"""SQL written for SQLite, made to mean the same on a server. sqlglot respells it; this keeps its sense."""

from sqlglot import exp

from agent.core.errors import QueryRefused
from agent.crm.guard.allowed import nodes
from agent.crm.guard.columns import is_sort_key
from agent.crm.guard.kinds import branches, kind_of
from agent.crm.guard.server_dates import translate_date
from agent.crm.guard.templates import bracketed, fill, rewrite

_TEMPLATES = {
    "postgres": {
        "whole quotient": "CAST(DIV(:a, NULLIF(:b, 0)) AS BIGINT)",
        "truncated": "CAST(TRUNC(:a) AS BIGINT)",
        "exact": "CAST(:a AS DECIMAL)",
        # SQLite reads the number at the start of a text, and 0 if there is none.
        "number in text": "CAST(COALESCE(SUBSTRING(:a FROM '^ *[-+]?[0-9]*[.]?[0-9]+'), LEFT(:a, 0) || '0') "
        "AS DOUBLE PRECISION)",
        "by code point": 'CAST(:a AS TEXT) COLLATE "C"',
    },
    "mysql": {
        "whole quotient": "(:a DIV :b)",
        "truncated": "CAST(TRUNCATE(:a, 0) AS SIGNED)",
        "exact": "CAST(:a AS DECIMAL(50, 12))",
        "number in text": "CAST(:a AS DOUBLE)",
        "by code point": "CAST(:a AS BINARY)",
    },
}
_ARITHMETIC = nodes("Add Sub Mul Div Mod Neg Sum Avg Min Max")
_COMPARISONS = nodes("EQ NEQ GT GTE LT LTE In NullSafeEQ NullSafeNEQ")
_TAKE_TEXT = nodes("Substring Length Like Lower Upper Trim Replace GroupConcat")


def translate(tree: exp.Query, dialect: str) -> None:
    _write_out_aliases(tree)
    if dialect == "postgres":
        rewrite(tree, _converted_for_postgres)
    rewrite(tree, lambda node: translate_date(node, dialect) or _calculation(node, dialect))
    rewrite(tree, lambda node: _call(node, dialect))
    for select in list(tree.find_all(exp.Select)):
        _sort_text_by_code_point(select, dialect)
    for number, source in enumerate(tree.find_all(exp.Subquery)):
        is_derived = isinstance(source.parent, exp.From | exp.Join) and source.arg_key == "this"
        if is_derived and not source.alias and isinstance(source.this, exp.Select | exp.SetOperation):
            source.set("alias", exp.TableAlias(this=exp.to_identifier(f"unnamed_{number}")))


def _write_out_aliases(tree: exp.Query) -> None:
    """SQLite lets any clause use the name of a result column."""
    for column in list(tree.find_all(exp.Column)):
        place, select = column.meta.get("alias"), column.parent_select
        if (
            place is not None
            and select
            and not is_sort_key(column, select)
            and not isinstance(column.parent, exp.Group)
        ):
            column.replace(bracketed(select.expressions[place].unalias().copy()))


def _converted_for_postgres(node: exp.Expr) -> exp.Expr | None:
    """SQLite converts between truth, numbers, dates and text unasked."""
    holder, kind = node.parent, kind_of(node)
    if holder is None or kind is None or isinstance(node, exp.Alias) or _is_part_of_its_holder(node):
        return None
    if kind == "integer" and _is_a_test(node):
        return _as("boolean", exp.Paren(this=fill(":a <> 0", "postgres", a=node)))
    beside = {kind_of(other) for other in _peers(node) if not other.is_string}
    if kind == "boolean" and (type(holder) in _ARITHMETIC or beside & {"integer", "number"}):
        return _as("integer", exp.cast(node.copy(), "int"))
    wants_text = (type(holder) in _TAKE_TEXT and node.arg_key == "this") or isinstance(holder, exp.DPipe)
    if kind != "text" and (wants_text or ("text" in beside and kind in ("date", "timestamp"))):
        return _as("text", exp.cast(node.copy(), "text"))
    return None


def _is_part_of_its_holder(node: exp.Expr) -> bool:
    in_case = isinstance(node, exp.If) and node.arg_key == "ifs"
    wrapped = isinstance(node.parent, exp.Window | exp.Filter | exp.Escape) and node.arg_key == "this"
    return in_case or wrapped or node.arg_key == "query"


def _is_a_test(node: exp.Expr) -> bool:
    holder = node.parent
    if isinstance(holder, exp.If) and node.arg_key == "this":
        return not (holder.arg_key == "ifs" and holder.parent and holder.parent.this)
    return isinstance(holder, exp.Where | exp.Having | exp.And | exp.Or | exp.Not) or node.arg_key == "on"


def _peers(node: exp.Expr) -> list[exp.Expr]:
    """The values that this one is compared with, or stands in for."""
    holder = node.parent
    if holder and type(holder) in _COMPARISONS:
        return list(holder.iter_expressions())
    if holder and holder.arg_key == "ifs":
        holder = holder.parent
    values = branches(holder) if holder else []
    return values if any(value is node for value in values) else []


def _as(kind: str, value: exp.Expr) -> exp.Expr:
    value.meta["kind"] = kind
    return value


def _calculation(node: exp.Expr, dialect: str) -> exp.Expr | None:
    templates = _TEMPLATES[dialect]
    match node:
        case exp.Div() if kind_of(node) == "integer":
            return fill(templates["whole quotient"], dialect, a=node.left, b=node.right)
        case exp.Div() if dialect == "postgres" and not _has_a_fraction(node):
            node.set("this", exp.cast(node.left, "double"))  # the column may hold integers there
        case exp.Mod() if not node.right.is_int:
            node.set("expression", fill("NULLIF(:a, 0)", dialect, a=node.right))
        case exp.Round():
            node.set("this", fill(templates["exact"], dialect, a=node.this))
        case exp.Cast() if (wanted := kind_of(node)) in ("integer", "number"):
            value, given = node.this, kind_of(node.this)
            if given == "text":
                value = fill(templates["number in text"], dialect, a=value)
            if wanted == "number":
                return exp.cast(exp.cast(value, "int") if given == "boolean" else value, "double")
            if given not in ("integer", "boolean"):
                return fill(templates["truncated"], dialect, a=value)
    return None


def _has_a_fraction(node: exp.Expr) -> bool:
    return any(literal.is_number and not literal.is_int for literal in node.find_all(exp.Literal))


def _call(node: exp.Expr, dialect: str) -> exp.Expr | None:
    match node:
        case exp.Like():
            if node.expression.is_string and not isinstance(node.parent, exp.Escape):
                node.expression.set("this", node.expression.name.replace("\\", "\\\\"))
            node.set("this", exp.Lower(this=node.this))
            node.set("expression", exp.Lower(this=node.expression))
        case exp.Greatest() | exp.Least() if dialect == "postgres":
            known = exp.and_(
                *(bracketed(value.copy()).is_(exp.null()).not_() for value in node.iter_expressions())
            )
            return exp.case().when(known, node.copy())
        case exp.Filter() if dialect == "mysql":
            return _filtered_inside(node.this, node.expression.this)
        case exp.Anonymous() if node.name.lower() == "total" and len(node.expressions) == 1:
            return fill("COALESCE(SUM(:a), 0.0)", dialect, a=node.expressions[0])
        case exp.Anonymous() | exp.Format() | exp.Glob():
            name = node.name if isinstance(node, exp.Anonymous) else node.key
            raise QueryRefused(f"{name.upper()} works only on SQLite. Write the query without it.")
    return None


def _filtered_inside(total: exp.Expr, condition: exp.Expr) -> exp.Expr:
    value = total.this.expressions[0] if isinstance(total.this, exp.Distinct) else total.this
    kept = exp.Literal.number(1) if value is None or isinstance(value, exp.Star) else value.copy()
    chosen = exp.case().when(condition, kept)
    total.set("this", exp.Distinct(expressions=[chosen]) if isinstance(total.this, exp.Distinct) else chosen)
    return total


def _sort_text_by_code_point(select: exp.Select, dialect: str) -> None:
    """As SQLite does, so that a LIMIT keeps the same rows."""
    order = select.args.get("order")
    for key in order.expressions if order and not select.args.get("distinct") else ():
        place = key.this.meta.get("alias")
        value = key.this if place is None else select.expressions[place].unalias()
        if isinstance(value, exp.Column) and kind_of(value) == "text":
            key.set("this", fill(_TEMPLATES[dialect]["by code point"], dialect, a=value))
