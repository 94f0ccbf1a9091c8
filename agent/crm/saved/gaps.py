"""The stretch of a question that is left when all else is understood, and which may be a name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from agent.crm.customers import How
from agent.crm.saved.request import Named, Slot
from agent.crm.saved.tokens import is_han, joined
from agent.crm.saved.vocabulary import Piece, Sentence, built_in_vocabulary

_LONGEST_NAME = 40  # tokens
_NOUNS: dict[tuple[str, ...], Slot] = {("customer",): "customer", ("deal",): "opportunity"}
_TAG = re.compile(r"\s*(#[0-9a-f]{6})$")
_QUOTES = ('""', "“”", "「」", "''")


@dataclass(frozen=True)
class Gap:
    sentence: Sentence
    start: int
    end: int
    before: tuple[Piece, ...]
    after: tuple[Piece, ...]
    noun: Slot | None = None  # "customer Acme" and "the Acme deal" say what kind of name it is

    def __len__(self) -> int:
        return self.end - self.start

    @property
    def name(self) -> str:
        return _TAG.sub("", self._typed)

    @property
    def is_known(self) -> bool:
        return self.sentence.cover(self.start, self.end) is not None and not any(
            map(str.isdigit, self._words)
        )

    @property
    def is_capitalised_word(self) -> bool:
        pieces = self.sentence.cover(self.start, self.end) or ()
        is_plain = all(piece.kind == "words" for piece in pieces)
        return self.start > 0 and len(self._typed) > 1 and self._typed.istitle() and is_plain

    @property
    def is_surely_a_name(self) -> bool:
        """So that "there is no such name" is the honest answer, rather than leaving it to the model."""
        if self.is_known or len(self) > 12 or self._has(built_in_vocabulary().warnings):
            return False
        text, tokens = self.sentence.text, self.sentence.tokens
        around = text[: tokens[self.start].start][-1:] + text[tokens[self.end - 1].end :][:1]
        is_title = self._typed.istitle() and len(self) <= 4 and self._typed.isascii()
        return bool(
            around in _QUOTES
            or _TAG.search(self._typed)
            or (
                is_title
                and self.noun
                and self._word(self.start - 1) in ("customer", "account", "client", "户")
            )
            or (is_title and joined(self.sentence.words[self.end :]) == "at a glance")
            or (is_title and self._word(self.start - 1) in ("did", "has") and self.after)
            or (is_title and len(self) == 2 and self._word(self.end) in ("'s", "的", "赢"))
            or (is_title and len(self) == 2 and self.start == 0 and is_han(self._word(self.end)))
        )

    def may_be_misspelt(self, warnings: frozenset[str]) -> bool:
        """Not "in Europe", nor "not Acme", whatever the customers are called."""
        return not (self.is_known or self._has(warnings) or self._word(self.start - 1) == "in")

    def may_match(self, how: How) -> bool:
        """The "global" of "global revenue" is not short for Global Foods."""
        if how == "pinyin" or is_han(self._words[0]) or self.noun:
            return True
        following = self.after[0] if self.after else None
        describes = following and following.kind == "words" and following.value not in ((), ("glance",))
        is_english = not is_han(self._word(self.end))
        is_marked = self.start > 0 and (
            self._typed[0].isupper() or self._word(self.start - 1) in ("did", "is")
        )
        return not (describes and is_english) or is_marked

    def accepted(self, found: Sequence[Named]) -> list[Named]:
        """Those that the tag points to, if there is one. A symbol that the name lacks is a word unread."""
        tag = _TAG.search(self._typed)
        symbols = [word for word in self._words if len(word) == 1 and not word.isalnum() and word != "&"]
        return [
            named
            for named in found
            if (not tag or tag[1] == named.tag) and all(symbol in named.name + named.id for symbol in symbols)
        ]

    @property
    def _typed(self) -> str:
        return self.sentence.typed(self.start, self.end)

    @property
    def _words(self) -> tuple[str, ...]:
        return self.sentence.words[self.start : self.end]

    def _word(self, at: int) -> str:
        return self.sentence.words[at] if 0 <= at < len(self.sentence) else ""

    def _has(self, warnings: frozenset[str]) -> bool:
        text = joined(self._words)
        return any(each in text if is_han(each) else each in self._words for each in warnings)


def gaps_in(sentence: Sentence) -> Iterator[Gap]:
    size = len(sentence)
    endings = {end: after for end in range(1, size + 1) if (after := sentence.cover(end, size)) is not None}
    for start in range(size):
        if (before := sentence.cover(0, start)) is None:
            continue
        for end, after in endings.items():
            if 0 < end - start <= _LONGEST_NAME and sentence.words[start] != "'s":
                gap = Gap(sentence, start, end, before, after)
                yield gap
                if before and before[-1].kind == "words" and before[-1].value in _NOUNS:
                    yield replace(gap, before=before[:-1], noun=_NOUNS[before[-1].value])
                elif after and after[0].kind == "words" and after[0].value in _NOUNS:
                    yield replace(gap, after=after[1:], noun=_NOUNS[after[0].value])
