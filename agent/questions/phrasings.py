"""From phrasings such as `[how many] (won | sold) deals {stage}` to the sets of concepts that they allow."""

import re
from collections.abc import Iterator
from datetime import date
from typing import get_args

from agent.intents.tokens import joined
from agent.questions.periods import Calendar
from agent.questions.request import Audience, Slot
from agent.questions.vocabulary import Phrase, Sentence, Vocabulary

MAX_WAYS = 5_000

_SYNTAX = re.compile(r"([\[\]()|]|\{\w*\})")
_SAY_NOTHING = {*get_args(Audience), "by", "did", "and", "it", "then"}
_STAND_FOR = {"first": "top", "how": "glance"}
_OWN = "="  # starts a concept that is just a phrasing's own words


class Phrasings:
    """Reads phrasings, and collects the words in them that the vocabulary lacks."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._read: dict[str, Phrase] = {}
        self.own_words: dict[Phrase, tuple[str, ...]] = {}

    def ways(self, phrasing: str) -> Iterator[tuple[Phrase, frozenset[str]]]:
        """Each way to say it: its concepts, and the slots that must then be filled."""
        while group := re.search(r"<([^<>]*)>", phrasing):
            if group[1] not in self._vocabulary.groups:
                raise ValueError(
                    f"there is no group {group[0]}; choose from {', '.join(self._vocabulary.groups)}"
                )
            phrasing = phrasing.replace(group[0], f"({self._vocabulary.groups[group[1]]})")
        parts = [part.strip() for part in _SYNTAX.split(phrasing) if part.strip()]
        for way in self._choice(parts, None, phrasing):
            slots = frozenset(part[1:-1] for part in way if part.startswith("{"))
            yield tuple(part for part in way if not part.startswith("{")), slots

    def _choice(self, parts: list[str], closing: str | None, phrasing: str) -> list[Phrase]:
        done: list[Phrase] = [()] if closing == "]" else []
        ways: list[Phrase] = [()]
        while (part := parts.pop(0) if parts else None) != closing:
            if part is None or part in ")]":
                raise ValueError(f"the brackets in {phrasing!r} do not match")
            if part == "|":
                done, ways = done + ways, [()]
                continue
            closer = {"(": ")", "[": "]"}.get(part)
            endings = self._choice(parts, closer, phrasing) if closer else [self._concepts(part)]
            if len(ways) * len(endings) > MAX_WAYS:
                raise ValueError(f"{phrasing!r} can be said in over {MAX_WAYS:,} ways; split it")
            ways = list(dict.fromkeys(way + ending for way in ways for ending in endings))
        return done + ways

    def _concepts(self, part: str) -> Phrase:
        if part.startswith("{"):
            if part[1:-1] not in get_args(Slot):
                raise ValueError(f"there is no slot {part}; choose from {', '.join(get_args(Slot))}")
            return (part,)
        if part not in self._read:
            self._read[part] = tuple(each for each in self._spell(part) if each not in _SAY_NOTHING)
        return self._read[part]

    def _spell(self, part: str) -> Iterator[str]:
        sentence, at = Sentence(part, self._vocabulary, Calendar(date(2000, 1, 1))), 0
        for piece in sentence.cover(0, len(sentence)) or sentence.known():
            if piece.kind == "period":
                raise ValueError(
                    f"{part!r} names a period; leave it out, and set `period` if it is the usual one"
                )
            if piece.kind == "words":
                yield from self._own(sentence.words[at : piece.start])
                yield from (_STAND_FOR.get(concept, concept) for concept in piece.value)
                at = piece.end
        yield from self._own(sentence.words[at:])

    def _own(self, words: Phrase) -> Phrase:
        return self.own_words.setdefault(words, (_OWN + joined(words),)) if words else ()


def key_of(concepts: Phrase) -> Phrase:
    """Order is free among words that we know. It may matter for others: "calls but no tasks"."""
    return concepts if any(each.startswith(_OWN) for each in concepts) else tuple(sorted(set(concepts)))
