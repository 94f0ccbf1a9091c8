from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from agent.conversation.events import Asker, Question
from agent.text.language import language_of
from bot.app.assistant import open_assistant
from bot.home import Home
from bot.settings import Settings
from tests import company
from tests.servers import server_for  # noqa: F401
from tests.standins.memory_system import MemorySystemStandIn


class Talk:
    """`await talk("words", "ann")`, each time in a new private conversation unless one is named."""

    def __init__(self, folder, stack):
        self._folder, self._stack, self._ids = folder, stack, count()
        self.now = datetime(2025, 6, 18, 9, tzinfo=UTC)

    async def start(self, **variables):
        defaults = {"SALESCOACH_HOME": str(self._folder), "SALESCOACH_MODEL_RETRIES": "0"}
        self.home = Home(Settings.of(defaults | variables), lambda: self.now)
        self._stack.callback(self.home.close)
        company.fill(self.home.built_in)
        company.fill(self.home.built_in, org="rival")
        self.assistant = await self._stack.enter_async_context(open_assistant(self.home))

    def asker(self, person="ann", org="default", room=None, language="en", team=None):
        directory = self.home.directory(org)
        who = directory.get(person)
        return Asker(who, directory.scope_of(who), directory, company.TODAY, language, not room, team)

    async def __call__(self, text, person="ann", *, org="default", room=None, thread=None, edits=None):
        self.now += timedelta(seconds=1)
        self.asked = edits or str(next(self._ids))
        conversation = f"slack:T:{room or 'D'}:{thread or self.asked}:{person}"
        question = Question(self.asked, conversation, text, at=self.now)
        return await self.assistant.ask(question, self.asker(person, org, room, language_of(text)))

    async def remembered(self, person="ann", **where):
        return (await self("what do you remember?", person, **where)).text


@pytest.fixture
async def talk(tmp_path):
    async with AsyncExitStack() as stack:
        yield Talk(tmp_path, stack)


@pytest.fixture
async def system():
    async with MemorySystemStandIn() as stand_in:
        yield stand_in
