"""The guard's oracle, where the plain database has a company's own fields as real columns."""

import json
import random
from datetime import datetime, timedelta

import pytest
from sqlalchemy import BigInteger, Boolean, Column, Date, DateTime, Double, MetaData, Table, Text
from sqlalchemy.dialects import sqlite

from agent.core.errors import QueryRefused
from agent.crm import schema
from agent.crm.catalog import Catalog, built_in_catalog
from agent.crm.fields import CustomField, name_for
from tests.agent.crm.guard import world
from tests.agent.crm.guard.world import SCOPES, TODAY, bag, comparable, plain, visible

LONG = name_for("续约" * 20, "opportunities", ())
NOON = datetime.fromisoformat("2025-03-01 12:00:00")
TO_THE_SECOND = sqlite.DATETIME(truncate_microseconds=True)
FIELDS = {
    "arr": ("number", Double(), [9.5, 10.0, 100.25, -3.0, 1e12]),
    "seats": ("integer", BigInteger(), [2, 10, 9, 5_000_000_000]),
    "区域": ("text", Text(), ["华东", "o'neil", 'say "hi"', "back\\slash", "007", "10"]),
    "order": ("boolean", Boolean(), [True, False]),
    LONG: ("date", Date(), [TODAY + timedelta(days) for days in (-40, 0, 400)]),
    "2026_seen": (
        "timestamp",
        DateTime().with_variant(TO_THE_SECOND, "sqlite"),
        [NOON, NOON + timedelta(9.5)],
    ),
}
TESTS = [
    *("o.arr > 9.75", "o.arr = '10'", "o.seats < 10", "o.区域 = '007'", "o.区域 LIKE '%a%'", 'o."order"'),
    *(f"o.{LONG} >= '2025-05-15'", "o.\"2026_seen\" < '2025-03-02'", "o.arr IS NULL", "c.seats > o.seats"),
    "o.seats IN (SELECT seats FROM customers)",
]


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def dialect(request):
    return request.param


@pytest.fixture(scope="module")
def rows():
    rows, rng = world.everything(), random.Random(4)
    for row in (*rows["opportunities"], *rows["customers"]):
        row |= {name: rng.choice([None, *values]) for name, (*_, values) in FIELDS.items()}
        own = {f"f{slot}": row[name] for slot, name in enumerate(FIELDS, 1) if row[name] is not None}
        row["custom"] = json.dumps(own | {"f9": "hunter2"}, default=str) if own else None
    return rows


@pytest.fixture(scope="module")
def engine(new_database, dialect, rows):
    engine = world.store(new_database(dialect), rows)
    schema.custom_fields.create(engine)
    with engine.begin() as connection:
        for org, table in (
            (org, table) for org in ("acme", "zenith") for table in ("opportunities", "customers")
        ):
            fields = [
                CustomField(table, name, name, FIELDS[name][0], f"f{n}") for n, name in enumerate(FIELDS, 1)
            ]
            for field in (*fields, CustomField(table, "password", "Password", slot="f9", concern="label")):
                row = {"id": f"{table}.{field.slot}", "definition": field.definition, "revision": "1"}
                connection.execute(schema.custom_fields.insert(), {"org": org, **row})
    return engine


def only(engine, seen):
    """The rows in Scope, each field in a column of its own."""
    metadata = MetaData()
    for name in ("opportunities", "customers"):
        ours = [each for each in schema.metadata.tables[name].c if each.name not in world.NEVER_SHOWN]
        own = (Column(field, kind) for field, (_, kind, _) in FIELDS.items())
        Table(name, metadata, *(Column(each.name, each.type) for each in ours), *own)
    metadata.create_all(engine)
    with engine.begin() as connection:
        for name, table in metadata.tables.items():
            if seen[name]:
                connection.execute(
                    table.insert(), [{c.name: row[c.name] for c in table.c} for row in seen[name]]
                )
    return engine


def statements(rng):
    for _ in range(40):
        one, join = f'o."{rng.choice(list(FIELDS))}"', rng.choice(["JOIN", "LEFT JOIN"])
        where = rng.choice([" AND ", " OR ", " AND NOT "]).join(rng.sample(TESTS, 2))
        source = f"FROM opportunities o {join} customers c ON c.id = o.customer_id WHERE {where}"
        yield rng.choice(
            [
                f"SELECT o.id, {one}, c.区域 {source}",
                f"SELECT {one}, SUM(o.arr), SUM(o.seats), AVG(c.arr), MAX(o.{LONG}) {source} GROUP BY {one}",
                f"SELECT o.*, c.arr {source}",
            ]
        )


@pytest.mark.parametrize("who", SCOPES)
def test_a_guarded_query_equals_the_plain_one_on_real_columns(engine, rows, new_database, dialect, who):
    scope = SCOPES[who]
    crm, oracle = world.crm_on(engine, org=scope.org), only(new_database(dialect), visible(rows, scope))
    with_rows = 0
    for sql in statements(random.Random(who)):
        expected = plain(oracle, sql)
        assert bag(crm.query(sql, scope, TODAY).rows) == bag(expected), sql
        with_rows += bool(expected)
    assert with_rows > 20 or who == "nobody"
    for name in FIELDS:
        sql = f'SELECT id, "{name}" FROM opportunities WHERE "{name}" IS NOT NULL ORDER BY 2 DESC, id'
        for run in (crm.query, crm.read):
            assert comparable(run(sql, scope, TODAY).rows) == comparable(plain(oracle, sql)), sql


def test_a_query_on_a_field_is_fenced_from_hidden_rows(engine):
    crm = world.crm_on(engine, org="acme")
    assert crm.check("SELECT id FROM opportunities WHERE arr > 1", SCOPES["rep"], TODAY).fenced
    assert not crm.check("SELECT id FROM opportunities WHERE amount > 1", SCOPES["rep"], TODAY).fenced


@pytest.mark.parametrize(
    "column", ["password", "passwor", "custom", "o.custom", "custom ->> 'f9'", "raw", "o"]
)
def test_a_hidden_field_is_in_no_result_or_hint_even_with_a_companys_own_catalog(engine, column):
    deals = {
        "source": "opportunities",
        "visible": {"owner": "owner_id"},
        "columns": {
            "owner_id": "",
            "custom": "",
            "raw": {"source": "custom"},
            "password": "",
            "arr": "yearly",
        },
    }
    own = Catalog.model_validate({"organisation_column": "org", "tables": {"opportunities": deals}})
    for catalog in (built_in_catalog(), own):
        crm = world.crm_on(engine, catalog, org="acme")
        with pytest.raises(QueryRefused) as refused:
            crm.query(f"SELECT {column} FROM opportunities o", SCOPES["admin"], TODAY)
        assert "password" not in str(refused.value).replace(f"no column {column}.", "")
        everything = crm.query("SELECT * FROM opportunities", SCOPES["admin"], TODAY)
        assert set(FIELDS) <= set(everything.columns)
        assert "hunter2" not in repr(everything)
    assert crm.catalog.tables["opportunities"].columns["arr"].description == "yearly"
