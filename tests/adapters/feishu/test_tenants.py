"""Organisations that differ: in the DMs that they take, in their callbacks and in their plans."""

import pytest

from adapters.chat.messages import Button, Buttons, File, Reply, Text
from adapters.chat.platform import Refused, Unavailable
from adapters.chat.rates import RateBudget

pytestmark = pytest.mark.quick


STOP = Buttons((Button("Stop", "stop", "turn-1"),))
FINAL = Reply.of("You won 120.")


def growing(text):
    return Reply((Text(text), STOP), step="Reading")


@pytest.mark.parametrize("met", ["wrote", "opened"])
async def test_a_dm_reaches_a_tenant_that_refuses_open_ids(bot, met):
    bot.chat.api.refuses_open_ids = True
    await (bot.chat.say(bot.user, bot.user, "hello") if met == "wrote" else bot.chat.enter(bot.user))

    await bot.platform.finish(await bot.platform.open(bot.delivery(bot.user), growing("You")), FINAL)
    await bot.platform.post(bot.delivery(bot.user), Reply.of(File("deals.csv", b"a")))
    await bot.platform.whisper(bot.delivery(), Reply.of("psst"))

    shown = [seen.text or seen.files for seen in bot.chat.messages(bot.user)]
    assert shown == ["You won 120.", {"deals.csv": b"a"}, "psst"]


async def test_a_dm_whose_chat_is_unknown_is_refused_with_the_next_step(bot):
    bot.chat.api.refuses_open_ids = True

    with pytest.raises(Refused, match=r"230101.*write to the bot once"):
        await bot.platform.post(bot.delivery(bot.user), FINAL)


async def test_no_group_is_ever_taken_for_someones_dm(bot):
    await bot.platform.post(bot.delivery(bot.user), Reply.of("Yours", STOP))
    await bot.chat.click(bot.user, bot.chat.messages(bot.user)[0], "Stop", forwarded_to=bot.room)
    await bot.chat.say(bot.user, bot.room, "hello", mention=True)

    await bot.platform.post(bot.delivery(bot.user), FINAL)

    assert (len(bot.chat.messages(bot.user)), bot.chat.messages(bot.room)) == (2, [])


async def test_a_stream_is_ended_by_its_settings_before_the_last_update(bot):
    posted = await bot.platform.open(bot.delivery(), growing("You"))
    assert bot.shown().streaming

    await bot.restarted().finish(posted, FINAL)

    assert (bot.shown().text, bot.shown().streaming, bot.chat.refusals) == ("You won 120.", False, [])
    assert [call.name for call in bot.chat.calls[-2:]] == ["card_settings", "update_card"]


@pytest.mark.parametrize("form", ["new", "old"])
async def test_a_card_frame_is_answered_and_the_log_names_the_subscription(start, caplog, form):
    bot = await start("socket")
    action = {"tag": "button", "value": {"chat": bot.room, "thread": "", "action": "stop", "value": "1"}}
    press = {"operator": {"open_id": bot.user}, "action": action, "context": {"open_chat_id": bot.room}}
    old = {"open_id": bot.user, "open_chat_id": bot.room, "action": action}

    taken = await bot.chat.sockets.push(
        bot.chat.envelope("card.action.trigger", press) if form == "new" else old, "card"
    )

    assert (taken, [event.action for event in bot.events]) == (
        (True, ["stop"]) if form == "new" else (False, [])
    )
    assert "add card.action.trigger under Callback Configuration" in caplog.text


async def test_a_spent_quota_is_named_and_is_no_verdict_on_anyone(bot):
    bot.chat.api.calls_left = 0
    platform = bot.platform

    for call in (platform.check(), platform.profile(bot.account()), platform.post(bot.delivery(), FINAL)):
        with pytest.raises(Unavailable, match="used up this month's API calls") as failure:
            await call
        assert "Bot feature" not in str(failure.value)


async def answer(bot, platform, edits):
    """The calls that it took."""
    before = len(bot.chat.calls)
    posted = await platform.open(bot.delivery(), growing("Word"))
    for number in range(edits):
        posted = await platform.edit(posted, growing(f"Word {number}")) or posted
    await platform.finish(posted, FINAL)
    return [call.name for call in bot.chat.calls[before:] if call.name != "token"]


async def test_by_default_a_day_of_growing_answers_spares_a_free_plan(start):
    now = 0.0

    def clock():
        nonlocal now
        return (now := now + 0.1)

    bot = await start(budget=RateBudget(clock), rates=False)

    calls = [await answer(bot, bot.platform, 60) for _ in range(5)]
    now += 86_400

    assert sum(each.count("stream_text") for each in calls) in range(190, 200)
    assert calls[-1] == ["send", "patch"]
    assert "stream_text" in await answer(bot, bot.platform, 1)
    assert {(seen.text, seen.streaming) for seen in bot.chat.messages(bot.room)} == {("You won 120.", False)}


async def test_with_no_daily_edits_an_answer_takes_two_calls(bot):
    assert await answer(bot, bot.restarted(daily_edits=0), 3) == ["send", "patch"]
    assert bot.shown().text == "You won 120."
