import random
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from agent.crm.importing.periods import period_in
from agent.crm.importing.vocabulary import Unreadable
from agent.text.dates import moment_in

pytestmark = pytest.mark.quick


def deals(header, *cells, separator="\t"):
    rows = [["Deal ID", "Owner", "Stage", header]]
    rows += [[f"D{number:03}", "Ann Lee", "Won", cell] for number, cell in enumerate(cells)]
    return "".join(separator.join(row) + "\n" for row in rows)


AMOUNTS = "SELECT amount FROM opportunities ORDER BY id"
DAYS = "SELECT closed_on FROM opportunities ORDER BY id"


@pytest.mark.parametrize(
    ("header", "cells", "amounts"),
    [
        (
            "Amount",
            ["$1,200.50", "USD 3,000", "(300)", "-$5", "7-", "1.5k"],
            [1200.5, 3000, -300, -5, -7, 1500],
        ),
        ("Amount", ["1.200,50", "1.234", "12,5", "1 000 000"], [1200.5, 1234, 12.5, 1_000_000]),
        ("Amount", ["1,200", "12,34,567", "1'250.75", "1.2E+05"], [1200, 1_234_567, 1250.75, 120_000]),
        ("Amount", ["1.234", "12.50", "n/a", "-", "−8"], [1.234, 12.5, None, None, -8]),
        ("金额", ["12万", "1.234万", "1.5亿", "￥３００", "500元"], [120_000, 12_340, 150_000_000, 300, 500]),
        ("金额（万元）", ["12", "1.235", "3万", "500元"], [120_000, 12_350, 30_000, 500]),
        ("预计金额/万元", ["0.07"], [700]),
        ("商机金额万元", ["2"], [20_000]),
        ("金额（单位：千元）", ["2"], [2000]),
        ("Amount (in thousands)", ["2"], [2000]),
        ("Amount ($M)", ["1.25"], [1_250_000]),
        ("amount_usd", ["2"], [2]),
    ],
)
def test_amounts_are_read_as_written(company, header, cells, amounts):
    company.load(deals(header, *cells))
    assert company.column(AMOUNTS) == amounts


@pytest.mark.parametrize("cell", ["about 5", "1,2,3", "#DIV/0!", "inf", "5-10", "50%", "1万2", "1e99"])
def test_what_is_no_amount_is_refused_with_its_place(company, cell):
    assert company.refusal(deals("Amount", "1", cell)).startswith(
        f"export1.csv row 3, \"Amount\": '{cell}' is "
    )


def test_an_amount_that_could_be_two_numbers_needs_the_option(company):
    assert '1.234 could be 1234 or 1.234. Pass --decimal "."' in company.refusal(deals("Amount", "1.234"))
    assert "--decimal" in company.refusal(deals("Amount", "1,234", separator=";"))
    company.load(deals("Amount", "1.234"), decimal=",")
    assert company.column(AMOUNTS) == [1234]


@pytest.mark.parametrize("seed", range(8))
def test_any_amounts_survive_any_convention(company, seed):
    chance = random.Random(seed)
    group, point = chance.choice([",.", ".,", " ,", "'."])
    amounts = [
        round(chance.uniform(-1, 1) * 10 ** chance.randint(1, 9), chance.choice([0, 2])) for _ in range(80)
    ]
    marks = str.maketrans(",.", group + point)
    company.load(deals("Amount", *(f"{each:,.2f}".removesuffix(".00").translate(marks) for each in amounts)))
    assert company.column(AMOUNTS) == amounts


@pytest.mark.parametrize(
    "cell",
    [
        "2026-03-04", "2026/3/4", "2026.03.04", "20260304", "2026年3月4日", "2026年03月04日 下午3:05",
        "04/03/2026", "4.3.26", "4 March 2026", "Mar 4th, 2026", "04-Mar-26", "Wednesday, March 4, 2026",
        "46085", "46085.5",
        "2026-03-04T21:22:07.000+0000", "04/03/2026 3:05 PM", "2026-03-04 10:00:00 UTC", "1772625600000",
        "２０２６－０３－０４", "2026/03/04 星期三",
    ],
)  # fmt: skip
def test_the_usual_spellings_of_a_date_are_read(cell):
    assert moment_in(cell, "dmy", UTC).date() == date(2026, 3, 4)


@pytest.mark.parametrize(
    "cell", ["2026-02-30", "soon", "Q3 2026", "March 2026", "3/4", "2026-03-04 25:00", "12"]
)
def test_what_is_no_date_is_unreadable(company, cell):
    assert moment_in(cell, "dmy", UTC) is None
    assert "is not a date" in company.refusal(deals("Created on", cell))


def test_a_time_with_an_offset_falls_on_the_local_day(company):
    now = datetime(2026, 6, 1, tzinfo=ZoneInfo("Asia/Shanghai"))
    company.load(deals("Close date", "2026-03-31T20:00:00Z", "2026-03-31 20:00"), now=now)
    assert company.column(DAYS) == ["2026-04-01", "2026-03-31"]
    assert company.crm.organisation("acme").refreshed_at == now


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["03/04/2026"] * 1500 + ["25/04/2026"], "2026-04-03"),
        (["03/04/2026", "04/25/2026"], "2026-03-04"),
        (["03.04.2026"], "2026-04-03"),
        (["04/04/2026"], "2026-04-04"),
        (["03-04-26", "25-04-26"], "2026-04-03"),
        (["26-04-03", "26-04-25"], "2026-04-03"),
    ],
)
def test_one_date_settles_the_order_for_the_file(company, cells, first):
    company.load(deals("Close date", *cells))
    assert company.column(DAYS)[0] == first


def test_an_order_that_no_date_settles_needs_the_option(company):
    export = deals("Close date", "04/04/2026", "03/04/2026")
    assert company.refusal(export) == (
        'export1.csv row 3, "Close date": 03/04/2026 could be 4 March 2026 or 3 April 2026. '
        "Pass --dates dmy or --dates mdy."
    )
    company.load(export, dates="mdy")
    assert company.column(DAYS) == ["2026-04-04", "2026-03-04"]


def test_dates_in_both_orders_are_refused(company):
    message = company.refusal(deals("Close date", "25/04/2026", "04/25/2026"), dates="dmy")
    assert message.startswith('export1.csv row 3, "Close date": 04/25/2026 and 25/04/2026 in row 2')


@pytest.mark.parametrize(
    ("text", "fiscal_year_starts", "first", "last"),
    [
        ("2017-Q3", 1, "2017-07-01", "2017-09-30"),
        ("Q3 2017", 1, "2017-07-01", "2017-09-30"),
        ("Q3'17", 1, "2017-07-01", "2017-09-30"),
        ("2026年第一季度", 1, "2026-01-01", "2026-03-31"),
        ("2026年下半年", 1, "2026-07-01", "2026-12-31"),
        ("2026年十一月", 1, "2026-11-01", "2026-11-30"),
        ("2024-02", 4, "2024-02-01", "2024-02-29"),
        ("Mar-26", 1, "2026-03-01", "2026-03-31"),
        ("March 2026", 1, "2026-03-01", "2026-03-31"),
        ("2026-03-01", 1, "2026-03-01", "2026-03-31"),
        ("2026", 1, "2026-01-01", "2026-12-31"),
        ("FY27", 2, "2026-02-01", "2027-01-31"),
        ("Q1 FY2027", 4, "2026-04-01", "2026-06-30"),
    ],
)
def test_a_period_has_a_first_and_a_last_day(text, fiscal_year_starts, first, last):
    assert tuple(map(str, period_in(text, fiscal_year_starts))) == (first, last)


@pytest.mark.parametrize("text", ["Q3", "2026-Q5", "2026-13", "next year", "2025-2026"])
def test_what_is_no_period_is_unreadable(text):
    with pytest.raises(Unreadable):
        period_in(text, 1)


@pytest.mark.parametrize(
    ("header", "cell", "minutes"),
    [
        ("Duration", "01:30:00", 90),
        ("Duration (mm:ss)", "05:40", 6),
        ("Duration (hh:mm)", "01:15", 75),
        ("Duration", "3.0E+01", 30),
        ("时长", "1小时5分", 65),
        ("DurationInSeconds", "600", 10),
    ],
)
def test_a_duration_is_kept_in_minutes(company, header, cell, minutes):
    company.load(f"Owner,Call date,{header}\nAnn Lee,2026-03-15,{cell}\n")
    assert company.column("SELECT duration_minutes FROM conversations") == [minutes]


def test_a_duration_that_could_be_hours_or_minutes_is_refused(company):
    assert "hours or minutes" in company.refusal("Owner,Call date,Duration\nAnn Lee,2026-03-15,05:30\n")


def test_north_america_is_no_empty_cell(company):
    company.load("Name,Team,Region\nAnn Lee,NA,NA\n")
    assert company.rows("SELECT team, region FROM people") == [("NA", "NA")]
