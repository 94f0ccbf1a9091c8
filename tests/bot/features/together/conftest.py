from datetime import datetime

import pytest

from agent.abilities.knowledge.intake import DocumentIntake
from agent.crm import schema
from bot.features.knowledge.library import open_library
from tests import company
from tests.bot.features.memory.conftest import talk  # noqa: F401


@pytest.fixture(autouse=True)
def no_local_models(monkeypatch):
    monkeypatch.setattr("bot.features.knowledge.library.find_spec", lambda _: None)


def insert(home, table, **row):
    with home.built_in.begin() as connection:
        connection.execute(table.insert().values(org=company.ORG, **row))


def add_call(home, owner, customer, words, competitor="Rival"):
    call = {"id": f"v-{owner}", "conversation_id": f"v-{owner}"}
    started_at = datetime.fromisoformat("2025-06-17 10:00")
    insert(
        home, schema.conversations, id=call["id"], owner_id=owner, customer_id=customer, started_at=started_at
    )
    insert(home, schema.transcripts, **call, position=1, speaker="Dana", side="customer", text=words)
    insert(home, schema.competitor_mentions, **call, competitor=competitor, quote=words)


def add_document(home, name, text, team=None):
    path, library = home.folder / name, open_library(home)
    path.write_text(text, "utf-8")
    if team:
        library.limit("limited", [team])
    DocumentIntake(library, None, home.clock).add(path, name, "limited" if team else None)
