"""A seeded run of edits in chat and in the CRM, through kills, faults, late indexes and equal stamps."""

import random
from collections import Counter
from contextlib import suppress
from itertools import count

from sqlalchemy import select

from adapters.crms.wire import CrmError
from agent.abilities.updates.tables import proposals
from agent.core.errors import InputRefused
from bot.refreshing.sync.pushing import waiting_writes
from tests.writing_back import ANN, BOB, MIA

OURS = {"amount": "amount", "next_step": "next_step", "Rival": "rival"}  # by the stand-ins' names
NAMED_BY = {"customers": "name", "opportunities": "name", "tasks": "title"}
STAGES = ("Qualification", "Proposal", "Negotiation")
FAULTS = ("throttle", "lost_reply", "lost_reply", "error", "expired")


class TwoSidedRun:
    """Every value is new, so each write in the CRM's log can be traced to the approval that allowed it."""

    def __init__(self, desk, seed):
        desk.seed().crm.add_field("opportunities", "Rival", "text")
        self.desk, self.crm, self.chance = desk.open(), desk.crm, random.Random(seed)
        self.deals = {desk.acme_deal: ANN, desk.birch_deal: BOB, desk.cedar_deal: MIA}
        self.numbers, self.tally, self.proposals = count(10_001), Counter(), []
        self.values = {(deal, field): [desk.deal(deal).get(field)] for deal in self.deals for field in OURS}
        self.standing = {}  # by proposal: its asker, and the others that had ended when it was made
        self.replaced, self.followed = [], 0  # each of our writes: the deal, the field, from, to

    def run(self, steps):
        moves = [self.change] * 4 + [self.edit] * 3 + [self.tick, self.sync, self.fault] * 2
        moves += [self.create, self.undo, self.revert]
        for _ in range(steps):
            self.desk.wait(seconds=self.chance.choice((0, 0, 0, 1, 20, 200)))
            self.crm.lag = self.chance.choice((0, 0, 5, 45))
            with self.desk.killed_after(
                self.chance.choice((None, None, self.chance.randrange(45)))
            ) as deaths:
                self.chance.choice(moves)()
            self.tally["kills"] += len(deaths)
            self.follow()
        self.settle()
        self.check()
        return self.tally

    def change(self):
        deals = self.chance.sample(sorted(self.deals), self.chance.choice((1, 1, 1, 3)))
        person, operations = MIA if deals[1:] else self.chance.choice((MIA, self.deals[deals[0]])), []
        for deal in deals:
            for field in self.chance.sample(sorted(OURS), self.chance.choice((1, 2))):
                value = str(self.new_value(field))
                operations.append({"op": "set_field", "deal_id": deal, "field": OURS[field], "value": value})
        self.approve(person, operations)

    def create(self):
        name = f"Firm {next(self.numbers)}"
        deal = {"op": "add_deal", "name": f"{name} pilot", "stage": "Proposal", "close_on": "2026-09-01"}
        task = {"op": "add_task", "text": f"Call {name}", "deal_id": "new", "due_on": "2026-08-01"}
        lead = {"op": "add_lead", "name": name, "intent": "high", "text": "Asked"}
        self.approve(ANN, [lead, deal | {"customer_id": "new"}, task])

    def approve(self, person, operations):
        ended = self.desk.home.records.read(select(proposals).where(proposals.c.receipt != "pending"))
        self.proposals.append(proposal := self.desk.propose(person, *operations))
        self.standing[proposal.id] = person, {row.id: row.status for row in ended}
        if self.chance.random() < 0.3:
            self.edit()
        self.desk.approve(proposal)

    def undo(self):
        if undoable := [each for each in map(self.desk.latest, self.proposals[-8:]) if each.can_be_undone]:
            self.desk.decide("undo", self.chance.choice(undoable))

    def edit(self):
        deal, field = self.chance.choice(sorted(self.values))
        self.set(deal, field, self.new_value(field), stage=self.chance.choice(STAGES))

    def revert(self):
        if self.replaced:
            deal, field, old, _ = self.replaced[-1]
            self.set(deal, field, old)

    def set(self, deal, field, value, **more):
        self.crm.edit("opportunities", deal, **{field: value}, **more)
        self.values[deal, field].append(value)
        self.tally["edits in the CRM"] += 1

    def fault(self):
        fault = self.chance.choice(FAULTS)
        on = "write" if fault == "lost_reply" else self.chance.choice(("write", "read"))
        self.crm.fail(fault, self.chance.choice((1, 1, 6)) if fault == "throttle" else 1, on=on)
        self.tally[fault] += 1

    def tick(self):
        self.desk.tick(seconds=30)

    def sync(self):
        with suppress(CrmError, InputRefused):
            self.desk.sync(minutes=0)

    def new_value(self, field):
        return next(self.numbers) if field == "amount" else f"Note {next(self.numbers)}"

    def follow(self):
        for write in self.crm.writes[self.followed :]:
            for field in OURS.keys() & write.values.keys() if write.action == "update" else ():
                values = self.values[write.id, field]
                self.replaced.append((write.id, field, values[-1], write.values[field]))
                values.append(write.values[field])
        self.followed = len(self.crm.writes)

    def settle(self):
        """A press that was cut short is delivered again, as the inbox would."""
        self.crm.lag = 0
        for proposal in self.proposals:
            self.desk.decide("approve", proposal)
        for _ in range(60):
            self.desk.tick(minutes=11)
            if not waiting_writes(self.desk.home):
                break
        self.follow()
        for _ in range(5):  # uses up the faults that are left
            self.sync()
        self.desk.sync(minutes=11)

    def check(self):
        desk, decided = self.desk, list(map(self.desk.latest, self.proposals))
        assert waiting_writes(desk.home) == 0
        assert all(each.receipt not in (None, "pending") for each in decided)
        for kind, name in NAMED_BY.items():
            theirs = {record_id: values[name] for record_id, values in self.crm.records(kind).items()}
            assert dict(desk.rows(f"SELECT id, {name} FROM {kind}")) == theirs
        copied = desk.rows(f"SELECT id, stage, {', '.join(OURS.values())} FROM opportunities")
        for deal, *values in copied:
            assert values == [desk.deal(deal).get(field) for field in ("stage", *OURS)]
        for (deal, field), values in self.values.items():
            assert desk.deal(deal).get(field) == values[-1]
        unexplained = list(self.replaced)
        for proposal in decided:
            for position, change in enumerate(proposal.changes):
                result, undone = proposal.results[str(position)], proposal.undo_results.get(str(position))
                self.tally.update([result.state, *([f"undo {undone.state}"] if undone else [])])
                if change.before:
                    self.explain(proposal, change, result, undone, unexplained)
                else:
                    self.check_made_once(change, result, undone)
        assert unexplained == []

    def explain(self, proposal, change, result, undone, unexplained):
        """Takes out the one write that the change allowed, and the one that its Undo did."""
        for field, column in (each for each in OURS.items() if each[1] in change.new):
            about, new = (change.id, field), change.new[column]
            made = next((each for each in self.replaced if each[:2] == about and each[3] == new), None)
            assert made or result.state != "done"
            if not made:
                continue
            assert made[2] == change.old[column] or made[2] in self.asked_for_before(proposal, change, column)
            if result.state != "done":  # its reply was lost, and a person has changed the record since
                assert result.state == "conflict"
                self.tally["made, then changed by a person"] += 1
            unexplained.remove(made)
            if undone and (*about, new, made[2]) in unexplained:
                unexplained.remove((*about, new, made[2]))

    def asked_for_before(self, proposal, change, column):
        """The asker's own values whose writing had not ended, so that the copy could not show them."""
        person, ended = self.standing[proposal.id]
        for other in (each for each in self.proposals if self.standing[each.id][0] == person):
            now, then = self.desk.latest(other), ended.get(other.id)
            for position, its in enumerate(other.changes):
                if its.key == change.key and column in its.new and other.id != proposal.id:
                    if not then:
                        yield its.new[column]
                    if then != "undone" and str(position) in now.undo_results:
                        yield its.old[column]

    def check_made_once(self, change, result, undone):
        column = NAMED_BY[change.kind]
        made = [each for each in self.crm.writes if each.action == "create" and each.kind == change.kind]
        assert result.state == "done"
        made = [each.id for each in made if each.values[column] == change.new[column]]
        assert made == [result.crm_id], (change, result, made)
        assert (result.crm_id in self.crm.records(change.kind)) != bool(undone and undone.state == "done")
