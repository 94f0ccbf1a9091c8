"""Answers a question: by a saved question if one fits, else by the model, else with an honest no."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import Engine

from agent.conversation.ability import Ability, Asked, overrides_by
from agent.conversation.events import Answer, Asker, Choice, Question, Report
from agent.conversation.prompt_overrides import PromptOverrides
from agent.conversation.threads import Exchange, RecordIds, Thread
from agent.core.errors import ModelFailed, OverBudget, TooLong
from agent.questions import SavedQuestions
from agent.text.language import agent_sentences

if TYPE_CHECKING:  # it takes seconds to import, and so is loaded only when there is a model
    from agent.loop.graph import ModelLoop

log = logging.getLogger(__name__)

_A = TypeVar("_A", bound=Ability)


class Assistant:
    def __init__(
        self,
        saved: SavedQuestions,
        state: Engine,
        loop: "ModelLoop | None" = None,
        abilities: Sequence[Ability] = (),
    ) -> None:
        self.saved = saved
        self._abilities = abilities
        self._state = state
        self._loop = loop
        self._turn_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @property
    def has_model(self) -> bool:
        return self._loop is not None

    @property
    def overrides(self) -> PromptOverrides:
        return overrides_by(self._abilities)

    def find(self, kind: type[_A]) -> _A | None:
        """For an ability that may be off."""
        return next((each for each in self._abilities if isinstance(each, kind)), None)

    def ability(self, kind: type[_A]) -> _A:
        return next(each for each in self._abilities if isinstance(each, kind))

    async def ask(self, question: Question, asker: Asker, report: Report = lambda _: None) -> Answer:
        """Progress is reported only while the model works: a saved question is answered at once."""
        # A conversation that was moved to a DM can be continued from two places at once.
        async with self._turn_locks.setdefault(question.thread, asyncio.Lock()):
            asked, answer = await asyncio.to_thread(self._without_model, question, asker)
            checkpoint = None
            if answer is None and self._loop and question.may_use_model:
                answer = await self._ask_model(self._loop, asked, report)
                checkpoint = await self._loop.checkpoint(asked)
            if answer is None:
                reason = "tokens_spent" if self._loop else "no_model"
                answer = await asyncio.to_thread(self._unaided, reason, asked)
            return await asyncio.to_thread(self._finish, asked, answer, checkpoint)

    def _without_model(self, question: Question, asker: Asker) -> tuple[Asked, Answer | None]:
        def withheld(read: RecordIds) -> bool:
            return any(each.withholds(read, asker) for each in self._abilities)

        thread = Thread.open(self._state, asker, question.thread, withheld)
        earlier = thread.before(question)
        if question.opening and not earlier:
            prompt = agent_sentences(asker.language)("opening")
            thread.record(replace(question, id="opening", text=prompt), question.opening, asker)
            earlier = [Exchange(prompt, question.opening, None)]
        asked = Asked(question, asker, thread, earlier)
        if question.resumes:
            return asked, None
        answer = next(filter(None, (each.answer(asked) for each in self._abilities)), None)
        return asked, _audited(question, answer or self.saved.answer(question.text, asker, asked.previous))

    async def _ask_model(self, loop: "ModelLoop", asked: Asked, report: Report) -> Answer:
        try:
            return await loop.answer(asked, report)
        except ModelFailed as failure:
            log.warning("The model gave no answer: %s", failure)
            reason = {OverBudget: "over_budget", TooLong: "too_long"}.get(type(failure), "model_failed")
            return await asyncio.to_thread(self._unaided, reason, asked)

    def _unaided(self, reason: str, asked: Asked) -> Answer:
        say = agent_sentences(asked.asker.language)
        of_records = self.saved.about_records(asked.question.text, asked.asker)
        offered = filter(None, (each.answer_unaided(asked) for each in self._abilities))
        found = next((each for each in offered if not (of_records and _only_quotes(each))), None)
        if found := _audited(asked.question, found):
            return found if reason == "no_model" else replace(found, notes=(say(reason), *found.notes))
        nearest = self.saved.nearest(asked.question.text, asked.asker)
        why = of_records.explained(say(reason)) if of_records else say(reason)
        text = say("instead", reason=why) if nearest else why
        return Answer(text, "none", choices=tuple(Choice(each, each) for each in nearest))

    def _finish(self, asked: Asked, answer: Answer, checkpoint: str | None) -> Answer:
        asked.thread.has_read(each.document for each in answer.citations)
        if asked.thread.follows_a_withdrawal:
            withdrawn = agent_sentences(asked.asker.language)("withdrawn")
            answer = replace(answer, notes=(*answer.notes, withdrawn))
        for ability in self._abilities:
            answer = ability.finish(asked, answer)
        asked.thread.record(asked.question, answer, asked.asker, checkpoint)
        return answer


def _only_quotes(answer: Answer) -> bool:
    return not answer.listings and any(each.kind == "document" for each in answer.citations)


def _audited(question: Question, answer: Answer | None) -> Answer | None:
    if answer:
        question.audit(*(listing.result for listing in answer.listings))
    return answer
