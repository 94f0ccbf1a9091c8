"""The real adapter, started against the stand-in."""

import uuid
from contextlib import AsyncExitStack
from datetime import UTC, datetime

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from adapters.chat.messages import Account, Place
from adapters.chat.platform import Delivery
from adapters.chat.rates import RateBudget
from adapters.slack.platform import SlackPlatform
from tests.standins.slack import SlackStandIn


class Rig:
    """A workspace with Ann in one channel, and a clock that the adapter's sleeping moves."""

    def __init__(self, slack, stack):
        self.slack, self._stack = slack, stack
        self.ann = slack.add_user("Ann Lee", "ann@example.com")
        self.room = slack.add_room(self.ann)
        self.events = []
        self.failure = None
        self.now = 1_800_000_000.0

    def adapter(self, settings=None, budget=None):
        """A new adapter, as another process would have."""
        budget = budget or RateBudget(lambda: self.now, self._sleep)
        platform = SlackPlatform(settings or self.slack.adapter_settings(), budget, lambda: self.now)
        self._stack.push_async_callback(platform.stop)
        return platform

    async def start(self):
        self.platform = self.adapter()
        await self.platform.start(self.receive)
        server = await self._stack.enter_async_context(RawTestServer(self._webhook, host="127.0.0.1"))
        self.slack.bot_url = f"http://127.0.0.1:{server.port}"
        await self.slack.connected()
        return self

    async def receive(self, event):
        if self.failure:
            raise self.failure
        self.events.append(event)

    def account(self, user=None):
        return Account("slack", self.slack.workspace, user or self.ann)

    def place(self, chat=None, thread=None):
        return Place("slack", self.slack.workspace, chat or self.room, thread)

    def delivery(self, chat=None, thread=None):
        return Delivery(uuid.uuid4().hex, self.place(chat, thread), self.account(), datetime.now(UTC))

    async def in_thread(self):
        return self.delivery(thread=await self.slack.say(self.ann, self.room, "A question"))

    def seen(self):
        [message] = self.slack.messages(self.room)
        return message

    def called(self, prefix="chat."):
        return [call.method for call in self.slack.calls if call.method.startswith(prefix)]

    async def _sleep(self, seconds):
        self.now += seconds

    async def _webhook(self, request):
        headers = {name.lower(): value for name, value in request.headers.items()}
        response = await self.platform.webhooks[request.path](await request.read(), headers)
        return web.Response(status=response.status, body=response.body)


@pytest.fixture
async def make_rig():
    async with AsyncExitStack() as stack:

        async def make(transport="socket", rates=False):
            return Rig(await stack.enter_async_context(SlackStandIn(transport, rates=rates)), stack)

        yield make


@pytest.fixture
async def rig(make_rig):
    rig = await (await make_rig()).start()
    yield rig
    assert rig.slack.refusals == []


@pytest.fixture(params=["socket", "http"])
async def either(request, make_rig):
    return await (await make_rig(request.param)).start()
