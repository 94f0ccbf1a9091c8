"""The period of a quota: 2017-Q3, Q3 2017, 2026年第一季度, H1 FY26, March 2026, 2026."""

import re
from datetime import date, timedelta

from agent.crm.importing.vocabulary import Unreadable
from agent.text.dates import month_named, months_after
from agent.text.numerals import HAN_NUMBER, value_of
from agent.text.terms import fold

_YEAR = re.compile(
    r"(?:fy ?)?(?<!\d)((?:19|20)\d\d) ?(?:财年|年度|年)?|(?:fy ?|(?<=[a-z])[-' ]|(?<=q\d)[-' ]+)(\d\d)\b"
)
_PARTS = (  # how many months it lasts, and which one of the year it is
    (3, re.compile(r"q([1-4])|([1-4])q|第?([1-4])季度?|quarter ?([1-4])")),
    (6, re.compile(r"h([12])|([12])h")),
    (1, re.compile(r"m?(0?[1-9]|1[0-2])(?:月份?|-01)?")),
)


def period_in(text: str, fiscal_year_starts: int) -> tuple[date, date]:
    """Its first and last day. A fiscal year has the number of the calendar year that it ends in."""
    folded = fold(text)
    if (year := _YEAR.search(folded)) and (part := part_of_year(folded.replace(year[0], " ", 1))):
        months, position = part
        number = int(year[1] or f"20{year[2]}")
        first_month = 1 if months == 1 or fiscal_year_starts == 1 else fiscal_year_starts - 12
        start = months_after(date(number, 1, 1), first_month - 1 + months * (position - 1))
        return start, last_day(start, months)
    raise Unreadable(text, "not_a_period", "period")


def part_of_year(text: str) -> tuple[int, int] | None:
    text = fold(text).strip(" -/.,_'").replace("上半年", "h1").replace("下半年", "h2")
    text = re.sub(HAN_NUMBER, lambda found: str(value_of(found[0])), text)
    if text in ("", "全年"):
        return 12, 1
    if month := month_named(text):
        return 1, month
    for months, pattern in _PARTS:
        if found := pattern.fullmatch(text):
            return months, int("".join(found.groups("")))
    return None


def last_day(start: date, months: int) -> date:
    return months_after(start, months) - timedelta(days=1)
