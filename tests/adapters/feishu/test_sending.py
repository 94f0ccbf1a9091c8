import asyncio
import json
import time
from dataclasses import replace

import pytest

from adapters.chat.messages import Button, Buttons, File, Reply, Table, Text
from adapters.chat.platform import Refused, Unavailable
from adapters.chat.rates import Rate, RateBudget

pytestmark = pytest.mark.quick


STOP = Buttons((Button("Stop", "stop", "turn-1"),))
FINAL = Reply.of("You won **12** deals.", Table(("Stage", "Amount"), (("Won", "1,200"),)))


async def time_to_restart():
    """A repeat is known by its age in whole milliseconds, and loopback can be quicker than one."""
    await asyncio.sleep(0.005)


def growing(text="", step="Thinking"):
    return Reply((Text(text), STOP), step=step)


def assert_final(message):
    assert (message.text, message.buttons, message.streaming) == ("You won 12 deals.", [], False)
    assert message.tables == [[["Stage", "Amount"], ["Won", "1,200"]]]


async def test_text_is_streamed_and_a_new_step_redraws_the_card(bot):
    posted = await bot.platform.open(bot.delivery(), growing())
    for page in (growing("You"), growing("You won"), growing("You won", "Checking"), growing("", "Checking")):
        posted = await bot.platform.edit(posted, page)
    assert (bot.shown().streaming, bot.shown().buttons) == (True, ["Stop"])
    await bot.platform.finish(posted, FINAL)

    assert bot.shown().history[:-1] == [
        "Thinking",
        "You\nThinking",
        "You won\nThinking",
        "You won\nChecking",
        "Checking",
    ]
    assert len(bot.calls("stream_text")) == 2
    assert_final(bot.shown())
    assert bot.chat.refusals == []


async def test_without_cardkit_the_card_is_patched_and_cardkit_is_left_alone(bot):
    bot.chat.revoke("cardkit:card:write", "cardkit:card:read")
    posted = await bot.platform.open(bot.delivery(), growing())
    posted = await bot.platform.edit(posted, growing("You"))
    await bot.platform.finish(posted, FINAL)
    await bot.platform.open(bot.delivery(bot.user), growing())

    assert_final(bot.shown())
    assert (len(bot.calls("patch")), len(bot.calls("create_card"))) == (2, 1)


async def test_an_expired_stream_goes_on_growing_and_ends_whole(bot):
    posted = await bot.platform.open(bot.delivery(), growing())
    bot.chat.expire_streams()
    posted = await bot.platform.edit(posted, growing("You"))
    posted = await bot.platform.edit(posted, growing("You won"))
    assert bot.shown().text == "You won\nThinking"
    await bot.platform.finish(posted, FINAL)

    assert_final(bot.shown())
    assert len(bot.calls("stream_text")) == 1


@pytest.mark.parametrize("behind", [0, 30, 7200])
async def test_another_process_finishes_from_a_stale_record_even_with_a_slower_clock(bot, behind):
    posted = await bot.platform.open(bot.delivery(), growing())
    stale = replace(posted, state=json.loads(json.dumps(posted.state)))
    for text in ("You", "You won", "You won 1"):
        posted = await bot.platform.edit(posted, growing(text))

    other = bot.restarted(clock=lambda: time.time() - behind)
    await other.finish(stale, FINAL)
    await other.finish(stale, FINAL)

    assert_final(bot.shown())


async def test_stop_can_be_pressed_while_streaming_and_the_finish_waits_out_the_click(bot):
    posted = await bot.platform.open(bot.delivery(), growing())
    finishing = []

    async def finish_during_the_click(event):
        finishing.append(asyncio.create_task(bot.platform.finish(posted, FINAL)))
        await bot.chat.until(lambda: any(call.code == 200810 for call in bot.chat.calls))

    bot.before_receiving = finish_during_the_click
    assert await bot.chat.click(bot.user, bot.shown(), "Stop")
    await finishing[0]

    assert (bot.events[0].action, bot.events[0].value) == ("stop", "turn-1")
    assert_final(bot.shown())


@pytest.mark.parametrize("cardkit", [True, False])
async def test_a_refused_card_ends_as_plain_text(bot, cardkit):
    bot.chat.fail("native", 0 if cardkit else 1)
    posted = await bot.platform.open(bot.delivery(), growing())
    bot.chat.fail("rich", 99)
    posted = await bot.platform.edit(posted, growing("You", "Checking"))
    posted = await bot.platform.edit(posted, growing("You won", "Checking"))
    assert "You won" in bot.shown().text
    await bot.platform.finish(posted, FINAL)

    assert bot.shown().text == "You won 12 deals.\n\nStage | Amount\nWon | 1,200"
    assert not bot.shown().streaming


@pytest.mark.parametrize("looked", [True, False])
@pytest.mark.parametrize("cardkit", [True, False])
@pytest.mark.parametrize("again", ["open", "post"])
async def test_a_repeated_delivery_finishes_the_message_that_is_in_the_chat(bot, again, cardkit, looked):
    delivery, other = bot.delivery(), bot.restarted()
    bot.chat.fail("native", 0 if cardkit else 1)
    bot.chat.fail("lost")
    with pytest.raises(Unavailable):
        await bot.platform.open(delivery, growing())
    first = bot.shown().id
    await time_to_restart()

    if looked:
        assert await other.find(delivery) is None
    if again == "open":
        posted = await other.edit(await other.open(delivery, growing()), growing("You"))
        assert bot.shown().text == "You\nThinking"
        await other.finish(posted, FINAL)
    else:
        await other.post(delivery, FINAL)

    assert bot.shown().id == first
    assert_final(bot.shown())


async def test_a_stream_that_cannot_be_taken_over_is_recalled_and_sent_anew(bot):
    bot.chat.api.id_convert_retired = True
    delivery = bot.delivery()
    await bot.platform.open(delivery, growing())

    for other in (bot.restarted(), bot.restarted()):
        await time_to_restart()
        await other.find(delivery)
        posted = await other.open(delivery, growing())
    await other.finish(posted, FINAL)

    assert_final(bot.shown())


async def test_a_repeated_finished_message_is_never_recalled(bot):
    bot.chat.api.id_convert_retired = True
    delivery, other = bot.delivery(), bot.restarted()
    first = await bot.platform.post(delivery, FINAL)
    await time_to_restart()
    await other.find(delivery)

    assert (await other.post(delivery, FINAL)).id == first.id == bot.shown().id


async def test_a_fast_clock_does_not_make_a_new_message_look_like_a_repeat(start):
    bot = await start(clock=lambda: time.time() + 5)
    bot.chat.api.id_convert_retired = True
    await bot.platform.finish(await bot.platform.open(bot.delivery(), growing()), FINAL)

    assert_final(bot.shown())
    assert bot.calls("recall") == []


async def test_a_burst_to_one_chat_stays_under_its_rate(bot):
    await asyncio.gather(*(bot.platform.post(bot.delivery(), Reply.of(f"n{n}")) for n in range(7)))

    assert len(bot.chat.messages(bot.room)) == 7
    assert bot.chat.refusals == []


async def test_the_reset_header_sets_the_wait(start):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    bot = await start(budget=RateBudget(lambda: sum(waits), sleep))
    bot.chat.api.reset_seconds = 42
    bot.chat.fail("rate")
    await bot.platform.post(bot.delivery(), FINAL)

    assert waits == [42]
    assert_final(bot.shown())


async def test_edits_give_way_and_leave_room_to_finish(start):
    bot = await start(budget=RateBudget(clock=lambda: 0), rates=False)
    posted = await bot.platform.open(bot.delivery(), growing())
    edits = [await bot.platform.edit(posted, growing("x" * n)) for n in range(1, 15)]
    await asyncio.wait_for(bot.platform.finish(posted, FINAL), 10)

    assert edits[0] is not None
    assert edits[-1] is None
    assert_final(bot.shown())


async def test_nothing_is_opened_that_the_budget_could_not_finish(start):
    budget = RateBudget()
    bot = await start(budget=budget)
    await budget.back_off(Rate(f"feishu:{bot.chat.workspace}:update a card:minute", 1, 1), 60)

    assert await bot.platform.open(bot.delivery(), growing()) is None
    assert bot.chat.messages(bot.room) == []


async def test_a_rejected_token_is_replaced_once_for_all_who_held_it(bot):
    bot.chat.expire_tokens()
    rooms = [bot.chat.add_room() for _ in range(4)]
    await asyncio.gather(*(bot.platform.post(bot.delivery(room), FINAL) for room in rooms))

    assert [len(bot.chat.messages(room)) for room in rooms] == [1] * 4
    assert len(bot.calls("token")) == 2


async def test_an_answer_reaches_a_group_without_threads_or_whose_question_was_recalled(bot):
    flat = bot.chat.add_room(bot.user, threads=False)
    await bot.platform.post(bot.delivery(flat, await bot.chat.say(bot.user, flat, "hello")), FINAL)
    root = await bot.chat.say(bot.user, bot.room, "hello")
    bot.chat.tenant.messages[root].recalled = True
    await bot.platform.post(bot.delivery(thread=root), FINAL)

    assert_final(bot.chat.messages(flat)[0])
    assert_final(bot.shown())


async def test_a_file_is_sent_once_into_its_thread(bot):
    root = await bot.chat.say(bot.user, bot.room, "hello")
    delivery, page = bot.delivery(thread=root), Reply.of(File("商机.csv", b"\xef\xbb\xbfa,b\r\n"))
    await bot.platform.post(delivery, page)
    await bot.platform.finish(await bot.platform.post(delivery, page), page)

    assert (bot.shown().files, bot.shown().thread) == ({"商机.csv": b"\xef\xbb\xbfa,b\r\n"}, root)


async def test_an_open_message_finished_with_a_file_names_it_and_sends_it_once(bot):
    posted, page = await bot.platform.open(bot.delivery(), growing()), Reply.of(File("empty.csv", b""))
    await bot.platform.finish(posted, page)
    await bot.platform.finish(posted, page)

    card, file = bot.chat.messages(bot.room)
    assert (card.text, card.streaming, list(file.files)) == ("empty.csv", False, ["empty.csv"])


async def test_a_file_over_the_limit_is_refused_before_it_is_uploaded(bot):
    with pytest.raises(Refused, match=r"big\.csv is over .* 30 MB"):
        await bot.platform.post(bot.delivery(), Reply.of(File("big.csv", bytes(30 * 1024 * 1024 + 1))))
    assert bot.calls("upload") == []


async def test_a_whisper_goes_to_the_readers_dm(bot):
    await bot.platform.whisper(bot.delivery(thread="om_root"), Reply.of("Only for you"))

    assert [message.text for message in bot.chat.messages(bot.user)] == ["Only for you"]
    assert bot.chat.messages(bot.room) == []


async def test_a_removed_bot_is_told_the_next_step(bot):
    bot.chat.remove_bot(bot.room)
    with pytest.raises(Refused, match=r"230002.*Add the bot to the group"):
        await bot.platform.open(bot.delivery(), growing())
