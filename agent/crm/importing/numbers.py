"""Amounts as people write them: $1,200.50, 1.200,50 €, (300), 12万."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from agent.crm.importing.messages import say
from agent.crm.importing.vocabulary import Unreadable, currency_signs, scales

MAX_AMOUNT = 1e15

_PARTS = re.compile(r"(\D*?)([.,]?\d(?:[\d.,'’ ]*\d)?(?:[eE][+-]?\d{1,2})?)(\D*)")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_WRITTEN_WITH = {
    ".": re.compile(
        r"(\d*|[1-9]\d{0,3}([,'’ ]\d{2,4})*[,'’ ]\d{3}|[1-9]\d{0,3}(,\d{4}){2,})(\.\d+)?([eE].*)?"
    ),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([.'’ ]\d{3})+)(,\d+)?([eE].*)?"),
}
_PLAIN = {".": str.maketrans(".", ".", ",'’ "), ",": str.maketrans(",", ".", ".'’ ")}
_ONES = bytes.maketrans(b"23456789", b"11111111")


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


def shape_of(cell: str) -> str:
    """$1,204.50 is $1,101.10. A million amounts have few shapes, and each is parsed once."""
    return cell.encode().translate(_ONES).decode()


@lru_cache(maxsize=1 << 12)
def figure_in(cell: str) -> Figure:
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").removeprefix("'")
    if len(text) <= 60 and (parts := _PARTS.fullmatch(text)):
        before, digits, after = parts.groups()
        negative = "-" in before or after.strip() == "-" or ("(" in before and ")" in after)
        first, last = unit_in(before.strip("+-() ")), unit_in(after.strip("-().,整 "))
        if first and last and not first.scale:
            figure = Figure(digits, negative, Unit(last.scale, last.sign or first.sign))
            if figure.decimal_marks:
                return figure
    raise Unreadable(cell, say("not_a_number"))


def is_figure(cell: str) -> bool:
    try:
        figure_in(cell)
    except Unreadable:
        return False
    return True


@lru_cache(maxsize=1024)
def unit_in(text: str) -> Unit | None:
    """万元, k€, USD thousands. None if the text says anything else."""
    text = re.sub("^人民币(?=.*元$)", "", text.upper().strip())
    if not text or text in currency_signs():
        return Unit(None, text or None)
    for word, scale in _scales_longest_first():
        for rest in (text.removeprefix(word), text.removesuffix(word)):
            sign = rest.strip(" ,'")
            if rest != text and (not sign or sign in currency_signs()):
                return Unit(scale, sign or None)
    return None


@lru_cache(maxsize=256)
def currency_in(cell: str) -> str:
    """From a column of currencies: EUR, 欧元, or "EUR - Euro"."""
    text = unicodedata.normalize("NFKC", cell).upper()
    sign = next(
        (word for word in (text, *re.findall(r"\b[A-Z]{3}\b", text)) if word in currency_signs()), text
    )
    if sign not in currency_signs() and not re.fullmatch("[A-Z]{3}", sign):
        raise Unreadable(cell, say("not_a_currency"))
    return sign


@cache
def _scales_longest_first() -> list[tuple[str, int]]:
    return sorted(((word.upper(), scale) for word, scale in scales().items()), key=lambda each: -len(each[0]))


def percent_in(cell: str) -> float | None:
    found = re.fullmatch(r"(\d{1,3}(?:[.,]\d+)?)\s*[%％]?", cell)
    return number if found and (number := float(found[1].replace(",", "."))) <= 100 else None


def rate_in(cell: str) -> float | None:
    """A lone separator marks its decimals, as in 1.085 and 1,085."""
    if not is_figure(cell):
        return None
    figure = figure_in(cell)
    return abs(figure.value(figure.digits[-4] if figure.ambiguous else ".")) or None
