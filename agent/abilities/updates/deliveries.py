"""Approved changes on their way to the webhook: stored with the approval, then sent until it answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from sqlalchemy import Connection, Row, insert, select, update

from agent.abilities.updates.crm_writes import CrmWriter
from agent.abilities.updates.local_changes import LocalChanges
from agent.abilities.updates.proposals import Proposals
from agent.abilities.updates.reminders import Reminders
from agent.abilities.updates.tables import webhook_calls as calls
from agent.abilities.updates.webhook import Webhook
from agent.conversation.proposal import LINKS, Change, Proposal, Receipt, Status, Values
from agent.core.rows import commit, fetch
from agent.crm.importing.store import open_store
from agent.crm.people import Directory, Person

Event = Literal["apply", "undo"]
# Adds to the audit log within a transaction: who, did what, where, and the details.
Audit = Callable[[Connection, str, str, str, dict[str, Any]], None]

RETRY_MINUTES = (1, 2, 5, 15, 30, 60, 120, 240, 480, 480)


@dataclass(frozen=True)
class Deliveries:
    webhook: Webhook
    proposals: Proposals
    reminders: Reminders
    built_in: CrmWriter
    audit: Audit
    clock: Callable[[], datetime]

    def body(self, proposal: Proposal, event: Event, person: Person, directory: Directory) -> dict[str, Any]:
        changes = proposal.changes if event == "apply" else proposal.changes[::-1]
        return {
            "type": f"update.{event}",
            "id": proposal.id,
            "org": self.proposals.org,
            "at": self.clock().isoformat(),
            "by": {"id": person.id, "name": person.name, "email": person.email},
            "currency": proposal.currency,
            "changes": [self._described(proposal, change, event, directory) for change in changes],
        }

    def enqueue(self, connection: Connection, proposal: Proposal, event: Event, body: dict[str, Any]) -> None:
        row = {"org": self.proposals.org, "proposal_id": proposal.id, "event": event, "body": body}
        connection.execute(insert(calls).values(**row, receipt="pending", due_at=self.clock()))

    def send(self, proposal_id: str | None = None) -> None:
        """What is due, or one proposal's while its asker waits. Changes to one record keep their order."""
        held: set[str] = set()
        for call in self._calls(receipt="pending"):
            records = {key for change in call.body["changes"] for key in _records_in(change)}
            ready = call.due_at <= self.clock() and proposal_id in (None, call.proposal_id)
            if not (ready and held.isdisjoint(records) and self._attempt(call, late=not proposal_id)):
                held |= records

    def under_way(self) -> set[tuple[str, str]]:
        """The tables and ids of the records that are still being sent."""
        changes = (change for call in self._calls(receipt="pending") for change in call.body["changes"])
        return {(change["table"], change["record"]["id"]) for change in changes}

    def untold(self) -> Sequence[Row[Any]]:
        return self._calls(to_tell=True)

    def told(self, call: Row[Any]) -> None:
        commit(self.proposals.engine, update(calls).filter_by(id=call.id).values(to_tell=False))

    def _calls(self, **equal: object) -> Sequence[Row[Any]]:
        found = select(calls).filter_by(org=self.proposals.org, **equal).order_by(calls.c.id)
        return fetch(self.proposals.engine, found)

    def _attempt(self, call: Row[Any], *, late: bool) -> bool:
        """True once it has ended. Setting the next attempt first keeps other processes off this one."""
        ours = update(calls).filter_by(id=call.id, receipt="pending")
        wait = timedelta(minutes=RETRY_MINUTES[min(call.attempts, len(RETRY_MINUTES) - 1)])
        later = {"attempts": call.attempts + 1, "due_at": self.clock() + wait}
        if not commit(self.proposals.engine, ours.filter_by(attempts=call.attempts).values(later)):
            return False
        receipt, detail = self.webhook.post(f"{call.proposal_id}-{call.event}", call.body, self.clock())
        if receipt == "pending" and call.attempts >= len(RETRY_MINUTES):
            receipt = "unconfirmed"
        stored = self.proposals.get(call.proposal_id)  # its thread may have been erased
        if stored and receipt == "accepted" and stored.proposal.target == "imported":
            self._hand_over(stored.proposal, call.event)
        ended = receipt != "pending"
        with self.proposals.engine.begin() as connection:
            body = {} if ended else call.body  # it has people's words, and is not needed again
            outcome = ours.values(receipt=receipt, detail=detail, to_tell=late and ended, body=body)
            if connection.execute(outcome).rowcount and ended:
                facts = {"proposal": call.proposal_id, "event": call.event, "receipt": receipt, "why": detail}
                self.audit(connection, call.body["by"]["id"], "send update", "webhook", facts)
                if stored:
                    self._conclude(connection, stored.proposal, call.event, receipt)
        return ended

    def _conclude(self, connection: Connection, proposal: Proposal, event: Event, receipt: Receipt) -> None:
        latest: tuple[Status, ...] = ("applied", "undoing") if event == "apply" else ("undone",)
        self.proposals.move(connection, proposal.id, latest, receipt=receipt)
        if event == "apply" and receipt == "accepted":
            self.reminders.release(connection, proposal)

    def _hand_over(self, proposal: Proposal, event: Event) -> None:
        with self.built_in.writing() as store:
            for change in proposal.changes:
                LocalChanges(store).hand_over(change.key, change.new if event == "apply" else change.old)

    def _described(
        self, proposal: Proposal, change: Change, event: Event, directory: Directory
    ) -> dict[str, Any]:
        old, new = change.old if change.before else None, change.new
        action = "update" if change.before else "create" if event == "apply" else "delete"
        described: dict[str, Any] = {"action": action, "table": change.kind}
        described["record"] = self._reference(proposal, change.kind, change.id)
        described["old"], described["new"] = (old, new) if event == "apply" else (new, old)
        described["links"] = {
            column: self._reference(proposal, kind, str(new[column]))
            for column, kind in LINKS.items()
            if column in new
        }
        if owner := directory.get(str(new.get("owner_id"))):
            described["owner"] = {"name": owner.name, "email": owner.email}
        return described | ({"reason": change.reason} if change.reason else {})

    def _reference(self, proposal: Proposal, kind: str, record_id: str) -> Values:
        with open_store(self.built_in.engine, self.built_in.org) as store:
            crm_id = store.source_id(kind, record_id)
        return {"id": record_id, "crm_id": crm_id, "name": proposal.name(kind, record_id)}


def _records_in(change: dict[str, Any]) -> list[str]:
    return [each["id"] for each in (change["record"], *change["links"].values())]
