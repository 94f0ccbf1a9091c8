"""The pipeline's movement, the forecast and the backtest."""

from datetime import date, timedelta
from itertools import product
from random import Random

import pytest

from agent.core.errors import InputRefused
from agent.core.scope import Scope
from agent.risk.assessment import assess
from agent.risk.backtest import auc, backtest
from agent.risk.forecast import fiscal_quarter, forecast
from agent.risk.movement import Movement, pipeline_movement
from agent.risk.settings import RiskSettings

pytestmark = pytest.mark.quick


WHOLE = Scope.whole("org")
DEFAULTS = RiskSettings()


def test_each_kind_of_movement_lands_in_its_own_column(office):
    office.change(office.deal(amount=1.1), 3, "amount", 1.3, 1.1)
    office.deal(amount=20, opened_on=6)
    office.change(office.deal(amount=290, status="won", closed_on=0), 0, "amount", 300, 290)
    office.change(office.deal(amount=0, status="lost", closed_on=6), 6, "amount", 4000, "0")
    office.deal(amount=50_000, status="won", opened_on=4, closed_on=2)
    slipped = office.deal(amount=600_000, expected_close_on=-40)
    office.change(slipped, 1, "expected_close_on", office.ago(-5), office.ago(-40))
    office.deal(amount=7, status="won", closed_on=7)
    office.deal(amount=8, owner_id="bob")
    (ann,) = pipeline_movement(office.crm, Scope.of("org", "ann"), office.ago(7), office.today).reps
    figures = [ann.opening, ann.new, ann.won, ann.lost, ann.resized, ann.closing, ann.slipped]
    assert list(map(float, figures)) == [604_301.3, 50_020, 50_290, 4000, -10.2, 600_021.1, 600_000]


def check_weeks_join_up(crm, ends):
    for end in ends:
        week, before = (
            pipeline_movement(crm, WHOLE, last - timedelta(7), last) for last in (end, end - timedelta(7))
        )
        for each in (*week.reps, week.total):
            assert each.opening + each.new - each.won - each.lost + each.resized == each.closing
        assert week.total.closing == sum(rep.closing for rep in week.reps)
        assert week.total.opening == before.total.closing
        assessment = assess(crm, WHOLE, end, DEFAULTS)
        live = sum(risk.deal.amount for risk in assessment.deals())
        assert float(week.total.closing) == pytest.approx(live + assessment.clean_up.amount)


def test_movement_adds_up_and_starts_where_the_last_week_ended(made_up):
    crm, _, today = made_up
    check_weeks_join_up(crm, [today - timedelta(days) for days in (0, *Random(2).sample(range(250), 5))])


def test_on_maven_movement_adds_up_and_wins_agree_with_the_files(maven, maven_rows):
    start, end = date(2017, 8, 25), date(2017, 9, 1)
    check_weeks_join_up(maven[0], [end, date(2017, 5, 9)])
    assert pipeline_movement(maven[0], WHOLE, start, end).total.won == sum(
        int(row["close_value"])
        for row in maven_rows
        if row["deal_stage"] == "Won" and start < row["close_date"] <= end
    )


def test_an_empty_period_moves_nothing_and_a_backward_one_is_refused(office):
    assert pipeline_movement(office.crm, WHOLE, office.today, office.today).total == Movement()
    with pytest.raises(InputRefused, match="Swap the dates"):
        pipeline_movement(office.crm, WHOLE, office.today, office.ago(1))


@pytest.mark.parametrize(
    ("day", "month", "first", "last"),
    [
        ("2026-03-31", 1, "2026-01-01", "2026-03-31"),
        ("2026-01-15", 2, "2025-11-01", "2026-01-31"),
        ("2027-12-01", 12, "2027-12-01", "2028-02-29"),
    ],
)
def test_quarters_follow_the_fiscal_year(day, month, first, last):
    assert tuple(map(str, fiscal_quarter(date.fromisoformat(day), month))) == (first, last)


def test_a_thirteenth_month_is_refused(office):
    with pytest.raises(InputRefused, match="1 to 12"):
        forecast(office.crm, WHOLE, office.today, DEFAULTS, 13)


def test_the_forecast_keeps_estimates_later_deals_and_dead_ones_apart(office):
    office.add("quotas", owner_id="ann", starts_on=date(2026, 4, 1), ends_on=date(2026, 6, 30), amount=1000)
    office.add("products", name="Widget", list_price=400)
    office.deal(status="won", amount=400, opened_on=90, closed_on=date(2026, 4, 1))
    office.deal(status="won", amount=9, opened_on=90, closed_on=date(2026, 3, 31))
    office.deal(amount=800, expected_close_on=date(2026, 6, 30))
    office.deal(amount=None, product="Widget")
    office.deal(amount=5000, expected_close_on=date(2026, 7, 1))
    office.deal(amount=60_000, opened_on=300)
    office.deal(owner_id="bob", status="won", amount=7000, opened_on=10, closed_on=1)
    result = forecast(office.crm, WHOLE, office.today, DEFAULTS)
    bob, ann = result.reps
    assert (ann.won, ann.open, ann.estimated, ann.later, ann.dead) == (400, 1200, 400, 5000, 60_000)
    assert (ann.attainment, ann.gap, ann.coverage, ann.forecast, result.learned_from) == (0.4, 600, 2, 700, 0)
    assert (bob.quota, bob.attainment, bob.gap, bob.coverage, bob.from_new) == (None, None, None, None, 7000)
    assert [(team.name, team.won) for team in result.teams] == [("West", 7000), ("East", 400)]
    assert (result.total.won, result.total.attainment, result.total.without_quota) == (7400, 0.4, 1)


def test_a_years_quota_is_spread_over_its_days_and_gives_way_to_a_months(office):
    office.add("quotas", owner_id="ann", starts_on=date(2026, 1, 1), ends_on=date(2026, 12, 31), amount=365)
    office.add("quotas", owner_id="ann", starts_on=date(2026, 5, 1), ends_on=date(2026, 5, 31), amount=1000)
    assert forecast(office.crm, WHOLE, office.today, DEFAULTS).total.quota == 30 + 1000 + 30


def test_the_chance_of_a_win_counts_deals_that_never_closed_and_only_the_days_left(office):
    for status, length in [("lost", 5), ("won", 30), ("lost", 40), ("won", 100)]:
        office.deal(status=status, opened_on=300, closed_on=300 - length)
    office.deal(opened_on=300)
    office.deal(opened_on=10, amount=1000)
    result = forecast(office.crm, WHOLE, office.today, RiskSettings(enough_history=4))
    # Four deals lived past ten days, and one of them was won within the 41 days that the quarter has left.
    assert (result.total.from_open, result.learned_from) == (250, 4)


def test_auc_is_the_share_of_pairs_in_the_right_order():
    random = Random(3)
    for _ in range(100):
        cases = [(random.randint(0, 4), random.random() < 0.5) for _ in range(random.randint(0, 12))]
        pairs = [(a > b) + (a == b) / 2 for (a, bad), (b, also) in product(cases, cases) if bad and not also]
        expected = sum(pairs) / len(pairs) if pairs else None
        assert auc([value for value, _ in cases], [bad for _, bad in cases]) == pytest.approx(expected)


def test_on_maven_the_backtest_finds_the_known_baseline(maven, maven_rows):
    replays = {replay.day.month: replay for replay in backtest(maven[0], WHOLE, None, DEFAULTS).replays}
    assert list(replays) == [5, 6, 7, 8, 9, 10]
    assert [round(replays[month].all_deals.by_age, 2) for month in (5, 7, 9)] == [0.55, 0.73, 0.67]
    assert replays[9].actual == sum(
        int(row["close_value"])
        for row in maven_rows
        if row["deal_stage"] == "Won" and 7 <= row["close_date"].month <= 9
    )


def test_a_backtest_says_when_it_has_nothing_to_go_on(office):
    with pytest.raises(InputRefused, match="No deal has closed"):
        backtest(office.crm, WHOLE, None, DEFAULTS)
    office.deal(status="won", closed_on=3)
    with pytest.raises(InputRefused, match="too short"):
        backtest(office.crm, WHOLE, None, DEFAULTS)
    with pytest.raises(InputRefused, match="Choose a day before 2026-05-17"):
        backtest(office.crm, WHOLE, [office.today], DEFAULTS)
    (replay,) = backtest(office.crm, WHOLE, [office.ago(9)], DEFAULTS).replays
    assert (replay.all_deals.deals, replay.all_deals.by_score, replay.actual) == (1, None, None)
