"""The whole bot in this process, between a platform's stand-in and the scripted model."""

import asyncio
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta

from adapters.chat.rates import RateBudget
from bot.app.startup import running
from bot.home import Home
from bot.http import server
from bot.people.staff_changes import StaffChanges
from bot.settings import Settings
from tests import company
from tests.standins.feishu import FeishuStandIn
from tests.standins.slack import SlackStandIn

STAND_INS = {"slack": SlackStandIn, "feishu": FeishuStandIn}


async def run_jobs(feature, services):
    """One tick of what this feature does by the clock."""
    for job in feature.FEATURE.hooks(services).jobs:
        await job()


class Office:
    """Everyone in `tests.company` has an account: `office.ann`, `office.mia` and so on."""

    def __init__(self, folder, chat, model):
        self.chat = chat
        self.model = model
        self.variables = {"SALESCOACH_HOME": str(folder), "SALESCOACH_MODEL_RETRIES": "0"}
        self.skew = timedelta()  # added to the bot's clock
        self.home = Home(Settings.of(self.variables))
        self._stack = AsyncExitStack()
        company.fill(self.home.built_in)
        for key, name, *_ in company.PEOPLE:
            setattr(self, key, chat.add_user(name, f"{key}@example.com"))

    async def start(self, *, model=False, **variables):
        await self.stop()
        self.variables |= (self.model.settings() if model else {}) | variables
        self.home = Home(Settings.of(self.variables), lambda: datetime.now(UTC) + self.skew)
        self.platform = self.chat.platform(RateBudget())
        bot = await self._stack.enter_async_context(running(self.home, [self.platform], company.TODAY))
        self.dispatcher, self.services = bot.dispatcher, bot.services
        if self.platform.webhooks:
            await self._serve_webhooks()
        await self.chat.connected()
        return self

    async def stop(self):
        await self._stack.aclose()
        self.home.close()

    async def crash(self):
        """Turns under way get no chance to tidy up."""
        await self.dispatcher.abandon()
        await self.stop()

    async def _serve_webhooks(self):
        listener = server.listen("127.0.0.1", 0)
        self.chat.bot_url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        web = server.web_server(server.web_app({"": [self.platform]}))
        serving = asyncio.create_task(web.serve([listener]))

        async def shut_down():
            web.should_exit = True
            await serving

        self._stack.push_async_callback(shut_down)

    async def settle(self):
        async with asyncio.timeout(90):
            await self.dispatcher.idle()

    async def ask(self, user, text, room=None, *, thread=None, mention=True):
        """Say it in a room, or else by DM. Returns the bot's new messages there; `self.asked` is its id."""
        chat = room or self.chat.dm(user)
        before = len(self.chat.messages(chat))
        self.asked = await self.chat.say(user, chat, text, mention=mention and bool(room), thread=thread)
        await self.settle()
        return self.chat.messages(chat)[before:]

    async def press(self, user, message, label, entered=None):
        await self.chat.click(user, message, label, entered)
        await self.settle()

    def direct_messages(self, user):
        return self.chat.messages(self.chat.dm(user))

    def public(self, room):
        """All that anyone in the room can read of the bot's, or ever could."""
        return "\n".join(each.everything for each in self.chat.messages(room) if not each.only_for)

    def private(self, user, *rooms):
        whispers = [each for room in rooms for each in self.chat.messages(room) if each.only_for == user]
        return "\n".join(each.everything for each in (*self.direct_messages(user), *whispers))

    def amend(self, person, change, *values, **options):
        staffing = StaffChanges(self.home.records, self.home.directory())
        getattr(staffing, change)(staffing.directory.get(person), *values, **options)
        staffing.save()
