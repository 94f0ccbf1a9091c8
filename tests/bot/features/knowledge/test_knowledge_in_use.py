"""The knowledge base from the command line and in chat."""

import io
import re

import pytest
from openpyxl import Workbook

from bot.features.knowledge.library import open_library
from bot.home import Home
from bot.settings import Settings
from tests import company
from tests.command_line import CommandLine
from tests.standins.model import Call

NO_MODELS = {"SALESCOACH_EMBEDDING_MODEL": "none", "SALESCOACH_RERANK_MODEL": "none"}
PRICES = b"# Plans\nThe Starter plan costs $49. <!channel> ![x](http://127.0.0.1/x.png)"
only_slack = pytest.mark.parametrize("platform_name", ["slack"])


@pytest.fixture
def run(tmp_path):
    run = CommandLine(tmp_path)
    run.environment |= NO_MODELS
    run.home = Home(Settings.of(run.environment))
    return run


def hits(run, query, person):
    return [hit["source"] for hit in run.json("knowledge", "search", query, "--as", person)["hits"]]


def test_a_bad_file_is_named_and_skipped_and_the_rest_go_in(run, tmp_path):
    company.fill(run.home.built_in)
    for name, content in {"a/plans.md": PRICES, "b/plans.md": b"Other words", "empty.txt": b""}.items():
        (tmp_path / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "docs" / name).write_bytes(content)
    done = run("knowledge", "add", "docs", "--space", "East", "--team", "east")
    assert "Skipped empty.txt: it has no text" in done.stderr
    assert "limited to East" in done.stdout
    assert (hits(run, "$49", "Ann Archer"), hits(run, "$49", "Cat Carter")) == (["a/plans.md"], [])
    assert "Nothing was added" in run.refusal("knowledge", "add", "docs/empty.txt")
    run("knowledge", "remove", "docs/a")
    assert [each["name"] for each in run.json("knowledge", "list")["documents"]] == ["b/plans.md"]


def test_a_document_added_beside_the_demo_is_found_there_and_outlasts_it(run, tmp_path):
    company.fill(run.home.built_in, org="demo")
    (tmp_path / "plans.md").write_bytes(PRICES)
    run("knowledge", "add", "plans.md")
    assert hits(run, "$49", "Ann Archer") == ["plans.md"]
    company.fill(run.home.built_in)
    assert hits(run, "$49", "Ann Archer") == ["plans.md"]


async def send(office, user, name="plans.md", content=PRICES, **options):
    await office.chat.send_file(user, office.chat.dm(user), name, content, **options)
    await office.settle()
    return office.direct_messages(user)[-1].text


def stored(office):
    return [(each.name, each.space) for each in open_library(office.home).documents()]


@pytest.mark.quick
async def test_an_admins_file_is_added_audited_quoted_and_removed(office):
    await office.start(**NO_MODELS)
    await send(office, office.ann)
    assert stored(office) == []
    assert re.search("Everyone in the organisation|组织内所有人", await send(office, office.ada))
    [answer] = await office.ask(office.ann, "What does the Starter plan cost?")
    assert "$49" in answer.text
    assert "plans.md · Plans" in answer.text
    assert (answer.pings, answer.fetches) == ([], [])
    await office.ask(office.ann, "knowledge remove plans.md")
    assert stored(office) == [("plans.md", "general")]
    await office.ask(office.ada, "knowledge remove plans.md")
    assert stored(office) == []
    entries = office.home.audit.latest(20)
    changes = [(each.person, each.action) for each in entries if each.action.startswith("knowledge")]
    assert changes == [("ada", "knowledge add"), ("ada", "knowledge remove")]


@only_slack
async def test_a_file_goes_only_where_its_message_says(office):
    await office.start(**NO_MODELS)
    open_library(office.home).limit("east", ["East"])
    book, content = Workbook(), io.BytesIO()
    book.active.append(["Plan", "Price"])
    book.save(content)
    await send(office, office.ada, text="What do you make of this?")
    assert "which space" in await send(office, office.ada, text="add to the knowledge base, space wset")
    await send(office, office.ada, "bare.xlsx", content.getvalue())
    await send(
        office, office.ada, "prices.xlsx", content.getvalue(), text="add to the knowledge base, space East"
    )
    assert stored(office) == [("prices.xlsx", "east")]


@only_slack
async def test_the_model_cites_what_it_found_and_finds_nothing_limited_in_an_open_channel(office):
    await office.start(model=True, **NO_MODELS)
    open_library(office.home).limit("east", ["East"])
    await send(office, office.ada, text="knowledge add --space east")
    search = Call("search_knowledge_base", {"query": "Starter plan"})
    office.model.will(search, "It costs $49 [1].", search, "I found nothing.")
    [answer] = await office.ask(office.ann, "What does the Starter plan cost?")
    assert "[1] plans.md · Plans" in answer.text
    assert "unverified" not in answer.text
    room = office.chat.add_room(office.ann, office.cat)
    await office.ask(office.ann, "What does the Starter plan cost?", room)
    assert "Nothing relevant" in office.model.tool_results()[-1]
    assert "$49" not in office.model.saw(-1) + office.public(room)
