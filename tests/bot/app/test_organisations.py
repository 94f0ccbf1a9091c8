"""Two organisations in one deployment, with the same people, ids and customers but for their amounts."""

import asyncio
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from sqlalchemy import update

from agent.crm import schema
from bot.home import Home
from bot.settings import Settings
from scheduler.subscriptions.store import Subscriptions
from tests import company
from tests.command_line import CommandLine
from tests.serving import serving
from tests.standins.slack import SlackStandIn

TOTAL = "SELECT SUM(amount) FROM opportunities WHERE status = 'won'"


@pytest.fixture
def salescoach(tmp_path):
    engine = Home(Settings(home=tmp_path / "home")).built_in
    company.fill(engine)
    company.fill(engine, org="rival")
    with engine.begin() as connection:
        connection.execute(update(schema.opportunities).filter_by(org="rival").values(amount=5000))
    salescoach = CommandLine(tmp_path)
    salescoach("organisations", "add", "rival")
    return salescoach


def test_records_changes_to_people_and_the_audit_log_are_each_organisations_own(salescoach):
    salescoach("--org", "rival", "people", "set", "Ann Archer", "--role", "admin")
    assert salescoach.json("--org", "rival", "sql", TOTAL, "--as", "Ann Archer")["rows"] == [[15000]]
    assert salescoach.json("sql", TOTAL, "--as", "Ann Archer")["rows"] == [[1111]]
    assert [entry["action"] for entry in salescoach.json("audit")["entries"]] == ["sql"]


def test_an_added_organisation_inherits_neither_the_crm_nor_the_chat_apps(salescoach):
    variables = {"SALESCOACH_CRM_URL": "sqlite:///other.db", "FEISHU_APP_ID": "a", "FEISHU_APP_SECRET": "b"}
    rows = [line.split() for line in salescoach("organisations", "list", **variables).stdout.splitlines()[2:]]
    assert rows == [["default", "live", "feishu"], ["rival", "built-in"]]


def test_a_catalog_that_would_mix_organisations_is_refused(salescoach, tmp_path):
    catalog = "tables: {people: {visible: {shared: true}, columns: {id: , name: }}}"
    (tmp_path / "home/organisations/rival/crm.yml").write_text(catalog)
    assert "organisation_column: org" in salescoach.refusal("--org", "rival", "people", "list")


def test_the_audit_log_has_who_asked_what_and_the_sql_that_ran_or_was_refused(salescoach):
    salescoach("ask", "How much did I win in 2025?", "--as", "Mia East")
    salescoach.refusal("sql", "DROP TABLE people", "--as", "Bob Baker")
    asked, refused = salescoach.json("audit")["entries"]
    assert (asked["name"], asked["detail"]["question"]) == ("Mia East", "How much did I win in 2025?")
    assert [(query["rows"], "SUM(" in query["sql"]) for query in asked["detail"]["queries"]] == [(1, True)]
    assert refused["detail"]["queries"] == [{"sql": "DROP TABLE people", "rows": None}]
    assert re.fullmatch(
        r".*Bob Baker.*\n +refused  DROP TABLE people\n", salescoach("audit", "--person", "Bob Baker").stdout
    )


async def test_one_serve_answers_each_organisation_from_its_own_records(salescoach, tmp_path):
    async with SlackStandIn("socket") as ours, SlackStandIn("http") as theirs:
        settings = "".join(f"{name}={value}\n" for name, value in theirs.settings().items())
        (tmp_path / "home/organisations/rival/.env").write_text(settings)
        async with serving(salescoach, ours) as process:
            theirs.bot_url = f"{process.url}/rival"
            for chat, total in ((ours, "$1,111"), (theirs, "$5,000")):
                ann = chat.add_user("Ann Archer", "ann@example.com")
                await chat.say(ann, chat.dm(ann), "How much did I win in 2025?")
                [answer] = await chat.until(lambda c=chat, u=ann: c.messages(c.dm(u)))
                assert total in answer.text


async def test_two_serves_send_a_briefing_that_was_subscribed_from_the_command_line_once(salescoach):
    async with SlackStandIn("socket") as slack:
        mia = slack.add_user("Mia East", "mia@example.com")
        room, due = slack.add_room(mia), datetime.now(UTC) - timedelta(minutes=1)
        add = (
            "subscriptions",
            "add",
            f"at {due:%H:%M} every day UTC",
            "--as",
            "Mia East",
            "--channel",
            f"slack:{room}",
        )
        run = partial(asyncio.to_thread, **slack.settings())
        assert "account is not known" in await run(salescoach.refusal, *add)
        await run(salescoach, "people", "link", "Mia East", f"slack:{mia}")
        await run(salescoach, *add)
        assert "anyone who joins later" in slack.messages(room)[0].text

        subscriptions = Subscriptions(Home(Settings(home=salescoach.folder / "home")).state)
        [subscription] = subscriptions.all("default")
        subscriptions.save(replace(subscription, since=due - timedelta(hours=1)))
        async with serving(salescoach, slack), serving(salescoach, slack):
            await slack.until(lambda: len(slack.messages(room)) > 1)
        _, briefing = slack.messages(room)
        assert "East · at risk" in briefing.text
    [listed] = salescoach.json("subscriptions", "list")["subscriptions"]
    assert (listed["team"], listed["trouble"]) == ("East", None)
