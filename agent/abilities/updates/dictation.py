"""From the operations that the model asks for to the values that would be written."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from agent.abilities.updates.drafts import Draft, given, reminder_id
from agent.abilities.updates.editing.refusals import Unfit
from agent.abilities.updates.operations import Operation
from agent.conversation.proposal import Doubt, Key, Kind, Reminder, Values, links_in
from agent.core.errors import InputRefused
from agent.crm.customers import find_customers, spelling
from agent.crm.people import Person
from agent.text.terms import fold

NEW = "new"  # as an id: the record that an earlier operation of the same call adds
_MAX_DUPLICATES = 3
_REASONS = {  # for the asker. Any other is a value that the field does not take
    "no_field": "unsupported",
    "lacking": "unsupported",
    "computed": "computed",
    "no_stage": "stage",
    "not_found": "not_found",
    "not_owner": "not_owner",
}


class Impossible(InputRefused):
    """The message is for the model. `why` names the sentence for the asker."""

    def __init__(self, why: str, message: str) -> None:
        super().__init__(message)
        self.why = why


class Dictation:
    def __init__(self, draft: Draft, upcoming: Mapping[str, Reminder]) -> None:
        self._draft, self._upcoming = draft, upcoming
        self._asker, self._records, self._today = draft.asker, draft.records, draft.asker.today.isoformat()

    def take(self, operations: Sequence[Operation]) -> Draft:
        for position, operation in enumerate(operations, 1):
            try:
                self.add(operation)
            except Impossible as refusal:
                raise InputRefused(f"Nothing was proposed. Operation {position}: {refusal}") from None
        return self._draft

    def add(self, operation: Operation) -> None:
        try:
            getattr(self, f"_{operation.op}")(operation)
        except Unfit as fault:
            raise Impossible(_REASONS.get(fault.why, "invalid"), str(fault)) from None

    def _log_call(self, op: Operation) -> None:
        if not (links := self._links(op)):
            raise Impossible("not_found", "Give the deal_id or the customer_id that the call was about.")
        started = op.at or self._draft.local_time()
        if started.date() > self._asker.today:
            raise Impossible(
                "future", "A call that is still to come cannot be logged. Add a task or a reminder."
            )
        call: Values = {"summary": op.text, "started_at": f"{started:%Y-%m-%d %H:%M}:00"}
        call |= {"channel": op.channel, "duration_minutes": op.minutes or None}
        self._draft.add("conversations", links | call | {"owner_id": self._asker.person.id})

    def _add_note(self, op: Operation) -> None:
        if not (links := links_in(self._links(op))):
            raise Impossible("not_found", "Give the deal_id or the customer_id that the note is about.")
        self._draft.note(links[-1:], op.text)

    def _set_field(self, op: Operation) -> None:
        kind: Kind = "customers" if op.customer_id else "contacts" if op.id else "opportunities"
        self._draft.fill(self._keys(kind, op), {self._draft.fields.one(op.field, [kind]): op.value})

    def _change_deal(self, op: Operation) -> None:
        for deal in self._draft.changeable(self._keys("opportunities", op)):
            self._revise(op, deal)

    def _revise(self, op: Operation, deal: Values) -> None:
        outcome = self._outcome(op, deal) if op.stage or op.status else {}
        new: Values = {"name": op.name, **outcome, "amount": op.amount}
        if op.close_on:
            is_open = (deal | outcome).get("status", "open") == "open"
            new["expected_close_on" if is_open else "closed_on"] = op.close_on.isoformat()
        new = given(new | {"next_step": op.next_step, "loss_reason": op.loss_reason})
        self._draft.change("opportunities", deal, outcome | new)

    def _add_deal(self, op: Operation) -> None:
        deal: Values = {"name": op.name, **self._links(op), **self._outcome(op, {}), "amount": op.amount}
        deal |= {"expected_close_on": str(op.close_on or ""), "next_step": op.next_step}
        self._doubt_namesakes("opportunities", deal)
        self._draft.add("opportunities", deal | {"opened_on": self._today, "owner_id": self._asker.person.id})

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
        about = (self._draft.add("tasks", task | {"owner_id": owner.id}), *links_in(links))
        if owner.id != self._asker.person.id:
            self._draft.reminders.append(Reminder(reminder_id(), owner.id, op.text, None, about, due_on))
        if op.at:
            at = self._moment(op, owner)
            self._draft.reminders.append(Reminder(reminder_id(), owner.id, op.text, at, about, due_on))

    def _remind(self, op: Operation) -> None:
        person = self._asker.person
        at, about = self._moment(op, person), links_in(self._links(op))
        self._draft.reminders.append(Reminder(reminder_id(), person.id, op.text, at, about))

    def _complete(self, op: Operation) -> None:
        if reminder := self._upcoming.get(op.id):
            self._draft.dismissed.append(reminder)
        else:
            task = self._changeable("tasks", op.id)
            self._draft.change("tasks", task, {"done_on": task.get("done_on") or self._today})

    def _add_lead(self, op: Operation) -> None:
        alike = find_customers(self._records.crm, self._asker.scope, op.name)
        self._draft.doubts += [Doubt("duplicate", match.name) for match in alike[:_MAX_DUPLICATES]]
        lead: Values = {"name": op.name, "kind": op.kind or "b2b", "industry": op.industry}
        lead |= {"region": op.region, "owner_id": self._asker.person.id, "buying_intent": op.intent}
        self._draft.add("customers", lead, op.text)

    def _add_contact(self, op: Operation) -> None:
        contact = self._links(op) | _contact(op)
        self._doubt_namesakes("contacts", contact)
        for column in ("email", "phone"):
            if (value := contact.get(column)) and self._records.crm.catalog.has("contacts", "name", column):
                same = f"SELECT name FROM contacts WHERE LOWER({column}) = :value LIMIT {_MAX_DUPLICATES}"
                found = self._records.read(same, value=str(value).lower())
                self._draft.doubts += [Doubt("duplicate", str(each["name"])) for each in found]
        self._draft.add("contacts", contact)

    def _change_contact(self, op: Operation) -> None:
        self._draft.change("contacts", self._changeable("contacts", op.id), _contact(op))

    def _key(self, kind: Kind, record_id: str) -> Key:
        added = [key for key in self._draft.changes if key[0] == kind and self._draft.adds(key)]
        if record_id == NEW and added:
            return added[-1]
        if self._records.get((kind, record_id)) is None:
            raise Impossible(
                "not_found", f"No row of {kind} with the id {record_id!r} is visible. Look the id up."
            )
        return kind, record_id

    def _keys(self, kind: Kind, op: Operation) -> list[Key]:
        one = op.deal_id or op.customer_id or op.id
        return [self._key(kind, one)] if one else [(kind, each) for each in op.deal_ids]

    def _changeable(self, kind: Kind, record_id: str) -> Values:
        return self._draft.changeable([self._key(kind, record_id)])[0]

    def _links(self, op: Operation) -> Values:
        links = self._draft.links(self._key("customers", op.customer_id)) if op.customer_id else {}
        if op.deal_id:
            key = self._key("opportunities", op.deal_id)
            customer = self._draft.record(key).get("customer_id")
            if customer and str(links.get("customer_id", customer)) != str(customer):
                raise Impossible("not_found", "That deal is another customer's. Give only the deal_id.")
            links |= self._draft.links(key)
        return links

    def _outcome(self, op: Operation, deal: Values) -> Values:
        """In the company's own words for its stages."""
        stages = self._draft.reader.stages
        if not self._records.crm.catalog.has("opportunities", "stage", "status"):
            return given({"stage": op.stage, "status": op.status})
        if op.stage:
            spelled = (each for each in stages.statuses if fold(each) == fold(op.stage))
            stage = stages.named(op.stage) if stages.stated else next(spelled, op.stage)
        elif op.status == deal.get("status"):
            return {}
        elif op.status == "open":
            raise Impossible("stage", "To open a deal again, give the stage that it goes back to.")
        else:
            stage = stages.of_status(str(op.status))
        outcome = stages.outcome(deal, stage, op.status)
        if op.status and (status := outcome["status"]) != op.status:
            raise Impossible("stage", f"Deals in the stage {stage!r} are {status}. Give only one of the two.")
        if stage not in stages.statuses:
            self._draft.doubts.append(Doubt("new_stage", stage))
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
        self._draft.names[f"people:{found[0].id}"] = found[0].name
        return found[0]

    def _moment(self, op: Operation, reader: Person) -> datetime:
        zone = self._draft.zone_of(reader)
        if op.at:
            moment = op.at.replace(tzinfo=zone) if zone else op.at.astimezone()
        elif op.minutes:
            moment = (self._draft.now + timedelta(minutes=op.minutes)).astimezone(zone)
        else:
            raise Impossible("time", "Say when: give `at`, or `minutes` from now.")
        if moment <= self._draft.now:
            now = self._draft.now.astimezone(zone)
            raise Impossible("time", f"That time has passed: it is {now:%Y-%m-%dT%H:%M}.")
        return moment

    def _doubt_namesakes(self, kind: Kind, record: Values) -> None:
        is_stored = ("customers", str(record["customer_id"])) not in self._draft.changes
        if is_stored and self._records.crm.catalog.has(kind, "name", "customer_id"):
            theirs = f"SELECT name FROM {kind} WHERE customer_id = :id"
            names = (str(each["name"]) for each in self._records.read(theirs, id=record["customer_id"]))
            wanted = spelling(str(record["name"]))
            self._draft.doubts += [Doubt("duplicate", name) for name in names if spelling(name) == wanted]


def _contact(op: Operation) -> Values:
    decides = None if op.decision_maker is None else int(op.decision_maker)
    reached: Values = {"email": op.email, "phone": op.phone}
    return given({"name": op.name, "title": op.title, **reached, "is_decision_maker": decides})
