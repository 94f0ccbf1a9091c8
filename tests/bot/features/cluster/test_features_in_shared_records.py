"""Memory, a draft, a proposal and a reminder, kept in PostgreSQL and then erased."""

import re
from datetime import timedelta

import pytest
from sqlalchemy import select

from bot.app.features import features
from bot.features.updates import feature as updates_feature
from bot.operations.erasure import erase_person
from bot.state.schema import tables_with
from tests.bot.features.updates.conftest import webhook  # noqa: F401
from tests.office import run_jobs
from tests.standins.model import Call


@pytest.fixture
def platform_name():
    return "slack"


def tables_holding(word, home):
    with home.state.connect() as connection:
        rows = {each.name: list(map(tuple, connection.execute(select(each)))) for each in tables_with()}
    return {name for name in rows if word in repr(rows[name])}


async def test_a_managers_day_is_kept_and_then_erased(office, postgres_url, webhook):  # noqa: F811
    await office.start(model=True, SALESCOACH_STATE_URL=postgres_url, **webhook.settings)
    mia, model = office.mia, office.model
    await office.ask(office.ann, "remember that I like quince")
    await office.ask(mia, "remember that I like marmalade")
    assert "marmalade" in (await office.ask(mia, "what do you remember?"))[0].text

    draft = Call("create", {"title": "Note", "content": "Thank you very much for the marmalade."})
    model.will(Call("select_skill", {"name": "sales-writing"}), draft, "Drafted.")
    await office.ask(mia, "Pen a note")
    assert '<preferences>["I like marmalade"]' in model.saw(-1)
    object_id = re.search(r"obj_\w+", model.tool_results()[-1])[0]
    model.will(Call("str_replace", {"object_id": object_id, "old": " very much", "new": ""}), "Cut.")
    [edited] = await office.ask(mia, "make it shorter")
    assert "Thank you for the marmalade." in edited.text
    assert "version 2" in edited.text

    operations = [
        {"op": "remind", "deal_id": "d2", "text": "Buy marmalade", "minutes": 90},
        {
            "op": "add_task",
            "person": "ann",
            "deal_id": "d2",
            "text": "Send marmalade",
            "due_on": "2025-06-25",
        },
    ]
    proposing = Call("propose_update", {"operations": operations})
    model.will(Call("select_skill", {"name": "crm-update"}), proposing)
    [card] = await office.ask(mia, "Remind me, and give Ann a task")
    await office.start()
    await office.press(mia, card, "Approve")
    office.skew += timedelta(hours=2)
    before = len(office.direct_messages(mia))
    for _ in range(2):
        await run_jobs(updates_feature, office.services)
    assert ["Buy marmalade" in each.text for each in office.direct_messages(mia)[before:]] == [True]
    assert office.private(office.ann).count("Send marmalade") >= 1
    assert len(webhook.calls) == 1

    home = office.home
    assert tables_holding("marmalade", home) >= {"memories", "exchanges", "proposals", "reminders"}
    theirs = tables_holding("quince", home)
    await erase_person(home, home.directory().get("mia"), features())
    assert tables_holding("marmalade", home) == {"audit"}  # the task that was written to the CRM
    assert tables_holding("quince", home) == theirs
