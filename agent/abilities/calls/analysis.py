"""Has a model review calls. Each is saved as it finishes, so a run that is cut short can be run again."""

import asyncio
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from string import Template
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage
from sqlalchemy import RowMapping

from agent.abilities.calls.findings import SKILLS, TASKS, Findings, object_in
from agent.abilities.calls.reader import sentences
from agent.abilities.calls.store import CallStore
from agent.abilities.calls.transcript import in_parts
from agent.core.errors import InputRefused, ModelFailed
from agent.core.model import ModelSettings
from agent.loop.providers import chat_model
from agent.text.language import Language

GIVE_UP_AFTER = 3  # calls in a row for which the endpoint failed

_PROMPT = Template(Path(__file__).with_name("analysis.md").read_text("utf-8"))
_AGAIN = "That was not one whole JSON object of the form given. Send only that object, with fewer items."


@dataclass(frozen=True)
class Outcome:
    call_id: str
    kept: int = 0
    dropped: int = 0
    failure: str | None = None


class CallAnalysis:
    def __init__(
        self, store: CallStore, settings: ModelSettings, part_characters: int, clock: Callable[[], datetime]
    ) -> None:
        self._store, self._part_characters, self._clock = store, part_characters, clock
        first, *others = (
            chat_model(settings, name).with_retry(
                stop_after_attempt=settings.retries + 1,
                exponential_jitter_params={"initial": settings.retry_seconds},
            )
            for name in filter(None, (settings.name, settings.fallback))
        )
        self._model = first.with_fallbacks(others)
        self._failures_in_a_row = 0

    async def run(self, calls: Sequence[RowMapping], report: Callable[[Outcome], None], at_once: int) -> None:
        waiting = iter(calls)

        async def work() -> None:
            while self._failures_in_a_row < GIVE_UP_AFTER and (call := next(waiting, None)):
                try:
                    report(await self._analyse(call))
                except (ModelFailed, InputRefused) as failure:
                    report(Outcome(call["id"], failure=str(failure)))

        await asyncio.gather(*(work() for _ in range(at_once)))

    async def _analyse(self, call: RowMapping) -> Outcome:
        lines = self._store.lines(call["id"])
        language = _spoken("".join(line.text for line in lines))
        parts, findings = in_parts(lines, self._part_characters), Findings()
        for number, part in enumerate(parts, 1):
            instructions = _PROMPT.substitute(
                extent=f"part {number} of {len(parts)} of its transcript" if parts[1:] else "its transcript",
                points=max(1, 4 // len(parts)),
                tasks=", ".join(TASKS),
                skills=", ".join(SKILLS),
                language={"en": "English", "zh": "Simplified Chinese"}[language],
            )
            said = json.dumps(list(map(str, part)), ensure_ascii=False, indent=0)
            findings.add(await self._review([SystemMessage(instructions), HumanMessage(said)]), part)
        if findings.dropped and not findings:
            raise ModelFailed(f"None of the model's {findings.dropped} findings quoted the transcript.")
        day = call["started_at"] and call["started_at"].date()
        rows = findings.rows(call["opportunity_id"], day, sentences(language))
        self._store.save_analysis(call, rows, self._clock().astimezone(UTC).replace(tzinfo=None))
        return Outcome(call["id"], len(findings), findings.dropped)

    async def _review(self, messages: list[AnyMessage]) -> dict[str, Any]:
        reply = await self._ask(messages)
        found = object_in(reply) or object_in(
            await self._ask([*messages, AIMessage(reply[:2000] or "…"), HumanMessage(_AGAIN)])
        )
        if found is None:
            raise ModelFailed("The model twice replied with something other than the JSON asked for.")
        return found

    async def _ask(self, messages: list[AnyMessage]) -> str:
        try:
            reply = await self._model.ainvoke(messages)
        except Exception as error:  # an endpoint can send anything, and its SDK can raise anything
            self._failures_in_a_row += 1
            raise ModelFailed(f"The model failed: {type(error).__name__}: {str(error)[:200]}") from error
        self._failures_in_a_row = 0
        return str(reply.text)


def _spoken(text: str) -> Language:
    return "zh" if 5 * sum("\u3400" <= character <= "\u9fff" for character in text) > len(text) else "en"
