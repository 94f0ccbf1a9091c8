"""A change that the company's CRM refuses is corrected in its form."""

from datetime import UTC, datetime, timedelta

import pytest

from bot.features.updates import clicks
from tests.syncing import CRMS
from tests.writing_back import Desk


@pytest.fixture
def platform_name():
    return "slack"


@pytest.fixture(params=CRMS)
def desk(request, tmp_path, monkeypatch):
    monkeypatch.setattr(clicks, "PATIENCE", 80)  # for a busy machine
    with Desk(request.param, tmp_path / "connected") as made:
        made.now = datetime.now(UTC) - timedelta(minutes=5)
        yield made.seed()


async def test_a_field_that_the_crm_asks_for_is_filled_in_and_written_once(office, desk):
    crm, ann = desk.crm, office.ann
    crm.add_field("opportunities", "Partner", "choice", ("Ajax", "Bolt"))
    crm.rule("opportunities", lambda it: it["stage"] == "Negotiation" and not it.get("Partner"), "Name one")
    await office.start(**desk.open().variables)

    [refusal] = await office.ask(ann, "set partner on Acme to Zed")
    assert "It takes: Ajax, Bolt." in refusal.text
    [card] = await office.ask(ann, "move Acme to Negotiation")
    await office.press(ann, card, "Approve")
    await office.press(ann, office.direct_messages(ann)[-1], "Edit")
    form = office.direct_messages(ann)[-1]
    assert (form.inputs["Stage"], form.menus["Partner"]) == ("Negotiation", ["Ajax", "Bolt"])

    await office.press(ann, form, "Review changes", {"Partner": "Bolt"})
    await office.press(ann, office.direct_messages(ann)[-1], "Approve")
    assert (desk.deal()["stage"], desk.deal()["Partner"], len(crm.writes)) == ("Negotiation", "Bolt", 1)
