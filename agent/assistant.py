"""Answers a question: by a saved question if one fits, else by the model, else with an honest no."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Protocol
from weakref import WeakValueDictionary

from sqlalchemy import Engine

from agent.crm.saved import SavedQuestions
from agent.errors import ModelFailed, OverBudget, Stopped
from agent.events import Answer, Asker, Choice, Question, Ran, Report
from agent.language import agent_sentences
from agent.threads import Exchange, Thread

log = logging.getLogger(__name__)


class Loop(Protocol):
    """`agent.graph.ModelLoop`, which takes seconds to import and so is loaded only when there is a model."""

    async def answer(
        self, question: Question, asker: Asker, thread: Thread, earlier: Sequence[Exchange], report: Report
    ) -> Answer: ...

    async def checkpoint(self, question: Question, thread: Thread) -> str | None: ...


class Assistant:
    def __init__(self, saved: SavedQuestions, state: Engine, loop: Loop | None = None) -> None:
        self.saved = saved
        self._state = state
        self._loop = loop
        self._turn_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @property
    def has_model(self) -> bool:
        return self._loop is not None

    async def ask(self, question: Question, asker: Asker, report: Report = lambda _: None) -> Answer:
        """Progress is reported only while the model works: a saved question is answered at once."""
        thread = Thread(self._state, asker.scope, question.thread)
        # A conversation that was moved to a DM can be continued from two places at once.
        async with self._turn_locks.setdefault(thread.id, asyncio.Lock()):
            return await self._answer(question, asker, thread, report)

    async def _answer(self, question: Question, asker: Asker, thread: Thread, report: Report) -> Answer:
        earlier = await asyncio.to_thread(thread.before, question)
        if question.opening and not earlier:
            prompt = Question("opening", question.thread, agent_sentences(asker.language)("opening"))
            await asyncio.to_thread(thread.record, prompt, question.opening)
            earlier = [Exchange(prompt.text, question.opening, None)]
        previous = earlier[-1].answer if earlier else None
        answer = await asyncio.to_thread(self.saved.answer, question.text, asker, previous)
        for listing in answer.listings if answer else ():
            question.ran.append(Ran(listing.result.sql, len(listing.result.rows)))
        checkpoint = None
        if answer is None and self._loop:
            answer = await self._ask_model(self._loop, question, asker, thread, earlier, report)
            checkpoint = await self._loop.checkpoint(question, thread)
        answer = answer or await self._decline("no_model", question, asker)
        await asyncio.to_thread(thread.record, question, answer, checkpoint)
        return answer

    async def _ask_model(
        self,
        loop: Loop,
        question: Question,
        asker: Asker,
        thread: Thread,
        earlier: Sequence[Exchange],
        report: Report,
    ) -> Answer:
        try:
            return await loop.answer(question, asker, thread, earlier, report)
        except Stopped:
            return Answer(agent_sentences(asker.language)("stopped"), "none")
        except ModelFailed as failure:
            log.warning("The model gave no answer: %s", failure)
            reason = "over_budget" if isinstance(failure, OverBudget) else "model_failed"
            return await self._decline(reason, question, asker)

    async def _decline(self, reason: str, question: Question, asker: Asker) -> Answer:
        say = agent_sentences(asker.language)
        nearest = await asyncio.to_thread(self.saved.nearest, question.text, asker)
        text = say("instead", reason=say(reason)) if nearest else say(reason)
        return Answer(text, "none", choices=tuple(Choice(each, each) for each in nearest))
