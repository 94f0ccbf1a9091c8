"""Dates and numbers that a company's database keeps as text, or as counts of seconds."""

import random
import shutil
from datetime import date, timedelta

import pytest
from sqlalchemy import create_engine, text

from agent.core.errors import QueryRefused
from agent.core.scope import Scope
from agent.crm.catalog import Catalog
from agent.crm.database import Database
from agent.crm.own_database.draft import draft_catalog
from agent.crm.own_database.drift import find_drift
from agent.crm.own_database.stored_types import as_stored
from tests.agent.crm.database.databases import build, crm_on
from tests.agent.crm.guard.world import TODAY
from tests.command_line import CommandLine

pytestmark = pytest.mark.quick


EVERYONE = Scope.whole("acme")
STAFF = """
CREATE TABLE users (id INT PRIMARY KEY, name TEXT);
INSERT INTO users VALUES (1, 'Ann'), (2, 'Bob');
"""


def orders(engine, **columns):
    """Ann's orders, but for the last. A column is a list of values, or its type and the list."""
    typed = {name: given if isinstance(given, tuple) else ("TEXT", given) for name, given in columns.items()}
    declared = ", ".join(f"{name} {kind}" for name, (kind, _) in typed.items())
    build(engine, f"{STAFF} CREATE TABLE orders (id INT PRIMARY KEY, owner_id INT, {declared})")
    rows = list(zip(*(values for _, values in typed.values()), strict=True))
    insert = text(f"INSERT INTO orders VALUES (:id, :owner, {', '.join(f':{name}' for name in typed)})")
    with engine.begin() as connection:
        for number, row in enumerate(rows, 1):
            owner = 2 if number == len(rows) else 1
            connection.execute(insert, {"id": number, "owner": owner, **dict(zip(typed, row, strict=True))})
    return engine


def drafted(engine):
    draft = draft_catalog(Database(engine))
    return crm_on(engine, draft.catalog), " ".join(draft.to_do)


def values(crm, column, scope=EVERYONE):
    return [value for (value,) in crm.read(f"SELECT {column} FROM orders ORDER BY id", scope, TODAY).rows]


def with_columns(engine, **columns):
    people = {"source": "users", "visible": {"owner": "id"}, "columns": {"id": {"type": "integer"}}}
    columns = {"id": {"type": "integer"}, "owner_id": {"type": "integer"}, **columns}
    tables = {"people": people, "orders": {"visible": {"owner": "owner_id"}, "columns": columns}}
    return crm_on(engine, Catalog.model_validate({"partial": True, "tables": tables}))


def test_every_spelling_of_a_day_reads_as_that_day(new_database, dialect):
    chance = random.Random(7)
    days = [date(2018, 1, 1) + timedelta(chance.randrange(1500)) for _ in range(40)]
    patterns = ["%d/%m/%Y", "%d.%m.%y", "%Y/%m/%d", "%Y年%m月%d日", "%b %d, %Y", "%d %B %Y", "%d-%b-%y"]
    patterns += ["%Y-%m-%d", "%Y-%m-%dT12:30:00Z", "%m/%d/%Y 03:15 PM", "%Y-%m-%d 23:30:00", "%Y%m%d"]
    columns = {f"date_{n}": [day.strftime(each) for day in days] for n, each in enumerate(patterns)}
    columns["order_date"] = [f"{day.month}/{day.day}/{day:%y}" for day in days]
    noons = [(day - date(1970, 1, 1)).days * 86400 + 43200 for day in days]
    columns["paid_time"] = ("BIGINT", noons)
    columns["sent_at"] = ("BIGINT", [noon * 1000 for noon in noons])
    crm, _ = drafted(orders(new_database(dialect), **columns))

    for name in columns.keys() - {"order_date"} | {"ordered_on"}:
        assert [value[:10] for value in values(crm, name)] == [day.isoformat() for day in days], name
    since = crm.read("SELECT COUNT(*) FROM orders WHERE ordered_on >= '2020-01-01'", EVERYONE, TODAY)
    assert since.rows == ((sum(day.year >= 2020 for day in days),),)
    assert find_drift(crm, "acme") == []


def test_every_spelling_of_a_number_reads_as_that_number(new_database, dialect):
    columns = {
        "total": ["1,963.10", "963.10", "1,200,000.00", "-5.50", "N/A"],
        "cost": ["$1,963.10", "$963.10", "$1,200,000.00", "($5.50)", ""],
        "preis": ["1.963,10 €", "963,10 €", "1.200.000,00 €", "-5,50 €", None],
        "fee": ["1963.1", " 963.1", "1200000", "-5.5", "-"],
    }
    crm, _ = drafted(orders(new_database(dialect), **columns))

    for name in ("amount", "cost", "preis", "fee"):
        assert values(crm, name) == [1963.1, 963.1, 1200000, -5.5, None], name
    assert find_drift(crm, "acme") == []


def test_labels_made_of_digits_stay_text(new_database, dialect):
    columns = {"zip": ["10115", "80331"], "branch": ["007", "120"], "note": ["3 boxes", "call back"]}
    crm, _ = drafted(orders(new_database(dialect), **columns))

    assert {name: values(crm, name) for name in columns} == columns
    assert find_drift(crm, "acme") == []


@pytest.mark.parametrize(
    ("cells", "advice"),
    [
        (["03/04/2026", "05/06/2026"], '`written: "%m/%d/%Y"` or `written: "%d/%m/%Y"`'),
        (["1,200", "3,450"], '`written: "1,234.56"` or `written: "1.234,56"`'),
        (["31/01/2026", "01/31/2026", "28/02/2026"], "no one spelling of a date"),
        (["$1,200.00", "€300.00"], "no one spelling of a number"),
        (["1.5万", "3万"], "no one spelling of a number"),
    ],
)
def test_a_column_that_could_be_misread_is_hidden_until_someone_decides(new_database, cells, advice):
    crm, to_do = drafted(orders(new_database("sqlite"), extra=cells))

    assert not crm.catalog.has("orders", "extra")
    assert advice in to_do


def test_a_doubtful_date_is_read_as_its_neighbours_are(new_database):
    crm, _ = drafted(orders(new_database("sqlite"), order_date=["03/04/2026"], shipped=["25/04/2026"]))
    assert values(crm, "ordered_on") == ["2026-04-03"]


def test_sqlite_is_not_believed_about_its_types(new_database):
    columns = {
        "total": ("DOUBLE", [963.1, "1,963.10"]),
        "order_date": ("DATE", ["5/31/18", "6/1/18"]),
        "delivered_on": ["2018-06-30 10:00:00", "2018-07-01 10:00:00"],
    }
    crm, _ = drafted(orders(new_database("sqlite"), **columns))

    assert values(crm, "amount") == [963.1, 1963.1]
    assert values(crm, "ordered_on") == ["2018-05-31", "2018-06-01"]
    assert values(crm, "delivered_on <= '2018-06-30'") == [1, 0]


def test_a_deal_with_one_date_in_text_closes_on_it(new_database, dialect):
    deals = """CREATE TABLE deals (id INT PRIMARY KEY, owner_id INT, stage TEXT, close_date TEXT);
        INSERT INTO deals VALUES (1, 1, 'Closed Won', '5/31/18'), (2, 1, 'Proposal', '7/1/18')"""
    crm, _ = drafted(build(new_database(dialect), STAFF + deals))

    found = crm.read("SELECT closed_on, expected_close_on FROM opportunities ORDER BY id", EVERYONE, TODAY)
    assert found.rows == (("2018-05-31", "2018-05-31"), (None, "2018-07-01"))


def test_check_names_what_a_catalog_would_misread(new_database, dialect):
    engine = orders(new_database(dialect), day=["5/31/18"], price=["1,963.10"], floor=["12"])
    crm = with_columns(engine, day={"type": "date"}, price={}, floor={"type": "text"})

    about_day, about_price = (fault for fault in find_drift(crm, "acme") if "refused" not in fault)
    assert "orders.day holds values such as '5/31/18'" in about_day
    assert '`written: "%m/%d/%y"`' in about_day
    assert '`type: number` and `written: "1,234.56"`' in about_price


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ({"type": "number", "written": "1,234.56"}, ["1,000.00", "1.2k"]),
        ({"type": "date", "written": "%m/%d/%Y"}, ["05/31/2018", "31/05/2018"]),
    ],
)
def test_a_value_in_another_spelling_stops_only_those_who_may_see_it(new_database, dialect, column, cells):
    crm = with_columns(orders(new_database(dialect), extra=cells), extra=column)

    with pytest.raises(QueryRefused):
        values(crm, "extra")
    ann = crm.read("SELECT COUNT(*) FROM orders WHERE extra IS NOT NULL", Scope.of("acme", "1"), TODAY)
    assert ann.rows == ((1,),)
    assert any(f"holds {cells[1]!r}" in fault for fault in find_drift(crm, "acme"))


@pytest.mark.parametrize(
    "column", [{"written": "iso"}, {"type": "date", "written": "mdy"}, {"type": "number", "written": "%d"}]
)
def test_a_spelling_that_means_nothing_is_refused(column):
    with pytest.raises(ValueError, match="`written`"):
        with_columns(create_engine("sqlite://"), extra=column)


def test_birds_regional_sales_add_up_from_an_unedited_draft(public_data, tmp_path):
    shutil.copy(public_data / "bench/bird-regional-sales/regional_sales.sqlite", tmp_path / "crm.db")
    salescoach = CommandLine(tmp_path)
    salescoach.environment["SALESCOACH_CRM_URL"] = f"sqlite:///{tmp_path / 'crm.db'}"
    salescoach("catalog", "init")
    salescoach("catalog", "check")
    salescoach("people", "set", "Adam Hernandez", "--role", "admin")

    sql = "SELECT SUM(ordered_on >= '2020-01-01'), ROUND(SUM(unit_price)) FROM orders"
    assert salescoach.json("sql", sql, "--as", "Adam Hernandez")["rows"] == [[3125, 18_255_731]]


def test_a_catalog_that_does_not_say_how_text_is_written_gives_no_wrong_figure(new_database, dialect):
    engine = orders(
        new_database(dialect),
        ordered_on=["5/31/18", "12/1/17"],
        amount=["$1,963.10", "$5.00"],
        delivered_on=["5/31/18", "31.12.2017"],
        paid_on=("DATE", ["2018-06-01", "2018-06-02"]),
    )
    dates = {name: {"type": "date"} for name in ("ordered_on", "delivered_on", "paid_on")}
    catalog = as_stored(with_columns(engine, amount=None, **dates).catalog, Database(engine))
    crm = crm_on(engine, catalog)
    assert values(crm, "ordered_on") == ["2018-05-31", "2017-12-01"]
    assert values(crm, "amount") == [1963.1, 5]
    assert not catalog.has("orders", "delivered_on")
    assert catalog.tables["orders"].queryable["paid_on"].written is None  # so it keeps its index


def test_a_drafted_table_of_activities_counts_only_calls_that_took_place(new_database, dialect):
    script = f"""{STAFF}
        CREATE TABLE activities (id INT PRIMARY KEY, owner_id INT, type TEXT, status TEXT, done INT);
        INSERT INTO activities VALUES (1, 1, 'Call', 'Held', 1), (2, 1, NULL, NULL, NULL),
            (3, 1, 'Email', 'Held', 1), (4, 1, '短信', NULL, 1), (5, 1, 'Call', 'Planned', 1),
            (6, 1, 'Meeting', 'Cancelled', 1), (7, 1, 'Call', NULL, 0)"""
    crm, to_do = drafted(build(new_database(dialect), script))
    assert crm.read("SELECT id FROM conversations ORDER BY id", EVERYONE, TODAY).rows == ((1,), (2,))
    assert "Check that a call took place" in to_do
