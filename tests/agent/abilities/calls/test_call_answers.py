import json

import pytest

from agent.abilities.calls.analysis import CallAnalysis
from agent.crm import schema
from bot.app.assistant import open_assistant
from tests.standins.model import Call, Fault

NO_BUDGET = "we have NO budget this year"
REVIEW = json.dumps(
    {
        "summary": [{"text": "No money yet.", "quote": NO_BUDGET}],
        "needs": [
            {"text": "Less dust.", "quote": "Dust in the depot"},
            {"text": "Invented.", "quote": "We will sign tomorrow"},
        ],
        "objections": [{"text": "No budget.", "resolved": False, "quote": NO_BUDGET}],
        "competitors": [
            {"name": "Aerovane", "topic": "price", "quote": "Aerovane quoted a lower price"},
            {"name": "Unsaid", "quote": NO_BUDGET},
        ],
        "tasks": [{"task": "confirm_budget", "completed": False, "quote": "Is there money set aside"}],
        "skills": [{"skill": "Questioning", "score": 4, "quote": "What made you look"}, {"score": 9}],
        "dimensions": [{"dimension": "budget", "score": 1, "quote": NO_BUDGET}],
    }
)


async def analyse(floor, characters=16_000):
    outcomes = []
    analysis = CallAnalysis(floor.store, floor.home.settings.for_model(), characters, floor.home.clock)
    await analysis.run(floor.store.transcribed(), outcomes.append, 1)
    return outcomes


async def test_only_quoted_findings_are_kept_once_and_risk_uses_them(floor, model):
    def signals():
        customers = floor.home.crm.assess(floor.asker().scope, floor.asker().today, "c1").customers
        return {reason.signal for customer in customers for reason in customer.reasons}

    floor.add()
    before = signals()
    model.will("Sorry?", f"<think>{{}}</think>```json\n{REVIEW}\n```", REVIEW, Fault())
    for _ in range(2):
        assert [(each.kept, each.dropped) for each in await analyse(floor)] == [(7, 3)]
    assert (await analyse(floor))[0].failure
    assert len(floor.store.rows(schema.call_findings)) == 4
    assert signals() - before == {"competitor_mentioned", "weak_dimensions"}
    assert "budget this year" not in str(floor.store.rows(schema.deal_dimensions))


async def test_a_long_call_is_reviewed_in_parts(floor, model):
    floor.add()
    model.otherwise = REVIEW
    assert (await analyse(floor, 120))[0].kept == 7
    assert len(model.requests) > 1


async def test_brief_and_coaching_quote_the_call_in_every_phrasing(floor, model):
    floor.add()
    model.will(REVIEW)
    await analyse(floor)
    for question in (
        "Prepare me for my meeting with Acme Freight",
        "can you prep me for tomorrow's call with acme freight?",
        "What should I know before I meet Acme Freight tomorrow?",
        "帮我准备明天和Acme Freight的会议",
        "明天要去见 Acme Freight，帮我准备一下",
    ):
        answer = await floor.ask(question)
        assert answer.summary.title == "Acme Freight", question
        assert "We have no budget this year." in answer.text
        assert answer.citations[0].where == "Dana Reyes, 0:30"
    for question in (
        "How did my last call go?",
        "review Ann's last call",
        "我上次通话怎么样？",
        "复盘一下上次通话",
    ):
        assert "Is there money set aside?" in (await floor.ask(question)).text, question


async def test_a_name_that_fits_two_customers_becomes_a_choice(floor):
    for question in ("Prepare me for my meeting with Acme", "帮我准备和Acme的会议"):
        label = (await floor.ask(question)).choices[1].label
        assert (await floor.ask("the second one")).summary.title == label


@pytest.mark.parametrize(
    "question",
    [
        "what did Acme Freight say about pricing?",
        "Which calls mention Aerovane this week?",
        "哪些通话提到了价格？",
    ],
)
async def test_a_search_quotes_speaker_and_time_within_scope_alone(floor, question):
    floor.add()
    for person in ("ann", "mia"):
        assert [each.where for each in (await floor.ask(question, person)).citations] == ["Dana Reyes, 1:30"]
    for person, org in (("bob", "default"), ("max", "default"), ("ann", "rival"), ("ada", "rival")):
        assert "Dana" not in repr(await floor.ask(question, person, org))


async def test_sharing_a_customer_does_not_share_a_call(floor, model):
    floor.add(owner="bob", deal="d2")
    model.will(REVIEW)
    await analyse(floor)
    for question in (
        "Prepare me for my meeting with Acme Freight",
        "How did the last call with Acme Freight go?",
    ):
        answer = repr(await floor.ask(question))
        assert not any(secret in answer for secret in ("Dana", "Aerovane", "No money", "this year"))


async def test_tools_page_and_cite_a_call_only_within_scope(floor, model):
    talk = [(f"Person {n % 2}", f"Secret{n} price " + "word " * 90) for n in range(20)]
    read = Call("get_conversation_content", {"conversation_id": floor.add(talk=talk).id, "page": 2})
    async with open_assistant(floor.home) as floor.assistant:
        for person, org in (("bob", "default"), ("ann", "rival"), ("ann", "default")):
            assert "Secret" not in model.saw()
            model.will([read, Call("search_conversations", {"words": "price"})], "It came up. [1]")
            answer = await floor.ask("Ponder that discussion", person, org)
    page, found = map(json.loads, model.tool_results())
    assert (page["pages"], found["calls"], answer.citations[0].kind) == (2, 1, "call")
    assert "Secret19" in str(page)


@pytest.mark.parametrize("question", ["哪些通话提到了 unicorns", "did anyone mention unicorns?"])
async def test_a_search_that_finds_nothing_names_the_topic(floor, question):
    floor.add()
    assert "“unicorns”" in (await floor.ask(question)).text


async def test_a_search_of_a_period_names_its_days(floor):
    floor.add()
    assert (
        "from 2025-05-01 to 2025-05-31" in (await floor.ask("Which calls mention Aerovane last month?")).text
    )


async def test_a_chinese_question_may_end_in_its_question_word(floor):
    floor.add()
    assert (await floor.ask("Acme Freight关于价格说了什么？")).citations[0].where == "Dana Reyes, 1:30"
