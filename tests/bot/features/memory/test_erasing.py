"""`people erase`, and what follows a person when two are found to be one."""

import asyncio
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from bot.app.features import features
from bot.cli import people
from bot.operations.erasure import erase_person
from bot.refreshing.succession import carry_over
from tests.standins.memory_system import MemorySystemStandIn
from tests.standins.model import Call, Pause, sql


def tables_holding(word, folder):
    found = set()
    for path in folder.glob("*.db"):
        with closing(sqlite3.connect(path)) as database:
            for (table,) in database.execute(
                "SELECT name FROM sqlite_master WHERE type = 'table'"
            ).fetchall():
                if word in repr(database.execute(f'SELECT * FROM "{table}"').fetchall()):
                    found.add(table)
    return found


@pytest.mark.quick
async def test_erasing_leaves_a_persons_words_in_no_table_and_others_alone(office, monkeypatch):
    await office.start(model=True)
    office.amend("ann", "set_phone", "13800000000")
    room = office.chat.add_room(office.ann, office.bob)
    for user, word in ((office.ann, "marmalade"), (office.bob, "quince")):
        await office.ask(user, f"remember that I like {word}")
        for place in (None, room):
            noted = Call("remember", {"text": f"They want {word}"})
            office.model.will(sql("SELECT name FROM customers", title=word), noted, f"Send {word}.")
            await office.ask(user, f"ponder {word}", place)
    await office.stop()
    folder = office.home.folder
    before = tables_holding("marmalade", folder)
    assert before >= {"memories", "digests", "exchanges", "turns", "inbox", "audit", "checkpoints"}

    monkeypatch.setattr(people, "open_home", lambda: office.home)
    done = await asyncio.to_thread(CliRunner().invoke, people.app, ["erase", "Ann Archer"])
    assert "Conversations: 2. Memories: 5." in done.output
    assert tables_holding("marmalade", folder) == set()
    assert tables_holding("quince", folder) == before
    assert "results" not in tables_holding("Acme Freight", folder)
    ann = office.home.directory().get("ann")
    assert ann.phone == "13800000000"
    assert office.home.audit.latest(1, ann)[0].detail["queries"]


async def test_erasing_takes_addresses_and_the_values_of_queries_out_of_the_audit_log(office):
    await office.start(model=True)
    for address in ("first@example.com", "ann@example.com"):
        office.amend("ann", "set_email", address)
    office.amend("ann", "set_phone", "13800000000")
    office.amend("bob", "set_email", "joann@example.com")
    office.model.will(sql("SELECT name AS marmalade FROM customers WHERE name <> 'quince'"), "Done.")
    await office.ask(office.ann, "ponder my customers")
    office.model.will("Done.")
    await office.ask(office.mia, "ponder what ANN@example.com sells")
    await office.stop()
    entries = len(office.home.audit.latest(100))

    await erase_person(office.home, office.home.directory().get("ann"), features())
    log = office.home.audit.latest(100)
    assert len(log) == entries + 1
    for word in ("first@", "'ann@", " ann@", "13800000000", "marmalade", "quince"):
        assert word not in repr(log).lower()
    asked = {each.person: each.detail for each in log if each.action == "ask"}
    assert asked["ann"]["queries"] == [{"sql": "customers", "rows": 2}]
    assert asked["mia"]["question"] == "ponder what (erased) sells"
    assert "joann@example.com" in repr(log)


async def test_erasing_drops_the_cached_profile_and_keeps_to_one_organisation(talk, server_for):
    redis = server_for("redis")
    await talk.start(REDIS_URL=redis.new_database())
    for org in ("default", "rival"):
        await talk("remember that I like marmalade", org=org)
        await talk.remembered(org=org)
    await erase_person(talk.home, talk.asker().person, features())
    assert redis.execute("KEYS", "salescoach:profile:*") == ["salescoach:profile:rival:ann"]
    assert "marmalade" in await talk.remembered(org="rival")


async def test_memories_follow_a_person_who_is_merged_into_another(talk):
    await talk.start()
    await talk("remember that I like marmalade", "bob")
    carry_over(
        talk.home.state, "default", SimpleNamespace(merged={"bob": "ann"}, split={}, adopted=[]), talk.now
    )
    assert "marmalade" in await talk.remembered("ann")
    assert "marmalade" not in await talk.remembered("bob")


async def test_erasing_tells_the_admin_of_a_memory_system_that_holds_more(talk):
    async with MemorySystemStandIn() as system:
        await talk.start(**system.settings())
        [advice] = (await erase_person(talk.home, talk.asker().person, features())).advice
    assert "Memory System" in advice


async def test_an_answer_that_is_under_way_is_erased_too(office):
    await office.start(model=True)
    has_begun = asyncio.Event()
    office.model.will([Pause(0, has_begun.set), Pause(1), "Send marmalade."])
    await office.chat.say(office.ann, office.chat.dm(office.ann), "ponder marmalade", mention=False)
    await has_begun.wait()
    await erase_person(office.home, office.home.directory().get("ann"), features())
    await office.settle()
    await office.stop()
    assert tables_holding("marmalade", office.home.folder) == set()
