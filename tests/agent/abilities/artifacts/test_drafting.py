"""Artifacts through the real loop, with a scripted model."""

import json
import re

import pytest

from agent.conversation.artifact_versions import versions_before
from agent.conversation.events import Asker, Question
from agent.conversation.threads import Thread
from tests import company
from tests.standins.model import Call, sql

STUDIO = Call("select_skill", {"name": "visualization"})
OPEN = "SELECT name, amount FROM opportunities WHERE status = 'open' ORDER BY amount"
BARS = {"mark": "bar", "encoding": {"y": {"field": "name"}, "x": {"field": "amount", "format": "money"}}}


def latest(request, prefix):
    return re.findall(rf"{prefix}_[0-9a-f]{{6,8}}\b", json.dumps(request["messages"]))[-1]


def on_it(tool, **arguments):
    return lambda request: Call(tool, {"object_id": latest(request, "obj"), **arguments})


def from_rows(kind, content="", **arguments):
    return lambda request: Call(
        "create",
        {"title": "Open deals", "kind": kind, "content": content, "sql_id": latest(request, "sql")}
        | arguments,
    )


def draft(content):
    return Call("create", {"title": "Email", "content": content})


@pytest.fixture
async def ask(agent, model):
    model.will(STUDIO)
    return await agent()


@pytest.mark.quick
async def test_a_turn_shows_a_draft_once_in_its_last_form_and_adds_one_version(ask, model):
    model.will(draft("Ask Dana. Long words."), on_it("str_replace", old="Ask", new="Tell"), "Here.")
    (first,) = (await ask("jot down a plan")).artifacts
    assert (first.version, first.content) == (1, "Tell Dana. Long words.")

    def both(request):
        return [
            on_it("str_replace", old=old, new=new)(request) for old, new in (("Long", "Few"), ("Tell", "Ask"))
        ]

    model.will(both, on_it("push_to_front"), "Shorter.")
    (second,) = (await ask("make it shorter")).artifacts
    assert (second.id, second.version, second.content) == (first.id, 2, "Ask Dana. Few words.")
    assert f'<artifacts>[{{"object_id":"{first.id}"' in model.saw(-1)

    model.will(on_it("push_to_front", version=1), "Back.")
    (third,) = (await ask("go back to the first")).artifacts
    assert (third.version, third.content) == (3, first.content)


@pytest.mark.parametrize(
    ("old", "reason"), [("Dana", "occurs 2 times"), ("Bob", "not occur"), ("", "not occur")]
)
async def test_an_edit_that_does_not_match_once_is_refused_and_the_draft_survives(ask, model, old, reason):
    model.will(draft("Dana, hello Dana."), on_it("str_replace", old=old, new="X"), on_it("view"), "Here.")
    answer = await ask("jot down a plan")
    assert reason in model.tool_results()[-2]
    assert (
        json.loads(model.tool_results()[-1])["content"] == answer.artifacts[0].content == "Dana, hello Dana."
    )


async def test_an_edited_question_takes_its_version_back(ask, model):
    from bot.app.startup import open_assistant

    model.will(draft("Ask Dana."), "Here.")
    await ask("jot down a plan")
    directory = ask.home.directory()
    ann = directory.get("ann")
    asker = Asker(ann, directory.scope_of(ann), directory, company.TODAY, "en")
    async with open_assistant(ask.home) as assistant:
        for verb in ("Tell", "Call"):
            model.will(on_it("str_replace", old="Ask", new=verb), "Done.")
            answer = await assistant.ask(Question("edited", "thread", f"begin with {verb}"), asker)
    assert [(each.version, each.content) for each in answer.artifacts] == [(2, "Call Dana.")]
    kept = versions_before(Question("next", "thread", ""), Thread.open(ask.home.state, asker, "thread"))
    assert [each.content for each in kept] == ["Ask Dana.", "Call Dana."]


async def test_an_artifact_is_closed_to_another_scope(ask, model):
    model.will(draft("Secret plan."), "Here.")
    (made,) = (await ask("write a plan")).artifacts
    for person, org in (("bob", "default"), ("ann", "rival")):
        model.will(Call("view", {"object_id": made.id}), "Gone.")
        await ask("read it to me", person, org)
        assert "Its artifacts: none" in model.tool_results()[-1]
        assert "Secret plan" not in model.saw(-1)


async def test_a_figure_with_no_source_is_sent_back_and_then_marked_until_it_goes(ask, model):
    model.will(sql(OPEN, show=False), draft("The depot is $7,100. Seats are $49. You save $9,999."), "Here.")
    answer = await ask("offer Dana seats at $49")
    assert json.loads(model.tool_results()[-1])["unverified"] == ["$9,999"]
    assert answer.artifacts[0].unverified == ("$9,999",)
    for _ in range(3):  # until the query is too far back to be quoted
        await ask("my win rate")
    model.will(on_it("str_replace", old="The depot", new="It"), "Done.")
    assert (await ask("reword it")).artifacts[0].unverified == ("$9,999",)
    model.will(on_it("str_replace", old=" You save $9,999.", new=""), "Done.")
    answer = await ask("drop the last part")
    assert answer.artifacts[0].unverified == ()
    assert [" ".join(each.result.sql.split()) for each in answer.listings] == [OPEN]


async def test_a_table_in_a_document_is_filled_from_the_query(ask, model):
    model.will(
        sql(OPEN, show=False), lambda request: draft(f"Deals: {{{{{latest(request, 'sql')}}}}}"), "Here."
    )
    (made,) = (await ask("write up the deals")).artifacts
    assert made.content.endswith("| Acme Freight depot | $7,100 |\n| Acme Foods pilot | $7,300 |")
    assert made.unverified == ()


async def test_rows_cannot_be_typed_in(ask, model):
    typed = Call("create", {"title": "Deals", "kind": "table", "content": "a,b\n1,2"})
    model.will(typed, sql("SELECT 'Acme' AS name, 5 AS amount"), from_rows("chart", BARS), "No.")
    assert (await ask("make up a table")).artifacts == ()
    assert all("cannot be typed in" in model.tool_results()[n] for n in (1, 3))


async def test_a_bad_spec_gives_a_reason_and_the_chart_survives_with_its_query(ask, model):
    model.will(sql(OPEN, show=False), from_rows("chart", BARS), "Here.")
    (chart,) = (await ask("picture the open ones for me")).artifacts
    assert chart.rows.rows == (("Acme Freight depot", 7100), ("Acme Foods pilot", 7300))
    model.will(on_it("str_replace", old='"amount"', new='"value"'), on_it("push_to_front"), "Kept.")
    answer = await ask("use the value")
    assert model.tool_results()[-2].endswith("There is no field 'value'. The columns are: name, amount.")
    assert answer.artifacts == (chart,)
    assert [" ".join(each.result.sql.split()) for each in answer.listings] == [OPEN]


async def test_a_target_line_is_a_figure_like_any_other(ask, model):
    spec = {"layer": [BARS, {"mark": "rule", "encoding": {"x": {"datum": 55_000}}}]}
    model.will(sql(OPEN, show=False), from_rows("chart", spec), "Here.")
    assert (await ask("picture them against a target")).artifacts[0].unverified == ("55,000",)
    model.will(on_it("push_to_front"), "Again.")
    assert (await ask("once more")).artifacts[0].unverified == ("55,000",)


async def test_the_model_can_draw_the_table_of_a_saved_question(ask, model):
    table = (await ask("my pipeline by stage")).listings[0].result
    spec = {"mark": "arc", "encoding": {"theta": {"field": "Amount"}, "color": {"field": "Stage"}}}
    model.will(
        Call("create", {"title": "Stages", "kind": "chart", "content": spec, "sql_id": "shown"}), "Here."
    )
    answer = await ask("I'd like that as a doughnut")
    assert answer.artifacts[0].rows.sql == answer.listings[0].result.sql == table.sql


async def test_the_tools_do_not_run_outside_their_skills(agent, model):
    model.will(draft("Hi."), "No.")
    assert (await (await agent())("jot down a plan")).artifacts == ()


@pytest.mark.parametrize(
    "questions",
    [
        ["draw my pipeline by stage"],
        ["Please show a chart of my pipeline by stage."],
        ["my pipeline by stage", "chart that"],
        ["把我的商机按阶段分布画个图"],
        ["我的商机按阶段分布如何？", "画个图"],
    ],
)
async def test_a_chart_is_drawn_on_request_with_no_model(agent, model, questions):
    ask = await agent(SALESCOACH_AUTOMATIC_CHARTS="false")
    answer = [await ask(each) for each in questions][-1]
    assert answer.artifacts[0].rows.rows == (("Discovery", 7300), ("Proposal", 7100))
    assert answer.artifacts[0].rows.sql == answer.listings[0].result.sql
    assert model.requests == []


@pytest.mark.parametrize(
    ("setting", "person", "charts"), [("true", "hana", 1), ("false", "hana", 0), ("true", "mia", 0)]
)
async def test_a_saved_question_with_three_bars_comes_with_a_chart_unless_that_is_off(
    agent, setting, person, charts
):
    ask = await agent(SALESCOACH_AUTOMATIC_CHARTS=setting)
    assert len((await ask("pipeline by rep", person)).artifacts) == charts
