"""A turn as a trace: one span for the answer, and under it one for each model call and tool call."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from agent.conversation.events import Step
from agent.core.digests import digest
from agent.crm.reader import Crm
from agent.text.language import agent_sentences
from bot.features.langfuse.masks import MASKED, shape_of
from bot.turn.store import Turn

_OBSERVATION = "langfuse.observation"


@dataclass(frozen=True)
class Span:
    trace_id: str
    id: str
    parent_id: str | None
    name: str
    start: float  # in seconds since 1970
    seconds: float
    attributes: Mapping[str, str | bool]


@dataclass(frozen=True)
class Trace:
    """Its id is the turn's, which is how a thumb finds it."""

    turn: Turn
    conversation: str
    ended: float
    crm: Crm
    masked: bool

    def spans(self) -> Iterator[Span]:
        turn, shared = self.turn, self._on_every_span()
        start, root = self.ended - turn.seconds, digest(turn.id)
        yield Span(turn.id, root, None, "answer", start, turn.seconds, shared | self._of_answer())
        for number, (step, offset) in enumerate(_laid_out(turn.steps)):
            own, attributes = digest(f"{turn.id}:{number}"), shared | self._of_step(step)
            yield Span(turn.id, own, root, self._name(step), start + offset, step.seconds, attributes)

    def _on_every_span(self) -> dict[str, str | bool]:
        turn, scope = self.turn, self.turn.audience.scope
        return {
            "langfuse.trace.name": "answer",
            "user.id": turn.person_id,
            "session.id": digest(f"{scope.org}:{self.conversation}"),  # a client may have named it
            "langfuse.trace.metadata.org": scope.org,
            "langfuse.trace.metadata.platform": turn.message.place.platform,
            "langfuse.trace.metadata.language": turn.language,
            "langfuse.trace.metadata.answered_by": turn.answer.answered_by,
        }

    def _of_answer(self) -> dict[str, str | bool]:
        answer = self.turn.answer
        queries = [
            {"sql": self._sql(each.result.sql), "rows": len(each.result.rows)} for each in answer.listings
        ]
        return {
            "langfuse.internal.is_app_root": True,
            f"{_OBSERVATION}.type": "agent",
            f"{_OBSERVATION}.input": self._text(self.turn.message.text),
            f"{_OBSERVATION}.output": self._text(answer.text),
            f"{_OBSERVATION}.level": "WARNING" if answer.answered_by == "none" else "",
            f"{_OBSERVATION}.metadata.queries": json.dumps(queries, ensure_ascii=False) if queries else "",
        }

    def _of_step(self, step: Step) -> dict[str, str | bool]:
        attributes: dict[str, str | bool] = {
            f"{_OBSERVATION}.output": self._text(step.output),
            f"{_OBSERVATION}.level": "ERROR" if step.failed else "",
            f"{_OBSERVATION}.metadata.skill": step.skill,
        }
        if step.kind == "tool":
            return attributes | {
                f"{_OBSERVATION}.type": "tool",
                f"{_OBSERVATION}.input": self._arguments(step),
            }
        return attributes | {
            f"{_OBSERVATION}.type": "generation",
            f"{_OBSERVATION}.model.name": step.name,
            f"{_OBSERVATION}.usage_details": json.dumps({"input": step.tokens_in, "output": step.tokens_out}),
        }

    def _name(self, step: Step) -> str:
        """The model can call any name, a customer's too, but only a real one succeeds."""
        if step.kind == "model":
            return "model"
        is_real = not step.failed or step.name in agent_sentences("en").entry("steps")
        return step.name if is_real or not self.masked else "tool"

    def _arguments(self, step: Step) -> str:
        if not self.masked:
            return step.input
        try:
            return json.dumps({"sql": self._sql(str(json.loads(step.input)["sql"]))})
        except (ValueError, KeyError):  # cut short, or no query
            return MASKED

    def _text(self, text: str) -> str:
        return MASKED if self.masked and text else text

    def _sql(self, sql: str) -> str:
        return shape_of(sql, self.crm.catalog, self.crm.database.dialect) if self.masked else sql


def _laid_out(steps: Sequence[Step]) -> Iterator[tuple[Step, float]]:
    """Each with its start. The tools that one model call asks for run side by side, and the next waits."""
    asked = busy_until = 0.0
    for step in steps:
        start = busy_until if step.kind == "model" else asked
        yield step, start
        busy_until = max(busy_until, start + step.seconds)
        asked = busy_until if step.kind == "model" else asked
