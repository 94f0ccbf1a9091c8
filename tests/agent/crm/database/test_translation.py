"""`crm.read` takes SQL written for SQLite, and gives the same rows on every database."""

import random
from dataclasses import replace
from datetime import date

import pytest

from agent.conversation.events import Asker
from agent.core.errors import QueryRefused
from agent.crm import schema
from agent.crm.people import Directory
from agent.demo import generate
from agent.questions import SavedQuestions
from agent.questions.library import library_of
from agent.risk.assessment import assess
from agent.risk.forecast import forecast
from agent.risk.movement import pipeline_movement
from agent.risk.settings import RiskSettings
from tests.agent.crm.guard.queries import RELATIONS, Queries
from tests.agent.crm.guard.world import SCOPES, TODAY, bag, comparable, crm_on, everything, store

VALUES = [
    "employees / 2", "-employees / 2", "7 / employees", "amount / employees", "amount / 0", "7 % employees",
    "1.0 * employees / 3", "(employees + 1) / 2 * 2", "CAST(amount AS INTEGER)", "CAST(-amount AS INTEGER)",
    "CAST(employees AS REAL) / 2", "CAST(amount AS NUMERIC)", "CAST(o.name AS REAL)",
    "CAST('12.5x' AS INTEGER)", "ROUND(amount)", "ROUND(amount / 7, 2)", "MAX(amount, employees)",
    "MIN(amount, 20)", "IFNULL(amount, 0)", "IIF(amount > 20, 'big', 'small')", "amount > 20",
    "(amount > 20) + 1", "(amount > 20) = 1", "CASE WHEN employees THEN 1 ELSE 0 END",
    "COALESCE(amount > 20, 0)", "CASE WHEN NOT employees THEN 1 END", "CASE employees WHEN 1 THEN 'one' END",
    "amount IS NULL", "closed_on IS opened_on", "o.name LIKE '%DEAL 1%'", "o.name NOT LIKE '%\\'",
    "o.name || ' ' || employees", "SUBSTR(o.name, 6, 4)", "INSTR(o.name, 'deal')", "LENGTH(o.name || '客户')",
    "UPPER(TRIM(o.name))", "CAST(employees AS TEXT)", "SUBSTR(closed_on, 1, 7)", "closed_on LIKE '2025%'",
    "closed_on >= '2025-01-01'", "closed_on < :today", "closed_on = CAST(closed_on AS TEXT)",
    "COALESCE(closed_on, :today)", "DATE(closed_on)", "DATE(o.name)",
    "DATE(CAST(closed_on AS TEXT), '+1 day')", "DATE(closed_on, '+1 month')",
    "DATE(closed_on, '-1 year', '+36 hours')", "DATE(closed_on, 'start of month', '+1 month', '-1 day')",
    "DATE(closed_on, 'start of year')", "DATE(closed_on, 'weekday 1')",
    "DATE(closed_on, '-' || employees || ' days')", "DATE('now', '-1 month')",
    "DATETIME(closed_on, '+90 minutes')", "TIME(closed_on, '+90 minutes')", "UNIXEPOCH(closed_on)",
    "JULIANDAY(closed_on)", "CAST(JULIANDAY(:today) - JULIANDAY(opened_on) AS INTEGER) / 7",
    "STRFTIME('%Y-%m', closed_on)", "STRFTIME('%Y-Q%j %w', closed_on, '+1 day')", "STRFTIME('%s', closed_on)",
    "(CAST(STRFTIME('%m', closed_on) AS INTEGER) + 2) / 3", "QUARTER(closed_on)",
    "DATE_TRUNC('quarter', closed_on)", "DATE_TRUNC('week', closed_on)", "closed_on - INTERVAL 3 DAY",
    "closed_on > CURRENT_DATE - INTERVAL 1 YEAR",
]  # fmt: skip
QUERIES = [
    *(
        f"SELECT {value} AS v FROM opportunities o LEFT JOIN customers c ON c.id = customer_id ORDER BY o.id"
        for value in VALUES
    ),
    "SELECT SUM(employees) / COUNT(*), AVG(employees), TOTAL(employees), SUM(employees > 3) FROM customers",
    "SELECT SUM(is_decision_maker), MAX(is_decision_maker), AVG(is_decision_maker) FROM contacts",
    "SELECT name, is_decision_maker FROM contacts WHERE is_decision_maker = 1"
    " OR NOT is_decision_maker ORDER BY 1",
    "SELECT COUNT(*) FILTER (WHERE amount > 9), COUNT(DISTINCT status) FILTER (WHERE amount < 9)"
    " FROM opportunities",
    "SELECT status, COUNT(*) AS n FROM opportunities GROUP BY status HAVING n > 1 ORDER BY -n, status",
    "SELECT amount * 2 AS twice FROM opportunities WHERE twice > 9 ORDER BY twice DESC LIMIT 4",
    "SELECT STRFTIME('%Y', closed_on) AS year, COUNT(*) FROM opportunities GROUP BY year ORDER BY year",
    "SELECT closed_on FROM opportunities ORDER BY closed_on DESC LIMIT 99 OFFSET 30",
    "SELECT DISTINCT status FROM opportunities ORDER BY status",
    "SELECT x FROM (SELECT 'b' AS x UNION ALL SELECT 'C' UNION ALL SELECT 'a') ORDER BY x",
    "SELECT Total FROM (SELECT COUNT(*) AS TOTAL FROM people)",
    "SELECT GROUP_CONCAT(employees, ';') FROM customers WHERE id = 'c3'",
    "WITH n AS (SELECT 1 AS i UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT i FROM n ORDER BY i",
    "SELECT DATE(started_at), STRFTIME('%H:%M', started_at), JULIANDAY(started_at)"
    " FROM conversations ORDER BY id",
]


@pytest.fixture(scope="module", params=["postgres", "mysql"])
def server(request):
    return request.param


@pytest.fixture(scope="module")
def pair(new_database, server):
    return [crm_on(store(new_database(each), everything())) for each in ("sqlite", server)]


def test_each_expression_means_what_it_means_in_sqlite(pair):
    def rows(crm, sql):
        try:
            return comparable(crm.read(sql, SCOPES["admin"], TODAY, {"today": TODAY}).rows)
        except QueryRefused as refusal:
            assert crm is pair[1], refusal
            return str(refusal)

    differing = {sql: theirs for sql in QUERIES if (theirs := rows(pair[1], sql)) != rows(pair[0], sql)}
    assert differing == {}


def test_random_queries_give_the_same_rows(pair):
    queries = Queries(random.Random(4), "sqlite")
    for sql in (queries.compound(RELATIONS, depth=2) for _ in range(60)):
        if "FULL JOIN" not in sql:
            ours, theirs = (bag(crm.read(sql, SCOPES["manager"], TODAY).rows) for crm in pair)
            assert ours == theirs, sql


@pytest.mark.parametrize(
    "value", ["PRINTF('%d', 1)", "TOTAL()", "STRFTIME('%W', due_on)", "DATE(due_on, 'unixepoch')"]
)
def test_what_cannot_be_translated_is_refused_rather_than_guessed(pair, value):
    with pytest.raises(QueryRefused, match="works only on SQLite"):
        pair[1].read(f"SELECT {value} FROM tasks", SCOPES["admin"], TODAY)


@pytest.fixture(scope="module", params=["en", "zh"])
def demo(request, new_crm, new_database, server):
    """The made-up company in the built-in CRM, and a copy of it on a server."""
    crm, engine = new_crm()
    cast = generate(engine, "demo", language=request.param, today=TODAY)
    with engine.connect() as connection:
        rows = {
            name: connection.execute(table.select()).mappings().all()
            for name, table in schema.metadata.tables.items()
            if not name.startswith("import")
        }
    return crm, crm_on(store(new_database(server), rows)), cast, request.param


def askers(crm, cast, language):
    directory = Directory.load(crm, "demo")
    people = map(directory.find, {"en": [cast.rep], "zh": [cast.admin]}[language])
    return [Asker(person, directory.scope_of(person), directory, TODAY, language) for person in people]


def test_every_saved_question_has_the_same_answer(demo):
    ours, theirs, cast, language = demo
    saved, answered = [SavedQuestions(crm) for crm in (ours, theirs)], set()
    questions = library_of(ours.catalog).questions.values()
    for asker in askers(ours, cast, language):
        for question in questions:
            named = {"customer": cast.customer, "opportunity": cast.opportunity}
            title = f"{named.get(question.requires, '')} {question.title.of(language)}"
            text = question.example.of(language).format(**named) if question.example else title
            expected, found = (each.answer(text, asker) for each in saved)
            if expected and expected.listings:
                answered.add(question.id)
            assert shown(found) == shown(expected), text
    assert answered == {question.id for question in questions}


def shown(answer):
    return answer and (answer.text, [comparable(each.result.rows) for each in answer.listings if each.shown])


def test_risk_the_forecast_and_the_pipelines_movement_are_the_same(demo):
    ours, theirs, cast, language = demo
    settings, earlier = RiskSettings(), date(2025, 2, 1)
    for asker in askers(ours, cast, language):
        for compute in (
            lambda crm, scope: assess(crm, scope, TODAY, settings),
            lambda crm, scope: assess(crm, scope, earlier, settings),
            lambda crm, scope: forecast(crm, scope, TODAY, settings),
            lambda crm, scope: pipeline_movement(crm, scope, earlier, TODAY),
        ):
            expected, found = (replace(compute(crm, asker.scope), sources=()) for crm in (ours, theirs))
            assert found == expected
    assert assess(theirs, asker.scope, TODAY, settings).at_risk


def test_a_period_picks_the_same_open_and_won_deals(demo):
    ours, theirs, cast, language = demo
    (asker,) = askers(ours, cast, language)
    for text in ("top deals this quarter", "deals this quarter", "pipeline next quarter", "slipped deals"):
        expected, answer = (SavedQuestions(crm).answer(text, asker) for crm in (ours, theirs))
        assert answer.text == expected.text and expected.listings
