"""Amounts as people write them: $1,200.50, 1.200,50 €, (300), 12万."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from agent.text.language import read_yaml

_SCALE_WORDS = {
    10**3: "k thousand thousands 000 000s 千",
    10**4: "w 万",
    10**5: "十万",
    10**6: "m mm mn million millions 百万",
    10**7: "千万",
    10**8: "亿",
    10**9: "b bn billion billions",
}
SCALES = {word: scale for scale, words in _SCALE_WORDS.items() for word in words.split()}

_PARTS = re.compile(r"(\D*?)([.,]?\d(?:[\d.,'’ ]*\d)?(?:[eE][+-]?\d{1,2})?)(\D*)")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_WRITTEN_WITH = {
    ".": re.compile(
        r"(\d*|[1-9]\d{0,3}([,'’ ]\d{2,4})*[,'’ ]\d{3}|[1-9]\d{0,3}(,\d{4}){2,})(\.\d+)?([eE].*)?"
    ),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([.'’ ]\d{3})+)(,\d+)?([eE].*)?"),
}
_PLAIN = {".": str.maketrans(".", ".", ",'’ "), ",": str.maketrans(",", ".", ".'’ ")}


class Unit(NamedTuple):
    scale: int | None = None
    sign: str | None = None  # a key of `currency_signs`


class Figure(NamedTuple):
    digits: str
    negative: bool
    unit: Unit

    @property
    def ambiguous(self) -> bool:
        return bool(_EITHER.fullmatch(self.digits))

    @property
    def decimal_marks(self) -> list[str]:
        """Those with which it is well formed."""
        return [mark for mark, pattern in _WRITTEN_WITH.items() if pattern.fullmatch(self.digits)]

    def value(self, decimal: str) -> float:
        """`decimal` decides only what the digits leave open."""
        number = float(self.digits.translate(self.plain(decimal)))
        return -number if self.negative else number

    def plain(self, decimal: str) -> dict[int, int | None]:
        """The table that translates its digits into what `float` reads."""
        marks = self.decimal_marks
        return _PLAIN[decimal if decimal in marks else marks[0]]


@lru_cache(maxsize=1 << 12)
def figure_in(cell: str) -> Figure | None:
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").removeprefix("'")
    if len(text) <= 60 and (parts := _PARTS.fullmatch(text)):
        before, digits, after = parts.groups()
        negative = "-" in before or after.strip() == "-" or ("(" in before and ")" in after)
        first, last = unit_in(before.strip("+-() ")), unit_in(after.strip("-().,整 "))
        if first and last and not first.scale:
            figure = Figure(digits, negative, Unit(last.scale, last.sign or first.sign))
            if figure.decimal_marks:
                return figure
    return None


def joined_units(units: Iterable[Unit]) -> Unit:
    """The first scale and the first sign among them."""
    joined = Unit()
    for unit in units:
        joined = Unit(joined.scale or unit.scale, joined.sign or unit.sign)
    return joined


@lru_cache(maxsize=1024)
def unit_in(text: str) -> Unit | None:
    """万元, k€, USD thousands. None if the text says anything else."""
    text = re.sub("^人民币(?=.*元$)", "", text.upper().strip())
    if not text or text in currency_signs():
        return Unit(None, text or None)
    for word in sorted(SCALES, key=len, reverse=True):
        for rest in (text.removeprefix(word.upper()), text.removesuffix(word.upper())):
            sign = rest.strip(" ,'")
            if rest != text and (not sign or sign in currency_signs()):
                return Unit(SCALES[word], sign or None)
    return None


@cache
def currency_signs() -> dict[str, list[str]]:
    """A sign or a code in upper case, and the currencies that it can stand for."""
    known = read_yaml(Path(__file__).with_name("currencies.yml"))
    return {code: [code] for code in known["codes"].split()} | dict(known["signs"])
