"""The other tests mean little unless the stand-in refuses, pings and fetches as Slack would."""

import aiohttp
import pytest
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient

from tests.standins.slack.screen import Screen


def plain(text):
    return {"type": "plain_text", "text": text}


def table(rows, columns, text="x"):
    return {"type": "table", "rows": [[{"type": "raw_text", "text": text}] * columns] * rows}


def buttons(*ids, label="Go"):
    return {
        "type": "actions",
        "elements": [{"type": "button", "text": plain(label), "action_id": i} for i in ids],
    }


def section(length):
    return {"type": "section", "text": plain("x" * length)}


def rich(span):
    return {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [span]}]}


@pytest.fixture
async def bare(make_rig):
    """`bare.error(method, ...)` calls with no adapter in between, and returns Slack's error or None."""
    rig = await make_rig(rates=True)
    async with aiohttp.ClientSession() as session:
        token = rig.slack.settings()["SLACK_BOT_TOKEN"]
        rig.client = AsyncWebClient(token, rig.slack.api_url, session=session, retry_handlers=[])
        rig.client.proxy = None

        async def error(method, **arguments):
            try:
                await rig.client.api_call(method, json={"channel": rig.room, **arguments})
            except SlackApiError as refused:
                return refused.response["error"]

        rig.error = error
        yield rig


@pytest.mark.parametrize(
    ("taken", "refused"),
    [
        ([section(1)] * 50, [section(1)] * 51),
        ([section(3_000)], [section(3_001)]),
        ([section(3_000)] * 4, [section(3_000)] * 5),
        ([section(1)], [section(0)]),
        ([{"type": "header", "text": plain("x" * 150)}], [{"type": "header", "text": plain("x" * 151)}]),
        ([table(100, 20)], [table(101, 1)]),
        ([table(1, 20)], [table(1, 21)]),
        ([table(1, 1)], [table(1, 1)] * 2),
        ([table(1, 1, " ")], [table(1, 1, "")]),
        ([table(10, 10, "x" * 100)], [table(10, 10, "x" * 101)]),
        ([buttons("a", "b")], [buttons("a", "a")]),
        ([buttons(*map(str, range(25)))], [buttons(*map(str, range(26)))]),
        ([buttons("a", label="x" * 75)], [buttons("a", label="x" * 76)]),
        ([rich({"type": "text", "text": "x"})], [rich({"type": "text", "text": ""})]),
        ([{"type": "divider"}], [{"type": "carousel_of_doom"}]),
    ],
)
async def test_blocks_are_taken_up_to_the_limit_and_no_further(bare, taken, refused):
    assert await bare.error("chat.postMessage", text="x", blocks=taken) is None
    error = await bare.error("chat.postMessage", text="x", blocks=refused)
    assert error in ("invalid_blocks", "msg_blocks_too_long")
    assert len(bare.slack.refusals) == len(bare.slack.messages(bare.room)) == 1


async def test_a_stream_keeps_to_slacks_rules(bare):
    root = await bare.slack.say(bare.ann, bare.room, "A question")
    assert await bare.error("chat.startStream") == "invalid_thread_ts"
    assert await bare.error("chat.startStream", thread_ts=root) == "missing_recipient_user_id"
    start = {"thread_ts": root, "recipient_user_id": bare.ann, "recipient_team_id": bare.slack.workspace}
    assert await bare.error("chat.startStream", markdown_text="x" * 11_000, **start) is None
    ts, chunks = bare.seen().id, [{"type": "markdown_text", "text": "x"}]
    assert await bare.error("chat.appendStream", ts=ts, chunks=chunks) == "streaming_mode_mismatch"
    assert await bare.error("chat.appendStream", ts=ts, markdown_text="x" * 1_001) == "msg_too_long"
    assert await bare.error("chat.update", ts=ts, text="x") == "streaming_state_conflict"
    bare.slack.expire_streams()
    assert await bare.error("chat.stopStream", ts=ts) == "message_not_in_streaming_state"
    assert await bare.error("chat.update", ts=ts, text="x" * 4_001) == "msg_too_long"


async def test_rates_allow_a_burst_and_then_refuse(bare):
    posts = [await bare.error("chat.postMessage", text="x") for _ in range(20)]
    assert posts[:5] == [None] * 5
    assert "ratelimited" in posts
    ts = bare.slack.messages(bare.room)[0].id
    updates = [await bare.error("chat.update", ts=ts, text="y") for _ in range(56)]
    assert updates == [None] * 55 + ["ratelimited"]


async def test_a_scope_is_needed_for_each_kind_of_conversation(bare):
    bare.slack.scopes.remove("groups:history")
    private = bare.slack.add_room(bare.ann, kind="private")
    assert await bare.error("conversations.history") is None
    assert await bare.error("conversations.history", channel=private) == "missing_scope"
    assert await bare.error("files.upload") == "unknown_method"


async def test_only_subscribed_events_are_delivered(rig):
    rig.slack.subscriptions.remove("message.channels")
    root = await rig.slack.say(rig.ann, rig.room, "hello", mention=True)
    await rig.slack.say(rig.ann, rig.room, "and more", thread=root)
    assert [event.text for event in rig.events] == ["hello"]


@pytest.mark.parametrize(
    ("text", "blocks", "pings", "fetches"),
    [
        ("<!channel> <@U1>", [section(1)], ["everyone", "U1"], []),
        ("see leak.example/a", [], [], ["leak.example/a"]),
        (
            "",
            [{"type": "markdown", "text": "<!here> ![](https://a.example)"}],
            ["everyone"],
            ["https://a.example"],
        ),
        ("", [rich({"type": "broadcast", "range": "here"})], ["everyone"], []),
        ("", [rich({"type": "link", "url": "https://a.example", "text": "here"})], [], ["https://a.example"]),
        ("", [rich({"type": "link", "url": "https://a.example", "text": "a.example"})], [], []),
    ],
)
def test_live_markup_is_noticed(text, blocks, pings, fetches):
    screen = Screen(text, blocks, unfurls=True)
    assert (list(dict.fromkeys(screen.pings)), screen.fetches) == (pings, fetches)
