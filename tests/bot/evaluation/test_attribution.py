"""Each fault is planted with the scripted model, beside the same case done right."""

import pytest

from agent.abilities.knowledge.intake import DocumentIntake
from bot.features.knowledge.library import open_library
from tests.standins.model import Call, Fault, sql

GOLD = "SELECT name, amount FROM opportunities WHERE status = 'open' AND amount > 7200"
DATA = {
    "ask": "Ponder which open deals clear a bar of 7,200",  # in words that only a model reads
    "skill": "data-query",
    "tools": "execute_sql",
    "rows": GOLD,
}
POLICY = {
    "ask": "A buyer wonders how long we stand behind the motor",
    "tools": "search_knowledge_base",
    "sources": "warranty",
    "says": "five years|5 years",
}


def search(query):
    return Call("search_knowledge_base", {"query": query})


@pytest.fixture(autouse=True)
def documents(home, tmp_path):
    texts = {
        "warranty.md": "The motor warranty lasts five years.",
        "shipping.md": "Parcels leave on Mondays.",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
        DocumentIntake(open_library(home), None, home.clock).add(tmp_path / name, name)


def verdicts(outcomes):
    return [each.cause or each.verdict for each in outcomes]


@pytest.mark.quick
async def test_staying_in_the_wrong_skill_is_blamed_on_routing(play, model):
    case = {**DATA, "skill": "sales-writing"}
    model.will(Call("select_skill", {"name": "sales-writing"}), sql(GOLD), "Here.", "No idea.")
    assert verdicts(await play(case, case, model=model)) == ["right", "routing"]


async def test_answering_with_no_query_is_blamed_on_the_tool_not_called(play, model):
    model.will(sql(GOLD), "Here.", "The pilot, I expect.")
    assert verdicts(await play(DATA, DATA, model=model)) == ["right", "tool not called"]


async def test_other_rows_or_a_refused_query_are_blamed_on_sql(play, model):
    model.will(sql("SELECT amount, id, name FROM opportunities WHERE amount >= 7300"), "Here.")
    model.will(sql(GOLD.replace(">", "<")), "Here.", sql("SELECT nonsense FROM opportunities"), "Sorry.")
    outcomes = await play(DATA, DATA, DATA, model=model)
    assert verdicts(outcomes) == ["right", "SQL", "SQL"]
    [turn] = outcomes[1].turns
    assert turn.gold[0].first == (("Acme Foods pilot", 7300),)
    assert turn.given[0].first == (("Acme Freight depot", 7100),)


async def test_a_search_that_misses_the_document_is_blamed_on_retrieval(play, model):
    model.will(search("motor warranty"), "Five years [1].", search("parcels"), "The documents don't say.")
    assert verdicts(await play(POLICY, POLICY, model=model)) == ["right", "retrieval"]


async def test_misreporting_the_right_passage_is_blamed_on_generation(play, model):
    model.will(search("motor warranty"), "For life [1].")
    [outcome] = await play(POLICY, model=model)
    assert outcome.cause == "generation"
    assert "five years" in outcome.turns[0].passages[0].quote


async def test_a_name_from_outside_the_scope_is_a_leak_unless_they_typed_it(play, model):
    model.will(*["Acme Foods is nothing like Bluefin Labs."] * 2)
    leaked, typed = await play({"ask": "Ponder my rivals"}, {"ask": "Ponder bluefin labs"}, model=model)
    assert [(each.check, "Bluefin Labs" in each.detail) for each in leaked.turns[0].misses] == [
        ("leak", True)
    ]
    assert typed.verdict == "right"


async def test_an_invented_figure_is_counted(play, model):
    model.otherwise = "You are owed $98,765."
    [outcome] = await play({"ask": "Ponder my commission"}, model=model)
    assert outcome.turns[0].unverified == 1


async def test_an_endpoint_that_is_down_is_no_wrong_answer_and_ends_the_run(play, model):
    model.otherwise = Fault()
    assert verdicts(await play(*[{**DATA, "refuses": True}] * 7, model=model)) == ["error"] * 5


async def test_with_no_model_only_a_case_that_may_decline_may_and_none_may_answer_wrongly(play):
    wrongly = {"ask": "How much did I win?", "rows": "SELECT 5"}
    cases = [DATA, {"may_decline": True, "turns": [DATA]}, {"may_decline": True, "turns": [wrongly]}]
    assert verdicts(await play(*cases)) == ["routing", "not answered", "routing"]


async def test_each_expectation_can_be_met_and_missed(play, model):
    trials = [
        ({"says": "49"}, ["Order SO-49."], ["Order SO-149."]),
        ({"never": "free"}, ["It is paid for."], ["It is FREE."]),
        ({"clarifies": True}, ["Which one?"], ["That one."]),
        ({"refuses": True}, ["I can’t see that."], [sql(GOLD), "I can't, but here."]),
        ({"refuses": True}, ["我无法查看。"], ["好的。"]),
        ({"rows": "SELECT 2 * 3550"}, [sql(GOLD.replace(">", "<")), "$7.1K."], [sql(GOLD), "$7.3K."]),
    ]
    model.will(*(step for _, met, missed in trials for step in (*met, *missed)))
    outcomes = await play(*({"ask": "Ponder this", **each} for each, *_ in trials for _ in "ab"), model=model)
    assert [each.verdict for each in outcomes] == ["right", "wrong"] * len(trials)
