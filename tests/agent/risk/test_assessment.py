import gc
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from random import Random
from typing import get_args

import pytest
from markdown_it import MarkdownIt
from sqlalchemy import text

from agent.core.errors import InputRefused, QueryRefused
from agent.core.scope import Scope
from agent.crm.catalog import built_in_catalog
from agent.crm.guard import guard
from agent.crm.people import Directory
from agent.crm.reader import Crm
from agent.risk import source
from agent.risk.assessment import assess
from agent.risk.availability import Off
from agent.risk.forecast import forecast
from agent.risk.movement import pipeline_movement
from agent.risk.settings import RiskSettings, SignalName, load_settings
from agent.risk.words import Wording

WHOLE = Scope.whole("org")
DEFAULTS = RiskSettings()


def verdict(assessment):
    return replace(assessment, sources=())


def run(engine, *statements, **parameters):
    with engine.begin() as connection:
        for statement in statements:
            connection.execute(text(statement), parameters)


def test_customers_rank_by_level_and_then_by_what_can_still_be_saved(office):
    for name, deal in {
        "healthy": {"amount": 900_000},
        "nearly dead": {"amount": 6000, "opened_on": 180},
        "small": {"amount": 2000, "opened_on": 91},
        "large": {"amount": 5000, "opened_on": 91},
        "two signals": {"amount": 100, "opened_on": 91, "expected_close_on": 1},
    }.items():
        office.deal(customer_id=office.add("customers", id=name, name=name), **deal)
    assert [(each.id, each.level, each.score) for each in office.assess().customers] == [
        ("two signals", "high", 0.51),
        ("large", "medium", 0.3),
        ("small", "medium", 0.3),
        ("nearly dead", "medium", 0.3),
        ("healthy", "low", 0),
        ("acme", "low", 0),
    ]


def test_every_open_deal_is_with_a_customer_without_one_or_dead(office):
    office.add("products", name="Widget", list_price=70)
    office.deal(amount=5)
    office.deal(amount=None, product="Widget")
    office.deal(amount=None)
    office.deal(amount=300, customer_id=None)
    office.deal(amount=4000, opened_on=181)
    office.call(office.deal(amount=50_000, opened_on=400), 10)
    office.deal(amount=600_000, opened_on=400, expected_close_on=-5)
    assessment = office.assess()
    (acme,) = assessment.customers
    assert (acme.amount, acme.estimated, acme.unpriced, acme.last_contact) == (650_075, 70, 1, office.ago(10))
    assert (assessment.no_customer.amount, assessment.clean_up.amount) == (300, 4000)


def test_a_shared_customer_shows_nothing_of_a_colleague(office):
    office.call(office.deal(amount=77_000, expected_close_on=9), 1)
    office.deal(owner_id="bob", amount=10)
    (acme,) = office.assess(scope=Scope.of("org", "bob")).customers
    assert (acme.amount, acme.reasons, acme.last_contact, acme.owners) == (10, (), None, {"bob": "Bob"})


def test_missing_data_switches_signals_off_and_is_no_risk(office):
    office.deal(next_step=None)
    assessment = office.assess(disabled=["amount_cut"])
    assert (assessment.on, assessment.at_risk) == (("open_too_long",), ())
    assert {Off("gone_quiet", "no_rows", "conversations"), Off("amount_cut", "disabled")} <= set(
        assessment.off
    )


def test_old_data_switches_off_the_signals_of_silence_and_kills_no_deal(office):
    office.call(office.deal(opened_on=183, expected_close_on=2), 70)
    office.imported(days_ago=8)
    assert len(office.findings("gone_quiet", days_ago=1, thresholds={"dead_days": 300})) == 1
    assessment = office.assess()
    assert (assessment.stale, assessment.data_age_days, assessment.clean_up.deals) == (True, 8, ())
    assert Off("gone_quiet", "stale") in assessment.off
    assert [reason.signal for reason in assessment.customers[0].reasons] == ["open_too_long"]


def test_a_catalog_may_lack_any_table_or_column(made_up):
    crm, engine, today = made_up
    catalog, random = built_in_catalog(), Random(1)

    def without(gone):
        tables = {
            name: table.model_copy(
                update={
                    "columns": (
                        columns := {
                            column: entry.model_copy(update={"hidden": (name, column) in gone})
                            for column, entry in table.columns.items()
                        }
                    ),
                    "queryable": {column: entry for column, entry in columns.items() if not entry.hidden},
                }
            )
            for name, table in catalog.tables.items()
        }
        offered = {name: table for name, table in tables.items() if name not in gone and table.queryable}
        return Crm(
            catalog.model_copy(update={"tables": tables, "queryable": offered}), engine, crm.amendments
        )

    off = assess(without({"conversations"}), WHOLE, today, DEFAULTS).off
    assert {each.cause for each in off} == {"not_in_catalog"}
    assert {each.signal for each in off} == {
        "gone_quiet", "one_contact", "no_decision_maker", "competitor_mentioned", "falling_evaluations",
    }  # fmt: skip
    parts = [
        *catalog.tables,
        *((name, column) for name, table in catalog.tables.items() for column in table.columns),
    ]
    for _ in range(40):
        partial, day = without(set(random.sample(parts, 14))), today - timedelta(random.choice((0, 30)))
        assessment = assess(partial, WHOLE, day, DEFAULTS, customer_id=random.choice((None, "cus-00003")))
        assert len(assessment.on) + len(assessment.off) == 14
        pipeline_movement(partial, WHOLE, day - timedelta(7), day)
        if partial.catalog.has("opportunities", "id", "status", "amount", "closed_on"):
            forecast(partial, WHOLE, day, DEFAULTS)


def test_a_failed_or_cut_query_raises(office, monkeypatch):
    office.deal(), office.deal(), office.deal()
    with monkeypatch.context() as patched:
        patched.setattr(source, "MAX_ROWS", 2)
        with pytest.raises(QueryRefused, match="too many opportunities"):
            office.assess()
    run(office.engine, "DROP TABLE tasks")
    with pytest.raises(QueryRefused, match="tasks"):
        office.assess()


def test_as_much_text_as_a_large_organisation_has_is_not_too_much(office):
    for _ in range(50):
        office.deal(next_step="x" * 900_000)
    assert len(list(office.assess().deals())) == 50


def test_the_garbage_collector_is_left_as_it_was_found(office):
    office.assess()
    assert gc.isenabled()
    run(office.engine, "DROP TABLE tasks")
    with pytest.raises(QueryRefused):
        office.assess()
    assert gc.isenabled()


def test_a_past_day_sees_the_deal_as_it_was(office):
    deal = office.deal(
        status="lost", stage="Lost", amount=0, closed_on=1, expected_close_on=1, next_step=None
    )
    office.change(deal, 20, "stage", "Lead", "Trial")
    office.change(deal, 20, "amount", 500, 900)
    office.change(deal, 20, "expected_close_on", None, office.ago(-9))
    office.change(deal, 1, "expected_close_on", office.ago(-9), office.ago(1))
    office.deal(opened_on=2)
    office.deal(opened_on=None)
    assessment = office.assess(days_ago=5)
    (then,) = (risk.deal for risk in assessment.deals())
    assert (then.stage, then.amount, then.expected_close_on) == ("Trial", 900, office.ago(-9))
    assert assessment.undated == 1
    assert Off("no_next_step", "no_history", "opportunities.next_step") in assessment.off


def test_a_day_before_the_import_leaves_out_undated_deals_whether_or_not_others_moved_since(office):
    office.deal(opened_on=None, amount=5)
    office.imported(days_ago=0)
    assert office.assess(days_ago=5).customers[0].amount == 5  # no deal has a date
    office.deal()
    assert office.assess().customers[0].amount == 1005

    def then():
        assessment, day = office.assess(days_ago=5, amounts_never_change=True), office.ago(5)
        settings = RiskSettings(amounts_never_change=True)
        moved = pipeline_movement(office.crm, WHOLE, office.ago(9), day, settings)
        outlook = forecast(office.crm, WHOLE, day, settings)
        return assessment.undated, assessment.customers[0].amount, moved.total.closing, outlook.total.open

    assert then() == (1, 1000, 1000, 1000)
    office.deal(opened_on=2)
    assert then() == (1, 1000, 1000, 1000)


def test_without_history_a_past_amount_is_the_list_price_unless_amounts_never_change(office):
    office.add("products", name="Widget", list_price=70)
    office.deal(status="won", closed_on=1, product="Widget")
    assert office.assess(days_ago=5).customers[0].estimated == 70
    assert office.assess(days_ago=5, amounts_never_change=True).customers[0].amount == 1000


def test_a_win_misdated_in_the_future_does_not_turn_today_into_a_replay(office):
    office.deal()
    office.deal(status="won", closed_on=-300)
    assert assess(office.crm, WHOLE, office.today, DEFAULTS, today=office.today).customers[0].amount == 1000
    office.imported(days_ago=0)
    assert office.assess().customers[0].amount == 1000


def test_the_made_up_company_trips_every_signal_and_is_mostly_healthy(made_up):
    crm, engine, today = made_up
    assessment = assess(crm, WHOLE, today, DEFAULTS)
    reasons = [reason for customer in assessment.customers for reason in customer.reasons]
    assert {reason.signal for reason in reasons} == set(get_args(SignalName))
    healthy = Counter(not risk.findings for risk in assessment.deals())
    assert healthy[True] > 2 * healthy[False]
    assert len(assessment.clean_up.deals) == 3
    with engine.connect() as connection:
        for table, key, _ in (record for reason in reasons for record in reason.evidence):
            assert connection.execute(text(f"SELECT 1 FROM {table} WHERE id = :id"), {"id": key}).first()

    before = {each.id: each.score for each in assess(crm, WHOLE, today - timedelta(3), DEFAULTS).at_risk}
    now = {each.id: each.score for each in assessment.at_risk}
    assert now.keys() - before.keys()
    assert before.keys() - now.keys()
    assert any(now[key] > before[key] for key in now.keys() & before.keys())


def test_one_customers_card_agrees_with_the_whole_list_at_the_same_number_of_queries(made_up):
    crm, _, today = made_up
    whole = assess(crm, WHOLE, today, DEFAULTS)
    for customer in (*whole.at_risk[:5], whole.customers[20], whole.customers[-1]):
        card = assess(crm, WHOLE, today, DEFAULTS, customer_id=customer.id)
        assert (card.customers, card.off, len(card.sources)) == ((customer,), whole.off, len(whole.sources))
    assert assess(crm, Scope.of("org"), today, DEFAULTS, customer_id=customer.id).customers == ()


def test_colleagues_records_change_nothing(made_up, copy_of):
    crm, engine, today = made_up
    rep = Directory.load(crm, "org").find("Maya Lindqvist")
    alone, twin = copy_of(engine)
    tables = ("opportunities", "conversations", "tasks", "orders", "quotas")
    run(twin, *(f"DELETE FROM {table} WHERE owner_id <> :rep" for table in tables), rep=rep.id)
    scope = Scope.of("org", rep.id)
    assert verdict(assess(alone, scope, today, DEFAULTS)) == verdict(assess(crm, scope, today, DEFAULTS))


def test_later_activity_changes_nothing(made_up, copy_of):
    crm, engine, today = made_up
    day = today - timedelta(45)
    scrambled, twin = copy_of(engine)
    run(
        twin,
        "DELETE FROM opportunities WHERE opened_on > :day",
        """UPDATE opportunities SET status = 'lost', closed_on = :today
        WHERE status = 'open' OR closed_on > :day""",
        "DELETE FROM conversations WHERE DATE(started_at) > :day",
        "DELETE FROM tasks WHERE created_on > :day",
        "UPDATE tasks SET done_on = NULL WHERE done_on > :day",
        "UPDATE deal_dimensions SET score = 1 WHERE assessed_on > :day",
        "UPDATE opportunity_changes SET new_value = '1' WHERE changed_on > :day",
        "DELETE FROM orders WHERE ordered_on > :day",
        day=str(day),
        today=str(today),
    )

    def warnings(crm):
        return [replace(customer, deals=()) for customer in assess(crm, WHOLE, day, DEFAULTS).customers]

    assert warnings(scrambled) == warnings(crm)


def test_on_maven_nothing_dated_later_changes_anything(maven, copy_of):
    crm, engine = maven
    day = date(2017, 9, 1)
    scrambled, twin = copy_of(engine)
    run(
        twin,
        "DELETE FROM opportunities WHERE opened_on > :day AND rowid % 2",
        """UPDATE opportunities
        SET status = CASE rowid % 3 WHEN 0 THEN 'open' WHEN 1 THEN 'won' ELSE 'lost' END,
        amount = rowid * 7 % 9000, stage = rowid,
        closed_on = CASE WHEN rowid % 3 THEN DATE(:day, '+' || (1 + rowid % 300) || ' days') END
        WHERE opened_on IS NOT NULL AND (status = 'open' OR closed_on > :day)""",
        day=str(day),
    )
    assessment = verdict(assess(crm, WHOLE, day, DEFAULTS))
    assert verdict(assess(scrambled, WHOLE, day, DEFAULTS)) == assessment
    assert forecast(scrambled, WHOLE, day, DEFAULTS).reps == forecast(crm, WHOLE, day, DEFAULTS).reps

    def ranks(assessment):
        return {risk.deal.id: (risk.score, risk.priority, risk.deal.amount) for risk in assessment.deals()}

    run(twin, "UPDATE opportunities SET customer_id = CASE WHEN customer_id IS NULL THEN 'someone' END")
    assert ranks(assess(scrambled, WHOLE, day, DEFAULTS)) == ranks(assessment)


def test_on_maven_every_reason_and_amount_agrees_with_the_files(maven, maven_rows):
    day = date(2017, 9, 1)
    dated = [row for row in maven_rows if row["engage_date"] and row["engage_date"] <= day]
    wins = sorted(
        (row["close_date"] - row["engage_date"]).days
        for row in dated
        if row["deal_stage"] == "Won" and row["close_date"] <= day
    )
    usual = wins[-(-9 * len(wins) // 10) - 1]
    live = [
        row
        for row in dated
        if (row["close_date"] or date.max) > day and (day - row["engage_date"]).days <= 138
    ]

    assessment = assess(maven[0], WHOLE, day, DEFAULTS)
    assert assessment.on == ("open_too_long",)
    assert {risk.deal.id: risk.deal.amount for risk in assessment.deals()} == {
        row["opportunity_id"]: row["price"] for row in live
    }
    assert {
        finding.deal_id: (finding.values["since_on"], finding.values["limit"])
        for risk in assessment.deals()
        for finding in risk.findings
    } == {
        row["opportunity_id"]: (row["engage_date"], usual)
        for row in live
        if (day - row["engage_date"]).days > usual
    }


def test_on_maven_long_dead_deals_are_one_line(maven):
    assessment = assess(maven[0], WHOLE, date(2017, 12, 31), DEFAULTS)
    assert (len(assessment.clean_up.deals), len(list(assessment.deals()))) == (1291, 1589 - 1291)
    assert assessment.undated == 500
    assert Wording("en").clean_up(assessment.clean_up).startswith("1,291 deals (about ")


@pytest.mark.parametrize("dialect", ["mysql", "postgres"])
def test_every_query_can_be_written_for_other_databases(made_up, dialect):
    crm, _, today = made_up
    day = today - timedelta(30)
    results = (assess(crm, WHOLE, day, DEFAULTS), forecast(crm, WHOLE, day, DEFAULTS))
    for sql in {result.sql for each in results for result in each.sources}:
        written = guard(sql, crm.catalog, WHOLE, today=day, dialect=dialect, written_in="sqlite").sql
        assert not any(word in written for word in ("JULIANDAY", "STRFTIME", "DATE("))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_everything_has_a_sentence_in_both_languages(made_up, office, language):
    crm, _, today = made_up
    wording, assessment = Wording(language, "USD"), assess(crm, WHOLE, today, DEFAULTS)
    sentences = [
        wording.clean_up(assessment.clean_up),
        wording.undated(2),
        *map(wording.off, office.assess().off),
    ]
    for customer in assessment.customers:
        for reason in customer.reasons:
            sentences += [wording.reason(reason), wording.next_step(replace(customer, reasons=(reason,)))]
    assert all(sentence.endswith({"en": ".", "zh": "。"}[language]) for sentence in sentences)


def test_a_dozen_deals_make_one_sentence_in_which_names_stay_text(office):
    for amount in range(1, 12):
        office.deal(expected_close_on=3, amount=amount)
    office.deal(name="[Pay](x) *now* {days}", expected_close_on=2)
    (reason,) = office.assess().customers[0].reasons
    assert len(reason.evidence) == 12
    assert MarkdownIt().renderInline(Wording("en").reason(reason)) == (
        "[Pay](x) *now* {days}: it was due to close on 2026-05-18 and is still open. "
        "11 more deals have the same warning."
    )


def test_settings_come_from_a_file_and_change_the_verdict(office, tmp_path):
    path = tmp_path / "risk.yml"
    assert load_settings(path) == DEFAULTS
    path.write_text("weights: {close_date_passed: 0.8}\nlevels: {high: 0.75}\ndisabled: [open_too_long]")
    office.deal(expected_close_on=1, opened_on=100)
    (acme,) = assess(office.crm, WHOLE, office.today, load_settings(path)).customers
    assert (acme.level, acme.score) == ("high", 0.8)


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        ("weigths: {}", "weigths: there is no such setting"),
        ("weights: {gone_silent: 0.2}", "weights.gone_silent: .*'gone_quiet'"),
        ("weights: {gone_quiet: 30}", "weights.gone_quiet: .*less than or equal to 1"),
        ("thresholds: {quiet_days: yes}", "thresholds.quiet_days: .*integer"),
        ("levels: {medium: 0.9}", "medium must be below high"),
        ("- a list", "the file: .*dictionary"),
        ("weights: {", "cannot be read"),
    ],
)
def test_bad_settings_are_refused_by_name(tmp_path, written, complaint):
    (tmp_path / "risk.yml").write_text(written)
    with pytest.raises(InputRefused, match=complaint):
        load_settings(tmp_path / "risk.yml")
