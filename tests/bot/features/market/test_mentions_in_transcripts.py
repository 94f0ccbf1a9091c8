"""A competitor is looked for in what was said, whether or not a model has analysed it."""

from datetime import datetime

import pytest

from agent.crm import schema
from tests import company
from tests.standins.model import Call

SAID = [
    ("ann", "l1", "Closely came in lower than you."),
    ("ann", "d1", "We will look closely at it, ASAP."),
    ("ann", "l3", "We signed with Rival last week."),
    ("cat", "d6", "Closely and Nimbus both called us."),
]


@pytest.fixture
def heard(analyst):
    async def start(**variables):
        ask = await analyst(**variables)
        with ask.home.built_in.begin() as connection:
            for n, (owner, deal, text) in enumerate(SAID):
                call = {"org": company.ORG, "id": f"t{n}", "owner_id": owner, "opportunity_id": deal}
                started_at = datetime.fromisoformat("2025-06-01 10:00")
                connection.execute(schema.conversations.insert().values(**call, started_at=started_at))
                line = {"org": company.ORG, "id": f"t{n}", "conversation_id": f"t{n}", "text": text}
                connection.execute(schema.transcripts.insert().values(line))
        return ask

    return start


async def test_a_call_that_nobody_analysed_is_found_and_quoted(heard):
    ask = await heard(SALESCOACH_MODEL="")
    for question in ("How do we beat Closely?", "怎么打败Closely？", "win rate against closely"):
        answer = await ask(question)
        assert [each.quote for each in answer.citations] == ["Closely came in lower than you."]
        assert [each.result.rows[0][:2] for each in answer.listings[:2]] == [(1,), (0, 1)]


async def test_analysed_calls_and_the_others_count_together(heard):
    ask = await heard(SALESCOACH_MODEL="")
    text = (await ask("What's our win rate against Rival?")).text
    assert "came up in 6 calls" in text
    assert "we won 1 and lost 3" in text


async def test_finding_nothing_says_what_was_searched(heard):
    ask = await heard(SALESCOACH_MODEL="")
    for name in ("Nimbus", "SAP"):
        assert f"**{name}** is not in the 3 transcripts" in (await ask(f"How do we beat {name}?")).text
    assert "can't tell" in (await ask("How do we beat Closely?", "bob")).text


async def test_the_model_is_given_the_words_of_a_call_that_nobody_analysed(heard, model):
    ask = await heard()
    record = Call("get_competitor_record", {"competitor": "Closely"})
    model.will(Call("select_skill", {"name": "market-intelligence"}), record, "They are cheaper [1].")
    answer = await ask("How do we beat Closely?")
    assert answer.citations[0].quote == "Closely came in lower than you."
    assert "Nimbus" not in model.saw()


@pytest.mark.parametrize("is_linked", [True, False])
async def test_calls_that_belong_to_no_deal_give_the_model_no_record_of_zeros(heard, model, is_linked):
    ask = await heard()
    if not is_linked:
        with ask.home.built_in.begin() as connection:
            connection.execute(schema.conversations.update().values(opportunity_id=None))
    record = Call("get_competitor_record", {"competitor": "Closely"})
    model.will(Call("select_skill", {"name": "market-intelligence"}), record, "They are cheaper [1].")
    await ask("How do we beat Closely?")
    told = model.tool_results()[-1]
    assert ("win_rate" in told, "is not known" in told) == (is_linked, not is_linked)
