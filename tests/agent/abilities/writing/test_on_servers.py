"""The funnel, the labels and what a customer may read are the same on a company's own server."""

import pytest

from agent.abilities.writing.readable import readable_by
from agent.conversation.artifact import Letter
from agent.core.scope import Scope
from agent.crm import schema
from agent.crm.catalog import built_in_catalog
from agent.crm.labels.results import labels_of
from agent.crm.lookup import Lookup
from agent.crm.stages import read_funnel
from tests import company
from tests.agent.crm.guard.world import crm_on, store
from tests.servers import new_database, server_for  # noqa: F401


@pytest.mark.parametrize("server", ["postgres", "mysql"])
def test_stages_labels_and_a_customers_records_are_read_from_a_server(new_crm, new_database, server):  # noqa: F811
    _, engine = new_crm()
    company.fill(engine)
    moved = {
        "id": "h",
        "opportunity_id": "d2",
        "field": "stage",
        "old_value": "Discovery",
        "new_value": "Proposal",
    }
    with engine.begin() as connection:
        connection.execute(schema.opportunity_changes.insert().values(org=company.ORG, **moved))
        connection.execute(
            schema.contacts.insert().values(org=company.ORG, id="k", customer_id="c1", name="Zoe")
        )
        tables = built_in_catalog().tables.keys() & schema.metadata.tables.keys()
        rows = {
            name: connection.execute(schema.metadata.tables[name].select()).mappings().all()
            for name in tables
        }
    lookup = Lookup(crm_on(store(new_database(server), rows)), Scope.of(company.ORG, "ann"), company.TODAY)

    assert read_funnel(lookup).stages == ("Discovery", "Proposal", "Won") and lookup.results[-1].rows
    assert readable_by(Letter("email", "c1"), lookup).contacts == [{"name": "Zoe", "title": None}]
    sql = "SELECT stage, SUM(amount), COUNT(*) FROM opportunities GROUP BY stage"
    labels = labels_of(lookup.crm.query(sql, lookup.scope, lookup.today), lookup.crm, "en")
    assert list(labels.headings.values()) == ["Stage", "Total amount", "Count"]
    assert list(labels.formats.values()) == ["money"]
