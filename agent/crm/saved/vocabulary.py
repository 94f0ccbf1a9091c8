"""Reads a question as a row of pieces: words that the vocabulary knows, periods, counts and names."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from agent.crm.saved.numerals import NUMBER, value_of
from agent.crm.saved.periods import Calendar
from agent.crm.saved.request import Named
from agent.crm.saved.tokens import joined, tidy, tokens_of, words_of
from agent.language import LANGUAGES, read_yaml

Phrase = tuple[str, ...]

_LONGEST_PIECE = 24  # tokens; a range of two Chinese dates is the longest
_COUNT = re.compile(rf"({NUMBER})[个名位次通条家笔大款]?")


@dataclass(frozen=True)
class Vocabulary:
    meanings: Mapping[Phrase, tuple[str, ...]]  # a filler word has none
    groups: Mapping[str, str]  # parts that many phrasings share
    warnings: frozenset[str]  # words that change a question, and so are never part of a misspelt name


@cache
def built_in_vocabulary() -> Vocabulary:
    written = read_yaml(Path(__file__).with_name("vocabulary.yml"))

    def phrases(entry: dict[str, str]) -> Iterator[Phrase]:
        return (
            words_of(each) for language in LANGUAGES for each in entry.get(language, "").split(",") if each
        )

    meanings: dict[Phrase, tuple[str, ...]] = {}
    for concepts, entry in {"": written["fillers"], **written["concepts"]}.items():
        for phrase in phrases(entry):
            if meanings.setdefault(phrase, tuple(concepts.split())) != tuple(concepts.split()):
                raise ValueError(f"vocabulary.yml gives {joined(phrase)!r} two meanings")
    return Vocabulary(meanings, written["groups"], frozenset(map(joined, phrases(written["warnings"]))))


class Piece(NamedTuple):
    start: int
    end: int
    kind: Literal["words", "period", "count", "names"]
    value: Any  # concepts, the period's text, a number, or the records of that name


class Sentence:
    """A question, and every piece that could begin at each of its tokens."""

    def __init__(
        self,
        text: str,
        vocabulary: Vocabulary,
        calendar: Calendar,
        names: Mapping[Phrase, tuple[Named, ...]] | None = None,
    ) -> None:
        self.text = tidy(text)
        self.tokens = tokens_of(self.text)
        self.words = tuple(token.word for token in self.tokens)
        self._vocabulary, self._calendar, self._names = vocabulary, calendar, names or {}
        self._starting = [list(self._pieces_from(start)) for start in range(len(self.words))]
        self._covers: dict[tuple[int, int], tuple[Piece, ...] | None] = {}

    def __len__(self) -> int:
        return len(self.words)

    def typed(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]

    def cover(self, start: int, end: int) -> tuple[Piece, ...] | None:
        """The fewest pieces that account for every one of these tokens."""
        if start == end:
            return ()
        if (start, end) not in self._covers:
            ways = (
                (piece, *rest)
                for piece in self._starting[start]
                if piece.end <= end and (rest := self.cover(piece.end, end)) is not None
            )
            self._covers[start, end] = min(ways, key=len, default=None)
        return self._covers[start, end]

    def pieces(self) -> Iterator[Piece]:
        return (piece for pieces in self._starting for piece in pieces)

    def known(self) -> Iterator[Piece]:
        """The longest pieces from left to right, passing over whatever is not known."""
        at = 0
        while at < len(self):
            if self._starting[at]:
                yield self._starting[at][0]
            at = self._starting[at][0].end if self._starting[at] else at + 1

    def _pieces_from(self, start: int) -> Iterator[Piece]:
        for end in range(min(len(self), start + _LONGEST_PIECE), start, -1):
            phrase = self.words[start:end]
            if phrase in self._vocabulary.meanings:
                yield Piece(start, end, "words", self._vocabulary.meanings[phrase])
            elif self._calendar.read_joined(text := joined(phrase)) and self._can_be_period(start, text):
                yield Piece(start, end, "period", text)
            elif phrase in self._names:
                yield Piece(start, end, "names", self._names[phrase])
            elif count := _COUNT.fullmatch(text):
                yield Piece(start, end, "count", value_of(count[1]))

    def _can_be_period(self, start: int, text: str) -> bool:
        """Neither the verb in "deals I may win" nor the count in "top 10 March deals"."""
        before = self.words[start - 1] if start else ""
        if before in ("top", "前") and re.match(r"\d\d?\D|[一二三四五六七八九十]", text):
            return False
        return text != "may" or len(self) == 1
