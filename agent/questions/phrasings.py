"""From phrasings such as `[how many] (won | sold) deals {stage}` to the sets of concepts that they allow."""

from collections.abc import Iterator
from datetime import date
from typing import get_args

from agent.intents.templates import Grammar, ways_to_say
from agent.intents.tokens import Phrase, joined
from agent.questions.periods import Calendar
from agent.questions.request import Audience, Slot
from agent.questions.vocabulary import Sentence, Vocabulary

_SLOTS = get_args(Slot)
_SAY_NOTHING = {*get_args(Audience), "by", "did", "and", "it", "then"}
_STAND_FOR = {"first": "top", "how": "glance"}
_OWN = "="  # starts a concept that is just a phrasing's own words


class Phrasings:
    """Reads phrasings, and collects the words in them that the vocabulary lacks."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._grammar = Grammar(vocabulary.groups)
        self._read: dict[str, Phrase] = {}
        self.own_words: dict[Phrase, tuple[str, ...]] = {}

    def ways(self, phrasing: str) -> Iterator[tuple[Phrase, frozenset[str]]]:
        """Each way to say it: its concepts, and the slots that must then be filled."""
        for way in ways_to_say(self._grammar.read(phrasing), self._concepts):
            slots = frozenset(part[1:-1] for part in way if part.startswith("{"))
            if unknown := slots.difference(_SLOTS):
                raise ValueError(f"there is no slot {{{min(unknown)}}}; choose from {', '.join(_SLOTS)}")
            yield tuple(part for part in way if not part.startswith("{")), slots

    def _concepts(self, part: str) -> Phrase:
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
