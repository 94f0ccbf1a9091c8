import random
from datetime import UTC, date, datetime

import pytest

from agent.core.scope import Scope
from agent.crm import schema
from agent.risk import table
from agent.risk.settings import RiskSettings
from agent.risk.table import RiskCrm

LATER = date(2025, 6, 20)  # by when Ann has let both her customers go quiet

ASKS = {
    "at_risk": """Which customers are at risk? | brief me | today's briefing | who is at risk
        | top 3 customers at risk | my 5 riskiest accounts | Bob's at-risk customers
        | which of my customers are most at risk today | how many customers are at risk
        | 哪些客户有风险？ | 今日简报 | 今天有哪些客户有风险 | 风险最高的三个客户 | Bob有哪些风险客户""",
    "high_risk": "high-risk customers | top 2 high risk accounts | 高风险客户有哪些 | 哪些客户风险高",
    "high_risk_followed_up": """which high-risk customers did I follow up this week
        | high-risk customers Ann talked to in April | 这周跟进了哪些高风险客户 | 上个月联系过的高风险客户""",
    "at_risk_followed_up": "which at-risk customers did we follow up last week | 本月跟进了哪些有风险的客户",
    "high_risk_not_followed_up": """which high-risk customers did I not follow up this week
        | which high-risk customers haven't I followed up | high risk customers not contacted in May
        | 这周哪些高风险客户还没跟进 | 本月未跟进的高风险客户""",
    "at_risk_not_followed_up": "at-risk customers I haven't called this month | 哪些风险客户没有跟进",
    "dead_deals": """dead deals | which deals should I clean up | Ann's zombie deals
        | 哪些商机需要清理 | 僵尸商机""",
    "pipeline_movement": """how did the pipeline change this week | what changed in my pipeline last month
        | how has Ann's pipeline changed | pipeline movement | 这周管道有什么变化 | 上周商机的变化""",
    "forecast": """Will we hit the quarter? | forecast
        | are we on track this quarter | will Bob hit quota | forecast by rep | pipeline coverage
        | Q2 forecast | am I going to hit my target | 这个季度能完成目标吗 | 业绩预测""",
    "attainment": """my quota attainment | what is my quota | did we hit quota last quarter
        | 我的目标完成率 | 本季度目标还差多少""",
}
NEAR_MISSES = """
    which customers are not at risk | customers at risk except Acme | low-risk customers
    | medium-risk customers | how many deals are at risk | customers at risk last month | yesterday's briefing
    | customers at risk on Gale | customers at risk over 5000 | at-risk customers in Europe
    | how do I reduce risk | what is risk | brief me at 8:30 | follow up high-risk customers
    | which customers did I not follow up | which high-risk customers should I follow up
    | high-risk customers I followed up but did not win | high-risk customers not not followed up
    | which high-risk customers will I follow up | clean up dead deals | delete dead deals
    | dead deals last year | dead customers | how do I change the pipeline | pipeline changes next week
    | pipeline changes on Gale | why did my pipeline change | how did my pipeline change over all time
    | will we hit next quarter | will we hit the year | forecast for June | forecast for Acme
    | will we not hit the quarter | how do I hit my quota | set my quota
    | target customers | who will hit quota | 哪些客户没有风险 | 中风险客户 | 低风险客户
    | 上个月哪些客户有风险
    | 除了Acme哪些客户有风险 | 如何降低风险 | 跟进高风险客户 | 我要跟进哪些高风险客户 | 哪些客户没跟进
    | 清理僵尸商机 | 下个季度能完成目标吗 | 今年能完成目标吗 | 这个季度不能完成目标吗
    | 如何完成目标 | 目标客户
"""


def listed(text):
    return [each.strip() for each in text.split("|")]


def column(answer, name):
    return [row[name] for row in answer.listings[0].result.records()]


ANSWERED = [(text, question) for question, texts in ASKS.items() for text in listed(texts)]


@pytest.fixture
def later(crm, chat_with):
    return chat_with(crm, "Mia Stone", today=LATER)


@pytest.fixture
def changed(small_crm):
    """The small company, after these statements."""

    def make(*statements):
        crm = small_crm()
        with crm.database.connect() as connection:
            for statement in statements:
                connection.execute(statement)
            connection.commit()
        return crm

    return make


@pytest.mark.parametrize(("text", "question"), ANSWERED)
def test_a_risk_question_is_understood_in_many_wordings(mia, text, question):
    assert mia.ask(text).follow_up["request"]["question"] == question


@pytest.mark.parametrize("text", listed(NEAR_MISSES))
def test_a_risk_question_that_only_nearly_fits_gets_no_answer(mia, text):
    assert mia.ask(text) is None


def test_a_negation_is_never_swallowed(mia):
    chance = random.Random(1)
    for _ in range(200):
        text, question = chance.choice(ANSWERED)
        gaps = [at for at in range(len(text)) if not at or text[at] == " " or text[at] > "\u3400"]
        at, word = chance.choice(gaps), chance.choice(listed("not | no | except | never | 不 | 没 | 未 | 非"))
        answer = mia.ask(changed := f"{text[:at]} {word} {text[at:]}")
        if answer and answer.listings:
            asked = answer.follow_up["request"]["question"]
            assert asked == question.replace("_followed", "_not_followed") != question, changed


def test_customers_at_risk_come_worst_first_in_the_askers_language(later):
    answer = later.ask("Which customers are at risk?")
    assert answer.text == (
        "Your team has **2 customers at risk** (2 high), with $5,300 open, "
        "of which $300 is an estimate at list price. "
        "Start with **Acme Corporation**: Call them today and ask what has changed."
    )
    assert column(answer, "customer_id") == ["acme", "north"]
    assert answer.notes[-1].startswith("Not checked: Close date pushed")
    assert later.then("why the second one?").text.startswith("**Northwind Freight Ltd** is at **high** risk")
    chinese = later.ask("风险最高的1个客户")
    assert column(chinese, "level") == ["高"]
    assert column(chinese, "reasons")[0].startswith("Acme renewal：已 38 天没有沟通")


def test_a_persons_risks_are_of_their_own_deals(later):
    assert later.ask("Bob's customers at risk").text.startswith("None of Bob Reed's customers is at risk")
    later.ask("Ann's customers at risk")
    assert {each["id"] for each in later.then("why 1").follow_up["request"]["named"]} == {"ann", "acme"}


@pytest.mark.parametrize(
    ("period", "called", "uncalled"),
    [("in April", ["acme"], ["north"]), ("in May", ["acme", "north"], []), ("", [], ["acme", "north"])],
)
def test_each_high_risk_customer_was_either_followed_up_or_not(later, period, called, uncalled):
    assert column(later.ask(f"high-risk customers followed up {period}"), "customer_id") == called
    assert column(later.ask(f"high-risk customers not followed up {period}"), "customer_id") == uncalled


def test_a_crm_with_no_calls_does_not_say_that_nobody_was_followed_up(changed, chat_with):
    mia = chat_with(changed(schema.conversations.delete()), "Mia Stone", today=LATER)
    assert mia.ask("at-risk customers not followed up").text.startswith("The CRM has no calls")


@pytest.mark.parametrize("question", ["brief me", "high-risk customers followed up", "Acme at a glance"])
def test_a_question_assesses_once(later, monkeypatch, question):
    calls, assess = [], table.assess
    monkeypatch.setattr(table, "assess", lambda *a, **k: calls.append(a) or assess(*a, **k))
    assert later.ask(question).listings
    later.saved.examples(question, later.asker())
    assert len(calls) == 1


def test_with_no_signal_to_check_nothing_reads_as_calm(crm, chat_with):
    everything = frozenset(RiskCrm(crm).assess(Scope.whole("org"), LATER).on)
    ann = chat_with(RiskCrm(crm, RiskSettings(disabled=everything)), "Ann Reed", today=LATER)
    for question in ("brief me", "high-risk customers not followed up", "why is Acme at risk"):
        assert ann.ask(question).text.startswith("I can't tell who is at risk.")
    assert dict(ann.ask("Acme").summary.facts)["Risk"] == "Unknown"
    assert "Which customers are at risk?" not in ann.saved.starters(ann.asker())


def test_old_data_is_owned_up_to_and_never_reads_as_calm(changed, chat_with):
    crm = changed(schema.organisations.update().values(refreshed_at=datetime(2025, 5, 15, tzinfo=UTC)))
    ann, old = chat_with(crm, "Ann Reed", today=LATER), "The data is 36 days old"
    assert ann.ask("high-risk customers").text.startswith(old)
    assert ann.ask("why is Northwind at risk").text.startswith("I can't tell whether")
    assert dict(ann.ask("Northwind").summary.facts)["Risk"] == "Unknown"
    for question in ("brief me", "forecast", "dead deals", "pipeline changes"):
        assert old in ann.ask(question).text


def test_a_change_in_the_crm_shows_in_the_next_answer(changed, chat_with):
    ann = chat_with(changed(), "Ann Reed", today=LATER)
    assert column(ann.ask("brief me"), "customer_id") == ["acme", "north"]
    with ann.crm.database.connect() as connection:
        connection.execute(schema.opportunities.update().filter_by(id="o1").values(owner_id="zoe"))
        connection.commit()
    assert column(ann.ask("brief me"), "customer_id") == ["north"]


def test_the_customers_at_risk_are_the_first_starter(ann, mia):
    assert {chat.saved.starters(chat.asker())[0] for chat in (ann, mia)} == {"Which customers are at risk?"}


def test_dead_deals_are_listed_oldest_first_with_estimates_apart(crm, chat_with):
    ann = chat_with(crm, "Ann Reed", today=date(2026, 1, 1))
    answer = ann.ask("dead deals")
    assert "3 deals ($5,300, of which $300 at list price)" in answer.text
    assert column(answer, "opportunity_id") == ["o1", "o3", "o2"]
    assert (column(answer, "amount"), column(answer, "estimate")) == ([5000, None, None], [None, None, 300])
    assert ann.then("open the third one").summary.title == "Northwind fleet"
    assert "only dead ones" in ann.ask("why is Acme at risk").text


def test_the_pipelines_movement_adds_up(mia):
    answer = mia.ask("how did the pipeline change this month")
    assert answer.text.splitlines()[:3] == [
        "Your team's open pipeline went from about $14,000 at the end of 2025-04-30 "
        "to about **$5,300** on 2025-05-15.",
        "- New: $300",
        "- Won: $9,000",
    ]
    assert (column(answer, "rep"), column(answer, "closing")) == (["Ann Reed", "Bob Reed"], [5300, 0])


def quotas(**amounts):
    quarter = {"org": "org", "starts_on": date(2025, 4, 1), "ends_on": date(2025, 6, 30)}
    rows = [{**quarter, "id": each, "owner_id": each, "amount": amount} for each, amount in amounts.items()]
    return schema.quotas.insert().values(rows)


@pytest.mark.parametrize(
    ("quota", "start"),
    [
        (450, "**The quota is already reached.** Attainment for you is **100%** of the $450 quota"),
        (1000, "The forecast for you is **$2,225**, which is **on course**: 222.5% of the $1,000 quota"),
        (10_000, "The forecast for you is **$2,225**, which **falls short**: 22.2% of the $10,000 quota"),
    ],
)
def test_the_forecast_begins_with_its_conclusion(changed, chat_with, quota, start):
    answer = chat_with(changed(quotas(ann=quota)), "Ann Reed").ask("Will I hit the quarter?")
    assert answer.text.startswith(start)
    assert "**$2,225**: $450 won, $1,325 expected from $5,300 of open deals, and $450 from" in answer.text
    assert "$300 of those open deals is an estimate" in answer.text
    assert answer.notes == ("Too few deals have closed to learn from, so a win rate of 25% is assumed.",)


def test_the_forecast_has_each_team_and_rep_and_counts_only_those_with_a_quota(changed, chat_with):
    answer = chat_with(changed(quotas(ann=1000, zoe=500)), "Ada Quill").ask("forecast")
    teams, reps, pipeline = (each.result.records() for each in answer.listings if each.shown)
    assert [(each["team"], each["quota"]) for each in teams] == [("East", 1000), ("West", 500)]
    ann = next(each for each in reps if each["rep"] == "Ann Reed")
    assert (ann["attainment"], ann["gap"], ann["coverage"]) == (45, 550, 9.6)
    assert sum(each["estimated"] for each in pipeline) == 300
    assert "Attainment is 30%" in answer.text and "leave out 1 person with no quota" in answer.text
    assert any(each.result.tables == ("quotas",) for each in answer.listings)


def test_with_no_quota_the_forecast_gives_no_verdict(mia):
    answer = mia.ask("Will we hit the quarter?")
    assert "but **the CRM has no quota for your team**" in answer.text.splitlines()[0]
    assert "%" not in answer.text and answer.listings[0].formats["attainment"] == "hidden"
