"""Fields of its own for the company of `tests.company`."""

from dataclasses import replace

from agent.crm.fields import CustomField
from agent.crm.importing.store import open_store
from tests import company

CATEGORIES = ("Pipeline", "Best Case", "Commit")
FIELDS = [
    CustomField("opportunities", "arr", "ARR", "number", "f1", unit="money"),
    CustomField("opportunities", "forecast_category", "Forecast Category", "text", "f2", choices=CATEGORIES),
    CustomField("opportunities", "competitor", "Competitor", "text", "f3", is_choice=True),
    CustomField("opportunities", "seats", "Seats", "integer", "f4"),
    CustomField("opportunities", "legal_done", "Legal done", "boolean", "f5"),
    CustomField("opportunities", "weighted", "Weighted", "number", "f6", writable=False),
    CustomField("opportunities", "portal_password", "Portal password", "text", "f7", concern="label"),
    CustomField("opportunities", "渠道", "渠道", "text", "f8"),
    CustomField("customers", "renewal_date", "Renewal Date", "date", "f1"),
    CustomField("contacts", "buying_role", "Buying Role", "text", "f1"),
]


def add(home):
    with open_store(home.built_in, company.ORG) as store, store.transaction(keep=True):
        for field in FIELDS:
            store.define(field)
        store.insert("contacts", "p1", {"customer_id": "c1", "name": "Dana Reyes"})
        depot = {"arr": 1200, "competitor": "Rivalo", "portal_password": "hunter2"}
        store.update("opportunities", "d2", depot | {"expected_close_on": "2025-06-10"})
        store.update("opportunities", "d5", {"expected_close_on": "2025-06-12", "stage": "Negotiation"})
        store.update("opportunities", "d7", {"expected_close_on": "2025-06-12", "competitor": "Westonly"})


def redefine(home, name, **changes):
    with open_store(home.built_in, company.ORG) as store, store.transaction(keep=True):
        store.define(replace(next(each for each in FIELDS if each.name == name), **changes))


def change(home, table, record_id, **values):
    with open_store(home.built_in, company.ORG) as store, store.transaction(keep=True):
        store.update(table, record_id, values)


def record(home, table, record_id):
    with open_store(home.built_in, company.ORG) as store:
        return store.record(table, record_id)
