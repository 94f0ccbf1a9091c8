"""What a thread remembers, whose it is, and when the bot takes a message as meant for it."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from adapters.chat.messages import Account, Incoming, Place
from agent.core.errors import CrmUnavailable
from agent.core.scope import Scope
from agent.crm.reader import Crm
from bot.home import Home
from bot.people.audience import Audience
from bot.people.conversations import Conversations
from bot.settings import Settings
from tests.standins.model import sql

WON = "How much did I win in 2025?"


async def test_a_thread_remembers_across_a_restart(office):
    await office.start(model=True)
    office.model.will(sql("SELECT name, amount FROM opportunities"), "Noted: marmalade.", "It was marmalade.")
    await office.ask(office.ann, "keep a word in mind for me")
    await office.ask(office.ann, WON)
    await office.start()

    [follow_up] = await office.ask(office.ann, "and this quarter?")
    assert "$1,111" in follow_up.text
    await office.ask(office.ann, "what was the word?")
    assert all(each in office.model.saw(-1) for each in ("marmalade", "Acme Freight depot", WON))


@pytest.mark.quick
async def test_a_second_person_in_a_thread_sees_what_was_posted_and_no_tool_result(office):
    await office.start(model=True)
    room = office.chat.add_room(office.ann, office.bob)
    office.model.will(
        sql("SELECT name, amount FROM opportunities", show=False), "The pilot looks best.", "Yes."
    )
    await office.ask(office.ann, "which looks best?", room)
    await office.ask(office.bob, "is that wise?", room, thread=office.asked)
    assert "The pilot looks best." in office.model.saw(-1)
    assert "Acme" not in office.model.saw(-1)


async def test_what_was_said_in_a_dm_is_not_recalled_in_a_channel(office):
    await office.start(model=True)
    office.model.otherwise = "Noted."
    room = office.chat.add_room(office.mia)
    await office.ask(office.mia, "think about the quarter", room)
    thread = office.asked
    await office.ask(office.mia, "between us: marmalade")
    assert "think about the quarter" in office.model.saw(-1)  # the DM carries on from what it was sent

    await office.ask(office.mia, "bind this channel to my team", room)
    await office.ask(office.mia, "what did I tell you?", room, thread=thread)
    assert "marmalade" not in office.model.saw(-1)


async def test_new_topic_and_a_thread_in_a_dm_each_start_afresh(office):
    await office.start(model=True)
    office.model.otherwise = "Noted."
    await office.ask(office.ann, "remember marmalade")
    await office.ask(office.ann, "what was it?", thread=office.asked)
    assert "marmalade" not in office.model.saw(-1)
    await office.ask(office.ann, "New topic.")
    await office.ask(office.ann, "what was it?")
    assert "marmalade" not in office.model.saw(-1)


def test_a_dm_is_one_conversation_until_eight_hours_pass(tmp_path):
    conversations = Conversations(Home(Settings(home=tmp_path)).records)
    place, start = Place("slack", "T", "D", direct=True), datetime(2025, 1, 1, tzinfo=UTC)
    message = Incoming("", place, Account("slack", "T", "U"), "", start, addressed=True)
    first, second, third, fourth = (
        conversations.of(
            replace(message, id=str(hours), sent_at=start + timedelta(hours=hours)),
            Audience(Scope.of("org"), place),
        )
        for hours in (0, 7, 14, 22)
    )
    assert first == second == third != fourth


async def test_plain_follow_ups_are_answered_until_someone_else_joins_in(office):
    await office.start()
    room = office.chat.add_room(office.ann, office.bob)
    assert await office.ask(office.ann, WON, room, mention=False) == []
    assert await office.ask(office.ann, WON, room, thread=office.asked, mention=False) == []

    await office.ask(office.ann, WON, room)
    thread = office.asked
    assert len(await office.ask(office.ann, "and this quarter?", room, thread=thread, mention=False)) == 1
    assert await office.ask(office.bob, "nice one", room, thread=thread, mention=False) == []
    assert await office.ask(office.ann, "and this month?", room, thread=thread, mention=False) == []
    assert len(await office.ask(office.ann, "and this month?", room, thread=thread)) == 1


async def test_turns_of_a_thread_run_in_order_while_other_threads_go_on(office):
    await office.start(model=True)
    go_on = asyncio.Event()
    office.model.will([go_on, "First."])
    await office.chat.say(office.ann, office.chat.dm(office.ann), "a slow one")
    await office.chat.say(office.ann, office.chat.dm(office.ann), WON)
    await office.chat.say(office.bob, office.chat.dm(office.bob), WON)
    await office.chat.until(lambda: "$2,222" in office.private(office.bob))
    assert "$1,111" not in office.private(office.ann)
    go_on.set()
    await office.settle()
    first, second = office.direct_messages(office.ann)
    assert first.text == "First."
    assert "$1,111" in second.text


async def test_a_stale_event_is_acknowledged_and_ignored(office):
    office.skew = timedelta(days=2)
    await office.start()
    assert await office.ask(office.ann, WON) == []
    assert office.chat.acknowledged(office.asked)


async def test_a_message_past_the_limit_is_refused_before_the_model_sees_it(office):
    await office.start(model=True)
    [answer] = await office.ask(office.ann, "word " * 2000)
    assert "over 8,000 characters" in answer.text
    assert office.model.requests == []


@pytest.mark.parametrize(
    ("error", "apology"),
    [(CrmUnavailable("down"), "can't reach the CRM"), (KeyError("secret"), "went wrong")],
)
async def test_a_failure_of_our_own_finishes_the_reply_with_an_apology(office, monkeypatch, error, apology):
    await office.start(model=True)
    go_on = asyncio.Event()
    office.model.will([go_on, "Fine."])
    await office.chat.say(office.ann, office.chat.dm(office.ann), "carry on")
    await office.chat.until(lambda: office.model.requests and office.direct_messages(office.ann))

    def fail(*_):
        raise error

    monkeypatch.setattr(Crm, "organisation", fail)
    go_on.set()
    await office.settle()
    [answer] = office.direct_messages(office.ann)
    assert apology in answer.text
    assert "secret" not in answer.everything
    assert not answer.streaming


async def test_a_question_that_keeps_killing_the_process_is_set_aside_with_an_apology(office):
    await office.start(model=True)
    office.model.otherwise = [asyncio.Event()]
    await office.chat.say(office.ann, office.chat.dm(office.ann), "poison")
    for attempt in range(1, 6):
        await office.chat.until(lambda seen=attempt: len(office.model.requests) == seen)
        await office.chat.until(lambda: office.direct_messages(office.ann))
        await office.crash()
        await office.start()
    await office.settle()
    [answer] = office.direct_messages(office.ann)
    assert "went wrong" in answer.text


@pytest.mark.parametrize("platform_name", ["slack"])
class TestOnSlack:
    async def test_an_edited_question_runs_again_from_before_it(self, office):
        await office.start(model=True)
        office.model.otherwise = "Noted."
        await office.ask(office.ann, "first, apples")
        await office.ask(office.ann, "second, bananas")
        await office.chat.edit(office.asked, "second, cherries")
        await office.settle()
        await office.ask(office.ann, "third")
        assert all(fruit in office.model.saw(-1) for fruit in ("apples", "cherries"))
        assert "bananas" not in office.model.saw(-1)

    async def test_editing_a_question_stops_the_answer_to_its_first_version(self, office):
        await office.start(model=True)
        office.model.will([asyncio.Event()], "About cherries.")
        asked = await office.chat.say(office.ann, office.chat.dm(office.ann), "about bananas")
        await office.chat.until(lambda: office.model.requests)
        await office.chat.edit(asked, "about cherries")
        await office.settle()
        assert [each.text for each in office.direct_messages(office.ann)] == ["Stopped.", "About cherries."]

    async def test_an_edit_back_to_earlier_words_does_not_go_on_from_their_stopped_turn(self, office):
        await office.start(model=True)
        office.model.will(sql("SELECT 'stale' AS age"), [asyncio.Event()], "About bananas.")
        asked = await office.chat.say(office.ann, office.chat.dm(office.ann), "about bananas")
        await office.chat.until(lambda: len(office.model.requests) == 2)
        for text in (WON, "about bananas"):
            await office.chat.edit(asked, text)
            await office.settle()
        assert office.model.tool_results() == []
        assert office.direct_messages(office.ann)[-1].text == "About bananas."

    async def test_ok_goes_to_the_model_which_may_have_asked_something(self, office):
        await office.start(model=True)
        office.model.will("要我列出来吗？", "列好了。")
        await office.ask(office.ann, "有什么值得注意的？")
        [answer] = await office.ask(office.ann, "好的")
        assert answer.text == "列好了。"

    async def test_a_slash_command_is_answered_privately(self, office):
        await office.start()
        room = office.chat.add_room(office.ann, office.bob)
        await office.chat.command(office.ann, room, WON)
        await office.settle()
        assert office.public(room) == ""
        assert "$1,111" in office.direct_messages(office.ann)[0].text

    async def test_binding_by_slash_command_tells_the_whole_room(self, office):
        await office.start()
        room = office.chat.add_room(office.mia)
        await office.chat.command(office.mia, room, "bind East")
        await office.settle()
        assert "now bound to East" in office.public(room)

    async def test_the_agent_view_suggests_questions_that_work(self, office):
        await office.start()
        await office.chat.open_home(office.ann)
        await office.settle()
        prompts = office.chat.prompts[office.chat.dm(office.ann)]
        assert prompts
        for prompt in prompts:
            [answer] = await office.ask(office.ann, prompt)
            assert "Source: CRM" in answer.text


@pytest.mark.parametrize("platform_name", ["feishu"])
async def test_feishu_welcomes_a_person_once_with_questions_to_tap(office):
    await office.start()
    await office.chat.enter(office.ann)
    await office.chat.enter(office.ann)
    await office.settle()
    [welcome] = office.direct_messages(office.ann)
    await office.press(office.ann, welcome, welcome.buttons[0])
    assert "CRM" in office.direct_messages(office.ann)[1].text
