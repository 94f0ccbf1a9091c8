"""From Edit to a form to a card to the CRM, on both platforms."""

import asyncio

import pytest

from agent.abilities.updates.tables import proposals
from agent.crm.fields import CustomField
from agent.crm.importing.store import open_store
from tests import company, own_fields
from tests.bot.features.updates.test_updates_in_chat import HOSTILE, LOG, PUSH, card_for

SUBMIT = "Review changes"
OPEN = "tell me about Acme Freight depot"


@pytest.fixture
async def office(office):
    own_fields.add(office.home)
    return await office.start()


def depot(office):
    return own_fields.record(office.home, "opportunities", "d2")


def last(office, user):
    return office.direct_messages(user)[-1]


async def form_for(office, user, text=OPEN, label="Edit"):
    [card] = await office.ask(user, text)
    await office.press(user, card, label)
    return last(office, user)


@pytest.mark.quick
async def test_only_what_was_changed_in_a_form_is_proposed_and_only_once(office):
    form = await form_for(office, office.ann)
    filled = {"Stage": "Proposal", "Amount (USD)": "7100", "Close date": "2025-06-10", "ARR (USD)": "1200"}
    assert filled.items() <= form.inputs.items()
    assert form.menus["Forecast Category"] == list(own_fields.CATEGORIES)
    assert not any(each in form.everything for each in ("hunter2", "password", "Weighted", "Westonly"))

    own_fields.change(office.home, "opportunities", "d2", amount=7500)  # by someone else, meanwhile
    await office.start()
    entered = {"ARR (USD)": "120k", "Forecast Category": "Commit", "Competitor": "", "Next step": HOSTILE}
    await asyncio.gather(*(office.chat.click(office.ann, form, SUBMIT, entered) for _ in range(2)))
    await office.settle()
    _, card = office.direct_messages(office.ann)
    assert card.id == form.id and not card.inputs and not card.pings
    assert "Rivalo → (empty)" in card.text and "Amount" not in card.text
    assert len(office.home.records.find(proposals)) == 1

    await office.press(office.ann, card, "Approve")
    now = depot(office)
    assert [now[each] for each in ("amount", "arr", "forecast_category", "competitor", "next_step")] == [
        *(7500, 120_000, "Commit", None, HOSTILE)
    ]
    await office.press(office.ann, form, SUBMIT, {"ARR (USD)": "1"})  # from a screen that is behind
    assert "Approve" not in office.direct_messages(office.ann)[1].buttons
    assert depot(office)["arr"] == 120_000 and office.chat.refusals == []


async def test_a_bad_or_overtaken_value_is_explained_and_nothing_typed_is_lost(office):
    form = await form_for(office, office.ann)
    await office.press(office.ann, form, SUBMIT)
    assert "nothing to change" in last(office, office.ann).text

    own_fields.change(office.home, "opportunities", "d2", arr=1300)
    entered = {"Amount (USD)": "lots", "Close date": "8/9", "Next step": "Call Dana", "ARR (USD)": "5k"}
    await office.press(office.ann, form, SUBMIT, entered | {"Stage": "Discovery"})
    again = last(office, office.ann)
    assert (entered | {"Stage": "Discovery"}).items() <= again.inputs.items()
    assert all(each in again.text for each in ("cannot read “lots”", "2025-08-09 or", "changed to “1300”"))
    assert not office.direct_messages(office.ann)[1].inputs

    await office.press(office.ann, again, SUBMIT, {"Amount (USD)": "9k", "Close date": "Aug 9"})
    await office.press(office.ann, last(office, office.ann), "Approve")
    now = depot(office)
    assert [now[each] for each in ("stage", "amount", "expected_close_on", "next_step", "arr")] == [
        *("Discovery", 9000, "2025-08-09", "Call Dana", 5000)
    ]


async def test_in_a_room_the_form_goes_to_whoever_pressed_if_they_may_change_the_record(office):
    room = office.chat.add_room(office.ann, office.bob, office.mia)
    [card] = await office.ask(office.ann, OPEN, room)
    before = office.public(room)
    for user in (office.bob, office.mia):
        await office.press(user, card, "Edit")
    assert "Acme" not in office.private(office.bob, room)
    [form] = (each for each in office.direct_messages(office.mia) if each.inputs)
    assert office.public(room) == before

    own_fields.change(office.home, "opportunities", "d2", owner_id="cat")
    await office.press(office.mia, form, next(iter(form.buttons)), {list(form.inputs)[1]: "1"})
    assert office.home.records.find(proposals) == []


async def test_a_customers_form_is_in_the_askers_language(office):
    form = await form_for(office, office.ann, "Acme Freight 怎么样", "编辑")
    await office.press(office.ann, form, "预览修改", {"行业": "物流", "Renewal Date": "明年1月31日"})
    await office.press(office.ann, last(office, office.ann), "确认")
    customer = own_fields.record(office.home, "customers", "c1")
    assert (customer["industry"], customer["renewal_date"]) == ("物流", "2026-01-31")


async def test_editing_a_proposal_replaces_it_and_keeps_the_rest_of_it(office):
    await office.start(model=True)
    card = await card_for(office, office.ann, LOG, PUSH)
    await office.press(office.ann, card, "Edit")
    await office.press(office.ann, last(office, office.ann), "Acme Freight depot")
    form = last(office, office.ann)
    assert (form.inputs["Amount (USD)"], form.inputs["Close date"]) == ("49", "2025-06-20")

    await office.press(office.ann, form, SUBMIT, {"Amount (USD)": "7100", "Seats": "3"})
    first, *_, second = office.direct_messages(office.ann)
    assert "Cancelled" in first.text and "They want the $49 plan" in second.text
    await office.press(office.ann, second, "Approve")
    assert [depot(office)[each] for each in ("amount", "seats", "expected_close_on")] == [
        7100,
        3,
        "2025-06-20",
    ]


async def test_a_proposal_that_met_a_conflict_is_edited_against_the_new_value(office):
    [card] = await office.ask(office.ann, "set Acme Freight's amount to 50k")
    own_fields.change(office.home, "opportunities", "d2", amount=8000)
    await office.press(office.ann, card, "Approve")
    await office.press(office.ann, last(office, office.ann), "Edit")
    await office.press(office.ann, last(office, office.ann), SUBMIT)
    assert "$8,000 → $50,000" in last(office, office.ann).text


async def test_a_field_that_was_hidden_since_the_form_opened_is_not_written(office):
    form = await form_for(office, office.ann)
    own_fields.redefine(office.home, "competitor", allowed=False)
    await office.press(office.ann, form, SUBMIT, {"Competitor": "Closely", "Seats": "3"})
    again = last(office, office.ann)
    assert again.inputs["Seats"] == "3" and "Closely" in again.text and "Competitor" not in again.everything


async def test_a_form_holds_as_many_fields_as_the_platform_takes(office):
    with open_store(office.home.built_in, company.ORG) as store, store.transaction(keep=True):
        for number in range(60):
            choices = tuple(f"{'长' * (number % 3 * 40)}{each}" for each in range(number * 7 % 130))
            store.define(
                CustomField(
                    "opportunities", f"x{number}", f"X{number}", slot=f"f{number + 20}", choices=choices
                )
            )
        store.update("opportunities", "d2", {"next_step": "long " * 300, "x0": "长" * 900})
    form = await form_for(office, office.ann)
    assert "did not fit this form" in form.text and "Next step" not in form.inputs
    await office.press(office.ann, form, SUBMIT, {"Seats": "3"})
    assert "(empty) → 3" in last(office, office.ann).text and office.chat.refusals == []
