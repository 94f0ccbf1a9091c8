"""A combination in words. Its title, asked as a question, is the same combination."""

from agent.crm.database import Cell
from agent.crm.labels import column_heading
from agent.questions.grammar import combination as c
from agent.questions.grammar.combination import Combination, Condition, Field
from agent.text.display import cell_text, money
from agent.text.language import Sentences


def label_of(field: Field, say: Sentences) -> str:
    return (
        field.label
        or say.entry("fields").get(field.column)
        or column_heading(field.column, say.language).lower()
    )


def in_full(field: Field, table: str, say: Sentences) -> str:
    """With whose it is, where that is not the counted record itself."""
    label = label_of(field, say)
    return say(f"whose.{field.table}", field=label) if field.table not in ("", table) else label


def conditions_of(it: Combination, say: Sentences, currency: str | None) -> str:
    """To follow what is counted, as " where Competitor is Rivalo" does."""
    tests = [_tested(each, in_full(each.field, it.table, say), say, currency) for each in it.conditions]
    where = say.entry("where").format(tests=say.entry("and").join(tests)) if tests else ""
    return str(say.entry("overdue") * it.overdue + where)


def title_of(it: Combination, say: Sentences) -> str:
    def named(field: Field) -> str:
        return in_full(field, "", say) if field.qualified else label_of(field, say)

    titles = say.entry("titles")
    which = titles["deals"]["customers" if it.table == c.CUSTOMERS else it.status]
    special = {c.OPENED: "opened", c.EXPECTED: "closing"}.get(it.dated) if it.dated else None
    is_said_apart = (special, it.status) in (("opened", "all"), ("opened", "open"), ("closing", "open"))
    for mark in (*[special] * is_said_apart, *["overdue"] * it.overdue):
        which = titles["marks"][mark].format(deals=which)
    key = f"{it.order} " * bool(it.order and not it.groups) + it.measure + " of field" * bool(it.field)
    is_plain = not (is_said_apart or it.overdue or it.table == c.CUSTOMERS)
    head = titles["usual"].get(f"{key} {it.status}") if is_plain else None
    title = (head or titles["heads"][key]).format(deals=which, field=it.field and named(it.field))
    if it.groups:
        title = titles["by"].format(title=title, groups=titles["and_by"].join(map(named, it.groups)))
        title += titles["orders"].get(it.order, "")
    if it.conditions:
        tests = (_tested(each, named(each.field), say, None) for each in it.conditions)
        title = titles["where"].format(title=title, tests=say.entry("and").join(tests))
    if it.dated and not is_said_apart:
        title = titles["dated"].format(title=title, field=named(it.dated))
    return str(title[:1].upper() + title[1:])


def value_of(field: Field, value: Cell, say: Sentences, currency: str | None) -> str:
    if field.type == "boolean":
        return str(say.entry("truth")[bool(value)])
    if isinstance(value, int | float) and (field.unit == "money" or field.currency):
        return money(value, field.currency or currency)
    return cell_text(field.column, value) + "%" * (field.unit == "percent")


def _tested(condition: Condition, field: str, say: Sentences, currency: str | None) -> str:
    values = [value_of(condition.field, each, say, currency) for each in condition.values] or [""]
    return say(
        f"tests.{condition.test}",
        field=field,
        any=say.entry("or").join(values),
        first=values[0],
        last=values[-1],
    )
