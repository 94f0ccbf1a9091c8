"""Whatever was asked for and is not on the card is said with it, whatever the model says."""

import pytest

from agent.conversation.ability import Call as Made
from agent.conversation.events import Answer
from tests.bot.features.updates.test_updates_in_chat import LOG, PUSH, REMIND, SKILL, amount, proposal

HIDDEN = PUSH | {"deal_id": "d7"}
PAST = {"op": "remind", "text": "Ring back", "at": "2020-01-01T09:00"}
TASKS = [{"op": "add_task", "text": f"Task {number}"} for number in range(13)]
INVALID = "a value is missing, or is not one that it takes."
NOT_FOUND = "I found no such record among those that you can see."


async def test_the_models_words_and_its_own_list_stay_with_the_card(office):
    await office.start(model=True)
    card = proposal(LOG, PUSH, REMIND, left_out=["The *new* owner: only the CRM can change that."])
    office.model.will(["I can't set a probability.", SKILL], ["The other three are ready.", card])
    [card] = await office.ask(office.ann, "Log, push, remind, hand over and set the probability")
    await office.press(office.ann, card, "Approve")
    saved, outcome = office.direct_messages(office.ann)
    for seen in (card, saved):
        assert "I can't set a probability." in seen.text
        assert "The other three are ready." in seen.text
    for seen in (card, saved, outcome):
        assert "The *new* owner: only the CRM can change that." in seen.text
    assert amount(office) == 49


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Do these four", "Change deal · Acme Freight depot · probability 80: that cannot be set from chat."),
        ("帮我改这四项", "修改商机 · Acme Freight depot · probability 80：这一项不能在聊天里设置。"),
    ],
)
async def test_a_model_that_drops_a_refused_field_in_silence_is_found_out(office, text, said):
    await office.start(model=True)
    office.model.will(SKILL, proposal(LOG, PUSH | {"probability": 80}, REMIND), proposal(LOG, PUSH, REMIND))
    [card] = await office.ask(office.ann, text)
    assert said in card.text
    office.model.will("No.")
    await office.ask(office.ann, "Did all of it go on the card?")
    assert said in office.model.saw(-1)


@pytest.mark.parametrize("platform_name", ["slack"])
async def test_a_figure_in_the_words_beside_a_card_is_checked(office):
    await office.start(model=True)
    office.model.will(SKILL, ["That takes your pipeline to $98,765.", proposal(PUSH)])
    [card] = await office.ask(office.ann, "Push the depot deal")
    assert "$98,765 (unverified)" in card.text


def left_out(floor, *rounds):
    """Each round is its calls: the operations, and whether they were refused."""
    calls = [
        Made("propose_update", {"operations": operations}, number, failed)
        for number, made in enumerate(rounds)
        for operations, failed in made
    ]
    answer = Answer("", "model", proposals=(floor.propose("Ann Archer", LOG),))
    return floor.updates.review(floor.asked("Ann Archer"), answer, calls).proposals[0].left_out


@pytest.mark.parametrize(
    ("refused", "accepted", "said"),
    [
        ([HIDDEN, PUSH], [PUSH], [f"Change deal · close date 2025-06-20 · amount 49: {NOT_FOUND}"]),
        (
            [LOG, PAST],
            [LOG],
            ["Reminder · Ring back · at 2020-01-01T09:00: it needs a time that has not passed."],
        ),
        (TASKS, TASKS[:12], ["New task · Task 12: a card holds 12 changes. Ask for it again."]),
        (
            [LOG, {"op": "delete_deal", "deal_id": "d3"}],
            [LOG],
            ["delete deal · Acme Foods pilot: that cannot be set from chat."],
        ),
        (
            [PUSH | {"amount": -1}],
            [PUSH | {"amount": None}],
            [
                f"Change deal · Acme Freight depot · amount -1: {INVALID}",
            ],
        ),
        (
            [PAST, TASKS[0]],
            [PAST | {"at": "2030-01-01T09:00"}],
            ["New task · Task 0: I did not put it on a card."],
        ),
        ([HIDDEN, LOG], [LOG, PUSH], []),
        ([PUSH | {"close_on": None, "close_date": "Friday"}], [PUSH], []),
        ([PUSH | {"amount": None}, PUSH | {"close_on": None}, PAST], [PUSH, REMIND], []),
    ],
)
def test_what_was_refused_is_named_unless_it_was_repaired(floor, refused, accepted, said):
    assert list(left_out(floor, [(refused, True)], [(accepted, False)])) == said


def test_a_call_made_at_the_same_time_is_no_repair(floor):
    [line] = left_out(floor, [([HIDDEN], True), ([PUSH], False)])
    assert NOT_FOUND in line


async def test_a_refusal_with_no_card_is_said_though_the_model_claims_success(office):
    await office.start(model=True)
    office.model.will(SKILL, proposal(HIDDEN), "All done!")
    [answer] = await office.ask(office.ann, "Push that other deal")
    assert f"Not saved: Change deal · close date 2025-06-20 · amount 49: {NOT_FOUND}" in answer.text
    assert "Cobalt" not in answer.everything


async def test_a_value_that_the_record_has_already_is_pointed_out(office):
    await office.start(model=True)
    office.model.will(SKILL, proposal(PUSH, PUSH | {"amount": 7100}))
    [card] = await office.ask(office.ann, "Push the date and make it 7100")
    assert "Amount of Acme Freight depot has that value already." in card.text
    assert "$49" not in card.text


@pytest.mark.parametrize("platform_name", ["slack"])
async def test_a_card_beside_a_refusal_says_so_and_still_goes_on_after_approval(office):
    await office.start(model=True)
    office.model.will(
        SKILL, [proposal(HIDDEN), proposal(PUSH, then="draft the email")], "Ready.", "Dear Sir."
    )
    [card] = await office.ask(office.ann, "Push both, then draft the email")
    assert "Ready." in card.text and NOT_FOUND in card.text
    await office.press(office.ann, card, "Approve")
    assert office.direct_messages(office.ann)[-1].text == "Dear Sir."
