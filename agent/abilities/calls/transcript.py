"""What was said on a call, and where in it a quote stands."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

_WORD = re.compile(r"[\u3400-\u9fff]|[$¥€£]?\d+(?:[.,]\d+)*%?|[^\W\d_\u3400-\u9fff]+")
_FEWEST_WORDS = 3  # "Yes" is in every call, and so proves nothing


@dataclass(frozen=True)
class Line:
    """One person's turn to speak."""

    text: str
    speaker: str | None = None
    seconds: int | None = None  # into the call
    side: str | None = None  # rep or customer

    @property
    def where(self) -> str:
        return ", ".join(filter(None, (self.speaker, clock(self.seconds))))

    def __str__(self) -> str:
        label = (clock(self.seconds), self.speaker, self.side and f"({self.side})")
        return f"{' '.join(filter(None, label))}: {self.text}".removeprefix(": ")

    @cached_property
    def words(self) -> list[re.Match[str]]:
        return list(_WORD.finditer(self.text))


def clock(seconds: int | None) -> str:
    if seconds is None:
        return ""
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def in_parts(lines: Sequence[Line], characters: int) -> list[list[Line]]:
    """Whole lines, as many to a part as fit."""
    parts: list[list[Line]] = []
    room = 0
    for line in lines:
        size = len(str(line)) + 1
        if size > room:
            parts.append([])
            room = characters
        parts[-1].append(line)
        room -= size
    return parts


def find_quote(quote: str, lines: Sequence[Line], *, theirs: bool = False) -> Line | None:
    """The transcript's own words, if one speaker said these in a row. Case and punctuation may differ.

    With `theirs`, what our side said does not count.
    """
    wanted = _spelt(Line(quote).words)
    if len(wanted) < _FEWEST_WORDS:
        return None
    for _, run in groupby(lines, lambda line: line.speaker):
        turns = [line for line in run if not (theirs and line.side == "rep")]
        owners = [(line, word) for line in turns for word in line.words]
        said = _spelt([word for _, word in owners])
        for start in (at for at, word in enumerate(said) if word == wanted[0]):
            if said[start : start + len(wanted)] == wanted:
                return _excerpt(owners[start : start + len(wanted)])
    return None


def _spelt(words: Sequence[re.Match[str]]) -> list[str]:
    return [unicodedata.normalize("NFKC", word[0]).casefold() for word in words]


def _excerpt(owners: Sequence[tuple[Line, re.Match[str]]]) -> Line:
    pieces = []
    for line, pairs in groupby(owners, lambda pair: pair[0]):
        words = [word for _, word in pairs]
        end = words[-1].end()
        pieces.append(line.text[words[0].start() : end + line.text.startswith(tuple(".?!。？！"), end)])
    return replace(owners[0][0], text=" ".join(pieces))
