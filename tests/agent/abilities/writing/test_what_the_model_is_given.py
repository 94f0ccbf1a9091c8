"""What the model is told of the company, what it can have worked out, and what it can take back."""

import json
import re
from datetime import date

import pytest

from agent.crm import schema
from tests.agent.abilities.artifacts.test_drafting import BARS, OPEN, from_rows, latest
from tests.standins.model import Call, sql

WRITING = Call("select_skill", {"name": "sales-writing"})
REPORT = Call("draft_report", {"period": "this week"})
OWN = {"title": "My week", "content": "A quiet week."}


@pytest.fixture
async def ask(writer, model):
    return await writer(**model.settings(), SALESCOACH_FISCAL_YEAR_STARTS="2")


def told(model, tag):
    return json.loads(
        re.search(rf"^<{tag}>(.*)</{tag}>$", model.requests[0]["messages"][0]["content"], re.M)[1]
    )


async def test_it_is_told_the_stages_in_scope_the_fiscal_periods_and_the_columns_left_out(ask, model):
    ask.add(schema.opportunities, id="x", owner_id="cat", stage="Secret pilot", status="open")
    ask.add(schema.left_out_columns, kind="opportunities", header="Forecast Category")
    model.will("Hello.")
    await ask("anything odd going on?")
    assert told(model, "stages") == {"open": ["Discovery", "Proposal"], "won": ["Won"]}
    assert told(model, "periods")["this quarter"] == "Q2 FY2026, 2025-05-01 to 2025-07-31"
    assert told(model, "periods")["last fiscal year"] == "FY2025, 2024-02-01 to 2025-01-31"
    assert told(model, "not_imported") == {"opportunities": ["Forecast Category"]}


async def test_it_gets_the_same_forecast_as_the_saved_question_and_may_quote_it(ask, model):
    for rep in ("ann", "bob"):
        ask.add(
            schema.quotas,
            id=rep,
            owner_id=rep,
            starts_on=date(2025, 5, 1),
            ends_on=date(2025, 7, 31),
            amount=50_000,
        )
    saved = await ask("forecast", "mia")
    figure = re.search(r"forecast is \*\*(\$[\d,]+)", saved.text)[1]
    model.will(Call("work_out", {"what": "forecast"}), f"Expect {figure} of $100,000.")
    answer = await ask("gut feeling: where do we land?", "mia", thread="other")
    assert answer.text == f"Expect {figure} of $100,000."
    shown = [
        [(each.result.rows, each.labels) for each in one.listings if each.shown] for one in (saved, answer)
    ]
    assert shown[0] == shown[1] != []
    assert any("quotas" in each.result.tables for each in answer.listings)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"what": "pipeline_movement", "period": "this month"}, "$1,111"),
        ({"what": "risk_reasons", "customer_id": "c1"}, "Acme Freight"),
        ({"what": "dead_deals"}, "no deal that has been open"),
        ({"what": "risk_reasons", "customer_id": "c4"}, "who is visible here"),
        ({"what": "forecast", "person_id": "cat"}, "Nobody visible"),
        ({"what": "forecast", "period": "next quarter"}, "only for this quarter"),
    ],
)
async def test_it_reaches_each_calculation_within_the_scope(ask, model, arguments, said):
    model.will(Call("work_out", arguments), "There.")
    await ask("anything odd going on?")
    assert said in model.tool_results()[-1] and "Cobalt" not in model.saw()


async def test_it_gets_the_deals_that_slipped_as_the_saved_question_does(ask, model):
    ask.add(
        schema.opportunities,
        id="x",
        name="Late one",
        owner_id="ann",
        status="open",
        amount=700,
        opened_on=date(2025, 5, 1),
        expected_close_on=date(2025, 8, 1),
    )
    change = {"field": "expected_close_on", "old_value": "2025-07-01", "new_value": "2025-08-01"}
    ask.add(schema.opportunity_changes, id="x", opportunity_id="x", changed_on=date(2025, 6, 11), **change)
    for period, is_listed in (("last week", True), ("this week", False)):
        model.will(Call("work_out", {"what": "slipped_deals", "period": period}), "There.")
        await ask("anything odd going on?", thread=period)
        assert ("Late one" in model.tool_results()[-1]) == is_listed


def dropping(prefix):
    return lambda request: Call("discard", {"ids": [latest(request, prefix)]})


LAST_WEEK = Call("draft_report", {"period": "last week"})


@pytest.mark.parametrize(
    ("steps", "titles"),
    [
        ([REPORT, Call("create", OWN)], "My week"),
        ([REPORT, LAST_WEEK], "06-15"),
        ([REPORT, dropping("obj")], ""),
        ([[REPORT, LAST_WEEK]], "06-15|06-18"),
        ([REPORT, Call("create", OWN | {"keep_earlier": True})], "06-18|My week"),
        ([REPORT, Call("draft_report", {"period": "last week", "person_id": "bob"})], "06-15|06-18"),
        ([Call("create", OWN), Call("create", OWN | {"title": "Agenda"})], "Agenda|My week"),
        ([sql(OPEN), from_rows("chart", BARS), from_rows("chart", BARS, title="Better")], "Better"),
    ],
)
async def test_only_what_it_kept_is_delivered(ask, model, steps, titles):
    model.will(WRITING, *steps, "Here.")
    answer = await ask("an upbeat account of things, please", "mia")
    assert "|".join(sorted(each.title.rpartition("2025-")[2] for each in answer.artifacts)) == titles


async def test_a_table_that_it_discards_is_not_shown_and_stays_a_source(ask, model):
    model.will(sql(OPEN), dropping("sql"), "Nothing.")
    assert [each.shown for each in (await ask("anything odd going on?")).listings] == [False]
