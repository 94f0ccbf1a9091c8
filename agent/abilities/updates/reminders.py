"""Reminders, and word of a task that a manager gave. They live in the state database, whatever the CRM."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Engine, Row, delete, select, update

from agent.abilities.updates.tables import reminders
from agent.conversation.proposal import Proposal, Reminder
from agent.core.rows import fetch
from agent.core.upserts import add_once

_REMINDER = TypeAdapter(Reminder)


@dataclass(frozen=True)
class Due:
    reminder: Reminder
    set_by: str  # a person's id
    proposal_id: str
    due_at: datetime


class Reminders:
    def __init__(self, engine: Engine, org: str) -> None:
        self._engine, self._org = engine, org

    def set(self, connection: Connection, proposal: Proposal, set_by: str, now: datetime) -> None:
        """One for a task in an outside CRM is held until that has taken the task."""
        # An outside CRM gives new records ids of its own, which are not known yet.
        unknown = {each.key for each in proposal.changes if each.before is None and proposal.leaves}
        for reminder in proposal.reminders:
            held = any(key[0] == "tasks" for key in unknown.intersection(reminder.about))
            known = replace(reminder, about=tuple(key for key in reminder.about if key not in unknown))
            add_once(
                connection,
                reminders,
                org=self._org,
                id=reminder.id,
                person_id=reminder.person_id,
                set_by=set_by,
                proposal_id=proposal.id,
                reminder=_REMINDER.dump_python(known, mode="json"),
                due_at=reminder.at or now,
                status="held" if held else "set",
            )
        self._move(connection, _among(proposal.dismissed), "set", "dismissed")

    def release(self, connection: Connection, proposal: Proposal) -> None:
        """Those whose task the company's CRM has taken."""
        refused = {change.key for change, result in proposal.with_results() if result.has_failed}
        taken = tuple(each for each in proposal.reminders if refused.isdisjoint(each.about))
        self._move(connection, _among(taken), "held", "set")
        ids = proposal.new_ids()
        for reminder in (each for each in taken if each.at and not ids.keys().isdisjoint(each.about)):
            about = tuple((kind, ids.get((kind, record_id), record_id)) for kind, record_id in reminder.about)
            linked = _REMINDER.dump_python(replace(reminder, about=about), mode="json")
            row = update(reminders).filter_by(org=self._org, id=reminder.id)
            connection.execute(row.values(reminder=linked))

    def take_back(self, connection: Connection, proposal: Proposal) -> None:
        connection.execute(delete(reminders).filter_by(org=self._org, proposal_id=proposal.id))
        self._move(connection, _among(proposal.dismissed), "dismissed", "set")

    def end(self, reminder: Reminder) -> None:
        with self._engine.begin() as connection:
            self._move(connection, _among((reminder,)), "set", "over")

    def due(self, now: datetime) -> list[Due]:
        return self._set(reminders.c.due_at <= now)

    def is_set(self, reminder: Reminder) -> bool:
        return bool(self._set(_among((reminder,))))

    def upcoming(self, person_id: str) -> list[Due]:
        return self._set(reminders.c.person_id == person_id)

    def _set(self, condition: ColumnElement[bool]) -> list[Due]:
        found = select(reminders).filter_by(org=self._org, status="set").where(condition)
        return list(map(_due, fetch(self._engine, found.order_by(reminders.c.due_at))))

    def _move(self, connection: Connection, which: ColumnElement[bool], old: str, new: str) -> None:
        connection.execute(
            update(reminders).filter_by(org=self._org, status=old).where(which).values(status=new)
        )


def _among(some: tuple[Reminder, ...]) -> ColumnElement[bool]:
    return reminders.c.id.in_([each.id for each in some])


def _due(row: Row[Any]) -> Due:
    reminder = replace(_REMINDER.validate_python(row.reminder), person_id=row.person_id)
    return Due(reminder, row.set_by, row.proposal_id, row.due_at)
