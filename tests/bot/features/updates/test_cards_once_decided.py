"""What a card and its outcome show after a press, on both platforms."""

import asyncio

import pytest

from tests.bot.features.updates.test_updates_in_chat import PUSH, SKILL, amount, card_for, proposal, rows
from tests.standins.model import sql

PILOT = {"op": "change_deal", "deal_id": "d3", "amount": 10}


async def test_nothing_moves_under_a_double_click(office, monkeypatch):
    await office.start(model=True)
    card = await card_for(office, office.ann, PUSH)
    monkeypatch.setattr("bot.turn.chats.DOUBLE_CLICK_SECONDS", 3600)
    await office.chat.click(office.ann, card, "Approve")
    await office.chat.until(lambda: amount(office) == 49)
    await asyncio.sleep(0.3)
    assert [(each.text, each.buttons) for each in office.direct_messages(office.ann)] == [
        (card.text, card.buttons)
    ]


async def test_each_outcome_names_what_it_saved_and_no_saved_card_says_it_waits(office):
    await office.start(model=True)
    office.model.will(SKILL, ["Two cards.", proposal(PUSH), proposal(PILOT)])
    [cards] = await office.ask(office.ann, "Change both deals")
    await office.press(office.ann, cards, "Approve")
    cards, _ = office.direct_messages(office.ann)
    assert "Nothing changes" not in cards.text
    assert "Before it was decided, I wrote:" in cards.text
    await office.press(office.ann, cards, "Approve")

    cards, *outcomes = office.direct_messages(office.ann)
    depot, pilot = sorted(outcomes, key=lambda each: "pilot" in each.text)
    assert "Acme Freight depot · Amount $7,100 → $49" in depot.text
    assert "Acme Foods pilot · Amount $7,300 → $10" in pilot.text
    assert (cards.buttons, "depot" in pilot.text) == ([], False)
    await office.press(office.ann, pilot, "Undo")
    assert rows(office, "SELECT amount FROM opportunities WHERE id IN ('d2', 'd3') ORDER BY id") == [
        (49,),
        (7300,),
    ]


async def test_a_card_of_several_messages_is_brought_up_to_date(office):
    await office.start(model=True)
    calls = [{"op": "log_call", "deal_id": "d2", "text": f"Call{n} " + "word " * 390} for n in range(12)]
    office.model.will(SKILL, proposal(*calls))
    pages = await office.ask(office.ann, "Log them all")
    await office.press(office.ann, pages[-1], "Approve")
    *now, _ = office.direct_messages(office.ann)
    text = "".join(each.text for each in now)
    assert len(pages) > 1 and not any(each.buttons for each in now)
    assert "Saved here" in text and "Nothing changes" not in text
    assert all(text.count(f"Call{n} ") == 1 for n in range(12))


async def test_a_shared_copy_of_a_card_follows_it(office):
    await office.start(model=True)
    room = office.chat.add_room(office.mia, office.ann)
    office.model.will(SKILL, proposal(PUSH))
    await office.ask(office.mia, "Push the depot deal", room)
    [card] = office.direct_messages(office.mia)
    await office.press(office.mia, card, next(label for label in card.buttons if "Share" in label))
    await office.press(office.mia, card, "Approve")
    [copy] = (each for each in office.chat.messages(room) if "$49" in each.text)
    assert ("Saved here" in copy.text, "Nothing changes" in copy.text, copy.buttons) == (True, False, [])


async def test_an_outcome_names_no_record_that_its_asker_has_lost(office):
    await office.start(model=True)
    card = await card_for(office, office.mia, PUSH)
    office.amend("mia", "set_role", "rep")
    await office.press(office.mia, card, "Cancel")
    assert office.direct_messages(office.mia)[-1].text == "Cancelled. Nothing was changed."


@pytest.mark.parametrize("figure", ["$7,100", "$98,765"])
async def test_stop_keeps_the_words_so_far_and_checks_their_figures(office, figure):
    await office.start(model=True)
    office.model.will(
        sql("SELECT amount FROM opportunities WHERE id = 'd2'"), [f"It is {figure} and", asyncio.Event()]
    )
    await office.chat.say(office.ann, office.chat.dm(office.ann), "Ramble about the depot")
    await office.chat.until(lambda: figure in office.private(office.ann))
    await office.ask(office.ann, "stop")
    [reply] = office.direct_messages(office.ann)
    assert reply.text.startswith(f"It is {figure}") and "Stopped." in reply.text
    assert (f"{figure} (unverified)" in reply.text) is (figure == "$98,765")
