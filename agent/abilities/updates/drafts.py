"""From the operations that the model asks for to the values that would be written."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta, tzinfo

from agent.abilities.updates.operations import Operation
from agent.abilities.updates.records import NAMED_BY, VisibleRecords
from agent.conversation.events import Asker
from agent.conversation.proposal import (
    OUTCOME,
    Change,
    Doubt,
    Key,
    Kind,
    Proposal,
    Reminder,
    Values,
    links_in,
)
from agent.core.errors import InputRefused
from agent.crm.customers import find_customers, spelling
from agent.crm.importing.store import MADE_IN_CHAT
from agent.crm.importing.vocabulary import meaning
from agent.crm.people import Person
from agent.text.terms import fold

NEW = "new"  # as an id: the lead or deal that an earlier operation of the same call adds
_MAX_DUPLICATES = 3


class Impossible(InputRefused):
    """The message is for the model. `why` names the sentence for the asker."""

    def __init__(self, why: str, message: str) -> None:
        super().__init__(message)
        self.why = why


class Draft:
    def __init__(
        self,
        asker: Asker,
        records: VisibleRecords,
        now: datetime,
        zone_of: Callable[[Person], tzinfo | None],
        upcoming: Mapping[str, Reminder],
    ) -> None:
        self._asker, self._records, self._now = asker, records, now
        self._zone_of, self._upcoming = zone_of, upcoming
        self._today = asker.today.isoformat()
        self._changes: dict[Key, Change] = {}
        self._reminders: list[Reminder] = []
        self._dismissed: list[Reminder] = []
        self._doubts: list[Doubt] = []
        self._names = {f"people:{asker.person.id}": asker.person.name}

    def propose(self, proposal_id: str, operations: Sequence[Operation]) -> Proposal:
        for position, operation in enumerate(operations, 1):
            try:
                self.add(operation)
            except Impossible as refusal:
                raise InputRefused(f"Nothing was proposed. Operation {position}: {refusal}") from None
        if not (self._changes or self._reminders or self._dismissed):
            raise InputRefused("Nothing was proposed: the CRM has these values already. Say so.")
        return Proposal(
            proposal_id,
            tuple(self._changes.values()),
            tuple(self._reminders),
            tuple(self._dismissed),
            self._names,
            tuple(dict.fromkeys(self._doubts)),
        )

    def add(self, operation: Operation) -> None:
        getattr(self, f"_{operation.op}")(operation)

    def _log_call(self, op: Operation) -> None:
        if not (links := self._links(op)):
            raise Impossible("not_found", "Give the deal_id or the customer_id that the call was about.")
        local = self._now.astimezone(self._zone_of(self._asker.person))
        started = op.at or datetime.combine(self._asker.today, local.time())
        if started.date() > self._asker.today:
            raise Impossible(
                "future", "A call that is still to come cannot be logged. Add a task or a reminder."
            )
        call: Values = {"summary": op.text, "started_at": f"{started:%Y-%m-%d %H:%M}:00"}
        call |= {"channel": op.channel, "duration_minutes": op.minutes or None}
        self._add("conversations", links | call | {"owner_id": self._asker.person.id})

    def _change_deal(self, op: Operation) -> None:
        deal = self._stored("opportunities", op.deal_id)
        outcome = self._outcome(op, deal) if op.stage or op.status else {}
        new: Values = {"name": op.name, **outcome, "amount": op.amount}
        if op.close_on:
            is_open = (deal | outcome).get("status", "open") == "open"
            new["expected_close_on" if is_open else "closed_on"] = op.close_on.isoformat()
        new = _given(new | {"next_step": op.next_step, "loss_reason": op.loss_reason})
        self._change("opportunities", deal, outcome | new)

    def _add_deal(self, op: Operation) -> None:
        deal: Values = {"name": op.name, **self._links(op), **self._outcome(op, {}), "amount": op.amount}
        deal |= {"expected_close_on": str(op.close_on or ""), "next_step": op.next_step}
        self._doubt_namesakes("opportunities", deal)
        self._add("opportunities", deal | {"opened_on": self._today, "owner_id": self._asker.person.id})

    def _add_task(self, op: Operation) -> None:
        owner, links = self._assignee(op.person), self._links(op)
        theirs = replace(self._records, scope=self._asker.directory.scope_of(owner))
        if owner.id != self._asker.person.id and not all(map(theirs.get, links_in(links))):
            raise Impossible(
                "not_theirs", f"{owner.name} cannot see that record. Leave it out, or choose its owner."
            )
        day = op.due_on or (op.at and op.at.date())
        due_on = day.isoformat() if day else None
        task: Values = {"title": op.text, **links, "due_on": due_on, "created_on": self._today}
        about = (self._add("tasks", task | {"owner_id": owner.id}), *links_in(links))
        if owner.id != self._asker.person.id:
            self._reminders.append(Reminder(_new_id(), owner.id, op.text, None, about, due_on))
        if op.at:
            at = self._moment(op, owner)
            self._reminders.append(Reminder(_new_id(), owner.id, op.text, at, about, due_on))

    def _remind(self, op: Operation) -> None:
        person = self._asker.person
        at, about = self._moment(op, person), links_in(self._links(op))
        self._reminders.append(Reminder(_new_id(), person.id, op.text, at, about))

    def _complete(self, op: Operation) -> None:
        if reminder := self._upcoming.get(op.id):
            self._dismissed.append(reminder)
        else:
            task = self._stored("tasks", op.id)
            self._change("tasks", task, {"done_on": task.get("done_on") or self._today})

    def _add_lead(self, op: Operation) -> None:
        alike = find_customers(self._records.crm, self._asker.scope, op.name)
        self._doubts += [Doubt("duplicate", match.name) for match in alike[:_MAX_DUPLICATES]]
        lead: Values = {"name": op.name, "kind": op.kind or "b2b", "industry": op.industry}
        lead |= {"region": op.region, "owner_id": self._asker.person.id, "buying_intent": op.intent}
        self._add("customers", lead, op.text)

    def _add_contact(self, op: Operation) -> None:
        contact = self._links(op) | _contact(op)
        self._doubt_namesakes("contacts", contact)
        for column in ("email", "phone"):
            if (value := contact.get(column)) and self._records.crm.catalog.has("contacts", "name", column):
                same = f"SELECT name FROM contacts WHERE LOWER({column}) = :value LIMIT {_MAX_DUPLICATES}"
                found = self._records.read(same, value=str(value).lower())
                self._doubts += [Doubt("duplicate", str(each["name"])) for each in found]
        self._add("contacts", contact)

    def _change_contact(self, op: Operation) -> None:
        self._change("contacts", self._stored("contacts", op.id), _contact(op))

    def _add(self, kind: Kind, values: Values, reason: str = "") -> Key:
        change = Change(kind, MADE_IN_CHAT + secrets.token_hex(8), _given(values), reason=reason)
        self._changes[change.key] = change
        self._names[f"{kind}:{change.id}"] = str(values[NAMED_BY[kind]])
        return change.key

    def _change(self, kind: Kind, record: Values, new: Values) -> None:
        if lacking := sorted(new.keys() - record.keys()):
            raise Impossible("unsupported", f"This CRM's {kind} have no {' or '.join(lacking)}.")
        change = self._changes.get((kind, str(record["id"]))) or Change(kind, str(record["id"]), {}, record)
        new = change.new | new
        differing = {column for column in new if new[column] != record[column]}
        if differing.intersection(OUTCOME):
            differing.update(record.keys() & OUTCOME)
        same = (column for column in new if column not in differing and column not in ("name", "status"))
        self._doubts += [Doubt("already", self._names[f"{kind}:{change.id}"], column) for column in same]
        values = {column: value for column, value in (record | new).items() if column in differing}
        self._changes[change.key] = replace(change, new=values)
        if not values:
            del self._changes[change.key]

    def _stored(self, kind: Kind, record_id: str) -> Values:
        if (record := self._records.get((kind, record_id))) is None:
            raise Impossible(
                "not_found", f"No row of {kind} with the id {record_id!r} is visible. Look the id up."
            )
        self._names[f"{kind}:{record_id}"] = str(record.get(NAMED_BY[kind]) or record_id)
        return record

    def _linked(self, kind: Kind, record_id: str) -> Values:
        added = [each for each in self._changes.values() if each.kind == kind and each.before is None]
        if record_id == NEW and added:
            return added[-1].new | {"id": added[-1].id}
        return self._stored(kind, record_id)

    def _links(self, op: Operation) -> Values:
        links: Values = {}
        if op.customer_id:
            links["customer_id"] = self._linked("customers", op.customer_id)["id"]
        if op.deal_id:
            deal = self._linked("opportunities", op.deal_id)
            key: Key = ("customers", str(deal.get("customer_id")))
            if deal.get("customer_id") and str(links.get("customer_id", key[1])) != key[1]:
                raise Impossible("not_found", "That deal is another customer's. Give only the deal_id.")
            if key in self._changes or (deal.get("customer_id") and self._records.get(key)):
                links["customer_id"] = key[1] if key in self._changes else self._stored(*key)["id"]
            links["opportunity_id"] = deal["id"]
        return links

    def _outcome(self, op: Operation, deal: Values) -> Values:
        """In the company's own words for its stages, so far as the asker's deals show them."""
        if not self._records.crm.catalog.has("opportunities", "stage", "status"):
            return _given({"stage": op.stage, "status": op.status})
        used = self._records.read(
            "SELECT stage, status, COUNT(*) AS deals FROM opportunities WHERE stage IS NOT NULL "
            "GROUP BY stage, status ORDER BY deals DESC, stage"
        )
        if op.stage:
            known = [each for each in used if fold(str(each["stage"])) == fold(op.stage)]
        elif op.status == deal.get("status"):
            return {}
        elif op.status == "open":
            raise Impossible("stage", "To open a deal again, give the stage that it goes back to.")
        else:
            known = [each for each in used if each["status"] == op.status]
        stage = str(known[0]["stage"]) if known else op.stage or str(op.status).title()
        said = meaning("status", stage)
        status = known[0]["status"] if known else op.status or (said if said in ("won", "lost") else "open")
        if op.status and status != op.status:
            raise Impossible("stage", f"Deals in the stage {stage!r} are {status}. Give only one of the two.")
        if not known:
            self._doubts.append(Doubt("new_stage", stage))
        outcome: Values = {"stage": stage, "status": status}
        if status != deal.get("status") and self._records.crm.catalog.has("opportunities", "closed_on"):
            outcome["closed_on"] = None if status == "open" else self._today
        return outcome

    def _assignee(self, reference: str) -> Person:
        asker = self._asker
        if not reference:
            return asker.person
        matching = asker.directory.matching(reference)
        found = [each for each in matching if each.active and asker.scope.includes(each.id)]
        if len(found) != 1:
            raise Impossible(
                "no_person", f"{reference!r} is not the id of someone in the people table. Look it up."
            )
        self._names[f"people:{found[0].id}"] = found[0].name
        return found[0]

    def _moment(self, op: Operation, reader: Person) -> datetime:
        zone = self._zone_of(reader)
        if op.at:
            moment = op.at.replace(tzinfo=zone) if zone else op.at.astimezone()
        elif op.minutes:
            moment = (self._now + timedelta(minutes=op.minutes)).astimezone(zone)
        else:
            raise Impossible("time", "Say when: give `at`, or `minutes` from now.")
        if moment <= self._now:
            now = self._now.astimezone(zone)
            raise Impossible("time", f"That time has passed: it is {now:%Y-%m-%dT%H:%M}.")
        return moment

    def _doubt_namesakes(self, kind: Kind, record: Values) -> None:
        is_stored = ("customers", str(record["customer_id"])) not in self._changes
        if is_stored and self._records.crm.catalog.has(kind, "name", "customer_id"):
            theirs = f"SELECT name FROM {kind} WHERE customer_id = :id"
            names = (str(each["name"]) for each in self._records.read(theirs, id=record["customer_id"]))
            wanted = spelling(str(record["name"]))
            self._doubts += [Doubt("duplicate", name) for name in names if spelling(name) == wanted]


def _contact(op: Operation) -> Values:
    decides = None if op.decision_maker is None else int(op.decision_maker)
    reached: Values = {"email": op.email, "phone": op.phone}
    return _given({"name": op.name, "title": op.title, **reached, "is_decision_maker": decides})


def _given(values: Values) -> Values:
    return {column: value for column, value in values.items() if value not in (None, "")}


def _new_id() -> str:
    return f"reminder_{secrets.token_hex(6)}"
