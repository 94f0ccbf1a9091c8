"""What someone was shown stays theirs while their Scope still covers it."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest
from alembic import command
from sqlalchemy import MetaData, select

from bot.app.startup import open_scheduler
from bot.http.caller import NOTICES
from bot.state.engines import sqlite_engine, state_engine
from bot.state.migrations import alembic_config, migrate
from tests.servers import server_for  # noqa: F401

PIPELINE = "my pipeline by stage"


async def ask(site, person, conversation, text=PIPELINE):
    await site.caller(person).ask(conversation, text)
    await site.settle()


async def brief(site):
    site.skew += timedelta(hours=14, minutes=31)
    async with open_scheduler(site.services) as scheduler:
        await scheduler.tick()


def listed(site, person):
    caller = site.caller(person)
    return {first.conversation for first, _ in caller.platform.board.conversations(caller.reader)}


async def test_a_conversation_is_open_exactly_while_the_scope_covers_the_one_that_it_was_had_in(site):
    await site.start()
    await ask(site, "mia", "east")
    site.amend("cat", "set_manager", "Mia East")
    await ask(site, "mia", "with-cat")
    site.amend("mia", "set_role", "admin")
    await ask(site, "mia", "everything")
    mia = site.caller("mia")
    assert mia.turn(mia.platform.board.conversation(mia.reader, "east")[-1]).message.text == PIPELINE
    assert listed(site, "mia") == {"east", "with-cat", "everything"}
    site.amend("mia", "set_role", "manager")
    assert listed(site, "mia") == {"east", "with-cat"}
    site.amend("cat", "set_manager", "Max West")
    assert listed(site, "mia") == {"east"}
    site.amend("cat", "set_manager", "Mia East")
    site.amend("bob", "set_manager", "Max West")  # as many reports as at first, but not the same
    assert listed(site, "mia") == set()


async def test_an_answer_under_way_reaches_someone_who_gains_records_meanwhile(site):
    await site.start(model=True)
    gained = asyncio.Event()
    site.model.will(["Let me think", gained, " it over."], "Here it is.")
    mia = site.caller("mia")
    async for reply in mia.follow(await mia.ask("c", "tell me a story")):
        if "Let me think" in str(reply.body) and not gained.is_set():
            site.amend("cat", "set_manager", "Mia East")
            gained.set()
    assert reply.finished and mia.now().turn(reply)


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
async def test_what_was_stored_with_only_a_fingerprint_outlives_a_gain(site, tmp_path, database, request):
    await site.start()
    site.skew = datetime(2025, 6, 17, 18, tzinfo=UTC) - datetime.now(UTC)
    await ask(site, "ann", "help", "help")  # no turn is kept for a command, nor for a briefing
    await ask(site, "max", "asked")
    await ask(site, "mia", "subscribed", "brief me at 8:30 every day UTC")
    await brief(site)

    if database == "postgres":
        url = str(request.getfixturevalue("server_for")("postgres").new_database())
        old, variables = state_engine(url), {"SALESCOACH_STATE_URL": url}
    else:
        old, variables = sqlite_engine(tmp_path / "old.db"), {}
    with site.home.state.connect() as source, old.begin() as target:
        command.upgrade(alembic_config(target, "state"), "0002")
        (tables := MetaData()).reflect(target, only=["web_messages", "turns", "runs"])
        for table in tables.sorted_tables:
            target.execute(table.insert(), source.execute(select(table)).mappings().all())
    migrate(old, "state")
    old.dispose()
    await site.stop()
    if database == "sqlite":
        (tmp_path / "old.db").replace(site.home.folder / "state.db")
    else:
        (site.home.folder / "state.db").unlink()  # as after a move

    await site.start(**variables)
    for person in ("ann", "max", "mia"):
        site.amend(person, "set_role", "manager")
    site.amend("max", "set_manager", "Mia East")
    site.amend("bob", "set_manager", "Ann Archer")
    site.amend("ada", "set_manager", "Max West")
    expected = {"ann": {"help"}, "max": {"asked"}, "mia": {"subscribed", NOTICES}}
    assert {person: listed(site, person) for person in expected} == expected
    site.amend("mia", "set_role", "rep")
    assert listed(site, "mia") == set()
