"""From a company's own database to its first answers: drafting, presets, drift and the model's view of it."""

import os

import pytest
from typer.testing import CliRunner

from agent.conversation.events import Asker
from agent.core.errors import InputRefused, QueryRefused
from agent.crm.catalog import Catalog, load_catalog
from agent.crm.database import Database
from agent.crm.own_database import preset
from agent.crm.own_database.draft import draft_catalog
from agent.crm.own_database.drift import find_drift
from agent.crm.people import Directory
from agent.loop.tools import schema as schema_tool
from agent.loop.tools.schema import table_schema
from agent.questions import SavedQuestions
from agent.risk.assessment import assess
from agent.risk.settings import RiskSettings
from bot.cli.catalog import app
from tests.agent.crm.database.databases import build, crm_on, url_of
from tests.agent.crm.guard.world import TODAY
from tests.command_line import CommandLine

COMPANY = """
CREATE TABLE users (id INT PRIMARY KEY, first_name TEXT, last_name TEXT, email TEXT, password_hash TEXT,
    reports_to INT, role TEXT, is_active BOOLEAN, FOREIGN KEY (reports_to) REFERENCES users (id));
CREATE TABLE `Accounts` (`AccountId` INT PRIMARY KEY, `AccountName` TEXT, `OwnerId` INT, deleted_at DATETIME,
    fax_old TEXT, `ApiKey` TEXT);
CREATE TABLE crm_deals (id INT PRIMARY KEY, title TEXT, account_id INT, assigned_to INT, stage VARCHAR(20),
    `value` DECIMAL(12, 2), close_date DATE, created_at DATETIME, is_deleted BOOLEAN, `order` INT,
    FOREIGN KEY (assigned_to) REFERENCES users (id));
CREATE INDEX by_stage ON crm_deals (stage, is_deleted);
CREATE TABLE contacts (id INT PRIMARY KEY, account_id INT, full_name TEXT);
CREATE TABLE tickets (id INT PRIMARY KEY, subject TEXT, owner_id INT);
CREATE TABLE payslips (id INT PRIMARY KEY, user_id INT, net INT);
CREATE TABLE products (id INT PRIMARY KEY, name TEXT, price INT);
INSERT INTO users VALUES (1, 'Mia', 'Stone', 'mia@example.com', 'x', NULL, 'admin', TRUE);
INSERT INTO users VALUES (2, 'Ann', 'Reed', 'ann@example.com', 'x', 1, 'sales', TRUE),
    (3, 'Bob', 'Gone', 'bob@example.com', 'x', 1, 'sales', FALSE),
    (4, 'Zoe', 'Vance', 'zoe@example.com', 'x', NULL, 'sales', TRUE);
INSERT INTO `Accounts` VALUES (1, 'Acme', 2, NULL, '1', 'k'), (2, 'Borealis', 4, NULL, '2', 'k'),
    (3, 'Closed down', 2, '2025-01-01 00:00:00', '3', 'k'), (4, 'Dunes', 4, NULL, '4', 'k');
INSERT INTO crm_deals VALUES
    (1, 'Pilot', 1, 2, 'Closed Won', 1000.50, '2025-02-01', '2025-01-01 09:00:00', FALSE, 1),
    (2, 'Annex', 2, 2, 'Proposal', 700, '2025-04-01', '2025-01-01 09:00:00', NULL, 2),
    (3, 'Mistake', 1, 2, 'Closed Won', 9999, '2025-02-01', '2025-01-01 09:00:00', TRUE, 3),
    (4, 'Depot', 1, 3, 'Closed Won', 200, '2025-03-01', '2025-01-01 09:00:00', FALSE, 4),
    (5, 'Secret', 4, 4, 'Stealth', 5000, '2025-03-01', '2025-01-01 09:00:00', FALSE, 5),
    (6, 'Lobby', 1, 2, 'Closed Lost', 50, '2025-03-01', '2025-01-01 09:00:00', FALSE, 6);
INSERT INTO contacts VALUES (1, 1, 'Al Buyer'), (2, 4, 'Di Chief');
INSERT INTO tickets VALUES (1, 'Noise', 2), (2, 'Leak', 4);
"""

# The names are those of EspoCRM 10's entity definitions. Only the columns that matter here are made.
_RECORD = "id VARCHAR(17) PRIMARY KEY, deleted BOOLEAN DEFAULT FALSE"
_OWNED = f"{_RECORD}, assigned_user_id VARCHAR(17), created_at DATETIME, modified_at DATETIME"
_ACTIVITY = f"""{_OWNED}, name TEXT, status VARCHAR(255), date_start DATETIME, date_end DATETIME,
    description TEXT, parent_id VARCHAR(17), parent_type VARCHAR(100), account_id VARCHAR(17)"""
_LINK = "entity_id VARCHAR(17), entity_type VARCHAR(100), `primary` BOOLEAN, deleted BOOLEAN DEFAULT FALSE"
ESPOCRM = f"""
CREATE TABLE `user` ({_RECORD}, user_name TEXT, type VARCHAR(24), password TEXT, first_name TEXT,
    last_name TEXT, is_active BOOLEAN, default_team_id VARCHAR(17));
CREATE TABLE team ({_RECORD}, name TEXT);
CREATE TABLE email_address ({_RECORD}, name TEXT);
CREATE TABLE phone_number ({_RECORD}, name TEXT);
CREATE TABLE entity_email_address ({_LINK}, email_address_id VARCHAR(17));
CREATE TABLE entity_phone_number ({_LINK}, phone_number_id VARCHAR(17));
CREATE TABLE currency (id VARCHAR(3) PRIMARY KEY, rate DOUBLE);
CREATE TABLE account ({_OWNED}, name TEXT, website TEXT, type TEXT, industry TEXT, billing_address_city TEXT,
    billing_address_state TEXT, billing_address_country TEXT);
CREATE TABLE contact ({_OWNED}, first_name TEXT, last_name TEXT, account_id VARCHAR(17));
CREATE TABLE account_contact (account_id VARCHAR(17), contact_id VARCHAR(17), role TEXT, deleted BOOLEAN);
CREATE TABLE opportunity ({_OWNED}, name TEXT, amount DOUBLE, amount_currency VARCHAR(3), stage VARCHAR(255),
    probability INT, lead_source TEXT, close_date DATE, account_id VARCHAR(17), contact_id VARCHAR(17));
CREATE TABLE `call` ({_ACTIVITY}, direction TEXT);
CREATE TABLE meeting ({_ACTIVITY});
CREATE TABLE task ({_ACTIVITY}, date_end_date DATE, date_completed DATETIME);
CREATE TABLE `lead` ({_OWNED}, first_name TEXT, last_name TEXT, status TEXT, source TEXT, industry TEXT,
    account_name TEXT, converted_at DATETIME, created_opportunity_id VARCHAR(17));
INSERT INTO `user` (id, type, first_name, last_name, is_active) VALUES ('u1', 'regular', 'Ann', 'Reed', TRUE),
    ('u2', 'admin', 'Ada', 'Quill', TRUE), ('u3', 'portal', 'Al', 'Buyer', TRUE),
    ('u4', 'regular', 'Bob', 'Gone', FALSE);
INSERT INTO email_address (id, name) VALUES ('e1', 'ann@example.com'), ('e3', 'al@example.com'),
    ('e4', 'bob@example.com');
INSERT INTO entity_email_address (entity_id, entity_type, `primary`, email_address_id) VALUES
    ('u1', 'User', TRUE, 'e1'), ('u3', 'User', TRUE, 'e3'), ('u4', 'User', TRUE, 'e4');
INSERT INTO currency VALUES ('USD', 1), ('EUR', 1.5);
INSERT INTO account (id, name, assigned_user_id) VALUES ('a1', 'Acme', 'u2');
INSERT INTO opportunity (id, deleted, name, amount, amount_currency, stage, close_date, account_id,
    assigned_user_id, created_at) VALUES
    ('o1', FALSE, 'Pilot', 1000, 'USD', 'Closed Won', '2025-02-01', 'a1', 'u1', '2025-01-01'),
    ('o2', FALSE, 'Berlin', 200, 'EUR', 'Closed Won', '2025-03-01', 'a1', 'u1', '2025-01-01'),
    ('o3', TRUE, 'Mistake', 9999, 'USD', 'Closed Won', '2025-03-01', 'a1', 'u1', '2025-01-01'),
    ('o4', FALSE, 'Depot', 40, 'USD', 'Closed Won', '2025-03-01', 'a1', 'u4', '2025-01-01'),
    ('o5', FALSE, 'Annex', 700, 'USD', 'Proposal', '2025-04-01', 'a1', 'u1', '2025-01-01');
"""


def from_text(engine, text, folder):
    (path := folder / "crm.yml").write_text(text, "utf-8")
    return crm_on(engine, load_catalog(path))


def asker(crm, name):
    directory = Directory.load(crm, "acme")
    person = directory.find(name)
    return Asker(person, directory.scope_of(person), directory, TODAY, "en")


def column(crm, name, sql):
    return sorted(value for (value,) in crm.query(sql, asker(crm, name).scope, TODAY).rows)


@pytest.fixture(scope="module")
def company(new_database, dialect):
    return build(new_database(dialect), COMPANY)


@pytest.fixture(scope="module")
def drafted(company, tmp_path_factory):
    return from_text(company, draft_catalog(Database(company)).text, tmp_path_factory.mktemp("draft"))


def test_an_unedited_draft_answers_each_person_within_their_scope(drafted):
    saved = SavedQuestions(drafted)
    won = {
        name: saved.answer("How much did I win this year?", asker(drafted, name)).text
        for name in ("Ann Reed", "Zoe Vance")
    }
    assert "1,000.5" in won["Ann Reed"] and "no deals" in won["Zoe Vance"]
    assert column(drafted, "Mia Stone", "SELECT name FROM opportunities") == [
        "Annex",
        "Depot",
        "Lobby",
        "Pilot",
    ]
    assert column(drafted, "Ann Reed", "SELECT name FROM customers") == ["Acme", "Borealis"]
    assert column(drafted, "Ann Reed", "SELECT name FROM contacts") == ["Al Buyer"]
    assert column(drafted, "Ann Reed", "SELECT subject FROM tickets") == ["Noise"]
    assert column(drafted, "Ann Reed", "SELECT COUNT(closed_on) FROM opportunities") == [2]
    for question in (
        "What's my pipeline by stage?",
        "Tell me about Acme",
        "Which deals did I win this year?",
    ):
        assert saved.answer(question, asker(drafted, "Ann Reed")).listings, question
    risks = assess(drafted, asker(drafted, "Ann Reed").scope, TODAY, RiskSettings())
    assert [customer.name for customer in risks.customers if customer.reasons] == ["Borealis"]


def test_a_draft_makes_nobody_an_admin_and_recognises_no_leaver(drafted):
    directory = Directory.load(drafted, "acme")
    assert [person.role for person in directory] == ["manager", "rep", "rep", "rep"]
    assert directory.recognise(["ann@example.com"], None).name == "Ann Reed"
    assert directory.recognise(["bob@example.com"], None) is None


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT password_hash FROM people",
        "SELECT api_key FROM customers",
        "SELECT * FROM payslips",
        "SELECT * FROM products",
    ],
)
def test_a_draft_hides_secrets_and_closes_tables_that_have_no_owner(drafted, sql):
    with pytest.raises(QueryRefused, match="There is no"):
        column(drafted, "Mia Stone", sql)


def test_grouping_by_a_key_lets_a_query_select_the_rest_of_its_row(drafted):
    sql = "SELECT c.name FROM customers c JOIN opportunities o ON o.customer_id = c.id GROUP BY c.id"
    assert column(drafted, "Ann Reed", sql) == ["Acme", "Borealis"]


def test_a_draft_says_what_is_left_to_do(new_database):
    engine = build(
        new_database("sqlite"), "CREATE TABLE `销售 #1: x` (`no` INT, `a.b` TEXT, `A B` TEXT, `密码` TEXT)"
    )
    draft = draft_catalog(Database(engine))
    assert "Nobody can be recognised until there is a `people` table" in draft.to_do[0]
    assert all(step in draft.text for step in draft.to_do)
    assert list(draft.catalog.tables["销售_1_x"].queryable) == ["no", "a_b", "crm_a_b"]
    with pytest.raises(InputRefused, match="no tables"):
        draft_catalog(Database(new_database("sqlite")))


def test_each_kind_of_drift_is_reported(new_database, dialect, tmp_path):
    engine = build(new_database(dialect), COMPANY)
    crm = from_text(engine, draft_catalog(Database(engine)).text, tmp_path)
    assert find_drift(crm, "acme") == []
    changes = """
        DROP TABLE products; CREATE TABLE quotes (id INT); ALTER TABLE contacts ADD COLUMN phone TEXT;
        ALTER TABLE `Accounts` DROP COLUMN deleted_at; UPDATE tickets SET owner_id = 99;
        DROP TABLE payslips; CREATE TABLE payslips (id INT, user_id INT, net TEXT)"""
    build(engine, changes)
    report = "\n".join(find_drift(crm, "acme"))
    for finding in (
        "products: the table products is gone",
        "The table quotes is new",
        "contacts.phone is new",
        "customers: the column Accounts.deleted_at is gone",
        "tickets.owner_id holds no id from people",
        "payslips.net is text in the database, not integer",
    ):
        assert finding in report


def test_a_catalogs_faulty_sql_is_reported_by_table(company):
    columns = {"id": {"type": "integer"}}
    tables = {
        name: {"source": "tickets", "visible": {"shared": True}, "columns": columns, "filter": sql}
        for name, sql in {"a": "id = = 1", "b": "other.id = 1", "c": "id IN (SELECT x FROM nowhere)"}.items()
    }
    report = find_drift(crm_on(company, Catalog(tables=tables, partial=True)), "acme")
    assert [line.partition(":")[0] for line in report] == ["Nobody can be recognised", "a", "b", "c"]


def test_the_espocrm_preset_fits_its_schema(new_database, server_dialect, tmp_path):
    crm = from_text(build(new_database(server_dialect), ESPOCRM), preset("EspoCRM"), tmp_path)
    assert find_drift(crm, "acme") == []
    directory, saved = Directory.load(crm, "acme"), SavedQuestions(crm)
    recognised = [directory.recognise([f"{name}@example.com"], None) for name in ("ann", "al", "bob")]
    assert [person and person.name for person in recognised] == ["Ann Reed", None, None]
    assert "1,300" in saved.answer("How much did I win this year?", asker(crm, "Ann Reed")).text
    assert column(crm, "Ada Quill", "SELECT SUM(amount) FROM opportunities WHERE status = 'won'") == [1340]
    assert saved.answer("Tell me about Acme", asker(crm, "Ann Reed")).listings
    assert assess(crm, asker(crm, "Ann Reed").scope, TODAY, RiskSettings()).customers[0].reasons


def test_the_model_is_shown_keys_indexes_and_only_what_is_in_scope(drafted, monkeypatch):
    monkeypatch.setattr(schema_tool, "SCANNED_ROWS", 3)
    deals = table_schema(drafted, asker(drafted, "Mia Stone"), "opportunities")
    assert (deals["key"], len(deals["samples"])) == (["id"], 3)
    assert ["stage"] in deals["indexes"]
    assert deals["values"]["stage"] == ["Closed Lost", "Closed Won", "Proposal"]
    assert "Lobby" in deals["values"]["name"] and "Depot" in deals["values"]["name"]
    told = str([deals, table_schema(drafted, asker(drafted, "Mia Stone"), "customers")])
    assert not any(
        word in told for word in ("Secret", "Stealth", "Dunes", "Mistake", "deleted", "fax", "api_key")
    )
    with pytest.raises(InputRefused, match=r"There is no table ticket\. Choose from: tickets"):
        table_schema(drafted, asker(drafted, "Mia Stone"), "ticket")


def test_the_commands_take_a_company_from_a_url_to_an_answer(new_database, tmp_path, monkeypatch):
    engine, salescoach = build(new_database("sqlite"), COMPANY), CommandLine(tmp_path)
    monkeypatch.chdir(tmp_path)

    def catalog(*arguments):
        settings = dict.fromkeys(os.environ) | salescoach.environment
        return CliRunner().invoke(app, arguments, env=settings, catch_exceptions=False)

    with pytest.raises(InputRefused, match="Set SALESCOACH_CRM_URL"):
        catalog("init")
    salescoach.environment["SALESCOACH_CRM_URL"] = url_of(engine)
    assert "Left to do" in catalog("init").stdout
    assert catalog("check").exit_code == 0
    assert salescoach.json("sql", "SELECT COUNT(*) FROM opportunities", "--as", "Ann Reed")["rows"] == [[3]]

    draft = (tmp_path / "home" / "crm.yml").read_text("utf-8")
    with pytest.raises(InputRefused, match="pass --force"):
        catalog("init")
    with pytest.raises(InputRefused, match="Choose from: espocrm"):
        catalog("init", "--force", "--preset", "../crm")
    catalog("init", "--force", "--preset", "espocrm")
    assert (tmp_path / "home" / "crm.yml.1.bak").read_text("utf-8") == draft
    drift = catalog("check")
    assert drift.exit_code == 1 and "is gone" in drift.stdout
