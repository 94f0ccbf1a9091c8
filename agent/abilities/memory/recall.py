"""One question's use of its asker's memory. Every memory that is read, ours or not, passes `_allowed`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from itertools import chain, zip_longest
from typing import TYPE_CHECKING

from agent.abilities.memory import sentences
from agent.abilities.memory.likeness import most_like
from agent.abilities.memory.memory import MAX_TEXT, Kind, Memory, clip
from agent.abilities.memory.store import MAX_MEMORIES, Memories, memory_id
from agent.abilities.memory.subjects import named_in, still_visible, words_of
from agent.abilities.memory.summaries import Summaries
from agent.conversation.ability import Asked
from agent.conversation.events import Answer
from agent.conversation.threads import DOCUMENTS, RecordIds, together
from agent.core.errors import InputRefused
from agent.core.scope import Scope
from agent.crm.reader import Crm
from agent.text.quotes import own_words

if TYPE_CHECKING:
    from agent.abilities.memory.outside import MemorySystem
    from agent.abilities.memory.profiles import ProfileCache

MAX_ORIGINAL = 4_000
_PROFILE = 20


class Unreachable(Exception):
    """The Memory System gave no usable reply."""


class Recall:
    def __init__(
        self,
        asked: Asked,
        room: str | None,
        crm: Crm,
        outside: "MemorySystem | None",
        cache: "ProfileCache | None",
    ) -> None:
        self.asked, self.room, self.outside = asked, room, outside
        self.say = sentences(asked.asker.language)
        self.lacked: tuple[str, ...] = ()  # for the person
        self._asker, self._crm, self._cache = asked.asker, crm, cache
        self._whose = (asked.thread.org, asked.asker.person.id)
        self._stored = Memories(asked.thread.engine, *self._whose)
        self._summaries = Summaries(asked.thread.engine, asked.thread.org)

    def kept(self) -> list[Memory]:
        """Our own, newest first. The conversation under way is not yet a memory."""
        return self._allowed(self._candidates())

    def profile(self) -> list[Memory]:
        own = self._stored.of_kind("preference")
        ids = sorted(each.id for each in own)
        profile = self._cache.get(*self._whose, ids) if self._cache else None
        if profile is None:
            profile = own + self._from_outside(lambda system: system.profile(*self._whose))
            if self._cache and not self.lacked:
                self._cache.put(*self._whose, ids, profile)
        return self._allowed(profile)[:_PROFILE]

    def search(self, query: str, limit: int) -> list[Memory]:
        """The best of ours and of the Memory System's, by turns."""
        theirs = self._from_outside(lambda system: system.similar(query, self._asker, self.room, limit))
        ours = most_like(query, self._candidates())
        return self._allowed(filter(None, chain(*zip_longest(ours, theirs))))[:limit]

    def original(self, wanted: str) -> list[Memory]:
        """That memory, with what it was made from as its text."""
        if own := next((each for each in self.kept() if each.id == wanted), None):
            lines = self._summaries.lines(own.learned_in) if own.kind == "summary" else []
            text = "\n".join(f"{asked} → {answered}" for _, asked, answered in lines)
            return [replace(own, text=text[-MAX_ORIGINAL:] or own.text)]
        return self._allowed(
            self._from_outside(lambda system: system.original(wanted, self._asker, self.room))
        )[:1]

    def shown(self, memories: list[Memory]) -> list[Memory]:
        """For those that the model is given: their sources count as read in this thread too."""
        for memory in memories:
            self.asked.thread.has_drawn_on(memory.records)
        return memories

    def note(self, words: str) -> Memory:
        """The person's own words. Those about no record in particular hold everywhere."""
        records = named_in(words, self._crm, self._asker)
        return self._add("conclusion" if records else "preference", words, Scope.of(self._whose[0]), records)

    def conclude(self, text: str, so_far: Answer) -> Memory:
        """The model's words, which could come from anything in the Scope that it has read."""
        read = [
            *((each.question, each.answer) for each in self.asked.earlier),
            (self.asked.question.text, so_far),
        ]
        sources = "\n".join((text, *(words_of(*each) for each in reversed(read))))
        records = together(named_in(sources, self._crm, self._asker), self.asked.thread.read())
        return self._add("conclusion", text, self._asker.scope, records)

    def tell(self) -> list[Memory]:
        """What this question added, which counts from now on: the caller shows it to the person."""
        told = self._stored.tell(self.asked.thread.id, self.asked.question.id, self.asked.question.at)
        if told:
            self._changed()
        return told

    def begin(self) -> None:
        self._summaries.begin(self.asked.thread.id, self._asker.person.id)

    def summarise(self, answer: Answer) -> None:
        question, thread = self.asked.question, self.asked.thread
        summary = self._memory(memory_id(thread.id), "summary", "", self._asker.scope, thread.read())
        made = (each.title for each in answer.artifacts)
        line = (
            question.id,
            clip(own_words(question.text)),
            clip(" · ".join((answer.text.replace("**", ""), *made))),
        )
        self._summaries.extend(summary, line)

    def forget(self, forgotten: Memory) -> None:
        self._stored.forget([forgotten], self.asked.thread.id)
        self._changed()

    def forget_everything(self) -> None:
        self.begin()
        self._stored.forget_everything()
        self._changed()

    def _candidates(self) -> list[Memory]:
        here = memory_id(self.asked.thread.id)
        stored = self._stored.of_kind("preference", "conclusion", "summary")
        return [each for each in stored if each.id != here and each.may_reach(self._asker, self.room)]

    def _allowed(self, memories: Iterable[Memory]) -> list[Memory]:
        withheld = cache(lambda document: self.asked.thread.withheld({DOCUMENTS: [document]}))
        reaching = (
            each
            for each in memories
            if each.may_reach(self._asker, self.room)
            and not any(map(withheld, each.records.get(DOCUMENTS, ())))
        )
        return list(still_visible(reaching, self._crm, self._asker))

    def _from_outside(self, fetch: Callable[["MemorySystem"], list[Memory]]) -> list[Memory]:
        try:
            return fetch(self.outside) if self.outside and not self.lacked else []
        except Unreachable:
            self.lacked = (self.say("lacked.memories"),)
            return []

    def _add(self, kind: Kind, text: str, scope: Scope, records: RecordIds) -> Memory:
        if len(text) > MAX_TEXT:
            raise InputRefused(self.say("too_long", limit=MAX_TEXT))
        same = memory_id(self._whose, self.room, scope.fingerprint, clip(text).casefold())
        memory = self._memory(same, kind, clip(text), scope, records)
        if not self._stored.add(memory, self.asked.question.id):
            raise InputRefused(self.say("full", limit=MAX_MEMORIES))
        return memory

    def _memory(self, key: str, kind: Kind, text: str, scope: Scope, records: RecordIds) -> Memory:
        at, thread = self.asked.question.at, self.asked.thread.id
        return Memory(key, self._asker.person.id, kind, text, at, self.room, scope, records, thread)

    def _changed(self) -> None:
        if self._cache:
            self._cache.drop(*self._whose)
