"""Finding the figures in a text, in English or Chinese, and how exactly each was meant."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from agent.text.amounts import SCALES
from agent.text.dates import MONTH
from agent.text.numerals import HAN_NUMBER, UP_TO_TWELVE, value_of

MAX_ROUNDING = 0.05  # "1M" may stand for 1.04M, and not for 1.4M
_NEAR_A_BOUND = 0.2  # "over 300K" may stand for 341K, and not for 900K
_KEPT_LENGTH = 10_000

CITED = re.compile(r"\[(\d{1,4}(?:[,，] ?\d{1,4})*)\](?!\()")  # [2], [2, 3]

_MONTH = rf"(?=[A-Z][a-z])(?i:{MONTH})\b\.?"
_ENDS = r"(?![\d%％]|[.,]\d)"
_PERIOD = r"(?:days?\b|weeks?\b|months?\b|天|周|个月)"
_NOT_FIGURES = "|".join(
    [
        r"https?://\S+",
        CITED.pattern,
        r"\d{4}[-/]\d{1,2}(?:[-/]\d{1,2})?(?!\d)",
        r"\d{1,2}/\d{1,2}/\d{2,4}",
        rf"(?:1[0-2]|0?[1-9])/(?:[12]\d|3[01]|0[1-9]){_ENDS}",
        r"\d{1,2}:\d\d(?::\d\d)?|\d{1,2} ?(?:[ap]\.?m\b|点)",
        r"\d{1,3}(?:-| )?(?:hours?\b|minutes?\b|mins?\b|个?小时|分钟)",
        # Periods in advice and in a question's framing. "Quiet for 30 days" is a figure.
        rf"(?:\b(?:[Ww]ithin|[Ll]ast|[Nn]ext|[Pp]ast) |最近|过去|未来|近) ?\d{{1,3}} ?{_PERIOD}",
        rf"\d{{1,3}} ?{_PERIOD}[之以]?内",
        rf"(?:out of |/ ?|满分 ?)(?:5|10|100){_ENDS}(?! [a-z]+s\b)",
        rf"{_MONTH} \d{{1,2}}{_ENDS}(?! ?[kKmM]\b)(?:[–-]\d{{1,2}}{_ENDS})?",
        rf"\d{{1,2}}(?:[–-]\d{{1,2}})? {_MONTH}",
        r"\d{1,2}(?:[–~至到-]\d{1,2})? ?(?:月|日(?!元)|号|季度)",
        r"(?:第|前|\b[Tt]op |\b[Ff]irst ) ?\d{1,2}" + _ENDS + r"(?! ?[万亿kKmM])",
        r"\d+(?:st|nd|rd|th)\b",
        r"^[\t\x20>]*\d{1,2}[.)、](?!\d)",
        r"(?!(?:USD|CNY|RMB|EUR|GBP)\d)(?<![A-Za-z])[A-Za-z]+[-_]?\d[A-Za-z0-9_-]*",  # Q3, SO-1042
    ]
)
_SCALE = r"(?i:thousand|million|billion|mn|mm|bn|[kmbw])(?![A-Za-z])|[十百千]?万|[千亿]"
_PATTERN = re.compile(
    rf"""(?:{_NOT_FIGURES.replace(" ", "[ ]")})
    | (?P<currency>[$¥￥€£][ ]?|(?:USD|CNY|RMB|EUR|GBP)[ ]?)?
      (?: (?P<digits>\d{{1,3}}(?:,\d{{3}})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?)
        | (?P<han>{HAN_NUMBER})(?=[万亿])
        | \b(?P<word>(?ai:{UP_TO_TWELVE}))(?=[ ](?:thousand|million|billion)) )
      (?P<odd>[多余](?=[万亿]))?
      (?:[ ]?(?P<scale>{_SCALE}) (?:(?<=万)(?P<rest>\d{{1,4}})(?P<rest_scale>千)?)?
        | (?=[ ]?[–~至到-][ ]?[$¥￥€£]?[\d.,]+[ ]?(?:(?P<range_scale>{_SCALE})|(?P<range_percent>[%％]))) )?
      (?:[ ]?(?P<percent>[%％]|per[ ]?cent\b) | (?P<times>[x×](?![A-Za-z])|[ ]times\b|[ ]?倍)
        | (?=(?P<days>[ -]?(?:days?\b|天))))?
    """,
    re.VERBOSE | re.MULTILINE,
)
_FULL_STOP = re.compile(r"[.!?](?=\s+[^a-z\s])|[。！？\n]")
_BOUND = re.compile(r"(?:(?P<above>\b(?:over|more than|above) |超过 ?)|\b(?:under|less than|below) |不到 ?)$")
_COUNTS_SOMETHING = re.compile(
    r" ?(?:[元个单笔家次条天]|美元|(?:deals|opportunities|customers"
    r"|accounts|leads|orders|units|seats|users|calls|days)\b)"
)


@dataclass(frozen=True)
class Figure:
    text: str
    end: int
    value: float  # without its sign, which prose gives in words
    tolerance: float
    kind: Literal["amount", "percent", "times", "days"]
    sentence: str

    def matches(self, value: float) -> bool:
        return abs(abs(value) - self.value) <= self.tolerance * (1 + 1e-9)


def read_figures(text: str) -> Iterator[Figure]:
    """Dates, years, ranks, list numbers and codes are not figures."""
    yield from _figures_in(text) if len(text) > _KEPT_LENGTH else _kept_figures_in(text)


@lru_cache(maxsize=64)  # an answer is read for its check, its marks and its sources
def _kept_figures_in(text: str) -> tuple[Figure, ...]:
    return tuple(_figures_in(text))


def _figures_in(text: str) -> Iterator[Figure]:
    ends = [0, *(stop.end() for stop in _FULL_STOP.finditer(text)), len(text)]
    for match in _PATTERN.finditer(text):
        digits = _digits(match)
        if digits and not _is_year(match, text):
            place = bisect_right(ends, match.start())
            sentence = text[ends[place - 1] : ends[place]]
            yield Figure(match[0], match.end(), *_measure(match, digits), _kind(match), sentence)


def spelt_numbers(text: str) -> set[int]:
    """A source's "seven days" or 十个工作日, which an answer may give in digits."""
    return set(map(value_of, re.findall(rf"{HAN_NUMBER}|(?<![a-z]){UP_TO_TWELVE}(?![a-z])", text.lower())))


def _kind(match: re.Match[str]) -> Literal["amount", "percent", "times", "days"]:
    if match["percent"] or match["range_percent"]:
        return "percent"
    return "times" if match["times"] else "days" if match["days"] else "amount"


def _measure(match: re.Match[str], digits: str) -> tuple[float, float]:
    """The value, and how far off it may be."""
    scale = SCALES.get((match["scale"] or match["range_scale"] or "").lower(), 1)  # 80–120K
    if rest := match["rest"]:  # 8万2500, 7万1千, 7万1
        digits, scale = f"{float(digits) * scale + int(rest) * (1000 if len(rest) == 1 else 1):.0f}", 1
    value = float(digits) * scale
    if match["odd"]:  # 30多万 is between 30万 and 40万
        half = 10.0 ** min(len(digits) - len(digits.rstrip("0")), 15) * scale / 2
        return value + half, half
    if bound := _BOUND.search(match.string, max(match.start() - 12, 0), match.start()):
        half = value * _NEAR_A_BOUND / 2
        return value + (half if bound["above"] else -half), half
    return value, _tolerance(digits, scale, _kind(match) == "percent")


def _digits(match: re.Match[str]) -> str | None:
    if spelt := match["word"] or match["han"]:
        return str(value_of(spelt.lower()))
    return match["digits"] and match["digits"].replace(",", "")


def _is_year(match: re.Match[str], text: str) -> bool:
    return bool(re.fullmatch(r"(19|20)\d\d", match[0])) and not _COUNTS_SOMETHING.match(text, match.end())


def _tolerance(digits: str, scale: float, percent: bool) -> float:
    """Half of the last digit that was meant: 1,200,000 may be 1,234,567 rounded, but 20 deals are 20."""
    whole, _, decimals = digits.partition(".")
    value = float(digits) * scale
    half: float = 0.5 * 10.0 ** -len(decimals)
    if percent or value < 1000:
        return half
    zeros = 0 if decimals else min(len(whole) - len(whole.rstrip("0")), 15)
    return min(half * scale * 10.0**zeros, value * MAX_ROUNDING)
