"""How changes join a turn: the tool, what became of earlier proposals, and what the CRM does not have yet."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import tzinfo
from functools import partial

from agent.abilities.updates.approvals import Approvals
from agent.abilities.updates.drafts import Draft
from agent.abilities.updates.local_changes import marked_ids
from agent.abilities.updates.omissions import omissions
from agent.abilities.updates.operations import Operation
from agent.abilities.updates.records import NAMED_BY, VisibleRecords
from agent.conversation.ability import Ability, Asked, Background, Call, Tools
from agent.conversation.events import Answer, Asker
from agent.conversation.proposal import PROPOSING_TOOL, Proposal, Reminder, Target
from agent.conversation.rewind import standing_in
from agent.core.digests import digest
from agent.core.errors import InputRefused
from agent.crm.importing.report import some
from agent.crm.people import Directory, Person
from agent.text.language import Sentences, sentences_beside

_RECALLED = 5
_MAX_REMINDERS = 20
_IN_FORCE = ("applying", "applied", "undoing")
_TOTALS = re.compile(r"\b(SUM|COUNT|AVG)\s*\(", re.IGNORECASE)
sentences = sentences_beside(__file__)


class Updates(Ability):
    def __init__(
        self, approvals: Approvals, target: Target, zone_of: Callable[[Directory, Person], tzinfo | None]
    ) -> None:
        self.approvals = approvals
        self._target, self._zone_of = target, zone_of

    def tools(self) -> Tools:
        from agent.abilities.updates.tool import proposing_tool

        return [proposing_tool(self)]

    def propose(
        self, asked: Asked, operations: Sequence[Operation], then: str = "", left_out: Sequence[str] = ()
    ) -> Proposal:
        approvals, asker = self.approvals, asked.asker
        request = "\n".join(each.model_dump_json() for each in operations)
        proposal = replace(
            self._draft(asked).propose(approvals.proposals.id_for(asked, request), operations),
            left_out=tuple(left_out),
            then=then,
            target=self._target,
            currency=approvals.crm.organisation(asker.scope.org).currency,
        )
        if proposal.leaves and not approvals.sender:
            raise InputRefused(
                "Nothing was proposed: this CRM is read-only here, until an admin sets "
                "SALESCOACH_UPDATES_WEBHOOK_URL. Say so. Only `remind` works."
            )
        return approvals.proposals.keep(asked, proposal, approvals.clock())

    def review(self, asked: Asked, answer: Answer, calls: Sequence[Call]) -> Answer:
        """What was refused is said by us, since the model may try again without it and say nothing."""
        say, records = sentences(asked.asker.language), self._records(asked.asker)
        ours = [call for call in calls if call.tool == PROPOSING_TOOL]
        lines = dict.fromkeys(omissions(ours, lambda: self._draft(asked), records, say))
        if not (lines and answer.proposals):
            return replace(
                answer, notes=(*answer.notes, *(say("left_out.unsaved", line=each) for each in lines))
            )
        *others, last = answer.proposals
        last = replace(last, left_out=tuple(dict.fromkeys((*last.left_out, *lines))))
        self.approvals.proposals.amend(last)
        return replace(answer, proposals=(*others, last))

    def answer(self, asked: Asked) -> Answer | None:
        """Answers nothing. It is the first to hear of an edit, and stops the old wording being approved."""
        for stored in self.approvals.proposals.of_question(asked):
            if stored.wording != digest(asked.question.text):
                self.approvals.withdraw(stored, "void", asked.question.thread)
        return None

    def background(self, asked: Asked) -> Background:
        proposed = self.approvals.proposals.of_thread(asked.thread.id)
        standing = standing_in(asked.thread) if proposed else set()
        # Of what an edit has replaced, only what is in the CRM still matters.
        recent = [
            each
            for each in proposed
            if each.proposal.status in _IN_FORCE
            or (each.question_id in standing and each.proposal.status != "void")
        ][-_RECALLED:]
        upcoming = self._upcoming(asked)[:_MAX_REMINDERS]
        return Background(
            {
                "proposed_updates": [_as_fact(each.proposal) for each in recent],
                "reminders": [{"id": each.id, "text": each.text, "at": str(each.at)} for each in upcoming],
            }
        )

    def finish(self, asked: Asked, answer: Answer) -> Answer:
        say, shown = sentences(asked.asker.language), {each.id for each in answer.proposals}
        proposals, notes = self.approvals.proposals, []
        for stored in proposals.of_question(asked):
            if stored.proposal.id not in shown:  # of an earlier version, or of an attempt that was cut short
                self.approvals.withdraw(stored, "void", asked.question.thread)
                status = proposals[stored.proposal.id].proposal.status
                if status in _IN_FORCE:
                    notes.append(say("edited.applied"))
                elif status == "void" and stored.wording != digest(asked.question.text):
                    notes.append(say("edited.void"))
        notes += self._not_yet_in_the_crm(asked, answer, say)
        return replace(answer, notes=(*answer.notes, *dict.fromkeys(notes)))

    def _records(self, asker: Asker) -> VisibleRecords:
        return VisibleRecords(self.approvals.crm, asker.scope, asker.today)

    def _draft(self, asked: Asked) -> Draft:
        approvals, asker = self.approvals, asked.asker
        records = VisibleRecords(approvals.crm, asker.scope, asker.today, asked.question.ran)
        upcoming = {each.id: each for each in self._upcoming(asked)}
        return Draft(asker, records, approvals.clock(), partial(self._zone_of, asker.directory), upcoming)

    def _upcoming(self, asked: Asked) -> list[Reminder]:
        """The asker's own. Where others read along, only those that were set in front of them."""
        approvals, asker = self.approvals, asked.asker
        upcoming = approvals.reminders.upcoming(asker.person.id)
        if upcoming and not asker.private:
            here = {each.proposal.id for each in approvals.proposals.of_thread(asked.thread.id)}
            upcoming = [each for each in upcoming if each.proposal_id in here]
        records = self._records(asker)
        return [each.reminder for each in upcoming if each.reminder.at and records.show(each.reminder)]

    def _not_yet_in_the_crm(self, asked: Asked, answer: Answer, say: Sentences) -> Iterator[str]:
        results = [listing.result for listing in answer.listings]
        if self._target != "imported" or not results:
            return
        marked = marked_ids(self.approvals.built_in.engine, asked.asker.scope.org)
        records, names = self._records(asked.asker), []
        for kind, column in NAMED_BY.items():
            reading = [result for result in results if kind in result.tables]
            ids = marked[kind] if reading else []
            cells = {cell for result in reading for row in result.rows for cell in row} if ids else set()
            # Customers are joined to most queries just for their names.
            unnamed = any(
                (_TOTALS.search(result.sql) or column not in result.sql.lower())
                and (kind != "customers" or result.tables == (kind,))
                for result in reading
            )
            for record in records.among(kind, ids).values():
                if unnamed or {record["id"], record[column]} & cells:
                    names.append(str(record[column])[:60])
        if names:
            yield say("not_in_crm", names=some(names))


def _as_fact(proposal: Proposal) -> dict[str, object]:
    fact: dict[str, object] = {
        "status": proposal.status,
        "changes": [{"table": each.kind, "id": each.id, **each.new} for each in proposal.changes],
        "reminders": [each.text for each in proposal.reminders],
    }
    extras = {"left_out": proposal.left_out, "receipt_from_company_crm": proposal.receipt}
    return fact | {name: value for name, value in extras.items() if value}
