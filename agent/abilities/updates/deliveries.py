"""The outbox of approved changes: stored with the approval, then sent until their destination answers."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Row, insert, select, update

from agent.abilities.updates.destination import Body, Call, Destination, Event, Overtaken, Post, Sent
from agent.abilities.updates.proposals import Proposals
from agent.abilities.updates.reminders import Reminders
from agent.abilities.updates.tables import webhook_calls as calls
from agent.conversation.proposal import Proposal, Receipt, Result, Status, Target
from agent.core.rows import commit, fetch
from agent.crm.people import Directory, Person

# Adds to the audit log within a transaction: who, did what, where, and the details.
Audit = Callable[[Connection, str, str, str, dict[str, Any]], None]

_TURN_SECONDS = 60  # for which someone who has asked waits for another process to finish sending
_OUTAGE = 3  # failures in a row, after which the rest wait
_RESULT = TypeAdapter(Result)
_HAS_RESULT = calls.c.result.is_not(None)


@dataclass(frozen=True)
class Deliveries:
    destinations: Sequence[Destination]
    proposals: Proposals
    reminders: Reminders
    audit: Audit
    clock: Callable[[], datetime]

    def destination_of(self, target: Target) -> Destination | None:
        return next((each for each in self.destinations if target in each.targets), None)

    def calls_for(
        self, proposal: Proposal, event: Event, person: Person, directory: Directory
    ) -> list[dict[str, Any]]:
        if not (destination := self.destination_of(proposal.target)):
            return []
        waiting = [call.body for call in self._waiting(destination)]
        row = {"org": self.proposals.org, "proposal_id": proposal.id, "event": event}
        row |= {"destination": destination.name, "receipt": "pending"}
        bodies = destination.bodies(proposal, event, person, directory, waiting)
        return [{**row, "body": body, "due_at": self.clock()} for body in bodies]

    def enqueue(self, connection: Connection, rows: Sequence[dict[str, Any]]) -> None:
        connection.execute(insert(calls), rows)

    def send(self, proposal_id: str | None = None, *, at_once: bool = False) -> int:
        """What is due, or one proposal's while its asker waits. Gives the number of calls that were taken."""

        def is_ready(call: Row[Any]) -> bool:
            return (at_once or call.due_at <= self.clock()) and proposal_id in (None, call.proposal_id)

        tried: list[tuple[Row[Any], Sent]] = []
        for destination in self.destinations:
            if any(map(is_ready, self._waiting(destination))):
                with destination.opened(_TURN_SECONDS if proposal_id or at_once else 0) as post:
                    tried += self._in_order(destination, post, is_ready) if post else ()
        touched = {call.proposal_id for call, _ in tried}
        with_results = select(calls.c.proposal_id, calls.c.event).filter_by(org=self.proposals.org).distinct()
        for each, event in fetch(self.proposals.engine, with_results.where(_HAS_RESULT)):
            self._report(each, event, has_moved=each in touched)  # also what a dead process had sent
        return sum(sent.receipt == "accepted" for _, sent in tried)

    def recall(self, proposal_id: str) -> bool:
        """Ends the calls that surely have not reached the CRM. One that is just being tried is overtaken."""
        its = update(calls).filter_by(org=self.proposals.org, proposal_id=proposal_id, event="apply")
        unsent = its.filter_by(receipt="pending").where(
            calls.c.body["attempt", "first", 0].as_string().is_(None)
        )
        ended = unsent.values(receipt="refused", detail=None, result=asdict(Result("refused", "recalled")))
        if recalled := bool(commit(self.proposals.engine, ended)):
            self._report(proposal_id, "apply", has_moved=True)
        return recalled

    def under_way(self) -> set[tuple[str, str]]:
        """The tables and ids of the records of the copy that are still being sent."""
        destination = self.destination_of("imported")
        waiting = self._waiting(destination) if destination else ()
        return {(each["table"], each["record"]["id"]) for call in waiting for each in call.body["changes"]}

    def untold(self) -> Sequence[Row[Any]]:
        return self._calls(to_tell=True)

    def told(self, proposal_id: str, event: str) -> None:
        its = update(calls).filter_by(org=self.proposals.org, proposal_id=proposal_id, event=event)
        commit(self.proposals.engine, its.filter_by(to_tell=True).values(to_tell=False))

    def _waiting(self, destination: Destination) -> Sequence[Row[Any]]:
        return self._calls(receipt="pending", destination=destination.name)

    def _calls(self, *conditions: ColumnElement[bool], **equal: object) -> Sequence[Row[Any]]:
        found = select(calls).filter_by(org=self.proposals.org, **equal).where(*conditions)
        return fetch(self.proposals.engine, found.order_by(calls.c.id))

    def _in_order(
        self, destination: Destination, post: Post, is_ready: Callable[[Row[Any]], bool]
    ) -> list[tuple[Row[Any], Sent]]:
        """A call waits for every earlier one about its records, or about those that they are filed under."""
        held: set[str] = set()
        tried, failures = [], 0
        for call in self._waiting(destination):
            records = {key for change in call.body["changes"] for key in _records_in(change)}
            goes = is_ready(call) and held.isdisjoint(records) and failures < _OUTAGE
            if sent := self._attempt(destination, post, call) if goes else None:
                tried.append((call, sent))
                failures = failures + 1 if sent.is_outage else 0
            if not sent or sent.receipt == "pending":
                held |= records
        return tried

    def _attempt(self, destination: Destination, post: Post, call: Row[Any]) -> Sent | None:
        """Setting the next attempt first keeps other processes off this one."""
        engine, pending = self.proposals.engine, update(calls).filter_by(id=call.id, receipt="pending")
        wait = timedelta(minutes=destination.pauses[min(call.attempts, len(destination.pauses) - 1)])
        later = {"attempts": call.attempts + 1, "due_at": self.clock() + wait}
        if not commit(engine, pending.filter_by(attempts=call.attempts).values(later)):
            return None

        def keep(body: Body) -> None:
            if not commit(engine, pending.filter_by(attempts=call.attempts + 1).values(body=body)):
                raise Overtaken

        try:
            sent = post(Call(call.proposal_id, call.event, call.body, call.attempts, keep))
        except Overtaken:
            return None
        result = asdict(sent.result) if sent.result else {}
        commit(engine, pending.values(receipt=sent.receipt, detail=sent.detail, result=result))
        return sent

    def _report(self, proposal_id: str, event: Event, *, has_moved: bool) -> None:
        """Hands the calls' results to their proposal, and concludes it once all have ended."""
        its = {"proposal_id": proposal_id, "event": event}
        sent = self._calls(_HAS_RESULT | (calls.c.receipt == "pending"), **its)
        receipt = _together(Counter(call.receipt for call in sent))
        if not sent or (receipt == "pending" and not has_moved):
            return
        results = {
            call.body["position"]: _RESULT.validate_python(call.result) for call in sent if call.result
        }
        stored = self.proposals.get(proposal_id)  # its thread may have been erased
        proposal = stored and stored.proposal
        with self.proposals.engine.begin() as connection:
            if proposal and results and proposal.status == ("applied" if event == "apply" else "undone"):
                if event == "apply":
                    proposal = replace(proposal, results=results)
                else:
                    proposal = replace(proposal, undo_results=results)
                self.proposals.keep_results(connection, proposal)
            if receipt == "pending":
                return
            ended = update(calls).filter_by(org=self.proposals.org, **its).where(_HAS_RESULT)
            # A body has people's words, and is not needed again.
            emptied = ended.values(body={}, result=None, to_tell=calls.c.id == sent[-1].id)
            if connection.execute(emptied).rowcount:
                self._audit(connection, sent, receipt)
                if proposal:
                    self._conclude(connection, proposal, event, receipt)

    def _audit(self, connection: Connection, sent: Sequence[Row[Any]], receipt: Receipt) -> None:
        last = sent[-1]
        facts = {"proposal": last.proposal_id, "event": last.event, "receipt": receipt, "why": last.detail}
        if last.result:
            facts["why"] = [
                {"id": call.body["changes"][0]["record"]["id"]}
                | {name: call.result[name] for name in ("state", "why", "crm_id")}
                for call in sent
            ]
        self.audit(connection, last.body["by"]["id"], "send update", last.destination, facts)

    def _conclude(self, connection: Connection, proposal: Proposal, event: Event, receipt: Receipt) -> None:
        latest: tuple[Status, ...] = ("applied", "undoing") if event == "apply" else ("undone",)
        self.proposals.move(connection, proposal.id, latest, receipt=receipt)
        if event == "apply" and receipt in ("accepted", "partly"):
            self.reminders.release(connection, proposal)


def _together(receipts: Counter[Receipt]) -> Receipt:
    return "pending" if receipts["pending"] else next(iter(receipts)) if len(receipts) == 1 else "partly"


def _records_in(change: dict[str, Any]) -> list[str]:
    return [each["id"] for each in (change["record"], *change["links"].values())]
