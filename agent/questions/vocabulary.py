"""Reads a question as a row of pieces: words that the vocabulary knows, periods, counts and names."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from agent.intents.courtesies import courtesies
from agent.intents.tokens import Phrase, joined, tidy, tokens_of, words_of
from agent.questions.periods import Calendar
from agent.questions.request import Named
from agent.text.language import read_yaml
from agent.text.numerals import NUMBER, value_of

_LONGEST_PIECE = 24  # tokens; a range of two Chinese dates is the longest
_ASKING = {"what", "which", "的", "了", "过", "哪"}
_ACTED_ON = [(each,) for each in ("deal", "me", "call", "email", "customer", "risk", "high_risk", "dead")]
_ARRANGES = (("planned",), ("call",))
_COME_FIRST = ("field", "against")
_COUNT = re.compile(rf"({NUMBER})[个名位次通封场条家笔大款]?")


class Vocabulary:
    """vocabulary.yml, which says what each list is for."""

    def __init__(self) -> None:
        written = read_yaml(Path(__file__).with_name("vocabulary.yml"))
        self.meanings: dict[Phrase, tuple[str, ...]] = dict.fromkeys(courtesies("courtesy"), ())
        for concepts, entry in {"": written["fillers"], **written["concepts"]}.items():
            for phrase in phrases_of(entry):
                if self.meanings.setdefault(phrase, tuple(concepts.split())) != tuple(concepts.split()):
                    raise ValueError(f"vocabulary.yml gives {joined(phrase)!r} two meanings")
        self.groups: dict[str, str] = written["groups"]
        self.commands = phrases_of(written["commands"])
        self.warnings = frozenset(map(joined, phrases_of(written["warnings"])))
        self.segments = phrases_of(written["segments"])
        self.of_records = phrases_of(written["of_records"])
        self.advice = phrases_of(written["advice"])
        self.also_called = {name: str(others).split(", ") for name, others in written["also_called"].items()}
        self.surnames = tuple(written["surnames"])


built_in_vocabulary = cache(Vocabulary)


def phrases_of(entry: dict[str, str]) -> frozenset[Phrase]:
    return frozenset(words_of(each) for listed in entry.values() for each in listed.split(",") if each)


class Piece(NamedTuple):
    start: int
    end: int
    kind: Literal[
        "words", "period", "count", "names", "field", "total", "dated", "condition", "lost to", "against"
    ]
    value: Any  # concepts, a period's text, a number, or the records, fields or conditions that it may be


class Sentence:
    """A question, and every piece that could begin at each of its tokens."""

    def __init__(self, text: str, vocabulary: Vocabulary, calendar: Calendar) -> None:
        self.text = tidy(text).replace("!=", "≠")  # whose "!" would be passed over
        self.tokens = tokens_of(self.text)
        self.words = tuple(token.word for token in self.tokens)
        self._vocabulary = vocabulary
        self._starting = list(map(list, _pieces_at_each(self.words, vocabulary, calendar)))
        self._covers: dict[tuple[int, int], tuple[Piece, ...] | None] = {}

    def learn(self, names: Mapping[Phrase, tuple[Named, ...]]) -> None:
        """Add the names that it holds. A word or a period of the same length comes before a name."""
        for start, pieces in enumerate(self._starting):
            for end in range(start + 1, min(len(self), start + _LONGEST_PIECE) + 1):
                if named := names.get(self.words[start:end]):
                    pieces.append(Piece(start, end, "names", named))
            pieces.sort(key=lambda piece: -piece.end)
        # The Reed of an unknown "Bob Reed" is not our Ann Reed.
        unknown = set(range(len(self))) - {at for each in self.pieces() for at in range(each.start, each.end)}
        for start, pieces in enumerate(self._starting):
            if any(self._is_one_name(start, other) for other in unknown & {start - 1, start + 1}):
                pieces[:] = [each for each in pieces if not _is_part_of_a_persons_name(each)]
        self._covers.clear()

    def add(self, clauses: Iterable[Piece]) -> None:
        """They come before a word or a name of the same length, but a value alone comes after."""
        for piece in clauses:
            self._starting[piece.start].append(piece)
        for pieces in self._starting:
            pieces.sort(key=lambda piece: (-piece.end, piece.kind not in _COME_FIRST))
        self._covers.clear()

    def drop(self, dropped: Iterable[Piece]) -> None:
        for piece in list(dropped):
            self._starting[piece.start].remove(piece)
        self._covers.clear()

    def _is_one_name(self, *places: int) -> bool:
        return bool(re.fullmatch(r"[A-Z][a-z]+ [A-Z][a-z]+", self.typed(min(places), max(places) + 1)))

    @property
    def is_command(self) -> bool:
        """Such as "call Acme", but not "call history" or 联系了谁."""
        said = [piece for piece in self.known() if piece.kind in ("words", "period") and piece.value]
        if not said or self.words[said[0].start : said[0].end] not in self._vocabulary.commands:
            return False
        verb, *rest = said
        asking = _ASKING & set(self.words)
        if verb.value in _ARRANGES and any(piece.value == ("call",) for piece in said):
            # 安排明天的会议 schedules one, while 安排的会议 asks for those scheduled.
            rest = [piece for piece in rest if piece.kind != "period"]
            asking -= {"的"} - set(self.words[verb.end : verb.end + 1])
        return not asking and all(piece.value in _ACTED_ON for piece in rest)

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

    def unknown(self) -> list[tuple[int, int]]:
        """The stretches that `known` passes over, each as its start and end."""
        edges = [0, *(at for piece in self.known() for at in (piece.start, piece.end)), len(self)]
        return [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]

    def has(self, phrase: Phrase) -> bool:
        return any(self.words[at : at + len(phrase)] == phrase for at in range(len(self)))

    def known(self) -> Iterator[Piece]:
        """The longest pieces from left to right, passing over whatever is not known."""
        at = 0
        while at < len(self):
            if self._starting[at]:
                yield self._starting[at][0]
            at = self._starting[at][0].end if self._starting[at] else at + 1


@lru_cache(maxsize=256)  # a turn reads its question twice, and the same examples as the last turn did
def _pieces_at_each(words: Phrase, vocabulary: Vocabulary, calendar: Calendar) -> list[tuple[Piece, ...]]:
    return [tuple(_pieces_from(start, words, vocabulary, calendar)) for start in range(len(words))]


def _pieces_from(start: int, words: Phrase, vocabulary: Vocabulary, calendar: Calendar) -> Iterator[Piece]:
    for end in range(min(len(words), start + _LONGEST_PIECE), start, -1):
        phrase = words[start:end]
        if phrase in vocabulary.meanings:
            yield Piece(start, end, "words", vocabulary.meanings[phrase])
        elif calendar.read_joined(text := joined(phrase)) and _can_be_period(words, start, text):
            yield Piece(start, end, "period", text)
        elif count := _COUNT.fullmatch(text):
            yield Piece(start, end, "count", value_of(count[1]))


def _can_be_period(words: Phrase, start: int, text: str) -> bool:
    """Neither the verb in "deals I may win" nor the count in "top 10 March deals"."""
    before = words[start - 1] if start else ""
    if before in ("top", "前") and re.match(r"\d\d?\D|[一二三四五六七八九十]", text):
        return False
    return text != "may" or len(words) == 1


def _is_part_of_a_persons_name(piece: Piece) -> bool:
    return piece.kind == "names" and piece.end == piece.start + 1 and piece.value[0].slot == "person"
