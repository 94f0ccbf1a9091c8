"""Changes that need no model, and the company's own fields in those that have one."""

import random
import secrets
from datetime import timedelta

import pytest

from agent.abilities.updates.editing.values import as_typed
from agent.assistant import Assistant
from agent.conversation.events import Question
from agent.core.errors import InputRefused
from agent.crm.importing.store import open_store
from agent.crm.schema import stated_stages
from agent.questions import SavedQuestions
from bot.command_line import asker_named
from bot.features.updates.feature import open_updates
from tests import company, own_fields

ANN, MIA = "Ann Archer", "Mia East"


@pytest.fixture
def desk(floor):
    own_fields.add(floor.home)
    own_fields.change(floor.home, "customers", "c2", name="华辰科技有限公司")
    own_fields.change(floor.home, "opportunities", "d3", name="产线试点")
    saved = SavedQuestions(floor.home.crm)
    floor.updates = open_updates(floor.home, saved)
    assistant = Assistant(saved, floor.home.state, abilities=[floor.updates])

    async def say(text, person=ANN, thread=None):
        question = Question(secrets.token_hex(4), thread or secrets.token_hex(4), text)
        return await assistant.ask(question, asker_named(floor.home, person, company.TODAY, text))

    floor.say = say
    return floor


def changes(answer):
    """Less what a stage leaves as it was, and what every note has."""
    return {
        each.id if each.before else "new": {
            column: value
            for column, value in each.new.items()
            if value != each.old[column] and column not in ("owner_id", "started_at")
        }
        for proposal in answer.proposals
        for each in proposal.changes
    }


WON = {"stage": "Won", "status": "won", "closed_on": "2025-06-18"}
LOST = {"stage": "Lost", "status": "lost", "closed_on": "2025-06-18"}
NOTE = {"channel": "note", "customer_id": "c1"}
ORDERS = {
    "move Acme to Negotiation": {"d2": {"stage": "Negotiation"}},
    "Can you move the Acme deal back to discovery?": {"d2": {"stage": "Discovery"}},
    "push Acme to March 15": {"d2": {"expected_close_on": "2026-03-15"}},
    "push Acme's close date to the end of the quarter": {"d2": {"expected_close_on": "2025-06-30"}},
    "delay the Acme depot by two weeks": {"d2": {"expected_close_on": "2025-06-24"}},
    "move Acme to Friday, thanks": {"d2": {"expected_close_on": "2025-06-20"}},
    "push Acme to 15/8": {"d2": {"expected_close_on": "2025-08-15"}},
    "mark Acme as won": {"d2": WON},
    "Acme lost: price": {"d2": LOST | {"loss_reason": "price"}},
    "set Acme's amount to 50k": {"d2": {"amount": 50_000}},
    "set ARR on Acme to $1.2m": {"d2": {"arr": 1_200_000}},
    "move Acme to best case": {"d2": {"forecast_category": "Best Case"}},
    "set legal done for Acme to yes and seats to 40": {"d2": {"legal_done": 1, "seats": 40}},
    "clear the competitor on Acme": {"d2": {"competitor": None}},
    "set Acme's competitor to Johnson and Johnson": {"d2": {"competitor": "Johnson and Johnson"}},
    "set Acme's renewal date to 2026-01-31": {"c1": {"renewal_date": "2026-01-31"}},
    "change Dana's buying role to Champion": {"p1": {"buying_role": "Champion"}},
    "next step for Acme: send the quote": {"d2": {"next_step": "send the quote"}},
    "next steps on Acme - book a follow-up": {"d2": {"next_step": "book a follow-up"}},
    "华辰的竞争对手改成rivalo": {"d3": {"competitor": "Rivalo"}},
    "华辰推迟到下个月底": {"d3": {"expected_close_on": "2025-07-31"}},
    "add a note to Acme: move it to Won?": {"new": NOTE | {"summary": "move it to Won?"}},
    "note on Acme Freight depot: slow": {"new": NOTE | {"opportunity_id": "d2", "summary": "slow"}},
    "给华辰加个备注：要降价，下周谈": {"new": NOTE | {"customer_id": "c2", "summary": "要降价，下周谈"}},
    "把华辰推进到方案阶段": {"d3": {"stage": "Proposal"}},
    "华辰延期到3月15日": {"d3": {"expected_close_on": "2026-03-15"}},
    "把华辰的成交日期改到下周五": {"d3": {"expected_close_on": "2025-06-27"}},
    "华辰的金额改成八万五，渠道改为代理商": {"d3": {"amount": 85_000, "渠道": "代理商"}},
    "华辰输单了，原因是价格太高": {"d3": LOST | {"loss_reason": "价格太高"}},
}


@pytest.mark.quick
async def test_an_order_becomes_a_card_and_writes_nothing(desk):
    assert {text: changes(await desk.say(text)) for text in ORDERS} == ORDERS
    assert desk.rows("SELECT stage, amount FROM opportunities WHERE id = 'd2'") == [("Proposal", 7100)]


async def test_a_question_or_a_denial_is_never_taken_for_an_order(desk):
    for text in (
        "did we move Acme to Negotiation", "move Acme to Negotiation?", "should I mark Acme as won",
        "don't move Acme to Discovery", "Acme lost?", "Acme lost: why", "is Acme won", "we lost Acme?",
        "next step for Acme: what is it", "Acme's competitor is leaving", "if we push Acme to March 15",
        "华辰延期到3月15日了吗", "华辰是不是延期到3月15日", "请问华辰赢单了", "不要把华辰推进到方案阶段",
        "华辰的金额改成多少", "华辰赢单了没", "华辰的下一步是什么", "谁把华辰的金额改成8万",
    ):  # fmt: skip
        assert not (await desk.say(text)).proposals, text


async def test_what_is_unclear_is_asked_about_or_left_to_a_model(desk):
    for text, told in {
        "move Acme to Banana": "The stages are: Discovery, Proposal, Won, Lost.",
        "push Acme to 8/9": "2025-08-09 or 2025-09-08",
        "push Acme to June 10": "2025-06-10 or 2026-06-10",
        "push Acme to August": "Which day is “August”?",
        "push Acme to February 30": "cannot read “February 30”",
        "给华辰加个备注…": "备注写什么",
        "add a note to Acme": "What should the note say?",
        "set Acme's amount to 1.500": "Is “1.500” 1500",
        "set Acme's amount to €5k": "Amounts here are in USD",
        "set Acme's amount to -5": "must be from 0",
        "set seats on Acme to 2.5": "whole number",
        "set forecast category on Acme to Maybe": "It takes: Pipeline, Best Case, Commit.",
        "set Acme Freight fleet's close date to 2025-09-01": "still to come",
        "set Acme's competitor to Rivalo and then draft an email": "one at a time",
        "把华辰推进到香蕉阶段": "可选的阶段有",
    }.items():
        answer = await desk.say(text)
        assert told in answer.text and not answer.proposals, text
        assert desk.updates.answer(desk.asked(ANN, text)) is None, text


async def test_what_is_hidden_is_like_what_does_not_exist(desk):
    for hidden, missing, text in (
        ("Cobalt", "Zircon", "move {} to Proposal"),
        ("portal password", "portal motto", "set {} on Acme to x"),
    ):
        one, other = [(await desk.say(text.format(each))).text for each in (hidden, missing)]
        assert one.replace(hidden, missing) == other
    [proposal] = (await desk.say("set Acme's ARR to 5")).proposals
    assert "hunter2" not in repr(proposal)
    assert changes(await desk.say("set Acme's competitor to westonly")) == {"d2": {"competitor": "westonly"}}


async def test_a_computed_field_and_a_colleagues_customer_are_refused(desk):
    assert "worked out by the CRM" in (await desk.say("set weighted on Acme to 5")).text
    own_fields.change(desk.home, "customers", "c1", owner_id="bob")
    for text in ("set Acme's renewal date to 2026-01-31", "set Dana's title to CFO"):
        assert "Only the owner" in (await desk.say(text)).text
        assert (await desk.say(text, MIA)).proposals


async def test_a_crms_own_stages_are_the_only_ones(desk):
    stages = [("Scoping", "open"), ("商务谈判", "open"), ("Signed", "won"), ("Dropped", "lost")]
    with desk.home.built_in.begin() as connection:
        rows = [{"name": name, "outcome": it, "position": at} for at, (name, it) in enumerate(stages)]
        connection.execute(stated_stages.insert().values(org=company.ORG), rows)
    assert "Scoping, 商务谈判, Signed, Dropped" in (await desk.say("move Acme to Demo")).text
    assert changes(await desk.say("move Acme to negotiation")) == {"d2": {"stage": "商务谈判"}}
    assert changes(await desk.say("mark Acme as lost"))["d2"]["stage"] == "Dropped"
    with pytest.raises(InputRefused, match="Scoping"):
        desk.propose(ANN, {"op": "change_deal", "deal_id": "d2", "stage": "Demo"})


async def test_several_open_deals_get_a_choice_and_it_then_means_the_chosen(desk):
    own_fields.change(desk.home, "opportunities", "d3", customer_id="c1", name="Yard to port")
    asking = await desk.say("set Acme's amount to 50k", thread="t")
    assert [each.label for each in asking.choices] == [
        "Acme Freight depot · Proposal",
        "Yard to port · Acme Freight · Discovery",
    ]
    assert changes(await desk.say(asking.choices[0].question)) == {"d2": {"amount": 50_000}}
    assert changes(await desk.say("the second one", thread="t")) == {"d3": {"amount": 50_000}}
    assert changes(await desk.say("move it to Proposal", thread="t")) == {"d3": {"stage": "Proposal"}}
    assert changes(await desk.say("move Yard to port to Proposal")) == {"d3": {"stage": "Proposal"}}


async def test_a_manager_changes_many_deals_of_their_own_team_at_once(desk):
    pushed = {"expected_close_on": "2025-07-31"}
    assert changes(await desk.say("push Ann's overdue deals to July 31", MIA)) == {"d2": pushed}
    assert changes(await desk.say("push Acme, 华辰 and Bluefin to July 31", MIA)).keys() == {"d2", "d3", "d5"}
    assert "no “Cobalt”" in (await desk.say("push Acme and Cobalt to July 31", MIA)).text
    assert changes(await desk.say("push Ann's deals to July 31", MIA)).keys() == {"d2", "d3"}  # not the won
    [proposal] = (await desk.say("push all overdue deals to July 31", MIA)).proposals
    assert desk.decide("approve", proposal, MIA).proposal.status == "applied"
    moved = "SELECT id FROM opportunities WHERE expected_close_on = '2025-07-31' ORDER BY id"
    assert desk.rows(moved) == [("d2",), ("d5",)]


async def test_more_deals_than_a_card_holds_are_refused_whole(desk):
    late = {"owner_id": "ann", "stage": "Proposal", "status": "open", "expected_close_on": "2025-06-01"}
    with open_store(desk.home.built_in, company.ORG) as store, store.transaction(keep=True):
        for number in range(500):
            store.insert("opportunities", f"x{number}", late | {"name": f"Lot {number}", "amount": 1})
    answer = await desk.say("push Ann's overdue deals to July 31", MIA)
    assert "501 deals, and one card holds 500" in answer.text and not answer.proposals
    own_fields.change(desk.home, "opportunities", "d2", expected_close_on=None)
    assert len(changes(await desk.say("push Ann's overdue deals to July 31", MIA))) == 500


async def test_a_note_is_no_call_and_can_be_undone(desk):
    [proposal] = (await desk.say("add a note to Acme: likes blue")).proposals
    desk.decide("approve", proposal, ANN)
    assert desk.rows("SELECT channel, summary FROM messages") == [("note", "likes blue")]
    assert desk.rows("SELECT COUNT(*) FROM conversations") == [(0,)]
    assert desk.decide("undo", proposal, ANN).proposal.status == "undone"
    assert desk.rows("SELECT summary FROM messages") == []


def test_the_model_sets_own_fields_and_many_deals_under_the_same_checks(desk):
    desk.apply(
        MIA,
        {"op": "change_deal", "deal_ids": ["d2", "d3"], "stage": "negotiation"},
        {"op": "set_field", "deal_ids": ["d2", "d5"], "field": "legal_done", "value": True},
        {"op": "set_field", "deal_id": "d2", "field": "Competitor"},
        {"op": "add_deal", "name": "Wing", "customer_id": "c3", "stage": "Proposal"},
        {"op": "set_field", "deal_id": "new", "field": "arr", "value": 900},
    )
    depot = own_fields.record(desk.home, "opportunities", "d2")
    assert (depot["stage"], depot["legal_done"], depot["competitor"]) == ("Negotiation", 1, None)
    assert desk.rows("SELECT arr FROM opportunities WHERE name = 'Wing'") == [(900,)]
    for operation, why in (
        ({"deal_id": "d2", "field": "weighted", "value": "1"}, "worked out"),
        ({"deal_id": "d2", "field": "portal_password", "value": "1"}, "no field"),
        ({"deal_id": "d2", "field": "arr", "value": "lots"}, "is a number"),
        ({"deal_ids": ["d2", "d7"], "field": "arr", "value": "1"}, "no such record"),
    ):
        with pytest.raises(InputRefused, match=why):
            desk.propose(MIA, {"op": "set_field", **operation})


def test_a_value_as_a_form_shows_it_is_read_as_that_value(desk):
    draft, dice = desk.updates.draft(desk.asked(ANN).asker, []), random.Random(16)
    for _ in range(200):
        for name, value in {
            "arr": round(dice.uniform(-1, 1) * 10 ** dice.randrange(10), dice.randrange(4)),
            "seats": dice.randrange(10 ** dice.randrange(1, 9)),
            "legal_done": dice.randrange(2),
            "expected_close_on": str(company.TODAY + timedelta(dice.randrange(-900, 900))),
        }.items():
            field = draft.fields.one(name, ["opportunities"])
            typed = as_typed(field, value, dice.choice(["en", "zh"]))
            assert draft.reader.values({}, {field: typed}) == {name: value}, typed
