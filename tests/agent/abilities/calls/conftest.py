from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count

import pytest

from agent.abilities.after_sales.ability import AfterSales
from agent.abilities.calls.ability import Calls
from agent.abilities.calls.importer import CallImporter, Given
from agent.abilities.calls.store import CallStore
from agent.assistant import Assistant
from agent.conversation.documents import Found
from agent.conversation.events import Asker, Question
from agent.questions import SavedQuestions
from agent.text.language import language_of
from bot.home import Home
from bot.settings import Settings
from tests import company

NOW = datetime(2025, 6, 18, 18, tzinfo=UTC)
TALK = [
    ("Ann Archer", "What made you look at air quality now?"),
    ("Dana Reyes", "Dust in the depot is making drivers ill."),
    ("Ann Archer", "Is there money set aside?"),
    ("Dana Reyes", "We have no budget this year. Aerovane quoted a lower price, 价格太贵了。"),
]


@dataclass
class Shelf:
    hits: list = field(default_factory=list)

    def search(self, query, asker, limit=3):
        return Found(tuple(self.hits[:limit]))


class Floor:
    """The made-up company, and a rival organisation with the same ids."""

    def __init__(self, folder, model):
        variables = {"SALESCOACH_HOME": str(folder), "SALESCOACH_MODEL_RETRIES": "0", **model.settings()}
        self.home, self.folder, self.shelf = Home(Settings.of(variables), lambda: NOW), folder, Shelf()
        for org in ("default", "rival"):
            company.fill(self.home.built_in, org)
        self.store, self._ids = CallStore(self.home.built_in, "default"), count()
        crm, saved = self.home.crm, SavedQuestions(self.home.crm)
        abilities = [Calls(crm, saved, self.shelf), AfterSales(crm, self.shelf, 7)]
        self.assistant = Assistant(saved, self.home.state, abilities=abilities)

    def add(self, name="Acme Freight 2025-06-17 10.00.vtt", talk=TALK, owner="ann", **given):
        cues = (
            f"{n // 2}:{n % 2 * 30:02}.000 --> 59:00.000\n<v {who}>{text}</v>"
            for n, (who, text) in enumerate(talk)
        )
        (self.folder / name).write_text("WEBVTT\n\n" + "\n\n".join(cues), "utf-8")
        home = self.home
        return CallImporter(self.store, home.crm, home.directory(), Given(owner, **given), NOW).add(
            self.folder / name
        )

    def insert(self, table, *rows):
        with self.home.built_in.begin() as connection:
            for row in rows:
                connection.execute(table.insert().values(org="default", **row))

    def asker(self, person="ann", org="default", language="en"):
        directory = self.home.directory(org)
        who = directory.get(person)
        return Asker(who, directory.scope_of(who), directory, company.TODAY, language, private=True)

    async def ask(self, text, person="ann", org="default"):
        question = Question(str(next(self._ids)), "thread", text)
        return await self.assistant.ask(question, self.asker(person, org, language_of(text)))


@pytest.fixture
def floor(tmp_path, model):
    made = Floor(tmp_path, model)
    yield made
    made.home.close()
