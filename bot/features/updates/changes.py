"""A proposal's changes as cards, or as one table when they are many. Every value is shown in full."""

from collections.abc import Iterator
from datetime import date

from adapters.chat.messages import Card, Part, Table
from agent.conversation.proposal import LINKS, Change, Key, Proposal
from agent.crm.database import Cell
from agent.text.display import money
from agent.text.language import Sentences

Field = tuple[str, str]

MOST_CARDS = 4  # of changed deals
_MOST_COLUMNS = 5
_REFERS_TO: dict[str, str] = {**LINKS, "owner_id": "people"}


def listed_together(proposal: Proposal) -> list[Change]:
    deals = [each for each in proposal.changes if each.kind == "opportunities" and each.before]
    return deals if len(deals) > MOST_CARDS else []


def change_parts(proposal: Proposal, marks: dict[Key, str], say: Sentences) -> Iterator[Part]:
    """`marks` say what has become of each record."""
    if deals := listed_together(proposal):
        yield _table(proposal, deals, marks, say)
    listed = {each.key for each in deals}
    for change in (each for each in proposal.changes if each.key not in listed):
        fields = tuple(fields_of(proposal, change, say))
        yield Card(title_of(proposal, change, say), marks.get(change.key, ""), fields)


def title_of(proposal: Proposal, change: Change, say: Sentences) -> str:
    if change.before is None and change.new.get("channel") == "note":
        return say("new.note")
    return say(f"{'changed' if change.before else 'new'}.{change.kind}", name=proposal.name(*change.key))


def fields_of(proposal: Proposal, change: Change, say: Sentences) -> Iterator[Field]:
    for column, (old, new) in _values(proposal, change, say).items():
        label = label_of(proposal, change.kind, column, say)
        if change.before:
            yield label, f"{old} → {new}"
        elif column != "name" and (column, change.new[column]) != ("channel", "note"):  # in the title
            yield label, new
    if change.reason and "buying_intent" not in change.dropped:
        yield say("labels.reason"), change.reason


def label_of(proposal: Proposal, kind: str, column: str, say: Sentences) -> str:
    ours = say.entry("labels").get(
        "text" if (kind, column) == ("tasks", "title") else column.lstrip("."), column
    )
    return proposal.labels.get(f"{kind}.{column}") or str(ours)


def value_of(proposal: Proposal, kind: str, column: str, value: Cell, say: Sentences) -> str:
    if value is None:
        return say("empty")
    if custom := proposal.types.get(f"{kind}.{column}"):
        if custom == "boolean":
            return str(say.entry("values")["is_decision_maker"][int(bool(value))])
        return day_of(str(value), say) if custom == "date" else _in_full(value)
    if column in _REFERS_TO:
        return proposal.name(_REFERS_TO[column], value)
    if column == "amount" and not isinstance(value, str):
        return money(value, proposal.currency)
    if column == "probability":
        return f"{_in_full(value)}%"
    if column == "started_at":
        return f"{day_of(str(value)[:10], say)} {str(value)[11:16]}"
    if column.endswith(("_on", "_date")):
        return day_of(str(value), say)
    return str(say.entry("values").get(column, {}).get(value, _in_full(value)))


def day_of(day: str, say: Sentences) -> str:
    """With its weekday, since that is how it was asked for."""
    try:
        return say("day", day=day, weekday=say.entry("weekdays")[date.fromisoformat(day).weekday()])
    except ValueError:  # a company's own database may hold anything
        return day


def _values(proposal: Proposal, change: Change, say: Sentences) -> dict[str, tuple[str, str]]:
    """The old and the new of each column that changes."""
    values = {}
    for column, was in change.old.items():
        if was != change.new[column]:
            old, new = (value_of(proposal, change.kind, column, it, say) for it in (was, change.new[column]))
            if column == "amount" and (own := change.foreign):
                old = f"{old} ({money(own.old, own.currency)})"
                new = new if own.new is None else f"{new} ({money(own.new, own.currency)})"
            values[column] = old, new
    return values


def _table(proposal: Proposal, deals: list[Change], marks: dict[Key, str], say: Sentences) -> Table:
    changed = [dict(fields_of(proposal, each, say)) for each in deals]
    labels = list(dict.fromkeys(label for each in changed for label in each))
    counts = (len(_values(proposal, each, say)) for each in deals)
    if len(labels) > _MOST_COLUMNS or any(len(it) < count for it, count in zip(changed, counts, strict=True)):
        labels = [say("labels.changes")]  # too many for columns, or two that share a label
        lines = (map(": ".join, fields_of(proposal, each, say)) for each in deals)
        changed = [{labels[0]: " · ".join(each)} for each in lines]
    rows = (
        (
            proposal.name(*deal.key),
            *(its.get(label, "") for label in labels),
            *[marks.get(deal.key, "")] * bool(marks),
        )
        for deal, its in zip(deals, changed, strict=True)
    )
    columns = say("labels.opportunity_id"), *labels, *[say("labels.result")] * bool(marks)
    return Table(columns, tuple(rows), title=say("changed.many", count=f"{len(deals):,}"))


def _in_full(value: Cell) -> str:
    return f"{value:,.15g}" if isinstance(value, float) else str(value)
