"""How changes join a turn: the tool, what became of earlier proposals, and what the CRM does not have yet."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import tzinfo
from functools import partial

from agent.abilities.updates.approvals import Approvals
from agent.abilities.updates.destination import Unwritable
from agent.abilities.updates.dictation import Dictation
from agent.abilities.updates.drafts import Draft
from agent.abilities.updates.editing.fields import Editables
from agent.abilities.updates.editing.refusals import Unfit
from agent.abilities.updates.editing.stages import Stages
from agent.abilities.updates.editing.values import Reader
from agent.abilities.updates.local_changes import marked_ids
from agent.abilities.updates.omissions import omissions
from agent.abilities.updates.operations import MAX_OPERATIONS, Operation
from agent.abilities.updates.phrases.instruction import Instruction, Outcome
from agent.abilities.updates.records import NAMED_BY, VisibleRecords
from agent.abilities.updates.rights import not_theirs
from agent.conversation.ability import Ability, Asked, Background, Call, Tools
from agent.conversation.events import Answer, Asker, Ran
from agent.conversation.proposal import PROPOSING_TOOL, Change, Proposal, Reminder, Target
from agent.conversation.rewind import standing_in
from agent.core.digests import digest
from agent.core.errors import InputRefused
from agent.crm.importing.report import some
from agent.crm.people import Directory, Person
from agent.questions import SavedQuestions
from agent.questions.periods import Calendar
from agent.text.language import Sentences, sentences_beside

_RECALLED = 5
_MAX_REMINDERS = 20
_IN_FORCE = ("applying", "applied", "undoing")
_TOTALS = re.compile(r"\b(SUM|COUNT|AVG)\s*\(", re.IGNORECASE)
sentences = sentences_beside(__file__)


class Updates(Ability):
    def __init__(
        self,
        approvals: Approvals,
        target: Target,
        zone_of: Callable[[Directory, Person], tzinfo | None],
        saved: SavedQuestions | None = None,
        fiscal_year_starts: int = 1,
    ) -> None:
        """Without `saved`, no words select deals."""
        self.approvals = approvals
        self._target, self._zone_of = target, zone_of
        self._saved, self._fiscal_year_starts = saved, fiscal_year_starts

    @property
    def is_read_only(self) -> bool:
        return self._target == "outside" and not self.approvals.sender

    def tools(self) -> Tools:
        from agent.abilities.updates.tool import proposing_tool

        return [proposing_tool(self)]

    def propose(
        self, asked: Asked, operations: Sequence[Operation], then: str = "", left_out: Sequence[str] = ()
    ) -> Proposal:
        """What the model asks for."""
        request = "\n".join(each.model_dump_json(exclude_defaults=True) for each in operations)
        try:
            return self.keep(asked, self._dictation(asked).take(operations), request, then, left_out)
        except Unfit as refusal:
            hint = " Only `remind` works." if refusal.why == "read_only" else ""
            raise InputRefused(f"Nothing was proposed. {refusal} Say so.{hint}") from None

    def draft(self, asker: Asker, ran: list[Ran]) -> Draft:
        """`ran` gains each query, for the audit log."""
        approvals = self.approvals
        records = VisibleRecords(approvals.crm, asker.scope, asker.today, ran)
        reader = Reader(
            Editables(records, asker.language, approvals.can_write),
            Stages(records),
            Calendar(asker.today, self._fiscal_year_starts),
            approvals.crm.organisation(asker.scope.org).currency,
        )
        zone_of = partial(self._zone_of, asker.directory)
        return Draft(
            asker, reader, approvals.clock(), zone_of, lambda it: not_theirs(records, it, approvals.target())
        )

    def keep(
        self, asked: Asked, draft: Draft, request: str = "", then: str = "", left_out: Sequence[str] = ()
    ) -> Proposal:
        """Once for a question and a `request`, however often it is called. Raises Unfit."""
        approvals = self.approvals
        proposal = draft.proposal(approvals.proposals.id_for(asked, request))
        if proposal.changes and self.is_read_only:
            raise Unfit("read_only")
        proposal = replace(
            proposal,
            changes=tuple(self._fitted(each, draft) for each in proposal.changes),
            left_out=tuple(left_out),
            then=then,
            target=approvals.target(),
            account=approvals.account(),
            currency=draft.reader.currency,
        )
        return approvals.proposals.keep(asked, proposal, approvals.clock())

    def review(self, asked: Asked, answer: Answer, calls: Sequence[Call]) -> Answer:
        """What was refused is said by us, since the model may try again without it and say nothing."""
        say, records = sentences(asked.asker.language), self._records(asked.asker)
        ours = [call for call in calls if call.tool == PROPOSING_TOOL]
        lines = dict.fromkeys(omissions(ours, lambda: self._dictation(asked), records, say))
        if not (lines and answer.proposals):
            return replace(
                answer, notes=(*answer.notes, *(say("left_out.unsaved", line=each) for each in lines))
            )
        *others, last = answer.proposals
        last = replace(last, left_out=tuple(dict.fromkeys((*last.left_out, *lines))))
        self.approvals.proposals.amend(last)
        return replace(answer, proposals=(*others, last))

    def answer(self, asked: Asked) -> Answer | None:
        """It is also the first to hear of an edit, and stops the old wording being approved."""
        for stored in self.approvals.proposals.of_question(asked):
            if stored.wording != digest(asked.question.text):
                self.approvals.withdraw(stored, "void", asked.question.thread)
        outcome = self._instructed(asked)
        return outcome.answer if outcome and outcome.is_sure else None

    def answer_unaided(self, asked: Asked) -> Answer | None:
        outcome = None if asked.question.resumes else self._instructed(asked)
        return outcome.answer if outcome else None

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

    def _instructed(self, asked: Asked) -> Outcome | None:
        saved, asker = self._saved, asked.asker
        return Instruction(
            asked,
            partial(self.draft, asker, asked.question.ran),
            partial(self.keep, asked),
            lambda words: saved.deals(words, asker) if saved else None,
        ).outcome()

    def _dictation(self, asked: Asked) -> Dictation:
        upcoming = {each.id: each for each in self._upcoming(asked)}
        return Dictation(self.draft(asked.asker, asked.question.ran), upcoming)

    def _fitted(self, change: Change, draft: Draft) -> Change:
        try:
            return self.approvals.fit(change)
        except Unwritable as refusal:
            labels = (each.label for each in draft.fields.of(change.kind) if each.name == refusal.column)
            why = refusal.why if refusal.why in ("no_table", "computed") else "not_taken"
            raise Unfit(why, field=next(labels, refusal.column)) from None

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
    changes = proposal.changes[:MAX_OPERATIONS]
    fact: dict[str, object] = {
        "status": proposal.status,
        "changes": [{"table": each.kind, "id": each.id, **each.new} for each in changes],
        "reminders": [each.text for each in proposal.reminders],
    }
    fact |= {"more_changes": more} if (more := len(proposal.changes) - len(changes)) else {}
    extras = {"left_out": proposal.left_out, "receipt_from_company_crm": proposal.receipt}
    failed = [each.id for each, result in proposal.with_results() if result.has_failed]
    fact |= {"not_written": failed[:MAX_OPERATIONS]} if failed else {}
    return fact | {name: value for name, value in extras.items() if value}
