from datetime import date

import pytest
from sqlalchemy import create_engine

from agent.conversation.events import Asker
from agent.core.errors import InputRefused, QueryRefused
from agent.core.scope import Scope
from agent.crm import schema
from agent.crm.catalog import Catalog, built_in_catalog
from agent.crm.catalog.relevance import relevant_tables
from agent.crm.guard import computed
from agent.crm.people import Directory
from agent.demo import generate
from agent.loop.prompts import compact_schema
from agent.questions import SavedQuestions
from agent.questions.library import library_of
from agent.risk import table as risk_table
from agent.risk.assessment import assess
from agent.risk.settings import RiskSettings
from agent.risk.table import RiskCrm
from agent.risk.words import Wording
from tests.agent.crm.guard import world
from tests.servers import dialect, new_database, server_for  # noqa: F401

TODAY = date(2025, 6, 20)
EVERYONE = Scope.whole("org")
ODD_NAMES = [
    "x'); DROP TABLE deals; --",
    "a\\'b\\\\\"c\\n",
    "100% :day %s ?",
    "null",
    "[1]",
    "云杉 😀\n\t",
    "007",
]


@pytest.fixture(scope="module")
def demo_rows():
    engine = create_engine("sqlite://")
    schema.metadata.create_all(engine)
    cast = generate(engine, "org", language="zh", today=TODAY)
    with engine.connect() as connection:
        tables = (
            table for name, table in schema.metadata.tables.items() if name in built_in_catalog().tables
        )
        rows = {table.name: connection.execute(table.select()).mappings().all() for table in tables}
    return cast, rows | {"transcripts": []}


@pytest.fixture(scope="module")
def demo(demo_rows, new_database, dialect):  # noqa: F811
    engine = world.store(new_database(dialect), demo_rows[1])
    if dialect == "postgres":  # as it would soon do by itself
        with engine.begin() as connection:
            connection.exec_driver_sql("ANALYZE")
    return RiskCrm(world.crm_on(engine))


@pytest.fixture(scope="module")
def own(new_database, dialect):  # noqa: F811
    """A company's own schema: numbers for ids, and little else. Every third deal is old."""
    engine = new_database(dialect)
    names = [*ODD_NAMES, *(f"Firm {number}" for number in range(3000))]
    with engine.begin() as connection:
        connection.exec_driver_sql("CREATE TABLE firms (id INTEGER PRIMARY KEY, name TEXT, rep TEXT)")
        connection.exec_driver_sql(
            "CREATE TABLE deals (id INTEGER, name TEXT, firm INTEGER, rep TEXT, day DATE)"
        )
        mark = "?" if dialect == "sqlite" else "%s"
        connection.exec_driver_sql(
            f"INSERT INTO firms VALUES ({mark}, {mark}, 'ann')", list(enumerate(names))
        )
        connection.exec_driver_sql(
            f"INSERT INTO deals VALUES ({mark}, {mark}, {mark}, 'ann', {mark})",
            [(at, name, at, "2025-06-01" if at % 3 else "2025-02-01") for at, name in enumerate(names)],
        )
    number, owned = {"type": "integer"}, {"visible": {"owner": "owner_id"}}
    columns = {"id": number, "name": "", "owner_id": {"source": "rep"}}
    deal = {
        "customer_id": {**number, "source": "firm"},
        "status": {"source": "'open'"},
        "opened_on": {"type": "date", "source": "day"},
    }
    tables = {
        "customers": {**owned, "source": "firms", "columns": columns},
        "opportunities": {**owned, "source": "deals", "columns": columns | deal},
    }
    return RiskCrm(world.crm_on(engine, Catalog.model_validate({"tables": tables})))


def test_the_table_is_the_assessment_of_the_scope(demo, demo_rows):
    directory, english, chinese = (
        Directory.load(demo, "org"),
        Wording("en", escape=str),
        Wording("zh", escape=str),
    )
    for person in (demo_rows[0].rep, demo_rows[0].admin):
        scope = directory.scope_of(directory.find(person))
        rows = demo.query("SELECT * FROM customer_risk ORDER BY place", scope, TODAY).records()
        customers = assess(demo.stored, scope, TODAY, RiskSettings()).customers
        assert {row["level"] for row in rows} >= {"high", "low"}
        for row, each in zip(rows, customers, strict=True):
            assert (row["customer_id"], row["customer"], row["level"]) == (each.id, each.name, each.level)
            assert (row["score"], row["priority"]) == (each.score, each.priority)
            assert row["last_contact"] == (each.last_contact and str(each.last_contact))
            assert (row["reasons"] or "") == " ".join(map(english.reason, each.reasons))
            assert (row["next_step_zh"] or "") == chinese.next_step(each)


def test_every_saved_question_about_risk_runs_on_every_database(demo, demo_rows):
    cast, directory, saved = demo_rows[0], Directory.load(demo, "org"), SavedQuestions(demo)
    manager = directory.find(cast.manager)
    asker = Asker(manager, directory.scope_of(manager), directory, TODAY, "zh")
    for question in library_of(demo.catalog).questions.values():
        if question.is_about_risk or question.computed or question.show == "customer card":
            answer = saved.answer(question.title.zh + (cast.customer if question.requires else ""), asker)
            assert answer.answered_by == "saved question" and answer.listings, question.id


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT COUNT(*) FROM customer_risk r JOIN customers c ON c.id = r.customer_id WHERE r.score > 0",
        "SELECT COUNT(*) FROM opportunities o LEFT JOIN customer_risk r ON r.customer_id = o.customer_id "
        "WHERE ROUND(r.score, 1) > 0",
        "SELECT COUNT(*) FROM customers WHERE id IN (SELECT customer_id FROM customer_risk WHERE score > 0)",
        "SELECT COUNT(*) FROM customer_risk a JOIN Customer_Risk b USING (customer_id) WHERE a.score > 0",
        "SELECT COUNT(*) FROM customer_risk r JOIN customers c ON c.name = r.customer WHERE r.score > 0",
    ],
)
def test_it_joins_like_a_table_of_a_companys_own_catalog(own, sql):
    assert own.query(sql, Scope.of("org", "ann"), TODAY).rows == ((1003,),)
    assert own.query(sql, Scope.of("org", "bob"), TODAY).rows == ((0,),)


def test_text_from_records_stays_text(own):
    sql = "SELECT customer_id, customer, reasons FROM customer_risk WHERE customer_id < 7 ORDER BY 1"
    rows = own.query(sql, EVERYONE, TODAY).rows
    assert [row[:2] for row in rows] == list(enumerate(ODD_NAMES))
    assert rows[0][2].startswith(f"{ODD_NAMES[0]}: open for 139 days")


def test_the_table_may_be_larger_than_a_cell(own):
    assert len(own.check("SELECT * FROM customer_risk", EVERYONE, TODAY).sql) > 2 * computed._CHUNK
    result = own.query("SELECT * FROM customer_risk", EVERYONE, TODAY)
    assert sorted(row[0] for row in result.rows) == list(range(3007))
    assert "Firm" not in result.sql


def test_it_is_worked_out_once_and_only_if_named(own, monkeypatch):
    calls = []
    monkeypatch.setattr(risk_table, "assess", lambda *a, **k: calls.append(a) or assess(*a, **k))
    own.query(
        "WITH customer_risk AS (SELECT 'customer_risk' AS n) SELECT n FROM customer_risk", EVERYONE, TODAY
    )
    assert not calls
    own.query("SELECT level FROM customer_risk UNION SELECT level FROM customer_risk", EVERYONE, TODAY)
    assert len(calls) == 1


def test_an_assessment_is_held_for_its_own_scope_alone(own):
    holding = own.holding(own.assess(EVERYONE, TODAY), EVERYONE)
    assert holding.query("SELECT customer FROM customer_risk", Scope.of("org", "bob"), TODAY).rows == ()


def test_with_no_signal_to_check_it_is_refused_rather_than_calm(own):
    crm = RiskCrm(own, RiskSettings(disabled=frozenset({"open_too_long"})))
    with pytest.raises(QueryRefused, match="no risk signal can be checked"):
        crm.query("SELECT * FROM customer_risk WHERE level = 'high'", EVERYONE, TODAY)


def test_the_model_is_told_of_it_only_where_there_are_customers(new_crm):
    catalog = RiskCrm(new_crm()[0]).catalog
    assert "customer_risk(customer_id →customers.id" in compact_schema(catalog, relevant_tables(catalog, ""))
    people = {"visible": {"owner": "id"}, "columns": {"id": ""}}
    assert list(RiskCrm(new_crm(Catalog(tables={"people": people}))[0]).catalog.queryable) == ["people"]
    with pytest.raises(InputRefused, match="that name is ours"):
        RiskCrm(new_crm(Catalog(tables={"customer_risk": people}))[0])
