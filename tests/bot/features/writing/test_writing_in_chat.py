"""Reports, follow-ups and several skills in one request, on both platforms."""

import pytest
from sqlalchemy import update

from agent.crm import schema
from tests.bot.features.briefings.test_briefings import IN_TIME, Mornings, morning
from tests.standins.model import Call, sql

WRITING = Call("select_skill", {"name": "sales-writing"})
EMAIL = Call("write_to_customer", {"customer_id": "c1"})
WRITTEN = "# The depot\n\nHello Zoe,\n\nShall we talk on Friday?"


@pytest.fixture
async def mornings(office):
    mornings = Mornings(office)
    mornings.change("d3", expected_close_on=IN_TIME)
    async with mornings.stack:
        yield mornings


def said(messages):
    return "\n".join(each.everything for each in messages)


@pytest.mark.quick
async def test_one_request_finds_the_riskiest_deal_and_drafts_an_email(mornings, office, model):
    await office.start(model=True)
    riskiest = sql("SELECT customer, amount FROM customer_risk ORDER BY place LIMIT 1")
    model.will(riskiest, WRITING, EMAIL, WRITTEN, "Acme Freight, with $7,100 open. Here is a draft.")
    text = said(await office.ask(office.ann, "find my riskiest deal and draft an email to them"))
    assert "Acme Freight, with $7,100 open. Here" in text and "Shall we talk on Friday?" in text
    assert ["Objection reply" in model.saw(step) for step in range(3)] == [False, False, True]


@pytest.mark.parametrize("step", [[EMAIL], [WRITING, EMAIL], [EMAIL, WRITING]])
async def test_a_tool_does_not_run_until_its_skill_is_active(office, model, step):
    await office.start(model=True)
    model.will(step, "I could not.")
    text = said(await office.ask(office.ann, "write to Zoe about the depot"))
    assert "I could not." in text and "Friday" not in text
    assert "write_to_customer" not in [each["function"]["name"] for each in model.requests[0]["tools"]]


async def test_draft_follow_up_is_for_the_owner_and_needs_no_model(mornings, office):
    await mornings.start()
    await mornings.subscribe()
    [briefing] = await mornings.tick(morning(18))
    await office.press(office.bob, briefing, "Draft follow-up")
    assert "for the people who own" in office.private(office.bob, mornings.room)
    assert mornings.under(briefing) == []
    await office.press(office.ann, briefing, "Draft follow-up")
    text = said(mornings.under(briefing))
    assert "Follow-up to Acme Freight" in text and "send it yourself" in text


async def test_draft_follow_up_tells_the_model_which_customer(mornings, office, model):
    await mornings.start(model=True)
    await mornings.subscribe()
    [briefing] = await mornings.tick(morning(18))
    model.will(WRITING, EMAIL, WRITTEN, "Here is a draft.")
    await office.press(office.ann, briefing, "Draft follow-up")
    assert '<write_to>[{"customer_id":"c1"' in model.saw(0)
    assert "Shall we talk on Friday?" in said(mornings.under(briefing))


async def test_a_customers_name_stays_text_in_a_report(office):
    name = "=1+1 <!channel> <at id=all></at> <script> $49 *a*"
    with office.home.built_in.begin() as connection:
        connection.execute(update(schema.customers).filter_by(id="c1").values(name=name))
    await office.start()
    for request in ("write my weekly report for 2025-06-02", "写6月2日的日报"):
        messages = await office.ask(office.ann, request)
        assert name in said(messages)
        assert not any(each.pings for each in messages)
