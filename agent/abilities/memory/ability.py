"""Long-term memory, as it joins a turn."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from agent.abilities.memory.memory import clip
from agent.abilities.memory.recall import Recall
from agent.abilities.memory.requests import LISTED, obey, obey_loosely
from agent.conversation.ability import Ability, Asked, Background, Tools
from agent.conversation.events import Answer
from agent.crm.reader import Crm

if TYPE_CHECKING:
    from agent.abilities.memory.outside import MemorySystem
    from agent.abilities.memory.profiles import ProfileCache

_RELATED = 3


@dataclass(frozen=True)
class LongTermMemory(Ability):
    crm: Crm
    room_of: Callable[[str], str]  # the room that a conversation is held in
    outside: "MemorySystem | None" = None
    cache: "ProfileCache | None" = None

    def recall(self, asked: Asked) -> Recall:
        room = None if asked.asker.private else self.room_of(asked.question.thread)
        return Recall(asked, room, self.crm, self.outside, self.cache)

    def tools(self) -> Tools:
        from agent.abilities.memory.tools import memory_tools

        return memory_tools(self.recall)

    def answer(self, asked: Asked) -> Answer | None:
        return obey(self.recall(asked))

    def answer_unaided(self, asked: Asked) -> Answer | None:
        return obey_loosely(self.recall(asked))

    def background(self, asked: Asked) -> Background:
        recall = self.recall(asked)
        if not asked.earlier:
            recall.begin()
        profile = recall.profile()
        related = [
            each for each in recall.search(clip(asked.question.text), 2 * _RELATED) if each not in profile
        ]
        facts = {
            "preferences": [each.text for each in profile],
            "earlier_work": [
                [str(each.learned_at.date()), each.text] for each in recall.shown(related[:_RELATED])
            ],
        }
        return Background(facts, recall.lacked)

    def finish(self, asked: Asked, answer: Answer) -> Answer:
        """The person is told here and not by the tool, since the model may fail or be stopped after it."""
        recall = self.recall(asked)
        told = recall.tell()
        if LISTED in answer.follow_up:
            return answer
        if answer.answered_by != "none":
            recall.summarise(answer)
        return replace(answer, notes=(*answer.notes, *(recall.say("told", text=each.text) for each in told)))
