"""People who propose and approve changes in a home that is connected to a CRM's stand-in."""

import secrets
from contextlib import contextmanager
from unittest.mock import patch

from sqlalchemy import event

from adapters.crms.wire import Wire
from agent.abilities.updates.operations import Operation
from agent.conversation.ability import Asked
from agent.conversation.events import Asker, Question
from agent.conversation.threads import Thread
from bot.features.updates.cards import in_full, sentences
from bot.features.updates.feature import open_updates
from bot.people.staff_changes import StaffChanges
from bot.refreshing.sync import crms
from tests.syncing import Site

ANN, BOB, MIA = "ann@example.com", "bob@example.com", "mia@example.com"


class Killed(BaseException):
    pass


class Desk(Site):
    """The CRM's pauses pass on the shared clock. A step is a statement, or either end of a request."""

    steps_left = None

    def __enter__(self):
        super().__enter__()
        self._wiring = patch.object(crms, "Wire", self._wire)
        self._wiring.start()
        event.listen(self.home.state, "before_cursor_execute", self._step)
        return self

    def __exit__(self, *_):
        self._wiring.stop()
        super().__exit__()

    @property
    def variables(self):
        return self._variables | self.crm.env

    def audited(self):
        return [entry.action for entry in self.home.audit.latest(1000)]

    def open(self):
        """Connects, with Mia above Ann and Bob also where the CRM knows no managers."""
        self.connect()
        for person, change, to in (
            (MIA, "set_role", "manager"),
            *((it, "set_manager", MIA) for it in (ANN, BOB)),
        ):
            staffing = StaffChanges(self.home.records, self.home.directory())
            getattr(staffing, change)(staffing.directory.find(person), to)
            staffing.save()
        self.updates = open_updates(self.home)
        self.approvals = self.updates.approvals
        return self

    def propose(self, person, *operations):
        directory = self.home.directory()
        who = directory.find(person)
        asker = Asker(who, directory.scope_of(who), directory, self.now.date(), "en", True)
        question = Question(secrets.token_hex(4), who.id, "Please")
        asked = Asked(question, asker, Thread.open(self.home.state, asker, question.thread))
        return self.updates.propose(asked, list(map(Operation.model_validate, operations)))

    def decide(self, action, proposal):
        person = self.approvals.proposals[proposal.id].person_id
        return self.approvals.decide(action, proposal.id, person, self.now.date(), "here")

    def approve(self, proposal):
        decision = self.decide("approve", proposal)
        assert decision.refusal is None
        return decision.proposal

    def apply(self, person, *operations):
        return self.approve(self.propose(person, *operations))

    def undo(self, proposal):
        decision = self.decide("undo", proposal)
        assert decision.refusal is None
        return decision.proposal

    def tick(self, **later):
        """What `serve` does every half minute."""
        self.wait(**later)
        self.approvals.recover(self.now.date())
        self.approvals.sender.send()

    def latest(self, proposal):
        return self.approvals.proposals[proposal.id].proposal

    def told(self, proposal, language="en"):
        return in_full(self.latest(proposal), sentences(language))

    def deal(self, deal_id=None):
        return self.crm.records("opportunities")[deal_id or self.acme_deal]

    def change(self, **values):
        return {"op": "change_deal", "deal_id": self.acme_deal, **values}

    @contextmanager
    def killed_after(self, steps):
        """Gives a list, which is not empty afterwards if it came to that."""
        self.steps_left, deaths = steps, []
        try:
            yield deaths
        except Killed as death:
            deaths.append(death)
        finally:
            self.steps_left = None

    def _step(self, *_):
        if self.steps_left is not None:
            self.steps_left -= 1
            if self.steps_left < 0:
                raise Killed

    def _wire(self, send):
        def stepping(*request, **options):
            self._step()
            response = send(*request, **options)
            self._step()
            return response

        return Wire(stepping, lambda seconds: self.wait(seconds=seconds))
