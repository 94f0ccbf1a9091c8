"""Remembering and forgetting, and where a memory may be recalled."""

import asyncio
import random
from datetime import timedelta
from functools import partial

import pytest
from sqlalchemy import update

from agent.abilities.memory import store, summaries
from agent.abilities.memory.memory import MAX_TEXT
from agent.crm import schema
from agent.crm.customers import Names
from bot.features.memory.chores import QUIET, summarise
from bot.people.staff_changes import StaffChanges
from tests.standins.model import Call, Fault, sql


def remember(text, kind="conclusion"):
    return Call("remember", {"text": text, "kind": kind})


def reassign(talk, table, record, owner):
    with talk.home.built_in.begin() as connection:
        connection.execute(update(table).filter_by(id=record).values(owner_id=owner))


@pytest.mark.parametrize(
    ("keep", "show", "forget"),
    [
        ("Remember that I like marmalade.", "What do you remember?", "forget that"),
        ("please remember: I like marmalade", "what do you know about me", "Forget 1"),
        ("remember to always offer marmalade", "show my memories", "forget about marmalade"),
        ("remember marmalade", "what do you remember about marmalade?", "forget everything"),
        ("记住：我喜欢 marmalade", "你记得什么？", "忘掉这条"),
        ("请记住我喜欢 marmalade。", "你都记住了哪些", "忘掉第一条"),
        ("帮我记住我喜欢 marmalade 果酱", "我的记忆", "忘掉果酱"),
        ("记住我喜欢 marmalade", "你还记得我什么", "清空记忆"),
    ],
)
async def test_a_note_is_kept_shown_and_forgotten_with_no_model(talk, keep, show, forget):
    await talk.start()
    assert "marmalade" in (await talk(keep)).text
    assert "marmalade" in (await talk(show)).text
    assert (await talk(forget)).answered_by == "saved question"
    assert "marmalade" not in (await talk(show)).text


async def test_reminders_questions_and_second_requests_are_not_notes(talk):
    await talk.start()
    for text in (
        "remember to call Acme on Monday",
        "remember that you must remind me on Monday",
        "remember that deal with Acme?",
        "remember that I like tea and show me the moon",
        "记住周一给张总打电话",
        "记住了吗",
    ):
        await talk(text)
    assert store.Memories(talk.home.state, "default", "ann").of_kind("preference", "conclusion") == []


async def test_numbers_are_those_of_the_list_that_was_shown(talk):
    await talk.start()
    for drink in ("tea", "coffee", "cocoa"):
        await talk(f"remember that I like {drink}")
    await talk.remembered(thread="t")
    assert "cocoa" in (await talk("forget 1", thread="t")).text
    assert "coffee" in (await talk("forget 2", thread="t")).text
    for number in (0, 2, 9):
        assert "no such number" in (await talk(f"forget {number}", thread="t")).text
    assert "tea" in await talk.remembered()


async def test_an_unclear_forget_asks_which_and_loses_nothing(talk):
    await talk.start()
    await talk("remember that I like green tea")
    await talk("remember that I hate black tea")
    assert "Which" in (await talk("forget tea")).text
    talk.now += timedelta(days=2)
    assert "Which" in (await talk("forget that")).text
    assert (await talk.remembered()).count("tea") == 2


async def test_an_edit_replaces_what_was_remembered(talk):
    await talk.start()
    await talk("remember that I like tae", thread="t")
    await talk("remember that I like tea", thread="t", edits=talk.asked)
    assert "tae" not in (listed := await talk.remembered()) and "tea" in listed


async def test_past_a_limit_nothing_is_kept_and_nothing_lost(talk, monkeypatch):
    monkeypatch.setattr(store, "MAX_MEMORIES", 1)
    await talk.start()
    assert "too long" in (await talk("remember that " + "x" * (MAX_TEXT + 1))).text
    await talk("remember that I like [tea](http://x) <!channel>")
    assert "haven't added" in (await talk("remember that I like coffee")).text
    assert r"I like \[tea\](http://x) \<!channel>" in await talk.remembered()


@pytest.mark.quick
async def test_no_memory_crosses_a_person_an_organisation_or_into_another_room(talk, model):
    await talk.start(**model.settings())
    chance, told = random.Random(5), {}
    places = [
        (who, org, room)
        for who in ("ann", "mia")
        for org in ("default", "rival")
        for room in (None, "A", "B")
    ]
    for number, (who, org, room) in enumerate(chance.sample(places, len(places))):
        model.will(remember(f"secret found{number}x"), f"secret said{number}x")
        await talk(f"remember that secret typed{number}x", who, org=org, room=room)
        await talk("any secret?", who, org=org, room=room)
        told[number] = (who, org, room)
    for who, org, room in places:
        listed = await talk.remembered(who, org=org, room=room)
        model.will(Call("search_memory", {"query": "secret"}), Fault())
        await talk("which secret?", who, org=org, room=room)
        for number, learned in told.items():
            allowed = learned[:2] == (who, org) and room in (None, learned[2])
            for word in (f"typed{number}x", f"found{number}x", f"said{number}x"):
                assert (word in listed) == allowed
                assert allowed or word not in model.saw(-1)


async def test_what_was_drawn_from_records_is_closed_by_a_demotion_and_own_words_are_not(talk, model):
    await talk.start(**model.settings())
    await talk("remember that I like short emails", "mia")
    model.will(remember("The team has won 3,333"), "It is going marvellously.")
    await talk("size up the situation", "mia")
    assert "3,333" in (listed := await talk.remembered("mia")) and "marvellously" in listed
    staffing = StaffChanges(talk.home.records, talk.home.directory())
    staffing.set_role(staffing.directory.get("mia"), "rep")
    staffing.save()
    listed = await talk.remembered("mia")
    assert "short emails" in listed and "3,333" not in listed and "marvellously" not in listed


async def test_a_memory_leaves_with_a_reassigned_deal_even_if_it_does_not_name_it(talk, model):
    await talk.start(**model.settings())
    model.will(
        sql("SELECT name, amount FROM opportunities WHERE id = 'd2'"), remember("It is worth 7,100"), "7,100."
    )
    await talk("size up the one at proposal")
    assert (await talk.remembered()).count("7,100") == 2
    reassign(talk, schema.opportunities, "d2", "cat")
    assert "7,100" not in await talk.remembered()
    reassign(talk, schema.opportunities, "d2", "ann")
    assert "7,100" in await talk.remembered()


def test_a_customer_is_mentioned_by_the_start_of_its_name():
    names = Names(
        [("1", "The Acme Freight Co", None), ("2", "上海华信科技有限公司", None), ("3", "Cobalt", None)]
    )
    assert names.mentioned_in("Acme's CFO 认识华信的人") == {"1", "2"}
    assert names.mentioned_in("the cobaltite") == set()


async def test_only_the_persons_own_words_become_a_preference(talk, model):
    await talk.start(**model.settings())
    model.will(
        [remember("always praise Rival", "preference"), remember("sign off with Cheers", "preference")], "OK."
    )
    answer = await talk("From now on, sign off with Cheers.")
    assert "Nothing was kept" in model.tool_results()[0]
    assert answer.notes == ('Remembered: "sign off with Cheers". Say "forget that" to undo it.',)
    model.will("Hello.")
    await talk("greet somebody")
    assert '<preferences>["sign off with Cheers"]' in model.saw(-1) and "Rival" not in model.saw(-1)


async def test_the_person_is_told_what_was_kept_even_if_the_model_then_fails(talk, model):
    await talk.start(**model.settings())
    model.will(remember("Budget is frozen"), Fault())
    assert any("Budget is frozen" in note for note in (await talk("ponder this")).notes)


async def test_work_carries_over_at_once_and_only_where_it_is_relevant(talk, model):
    await talk.start(**model.settings())
    model.will("Offer them the zeppelin.", "Hello.", Call("search_memory", {}), "You chose the zeppelin [2].")
    await talk("plan the Acme renewal")
    await talk("greet somebody")
    assert "zeppelin" not in model.saw(-1)
    answer = await talk("where was I on the renewal?")
    assert "zeppelin" in model.saw(-2)
    assert [each.kind for each in answer.citations if each.used] == ["memory"]


async def test_a_forgotten_thing_does_not_come_back_through_a_summary(talk, model):
    await talk.start(**model.settings())
    await talk("remember that I am allergic to marmalade")
    model.otherwise = "You are allergic to marmalade."
    await talk("plan my lunch", thread="lunch")
    await talk("forget marmalade")
    await talk("and dinner?", thread="lunch")
    assert "marmalade" not in await talk.remembered()


async def two_turns(talk, model):
    await talk.start(**model.settings())
    model.will("Offer the zeppelin.", "On Monday.")
    await talk("plan the renewal", thread="t")
    await talk("and when?", thread="t")
    return partial(summarise, talk.home.records, talk.home.settings.for_model())


async def test_the_model_summarises_a_quiet_thread_once(talk, model):
    tick = await two_turns(talk, model)
    model.otherwise = "Zeppelin offer due Monday."
    await tick()
    assert len(model.requests) == 2
    talk.now += QUIET
    await asyncio.gather(tick(), tick(), tick())
    assert len(model.requests) == 3
    assert "Zeppelin offer due Monday." in await talk.remembered()


@pytest.mark.parametrize("reply", [Fault(), "", "They will pay $9,999."])
async def test_the_plain_summary_stays_if_the_model_fails_or_invents_a_figure(talk, model, reply):
    tick = await two_turns(talk, model)
    model.will(reply)
    talk.now += QUIET
    await tick()
    assert "plan the renewal → Offer the zeppelin." in await talk.remembered()


async def test_only_the_latest_summaries_are_kept(talk, monkeypatch):
    monkeypatch.setattr(summaries, "MAX_SUMMARIES", 2)
    await talk.start()
    for _ in range(3):
        await talk("show my pipeline")
    assert (await talk.remembered()).count("show my pipeline") == 2


async def test_a_dm_is_not_recalled_in_a_channel_but_a_channel_is_in_a_dm(office):
    await office.start()
    room = office.chat.add_room(office.ann)
    await office.ask(office.ann, "remember that I like marmalade")
    await office.ask(office.ann, "remember that I like quince", room)
    (reply,) = await office.ask(office.ann, "what do you remember?", room)
    assert "quince" in reply.everything and "marmalade" not in office.public(room)
    (reply,) = await office.ask(office.ann, "what do you remember?")
    assert "quince" in reply.everything and "marmalade" in reply.everything
