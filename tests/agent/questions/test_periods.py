import random
from datetime import date, timedelta

import pytest

from agent.questions.library import FOLDER
from agent.questions.periods import Calendar, Period
from agent.questions.words import period_name
from agent.text.language import LANGUAGES, Sentences

pytestmark = pytest.mark.quick


TODAY = date(2024, 5, 15)  # a Wednesday in a leap year

PERIODS = """
    2024-05-15 2024-05-15  today | 今天 | 15 May | May 15th, 2024 | 2024-05-15 | 5月15号
    2024-05-14 2024-05-14  yesterday | 昨天
    2024-05-13 2024-05-19  this week | 本周 | 这个星期
    2024-05-06 2024-05-12  last week | 上周 | 上个礼拜
    2024-05-20 2024-05-26  next week | 下周
    2024-05-01 2024-05-31  this month | for the month | in May | 本月 | 这个月 | 五月份
    2024-02-01 2024-02-29  February | Feb 2024 | 2024/02 | 今年2月 | last February
    2024-03-01 2024-03-31  March | 上上个月
    2023-12-01 2023-12-31  December | December last year | 去年十二月 | 12月
    2023-05-01 2023-05-31  last May
    2024-04-01 2024-06-30  this quarter | Q2 | 2024 Q2 | the current quarter | 本季度 | 二季度
    2024-01-01 2024-03-31  last quarter | first quarter of 2024 | 上个季度 | 2024年Q1
    2023-07-01 2023-09-30  Q3 | Q3 of last year | 3rd quarter 2023 | 去年第三季度
    2024-07-01 2024-09-30  next quarter | Q3 this year | 下季度
    2023-10-01 2023-12-31  last quarter of 2023
    2023-10-01 2024-03-31  last two quarters | 过去两个季度
    2024-01-01 2024-06-30  H1 | first half of 2024 | 上半年
    2023-01-01 2023-09-30  去年前三季度 | Q1 to Q3 2023
    2024-01-01 2024-12-31  this year | 2024 | FY2024 | 今年 | 本年度 | 2024年
    2023-01-01 2023-12-31  last year | 去年
    2022-01-01 2022-12-31  前年
    2024-01-01 2024-05-15  year to date | YTD | this year so far | 今年以来 | 年初至今
    2024-03-01 2024-05-15  since March | from March on | 3月以来
    2024-04-16 2024-05-15  last 30 days | over the past thirty days | the last month | 最近30天 | 近一个月
    2024-02-16 2024-05-15  past 3 months | 最近三个月
    2023-11-16 2024-05-15  近半年
    2024-05-15 2024-05-28  next two weeks | 未来两周
    2024-05-15 2024-05-31  by the end of the month | before month end | 月底前
    2023-11-01 2024-01-31  from November to January | 11月到1月
    2025-05-01 2025-05-31  next May
    2017-03-01 2017-06-30  between March and June 2017 | from March 2017 to June | 2017年3月到6月
"""


def cases():
    for line in PERIODS.strip().splitlines():
        first, last, texts = line.split(maxsplit=2)
        yield from ((text.strip(), first, last) for text in texts.split("|"))


@pytest.mark.parametrize(("text", "first", "last"), list(cases()))
def test_a_period_covers_the_days_that_it_names(text, first, last):
    period = Calendar(TODAY).read(text)
    assert (str(period.start), str(period.last)) == (first, last)


@pytest.mark.parametrize(
    "text", ["30 February", "13月", "Q5", "H3", "last 0 days", "2024 to 2020", "5000", "soon"]
)
def test_what_is_no_period_is_not_read_as_one(text):
    assert Calendar(TODAY).read(text) is None


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("this quarter", "2024-05-01", "2024-07-31"),
        ("Q4 2024", "2023-11-01", "2024-01-31"),
        ("FY2024", "2023-02-01", "2024-01-31"),
        ("上财年", "2023-02-01", "2024-01-31"),
        ("FY25", "2024-02-01", "2025-01-31"),
        ("25财年", "2024-02-01", "2025-01-31"),
        ("Q3 FY24", "2023-08-01", "2023-10-31"),
        ("FY24第三季度", "2023-08-01", "2023-10-31"),
        ("Q3 last fiscal year", "2023-08-01", "2023-10-31"),
        ("last fiscal quarter", "2024-02-01", "2024-04-30"),
        ("上个财季", "2024-02-01", "2024-04-30"),
        ("calendar Q1 2024", "2024-01-01", "2024-03-31"),
        ("last calendar quarter", "2024-01-01", "2024-03-31"),
        ("the rest of the quarter", "2024-05-15", "2024-07-31"),
        ("this year", "2024-01-01", "2024-12-31"),
    ],
)
def test_a_fiscal_year_shifts_quarters_but_not_the_calendar_year(text, first, last):
    period = Calendar(TODAY, fiscal_year_starts=2).read(text)
    assert (str(period.start), str(period.last)) == (first, last)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_name_of_a_period_reads_back_as_that_period(language):
    chance = random.Random(1)
    for _ in range(300):
        calendar = Calendar(TODAY + timedelta(chance.randint(-900, 900)), chance.choice([1, 1, 2, 10]))
        start = calendar.today + timedelta(chance.randint(-400, 400))
        named = calendar.read(
            chance.choice(["last quarter", "next month", "this year", "today", "last week"])
        )
        for period in (named, Period(start, start + timedelta(chance.randint(1, 500)))):
            assert calendar.read(period_name(period, calendar, Sentences(FOLDER, language))) == period
