"""The adapter's tests mean something only if the stand-in refuses what Feishu refuses."""

import json
import subprocess
import sys

import aiohttp
import pytest

from tests.standins.feishu import FeishuStandIn
from tests.standins.feishu.cards import read
from tests.standins.feishu.tenant import Refusal

TABLE = {"tag": "table", "columns": [{"name": "a", "data_type": "text"}], "rows": [{"a": "1"}]}


def markdown(content="hello", **more):
    return {"tag": "markdown", "content": content, **more}


def card(*elements, **config):
    return {"schema": "2.0", "config": {"update_multi": True, **config}, "body": {"elements": list(elements)}}


class Caller:
    def __init__(self, chat, session):
        self.chat, self.session, self.room = chat, session, chat.add_room()
        chat.api.tokens.add("t-1")

    async def __call__(self, method, path, **body):
        url, headers = f"{self.chat.url}/open-apis/{path}", {"Authorization": "Bearer t-1"}
        async with self.session.request(method, url, json=body, headers=headers) as response:
            self.headers = response.headers
            return await response.json()

    async def send(self, content, **more):
        body = {"receive_id": self.room, "msg_type": "interactive", "content": json.dumps(content), **more}
        return await self("POST", "im/v1/messages?receive_id_type=chat_id", **body)

    async def create(self, streaming=True):
        data = json.dumps(card(markdown(element_id="text"), streaming_mode=streaming))
        return (await self("POST", "cardkit/v1/cards", type="card_json", data=data))["data"]["card_id"]

    async def stream(self, card_id, sequence):
        path = f"cardkit/v1/cards/{card_id}/elements/text/content"
        return (await self("PUT", path, content="more", sequence=sequence))["code"]


@pytest.fixture
async def call():
    async with FeishuStandIn("socket") as chat, aiohttp.ClientSession() as session:
        yield Caller(chat, session)


@pytest.mark.parametrize(
    ("bad", "code"),
    [
        (card(markdown("客" * 10_300)), 200860),
        (card(*[markdown()] * 201), 300305),
        (card(*[TABLE] * 6), 11310),
        (card(*[TABLE] * 5, markdown("| a |\n|---|\n| 1 |")), 11310),
        (card(markdown(element_id="a"), markdown(element_id="a")), 300301),
        (card(markdown(), update_multi=False), 300302),
        ({"elements": []}, 300303),
        (card({"tag": "note"}), 200220),
        (card(markdown(colour="red")), 200220),
        (card(markdown("![x](https://example.com/x.png)")), 200220),
        (card(TABLE | {"page_size": 11}), 200220),
        (card({"tag": "column_set", "columns": [{"tag": "column", "elements": [TABLE]}]}), 200220),
    ],
)
def test_a_bad_card_is_refused(bad, code):
    with pytest.raises(Refusal) as refused:
        read(bad)
    assert refused.value.code == code


def test_a_live_mention_is_seen_as_a_ping():
    assert read(card(markdown("<at id=all></at> <at id=ou_1></at>"))).pings == ["everyone", "ou_1"]


async def test_a_message_is_measured_as_the_whole_request(call):
    assert (await call.send(card(markdown('"' * 8000))))["code"] == 230025
    assert len(call.chat.refusals) == 1


async def test_a_sequence_must_rise_and_a_stream_must_be_open(call):
    streaming, closed = await call.create(), await call.create(streaming=False)

    assert [await call.stream(streaming, n) for n in (5, 5, 4, 2**31, 6)] == [0, 300317, 300317, 99992402, 0]
    assert await call.stream(closed, 1) == 300309
    call.chat.expire_streams()
    assert await call.stream(streaming, 7) == 200850


async def test_a_card_entity_is_sent_once_and_a_uuid_is_kept_for_an_hour(call):
    content = {"type": "card", "data": {"card_id": await call.create()}}
    first = (await call.send(content, uuid="u"))["data"]

    assert (await call.send(content))["code"] == 230099
    assert (await call.send(card(markdown()), uuid="u"))["data"] == first
    call.chat.tenant.messages[first["message_id"]].created -= 3_601_000
    assert (await call.send(card(markdown()), uuid="u"))["data"]["message_id"] != first["message_id"]


async def test_rates_are_enforced_unless_switched_off(call, monkeypatch):
    monkeypatch.setattr(call.chat.api, "clock", lambda: 0)
    card_id = await call.create()

    assert [(await call.send(card(markdown())))["code"] for _ in range(6)] == [0] * 5 + [230020]
    assert [await call.stream(card_id, n) for n in range(1, 12)] == [0] * 10 + [99991400]
    assert "x-ogw-ratelimit-reset" in call.headers
    assert [(await call("GET", f"im/v1/chats/{call.room}"))["code"] for _ in range(51)] == [0] * 50 + [
        99991400
    ]
    call.chat.api.rates = False
    assert (await call.send(card(markdown())))["code"] == 0


async def test_a_call_needs_its_permission_and_a_live_token(call):
    call.chat.revoke("im:message:send_as_bot")
    assert (await call.send(card(markdown())))["code"] == 99991672

    call.chat.expire_tokens()
    assert (await call("GET", "bot/v3/info"))["code"] == 99991663


def test_the_stand_in_and_the_settings_load_no_sdk(pytestconfig):
    code = "import sys, tests.standins.feishu, adapters.feishu.settings; sys.exit('lark_oapi' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", code], cwd=pytestconfig.rootpath).returncode == 0
