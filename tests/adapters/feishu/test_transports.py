import asyncio
import json
import logging
import time

import pytest

from adapters.chat.platform import Refused, Unavailable
from adapters.chat.rates import RateBudget
from adapters.feishu.settings import FeishuSettings
from tests.standins.feishu import FeishuStandIn
from tests.standins.feishu.transports import webhook_request

pytestmark = pytest.mark.quick


def entering(bot, *, hours_ago=0, **header):
    envelope = bot.chat.envelope(
        "im.chat.access_event.bot_p2p_chat_entered_v1", {"operator_id": {"open_id": bot.user}}
    )
    envelope["header"] |= {"create_time": str(int((time.time() - hours_ago * 3600) * 1000)), **header}
    return envelope


def connection_tasks():
    return [task for task in asyncio.all_tasks() if task.get_name() == "feishu-events"]


async def test_forged_unsigned_and_stale_requests_get_one_and_the_same_refusal(bot):
    key = bot.chat.encrypt_key
    body, headers = webhook_request(entering(bot), key)
    requests = {
        "wrong token": webhook_request(entering(bot, token="guess"), key),
        "no token": webhook_request(entering(bot, token=None), key),
        "wrong key": webhook_request(entering(bot), "guess"),
        "unsigned": webhook_request(entering(bot), key, signed=False),
        "not encrypted": webhook_request(entering(bot), None),
        "signature of another body": (webhook_request(entering(bot), key)[0], headers),
        "timestamp changed": (body, headers | {"X-Lark-Request-Timestamp": "1"}),
        "stale": webhook_request(entering(bot, hours_ago=9), key),
        "from the future": webhook_request(entering(bot, hours_ago=-2), key),
        "forged challenge": webhook_request(
            {"type": "url_verification", "token": "x", "challenge": "c"}, key
        ),
        "not JSON": (b"\xff{", headers),
        "not an object": (b"[1]", headers),
        "endlessly nested": (b"[" * 100_000, headers),
    }

    answers = {name: await bot.chat.request(*request) for name, request in requests.items()}

    assert answers == dict.fromkeys(requests, (401, b""))
    assert bot.events == []


async def test_feishus_last_redelivery_is_not_stale(bot):
    hours = (15 + 300 + 3600 + 6 * 3600) / 3600

    status, _ = await bot.chat.request(*webhook_request(entering(bot, hours_ago=hours), bot.chat.encrypt_key))

    assert (status, len(bot.events)) == (200, 1)


async def test_without_an_encrypt_key_the_token_alone_decides(start):
    bot = await start(encrypted=False)
    challenge = {"type": "url_verification", "token": bot.chat.verification_token, "challenge": 'a"b'}

    assert json.loads((await bot.chat.request(*webhook_request(challenge, None)))[1]) == {"challenge": 'a"b'}
    assert (await bot.chat.request(*webhook_request(entering(bot, token=""), None)))[0] == 401
    assert (await bot.chat.request(*webhook_request(entering(bot), None)))[0] == 200
    assert len(bot.events) == 1


async def test_an_oversized_request_is_refused_unread(bot):
    assert (await bot.platform.webhooks["/feishu/events"](bytes(2 << 20), {})).status == 413


async def test_a_stopped_adapter_acknowledges_nothing(either):
    await either.platform.stop()

    assert not either.chat.acknowledged(await either.chat.say(either.user, either.user, "hello"))
    assert either.events == []


async def test_an_event_in_parts_is_put_together(start):
    bot = await start("socket")
    await bot.chat.say(bot.user, bot.user, "客户" * 5000)

    assert [event.text for event in bot.events] == ["客户" * 5000]
    assert bot.platform.webhooks == {}


async def test_the_connection_comes_back_after_a_drop_and_a_refusal(start):
    bot = await start("socket")
    bot.chat.sockets.turn_away = 1
    await bot.chat.sockets.drop()
    await bot.chat.connected()

    assert bot.chat.acknowledged(await bot.chat.say(bot.user, bot.user, "hello"))


async def test_the_connection_is_kept_alive_with_pings(start):
    bot = await start("socket")

    assert await bot.chat.until(lambda: bot.chat.sockets.pings, 10)


async def test_connections_start_and_stop_many_times_side_by_side(start, caplog):
    first, second = await start("socket"), await start("socket")
    for _ in range(3):
        await first.platform.stop()
        await first.chat.until(lambda: not first.chat.sockets.open)
        assert len(second.chat.sockets.open) == 1
        await first.platform.start(first.receive)
        await first.chat.connected()
        for bot in (first, second):
            await bot.chat.say(bot.user, bot.user, "hello")

    assert (len(first.events), len(second.events)) == (3, 3)
    assert [record for record in caplog.records if record.levelno >= logging.WARNING] == []


async def test_stopping_with_an_event_under_way_leaves_it_unacknowledged(start):
    bot, arrived = await start("socket"), asyncio.Event()

    async def hang(event):
        arrived.set()
        await asyncio.Event().wait()

    bot.before_receiving = hang
    saying = asyncio.create_task(bot.chat.say(bot.user, bot.user, "hello"))
    await arrived.wait()
    await bot.platform.stop()

    assert not bot.chat.acknowledged(await saying)
    assert connection_tasks() == []


@pytest.mark.parametrize("transport", ["socket", "http"])
async def test_a_wrong_secret_is_refused_with_the_next_step(transport):
    async with FeishuStandIn(transport) as chat:
        with pytest.raises(Refused, match=r"app secret invalid.*FEISHU_APP_SECRET") as refused:
            await chat.platform(RateBudget(), app_secret="not-the-secret").start(None)

    assert "not-the-secret" not in str(refused.value)


async def test_a_refused_connection_fails_the_start_and_leaves_no_task():
    async with FeishuStandIn("socket") as chat:
        chat.sockets.turn_away = 1
        with pytest.raises(Refused, match="fewer than 50 connections"):
            await chat.platform(RateBudget()).start(None)

    assert connection_tasks() == []


async def test_checking_names_the_bot_or_the_missing_permission_and_takes_no_events():
    async with FeishuStandIn("socket") as chat:
        assert await chat.platform(RateBudget()).check() == "Salescoach"
        assert not chat.sockets.open
        chat.revoke("tenant:tenant:readonly")
        with pytest.raises(Refused, match=r"tenant:tenant:readonly.*Add the permission"):
            await chat.platform(RateBudget()).check()


async def test_a_server_that_is_down_is_unavailable_rather_than_refused():
    async with FeishuStandIn("socket") as chat:
        platform = chat.platform(RateBudget())

    with pytest.raises(Unavailable, match="can be reached"):
        await platform.start(None)


async def test_no_secret_reaches_the_most_detailed_log(start, caplog, capsys):
    caplog.set_level(logging.DEBUG)
    bot = await start("socket")
    caplog.set_level(logging.DEBUG, "Lark")
    await bot.chat.sockets.drop()
    await bot.chat.connected()
    await bot.chat.say(bot.user, bot.user, "hello")

    assert "connected to ws://127.0.0.1" in caplog.text
    for secret in (bot.chat.tenant.app_secret, bot.chat.sockets.access_key, *bot.chat.api.tokens):
        assert secret not in caplog.text
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("domain", "url"),
    [
        (None, "https://open.feishu.cn"),
        ("Lark", "https://open.larksuite.com"),
        ("https://a.test/", "https://a.test"),
    ],
)
def test_the_domain_is_a_name_or_a_url(domain, url):
    assert FeishuSettings("cli_1", "secret", domain).url == url


def test_settings_hide_their_secrets_and_refuse_an_unknown_domain():
    settings = FeishuSettings("cli_1", "hush-1", "larks", "hush-2", "hush-3")

    assert "hush" not in repr(settings)
    with pytest.raises(Refused, match="feishu, lark or a URL"):
        _ = settings.url
