"""What the text around a table says about it: "单位：万元", "Amounts in $000s", "2026 quotas"."""

import re
import unicodedata
from collections.abc import Iterable

from agent.text.amounts import Unit, joined_units, unit_in

_UNIT_PHRASE = re.compile(
    r"(?:单位|币种|\bunits?:|\bcurrency:|\bin\b|\()(?=[\s:为是均]*([^(),;。]+?)\s*(?:[(),;。]|\.?$|\s\w+:))",
    re.IGNORECASE,
)
# Not the year of a date such as 2026-12-24, nor of a span such as 2026/27.
_YEAR = re.compile(r"fy ?(?:20)?\d\d(?![\d/-])|(?<![\d/.-])20\d\d(?![-_/.年]?\d)(?:财年)?", re.IGNORECASE)


def stated_unit(captions: Iterable[str]) -> Unit:
    """Only a phrase that is all unit counts, so "(over $1 million)" and "Team (B)" say nothing."""
    units: list[Unit] = []
    for caption in captions:
        for phrase in _UNIT_PHRASE.findall(unicodedata.normalize("NFKC", caption)):
            words = [unit_in(word) for word in phrase.split() if word.lower() != "of"]
            if all(words) and not re.fullmatch("[A-Za-z]", phrase):
                units += filter(None, words)
    return joined_units(units)


def stated_year(captions: Iterable[str]) -> str | None:
    """As it is written, since FY27 is not the calendar's 2027. None unless there is exactly one."""
    years = {year for caption in captions for year in _YEAR.findall(caption)}
    return years.pop() if len(years) == 1 else None
