"""From a message to the connected CRM, through the running bot on both platforms."""

import asyncio
import re
from datetime import UTC, datetime, timedelta

import pytest

from bot.features.updates import clicks
from tests.bot.features.updates.test_updates_in_chat import SKILL, proposal, tick
from tests.writing_back import Desk

RULE = "Needs <!channel> **sign-off** [here](http://127.0.0.1/x)"


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.setattr(clicks, "PATIENCE", 80)  # for a busy machine
    with Desk("salesforce", tmp_path / "connected") as made:
        made.now = datetime.now(UTC) - timedelta(minutes=5)
        yield made.seed()


async def test_a_rep_hears_of_a_refusal_a_conflict_and_a_late_write_and_can_undo(office, desk):
    desk.crm.rule("opportunities", lambda deal: deal["stage"] == "Negotiation", RULE)
    await office.start(**desk.open().variables)
    ann = office.ann

    [card] = await office.ask(ann, "move Acme to Negotiation")
    await office.press(ann, card, "Approve")
    card, refusal = office.direct_messages(ann)
    assert ("Refused" in card.text, RULE in refusal.text, refusal.buttons) == (True, True, ["Edit"])

    [card] = await office.ask(ann, "把 Acme rollout 的金额改成 1500")
    desk.crm.edit("opportunities", desk.acme_deal, amount=1200)
    await office.press(ann, card, "确认")
    assert "金额在 CRM 里现在是 $1,200，你要的是 $1,500。" in office.direct_messages(ann)[-1].text

    desk.crm.fail("lost_reply", on="write")
    [card] = await office.ask(ann, "move Acme to Proposal")
    await office.press(ann, card, "Approve")
    card, waiting = office.direct_messages(ann)[4:]
    assert ("Waiting" in card.text, "has not answered" in waiting.text) == (True, True)
    await office.crash()
    await office.start()
    for _ in range(2):
        await tick(office, minutes=2)
    card, _, late = office.direct_messages(ann)[4:]
    assert ("Done" in card.text, "Saved in the company's CRM" in late.text) == (True, True)
    assert (len(desk.crm.writes), desk.deal()["stage"]) == (1, "Proposal")

    await office.press(ann, late, "Undo")
    assert "Undone in the company's CRM" in office.direct_messages(ann)[-1].text
    assert not any("Undo" in each.buttons for each in office.direct_messages(ann))
    assert desk.rows("SELECT stage FROM opportunities", "ann@example.com") == [("Qualification",)]

    desk.crm.fail("spent", on="write")
    [card] = await office.ask(ann, "move Acme to Proposal")
    await office.press(ann, card, "Approve")
    await office.press(ann, office.direct_messages(ann)[-1], "Undo")
    await tick(office, minutes=2)
    assert "You took it back" in office.direct_messages(ann)[-1].text
    assert len(desk.crm.writes) == 2


async def test_a_managers_many_deals_are_all_shown_and_the_press_does_not_wait(office, desk, monkeypatch):
    monkeypatch.setattr(clicks, "PATIENCE", 0)
    names = [f"Plan {number:03}" for number in range(120)]
    deals = [desk.crm.add("opportunities", name=name, owner_id=desk.ann) for name in names]
    desk.crm.rule("opportunities", lambda deal: deal["name"] == "Plan 007", "Locked")
    await office.start(model=True, **desk.open().variables)
    mia = office.mia

    office.model.will(SKILL, proposal({"op": "change_deal", "deal_ids": deals, "stage": "Proposal"}))
    *_, card = await office.ask(mia, "Those are further along")
    pages = len(office.direct_messages(mia))
    shown = office.private(mia)
    assert (sorted(set(re.findall(r"Plan \d+", shown))), "Qualification → Proposal" in shown) == (names, True)
    desk.crm.edit("opportunities", deals[9], stage="Negotiation")
    await office.press(mia, card, "Approve")
    assert "waiting to be written" in office.direct_messages(mia)[-1].text

    await asyncio.to_thread(desk.sync)  # which waits its turn
    for _ in range(2):
        await tick(office)
    [late] = (each for each in office.direct_messages(mia)[pages:] if "About your change" in each.text)
    assert all(each in late.text for each in ("118 done, 1 refused, 1 in conflict", "Locked", "Negotiation"))
    assert (len(desk.crm.writes), late.buttons) == (118, ["Edit", "Undo"])
