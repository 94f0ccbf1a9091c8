"""Against Rival, Ann has won one deal, lost two and has one open. Cat has won one."""

from contextlib import AsyncExitStack
from datetime import datetime
from itertools import count

import pytest

from agent.conversation.events import Asker, Question
from agent.crm import schema
from agent.text.language import language_of
from bot.app.assistant import open_assistant
from bot.home import Home
from bot.settings import Settings
from tests import company
from tests.standins.outside import OutsideStandIn

MENTIONS = [
    ("ann", "c1", "d1", "Rival", "Rival quoted us $49 a seat"),
    ("ann", "c1", "d1", "rival", "=1+1 <!channel> <at id=all></at> <script>"),
    ("ann", "c1", "d2", "Rival", "They run on Dynamics 365, with a budget of 85,000"),
    ("ann", "c2", "l1", "Rival", "Rival is cheaper"),
    ("ann", "c2", "l2", "Rival", "Rival is quicker"),
    ("cat", "c4", "d6", "Rival", "Cobalt's own words"),
    ("cat", "c4", "d7", "Shadow", "Only Cat has met them"),
]


def add_rivals(engine):
    lost = {"customer_id": "c2", "owner_id": "ann", "stage": "Lost", "status": "lost", "loss_reason": "Price"}
    rows = {
        schema.opportunities: [{"id": key, "name": key, **lost} for key in ("l1", "l2", "l3")],
        schema.customers: [{"id": "c5", "name": "王小明", "kind": "b2c", "owner_id": "ann"}],
        schema.contacts: [
            {"id": "p1", "customer_id": "c1", "name": "Zoë Quill"},
            {"id": "p2", "customer_id": "c4", "name": "Ivo Stone"},
        ],
        schema.conversations: [
            {"id": f"v{n}", "owner_id": owner, "customer_id": customer, "opportunity_id": deal}
            | {"started_at": datetime.fromisoformat(f"2025-05-1{n} 10:00")}
            for n, (owner, customer, deal, _, _) in enumerate(MENTIONS)
        ],
        schema.competitor_mentions: [
            {"id": f"m{n}", "conversation_id": f"v{n}", "competitor": name, "topic": "price", "quote": quote}
            for n, (*_, name, quote) in enumerate(MENTIONS)
        ],
    }
    with engine.begin() as connection:
        for table, records in rows.items():
            connection.execute(table.insert().values(org=company.ORG), records)


@pytest.fixture
async def outside():
    async with OutsideStandIn() as stand_in:
        yield stand_in


@pytest.fixture
def contested(office):
    add_rivals(office.home.built_in)
    return office


@pytest.fixture
async def analyst(tmp_path, model):
    """`ask = await analyst(SETTING=...)`, then `await ask("question", "ann")`."""
    ids = count()

    async def start(**variables):
        defaults = {"SALESCOACH_HOME": str(tmp_path), "SALESCOACH_MODEL_RETRIES": "0"}
        home = Home(Settings.of(defaults | model.settings() | variables))
        stack.callback(home.close)
        company.fill(home.built_in)
        add_rivals(home.built_in)
        assistant = await stack.enter_async_context(open_assistant(home))

        async def ask(text, person="ann"):
            directory = home.directory()
            who = directory.get(person)
            asker = Asker(who, directory.scope_of(who), directory, company.TODAY, language_of(text), True)
            return await assistant.ask(Question(str(next(ids)), "thread", text), asker)

        ask.home = home
        return ask

    async with AsyncExitStack() as stack:
        yield start
