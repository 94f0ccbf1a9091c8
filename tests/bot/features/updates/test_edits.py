"""What an edit replaces, and what it leaves. Feishu tells bots of no edits."""

import asyncio
import random

import pytest

from tests.bot.features.updates.test_updates_in_chat import PUSH, SKILL, amount, card_for, proposal
from tests.standins.model import Fault

pytestmark = pytest.mark.parametrize("platform_name", ["slack"])


async def edit(office, asked, text):
    await office.chat.edit(asked, text)
    await office.settle()


@pytest.mark.parametrize("which", ["its own", "an earlier"])
async def test_an_approved_change_is_offered_for_undoing_after_each_edit(office, which):
    await office.start(model=True)
    office.model.otherwise = "Noted."
    await office.ask(office.ann, "first, apples")
    first = office.asked
    await office.press(office.ann, await card_for(office, office.ann, PUSH), "Approve")
    for text in ("second, cherries", "help"):
        before = len(office.direct_messages(office.ann))
        await edit(office, office.asked if which == "its own" else first, text)
        offer, _ = office.direct_messages(office.ann)[before:]
        assert ("Acme Freight depot" in offer.text, offer.buttons, amount(office)) == (True, ["Undo"], 49)
    assert '"status":"applied"' in office.model.saw(-1)
    await office.press(office.ann, offer, "Undo")
    assert amount(office) == 7100
    assert not any("Undo" in each.buttons for each in office.direct_messages(office.ann))


async def test_an_edit_leaves_alone_what_came_before_it(office):
    await office.start(model=True)
    office.model.otherwise = "Noted."
    await card_for(office, office.ann, PUSH)
    await office.ask(office.ann, "second, bananas")
    await edit(office, office.asked, "second, cherries")
    card, *others = office.direct_messages(office.ann)
    assert (card.buttons, len(others)) == (["Approve", "Edit", "Cancel"], 2)
    assert '"status":"waiting"' in office.model.saw(-1)


@pytest.mark.parametrize(
    ("was", "now"), [("about apples", "about cherries"), ("help", "about cherries"), ("about apples", "help")]
)
async def test_nothing_that_an_edit_replaced_reaches_the_model_again(office, was, now):
    await office.start(model=True)
    office.model.otherwise = "Noted."
    room = office.chat.add_room(office.ann)
    await office.ask(office.ann, "about melons", room)
    root = office.asked
    await office.ask(office.ann, was, room, thread=root)
    edited = office.asked
    await office.ask(office.ann, "remember that I like bananas", room, thread=root)
    for step, decision in (("Send plums", "Cancel"), ("Send figs", None)):
        office.model.will(SKILL, proposal(PUSH | {"next_step": step}))
        [card] = await office.ask(office.ann, step, room, thread=root)
        if decision:
            await office.press(office.ann, card, decision)
    asked = len(office.model.requests)

    await edit(office, edited, now)
    await office.ask(office.ann, "and what else about fruit", room, thread=root)
    assert "melons" in office.model.saw(-1)
    await office.ask(office.ann, "melons, apples, bananas, plums or figs?".upper(), room)
    seen = "".join(office.model.saw(each) for each in range(asked, len(office.model.requests)))
    assert [fruit for fruit in ("apples", "bananas", "plums", "figs") if fruit in seen] == []
    assert not any("Approve" in each.buttons for each in office.chat.messages(room))
    assert "Forgotten: I like bananas" in office.public(room)


async def test_editing_a_question_stops_the_answer_to_a_later_one(office):
    await office.start(model=True)
    office.model.will("About apples.", ["Bananas are", asyncio.Event()], "About cherries.")
    await office.ask(office.ann, "about apples")
    await office.chat.say(office.ann, office.chat.dm(office.ann), "about bananas")
    await office.chat.until(lambda: "Bananas are" in office.private(office.ann))
    await edit(office, office.asked, "about cherries")
    _, stopped, answer = office.direct_messages(office.ann)
    assert ("Stopped." in stopped.text, answer.text) == (True, "About cherries.")
    assert "bananas" not in office.model.saw(-1).lower()


@pytest.mark.parametrize("seed", range(2))
async def test_the_model_reads_exactly_the_questions_that_stand(office, seed):
    """Through plain answers, cards, resumed runs and failures, in any order."""
    await office.start(model=True)
    chance, standing, words = random.Random(seed), [], [f"word{letter}" for letter in "abcdefghi"]
    for number, word in enumerate(words):
        card = proposal(PUSH | {"amount": number}, then=f"say then{word}")
        ending = chance.choice(["text", "card", "resumed", "fault"])
        office.model.script = {"text": ["Noted."], "fault": [Fault()]}.get(ending, [SKILL, card, "Noted."])
        if standing and chance.random() < 0.5:
            *standing, (asked, _) = standing[: chance.randint(1, len(standing))]
            await edit(office, asked, f"ramble on {word}")
        else:
            await office.ask(office.ann, f"ramble on {word}")
            asked = office.asked
        standing.append((asked, word))
        if ending == "resumed":
            await office.press(office.ann, office.direct_messages(office.ann)[-1], "Approve")
        assert [each for each in words if each in office.model.saw(-1)] == [each for _, each in standing]
