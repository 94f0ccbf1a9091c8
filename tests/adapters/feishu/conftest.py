import asyncio
import secrets
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime

import pytest
from aiohttp import web

from adapters.chat.messages import Account, Place
from adapters.chat.platform import Delivery
from adapters.chat.rates import RateBudget
from tests.standins.feishu import FeishuStandIn


@dataclass
class Bot:
    """The real adapter, started against a stand-in that has one colleague and one group."""

    chat: FeishuStandIn
    platform: object
    user: str
    room: str
    events: list = field(default_factory=list)
    before_receiving: object = None

    async def receive(self, event):
        if self.before_receiving:
            await self.before_receiving(event)
        self.events.append(event)

    def account(self, user=None):
        return Account("feishu", self.chat.workspace, user or self.user)

    def place(self, chat=None, thread=None):
        chat = chat or self.room
        return Place("feishu", self.chat.workspace, chat, thread, direct=chat.startswith("ou_"))

    def delivery(self, chat=None, thread=None):
        return Delivery(secrets.token_hex(16), self.place(chat, thread), self.account(), datetime.now(UTC))

    def restarted(self, **options):
        return self.chat.platform(RateBudget(), **options)

    def shown(self):
        (message,) = self.chat.messages(self.room)
        return message

    def calls(self, name):
        return [call for call in self.chat.calls if call.name == name]


@pytest.fixture
async def start():
    async with AsyncExitStack() as stack:

        async def start(transport="http", *, budget=None, clock=None, **options):
            chat = await stack.enter_async_context(FeishuStandIn(transport, **options))
            user = chat.add_user("Lin Wei", "lin@example.com")
            bot = Bot(chat, chat.platform(budget or RateBudget(), clock=clock), user, chat.add_room(user))
            if transport == "http":
                chat.bot_url = await serve(bot.platform.webhooks, stack)
            await bot.platform.start(bot.receive)
            stack.push_async_callback(bot.platform.stop)
            await asyncio.wait_for(chat.connected(), 20)
            return bot

        yield start


@pytest.fixture
async def bot(start):
    return await start()


@pytest.fixture(params=["socket", "http"])
async def either(start, request):
    return await start(request.param)


async def serve(webhooks, stack):
    async def handle(request):
        headers = {name.lower(): value for name, value in request.headers.items()}
        response = await webhooks[request.path](await request.read(), headers)
        return web.Response(status=response.status, body=response.body, content_type=response.content_type)

    app = web.Application(client_max_size=4 << 20)
    app.add_routes(web.post(path, handle) for path in webhooks)
    runner = web.AppRunner(app, shutdown_timeout=1)
    await runner.setup()
    stack.push_async_callback(runner.cleanup)
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    return f"http://127.0.0.1:{runner.addresses[0][1]}"
