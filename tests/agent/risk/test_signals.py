"""Each signal, at the edge of its threshold."""

import pytest

from agent.risk.words import Wording

pytestmark = pytest.mark.quick


def proof(finding):
    return [record.id for record in finding.evidence]


def test_a_deal_is_quiet_once_its_last_call_is_past_the_limit(office):
    deal, _, _never_called = office.deal(), office.call(office.deal(), 21), office.deal()
    office.call(deal, 27)
    last = office.call(deal, 22)
    (finding,) = office.findings("gone_quiet")
    assert (finding.deal_id, finding.values["days"]) == (deal, 22)
    assert finding.evidence == (("conversations", last, office.ago(22)),)


def test_a_call_that_names_only_the_customer_ends_the_silence(office):
    office.call(office.deal(), 25)
    office.call(None, 0)
    assert office.findings("gone_quiet") == []
    assert len(office.findings("gone_quiet", days_ago=1)) == 1


def test_a_close_date_has_passed_the_day_after(office):
    late, _ = office.deal(expected_close_on=1), office.deal(expected_close_on=0)
    assert [finding.deal_id for finding in office.findings("close_date_passed")] == [late]


@pytest.mark.parametrize(
    ("moves", "fires"),
    [
        ([(20, -5, -10), (2, -10, -30)], True),
        ([(2, -10, -30)], False),
        ([(20, -40, -10), (2, -10, -30)], False),
        ([(61, -5, -10), (2, -10, -30)], False),
        ([(20, -35, -40), (9, -40, -50), (2, -50, -30)], False),
    ],
    ids=["twice", "once", "pulled in, then pushed", "one push is old", "ends earlier than it began"],
)
def test_a_close_date_counts_as_pushed_after_two_recent_moves_outward(office, moves, fires):
    deal = office.deal(opened_on=80, expected_close_on=-30)
    ids = [
        office.change(deal, on, "expected_close_on", office.ago(old), office.ago(new))
        for on, old, new in moves
    ]
    assert [proof(finding) for finding in office.findings("close_date_pushed")] == ([ids] if fires else [])


@pytest.mark.parametrize(("amount", "fires"), [(800, True), (801, False)])
def test_an_amount_is_cut_when_a_fifth_below_its_recent_peak(office, amount, fires):
    deal = office.deal(amount=amount)
    office.change(deal, 12, "amount", "to be agreed", 1000)
    cuts = [office.change(deal, 9, "amount", 1000, 900), office.change(deal, 3, "amount", 900, amount)]
    found = [(each.values["from_amount"], proof(each)) for each in office.findings("amount_cut")]
    assert found == ([(1000, cuts)] if fires else [])


def test_time_in_a_stage_runs_from_the_last_move(office):
    stuck, moving = office.deal(opened_on=70), office.deal(opened_on=70)
    entered = office.change(stuck, 31, "stage", "Lead", "Trial")
    office.change(moving, 30, "stage", "Lead", "Trial")
    assert [proof(finding) for finding in office.findings("stuck_in_stage")] == [[entered]]


def test_time_in_a_stage_counts_only_from_when_history_began(office):
    old = office.deal(opened_on=80)
    office.change(office.deal(), 2, "stage", "Lead", "Trial")
    assert office.findings("stuck_in_stage") == []

    office.change(old, 40, "amount", 900, 1000)
    newer = office.deal(opened_on=35)
    found = {finding.deal_id: finding for finding in office.findings("stuck_in_stage")}
    assert {deal: finding.values["days"] for deal, finding in found.items()} == {old: 40, newer: 35}
    for language, at_least in (("en", "at least 40 days"), ("zh", "至少 40 天")):
        assert at_least in Wording(language).finding(found[old])
    assert "for 35 days" in Wording("en").finding(found[newer])


def test_limits_are_learned_from_enough_wins_unless_they_are_set(office):
    old = office.deal(opened_on=19)
    office.deal(opened_on=18)
    for length in range(1, 20):
        office.deal(status="won", opened_on=100, closed_on=100 - length)
    assert office.findings("open_too_long") == []

    office.deal(status="won", opened_on=100, closed_on=80)
    (finding,) = office.findings("open_too_long")
    assert (finding.deal_id, finding.values["limit"], finding.values["wins"]) == (old, 18, 20)
    assert office.findings("open_too_long", thresholds={"cycle_days": 90}) == []


def test_the_limits_of_silence_and_of_a_stage_are_learned_too(office):
    won = office.deal(status="won", opened_on=200, closed_on=100)
    office.change(won, 196, "stage", "Trial", "Contract")
    for days in (190, 186):
        office.call(won, days)
    deal = office.deal(opened_on=7)
    office.call(deal, 7)
    for signal in ("gone_quiet", "stuck_in_stage"):
        assert [finding.values["limit"] for finding in office.findings(signal, enough_history=1)] == [6]


def test_an_open_task_counts_as_a_next_step(office):
    _, adrift, planned = office.deal(), office.deal(next_step=" "), office.deal(next_step=None)
    office.add("tasks", opportunity_id=planned, due_on=-2)
    office.add("tasks", opportunity_id=adrift, due_on=5, done_on=5)
    assert [finding.deal_id for finding in office.findings("no_next_step")] == [adrift]


def test_a_task_is_overdue_after_three_days_of_grace_until_it_is_done(office):
    deal = office.deal()
    late = office.add("tasks", opportunity_id=deal, due_on=4)
    general = office.add("tasks", customer_id="acme", owner_id="ann", due_on=4)
    done = office.add("tasks", opportunity_id=deal, due_on=9, done_on=0)
    office.add("tasks", opportunity_id=deal, due_on=3)
    office.add("tasks", opportunity_id=deal)
    assert [proof(finding) for finding in office.findings("overdue_tasks")] == [[late], [general]]
    assert [proof(finding) for finding in office.findings("overdue_tasks", days_ago=1)] == [[done]]


@pytest.mark.parametrize(
    ("met", "signals"),
    [
        (["user", "user", "user"], {"one_contact", "no_decision_maker"}),
        (["user", "buyer", "user"], {"no_decision_maker"}),
        (["boss", "boss", "boss"], {"one_contact"}),
        (["user", "boss", "user"], set()),
        (["user", "user"], set()),
        (["user", "user", "user", None], set()),
        (["user", "buyer", "stranger"], set()),
    ],
)
def test_contacts_are_judged_only_when_three_calls_all_say_whom_they_were_with(office, met, signals):
    for name, decides in {"user": False, "buyer": False, "boss": True, "stranger": None}.items():
        office.add("contacts", id=name, name=name, customer_id="acme", is_decision_maker=decides)
    office.add("customers", id="consumer", name="Cy", kind="b2c")
    deal, consumers = office.deal(), office.deal(customer_id="consumer")
    for days, contact in enumerate(met):
        office.call(deal, days, contact_id=contact)
        office.call(consumers, days, contact_id=contact, customer_id="consumer")
    found = {each.id: {reason.signal for reason in each.reasons} for each in office.assess().customers}
    assert found == {"acme": signals, "consumer": set()}


def test_a_competitor_counts_for_thirty_days(office):
    deal = office.deal(opened_on=60)
    office.add("competitor_mentions", conversation_id=office.call(deal, 31), competitor="Old")
    recent = office.add("competitor_mentions", conversation_id=office.call(deal, 30), competitor="New")
    (finding,) = office.findings("competitor_mentioned")
    assert (finding.values["competitor"], proof(finding)) == ("New", [recent])


@pytest.mark.parametrize(
    ("table", "column", "marks", "expected"),
    [
        ("skill_evaluations", "score", [4, 5, 3, 3], [(90, 60)]),
        ("skill_evaluations", "score", [4, 4, 3, 3], []),
        ("skill_evaluations", "score", [5, 1], []),
        ("task_evaluations", "completed", [True, True, False], [(100, 50)]),
    ],
)
def test_the_last_two_calls_are_held_against_those_before(office, table, column, marks, expected):
    deal = office.deal()
    for position, mark in enumerate(marks):
        office.add(table, conversation_id=office.call(deal, 10 - position), **{column: mark})
    assert [tuple(finding.values.values()) for finding in office.findings("falling_evaluations")] == expected


def test_only_the_latest_assessment_of_a_dimension_counts(office):
    deal = office.deal()
    weak = office.add("deal_dimensions", opportunity_id=deal, dimension="budget", score=2, assessed_on=9)
    office.add("deal_dimensions", opportunity_id=deal, dimension="budget", score=3, assessed_on=2)
    assert office.findings("weak_dimensions") == []
    assert [proof(finding) for finding in office.findings("weak_dimensions", days_ago=3)] == [[weak]]


def test_orders_drop_against_a_usual_period_that_one_large_order_does_not_set(office):
    for days in range(90, 360, 30):
        office.add("orders", customer_id="acme", owner_id="ann", amount=100, ordered_on=days)
    office.add("orders", customer_id="acme", owner_id="ann", amount=90_000, ordered_on=200)
    office.add("orders", customer_id="acme", owner_id="ann", amount=100, ordered_on=89)
    office.add("orders", customer_id="acme", owner_id="ann", amount=100, ordered_on=5, status="cancelled")
    (customer,) = office.assess().at_risk
    values = customer.reasons[0].findings[0].values
    assert (values["recent_amount"], values["usual_amount"]) == (100, 300)
    assert (customer.amount, customer.priority, customer.owners) == (0, 70, {"ann": "Ann"})

    office.add("orders", customer_id="acme", owner_id="ann", amount=10, ordered_on=0)
    assert office.assess().at_risk == ()


def test_calls_that_name_only_the_customer_help_to_show_falling_evaluations(office):
    deal = office.deal()
    for about, days_ago, score in ((deal, 9, 5), (None, 6, 2), (deal, 3, 2)):
        office.add("skill_evaluations", conversation_id=office.call(about, days_ago), score=score)
    (finding,) = office.findings("falling_evaluations")
    assert finding.values == {"from_percent": 100, "to_percent": 40}
