import asyncio

import pytest

from adapters.chat.messages import Button, Buttons, Mention, Opened, Reply

pytestmark = pytest.mark.quick


async def test_mention_arrives_without_the_bots_name_and_with_other_peoples(either):
    others = [either.chat.add_user(f"Rep {letter}") for letter in "ABCDEFGHIJ"]
    text = "compare " + " ".join(f"@Rep {letter}" for letter in "ABCDEFGHIJ")

    message = await either.chat.say(either.user, either.room, text, mention=True, naming=others)

    (event,) = either.events
    assert (event.id, event.text, event.addressed) == (message, text, True)
    assert (event.place, event.sender) == (either.place(), either.account())
    assert event.mentions[-1] == Mention(others[-1], "Rep J")
    assert either.chat.acknowledged(message)


async def test_mentioning_everyone_is_not_mentioning_the_bot(bot):
    root = await bot.chat.say(bot.user, bot.room, "@_all lunch?")
    await bot.chat.say(bot.user, bot.room, "@_all anyone?", thread=root)

    assert bot.chat.acknowledged(root)
    assert [(each.text, each.addressed, each.place.thread) for each in bot.events] == [
        ("@all anyone?", False, root)
    ]


async def test_mentions_work_without_the_sensitive_permission(bot):
    bot.chat.revoke("im:message.group_msg")
    root = await bot.chat.say(bot.user, bot.room, "pipeline", mention=True)
    await bot.chat.say(bot.user, bot.room, "unheard", thread=root)
    await bot.chat.say(bot.user, bot.room, "heard", mention=True, thread=root)

    assert [event.text for event in bot.events] == ["pipeline", "heard"]


async def test_a_topic_is_keyed_by_its_first_message_and_answered_inside(bot):
    room = bot.chat.add_room(bot.user, topics=True)
    root = await bot.chat.say(bot.user, room, "pipeline", mention=True)
    await bot.platform.post(bot.delivery(room, root), Reply.of("Here"))
    await bot.chat.say(bot.user, room, "and last quarter?", thread=root)

    assert [event.place.thread for event in bot.events] == [None, root]
    assert bot.chat.messages(room)[0].thread == root


async def test_a_dm_has_one_place_however_it_is_reached(either):
    place = await either.platform.direct_place(either.account())
    await either.platform.post(either.delivery(place.chat), Reply.of(Buttons((Button("Why", "why", "7"),))))

    await either.chat.enter(either.user)
    await either.chat.say(either.user, either.chat.dm(either.user), "hello")
    await either.chat.click(either.user, either.chat.messages(place.chat)[0], "Why")

    assert [event.place for event in either.events] == [place] * 3
    assert isinstance(either.events[0], Opened)
    assert (either.events[2].action, either.events[2].value) == ("why", "7")


async def test_a_quote_in_a_dm_continues_the_conversation_and_a_thread_does_not(bot):
    first = await bot.chat.say(bot.user, bot.user, "pipeline")
    await bot.chat.say(bot.user, bot.user, "quoted", quoting=first)
    await bot.chat.say(bot.user, bot.user, "threaded", thread=first)

    assert [event.place.thread for event in bot.events] == [None, None, first]


async def test_a_click_knows_its_thread_unless_the_card_was_forwarded(bot):
    root = await bot.chat.say(bot.user, bot.room, "hello")
    await bot.platform.post(bot.delivery(thread=root), Reply.of(Buttons((Button("Why", "why"),))))
    elsewhere = bot.chat.add_room(bot.user)

    await bot.chat.click(bot.user, bot.shown(), "Why")
    await bot.chat.click(bot.user, bot.shown(), "Why", forwarded_to=elsewhere)

    assert [event.place for event in bot.events] == [bot.place(thread=root), bot.place(elsewhere)]


async def test_a_rich_post_is_read_line_by_line(bot):
    rows = [
        [{"tag": "at", "user_id": "@_user_1", "user_name": "Salescoach"}, {"tag": "text", "text": " 看看"}],
        [{"tag": "a", "text": "报价", "href": "https://example.com/q"}, {"tag": "img", "image_key": "img_1"}],
        [{"tag": "code_block", "language": "SQL", "text": "SELECT 1"}],
    ]
    await bot.chat.send(
        bot.user, bot.room, "post", {"title": "华东", "content": rows}, named=[bot.chat.tenant.bot]
    )

    assert bot.events[0].text == "华东\n看看\n报价 (https://example.com/q)\nSELECT 1"


@pytest.mark.parametrize(
    ("kind", "content"),
    [("sticker", {"file_key": "f"}), ("post", {"content": [[{"tag": "img", "image_key": "img_1"}]]})],
)
async def test_a_message_with_no_words_is_unreadable(bot, kind, content):
    await bot.chat.send(bot.user, bot.user, kind, content)

    assert [(event.readable, event.text) for event in bot.events] == [(False, "")]


async def test_bots_and_misshapen_events_are_acknowledged_and_dropped(either):
    message = await either.chat.say(
        either.chat.add_user("Other", kind="bot"), either.room, "hi", mention=True
    )

    assert either.chat.acknowledged(message)
    assert await either.chat.emit("im.message.receive_v1", {"sender": None})
    assert either.events == []


async def test_an_event_that_could_not_be_stored_is_not_acknowledged(either):
    async def fail(event):
        raise OSError("disk full")

    either.before_receiving = fail
    message = await either.chat.say(either.user, either.user, "hello")
    assert not either.chat.acknowledged(message)

    either.before_receiving = None
    await either.chat.redeliver(message)
    assert either.chat.acknowledged(message)


async def test_a_slow_event_waits_for_its_acknowledgement_and_holds_up_no_other(either):
    arrived, stored = asyncio.Queue(), asyncio.Event()

    async def stall(event):
        if event.text == "slow":
            arrived.put_nowait(event.id)
            await stored.wait()

    either.before_receiving = stall
    saying = asyncio.create_task(either.chat.say(either.user, either.user, "slow"))
    slow = await arrived.get()
    quick = await either.chat.say(either.user, either.user, "quick")
    assert (either.chat.acknowledged(slow), either.chat.acknowledged(quick)) == (False, True)

    stored.set()
    await saying
    assert await either.chat.until(lambda: either.chat.acknowledged(slow))
