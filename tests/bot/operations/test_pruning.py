"""Retention: what goes, what stays, and that the bot carries on as before."""

import os
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest
from sqlalchemy import func, insert, select, text, update

from adapters.chat.messages import Account, Incoming, Place, Reply
from adapters.web.tables import files, messages
from agent.core.tables import exchanges, results
from bot.app.features import features
from bot.inbox.store import Inbox
from bot.operations import feature
from bot.operations.erasure import erase_person
from bot.operations.expiry import expired
from bot.operations.retention import BATCH, prune
from bot.people.tokens import Tokens
from bot.state.schema import tables_of
from bot.state.tables import inbox, outbox
from scheduler.subscriptions.tables import runs, subscriptions
from tests import company
from tests.bot.features.updates.test_updates_in_chat import PUSH, amount, card_for
from tests.standins.model import Call, sql

CUSTOMERS = "SELECT name FROM customers"


def sizes(home):
    with home.state.connect() as connection:
        return {t.name: connection.scalar(select(func.count()).select_from(t)) for t in tables_of("state")}


def column(home, which):
    with home.state.connect() as connection:
        return sorted(connection.scalars(select(which)))


async def checkpoint_ids(home):
    async with home.checkpoints() as saver:
        return sorted([each.checkpoint["id"] async for each in saver.alist(None)])


async def ponder(office, word):
    office.model.will(sql(CUSTOMERS), f"About {word}.")
    await office.ask(office.ann, f"ponder {word}")


def backdate(home, word):
    with home.state.begin() as connection:
        long_ago = home.clock() - timedelta(days=91)
        connection.execute(update(exchanges).filter_by(question=f"ponder {word}").values(asked_at=long_ago))


def test_every_table_is_pruned_or_known_to_last():
    by_age = {table.name for table, _ in expired("default", datetime.now(UTC))}
    undecided = [
        table.name
        for table in tables_of("state")
        if not (table.name in by_age or "stays" in table.info or "thread" in table.c)
    ]
    assert undecided == [], (
        "say in each one's `info` how long its rows live, as bot/state/schema.py describes"
    )
    known = {"expires", "goes_with", "stays", "governs", "fleeting", "withdrawn_by"}
    assert {word for table in tables_of("state") for word in table.info} <= known


@pytest.mark.quick
async def test_an_idle_conversation_goes_and_memories_and_the_audit_log_stay(office, records):
    await office.start(model=True, **records)
    office.model.will(Call("remember", {"text": "They like tea"}), sql(CUSTOMERS), "Noted.")
    await office.ask(office.ann, "ponder tea")
    await office.ask(office.bob, "my pipeline by stage")
    before = sizes(office.home)
    office.skew = timedelta(days=89)
    assert await prune(office.home) == {}

    office.skew = timedelta(days=91)
    removed = await prune(office.home)
    gone = {"threads", "exchanges", "results", "digests", "turns", "inbox", "outbox", "usage", "topics"}
    assert removed == {name: before[name] for name in gone}
    assert sizes(office.home) == before | dict.fromkeys(gone, 0)
    assert before["memories"] and before["audit"]
    assert await checkpoint_ids(office.home) == []


async def test_a_live_thread_keeps_what_an_edit_and_a_follow_up_need(office, records):
    await office.start(model=True, **records)
    await ponder(office, "apples")
    [oldest] = column(office.home, results.c.sql_id)
    await ponder(office, "pears")
    await ponder(office, "plums")
    assert len(await checkpoint_ids(office.home)) == 6
    backdate(office.home, "apples")

    assert await prune(office.home) == {"exchanges": 1, "results": 1}
    assert oldest not in column(office.home, results.c.sql_id)
    assert await checkpoint_ids(office.home) == column(office.home, exchanges.c.checkpoint_id)
    if records:
        with office.home.state.connect() as connection:
            stored = text("SELECT count(*) FROM checkpoint_blobs WHERE channel = 'messages'")
            assert connection.scalar(stored) == 2

    office.model.will("About figs.")
    await office.chat.edit(office.asked, "ponder figs")
    await office.settle()
    assert "About pears." in office.model.saw(-1)
    assert "About plums." not in str(office.model.requests[-1]["messages"][1:-1])


async def test_a_thread_with_a_turn_under_way_is_left_alone(office):
    await office.start(model=True)
    await ponder(office, "apples")
    await office.dispatcher.abandon()
    backdate(office.home, "apples")
    with office.home.state.begin() as connection:
        connection.execute(update(inbox).values(state="waiting"))
    assert await prune(office.home) == {}
    assert len(await checkpoint_ids(office.home)) == 2


async def test_a_thread_in_which_no_turn_ended_goes_when_it_is_old(office):
    await office.start(model=True)
    await ponder(office, "apples")
    with office.home.state.begin() as connection:
        connection.execute(exchanges.delete())
    assert await prune(office.home) == {}
    office.skew = timedelta(days=91)
    assert (await prune(office.home))["results"] == 1
    assert await checkpoint_ids(office.home) == []


async def test_a_pending_proposal_can_still_be_approved(office, records):
    await office.start(model=True, **records)
    card = await card_for(office, office.ann, PUSH)
    office.skew = timedelta(days=91)
    assert set(await prune(office.home)) == {"usage", "topics"}
    await office.press(office.ann, card, "Approve")
    assert amount(office) == 49
    assert "Approve" not in office.direct_messages(office.ann)[0].buttons


async def test_a_once_only_message_is_not_repeated(office):
    await office.start()
    await office.ask(office.ada, "my pipeline by stage")
    for office.skew in (timedelta(), timedelta(days=400)):
        await prune(office.home)
        await office.services.chats.tell_admins("stale:2025", lambda _: Reply.of("The data is old."))
    assert [each.text for each in office.direct_messages(office.ada)].count("The data is old.") == 1


async def test_open_events_and_other_organisations_stay_however_many_rows_go(home):
    old, place = home.clock() - timedelta(days=91), Place("slack", "T", "D", direct=True)
    sender = Account("slack", "T", "U")
    Inbox(home.records).add(
        [Incoming(str(n), place, sender, "hello", old, True) for n in range(2 * BATCH + 3)]
    )
    with home.state.begin() as connection:
        connection.execute(update(inbox).values(received_at=old, state="done"))
        connection.execute(update(inbox).filter_by(id=1).values(state="waiting"))
        connection.execute(update(inbox).filter_by(id=2).values(org="other"))
    assert await prune(home) == {"inbox": 2 * BATCH + 1}
    assert column(home, inbox.c.id) == [1, 2]


async def test_the_last_briefing_of_a_subscription_and_one_unsent_stay(home):
    with home.state.begin() as connection:
        connection.execute(insert(subscriptions).values(id="on", org=home.org, subscription={}))
        for name, day, thread in (("on", 1, "t"), ("on", 2, "t"), ("on", 3, None), ("ended", 1, "t")):
            key = {"id": f"{name}-{day}", "org": home.org}
            run = {"subscription_id": name, "day": date(2020, 1, day), "worker": "", "thread": thread}
            connection.execute(insert(runs).values(**key, **run))
            sent = {"cause": key["id"], "intended_at": home.clock(), "finished": True}
            connection.execute(insert(outbox).values(**key, **sent))
    await prune(home)
    assert column(home, runs.c.id) == column(home, outbox.c.cause) == ["on-2", "on-3"]


async def test_old_messages_of_the_web_go_with_their_files_and_so_do_saved_files(home):
    for name, days in (("old", 91), ("new", 89)):
        at, theirs = (home.clock() - timedelta(days)).timestamp(), {"org": home.org, "person_id": "ann"}
        plain = {"clearance": "", "conversation": "c", "cause": "", "finished": True, "replaced": False}
        with home.state.begin() as connection:
            connection.execute(insert(messages).values(**theirs, **plain, id=name, body={}, written_at=at))
            connection.execute(insert(files).values(**theirs, message=name, part=0, name="a", content=b"a"))
        (home.files / name).mkdir(parents=True)
        (home.files / name / "rows.csv").touch()
        os.utime(home.files / name / "rows.csv", (at, at))
    await prune(home)
    assert column(home, messages.c.id) == column(home, files.c.message) == ["new"]
    assert [each.name for each in home.files.iterdir()] == ["new"]


async def test_the_chore_prunes_once_an_hour(office):
    await office.start(model=True)
    pruner = feature.Pruner(office.home, office.services.inbox)
    for minutes, word, left in ((0, "apples", 1), (6, "pears", 0), (60, "plums", 1), (67, "figs", 0)):
        await ponder(office, word)
        backdate(office.home, word)
        office.skew = timedelta(minutes=minutes)
        await pruner.tick()
        assert sizes(office.home)["exchanges"] == left


async def test_what_a_killed_chat_left_is_set_aside_and_a_platforms_question_waits(office):
    await office.start()
    pruner = feature.Pruner(office.home, office.services.inbox)
    place = Place("terminal", "here", "c", direct=True)
    left = Incoming("1", place, Account("terminal", "here", "ann"), "hello", office.home.clock(), True)
    elsewhere = replace(left, id="2", place=replace(place, platform="served by another process"))
    Inbox(office.home.records, "of a killed chat").add([left, elsewhere])
    for minutes, state in ((0, "waiting"), (6, "waiting"), (67, "failed")):
        office.skew = timedelta(minutes=minutes)
        await pruner.tick()
        jobs = office.services.inbox.listed("waiting", "failed")
        assert [(job.event, job.state) for job in jobs] == [(left, state), (elsewhere, "waiting")]


async def test_erasing_a_person_ends_their_tokens_and_their_unanswered_web_events(home):
    company.fill(home.built_in)
    ann, bob = map(home.directory().get, ("ann", "bob"))
    issued = [Tokens(home.records).issue(person, "here") for person in (ann, bob)]
    place = Place("web", home.org, "c", direct=True)
    Inbox(home.records).add(
        [Incoming("1", place, Account("web", home.org, ann.id), "hello", home.clock(), True)]
    )
    await erase_person(home, ann, features())
    assert [bool(Tokens(home.records).find(secret)) for secret in issued] == [False, True]
    assert column(home, inbox.c.id) == []
