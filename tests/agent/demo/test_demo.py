import re
from datetime import date, timedelta

import pytest
from sqlalchemy import text

from agent import demo
from agent.core.scope import Scope
from agent.crm import schema
from agent.crm.people import Directory

TODAY = date(2026, 5, 20)


def rows(engine, sql, **parameters):
    with engine.connect() as connection:
        return [tuple(row) for row in connection.execute(text(sql), parameters)]


def dump(engine, org):
    return {
        name: rows(engine, f"SELECT * FROM {name} WHERE org = :org ORDER BY 2", org=org)
        for name in schema.metadata.tables
    }


@pytest.fixture(
    scope="module",
    params=[("en", TODAY), ("zh", date(2028, 1, 1)), ("en", date(2027, 1, 31))],
    ids=["midweek", "first day of a year, a Saturday", "last day of a month, a Sunday"],
)
def company(request, new_crm):
    language, today = request.param
    crm, engine = new_crm()
    return crm, engine, demo.generate(engine, "demo", language=language, today=today), language, today


@pytest.mark.quick
def test_every_table_has_rows_and_the_company_is_marked_as_made_up(company):
    crm, _, cast, language, today = company
    everyone = Scope.whole("demo")
    assert [
        name for name in crm.catalog.tables if not crm.read(f"SELECT id FROM {name}", everyone, today).rows
    ] == []
    organisation = crm.organisation("demo")
    assert (organisation.name, organisation.made_up, organisation.refreshed_at) == (cast.company, True, None)
    assert organisation.currency == {"en": "USD", "zh": "CNY"}[language]


def test_nothing_happens_after_today_or_out_of_order(company):
    _, engine, _, _, today = company
    planned = {"expected_close_on", "due_on", "ends_on"}
    for table in schema.metadata.tables.values():
        for column in table.columns.keys():  # noqa: SIM118
            if re.search("_(on|at)$", column) and column not in planned:
                held = " AND NOT is_planned" if "is_planned" in table.columns else ""
                assert not rows(engine, f"SELECT 1 FROM {table} WHERE DATE({column}) > '{today}'{held}"), (
                    column
                )
    for table, column in [
        ("opportunity_changes", "changed_on"),
        ("conversations", "started_at"),
        ("tasks", "created_on"),
        ("deal_dimensions", "assessed_on"),
    ]:
        outside = f"""SELECT t.id FROM {table} t JOIN opportunities o ON o.id = t.opportunity_id
            AND o.org = t.org WHERE DATE({column}) < o.opened_on OR DATE({column}) > o.closed_on"""
        assert rows(engine, outside) == []
    assert rows(engine, "SELECT id FROM tasks WHERE done_on < created_on OR due_on < created_on") == []


def test_every_reference_leads_to_a_row(company):
    crm, engine, *_ = company
    for name, table in crm.catalog.tables.items():
        for column, target in table.joins.items():
            other, key = target.split(".")
            stored = table.source or name
            assert not rows(
                engine, f"SELECT 1 FROM {stored} WHERE {column} NOT IN (SELECT {key} FROM {other})"
            )


def test_needs_and_objections_are_in_the_customers_words(company):
    sides = """SELECT DISTINCT f.kind, t.side FROM call_findings f
        LEFT JOIN transcripts t ON t.org = f.org
        AND t.conversation_id = f.conversation_id AND t.text = f.quote"""
    assert set(rows(company[1], sides)) == {("need", "customer"), ("objection", "customer")}


def test_history_is_a_chain_that_ends_in_the_current_value(company):
    engine = company[1]
    for field in ("stage", "amount", "expected_close_on", "next_step"):
        latest = {}
        changes = "SELECT opportunity_id, old_value, new_value FROM opportunity_changes WHERE field = :field"
        for deal, old, new in rows(engine, f"{changes} ORDER BY changed_on, id", field=field):
            assert latest.get(deal, old) == old != new
            latest[deal] = new
        current = dict(rows(engine, f"SELECT id, {field} FROM opportunities"))
        assert latest
        assert latest == {deal: current[deal] and str(current[deal]) for deal in latest}


@pytest.mark.parametrize(
    "table", ["task_evaluations", "skill_evaluations", "competitor_mentions", "call_findings"]
)
def test_quotes_are_in_the_transcript(company, table):
    engine = company[1]
    said = set(rows(engine, "SELECT conversation_id, text FROM transcripts"))
    assert set(rows(engine, f"SELECT conversation_id, quote FROM {table}")) <= said


def test_calls_vary_and_are_in_the_language_asked_for(company):
    _, engine, _, language, _ = company
    calls = rows(engine, "SELECT GROUP_CONCAT(text) FROM transcripts GROUP BY conversation_id")
    assert len(set(calls)) > 0.98 * len(calls)
    for (words,) in rows(engine, "SELECT text FROM transcripts UNION SELECT summary FROM conversations"):
        assert "{" not in words
        assert bool(re.search("[\u4e00-\u9fff]", words)) == (language == "zh")


def test_the_tours_rep_has_something_to_show_on_any_day(company):
    crm, _, cast, _, today = company
    people = Directory.load(crm, "demo")
    rep = people.find(cast.rep)
    assert people.get(rep.manager_id).name == cast.manager
    assert people.find(cast.admin).role == "admin"

    def count(source):
        values = {
            "today": today,
            "week": today - timedelta(7),
            "deal": cast.opportunity,
            "name": cast.customer,
        }
        return crm.read(f"SELECT COUNT(*) FROM {source}", people.scope_of(rep), today, values).rows[0][0]

    quarter = "DATE_TRUNC('quarter', :today)"
    assert count(f"opportunities WHERE status = 'open' AND expected_close_on LIKE '{today:%Y-%m}%'") >= 2
    assert count(f"opportunities WHERE status = 'won' AND closed_on >= {quarter}")
    assert count(
        f"""opportunities WHERE status = 'won' AND closed_on < {quarter}
        AND closed_on >= DATE({quarter}, '-3 months')"""
    )
    assert count("conversations WHERE started_at >= :week")
    assert count("orders WHERE delivered_on >= :week")
    assert count("quotas WHERE :today BETWEEN starts_on AND ends_on") == 1
    assert count("opportunities WHERE name = :deal") == 1
    assert (
        count(
            """conversations c JOIN opportunities o ON o.id = c.opportunity_id
        JOIN customers k ON k.id = o.customer_id
        WHERE o.name = :deal AND k.name = :name AND c.id IN (SELECT conversation_id FROM task_evaluations)"""
        )
        >= 3
    )
    assert count("customers WHERE short_name LIKE 'Harbor%' OR short_name LIKE '海川%'") == 2
    assert count(f"customers WHERE owner_id <> '{rep.id}'")


def test_generating_again_gives_the_same_rows_and_leaves_other_organisations_alone(new_crm):
    _, engine = new_crm()
    demo.generate(engine, "demo", language="en", today=TODAY)
    first = dump(engine, "demo")
    demo.generate(engine, "other", language="en", today=TODAY, seed=8)
    other = dump(engine, "other")
    demo.generate(engine, "demo", language="en", today=TODAY)
    assert (dump(engine, "demo"), dump(engine, "other")) == (first, other)
    assert [row[1:] for row in first["opportunities"]] != [row[1:] for row in other["opportunities"]]
