import pytest

from agent.abilities.calls.ability import Calls
from agent.abilities.knowledge.ability import Knowledge
from agent.abilities.market.ability import Market
from agent.assistant import Assistant
from agent.conversation.documents import Found
from agent.conversation.events import Citation
from agent.crm import schema

EARLIER = [("Ann Archer", "Shall we talk terms?"), ("Dana Reyes", "The price was fine in May.")]
LATER = [
    ("Ann Archer", "I will send the price list by Friday."),
    ("Dana Reyes", "The price is a problem, and Aerovane is cheaper."),
    ("Lee Wong", "I do not mind the price."),
    ("Ann Archer", "I can't say more."),
]


@pytest.fixture
def floor(floor):
    floor.insert(
        schema.contacts,
        {"id": "lee", "name": "Lee Wong", "customer_id": "c1"},
        {"id": "pat", "name": "Pat Quill", "customer_id": "c1"},
    )
    floor.add("Acme Freight 2025-05-06 10.00.vtt", EARLIER)
    floor.add(talk=LATER)
    return floor


def with_ability(floor, ability):
    abilities = [floor.assistant.ability(Calls), ability]
    floor.assistant = Assistant(floor.assistant.saved, floor.home.state, abilities=abilities)


def quotes(answer):
    return [each.quote for each in answer.citations]


async def test_a_time_and_a_speaker_narrow_a_search(floor):
    for question, lines in {
        "what did Lee say about price on the last call": [LATER[2]],
        "Lee上次通话对价格怎么说": [LATER[2]],
        "what did Acme Freight say about price on our last call?": LATER[1:3],
        "what did Acme Freight say about price in May": [EARLIER[1]],
        "Acme Freight上个月对价格怎么说": [EARLIER[1]],
        "did anyone mention Aerovane in the last 30 days": [LATER[1]],
        "what did I say about price": [LATER[0]],
        "what did Ann say about price yesterday": [LATER[0]],
    }.items():
        assert quotes(await floor.ask(question)) == [text for _, text in lines], question


async def test_a_month_with_no_such_call_may_be_what_was_said(floor):
    floor.add("Acme Freight 2025-06-18 10.00.vtt", [EARLIER[0], ("Dana Reyes", "We need go-live in April.")])
    assert quotes(await floor.ask("what did Acme Freight say about go-live in April")) == [
        "We need go-live in April."
    ]


async def test_one_persons_words_are_not_given_as_anothers(floor):
    assert "No line under the name Pat" in (await floor.ask("what did Pat say about price")).text


async def test_words_that_do_not_match_are_not_taken_for_silence(floor):
    answer = await floor.ask("what did Acme Freight say about competitors")
    assert answer.text.startswith("I can't tell whether")
    assert LATER[1][1] in quotes(answer)


async def test_a_slot_that_swallowed_a_condition_is_declined(floor):
    with_ability(floor, Market(floor.home.crm, floor.shelf, None, ()))
    for question in (
        "which calls mention price but not Aerovane",
        "who mentioned price besides Dana",
        "哪些通话提到了价格或预算",
        "prep me for my 1:1 with Ann",
        "prep me for my meeting with Ann",
        "prep me for my call with Dana on jan 5",
        "how do we beat Aerovane on price",
        "how do we compare to last year",
        "win rate vs Aerovane this quarter",
        "how do we compare with EMEA",
        "how do we beat Ann",
        "what did Pat say on the last call",
    ):
        text = (await floor.ask(question, "mia")).text
        assert "without a model" in text or "我还答不了" in text, question


async def test_a_competitor_is_spelt_as_the_call_has_it(floor):
    with_ability(floor, Market(floor.home.crm, floor.shelf, None, ()))
    for question in ("how do we beat aerovane", "跟aerovane比我们优势在哪"):
        assert (await floor.ask(question)).text.startswith("**Aerovane**")


async def test_promises_are_our_sides_lines_within_scope(floor):
    for question in ("what did I promise acme freight", "我答应了Acme Freight什么"):
        assert quotes(await floor.ask(question)) == [LATER[0][1]]
    assert not quotes(await floor.ask("what did we promise Acme Freight", "bob"))


async def test_an_everyday_question_needs_a_passage_as_convincing_as_any_other(floor):
    passage = Citation("document", "playbook.md", "Discounts", "Over 10% needs approval.")

    class Playbook:
        def search(self, query, asker, limit=3):
            return Found((passage,), convincing=(passage,) if query == "discount approval" else ())

    with_ability(floor, Knowledge(Playbook()))
    for question in ("can i give 15% off without approval", "客户要打八五折，需要谁批"):
        assert (await floor.ask(question)).citations == (passage,)
    assert not (await floor.ask("客户嫌贵怎么回")).citations
