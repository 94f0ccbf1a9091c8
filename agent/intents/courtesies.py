"""Where the polite words around a message end, and what it asks begins."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from agent.intents.templates import Grammar, ways_to_say
from agent.intents.tokens import Phrase, tidy, tokens_and_marks_of, words_of
from agent.text.language import LANGUAGES, Language, read_yaml

TEXT = "text"  # the slot for someone's own words: it is kept as typed, and a closing "thanks" stays in it

_OPENINGS = ("openings", "asking", "joiners", "loose_greetings", "loose_openings", "loose_asking")
_ENDINGS = ("endings", "pleas", "loose_endings", "loose_tags")
_MARKS: dict[Phrase, str] = {(each,): "mark" for each in ",.!?。~/"}
_LONGEST = 4  # tokens in a courtesy
_INSIDE_A_WORD = re.compile(r"(?<=[A-Za-z\d_/@-])(?<!^/)(?!\d+[^ -~])[A-Za-z\d_@-]")  # "Acme3月" is two


def courtesy_parts(language: Language) -> dict[str, str]:
    return dict(read_yaml(Path(__file__).with_name(f"{language}.yml"))["courtesies"])


@cache
def courtesies(*kinds: str) -> dict[Phrase, str]:
    """The phrases of these kinds, in either language, each with its kind."""
    return {
        phrase: kind
        for language in LANGUAGES
        for kind, written in courtesy_parts(language).items()
        if kind in kinds
        for phrase in ways_to_say(Grammar(courtesy_parts(language)).read(written), words_of)
    }


class Message:
    """A message as tokens. Places are counted in tokens.

    A phrase may begin at any of `starts` and stop at any of `ends`. A slot could hold anything, so beside one
    a word is a courtesy only if it can hardly be more: slots lie between `first` and `last`.
    """

    def __init__(self, typed: str, *, may_be_a_question: bool) -> None:
        self._typed = " ".join(typed.split())
        letters = [each if each.isascii() else tidy(each) for each in self._typed]
        self._origins = [at for at, each in enumerate(letters) for _ in each] + [len(letters)]
        self.text = "".join(letters)
        self.tokens = tokens_and_marks_of(self.text)
        self.words = tuple(token.word for token in self.tokens)
        self.is_blank = all((word,) in _MARKS for word in self.words)

        openings = self._courtesies_from(0, +1, courtesies(*_OPENINGS))
        asks = not {"asking", "loose_asking"}.isdisjoint(openings.values())
        # "忘了吗" asks whether it was forgotten, and "能忘了吗" that it be.
        kinds = (*_ENDINGS, "particles") if asks or may_be_a_question else _ENDINGS
        endings = self._courtesies_from(len(self.words), -1, courtesies(*kinds))
        self.is_put_as_a_question = asks or "loose_tags" in endings.values()
        self.starts, self.ends = sorted(openings), frozenset(endings)
        self.first = max(
            at for at, kind in openings.items() if kind == "edge" or self._opens_surely(at, kind)
        )
        sure = {at: kind for at, kind in endings.items() if kind == "edge" or self._ends_surely(at, kind)}
        self._last = min(sure)
        self._last_of_text = min(at for at, kind in sure.items() if kind != "endings")

    def last(self, slot: str) -> int:
        return self._last_of_text if slot == TEXT else self._last

    def offset(self, at: int) -> int:
        return self.tokens[at].start if at < len(self.tokens) else len(self.text)

    def typed(self, start: int, end: int) -> str:
        """What stood between these offsets of `text` before it was tidied."""
        return self._typed[self._origins[start] : self._origins[end]].strip()

    def splits_a_word(self, at: int) -> bool:
        return bool(_INSIDE_A_WORD.match(self.text, self.offset(at)))

    def past_an_aside(self, at: int) -> int:
        """Such as the 一下 that softens any verb."""
        ends = self._next(at, +1, courtesies("asides"))
        return next((end for end, _ in ends if not self._is_inseparable(end)), at)

    def _courtesies_from(self, edge: int, step: int, phrases: dict[Phrase, str]) -> dict[int, str]:
        """Each place that they reach from the edge, with the kind of the last one passed."""
        reached, waiting, phrases = {edge: "edge"}, [edge], phrases | _MARKS
        while waiting:
            for at, kind in self._next(waiting.pop(), step, phrases):
                if at not in reached and not self.splits_a_word(at):
                    reached[at] = kind
                    waiting.append(at)
        return reached

    def _next(self, at: int, step: int, phrases: dict[Phrase, str]) -> Iterator[tuple[int, str]]:
        for to in range(at + step, at + step * (_LONGEST + 1), step):
            words = self.words[min(at, to) : max(at, to)] if 0 <= to <= len(self.words) else ()
            if words in phrases:
                yield to, phrases[words]

    def _opens_surely(self, at: int, kind: str) -> bool:
        if kind == "mark" and at == 1:
            return False  # ".NET"
        is_denied = any(self._next(at, +1, courtesies("negations")))
        return not (is_denied or kind.startswith("loose") or self._is_a_name(at - 1))

    def _ends_surely(self, at: int, kind: str) -> bool:
        return not (kind.startswith("loose") or self._is_a_name(at) or self._is_inseparable(at))

    def _is_inseparable(self, at: int) -> bool:
        return self.words[at - 1 : at + 1] in courtesies("inseparable")

    def _is_a_name(self, at: int) -> bool:
        """As in "Yes Please Ltd", unless every word has a capital."""
        return self.text[self.offset(at)].isupper() and not (self.text.isupper() or self.text.istitle())
