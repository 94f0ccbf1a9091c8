"""Answers on the made-up company in `cases/team`, against sums worked out here from its CSV files alone."""

import csv
from datetime import UTC, date, datetime
from itertools import count, product
from random import Random
from types import SimpleNamespace

import pytest

from agent.abilities.knowledge.intake import DocumentIntake
from agent.conversation.events import Asker, Question
from agent.crm.importing import import_files
from agent.text.display import money
from agent.text.language import language_of
from bot.app.assistant import open_assistant
from bot.features.knowledge.library import open_library
from bot.home import Home
from bot.settings import Settings

NOW = datetime(2026, 12, 29, 12, tzinfo=UTC)
EURO = 1.08
SAMPLE = 100
AMERICAS, ABROAD = {"Ann Archer", "Ben Okafor", "Chloe Park"}, {"Dieter Braun", "Elif Kaya", "李雷"}

# Who asks, whom or what they name in English and in Chinese, and the deals that this means.
WHOSE = [
    ("Ann Archer", "my", "我", lambda deal: deal.owner == "Ann Archer"),
    ("李雷", "my", "我", lambda deal: deal.owner == "李雷"),
    ("Maria Lopez", "our", "我们团队", lambda deal: deal.owner in AMERICAS),
    ("Maria Lopez", "Chloe's", "Chloe", lambda deal: deal.owner == "Chloe Park"),
    ("Maria Lopez", "Connect", "Connect", lambda deal: deal.owner in AMERICAS and deal.product == "Connect"),
    ("Vera Stone", "company wide", "全公司", lambda deal: True),
    ("Vera Stone", "Americas", "美洲团队", lambda deal: deal.owner in AMERICAS),
    ("Vera Stone", "Tom's", "Tom的团队", lambda deal: deal.owner in ABROAD),
    ("Vera Stone", "EMEA", "EMEA区域", lambda deal: deal.region == "EMEA"),
    ("Vera Stone", "李雷's", "李雷", lambda deal: deal.owner == "李雷"),
]
NOW_ON = [
    ("this quarter", "本季度", "2026-11-01", "2027-01-31"),
    ("in Q4 FY27", "27财年第四季度", "2026-11-01", "2027-01-31"),
    ("this month", "这个月", "2026-12-01", "2026-12-31"),
    ("in FY27", "本财年", "2026-02-01", "2027-01-31"),
    ("this year", "今年", "2026-01-01", "2026-12-31"),
]
BEHIND = [
    ("last fiscal quarter", "上个财季", "2026-08-01", "2026-10-31"),
    ("in Q2", "第二季度", "2026-05-01", "2026-07-31"),
    ("in FY26", "上个财年", "2025-02-01", "2026-01-31"),
    ("in calendar Q3 2026", "2026年7月到9月", "2026-07-01", "2026-09-30"),
    ("in January", "1月", "2026-01-01", "2026-01-31"),
    ("last week", "上周", "2026-12-21", "2026-12-27"),
    ("in the last 90 days", "最近90天", "2026-10-01", "2026-12-29"),
    ("since Q3", "8月以来", "2026-08-01", "2026-12-29"),
]
AHEAD = [
    ("next month", "下个月", "2027-01-01", "2027-01-31"),
    ("in January", "1月", "2027-01-01", "2027-01-31"),
    ("next quarter", "下季度", "2027-02-01", "2027-04-30"),
    ("in the next 30 days", "未来30天", "2026-12-29", "2027-01-27"),
    ("by the end of the quarter", "季度末前", "2026-12-29", "2027-01-31"),
    ("from December to February", "12月到2月", "2026-12-01", "2027-02-28"),
]


def total(deals):
    return [money(sum(deal.amount for deal in deals), "USD"), str(len(deals))]


def largest(deals):
    return [money(max(deal.amount for deal in deals), "USD")]


def average(deals):
    return [money(sum(deal.amount for deal in deals) / len(deals), "USD")]


def weighted(deals):
    return [money(sum(deal.amount * deal.chance for deal in deals), "USD")]


def win_rate(deals):
    return [f"{round(100 * sum(deal.status == 'won' for deal in deals) / len(deals), 1):g}%"]


ASKS = [
    ("{} revenue {}", "{}{}的业绩", NOW_ON + BEHIND, {"won"}, total),
    ("{} biggest wins {}", "{}{}最大的赢单", NOW_ON + BEHIND, {"won"}, largest),
    ("{} lost deals {}", "{}{}丢了多少单", NOW_ON + BEHIND, {"lost"}, total),
    ("{} average deal size {}", "{}{}的客单价", NOW_ON + BEHIND, {"won"}, average),
    ("{} win rate {}", "{}{}的赢率", NOW_ON + BEHIND, {"won", "lost"}, win_rate),
    ("{} pipeline {}", "{}{}的管道", NOW_ON + AHEAD, {"open"}, total),
    ("{} weighted pipeline {}", "{}{}的加权管道", NOW_ON + AHEAD, {"open"}, weighted),
    ("{} deals closing {}", "{}{}预计成交的商机", NOW_ON + AHEAD, {"open"}, total),
    ("{} top deals {}", "{}{}最大的商机", AHEAD[:5], {"open"}, largest),
    ("{} top deals {}", "{}{}最大的商机", NOW_ON, {"open", "won"}, largest),
]


@pytest.fixture(scope="module")
def folder(public_data):
    return public_data / "cases" / "team"


def read_deals(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [
            SimpleNamespace(
                row=row,
                name=row["Opportunity Name"],
                owner=row["Opportunity Owner"],
                product=row["Product"],
                region=row["Region"],
                status={"Closed Won": "won", "Closed Lost": "lost"}.get(row["Stage"], "open"),
                amount=float(row["Amount"]) * (EURO if row["Amount Currency"] == "EUR" else 1),
                chance=float(row["Probability (%)"]) / 100,
                day=date(*(int(row["Close Date"].split("/")[at]) for at in (2, 0, 1))).isoformat(),
            )
            for row in csv.DictReader(file)
        ]


@pytest.fixture(scope="module")
def deals(folder):
    return read_deals(folder / "opportunities_2026-12-28.csv")


@pytest.fixture(scope="module")
def home(tmp_path_factory, folder):
    variables = {
        "SALESCOACH_HOME": str(tmp_path_factory.mktemp("team")),
        "SALESCOACH_FISCAL_YEAR_STARTS": "2",
        "SALESCOACH_EMBEDDING_MODEL": "none",
        "SALESCOACH_RERANK_MODEL": "none",
    }
    home = Home(Settings.of(variables), lambda: NOW)
    options = {"now": NOW, "currency": "USD", "rates": {"EUR": EURO}, "fiscal_year_starts": 2}
    first = ("users", "accounts", "contacts", "opportunities_2026-12-21", "quotas_FY27", "activities")
    files = [folder / f"{name}.csv" for name in first]
    import_files(home.built_in, "default", files, quotas={"Maria Lopez": "team"}, **options)
    import_files(home.built_in, "default", [folder / "opportunities_2026-12-28.csv"], **options)
    DocumentIntake(open_library(home), None, home.clock).add(folder / "playbook.md", "playbook.md")
    yield home
    home.close()


@pytest.fixture
async def ask(home):
    directory, ids = home.directory(), count()
    async with open_assistant(home) as assistant:

        async def ask(text, name="Ann Archer"):
            who, thread = directory.find(name), f"{name} {text} {next(ids)}"
            asker = Asker(who, directory.scope_of(who), directory, NOW.date(), language_of(text), True)
            return await assistant.ask(Question(thread, thread, text), asker)

        yield ask


async def test_each_figure_agrees_with_the_files(ask, deals):
    cases = [(asks, period, *rest) for asks in ASKS for period, *rest in product(asks[2], WHOSE, (0, 1))]
    for asks, (*when, first, last), (name, *whose, fits), language in Random(1).sample(cases, SAMPLE):
        *forms, _, statuses, figures = asks
        text = forms[language].format(whose[language], when[language])
        answer = await ask(text, name)
        meant = [
            deal for deal in deals if fits(deal) and deal.status in statuses and first <= deal.day <= last
        ]
        assert answer.answered_by == "saved question" and answer.listings, text
        if meant:
            assert all(figure in answer.text for figure in figures(meant)), (name, text, figures(meant))
        else:
            assert "$" not in answer.text and "%" not in answer.text, (name, text)


@pytest.mark.parametrize("text", ["What did I win in Q1 2027?", "2027年第一季度的业绩"])
async def test_a_quarter_of_a_plain_year_is_asked_about(ask, text):
    answer = await ask(text)
    chosen = [(await ask(each.question)).follow_up["request"]["period"][0] for each in answer.choices]
    assert (answer.listings, chosen) == ((), ["2026-02-01", "2027-02-01", "2027-01-01"])


@pytest.mark.parametrize(
    ("name", "text", "owners", "first", "quota"),
    [
        ("Maria Lopez", "What's my quota?", AMERICAS, "2026-11-01", 1_100_000),
        ("Maria Lopez", "Will we hit the quarter?", AMERICAS, "2026-11-01", 1_100_000),
        ("Maria Lopez", "团队今年的目标完成率", AMERICAS, "2026-02-01", 3_350_000),
        ("Vera Stone", "quota attainment", AMERICAS | ABROAD, "2026-11-01", 2_300_000),
        ("Ann Archer", "How far am I from my FY27 quota?", {"Ann Archer"}, "2026-02-01", 1_200_000),
        ("李雷", "我离目标还差多少", {"李雷"}, "2026-11-01", 400_000),
    ],
)
async def test_a_quota_counts_once_against_its_own_wins(ask, deals, name, text, owners, first, quota):
    won = sum(
        deal.amount for deal in deals if deal.owner in owners and deal.status == "won" and deal.day >= first
    )
    said = (await ask(text, name)).text
    assert all(money(each, "USD") in said for each in (quota, won, quota - won))


async def test_stages_come_in_funnel_order_in_the_table_and_its_chart(ask):
    answer = await ask("pipeline by stage", "Vera Stone")
    for result in (answer.listings[0].result, *answer.artifacts[0].sources.values()):
        assert [row[0] for row in result.rows] == ["Discovery", "Demo", "Proposal", "Negotiation"]


@pytest.mark.parametrize(
    ("text", "column", "value"),
    [
        ("My commit deals", "Forecast Category", "Commit"),
        ("What's in commit?", "Forecast Category", "Commit"),
        ("我的commit商机", "Forecast Category", "Commit"),
        ("Which deals have no champion?", "Champion", ""),
        ("deals where competitor is Rivalo", "Competitor", "Rivalo"),
        ("我的续约商机", "Type", "Renewal"),
    ],
)
async def test_a_column_of_the_companys_own_selects_deals(ask, deals, text, column, value):
    listed = (await ask(text)).listings[0].result.records()
    meant = [deal.name for deal in deals if deal.owner == "Ann Archer" and deal.row[column] == value]
    assert sorted(row["deal"] for row in listed) == sorted(meant) != []


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("Who is the economic buyer at Northwind?", "Economic Buyer"),
        ("Northwind的MEDDIC score", "MEDDIC Score"),
        ("When does Pied Foods renew?", "Renewal Date"),
        ("accounts with health score below 50", "Health Score"),
        ("哪个线索来源赢单最多", "Lead Source"),
    ],
)
async def test_a_question_about_such_a_column_shows_it_and_no_passage(ask, text, column):
    answer = await ask(text)
    assert (answer.answered_by, answer.citations) == ("saved question", ())
    assert any(column in heading for each in answer.listings for heading in each.headings.values())


@pytest.mark.parametrize(
    ("text", "hidden", "unknown"),
    [
        ("show me {}'s pipeline", "Ben", "Bim"),
        ("whats the amount on the {} deal", "Contoso", "Quillon"),
        ("{}这季度签了多少", "李雷", "王芬"),
    ],
)
async def test_a_name_out_of_sight_reads_as_one_that_nobody_has(ask, text, hidden, unknown):
    said = (await ask(text.format(hidden))).text
    assert f"“{hidden}”" in said and ("can't find" in said or "没有找到" in said)
    assert said.replace(hidden, unknown) == (await ask(text.format(unknown))).text


async def test_a_word_that_is_not_understood_is_not_blamed_on_a_column(ask):
    said = (await ask("my stale deals")).text
    assert "“stale”" in said and "import" not in said


async def test_emails_are_not_suggested_for_a_question_that_only_counts_too(ask):
    answer = await ask("when is my last chance, and how many are there")
    assert answer.choices and "Emails" not in [each.label for each in answer.choices]


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("李雷", "这周有会吗", "没有计划中的会议"),
        ("Ann Archer", "any meetings today", "no meeting planned"),
        ("Ann Archer", "which customers am I meeting this week", "Contract review with CFO"),
        ("Ann Archer", "any meetings tmrw?", "Contract review with CFO"),
    ],
)
async def test_a_period_with_days_to_come_covers_planned_meetings(ask, name, text, words):
    assert words in (await ask(text, name)).text


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("Tom Reed", "李雷12月拜访了几次客户", "0 次通话、1 次会面"),
        ("Maria Lopez", "how many calls did Ben log in december", "**4 calls** and **4 meetings**"),
        ("李雷", "云杉物流上次联系是啥时候", "会面在 **2026-12-17**，最近一次通话在 **2026-11-21**"),
    ],
)
async def test_a_meeting_is_not_called_a_call(ask, name, text, words):
    assert words in (await ask(text, name)).text


@pytest.mark.parametrize(
    ("text", "meant", "other"),
    [
        ("我最大的商机是哪个", "open", "won"),
        ("my biggest deal", "open", "won"),
        ("what was my biggest deal", "won", "open"),
    ],
)
async def test_the_biggest_deal_of_no_period_follows_the_tense(ask, deals, text, meant, other):
    def biggest(status):
        return largest(each for each in deals if (each.owner, each.status) == ("李雷", status))[0]

    answer = await ask(text, "李雷")
    assert biggest(meant) in answer.text
    assert biggest(other) in (await ask(answer.choices[0].question, "李雷")).text


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("wich of my deals are at risk", "at_risk"),
        ("catch me up on northwind", "customer_at_a_glance"),
        ("who's the CFO at Northwind", "contacts"),
        ("我手上还有多少单子", "pipeline_by_stage"),
        ("今年丢了几单，啥原因", "loss_reasons"),
        ("团队这个季度完成率多少", "attainment"),
        ("本季度预测能做多少", "forecast"),
        ("谁的在途金额最高", "pipeline_by_rep"),
        ("哪些单子已经过了预计成交日期还没关", "past_close_date"),
    ],
)
async def test_everyday_wordings_reach_their_question(ask, text, question):
    assert (await ask(text, "Maria Lopez")).follow_up["request"]["question"] == question


@pytest.mark.parametrize(
    "text", ["When can a deal be commit?", "What discount can I give?", "折扣政策是什么"]
)
async def test_a_question_for_the_playbook_still_gets_its_passage(ask, text):
    assert (await ask(text)).citations[0].source == "playbook.md"


async def test_last_weeks_change_is_what_lies_between_the_two_exports(ask, deals, folder):
    before = {deal.name: deal for deal in read_deals(folder / "opportunities_2026-12-21.csv")}
    still_open = [deal for deal in deals if deal.owner in AMERICAS and deal.status == "open"]
    slipped = [deal for deal in still_open if deal.day > before[deal.name].day]
    text = (await ask("How did the pipeline change last week?", "Maria Lopez")).text
    assert f"to **{total(still_open)[0]}**" in text and r"Resized: \-$72,500" in text
    assert f"still open: {total(slipped)[0]}" in text and "History" not in text
    for question in ("上周哪些商机推迟了", "Which deals slipped this month?"):  # two were opened in it
        listed = (await ask(question, "Maria Lopez")).listings[0].result.records()
        assert {row["deal"] for row in listed} == {deal.name for deal in slipped}


async def test_days_that_no_export_tells_of_are_not_said_to_be_calm(ask):
    text = (await ask("How did the pipeline change this week?")).text
    assert "after the last export or between two" in text and "Slipped" not in text


async def test_a_change_from_before_the_first_export_says_where_history_ends(ask):
    text = (await ask("How did the pipeline change last month?", "Maria Lopez")).text
    assert "from about $2,260,000" in text and "History reaches back only to 2026-12-21" in text
    assert "Resized" not in text
