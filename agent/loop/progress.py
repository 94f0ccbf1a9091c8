"""What a turn has gathered so far, as JSON in its checkpoint, for another process to go on from."""

import hashlib
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from agent.conversation.artifact import Artifact
from agent.conversation.events import Choice, Citation, Listing, Question, Ran, Step
from agent.conversation.proposal import Proposal
from agent.crm.database import Result
from agent.loop.state import TurnContext


@dataclass(frozen=True)
class _Progress:
    attempt: str
    steps: list[Step]
    ran: list[Ran]
    listings: dict[str, Listing]
    choices: list[Choice]
    citations: list[Citation]
    artifacts: dict[str, Artifact]
    proposals: list[Proposal]
    notes: list[str]
    dictated: bool
    worked_out: list[Result]  # figures that a tool gave the model beside any listing


_PROGRESS = TypeAdapter(_Progress)


def snapshot(turn: TurnContext) -> dict[str, Any]:
    # Copies, because a parallel tool call may be adding to them.
    listed = [each.result for each in list(turn.listings.values())]
    progress = _Progress(
        _attempt(turn.question),
        list(turn.question.steps),
        list(turn.question.ran),
        dict(turn.listings),
        list(turn.choices),
        list(turn.citations),
        dict(turn.artifacts),
        list(turn.proposals),
        list(turn.notes),
        turn.evidence.dictated,
        [each for each in turn.evidence.results if each not in listed],
    )
    return dict(_PROGRESS.dump_python(progress, mode="json"))


def restore(turn: TurnContext, stored: dict[str, Any] | None) -> bool:
    """False, with nothing changed, unless `stored` is an unfinished attempt at this very question."""
    if not stored or stored["attempt"] != _attempt(turn.question):
        return False
    progress = _PROGRESS.validate_python(stored)
    turn.question.steps[:], turn.question.ran[:] = progress.steps, progress.ran
    turn.listings, turn.choices, turn.citations = progress.listings, progress.choices, progress.citations
    turn.artifacts, turn.proposals, turn.notes = progress.artifacts, progress.proposals, progress.notes
    turn.evidence.dictated = progress.dictated
    for result in (*(each.result for each in turn.listings.values()), *progress.worked_out):
        turn.evidence.add(result, result.rows)
    for citation in turn.citations:
        turn.evidence.add_citation(citation)
    return True


def _attempt(question: Question) -> str:
    return hashlib.sha256(f"{question.version}\n{question.text}".encode(errors="replace")).hexdigest()[:32]
