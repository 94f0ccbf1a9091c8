"""The cells that hold an amount, a currency, a percentage or a rate."""

import re
import unicodedata
from functools import lru_cache

from agent.crm.importing.messages import say
from agent.crm.importing.vocabulary import Unreadable
from agent.text.amounts import Figure, currency_signs, figure_in

MAX_AMOUNT = 1e15

_ONES = bytes.maketrans(b"23456789", b"11111111")


def shape_of(cell: str) -> str:
    """$1,204.50 is $1,101.10. A million amounts have few shapes, and each is parsed once."""
    return cell.encode().translate(_ONES).decode()


def required_figure(cell: str) -> Figure:
    if figure := figure_in(cell):
        return figure
    raise Unreadable(cell, say("not_a_number"))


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


def percent_in(cell: str) -> float | None:
    found = re.fullmatch(r"(\d{1,3}(?:[.,]\d+)?)\s*[%％]?", cell)
    return number if found and (number := float(found[1].replace(",", "."))) <= 100 else None


def rate_in(cell: str) -> float | None:
    """A lone separator marks its decimals, as in 1.085 and 1,085."""
    figure = figure_in(cell)
    return (abs(figure.value(figure.digits[-4] if figure.ambiguous else ".")) or None) if figure else None
