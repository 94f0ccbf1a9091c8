"""What both platforms must do, in both transports."""

import asyncio
import csv
import io
import re
from datetime import timedelta

import pytest
from sqlalchemy import update

from agent.crm import schema
from bot.inbox.store import Inbox
from tests.standins.model import Fault, sql

WON = "How much did I win in 2025?"
DEALS = sql('SELECT name AS "deal", amount FROM opportunities ORDER BY amount', title="Your deals")
MANY_ROWS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 50) "


@pytest.fixture(params=["socket", "http"])
def transport(request):
    return request.param


@pytest.mark.quick
async def test_a_mention_is_answered_once_in_its_thread(office):
    await office.start()
    room = office.chat.add_room(office.ann, office.bob)
    [answer] = await office.ask(office.ann, WON, room)
    assert "$1,111" in answer.text
    assert answer.thread == office.asked
    assert len(answer.history) == 1  # ready at once, so there was no placeholder


@pytest.mark.quick
async def test_a_dm_is_answered_with_a_native_table_its_source_and_its_sql(office):
    await office.start()
    [answer] = await office.ask(office.ann, "my pipeline by stage")
    assert {row[0] for row in answer.tables[0][1:]} == {"Proposal", "Discovery"}
    assert "Source: CRM (opportunities" in answer.text
    await office.press(office.ann, answer, "Show SQL")
    assert "GROUP BY" in office.direct_messages(office.ann)[-1].text


async def test_chinese_is_answered_in_chinese(office):
    await office.start()
    [answer] = await office.ask(office.ann, "我2025年赢了多少？")
    assert "1,111" in answer.text
    assert answer.buttons == ["查看 SQL", "👍", "👎"]


async def test_a_reply_appears_at_once_names_its_step_grows_and_ends_complete(office):
    await office.start(model=True)
    thinking, writing = asyncio.Event(), asyncio.Event()
    office.model.will([thinking, DEALS], ["The pilot leads", writing, " at **7,300**."])
    room = office.chat.add_room(office.ann)
    await office.chat.say(office.ann, room, "which deal deserves my afternoon?", mention=True)

    [reply] = await office.chat.until(lambda: office.chat.messages(room))
    assert "Thinking" in reply.text
    assert reply.buttons == ["Stop"]
    thinking.set()
    await office.chat.until(lambda: "The pilot leads" in office.chat.messages(room)[0].text)
    writing.set()
    await office.settle()

    [reply] = office.chat.messages(room)
    assert reply.text.startswith("The pilot leads at 7,300.")
    assert reply.tables[0][-1] == ["Acme Foods pilot", "$7,300"]
    assert (reply.buttons, reply.streaming) == (["Show SQL", "👍", "👎"], False)
    assert len(office.model.requests) == 2


@pytest.mark.quick
async def test_a_repeated_event_is_answered_once_even_after_a_restart(office):
    await office.start()
    await office.ask(office.ann, WON)
    await office.chat.redeliver(office.asked)
    await office.start()
    await office.chat.redeliver(office.asked)
    await office.settle()
    assert office.chat.acknowledged(office.asked)
    assert len(office.direct_messages(office.ann)) == 1


async def test_an_event_that_could_not_be_stored_is_not_acknowledged(office, monkeypatch):
    await office.start()
    office.chat.wait_for_acknowledgements(3)
    with monkeypatch.context() as patch:
        patch.setattr(Inbox, "add", lambda *_: 1 / 0)
        assert await office.ask(office.ann, WON) == []
    assert not office.chat.acknowledged(office.asked)
    office.chat.wait_for_acknowledgements(60)
    await office.chat.redeliver(office.asked)
    await office.settle()
    [answer] = office.direct_messages(office.ann)
    assert "$1,111" in answer.text


@pytest.mark.parametrize("transport", ["socket"])
class TestInEitherTransport:
    async def test_a_message_from_a_bot_is_ignored(self, office):
        await office.start()
        robot = office.chat.add_user("Robot", "ann@example.com", kind="bot")
        assert await office.ask(robot, WON, office.chat.add_room(robot, office.ann)) == []

    async def test_a_message_with_no_words_gets_a_plain_request_for_text(self, office):
        await office.start()
        await office.chat.send_unreadable(office.ann, office.chat.dm(office.ann))
        await office.settle()
        [answer] = office.direct_messages(office.ann)
        assert re.search("only read text|只能读文字", answer.text)

    async def test_a_long_result_is_a_short_table_and_a_whole_csv_file(self, office):
        await office.start(model=True)
        office.model.will(
            sql(MANY_ROWS + "SELECT i, name FROM n JOIN opportunities ON i < amount"), "Here they are."
        )
        answer, file = await office.ask(office.ann, "list everything fifty times")
        assert len(answer.tables[0]) == 21
        assert "first 20 of 150 rows" in answer.text
        assert len(list(csv.reader(io.StringIO(file.files["results.csv"].decode("utf-8-sig"))))) == 151

    async def test_a_long_answer_is_split_between_blocks(self, office):
        await office.start(model=True)
        paragraphs = [f"Start {'很长的一句话，' * 150} end." for _ in range(18)]
        office.model.will("\n\n".join(paragraphs))
        messages = await office.ask(office.ann, "tell me a very long story")
        assert len(messages) > 1
        assert sum(message.text.count(paragraphs[0]) for message in messages) == 18
        assert not any(message.streaming for message in messages)

    @pytest.mark.parametrize(
        "name", ["<!channel>", "<at id=all></at>", "=1+1", "![x](http://127.0.0.1/x)", "$49"]
    )
    async def test_text_from_a_record_stays_text(self, office, name):
        with office.home.built_in.begin() as connection:
            connection.execute(update(schema.customers).filter_by(id="c1").values(name=name))
        await office.start(model=True)
        everything = sql(
            MANY_ROWS + "SELECT name, i FROM n JOIN customers ON i > 0 AND name <> i WHERE id = 'c1'"
        )
        office.model.will(everything, f"It is {name} that you want.")
        answer, file = await office.ask(office.ann, "who is it?", office.chat.add_room(office.ann))
        assert (answer.pings, answer.fetches) == ([], [])
        assert answer.tables[0][1][0] == name
        assert "\n=1+1" not in file.files["results.csv"].decode()

    @pytest.mark.parametrize("fault", ["rate", "server", "lost", "rich"])
    @pytest.mark.quick
    async def test_a_platform_fault_still_ends_in_one_whole_answer(self, office, fault):
        await office.start()
        office.chat.fail(fault)
        [answer] = await office.ask(office.ann, "my pipeline by stage", office.chat.add_room(office.ann))
        assert "7,100" in answer.everything
        assert "7,300" in answer.everything

    @pytest.mark.parametrize("moment", ["opening", "finishing"])
    @pytest.mark.parametrize("fault", ["rate", "server", "lost", "rich", "native", "expired"])
    async def test_a_fault_while_streaming_still_ends_in_one_whole_answer(self, office, fault, moment):
        await office.start(model=True)
        go_on, room = asyncio.Event(), office.chat.add_room(office.ann)
        office.model.will(DEALS, ["The pilot", go_on, " leads."])
        strike = office.chat.expire_streams if fault == "expired" else lambda: office.chat.fail(fault)
        if moment == "opening":
            strike()
        await office.chat.say(office.ann, room, "which deal deserves my afternoon?", mention=True)
        if moment == "finishing":
            await office.chat.until(lambda: "The pilot" in office.public(room))
            strike()
        go_on.set()
        await office.settle()

        [answer] = office.chat.messages(room)
        assert answer.text.startswith("The pilot leads.")
        assert "7,300" in answer.everything
        assert not answer.streaming
        assert "Stop" not in answer.buttons
        assert len(office.model.requests) == 2

    @pytest.mark.parametrize("how", ["button", "word"])
    async def test_stop_skips_the_queue_and_finishes_the_reply(self, office, how):
        await office.start(model=True)
        office.model.will(DEALS, ["Well", asyncio.Event()], "Still here.")
        direct = office.chat.dm(office.ann)
        await office.chat.say(office.ann, direct, "think about this for ever")
        await office.chat.until(lambda: "Well" in office.private(office.ann))
        if how == "button":
            await office.press(office.ann, office.chat.messages(direct)[0], "Stop")
        else:
            await office.ask(office.ann, "Stop!")
        [reply] = office.chat.messages(direct)
        assert (reply.text.split()[:2], reply.buttons, reply.streaming) == (
            ["Well", "Stopped."],
            ["Show SQL"],
            False,
        )
        [answer] = await office.ask(office.ann, "are you still with me?")
        assert answer.text == "Still here."
        assert "think about this for ever" in office.model.saw(-1)

    async def test_only_the_asker_can_stop_a_reply(self, office):
        await office.start(model=True)
        go_on, room = asyncio.Event(), office.chat.add_room(office.ann, office.bob)
        office.model.will([go_on, "All done."])
        await office.chat.say(office.ann, room, "take your time", mention=True)
        [reply] = await office.chat.until(lambda: office.chat.messages(room))
        await office.chat.click(office.bob, reply, "Stop")
        await office.chat.until(lambda: office.private(office.bob, room))
        go_on.set()
        await office.settle()
        assert office.chat.messages(room)[0].text == "All done."

    @pytest.mark.quick
    async def test_after_a_crash_the_same_message_is_finished(self, office):
        await office.start(model=True)
        room = office.chat.add_room(office.ann)
        office.model.will(["Half an", asyncio.Event()], "The whole answer.")
        await office.chat.say(office.ann, room, "survive this", mention=True)
        await office.chat.until(lambda: "Half an" in office.public(room))
        await office.crash()
        await office.start()
        await office.settle()
        [answer] = office.chat.messages(room)
        assert (answer.text, answer.streaming) == ("The whole answer.", False)

    @pytest.mark.parametrize(
        "nonsense",
        [
            Fault(503),
            Fault(200, "<html>gateway</html>", "text/html"),
            Fault(200, "{}"),
            "",
            ["Half", Fault()],
        ],
        ids=["down", "html", "no choices", "empty", "cut off"],
    )
    async def test_a_failing_model_gets_an_apology_and_saved_questions_still_work(self, office, nonsense):
        await office.start(model=True)
        office.model.otherwise = nonsense
        [answer] = await office.ask(office.ann, "why is my win rate what it is?")
        assert answer.text.startswith("The model isn't answering properly")
        assert not answer.streaming
        await office.press(office.ann, answer, answer.buttons[0])
        assert "Source: CRM" in office.direct_messages(office.ann)[-1].text

    async def test_several_matching_customers_become_choices_to_tap(self, office):
        await office.start()
        room = office.chat.add_room(office.ann, office.bob)
        [question] = await office.ask(office.ann, "Acme at a glance", room)
        assert {"Acme Foods", "Acme Freight"} <= set(question.buttons)
        await office.press(office.bob, question, "Acme Foods")
        assert "7,300" not in office.public(room) + office.private(office.bob, room)
        await office.press(office.ann, question, "Acme Foods")
        await office.press(office.ann, question, "Acme Foods")
        _, card = [each for each in office.chat.messages(room) if not each.only_for]
        assert "7,300" in card.everything
        assert card.thread == office.asked
        office.skew += timedelta(minutes=1)
        await office.press(office.ann, question, "Acme Foods")
        assert len([each for each in office.chat.messages(room) if not each.only_for]) == 3
