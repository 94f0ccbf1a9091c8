"""Which rows have outlived their use. A thread's own rows are in retention.py; all others stay."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import ColumnElement, Select, Table, exists, select

from adapters.web.tables import files, messages
from agent.abilities.updates.tables import proposals, reminders
from bot.features.feedback.tables import feedback
from bot.features.media.tables import readings
from bot.http.a2a import tables as a2a
from bot.inbox.store import OPEN
from bot.people.allowance import usage
from bot.refreshing.tables import uploads
from bot.state.tables import announcements, inbox, outbox, topics, turns
from scheduler.subscriptions.tables import runs, snoozes, subscriptions

Condition = ColumnElement[bool]


def pending(org: str, column: str) -> Select[str]:
    """Of the proposals that a person, or the company's webhook, has yet to settle."""
    unsettled = proposals.c.status.in_(("waiting", "applying", "undoing")) | (
        proposals.c.receipt == "pending"
    )
    return select(proposals.c[column]).where(proposals.c.org == org, unsettled)


def expired(org: str, cutoff: datetime) -> Iterator[tuple[Table, Condition]]:
    """Each row before the one that its age is read from, so that a prune cut short orphans nothing."""
    awaited = pending(org, "question_id")  # their buttons need the turn, and redraw its message
    old_event = (
        (inbox.c.received_at < cutoff)
        & inbox.c.state.not_in(OPEN)
        & inbox.c.event["id"].as_string().not_in(awaited)
    )
    old_turn = (turns.c.answered_at < cutoff) & turns.c.turn["message"]["id"].as_string().not_in(awaited)
    old_run = (runs.c.day < cutoff.date()) & runs.c.thread.is_not(None) & ~_is_yardstick()
    old_task = (a2a.tasks.c.changed_at < cutoff) & a2a.tasks.c.asked_id.not_in(awaited)
    old_message = (messages.c.written_at < cutoff.timestamp()) & ~exists().where(
        inbox.c.org == org, inbox.c.key == messages.c.cause
    )

    def of(owner: Table, key: str, reference: ColumnElement[str], is_old: Condition) -> Condition:
        return exists().where(owner.c.org == org, owner.c[key] == reference, is_old)

    # An outbox row goes only with its cause. For a welcome, a reminder or a notice, it is the one thing
    # that stops a repeat.
    yield outbox, of(inbox, "key", outbox.c.cause, old_event)
    yield outbox, of(turns, "id", outbox.c.cause, old_turn)
    yield outbox, of(runs, "id", outbox.c.cause, old_run)
    yield announcements, of(inbox, "key", announcements.c.event, old_event)
    yield inbox, old_event
    yield turns, old_turn
    yield runs, old_run
    yield files, of(messages, "id", files.c.message, old_message)
    yield messages, old_message
    yield a2a.messages, of(a2a.tasks, "id", a2a.messages.c.task, old_task)
    yield a2a.tasks, old_task
    yield feedback, feedback.c.at < cutoff
    yield usage, usage.c.sent_at < cutoff
    yield readings, readings.c.read_at < cutoff
    yield topics, topics.c.active_at < cutoff
    yield snoozes, snoozes.c.until < cutoff.date()
    yield uploads, uploads.c.upload["sent_at"].as_string() < cutoff.date().isoformat()
    yield reminders, reminders.c.status.in_(("over", "dismissed")) & (reminders.c.due_at < cutoff)


def _is_yardstick() -> Condition:
    """A subscription's last briefing, which the next is compared with."""
    later = runs.alias()
    same = later.c.subscription_id == runs.c.subscription_id
    is_last = ~exists().where(same, later.c.day > runs.c.day, later.c.thread.is_not(None)).correlate(runs)
    return is_last & exists().where(subscriptions.c.id == runs.c.subscription_id).correlate(runs)
