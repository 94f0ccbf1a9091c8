"""A proposed change as a card. Every value that would be written is on it, in full."""

import shlex
from collections.abc import Iterator
from datetime import date, datetime

from adapters.chat.messages import Button, Buttons, Card, Note, Part, Reply, Text, shorten
from agent.conversation.proposal import LINKS, Change, Doubt, Proposal, Reminder, links_in
from agent.crm.database import Cell
from agent.crm.people import Person
from agent.text.display import as_text, money
from agent.text.language import Language, Sentences, sentences_beside

Field = tuple[str, str]

_BRIEF = 100
_REFERS_TO: dict[str, str] = {**LINKS, "owner_id": "people"}


sentences = sentences_beside(__file__)


def proposal_parts(proposal: Proposal, language: Language) -> list[Part]:
    say = sentences(language)
    timed = [each for each in proposal.reminders if each.at]
    cards = [
        *(_change(proposal, change, say) for change in proposal.changes),
        *(_reminder(say("reminder"), proposal, reminder, say) for reminder in timed),
        *(Card(say("dismissed"), fields=tuple(_what_and_when(each, say))) for each in proposal.dismissed),
    ]
    if proposal.status != "waiting":
        return [Text(state(proposal, say)), *cards, *_left_out(proposal, say)]
    doubts = (_doubt(doubt, say) for doubt in proposal.doubts)
    approve = Button(say("buttons.approve"), "approve", proposal.id, primary=True)
    buttons = Buttons((approve, Button(say("buttons.cancel"), "cancel", proposal.id)))
    return [*cards, *_left_out(proposal, say), *doubts, *map(Note, _consequences(proposal, say)), buttons]


def by_command(proposal: Proposal, person: Person, language: Language) -> str:
    """In place of the buttons, on the command line."""
    return sentences(language)("by_command", id=proposal.id, person=shlex.quote(person.email or person.id))


def state(proposal: Proposal, say: Sentences) -> str:
    """What has become of it. It names no record, so it can be said anywhere."""
    if proposal.status not in ("applied", "undone") or proposal.target == "built-in" or not proposal.changes:
        only_reminds = proposal.status == "applied" and proposal.reminders and not proposal.changes
        return say("reminder_set" if only_reminds else f"states.{proposal.status}")
    return say(f"states.{proposal.target}.{proposal.status}.{proposal.receipt or 'none'}")


def outcome(proposal: Proposal, text: str, say: Sentences, *, named: bool) -> Reply:
    """`named` is False for a reader who can no longer see its records."""
    undo = [Buttons((Button(say("buttons.undo"), "undo", proposal.id),))] if proposal.can_be_undone else []
    if not named:
        return Reply.of(text, *undo)
    lines = (f"- {as_text(line)}" for line in _in_brief(proposal, say))
    return Reply.of("\n".join((text, *lines)), *_left_out(proposal, say), *undo)


def notice(reminder: Reminder, names: dict[str, str], giver: str, say: Sentences) -> Reply:
    """`names` are those of the records that it is about, by table."""
    fields = [(say(f"labels.{column}"), names[kind]) for column, kind in LINKS.items() if kind in names]
    fields += [(say("labels.due_on"), _day(reminder.due_on, say))] if reminder.due_on else []
    title = say("notices.reminder") if reminder.at else say("notices.task", name=giver)
    return Reply((Card(reminder.text, fields=tuple(fields)),), title=title)


def _in_brief(proposal: Proposal, say: Sentences) -> Iterator[str]:
    """Enough to tell it from another card about the same record."""
    for change in proposal.changes:
        card = _change(proposal, change, say)
        if change.before:
            details = [f"{label} {value}" for label, value in card.fields]
        else:
            details = [proposal.name(*key) for key in links_in(change.new)][-1:]
            details += [] if "name" in change.new else [proposal.name(*change.key)]
        yield " · ".join(shorten(each, _BRIEF) for each in (card.title, *details))
    for title, reminders in (("reminder", proposal.reminders), ("dismissed", proposal.dismissed)):
        yield from (f"{say(title)} · {shorten(each.text, _BRIEF)}" for each in reminders if each.at)


def _left_out(proposal: Proposal, say: Sentences) -> Iterator[Text]:
    if proposal.left_out:
        yield Text("\n".join([say("left_out"), *(f"- {as_text(line)}" for line in proposal.left_out)]))


def _doubt(doubt: Doubt, say: Sentences) -> Text:
    label = doubt.column and say(f"labels.{doubt.column}")
    return Text(say(f"doubts.{doubt.kind}", name=as_text(doubt.name), label=label))


def _consequences(proposal: Proposal, say: Sentences) -> Iterator[str]:
    yield say("only_this")
    for person_id in dict.fromkeys(each.person_id for each in proposal.reminders if not each.at):
        yield say("will_tell", name=proposal.name("people", person_id))
    if proposal.changes and proposal.target != "built-in":
        yield say(f"targets.{proposal.target}")
    if proposal.then:
        yield say("then", request=proposal.then)


def _change(proposal: Proposal, change: Change, say: Sentences) -> Card:
    fields = []
    for column, value in change.new.items():
        label = say("labels.text" if (change.kind, column) == ("tasks", "title") else f"labels.{column}")
        old, new = (_value(proposal, column, each, say) for each in (change.old[column], value))
        if change.before is None and column != "name":  # which is in the title
            fields.append((label, new))
        elif change.before and change.old[column] != value:
            fields.append((label, f"{old} → {new}"))
    fields += [(say("labels.reason"), change.reason)] if change.reason else []
    title = say(f"{'changed' if change.before else 'new'}.{change.kind}", name=proposal.name(*change.key))
    return Card(title, fields=tuple(fields))


def _reminder(title: str, proposal: Proposal, reminder: Reminder, say: Sentences) -> Card:
    fields = [*_what_and_when(reminder, say)]
    about = dict(reminder.about)
    for column, kind in LINKS.items():
        fields += [(say(f"labels.{column}"), proposal.name(kind, about[kind]))] if kind in about else []
    return Card(title, fields=(*fields, (say("labels.for"), proposal.name("people", reminder.person_id))))


def _what_and_when(reminder: Reminder, say: Sentences) -> Iterator[Field]:
    yield say("labels.text"), reminder.text
    if reminder.at:
        yield say("labels.started_at"), _moment(reminder.at, say)


def _value(proposal: Proposal, column: str, value: Cell, say: Sentences) -> str:
    if value is None:
        return say("empty")
    if column in _REFERS_TO:
        return proposal.name(_REFERS_TO[column], value)
    if column == "amount" and not isinstance(value, str):
        return money(value, proposal.currency)
    if column == "started_at":
        return f"{_day(str(value)[:10], say)} {str(value)[11:16]}"
    if column.endswith("_on"):
        return _day(str(value), say)
    return str(say.entry("values").get(column, {}).get(value, value))


def _day(day: str, say: Sentences) -> str:
    """With its weekday, since that is how it was asked for."""
    try:
        return say("day", day=day, weekday=say.entry("weekdays")[date.fromisoformat(day).weekday()])
    except ValueError:  # a company's own database may hold anything
        return day


def _moment(moment: datetime, say: Sentences) -> str:
    offset = moment.isoformat()[-6:].removesuffix(":00").replace("+00", "")
    return f"{_day(moment.date().isoformat(), say)} {moment:%H:%M} (UTC{offset})"
