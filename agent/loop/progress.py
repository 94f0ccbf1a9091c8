"""What a turn has gathered so far, as JSON in its checkpoint, for another process to go on from."""

import hashlib
from copy import copy
from dataclasses import dataclass, fields
from typing import Any

from pydantic import TypeAdapter

from agent.conversation.events import Question, Ran, Step
from agent.crm.database import Result
from agent.loop.state import Gathered, TurnContext


@dataclass
class _Progress(Gathered):
    attempt: str
    steps: list[Step]
    ran: list[Ran]
    dictated: bool
    worked_out: list[Result]  # figures that a tool gave the model beside any listing


_PROGRESS = TypeAdapter(_Progress)


def snapshot(turn: TurnContext) -> dict[str, Any]:
    # Copies, because a parallel tool call may be adding to them.
    gathered = {each.name: copy(getattr(turn, each.name)) for each in fields(Gathered)}
    listed, question = [each.result for each in gathered["listings"].values()], turn.question
    worked_out = [each for each in turn.evidence.results if each not in listed]
    steps, ran = list(question.steps), list(question.ran)
    progress = _Progress(_attempt(question), steps, ran, turn.evidence.dictated, worked_out, **gathered)
    return dict(_PROGRESS.dump_python(progress, mode="json"))


def restore(turn: TurnContext, stored: dict[str, Any] | None) -> bool:
    """False, with nothing changed, unless `stored` is an unfinished attempt at this very question."""
    if not stored or stored["attempt"] != _attempt(turn.question):
        return False
    progress = _PROGRESS.validate_python(stored)
    turn.question.steps[:], turn.question.ran[:] = progress.steps, progress.ran
    for each in fields(Gathered):
        setattr(turn, each.name, getattr(progress, each.name))
    turn.evidence.dictated = progress.dictated
    for result in (*(each.result for each in turn.listings.values()), *progress.worked_out):
        turn.evidence.add(result, result.rows)
    for citation in turn.citations:
        turn.evidence.add_citation(citation)
    return True


def _attempt(question: Question) -> str:
    return hashlib.sha256(f"{question.version}\n{question.text}".encode(errors="replace")).hexdigest()[:32]
