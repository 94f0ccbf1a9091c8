from contextlib import AsyncExitStack
from itertools import count

import pytest

from agent.conversation.events import Asker, Question
from agent.text.language import language_of
from bot.app.assistant import open_assistant
from bot.home import Home
from bot.settings import Settings
from tests import company


@pytest.fixture
async def writer(tmp_path):
    """`ask = await writer(SETTING=...)`, then `await ask("question", "ann")`. It has no model by default."""
    ids = count()

    async def start(**variables):
        defaults = {"SALESCOACH_HOME": str(tmp_path), "SALESCOACH_MODEL_RETRIES": "0"}
        home = Home(Settings.of(defaults | variables))
        stack.callback(home.close)
        company.fill(home.built_in)
        assistant = await stack.enter_async_context(open_assistant(home))

        async def ask(text, person="ann", thread="thread", **question):
            directory = home.directory()
            who = directory.get(person)
            asker = Asker(who, directory.scope_of(who), directory, company.TODAY, language_of(text), True)
            return await assistant.ask(Question(str(next(ids)), thread, text, **question), asker)

        def add(table, **row):
            with home.built_in.begin() as connection:
                connection.execute(table.insert().values(org=company.ORG, **row))

        ask.home, ask.add = home, add
        return ask

    async with AsyncExitStack() as stack:
        yield start
