"""What an answer to a combination says of itself: which date, whose field, and what it leaves out."""

from collections.abc import Iterator

from agent.crm.catalog import Catalog
from agent.crm.database import Cell
from agent.questions.grammar import combination as c
from agent.questions.grammar.combination import Combination
from agent.questions.grammar.descriptions import in_full, label_of
from agent.text.language import Sentences


def labels_of(it: Combination, say: Sentences) -> dict[str, Cell]:
    """For its sentences."""
    lacking = next((each for each in it.groups if each in c.TIMES or each.is_number), None)
    group = it.groups[0] if it.order and it.groups else lacking
    dated = say("date") if group in c.TIMES else None
    return {
        "field": label_of(it.field or c.AMOUNT, say),
        "group": group and label_of(group, say),
        "lacking": dated or (group and label_of(group, say)),
    }


def dated_by(it: Combination, when: str, say: Sentences) -> str:
    """`when` is such as " in May". Some sentences name their date themselves."""
    is_said = not it.groups and it.measure == "list" and not it.order
    if not it.dated or (is_said and (it.dated, it.status) in ((c.EXPECTED, "open"), (c.OPENED, "all"))):
        return when
    key = {c.OPENED: "opened", c.EXPECTED: "expected"}.get(it.dated, "other")
    return str(say.entry("dated")[key].format(field=in_full(it.dated, it.table, say), when=when))


def remarks_on(it: Combination, catalog: Catalog, say: Sentences, *, has_period: bool) -> Iterator[str]:
    for field in dict.fromkeys(it.fields()):
        label = label_of(field, say)
        has_namesake = field.column not in ("stage", "product", "amount") and catalog.has(
            c.CUSTOMERS, field.column
        )
        if field.table == c.DEALS and has_namesake:
            yield say("remarks.own", field=label)
        elif field in it.groups and field.table != it.table and field != c.INDUSTRY:
            yield say(f"remarks.{field.table}", field=label)
        if field.currency:
            yield say("remarks.currency", field=label, currency=field.currency)
    if it.field and not it.field.adds_up and it.measure == "average":
        yield say("remarks.averaged", field=label_of(it.field, say))
    for condition in it.conditions:
        if condition.test == "not":
            yield say("remarks.not", field=label_of(condition.field, say))
    if (has_period or it.is_over_time) and not it.dated and it.is_mixed and it.status != "closed":
        yield say("remarks.dates")
