"""A proposed change as a card. Every value that would be written is on it, in full."""

import shlex
from collections.abc import Iterator
from datetime import datetime

from adapters.chat.messages import Button, Buttons, Card, Note, Part, Reply, Text, shorten
from agent.conversation.proposal import LINKS, Doubt, Proposal, Reminder, links_in
from agent.crm.people import Person
from agent.text.display import as_text
from agent.text.language import Language, Sentences, sentences_beside
from bot.features.updates.changes import (
    MOST_CARDS,
    Field,
    change_parts,
    day_of,
    fields_of,
    label_of,
    listed_together,
    title_of,
)
from bot.features.updates.results import failures, marks, summary, was_sent

_BRIEF = 100


sentences = sentences_beside(__file__)


def proposal_parts(proposal: Proposal, language: Language) -> list[Part]:
    say = sentences(language)
    timed = [each for each in proposal.reminders if each.at]
    cards = [
        *change_parts(proposal, marks(proposal, say), say),
        *(_reminder(say("reminder"), proposal, reminder, say) for reminder in timed),
        *(Card(say("dismissed"), fields=tuple(_what_and_when(each, say))) for each in proposal.dismissed),
    ]
    if proposal.status != "waiting":
        return [Text(state(proposal, say)), *cards, *_failures(proposal, say), *_left_out(proposal, say)]
    doubts = (_doubt(proposal, doubt, say) for doubt in proposal.doubts)
    approve = Button(say("buttons.approve"), "approve", proposal.id, primary=True)
    buttons = Buttons((approve, *_edit(proposal, say), Button(say("buttons.cancel"), "cancel", proposal.id)))
    return [*cards, *_left_out(proposal, say), *doubts, *map(Note, _consequences(proposal, say)), buttons]


def by_command(proposal: Proposal, person: Person, language: Language) -> str:
    """In place of the buttons, on the command line."""
    return sentences(language)("by_command", id=proposal.id, person=shlex.quote(person.email or person.id))


def state(proposal: Proposal, say: Sentences) -> str:
    """What has become of it. It names no record, so it can be said anywhere."""
    if was_sent(proposal):
        return summary(proposal, say)
    if proposal.status not in ("applied", "undone") or proposal.target == "built-in" or not proposal.changes:
        only_reminds = proposal.status == "applied" and proposal.reminders and not proposal.changes
        return say("reminder_set" if only_reminds else f"states.{proposal.status}")
    return say(f"states.{proposal.target}.{proposal.status}.{proposal.receipt or 'none'}")


def in_full(proposal: Proposal, say: Sentences) -> str:
    """For its asker, in plain text."""
    return "\n".join((state(proposal, say), *failures(proposal, say)))


def outcome(proposal: Proposal, text: str, say: Sentences, *, named: bool) -> Reply:
    """`named` is False for a reader who can no longer see its records."""
    has_undo = proposal.can_be_undone or proposal.can_be_recalled
    undo = [Button(say("buttons.undo"), "undo", proposal.id)] if has_undo else []
    edit = _edit(proposal, say) if named and proposal.has_failed else []
    buttons = [Buttons((*edit, *undo))] if edit or undo else []
    if not named:
        return Reply.of(text, *buttons)
    lines = (f"- {as_text(line)}" for line in _in_brief(proposal, say))
    text = "\n".join((text, *lines))
    return Reply.of(text, *_failures(proposal, say), *_left_out(proposal, say), *buttons)


def notice(reminder: Reminder, names: dict[str, str], giver: str, say: Sentences) -> Reply:
    """`names` are those of the records that it is about, by table."""
    fields = [(say(f"labels.{column}"), names[kind]) for column, kind in LINKS.items() if kind in names]
    fields += [(say("labels.due_on"), day_of(reminder.due_on, say))] if reminder.due_on else []
    title = say("notices.reminder") if reminder.at else say("notices.task", name=giver)
    return Reply((Card(reminder.text, fields=tuple(fields)),), title=title)


def _in_brief(proposal: Proposal, say: Sentences) -> Iterator[str]:
    """Enough to tell it from another card about the same record."""
    shown = list(proposal.changes)
    if was_sent(proposal):  # what failed has a line of its own
        shown = [change for change, result in proposal.with_results() if not result.has_failed]
    together = {each.key for each in listed_together(proposal)}
    if len(deals := [each for each in shown if each.key in together]) > MOST_CARDS:
        names = shorten(say.entry("comma").join(proposal.name(*each.key) for each in deals), _BRIEF)
        yield f"{say('changed.many', count=f'{len(deals):,}')} · {names}"
        shown = [each for each in shown if each.key not in together]
    for change in shown:
        if change.before:
            undone = proposal.status == "undone" and was_sent(proposal)
            details = list(map(" ".join, fields_of(proposal, change.reversed() if undone else change, say)))
        else:
            details = [proposal.name(*key) for key in links_in(change.new)][-1:]
            details += [] if "name" in change.new else [proposal.name(*change.key)]
        yield " · ".join(shorten(each, _BRIEF) for each in (title_of(proposal, change, say), *details))
    for title, reminders in (("reminder", proposal.reminders), ("dismissed", proposal.dismissed)):
        yield from (f"{say(title)} · {shorten(each.text, _BRIEF)}" for each in reminders if each.at)


def _edit(proposal: Proposal, say: Sentences) -> list[Button]:
    return [Button(say("buttons.edit"), "edit_proposal", proposal.id)] if proposal.can_be_edited else []


def _failures(proposal: Proposal, say: Sentences) -> Iterator[Text]:
    if lines := [f"- {as_text(line)}" for line in failures(proposal, say)]:
        yield Text("\n".join([say(f"failed.{proposal.status}"), *lines]))


def _left_out(proposal: Proposal, say: Sentences) -> Iterator[Text]:
    dropped = (
        say("dropped", field=label_of(proposal, change.kind, column, say))
        for change in proposal.changes
        for column in change.dropped
    )
    if lines := [f"- {as_text(line)}" for line in (*proposal.left_out, *dict.fromkeys(dropped))]:
        yield Text("\n".join([say("left_out"), *lines]))


def _doubt(proposal: Proposal, doubt: Doubt, say: Sentences) -> Text:
    custom = (label for key, label in proposal.labels.items() if key.partition(".")[2] == doubt.column)
    label = as_text(next(custom, None) or label_of(proposal, "", doubt.column, say))
    return Text(say(f"doubts.{doubt.kind}", name=as_text(doubt.name), label=label))


def _consequences(proposal: Proposal, say: Sentences) -> Iterator[str]:
    yield say("only_this")
    for person_id in dict.fromkeys(each.person_id for each in proposal.reminders if not each.at):
        yield say("will_tell", name=proposal.name("people", person_id))
    if proposal.changes and proposal.target != "built-in":
        yield say(f"targets.{proposal.target}")
    if proposal.then:
        yield say("then", request=proposal.then)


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


def _moment(moment: datetime, say: Sentences) -> str:
    offset = moment.isoformat()[-6:].removesuffix(":00").replace("+00", "")
    return f"{day_of(moment.date().isoformat(), say)} {moment:%H:%M} (UTC{offset})"
