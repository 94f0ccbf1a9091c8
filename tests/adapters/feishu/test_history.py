"""A process that died between sending a card and recording it, and stayed down for hours."""

import time

import pytest

from adapters.chat.messages import Button, Buttons, Reply, Text
from tests.standins.feishu.tenant import Message

pytestmark = pytest.mark.quick


GROWING = Reply((Text("You"), Buttons((Button("Stop", "stop"),))), step="Reading")
FINAL = Reply.of("You won 120.")


async def hours_later(bot, delivery):
    bot.chat.api.uuids.clear()
    platform = bot.restarted(clock=lambda: time.time() + 7_200)
    platform.news.hear("dm", f"{bot.user} {bot.chat.tenant.chat(bot.user).id}")
    assert await platform.find(delivery) is None
    await platform.post(delivery, FINAL)


@pytest.mark.parametrize("first", ["finished", "streaming", "streaming, and its card cannot be had"])
@pytest.mark.parametrize("where", ["dm", "group", "thread"])
async def test_the_card_is_found_in_the_history_and_finished(bot, where, first):
    chat = bot.user if where == "dm" else bot.room
    root = await bot.chat.say(bot.user, chat, "hello", mention=True) if where == "thread" else None
    delivery = bot.delivery(chat, root)
    await bot.platform.post(bot.delivery(chat, root), Reply.of("Another answer"))
    for _ in range(60):
        bot.chat.tenant.add(Message(bot.chat.tenant.chat(chat), root))
    await (
        bot.platform.post(delivery, FINAL) if first == "finished" else bot.platform.open(delivery, GROWING)
    )
    bot.chat.api.id_convert_retired = "cannot" in first

    await hours_later(bot, delivery)

    shown = [(seen.text, seen.streaming, seen.thread) for seen in bot.chat.messages(chat)]
    assert shown == [("Another answer", False, root), ("You won 120.", False, root)]


@pytest.mark.parametrize("revoked", [(), ("im:message.group_msg",)])
async def test_a_card_that_never_arrived_is_sent_even_if_the_history_is_closed(bot, revoked):
    await bot.chat.say(bot.user, bot.room, "hello", mention=True)
    bot.chat.revoke(*revoked)

    await hours_later(bot, bot.delivery())

    assert bot.shown().text == "You won 120."
