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
async def agent(tmp_path, model):
    """`ask = await agent(SETTING=...)`, then `await ask("question", "ann")`."""
    ids = count()

    async def start(**variables):
        defaults = {"SALESCOACH_HOME": str(tmp_path), "SALESCOACH_MODEL_RETRIES": "0"}
        home = Home(Settings.of(defaults | model.settings() | variables))
        stack.callback(home.close)
        company.fill(home.built_in)
        company.fill(home.built_in, org="rival")
        assistant = await stack.enter_async_context(open_assistant(home))

        async def ask(text, person="ann", org="default", report=lambda _: None, **question):
            directory = home.directory(org)
            who = directory.get(person)
            asker = Asker(
                who, directory.scope_of(who), directory, company.TODAY, language_of(text), private=True
            )
            ask.question = Question(**{"id": str(next(ids)), "thread": "thread", "text": text} | question)
            return await assistant.ask(ask.question, asker, report)

        ask.home = home
        return ask

    async with AsyncExitStack() as stack:
        yield start
