"""However loosely a database compares, a Scope holds only the ids that it names."""

import pytest

from agent.core.scope import Scope
from agent.crm.catalog import Catalog
from agent.crm.people import Directory
from tests.agent.crm.database.databases import build, crm_on
from tests.agent.crm.guard.world import TODAY

TWINS = ["ann", "ANN", "ann ", "änn", "0", "7", "07", "7th"]
UUID = "0b0e4f3a-1111-4222-8333-44445555aaaa"


def catalog(kind, **settings):
    columns = {"label": None, "id": {"type": kind}, "owner_id": {"type": kind}}
    deals = {"visible": {"owner": "owner_id"}, "columns": columns}
    notes = {"visible": {"parent": "id"}, "joins": {"id": "deals.id"}, "columns": columns}
    return Catalog(tables={"deals": deals, "notes": notes}, **settings)


def database(engine, column_type, ids):
    rows = ", ".join(f"('{each}', '{each}', '{each}', '{each}')" for each in ids)
    with engine.begin() as connection:
        for table in ("deals", "notes"):
            typed = ", ".join(f"{name} {column_type}" for name in ("id", "owner_id", "tenant"))
            connection.exec_driver_sql(f"CREATE TABLE {table} (label TEXT, {typed})")
            connection.exec_driver_sql(f"INSERT INTO {table} VALUES {rows}")
    return engine


def seen(crm, scope):
    deals, notes = (
        crm.query(f"SELECT label FROM {table}", scope, TODAY).rows for table in ("deals", "notes")
    )
    assert deals == notes
    return [label for (label,) in deals]


@pytest.mark.parametrize(
    ("spoken", "column_type"),
    [
        ("sqlite", "TEXT COLLATE NOCASE"),
        ("sqlite", "TEXT COLLATE RTRIM"),
        ("postgres", "VARCHAR(9)"),
        ("mysql", "VARCHAR(9)"),
        ("mysql", "VARCHAR(9) CHARACTER SET latin1"),
        ("mysql", "VARCHAR(9) COLLATE utf8mb4_bin"),
    ],
)
def test_ids_that_differ_by_case_accent_or_padding_stay_apart(new_database, spoken, column_type):
    engine = database(new_database(spoken), column_type, TWINS)
    for twin in TWINS:
        assert seen(crm_on(engine, catalog("text")), Scope.of("acme", twin, "ann\0", "zoë")) == [twin]
        assert seen(crm_on(engine, catalog("text", organisation_column="tenant")), Scope.whole(twin)) == [
            twin
        ]


@pytest.mark.parametrize("declared", ["integer", "text"])
def test_an_integer_id_matches_only_its_own_spelling(new_database, dialect, declared):
    big = 2**53
    crm = crm_on(database(new_database(dialect), "BIGINT", [0, 7, big, big + 1]), catalog(declared))
    assert seen(crm, Scope.of("acme", "ann", "7th", "07", "7.0", " 7", "", "9" * 19, "9" * 30)) == []
    assert seen(crm, Scope.of("acme", "7", "ann", str(big + 1))) == ["7", str(big + 1)]


@pytest.mark.parametrize("declared", ["uuid", "text"])
def test_a_uuid_column_survives_an_id_that_is_none(new_database, declared):
    crm = crm_on(database(new_database("postgres"), "UUID", [UUID]), catalog(declared))
    assert seen(crm, Scope.of("acme", UUID, "ann")) == [UUID]
    assert seen(crm, Scope.of("acme", UUID.upper())) == []


def test_people_with_integer_ids_can_be_amended(new_database, dialect):
    script = """
        CREATE TABLE people (id INT, name TEXT, manager_id INT);
        INSERT INTO people VALUES (0, 'Mia', NULL), (2, 'Ann', NULL)"""
    columns = {"id": {"type": "integer"}, "name": None, "manager_id": {"type": "integer"}}
    people = {"visible": {"owner": "id"}, "columns": columns}
    crm = crm_on(build(new_database(dialect), script), Catalog(tables={"people": people}))
    changes = {
        "2": {"manager_id": "0"},
        "0": {"role": "manager", "manager_id": "new"},
        "new": {"name": "Newt"},
    }
    crm.amendments.record("acme", changes)
    directory = Directory.load(crm, "acme")
    scope = directory.scope_of(directory.find("Mia"))
    assert crm.query("SELECT * FROM people ORDER BY id", scope, TODAY).rows == (
        (0, "Mia", None),
        (2, "Ann", 0),
    )


def test_the_outer_query_cannot_supply_a_column_to_the_catalogs_sql(new_database, dialect):
    script = """
        CREATE TABLE staff (id INT); INSERT INTO staff VALUES (1), (2);
        CREATE TABLE mail (staff_id INT, address TEXT); INSERT INTO mail VALUES (1, 'mine'), (2, 'theirs')"""
    email = {"source": "(SELECT address FROM mail WHERE staff_id = staff.id)"}
    people = {
        "source": "staff",
        "visible": {"owner": "id"},
        "columns": {"id": {"type": "integer"}, "email": email},
    }
    crm = crm_on(build(new_database(dialect), script), Catalog(tables={"people": people}))
    sql = "SELECT (SELECT email FROM people) AS email FROM (SELECT 2 AS id) AS staff"
    assert crm.query(sql, Scope.of("acme", "1"), TODAY).rows == (("mine",),)
