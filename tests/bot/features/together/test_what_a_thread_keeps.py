"""A conversation goes on while its person may see all that it has read, and no longer."""

import json
from datetime import datetime

import pytest

from agent.abilities.calls.store import CallStore
from agent.abilities.calls.transcript import Line
from agent.crm.schema import opportunities
from bot.features.knowledge.library import open_library
from tests import company
from tests.command_line import CommandLine
from tests.standins.model import Call, sql

NO_MODELS = {"SALESCOACH_EMBEDDING_MODEL": "none", "SALESCOACH_RERANK_MODEL": "none"}
SECRET = "zebrawood"
SEARCH = Call("search_knowledge_base", {"query": "discount floor"})
only_slack = pytest.mark.parametrize("platform_name", ["slack"])


async def told(office, user, text="ponder that again"):
    """All that the model is sent with this question, and the reply."""
    office.model.will("Fine.")
    [reply] = await office.ask(user, text)
    return json.dumps(office.model.requests[-1], ensure_ascii=False), reply.everything


@pytest.fixture
async def library(office, tmp_path):
    run = CommandLine(tmp_path)
    run.environment |= NO_MODELS
    (tmp_path / "floor.md").write_text(f"# Discount floor\nThe discount floor is called {SECRET}.")
    run("knowledge", "add", "floor.md", "--space", "pricing")
    await office.start(model=True, **NO_MODELS)
    return run


def remove(office, run):
    run("knowledge", "remove", "floor.md")


def limit(office, run):
    open_library(office.home).limit("pricing", ["West"])


def replace(office, run):
    (run.folder / "floor.md").write_text("# Discount floor\nAsk your manager.")
    run("knowledge", "add", "floor.md", "--space", "pricing")


@only_slack
@pytest.mark.parametrize("withdraw", [remove, limit, replace])
async def test_a_withdrawn_document_leaves_the_thread_and_what_was_remembered_of_it(
    office, library, withdraw
):
    noted = Call("remember", {"text": f"The discount floor is {SECRET}"})
    office.model.will(SEARCH, noted, f"It is called {SECRET} [1].")
    await office.ask(office.ann, "ponder the discount floor")
    await office.ask(office.ann, "new topic")
    assert SECRET in (await told(office, office.ann, "ponder the discount floor"))[0]  # from memory

    withdraw(office, library)
    sent, reply = await told(office, office.ann, "ponder the discount floor")
    assert SECRET not in sent
    assert "started afresh" in reply
    assert "started afresh" not in (await told(office, office.ann))[1]
    [remembered] = await office.ask(office.ann, "what do you remember?")
    assert SECRET not in remembered.everything


async def test_a_passage_quoted_with_no_model_is_withdrawn_too(office, library):
    [quoted] = await office.ask(office.ann, "search the playbook for discount floor")
    assert SECRET in quoted.text
    limit(office, library)
    assert SECRET not in (await told(office, office.ann))[0]


@only_slack
async def test_a_limit_that_still_lets_the_asker_read_closes_nothing(office, library):
    office.model.will(SEARCH, "It has a name [1].")
    await office.ask(office.ann, "ponder the discount floor")
    open_library(office.home).limit("pricing", ["East"])
    assert SECRET in (await told(office, office.ann))[0]


async def test_a_manager_keeps_her_thread_when_she_gains_a_report_and_not_when_she_loses_one(office):
    await office.start(model=True)
    office.model.will(sql("SELECT 'marmalade' AS jam FROM people"), "Done.")
    await office.ask(office.mia, "ponder jam")

    office.amend("cat", "set_manager", "mia")
    office.model.will(sql("SELECT 'quince' AS jam FROM people"), "Done.")
    await office.ask(office.mia, "ponder more jam")
    assert '"role": "tool"' in (sent := json.dumps(office.model.requests[-2]))
    assert "marmalade" in sent

    office.amend("cat", "set_manager", "")
    assert "quince" not in (await told(office, office.mia))[0]


def change_deal(office, deal, **values):
    with office.home.built_in.begin() as connection:
        connection.execute(opportunities.update().filter_by(id=deal).values(values))


@only_slack
@pytest.mark.parametrize("by_model", [True, False])
async def test_a_deal_that_passes_to_someone_else_leaves_the_thread(office, by_model):
    await office.start(model=True)
    if by_model:
        office.model.will(sql("SELECT name, amount FROM opportunities WHERE id = 'd2'"), "Done.")
    await office.ask(office.ann, "ponder the depot" if by_model else "my open deals")
    change_deal(office, "d5", owner_id="cat")  # never hers
    assert "Acme Freight depot" in (await told(office, office.ann))[0]

    change_deal(office, "d2", owner_id="bob")
    sent, reply = await told(office, office.ann)
    assert "Acme Freight depot" not in sent
    assert "started afresh" in reply


@only_slack
async def test_a_deal_that_stays_in_scope_or_is_deleted_closes_nothing(office):
    await office.start(model=True)
    await office.ask(office.mia, "my open deals")
    change_deal(office, "d2", owner_id="bob")
    change_deal(office, "d3", retired_on=company.TODAY)
    assert "Acme Freight depot" in (await told(office, office.mia))[0]


@only_slack
@pytest.mark.parametrize("person", ["ann", "ada"])
@pytest.mark.parametrize(
    "reading",
    [Call("get_conversation_content", {"conversation_id": "k1"}), sql("SELECT text FROM transcripts")],
    ids=["tool", "query"],
)
async def test_a_removed_transcript_leaves_the_thread_and_what_was_remembered_of_it(office, person, reading):
    user, calls = getattr(office, person), CallStore(office.home.built_in, company.ORG)
    call = {"owner_id": "ann", "customer_id": "c1", "started_at": datetime.fromisoformat("2025-06-10 09:00")}
    calls.save_call("k1", call, [Line(f"We buy {SECRET}.", "Pat", 4, "customer")], keep_analysis=False)
    await office.start(model=True)
    office.model.will(reading, f"They buy {SECRET}.")
    await office.ask(user, "ponder what they buy")
    assert SECRET in (await told(office, user))[0]

    calls.remove("k1", company.TODAY)  # the CRM's own record of the call stays
    assert SECRET not in (await told(office, user, "ponder what they buy"))[0]
    [remembered] = await office.ask(user, "what do you remember?")
    assert SECRET not in remembered.everything
