import csv
from datetime import UTC, date, datetime, time, timedelta
from itertools import count

import pytest

from agent import demo
from agent.core.scope import Scope
from agent.crm import schema
from agent.crm.importing import import_files
from agent.risk.assessment import assess
from agent.risk.settings import RiskSettings

TODAY = date(2026, 5, 20)


class Office:
    """A small CRM that a test fills by hand. A number given for a date is so many days before today."""

    today = TODAY
    scope = Scope.whole("org")

    def __init__(self, crm, engine):
        self.crm, self.engine, self._ids = crm, engine, count(1)
        self.add("people", id="ann", name="Ann", role="rep", team="East")
        self.add("people", id="bob", name="Bob", role="rep", team="West")
        self.add("customers", id="acme", name="Acme", kind="b2b", owner_id="ann")

    def ago(self, days):
        return TODAY - timedelta(days)

    def add(self, table, /, **values):
        row = {"org": "org", "id": f"{table}-{next(self._ids):03}"} | {
            column: self.ago(value) if column.endswith("_on") and isinstance(value, int) else value
            for column, value in values.items()
        }
        with self.engine.begin() as connection:
            connection.execute(schema.metadata.tables[table].insert(), row)
        return row["id"]

    def deal(self, **values):
        usual = {"name": "Deal", "customer_id": "acme", "owner_id": "ann", "status": "open", "stage": "Trial"}
        return self.add(
            "opportunities", **usual | {"amount": 1000, "opened_on": 28, "next_step": "Call"} | values
        )

    def call(self, deal, days_ago, **values):
        started_at = datetime.combine(self.ago(days_ago), time(23, 30))
        usual = {"customer_id": "acme", "owner_id": "ann", "started_at": started_at}
        return self.add("conversations", opportunity_id=deal, **usual | values)

    def change(self, deal, days_ago, field, old, new):
        values = {"field": field, "old_value": old and str(old), "new_value": new and str(new)}
        return self.add("opportunity_changes", opportunity_id=deal, changed_on=days_ago, **values)

    def imported(self, days_ago):
        with self.engine.begin() as connection:
            row = {"org": "org", "refreshed_at": datetime.combine(self.ago(days_ago), time(6))}
            connection.execute(schema.organisations.insert(), row)

    def assess(self, days_ago=0, scope=scope, **settings):
        return assess(self.crm, scope, self.ago(days_ago), RiskSettings(**settings))

    def findings(self, signal, days_ago=0, **settings):
        customers = self.assess(days_ago, **settings).customers
        reasons = [reason for customer in customers for reason in customer.reasons]
        return [finding for reason in reasons if reason.signal == signal for finding in reason.findings]


@pytest.fixture
def office(new_crm):
    return Office(*new_crm())


@pytest.fixture(scope="session")
def made_up(new_crm):
    crm, engine = new_crm()
    demo.generate(engine, "org", language="en", today=TODAY)
    return crm, engine, TODAY


@pytest.fixture(scope="session")
def maven(new_crm, public_data):
    crm, engine = new_crm()
    files = sorted((public_data / "maven-crm").glob("*.csv"))
    import_files(engine, "org", files, now=datetime(2026, 5, 20, tzinfo=UTC))
    return crm, engine


@pytest.fixture(scope="session")
def maven_rows(public_data):
    """The pipeline as the files have it, read without the importer."""

    def read(name):
        with (public_data / "maven-crm" / name).open(encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    prices = {row["product"].replace(" ", ""): float(row["sales_price"]) for row in read("products.csv")}
    rows = read("sales_pipeline.csv")
    for row in rows:
        row["price"] = prices[row["product"].replace(" ", "")]
        for column in ("engage_date", "close_date"):
            row[column] = date(*map(int, reversed(row[column].split("-")))) if row[column] else None
    return rows


@pytest.fixture
def copy_of(new_crm):
    def copy(engine):
        crm, twin = new_crm()
        with engine.connect() as original, twin.connect() as target:
            original.connection.driver_connection.backup(target.connection.driver_connection)
        return crm, twin

    return copy
