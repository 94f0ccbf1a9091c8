import time
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest

from adapters.chat.messages import Button, Buttons, Click, File, Note, Reply, Table, Text
from adapters.chat.platform import Posted, Refused, Unavailable
from adapters.chat.rates import RateBudget

STOP = Buttons((Button("Stop", "stop", "turn-1"),))
TABLE = Table(("Stage", "Amount"), (("Won", "120"),), frozenset({1}))
FINAL = Reply.of("You won **120**.", TABLE, Buttons((Button("Show SQL", "sql", "1"),)))
CSV = File("deals.csv", "name\n华东\n".encode())


def growing(text="", step="Reading"):
    return Reply((Text(text), STOP), step=step)


def assert_final(seen):
    assert (seen.text, seen.buttons, seen.streaming) == ("You won 120.", ["Show SQL"], False)
    assert seen.tables == [[["Stage", "Amount"], ["Won", "120"]]]


async def test_a_reply_in_a_thread_is_streamed_and_ends_as_exactly_its_page(rig):
    posted = await rig.platform.open(await rig.in_thread(), growing())
    posted = await rig.platform.edit(posted, growing("You", "Writing"))
    posted = await rig.platform.edit(posted, growing("You won", "Writing"))
    assert (rig.seen().text, rig.seen().buttons, rig.seen().streaming) == ("Writing\nYou won", ["Stop"], True)
    await rig.platform.finish(posted, FINAL)
    assert_final(rig.seen())
    steps = ["startStream", "appendStream", "appendStream", "stopStream", "update"]
    assert rig.called() == [f"chat.{step}" for step in steps]


async def test_without_a_thread_a_reply_grows_by_edits(rig):
    posted = await rig.platform.open(rig.delivery(), growing())
    posted = await rig.platform.edit(posted, growing("You"))
    assert (rig.seen().text, rig.seen().buttons) == ("You\nReading", ["Stop"])
    await rig.platform.finish(posted, FINAL)
    assert_final(rig.seen())
    assert rig.called() == ["chat.postMessage", "chat.update", "chat.update"]


@pytest.mark.parametrize("trouble", ["replaced", "expired", "too_long", "native", "rich", "huge"])
async def test_a_stream_that_cannot_go_on_is_carried_on_by_edits(rig, trouble):
    if trouble in ("too_long", "native", "rich"):
        rig.slack.fail(trouble)
    posted = await rig.platform.open(await rig.in_thread(), growing("You won 99"))
    if trouble == "expired":
        rig.slack.expire_streams()
    text = {"replaced": "You won 120", "huge": "You won 99" + " deals" * 4_000}.get(trouble, "You won 99 in")
    posted = await rig.platform.edit(posted, growing(text))
    assert rig.seen().text.startswith(text[:1_000])
    assert (rig.seen().buttons, rig.seen().streaming) == (["Stop"], False)
    await rig.platform.finish(posted, FINAL)
    assert_final(rig.seen())


async def test_an_append_of_unknown_outcome_is_not_repeated(rig):
    posted = await rig.platform.open(await rig.in_thread(), growing("one"))
    rig.slack.fail("lost")
    with pytest.raises(Unavailable):
        await rig.platform.edit(posted, growing("one two"))
    await rig.platform.edit(posted, growing("one two three"))
    assert rig.seen().text == "one two three\nReading"


async def test_another_process_finishes_from_a_stale_record_and_can_repeat_it(rig):
    stale = await rig.platform.open(await rig.in_thread(), growing())
    await rig.platform.edit(stale, growing("You won 99"))
    for _ in range(2):
        await rig.adapter().finish(stale, FINAL)
        assert_final(rig.seen())


async def test_a_stream_is_finished_even_if_the_record_does_not_say_it_is_one(make_rig):
    rig = await (await make_rig()).start()
    posted = await rig.platform.open(await rig.in_thread(), growing())
    await rig.adapter().finish(Posted(posted.id, posted.place), FINAL)
    assert_final(rig.seen())


async def test_both_stop_controls_give_the_same_click(either):
    delivery = await either.in_thread()
    await either.platform.open(
        replace(delivery, id="0" * 32), Reply.of(Buttons((Button("Stop", "stop", "x"),)))
    )
    posted = await either.platform.open(delivery, growing())
    ours = either.slack.messages(either.room)[1]
    await either.slack.click(either.ann, ours, "Stop")
    await either.slack.press_native_stop(either.ann, ours)
    assert [replace(click, id="") for click in either.events] == [
        Click("", delivery.place, either.account(), "stop", "turn-1")
    ] * 2
    await either.platform.finish(posted, FINAL)
    assert_final(either.slack.messages(either.room)[1])


@pytest.mark.parametrize("page", [growing(), FINAL, Reply((CSV,))], ids=["stream", "post", "file"])
async def test_a_lost_send_is_found_by_its_own_id_and_by_no_other(rig, page):
    first = await rig.in_thread()
    second, unsent = (replace(first, id=digit * 32) for digit in "12")
    send = rig.platform.open if page.step else rig.platform.post
    other = await send(first, page)
    rig.slack.fail("lost")
    with pytest.raises(Unavailable):
        await send(second, page)
    await rig.slack.say(
        rig.ann, rig.room, "a copy", thread=first.place.thread, blocks=[{"block_id": unsent.id}]
    )
    successor = rig.adapter()
    assert await successor.find(unsent) is None
    assert await successor.find(first) == other
    found = await successor.find(second)
    assert found.id != other.id
    await successor.finish(found, FINAL if page.step else page)
    assert [seen.streaming for seen in rig.slack.messages(rig.room)] == [bool(page.step), False]
    assert (await successor.find(second)).id == found.id


async def test_a_send_is_found_behind_pages_of_later_messages(rig):
    delivery = rig.delivery()
    posted = await rig.platform.post(delivery, FINAL)
    for _ in range(450):
        rig.slack.state.add_message(rig.room, rig.ann, text="chatter")
    assert await rig.platform.find(delivery) == posted


async def test_a_rate_limit_is_sat_out_by_a_post_and_skipped_by_an_edit(rig):
    posted = await rig.platform.open(rig.delivery(), growing())
    rig.slack.fail("rate")
    assert await rig.platform.edit(posted, growing("You")) is None
    assert await rig.platform.edit(posted, growing("You")) is None
    assert rig.called().count("chat.update") == 1
    before = rig.now
    rig.slack.fail("rate", times=2)
    await rig.platform.post(rig.delivery(), FINAL)
    assert rig.now == before + 2


async def test_under_load_replies_degrade_in_order_and_all_that_opened_finish_without_waiting(make_rig):
    rig = await (await make_rig(rates=True)).start()

    async def never(seconds):
        pytest.fail(f"had to wait {seconds} s")

    platform, opened = rig.adapter(budget=RateBudget(lambda: 0, never)), []
    for _ in range(60):
        room = rig.slack.add_room(rig.ann)
        delivery = rig.delivery(room, await rig.slack.say(rig.ann, room, "A question"))
        opened.append(await platform.open(delivery, growing()))
    assert rig.called() == ["chat.startStream"] * 20 + ["chat.postMessage"] * 30
    assert opened[50:] == [None] * 10
    for words in range(1, 8):
        for posted in opened[:50]:
            await platform.edit(posted, growing("word " * words))
    for posted in opened[:50]:
        await platform.finish(posted, FINAL)
        assert_final(rig.slack.messages(posted.place.chat)[0])
    assert rig.slack.refusals == []


async def test_first_words_get_the_calls_that_later_edits_leave_alone(rig):
    talker, thinker = [await rig.platform.open(rig.delivery(), Reply((STOP,), step="Thinking")) for _ in "ab"]
    edits = [await rig.platform.edit(talker, growing("word " * words)) for words in range(1, 50)]
    assert sum(map(bool, edits)) == 50 - 2 - 10  # less the two last calls, and those that are kept
    assert await rig.platform.edit(thinker, Reply((STOP,), step="Querying")) is None
    assert await rig.platform.edit(thinker, growing("You"))
    assert await rig.platform.edit(thinker, growing("You won")) is None


async def test_posts_to_one_channel_keep_to_its_rate(make_rig):
    rig = await make_rig(rates=True)
    platform = rig.adapter(budget=RateBudget())
    for _ in range(6):
        await platform.post(rig.delivery(), FINAL)
    assert (len(rig.slack.messages(rig.room)), rig.slack.refusals) == (6, [])


async def test_a_failed_opening_gives_back_what_it_reserved(rig):
    delivery = await rig.in_thread()
    for number in range(60):
        rig.now += 4
        rig.slack.fail("server")
        with pytest.raises(Unavailable):
            await rig.platform.open(replace(delivery, id=f"{number:032}"), growing())
    await rig.platform.open(delivery, growing())
    assert rig.seen().streaming


@pytest.mark.parametrize(("times", "buttons"), [(1, ["Show SQL"]), (9, [])])
async def test_refused_blocks_leave_the_whole_of_a_long_page_as_text(rig, times, buttons):
    posted = await rig.platform.open(await rig.in_thread(), growing())
    rig.slack.fail("rich", times)
    await rig.platform.finish(posted, Reply.of("word " * 1_800, *FINAL.parts))
    seen = rig.seen()
    assert (seen.text.count("word"), seen.tables, seen.buttons) == (1_800, [], buttons)
    assert seen.text.endswith("Stage | Amount\nWon | 120")


async def test_a_reply_that_ends_as_a_file_gets_it_once(rig):
    posted = await rig.platform.open(await rig.in_thread(), growing())
    for _ in range(2):
        await rig.platform.finish(posted, Reply((CSV,)))
    shown = [(seen.text, seen.files, seen.thread) for seen in rig.slack.messages(rig.room)]
    thread = posted.place.thread
    assert shown == [("deals.csv", {}, thread), ("deals.csv", {CSV.name: CSV.content}, thread)]


async def test_a_whisper_goes_in_a_thread_only_where_slack_would_show_it(rig):
    delivery = await rig.in_thread()
    await rig.platform.whisper(delivery, Reply.of("first"))
    await rig.slack.say(rig.ann, rig.room, "a reply", thread=delivery.place.thread)
    await rig.platform.whisper(delivery, Reply.of("second"))
    shown = [(seen.text, seen.thread, seen.only_for) for seen in rig.slack.messages(rig.room)]
    assert shown == [("first", None, rig.ann), ("second", delivery.place.thread, rig.ann)]


async def test_a_whisper_goes_to_the_dm_when_it_is_a_file_or_the_bot_is_not_there(rig):
    await rig.platform.whisper(rig.delivery(), Reply((CSV,)))
    await rig.platform.whisper(rig.delivery(rig.slack.add_room(rig.ann, bot=False)), Reply.of(Note("psst")))
    assert [seen.text for seen in rig.slack.messages(rig.slack.dm(rig.ann))] == ["deals.csv", "psst"]
    assert rig.slack.messages(rig.room) == []


async def test_a_missing_scope_is_named(make_rig):
    rig = await make_rig()
    rig.slack.scopes.remove("files:write")
    with pytest.raises(Refused, match="Give the app the scope files:write"):
        await rig.adapter().post(rig.delivery(), Reply((CSV,)))


@pytest.mark.parametrize("ending", ["ours", "stopped", "expired"])
async def test_however_a_stream_ends_its_thread_stops_showing_as_working(rig, ending):
    posted = await rig.platform.open(await rig.in_thread(), growing())
    assert rig.slack.sessions == {posted.place.thread: "processing"}
    if ending == "stopped":
        await rig.slack.press_native_stop(rig.ann, rig.seen())
    else:
        if ending == "expired":
            rig.slack.expire_streams()
        await rig.platform.finish(posted, FINAL)
    assert rig.slack.sessions == {posted.place.thread: "active"}


@pytest.mark.parametrize("word", ["客户", "R&D", "😀"])
@pytest.mark.parametrize("way", ["post", "finish", "whisper"])
async def test_when_no_blocks_are_taken_a_long_page_still_arrives_whole_and_once(rig, way, word):
    delivery, page = rig.delivery(), Reply.of(f"{word} " * 2_500)
    assert len(rig.platform.paginate(page)) == 1
    posted = await rig.platform.open(delivery, growing()) if way == "finish" else None
    rig.slack.fail("blocks", 99)
    if way == "whisper":
        await rig.platform.whisper(delivery, page)
    else:
        posted = posted or await rig.platform.post(delivery, page)
        await rig.platform.finish(posted, page)
        await rig.adapter().finish(await rig.adapter().find(delivery), page)  # as after a crash
    assert "".join(seen.text for seen in rig.slack.messages(rig.room)).split() == [word] * 2_500


async def test_a_message_of_rich_text_can_become_a_table_with_buttons(rig):
    posted = await rig.platform.post(rig.delivery(), Reply.of("Only words"))
    await rig.platform.finish(posted, Reply.of(TABLE, STOP))
    seen = rig.seen()
    assert (seen.text.strip(), seen.buttons) == ("", ["Stop"])
    assert seen.tables == [[["Stage", "Amount"], ["Won", "120"]]]


async def test_a_message_is_found_though_our_clock_is_an_hour_ahead(rig, monkeypatch):
    delivery = rig.delivery()
    posted = await rig.platform.post(delivery, FINAL)
    monkeypatch.setattr("adapters.slack.api.time", SimpleNamespace(time=lambda: time.time() + 3_600))
    found = await rig.adapter().find(replace(delivery, since=delivery.since + timedelta(hours=1)))
    assert found.id == posted.id


async def test_a_file_that_slack_is_slow_to_show_is_not_sent_again(rig, monkeypatch):
    monkeypatch.setattr("adapters.slack.posts.SHARING_SECONDS", 0)
    delivery, shown = rig.delivery(), rig.slack.state.chats[rig.room].messages
    first = await rig.platform.post(delivery, Reply((CSV,)))
    late = shown.popitem()
    assert await rig.platform.find(delivery) is None
    shown.update([late])
    assert await rig.platform.post(delivery, Reply((CSV,))) == first
    assert rig.seen().files == {CSV.name: CSV.content}
