"""Wins against the quota of any period. Today is Thursday 15 May 2025."""

from datetime import date

import pytest

from agent.crm import schema

pytestmark = pytest.mark.quick


Q1, Q2 = (date(2025, 1, 1), date(2025, 3, 31)), (date(2025, 4, 1), date(2025, 6, 30))


@pytest.fixture(scope="module")
def crm(small_crm):
    crm = small_crm()
    quotas = [("ann", Q1, 2000, None), ("ann", Q2, 910, None), ("bob", Q2, 9000, None)]
    quotas += [("mia", Q2, 9500, "team"), ("zoe", Q2, 100, None)]
    rows = [
        {
            "org": "org",
            "id": at,
            "owner_id": who,
            "starts_on": first,
            "ends_on": last,
            "amount": amount,
            "covers": covers,
        }
        for at, (who, (first, last), amount, covers) in enumerate(quotas)
    ]
    with crm.database.connect() as connection:
        connection.execute(schema.quotas.insert(), rows)
        connection.commit()
    return crm


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("what's my quota", "for Q2 2025 is **$910**. $450 is won so far: **49.5%**, with **$460** to go."),
        ("did I hit quota last quarter", "is **$2,000**. $1,000 was won: **50%**, which is $1,000 short."),
        ("my quota next quarter", "The CRM has no quota for you in Q3 2025."),
        ("我上季度的目标完成率", "实际赢单 $1,000，完成 **50%**"),
    ],
)
def test_the_quota_and_the_wins_are_of_the_period_asked_about(ann, text, said):
    assert said in ann.ask(text).text


def test_a_month_has_no_quota_of_its_own_unless_one_is_set(ann):
    answer = ann.ask("my quota for April")
    assert "for Q2 2025 is **$910**" in answer.text and "nearest" in answer.notes[0]


def test_a_part_of_a_quotas_period_is_said_to_be_spread(ann):
    answer = ann.ask("my quota year to date")
    assert "**$2,450**" in answer.text and "spread evenly" in answer.notes[0]


def test_wins_on_days_with_no_quota_do_not_count_towards_one(crm, chat_with):
    answer = chat_with(crm, "Zoe Vance").ask("my quota this year")  # she won $77,777 in February
    assert "for Q2 2025 is **$100**. $0 is won" in answer.text and "nearest" in answer.notes[0]


def test_a_teams_quota_stands_in_place_of_its_members(mia):
    answer = mia.ask("quota attainment by rep")
    assert "**$9,500**. $9,450 is won" in answer.text and "add up to $9,910" in answer.notes[0]
    assert [row[1:3] for row in answer.listings[0].result.rows] == [("Bob Reed", 9000), ("Ann Reed", 910)]
