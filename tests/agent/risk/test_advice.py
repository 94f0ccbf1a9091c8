import pytest

from agent.risk.words import Wording
from scheduler.briefings.briefing import compose

pytestmark = pytest.mark.quick


def advice(office, language="en"):
    return Wording(language, "USD").next_step(office.assess().customers[0])


def test_advice_is_about_the_deal_with_most_at_stake(office):
    office.deal(name="Renewal", amount=5_000, opened_on=120)
    office.deal(name="Rollout", amount=240_000, next_step=None)
    assert [each.signal for each in office.assess().customers[0].reasons] == ["no_next_step", "open_too_long"]
    assert advice(office) == "For Rollout, agree a next step with a date, and record it."


def test_the_main_deals_slight_warning_comes_before_a_smaller_deals_grave_one(office):
    office.deal(name="Renewal", amount=90_000, opened_on=120)
    office.deal(name="Rollout", amount=100_000, next_step=None)
    assert advice(office).startswith("For Rollout, agree a next step")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_sound_main_deal_comes_first_and_the_small_one_is_named(office, language):
    office.deal(name="Renewal", amount=5_000, opened_on=120)
    office.deal(name="Rollout", amount=240_000, next_step="Redlines")
    said = advice(office, language)
    assert said.index("Rollout") < said.index("$240,000") < said.index("Redlines") < said.index("Renewal")


@pytest.mark.parametrize(("amount", "heading"), [(5_000, None), (500_000, "Renewal")])
def test_a_briefings_card_is_not_headed_by_a_lesser_deal(office, amount, heading):
    office.deal(name="Renewal", amount=amount, opened_on=120)
    office.deal(name="Rollout", amount=240_000, next_step="Redlines")
    office.add("tasks", customer_id="acme", owner_id="ann", title="Send the report", due_on=6)
    [entry] = compose(office.assess(), Wording("en", "USD")).entries
    assert entry.deal == heading
    assert any("Renewal" in each for each in entry.brief_reasons) == (heading is None)


def test_what_is_owed_to_the_customer_weighs_with_all_their_deals(office):
    office.deal(name="Renewal", amount=55_000, opened_on=120)
    office.deal(name="Rollout", amount=240_000)
    office.add("tasks", customer_id="acme", owner_id="ann", title="Send the report", due_on=6)
    assert "Send the report" in advice(office)
    assert "Renewal" not in advice(office)


def test_neither_an_email_nor_a_planned_meeting_ends_a_silence(office):
    deal = office.deal(opened_on=60, next_step=None)
    office.deal(name="Other", customer_id="elsewhere")
    office.call(deal, 40)
    office.call(deal, 2, channel="email")
    office.call(deal, 3, is_planned=True)
    assert [each.values["days"] for each in office.findings("gone_quiet")] == [40]
    assert advice(office).startswith("Call them today")
    assert office.findings("no_next_step")

    office.call(None, -1, is_planned=True)
    assert [each.values["days"] for each in office.findings("gone_quiet")] == [40]
    assert advice(office).startswith("Confirm the meeting planned for 2026-05-21")
    assert not office.findings("no_next_step")
