"""A change that waits for the asker's approval, in the very values that would be written."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal, Self

from agent.crm.database import Cell

Values = dict[str, Cell]
Kind = Literal["customers", "contacts", "opportunities", "conversations", "tasks"]
Key = tuple[Kind, str]  # a table, and an id in it

# Where a change is written: to the built-in CRM, to that as a copy of the company's, to the webhook alone,
# or to a connected CRM, from which the copy then reads it.
Target = Literal["built-in", "imported", "outside", "connected"]
# "applying" and "undoing" last until the CRM's database has committed. Whoever meets one finishes it.
Status = Literal["waiting", "applying", "applied", "undoing", "undone", "cancelled", "void", "stale"]
Receipt = Literal["pending", "accepted", "partly", "refused", "unconfirmed"]  # from where it was sent

PROPOSING_TOOL = "propose_update"

LINKS: dict[str, Kind] = {"customer_id": "customers", "opportunity_id": "opportunities"}
OUTCOME = ("stage", "status", "closed_on")  # these only make sense together, so they change together


@dataclass(frozen=True)
class Foreign:
    """A deal's amount in its own currency, which is what a connected CRM is sent."""

    currency: str
    old: float
    new: float | None


@dataclass(frozen=True)
class Result:
    """What a connected CRM made of one change."""

    state: Literal["waiting", "done", "refused", "conflict"] = "waiting"
    why: str = ""  # names a sentence
    words: str = ""  # the CRM's own, in plain text
    ours: Values = field(default_factory=dict)  # of a conflict: what was to be written,
    theirs: Values = field(default_factory=dict)  # and what the CRM has
    blames: tuple[str, ...] = ()  # the columns that a refusal is about
    crm_id: str | None = None
    undo: dict[str, Any] | None = None  # what taking it back needs, if the write was ours

    @property
    def has_failed(self) -> bool:
        return self.state in ("refused", "conflict")


@dataclass(frozen=True)
class Change:
    """To one record."""

    kind: Kind
    id: str
    new: Values
    before: Values | None = None  # the whole record as the asker saw it. None for a new one
    reason: str = ""  # for a lead's buying intent
    foreign: Foreign | None = None
    dropped: tuple[str, ...] = ()  # columns of a new record that the connected CRM has no place for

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
        own = self.foreign and Foreign(self.foreign.currency, self.foreign.new or 0, self.foreign.old)
        return replace(self, new=self.old, before=self.after, foreign=own)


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
    labels: dict[str, str] = field(default_factory=dict)  # of custom fields, by "table.column"
    types: dict[str, str] = field(default_factory=dict)  # likewise
    left_out: tuple[str, ...] = ()  # what was asked for and is not in it, in plain text
    then: str = ""  # what is left of the request once this is approved
    currency: str | None = None
    target: Target = "built-in"
    account: str = ""  # of a connected CRM: the one whose records its asker saw, and the only one it goes to
    status: Status = "waiting"
    receipt: Receipt | None = None  # for the latest thing that was sent
    results: dict[str, Result] = field(default_factory=dict)  # from a connected CRM, by the change's position
    undo_results: dict[str, Result] = field(default_factory=dict)

    def name(self, table: str, record_id: Cell) -> str:
        return self.names.get(f"{table}:{record_id}", str(record_id))

    @property
    def leaves(self) -> bool:
        """Whether nothing is written unless the company's CRM takes it."""
        return self.target in ("outside", "connected") and bool(self.changes)

    @property
    def has_failed(self) -> bool:
        """Wholly or in part."""
        return self.status == "stale" or (self.leaves and self.receipt in ("refused", "partly"))

    @property
    def can_be_undone(self) -> bool:
        if self.leaves and self.target == "connected":
            has_ended = self.status == "applied" and self.receipt != "pending"
            return has_ended and any(each.undo for each in self.results.values())
        return self.status == "applied" and (not self.leaves or self.receipt == "accepted")

    @property
    def can_be_recalled(self) -> bool:
        """Undo then stops what has not been sent yet."""
        return (self.target, self.status, self.receipt) == ("connected", "applied", "pending")

    @property
    def can_be_edited(self) -> bool:
        return any(each.kind != "tasks" for each in self.unwritten)

    @property
    def unwritten(self) -> tuple[Change, ...]:
        """The changes that may be asked for anew. They refer to what it did add by the CRM's ids."""
        if self.status == "waiting" or (self.status != "undone" and self.has_failed and not self.results):
            return self.changes
        if not (self.status == "applied" and self.has_failed):
            return ()
        failed, ids = (change for change, result in self.with_results() if result.has_failed), self.new_ids()
        return tuple(replace(change, new=relinked(change.new, ids)) for change in failed)

    def with_results(self) -> list[tuple[Change, Result]]:
        """Of the latest thing that was sent to a connected CRM. An undo leaves out what was never written."""
        numbered = [(str(position), change) for position, change in enumerate(self.changes)]
        if self.status != "undone":
            return [(change, self.results.get(at, Result())) for at, change in numbered]
        written = {at for at, result in self.results.items() if result.undo}
        return [(change, self.undo_results.get(at, Result())) for at, change in numbered if at in written]

    def new_ids(self) -> dict[Key, str]:
        """What a connected CRM calls the records that this has added."""
        made = ((self.changes[int(at)], result.crm_id) for at, result in self.results.items())
        return {change.key: crm_id for change, crm_id in made if change.before is None and crm_id}

    def relies_on(self) -> set[Key]:
        """The stored records that it changes or refers to."""
        return set(self._mentioned()) - {each.key for each in self.changes if each.before is None}

    def _mentioned(self) -> Iterator[Key]:
        for change in self.changes:
            yield change.key
            yield from links_in(change.new)
        for reminder in self.reminders:
            yield from reminder.about


def relinked(values: Values, ids: Mapping[Key, str]) -> Values:
    keys = {column: (kind, str(values.get(column))) for column, kind in LINKS.items()}
    return values | {column: ids[key] for column, key in keys.items() if key in ids}


def links_in(values: Values) -> tuple[Key, ...]:
    return tuple((kind, str(values[column])) for column, kind in LINKS.items() if values.get(column))
