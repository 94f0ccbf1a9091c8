"""Dates and times as exports write them. Which of day and month comes first is settled for a whole file."""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Literal, get_args

from agent.crm.importing.messages import say
from agent.crm.importing.vocabulary import Unreadable

Order = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[Order, ...] = get_args(Order)

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_YEARS = range(1900, 2200)
_UNORDERED = re.compile(r"'?(\d\d?[-/. ]\d\d?[-/. ](?:\d{4}|\d\d))(?![\d:])")
_CLOCK = re.compile(
    r"[ T,]*(?:at )?(上午|下午)? ?(?<![\d:])(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?([ap]m)?"
    r" ?(?:(z|utc|gmt)? ?(?:([+-])(\d\d?):?(\d\d)?)?|[a-z]{3,4})$",
    re.IGNORECASE,
)
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |\(?(星期|周).\)?", re.IGNORECASE)


def month_named(word: str) -> int | None:
    word = word.lower()
    return next((n for n, name in enumerate(_MONTHS, 1) if len(word) > 2 and name.startswith(word)), None)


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


def moment_in(cell: str, order: Order, zone: tzinfo) -> datetime:
    """In local time. A time that names no offset is local already."""
    try:
        moment = _moment(unicodedata.normalize("NFKC", cell).removeprefix("'"), order)
    except (ValueError, OverflowError):
        moment = None
    if moment is None or moment.year not in _YEARS:
        raise Unreadable(cell, say("not_a_date"))
    return moment.astimezone(zone).replace(tzinfo=None) if moment.tzinfo else moment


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
    return datetime.combine(day, _time(clock) if clock else time.min) if day else None


def _time(clock: re.Match[str]) -> time:
    chinese_half, hour, minute, second, half, utc, sign, hours, minutes = clock.groups("")
    afternoon = 12 * (half.lower() == "pm" or chinese_half == "下午")
    offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0))
    zone = timezone(-offset if sign == "-" else offset) if utc or sign else None
    on_the_clock = int(hour) % 12 + afternoon if half or chinese_half else int(hour)
    return time(on_the_clock, int(minute), int(second or 0), tzinfo=zone)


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
