"""Dates and times as people and their exports write them."""

import re
import unicodedata
from calendar import monthrange
from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Literal, get_args

Order = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[Order, ...] = get_args(Order)

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
MONTH = f"(?:{'|'.join(_MONTHS)}|sept|{'|'.join(name[:3] for name in _MONTHS)})"

# A day among other words in lower case, as in a title or a file's name. `moment_of` reads the groups.
YEAR = r"(?P<year>20\d\d)"
NAMED_MONTH = rf"(?<![a-z])(?P<month>{MONTH})(?![a-z])\.?"
_NTH = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
YEAR_FIRST = rf"{YEAR}[-_./ 年] ?(?P<month>\d\d?)[-_./ 月] ?(?P<day>\d\d?)日?"
RUN_TOGETHER = rf"{YEAR}(?P<month>0\d|1[0-2])(?P<day>[0-3]\d)"
DAY_FIRST = rf"{_NTH}[-_. ]?{NAMED_MONTH}[-_ ]?{YEAR}"
MONTH_FIRST = rf"{NAMED_MONTH}[-_ ]?{_NTH},?[-_. ]{YEAR}"

_YEARS = range(1900, 2200)
_UNORDERED = re.compile(r"'?(\d\d?[-/. ]\d\d?[-/. ](?:\d{4}|\d\d))(?![\d:])")
_CLOCK = re.compile(
    r"[ T,]*(?:at )?(?P<part>上午|下午)? ?(?<![\d:])(?P<hour>\d\d?):(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d)(?:[.,]\d+)?)? ?(?P<half>[ap]m)?"
    r" ?(?:(?P<utc>z|utc|gmt)? ?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?|[a-z]{3,4})$",
    re.IGNORECASE,
)
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |\(?(星期|周).\)?", re.IGNORECASE)


def month_named(word: str) -> int:
    """From 1, or 0 if the word is no month."""
    word = word.lower()
    return next((n for n, name in enumerate(_MONTHS, 1) if len(word) > 2 and name.startswith(word)), 0)


def months_after(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def moment_of(parts: Mapping[str, str]) -> datetime:
    """With a zone only if the parts name one. Raises ValueError if there is no such day or time."""
    month = month_named(parts["month"]) or int(parts["month"])
    return datetime.combine(date(int(parts["year"]), month, int(parts.get("day", 1))), _time(parts))


def in_local_time(moment: datetime, zone: tzinfo | None) -> datetime:
    """A time that names no offset is local already."""
    return moment.astimezone(zone).replace(tzinfo=None) if moment.tzinfo else moment


def unordered_part(cell: str) -> str | None:
    """The 03/04/26 of a cell, if it has a date whose order is not plain."""
    found = _UNORDERED.match(cell if cell.isascii() else unicodedata.normalize("NFKC", cell))
    return found[1] if found else None


def readings(part: str) -> dict[Order, date]:
    numbers = re.findall(r"\d+", part)
    found = {}
    for order in ORDERS:
        year, month, day = (numbers[order.index(letter)] for letter in "ymd")
        if len(year) > 1 and len(day) < 3 and (valid := _date(year, int(month), int(day))):
            found[order] = valid
    return found


def likely_orders(parts: list[str], orders: list[Order]) -> list[Order]:
    """Of the orders that fit every date, those that a reader would still hesitate between."""
    years = {order: [readings(part)[order].year for part in parts] for order in orders}
    spans = {order: max(found) - min(found) for order, found in years.items()}
    # Days mistaken for years spread over decades.
    likely = [order for order in orders if spans[order] <= min(spans.values()) + 5]
    if "dmy" in likely and all("." in part for part in parts):
        return [order for order in likely if order != "mdy"]  # nobody writes the month first with dots
    return likely


def moment_in(cell: str, order: Order, zone: tzinfo) -> datetime | None:
    """Of a cell that holds nothing else, in local time."""
    try:
        moment = _moment(unicodedata.normalize("NFKC", cell).removeprefix("'"), order)
    except (ValueError, OverflowError):
        return None
    return in_local_time(moment, zone) if moment and moment.year in _YEARS else None


def _moment(text: str, order: Order) -> datetime | None:
    if len(text) > 60:
        return None
    if re.fullmatch(r"[2-7]\d{4}([.,]\d+)?", text):  # a spreadsheet's count of days
        seconds = round(float(text.replace(",", ".")) * 86400)
        return datetime.combine(date(1899, 12, 30), time.min) + timedelta(seconds=seconds)
    if re.fullmatch(r"1\d{9}(\d{3})?", text):  # Unix time, in seconds or milliseconds
        return datetime.fromtimestamp(int(text[:10]), UTC)
    clock = _CLOCK.search(text)
    day = _day(text[: clock.start()] if clock else text, order)
    return datetime.combine(day, _time(clock.groupdict("")) if clock else time.min) if day else None


def _time(parts: Mapping[str, str]) -> time:
    hour = int(parts.get("hour") or 0)
    if half := (parts.get("half") or parts.get("part", "")).lower():
        hour = hour % 12 + 12 * (half in ("pm", "下午", "晚上") or (half == "中午" and hour != 11))
    zone = None
    if parts.get("utc") or parts.get("sign"):
        offset = timedelta(hours=int(parts.get("hours") or 0), minutes=int(parts.get("minutes") or 0))
        zone = timezone(-offset if parts.get("sign") == "-" else offset)
    return time(hour, int(parts.get("minute") or 0), int(parts.get("second") or 0), tzinfo=zone)


@lru_cache(maxsize=1 << 14)
def _day(text: str, order: Order) -> date | None:
    text = _WEEKDAY.sub("", text).strip()
    if text == unordered_part(text):
        return readings(text).get(order)
    if found := (
        re.fullmatch(r"(\d{4})[-/. ]+(\d\d?)[-/. ]+(\d\d?)\.?", text)
        or re.fullmatch(r"(\d{4}|\d\d) ?年 ?(\d\d?) ?月 ?(\d\d?) ?[日号]?", text)
        or re.fullmatch(r"(\d{4})(\d\d)(\d\d)", text)
    ):
        return _date(found[1], int(found[2]), int(found[3]))
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b( of)?", "", text, flags=re.IGNORECASE)
    words, numbers = re.findall(r"[^\W\d_]+", text), re.findall(r"\d+", text)
    if len(words) == 1 and len(numbers) == 2 and (month := month_named(words[0])):
        year, day = numbers if len(numbers[0]) == 4 else reversed(numbers)
        return _date(year, month, int(day))
    return None


def _date(year: str, month: int, day: int) -> date | None:
    century = 0 if len(year) > 2 else 2000 if int(year) < 70 else 1900
    try:
        return date(century + int(year), month, day)
    except ValueError:
        return None
