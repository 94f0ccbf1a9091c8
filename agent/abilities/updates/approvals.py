"""Approve, Cancel and Undo, from the stored proposal alone. No model and no chat platform takes part.

A decision is three commits: it is claimed in the state database, written to the CRM with a receipt, and then
recorded with its reminders, its audit entry and its calls in the outbox. Any of them may be repeated.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import partial
from threading import Thread
from typing import Any, Literal

from agent.abilities.updates.crm_writes import CrmWriter
from agent.abilities.updates.deliveries import Audit, Deliveries
from agent.abilities.updates.destination import Destination, Event
from agent.abilities.updates.proposals import Proposals, Stored
from agent.abilities.updates.records import VisibleRecords
from agent.abilities.updates.reminders import Reminders
from agent.abilities.updates.rights import all_among, not_theirs
from agent.conversation.proposal import Change, Kind, Proposal, Status, Target
from agent.core.scope import Scope
from agent.crm.people import Directory, Person
from agent.crm.reader import Crm
from agent.risk.source import to_day

Action = Literal["approve", "cancel", "undo"]
Refusal = Literal["not_yours", "out_of_scope", "not_owner", "off", "moved_on", "settled"]

_LEADS_TO: dict[Action, tuple[Status, ...]] = {
    "approve": ("applied", "stale"),
    "cancel": ("cancelled",),
    "undo": ("undone",),
}


@dataclass(frozen=True)
class Decision:
    proposal: Proposal | None  # as it now stands. None for anyone but its asker
    refusal: Refusal | None = None


@dataclass(frozen=True)
class Approvals:
    """Its methods block."""

    crm: Crm
    built_in: CrmWriter
    proposals: Proposals
    reminders: Reminders
    sender: Deliveries | None
    audit: Audit
    clock: Callable[[], datetime]
    target: Callable[[], Target]  # asked each time, since a CRM may be connected while the bot runs

    def fit(self, change: Change) -> Change:
        """As the company's CRM can take it, or raises Unwritable."""
        destination = self._destination(self.target())
        return destination.fit(change) if destination else change

    def can_write(self, kind: Kind, column: str) -> bool:
        destination = self._destination(self.target())
        return not destination or destination.can_write(kind, column)

    def account(self) -> str:
        destination = self._destination(self.target())
        return destination.account() if destination else ""

    def decide(
        self,
        action: Action,
        proposal_id: str,
        person_id: str,
        today: date,
        place: str,
        patience: float | None = None,
    ) -> Decision:
        """Deciding the same again changes nothing, and gives the same Decision.

        After `patience` seconds the sending goes on by itself, and its outcome is left to be told later.
        """
        directory = Directory.load(self.crm, self.proposals.org)
        stored, person = self.proposals.get(proposal_id), directory.get(person_id)
        if not (stored and person and person.active and stored.person_id == person.id):
            return Decision(None, "not_yours")
        proposal, claimed = stored.proposal, False
        if action == "cancel":
            self.withdraw(stored, "cancelled", place)
        elif (
            action == "undo" and proposal.can_be_recalled and self.sender and self.sender.recall(proposal_id)
        ):
            return Decision(self._send(proposal_id, patience))
        elif proposal.status == "waiting" if action == "approve" else proposal.can_be_undone:
            if refusal := self._refusal(proposal, directory.scope_of(person), today):
                return Decision(proposal, refusal)
            with self.proposals.engine.begin() as connection:
                begun = "applying" if action == "approve" else "undoing"
                self.proposals.move(connection, proposal_id, [proposal.status], status=begun, place=place)
            claimed = True
        self._finish(self.proposals[proposal_id], person, directory, today)
        proposal = self._send(proposal_id, patience)
        if proposal.status in _LEADS_TO[action]:
            return Decision(proposal)
        return Decision(proposal, "moved_on" if claimed and action == "undo" else "settled")

    def withdraw(self, stored: Stored, status: Literal["cancelled", "void"], place: str) -> None:
        with self.proposals.engine.begin() as connection:
            if self.proposals.move(connection, stored.proposal.id, ["waiting"], status=status):
                action = "cancel update" if status == "cancelled" else "void update"
                self.audit(connection, stored.person_id, action, place, {"proposal": stored.proposal.id})

    def recover(self, today: date) -> None:
        """Finishes what a dead process had begun."""
        for stored in self.proposals.with_status("applying", "undoing"):
            directory = Directory.load(self.crm, self.proposals.org)
            gone = Person(stored.person_id, stored.person_id, active=False)
            self._finish(stored, directory.get(stored.person_id) or gone, directory, today)

    def _send(self, proposal_id: str, patience: float | None) -> Proposal:
        if self.sender and patience is None:
            self.sender.send(proposal_id)
        elif self.sender:
            sending = Thread(target=self.sender.send, args=(proposal_id,), daemon=True)
            sending.start()
            sending.join(patience)
        proposal = self.proposals[proposal_id].proposal
        if self.sender and proposal.receipt not in (None, "pending"):
            self.sender.told(proposal_id, "undo" if proposal.status == "undone" else "apply")
        return proposal

    def _destination(self, target: Target) -> Destination | None:
        return self.sender.destination_of(target) if self.sender else None

    def _refusal(self, proposal: Proposal, scope: Scope, today: date) -> Refusal | None:
        if proposal.leaves and not self._destination(proposal.target):
            return "off"
        if not self.is_in_scope(proposal, scope, today):
            return "out_of_scope"
        return None if self._is_theirs(proposal, scope, today) else "not_owner"

    def _is_theirs(self, proposal: Proposal, scope: Scope, today: date) -> bool:
        """By who owns the records now."""
        records = VisibleRecords(self.crm, scope, today)
        now = all_among(records, [each.key for each in proposal.changes if each.before])
        changes = [replace(each, before=now[each.key]) for each in proposal.changes if each.key in now]
        return not not_theirs(records, changes, proposal.target)

    def is_in_scope(self, proposal: Proposal, scope: Scope, today: date) -> bool:
        owners = (str(each.new["owner_id"]) for each in proposal.changes if "owner_id" in each.new)
        visible = all_among(VisibleRecords(self.crm, scope, today), proposal.relies_on())
        return all(map(scope.includes, owners)) and visible.keys() >= proposal.relies_on()

    def _is_unchanged(self, proposal: Proposal, event: Event, scope: Scope, today: date) -> bool:
        """An outside CRM gives new records ids of its own, and may tidy the rest of one that it changes."""
        if proposal.target == "connected":  # each value is compared with the CRM's own as it is sent
            return self.is_in_scope(proposal, scope, today)
        stored = all_among(VisibleRecords(self.crm, scope, today), [each.key for each in proposal.changes])
        for change in proposal.changes:
            # A catalog hides calls after `today`, and whoever logged this one may live a day ahead.
            day = to_day(change.new.get("started_at")) if change.kind == "conversations" else None
            if day and day > today:
                stored |= all_among(VisibleRecords(self.crm, scope, day), [change.key])
            if event == "apply":
                expected = change.before
            else:
                expected = (change.before and change.new) if proposal.leaves else change.after
            if expected and not expected.items() <= stored.get(change.key, {}).items():
                return False
        return self.is_in_scope(proposal, scope, today)

    def _finish(self, stored: Stored, person: Person, directory: Directory, today: date) -> None:
        proposal = stored.proposal
        if proposal.status not in ("applying", "undoing"):
            return
        event: Event = "apply" if proposal.status == "applying" else "undo"
        status = self._write(proposal, event, directory.scope_of(person), today)
        written = status == ("applied" if event == "apply" else "undone")
        is_news = written and proposal.changes and proposal.receipt != "refused"
        calls = self.sender.calls_for(proposal, event, person, directory) if self.sender and is_news else []
        with self.proposals.engine.begin() as connection:
            move = partial(self.proposals.move, connection, proposal.id, [proposal.status], status=status)
            if not (move(receipt="pending" if calls else None) if written else move()):
                return  # another process got here first
            action = ("approve update" if event == "apply" else "undo update") if written else "refuse update"
            self.audit(connection, person.id, action, stored.place, _audited(proposal, event))
            if self.sender and calls:
                self.sender.enqueue(connection, calls)
            if written and event == "apply":
                self.reminders.set(connection, proposal, person.id, self.clock())
            elif written:
                self.reminders.take_back(connection, proposal)

    def _write(self, proposal: Proposal, event: Event, scope: Scope, today: date) -> Status:
        here = bool(proposal.changes) and not proposal.leaves
        is_overtaken = here and self.target() == "connected"  # it would never reach that CRM

        def is_unchanged() -> bool:
            return not is_overtaken and self._is_unchanged(proposal, event, scope, today)

        if event == "undo":
            can_recall = bool(self._destination(proposal.target)) and proposal.receipt == "accepted"
            undone = (
                self.built_in.undo(proposal, today, is_unchanged, can_recall=can_recall)
                if here
                else is_unchanged()
            )
            return "undone" if undone else "applied"
        if here:
            return self.built_in.apply(proposal, today, is_unchanged)
        return "applied" if is_unchanged() else "stale"


def _audited(proposal: Proposal, event: Event) -> dict[str, Any]:
    changes = [
        {"table": each.kind, "id": each.id, "old": each.before and each.old, "new": each.new}
        | ({"reason": each.reason} if each.reason else {})
        for each in proposal.changes
    ]
    reminders = [
        {"for": each.person_id, "at": each.at and each.at.isoformat()} for each in proposal.reminders
    ]
    return {"proposal": proposal.id, "event": event, "changes": changes, "reminders": reminders}
