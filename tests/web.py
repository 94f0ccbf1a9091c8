"""The bot and its doors in this process, on a loopback port. A conftest.py imports the `site` fixture."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime, timedelta

import httpx
import pytest

from adapters.chat.rates import RateBudget
from bot.app.deployment import mount_routes
from bot.app.startup import running
from bot.home import Home
from bot.http import server
from bot.http.caller import identify
from bot.people.staff_changes import StaffChanges
from bot.people.tokens import Tokens
from bot.people.web_readers import web_platform
from bot.settings import Settings
from tests import company


class Site:
    """People are named by their ids in `tests.company`: `site.token("ann")`."""

    def __init__(self, folder, model, fill=company.fill):
        self.model = model
        self.variables = {"SALESCOACH_HOME": str(folder), "SALESCOACH_MODEL_RETRIES": "0"}
        self.skew = timedelta()  # added to the bot's clock
        self.home = Home(Settings.of(self.variables))
        self._stack = AsyncExitStack()
        self.port, self.day = 0, company.TODAY
        fill(self.home.built_in)

    async def start(self, *chats, model=False, **variables):
        """`chats` are platforms' stand-ins to connect as well. Starting again keeps the state."""
        await self.stop()
        listener = self._stack.enter_context(server.listen("127.0.0.1", self.port))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.variables |= (self.model.settings() if model else {}) | variables
        settings = Settings.of({"SALESCOACH_PUBLIC_URL": self.url} | self.variables)
        self.home = Home(settings, lambda: datetime.now(UTC) + self.skew)
        platforms = [chat.platform(RateBudget()) for chat in chats]
        starting = running(
            self.home, [*platforms, web_platform(self.home.records, self.home.directory)], self.day
        )
        bot = await self._stack.enter_async_context(starting)
        self.dispatcher, self.services = bot.dispatcher, bot.services
        self._stack.push_async_callback(self.dispatcher.abandon)
        app = server.web_app({"": platforms})
        await mount_routes(app, [self.services], "all", self._stack)
        await self._stack.enter_async_context(_served(app, listener))
        for chat in chats:
            await chat.connected()
        return self

    async def stop(self):
        """As a crash does: turns under way are cut short."""
        await self._stack.aclose()
        self.home.close()

    async def settle(self):
        async with asyncio.timeout(90):
            await self.dispatcher.idle()

    def token(self, person, **options):
        return Tokens(self.home.records).issue(self.home.directory().get(person), "test", **options)

    def revoke(self, secret):
        tokens = Tokens(self.home.records)
        tokens.revoke(tokens.find(secret), "test")

    def caller(self, person):
        return identify([self.services], self.token(person))

    def client(self, secret=None):
        """An HTTP client that shows this token. It is closed when the site stops."""
        headers = {"Authorization": f"Bearer {secret}"} if secret else {}
        client = httpx.AsyncClient(base_url=self.url, headers=headers, timeout=90, trust_env=False)
        self._stack.push_async_callback(client.aclose)
        return client

    def amend(self, person, change, *values, **options):
        staffing = StaffChanges(self.home.records, self.home.directory())
        getattr(staffing, change)(staffing.directory.get(person), *values, **options)
        staffing.save()


@asynccontextmanager
async def _served(app, listener):
    web = server.web_server(app)
    web.config.timeout_graceful_shutdown = 0.1
    serving = asyncio.create_task(web.serve([listener]))
    try:
        yield
    finally:
        web.should_exit = True
        await serving


@pytest.fixture
async def site(tmp_path, model):
    site = Site(tmp_path / "home", model)
    yield site
    await site.stop()
