"""A change that waits for the asker's approval, in the very values that would be written."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal, Self

from agent.crm.database import Cell

Values = dict[str, Cell]
Kind = Literal["customers", "contacts", "opportunities", "conversations", "tasks"]
Key = tuple[Kind, str]  # a table, and an id in it

# Where a change is written: to the built-in CRM, to that as a copy of the company's, or to the webhook alone.
Target = Literal["built-in", "imported", "outside"]
# "applying" and "undoing" last until the CRM's database has committed. Whoever meets one finishes it.
Status = Literal["waiting", "applying", "applied", "undoing", "undone", "cancelled", "void", "stale"]
Receipt = Literal["pending", "accepted", "refused", "unconfirmed"]  # the webhook's

PROPOSING_TOOL = "propose_update"

LINKS: dict[str, Kind] = {"customer_id": "customers", "opportunity_id": "opportunities"}
OUTCOME = ("stage", "status", "closed_on")  # these only make sense together, so they change together


@dataclass(frozen=True)
class Change:
    """To one record."""

    kind: Kind
    id: str
    new: Values
    before: Values | None = None  # the whole record as the asker saw it. None for a new one
    reason: str = ""  # for a lead's buying intent

    @property
    def key(self) -> Key:
        return self.kind, self.id

    @property
    def after(self) -> Values:
        return (self.before or {}) | self.new

    @property
    def old(self) -> Values:
        return {column: (self.before or {}).get(column) for column in self.new}

    def reversed(self) -> Self:
        """Of a change to a record that was there before."""
        return replace(self, new=self.old, before=self.after)


@dataclass(frozen=True)
class Reminder:
    id: str
    person_id: str
    text: str
    at: datetime | None  # with the reader's offset. None tells them of a new task at once
    about: tuple[Key, ...] = ()
    due_on: str | None = None  # the task's


@dataclass(frozen=True)
class Doubt:
    """Something to look at before approving."""

    kind: Literal["duplicate", "new_stage", "already"]
    name: str
    column: str = ""  # that has the value already


@dataclass(frozen=True)
class Proposal:
    id: str
    changes: tuple[Change, ...] = ()
    reminders: tuple[Reminder, ...] = ()
    dismissed: tuple[Reminder, ...] = ()  # earlier ones, which are no longer needed
    names: dict[str, str] = field(default_factory=dict)  # of what it refers to, by "table:id"
    doubts: tuple[Doubt, ...] = ()
    left_out: tuple[str, ...] = ()  # what was asked for and is not in it, in plain text
    then: str = ""  # what is left of the request once this is approved
    currency: str | None = None
    target: Target = "built-in"
    status: Status = "waiting"
    receipt: Receipt | None = None  # for the latest thing that was sent

    def name(self, table: str, record_id: Cell) -> str:
        return self.names.get(f"{table}:{record_id}", str(record_id))

    @property
    def leaves(self) -> bool:
        """Whether nothing is written unless the webhook takes it."""
        return self.target == "outside" and bool(self.changes)

    @property
    def can_be_undone(self) -> bool:
        return self.status == "applied" and (not self.leaves or self.receipt == "accepted")

    def relies_on(self) -> set[Key]:
        """The stored records that it changes or refers to."""
        return set(self._mentioned()) - {each.key for each in self.changes if each.before is None}

    def _mentioned(self) -> Iterator[Key]:
        for change in self.changes:
            yield change.key
            yield from links_in(change.new)
        for reminder in self.reminders:
            yield from reminder.about


def links_in(values: Values) -> tuple[Key, ...]:
    return tuple((kind, str(values[column])) for column, kind in LINKS.items() if values.get(column))
