from dataclasses import replace

import pytest

from adapters.chat.messages import Button, Buttons, Card, Mention, Opened, Reply
from adapters.chat.platform import Refused, Room

pytestmark = pytest.mark.quick


async def test_both_twins_of_a_mention_are_the_same_message(either):
    ts = await either.slack.say(either.ann, either.room, "deals < 5 & > 2", mention=True)
    first, second = either.events
    assert first == second
    assert (first.id, first.text, first.addressed, first.mentions) == (ts, "deals < 5 & > 2", True, ())
    assert either.slack.acknowledged(ts)


async def test_nothing_is_acknowledged_when_receiving_fails(either):
    slack = either.slack
    await either.platform.post(either.delivery(), Reply.of(Buttons((Button("Why", "why"),))))
    slack.courier.ack_seconds, either.failure = 0.2, OSError("disk full")
    sent = [
        await slack.say(either.ann, slack.dm(either.ann), "hello"),
        await slack.command(either.ann, either.room, "hello"),
        await slack.click(either.ann, either.seen(), "Why"),
    ]
    assert not any(map(slack.acknowledged, sent))
    slack.courier.ack_seconds, either.failure = 3, None
    for key in sent:
        await slack.redeliver(key)
    assert all(map(slack.acknowledged, sent))
    assert [event.kind for event in either.events] == ["message", "message", "click"]


async def test_what_is_not_for_the_bot_is_acknowledged_and_dropped(either):
    slack, robot = either.slack, either.slack.add_user("Robot", kind="bot")
    sent = [
        await slack.say(either.ann, either.room, "lunch?"),
        await slack.say(robot, either.room, "build passed", mention=True),
        await slack.say(either.ann, either.room, "joined", mention=True, subtype="channel_join"),
    ]
    await slack.open_home(either.ann, tab="home")
    assert all(map(slack.acknowledged, sent))
    assert either.events == []


@pytest.mark.parametrize("kind", ["internal", "private", "mpim"])
async def test_a_plain_reply_in_a_thread_is_passed_on_unaddressed(rig, kind):
    room = rig.slack.add_room(rig.ann, kind=kind)
    root = await rig.slack.say(rig.ann, room, "root")
    await rig.slack.say(rig.ann, room, "and last quarter?", thread=root, subtype="thread_broadcast")
    [event] = rig.events
    assert (event.addressed, event.place) == (False, rig.place(room, root))


async def test_an_edit_has_its_own_key_and_a_link_preview_is_no_edit(rig):
    ts = await rig.slack.say(rig.ann, rig.room, "one", mention=True)
    await rig.slack.preview_link(ts)
    await rig.slack.edit(ts, "two")
    await rig.slack.preview_link(ts)
    await rig.slack.edit(ts, "one")
    assert [event.text for event in rig.events] == ["one", "one", "two", "two", "one", "one"]
    assert len({event.key for event in rig.events}) == 3
    assert {event.id for event in rig.events} == {ts}


async def test_a_file_is_readable_only_with_words(rig):
    dm = rig.slack.dm(rig.ann)
    await rig.slack.send_unreadable(rig.ann, dm)
    await rig.slack.say(rig.ann, dm, "see this", subtype="file_share", files=[{"id": "F1"}])
    assert [(event.readable, event.place.direct) for event in rig.events] == [(False, True), (True, True)]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("R&amp;D &amp;lt; &lt;@U1&gt;", "R&D &lt; <@U1>"),
        ("<https://a.example/?x=1&amp;y=2>", "https://a.example/?x=1&y=2"),
        ("how is <http://acme.com|acme.com>", "how is acme.com"),
        ("<https://a.example|the deck>", "the deck (https://a.example)"),
        ("<mailto:bo@example.com|bo@example.com>", "bo@example.com"),
        ("<#C1|sales> <!here> <!subteam^S1|@east>", "#sales @here @east"),
        ("ask <@U404>", "ask @U404"),
    ],
)
async def test_markup_arrives_as_it_was_typed(rig, markup, text):
    await rig.slack.say(rig.ann, rig.slack.dm(rig.ann), markup, raw=True)
    assert rig.events[0].text == text


async def test_other_people_are_named_in_the_text_and_in_mentions(rig):
    bo = rig.slack.add_user("Bo <Chen>")
    await rig.slack.say(rig.ann, rig.room, f"what did <@{bo}> win?", mention=True, raw=True)
    assert rig.events[0].text == "what did @Bo <Chen> win?"
    assert rig.events[0].mentions == (Mention(bo, "Bo <Chen>"),)


async def test_the_command_is_direct_only_in_the_dm_with_the_bot(either):
    slack, bo = either.slack, either.slack.add_user("Bo")
    chats = [
        slack.dm(either.ann),
        slack.add_room(either.ann, bo, kind="im", bot=False),
        slack.add_room(either.ann, bot=False),
        either.room,
    ]
    for chat in chats:
        await slack.command(either.ann, chat, "my pipeline")
    assert {(event.text, event.command, event.addressed) for event in either.events} == {
        ("my pipeline", True, True)
    }
    rooms = [await either.platform.room(event.place) for event in either.events]
    assert rooms == [Room.DIRECT, Room.UNKNOWN, Room.UNKNOWN, Room.INTERNAL]


async def test_buttons_can_share_an_action(either):
    delivery = await either.in_thread()
    choices = (Button("Acme", "choose", "1"), Button("Acme East", "choose", "2"))
    await either.platform.post(delivery, Reply.of(Card("Which?", buttons=choices)))
    await either.slack.redeliver(await either.slack.click(either.ann, either.seen(), "Acme East"))
    await either.slack.click(either.ann, either.seen(), "Acme East")
    first, again, second = either.events
    assert (first.action, first.value, first.place) == ("choose", "2", delivery.place)
    assert first.key == again.key != second.key


async def test_opening_the_messages_tab_leads_to_four_prompts(either):
    await either.slack.open_home(either.ann)
    [opened] = either.events
    assert isinstance(opened, Opened)
    assert await either.platform.suggest(opened.place, "Try", list("abcde"))
    assert either.slack.prompts == {either.slack.dm(either.ann): list("abcd")}


async def test_the_legacy_assistant_view_gets_prompts_only_in_its_thread(rig):
    features, dm = rig.slack.manifest["features"], rig.slack.dm(rig.ann)
    features["assistant_view"] = features.pop("agent_view")
    rig.slack.subscriptions.add("assistant_thread_started")
    thread = {"user_id": rig.ann, "channel_id": dm, "thread_ts": "1.000001"}
    await rig.slack.emit({"type": "assistant_thread_started", "assistant_thread": thread})
    [opened] = rig.events
    assert await rig.platform.suggest(opened.place, "Try", ["a"])
    assert not await rig.platform.suggest(opened.place.under(None), "Try", ["a"])


async def test_forged_stale_and_unsigned_requests_are_refused(make_rig):
    rig = await (await make_rig("http")).start()
    assert await rig.slack.forge(rig.ann, "hello", secret="a guess") == 401
    assert await rig.slack.forge(rig.ann, "hello", age=600) == 401
    for body in (b"", b"ssl_check=1", b"{", b"\xff"):
        assert (await rig.platform.webhooks["/slack/events"](body, {})).status == 401
    assert rig.events == []
    assert await rig.slack.forge(rig.ann, "hello") == 200


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"bot_token": "xoxb-wrong"}, "invalid_auth. Set SLACK_BOT_TOKEN"),
        ({"app_token": "xapp-wrong"}, "invalid_auth. Set SLACK_APP_TOKEN"),
        ({"app_token": None, "signing_secret": " "}, "SLACK_APP_TOKEN .* or SLACK_SIGNING_SECRET"),
    ],
)
async def test_bad_credentials_are_refused_with_the_next_step(make_rig, change, advice):
    rig = await make_rig()
    settings = replace(rig.slack.adapter_settings(), **change)
    with pytest.raises(Refused, match=advice) as refused:
        await rig.adapter(settings).start(rig.receive)
    assert "wrong" not in f"{refused.value} {settings!r}"


async def test_an_app_that_cannot_read_emails_does_not_start(make_rig):
    rig = await make_rig()
    rig.slack.scopes.remove("users:read.email")
    with pytest.raises(Refused, match=r"lacks users:read\.email"):
        await rig.start()


@pytest.mark.parametrize("transport", ["socket", "http"])
async def test_slacks_own_variables_have_no_effect(make_rig, monkeypatch, tmp_path, transport):
    rig, decoy = await make_rig(transport), await make_rig(transport)
    for name in ("BOT_TOKEN", "APP_TOKEN", "SIGNING_SECRET", "CLIENT_ID", "CLIENT_SECRET"):
        monkeypatch.setenv(f"SLACK_{name}", "from the environment")
    monkeypatch.setenv("SLACK_API_URL", decoy.slack.api_url)
    monkeypatch.setenv("HOME", str(tmp_path))
    await rig.start()
    await rig.slack.say(rig.ann, rig.slack.dm(rig.ann), "hello")
    await rig.platform.post(rig.delivery(), Reply.of("hello"))
    assert (len(rig.events), rig.seen().text) == (1, "hello")
    assert decoy.slack.calls == decoy.slack.courier.sockets == list(tmp_path.iterdir()) == []


async def test_a_dropped_socket_is_opened_again(rig):
    await rig.slack.drop_sockets()
    await rig.slack.until(lambda: len(rig.called("apps.")) == 2)
    await rig.slack.connected()
    assert rig.slack.acknowledged(await rig.slack.say(rig.ann, rig.slack.dm(rig.ann), "hello"))
