"""The stored proposals. A status only moves from the one that the mover saw, so no two deciders both win."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Engine, Row, select, update

from agent.abilities.updates.tables import proposals
from agent.conversation.ability import Asked
from agent.conversation.proposal import Proposal, Status
from agent.conversation.rewind import Rewound, is_of
from agent.core.digests import digest
from agent.core.rows import commit, fetch
from agent.core.upserts import add_once

_PROPOSAL = TypeAdapter(Proposal)


@dataclass(frozen=True)
class Stored:
    proposal: Proposal
    person_id: str
    thread: str
    question_id: str
    wording: str
    proposed_at: datetime
    place: str


@dataclass(frozen=True)
class Proposals:
    engine: Engine
    org: str

    def id_for(self, asked: Asked, request: str) -> str:
        """The same when a turn is run again after a crash, and another once that proposal is void."""
        voided = sum(each.proposal.status == "void" for each in self.of_question(asked))
        question = asked.question
        return digest(self.org, asked.thread.id, question.id, question.text, request, str(voided))

    def keep(self, asked: Asked, proposal: Proposal, now: datetime) -> Proposal:
        with self.engine.begin() as connection:
            add_once(
                connection,
                proposals,
                org=self.org,
                id=proposal.id,
                thread=asked.thread.id,
                person_id=asked.asker.person.id,
                question_id=asked.question.id,
                wording=digest(asked.question.text),
                proposal=_PROPOSAL.dump_python(proposal, mode="json"),
                status=proposal.status,
                proposed_at=now,
            )
        return self[proposal.id].proposal

    def amend(self, proposal: Proposal) -> None:
        """Before it is shown."""
        row = update(proposals).filter_by(org=self.org, id=proposal.id)
        commit(self.engine, row.values(proposal=_PROPOSAL.dump_python(proposal, mode="json")))

    def keep_results(self, connection: Connection, proposal: Proposal) -> None:
        """Only while it is still being sent, so that a report of progress never replaces the last one."""
        row = update(proposals).filter_by(org=self.org, id=proposal.id)
        row = row.filter_by(status=proposal.status, receipt="pending")
        connection.execute(row.values(proposal=_PROPOSAL.dump_python(proposal, mode="json")))

    def get(self, proposal_id: str) -> Stored | None:
        return next(iter(self._where(proposals.c.id == proposal_id)), None)

    def __getitem__(self, proposal_id: str) -> Stored:
        [stored] = self._where(proposals.c.id == proposal_id)
        return stored

    def of_thread(self, thread_id: str) -> list[Stored]:
        return self._where(proposals.c.thread == thread_id)

    def of_question(self, asked: Asked) -> list[Stored]:
        """Of every version of it, in whichever Scope that was asked."""
        found = self._where(proposals.c.question_id == asked.question.id)
        return [each for each in found if each.thread.startswith(f"{asked.question.thread}#")]

    def replaced_in(self, conversation: str, rewound: Rewound) -> list[Stored]:
        found = self._where(is_of(proposals.c.thread, conversation))
        return [each for each in found if rewound.has_replaced(each.question_id, each.proposed_at)]

    def with_status(self, *statuses: Status) -> list[Stored]:
        return self._where(proposals.c.status.in_(statuses))

    def move(
        self, connection: Connection, proposal_id: str, expected: Collection[Status], **values: str | None
    ) -> bool:
        row = update(proposals).filter_by(org=self.org, id=proposal_id)
        return connection.execute(row.where(proposals.c.status.in_(expected)).values(values)).rowcount == 1

    def _where(self, condition: ColumnElement[bool]) -> list[Stored]:
        found = select(proposals).filter_by(org=self.org).where(condition).order_by(proposals.c.proposed_at)
        return list(map(_stored, fetch(self.engine, found)))


def _stored(row: Row[Any]) -> Stored:
    proposal = replace(_PROPOSAL.validate_python(row.proposal), status=row.status, receipt=row.receipt)
    asked = row.person_id, row.thread, row.question_id, row.wording
    return Stored(proposal, *asked, row.proposed_at, row.place or "")
