"""Two made-up organisations that share every id, and the rows that each Scope may see.

`visible` restates the design's rules in plain Python. It uses neither the guard nor the catalog.
"""

import random
from collections import Counter
from datetime import date, datetime, timedelta
from decimal import Decimal

from sqlalchemy import Column, Double, Float, Index, MetaData, String, Table, Text, create_engine
from sqlalchemy.pool import StaticPool

from agent.core import tables as state_tables
from agent.core.scope import Scope
from agent.crm import schema
from agent.crm.amendments import Amendments
from agent.crm.catalog import built_in_catalog
from agent.crm.reader import Crm

TODAY = date(2025, 5, 15)
PEOPLE = ["ann", "bob", "cy", "di", "o'neil", "back\\slash"]
SCOPES = {
    "rep": Scope.of("acme", "ann"),
    "manager": Scope.of("acme", "bob", "cy", "o'neil", "back\\slash"),
    "admin": Scope.whole("acme"),
    "nobody": Scope.of("acme"),
    "rep of the other organisation": Scope.of("zenith", "ann"),
}
TABLES = [
    "people",
    "customers",
    "contacts",
    "products",
    "opportunities",
    "tasks",
    "conversations",
    "transcripts",
]
NEVER_SHOWN = {"org", "retired_on", "only_named", "original_amount", "original_currency"}
NEVER_SHOWN |= {"file_name", "file_digest", "analysed_at"}  # of an imported call
NEVER_SHOWN |= {"exported_at", "first_exported_at", "is_planned", "custom"}  # the import's own


def everything(seed=1):
    rng = random.Random(seed)
    rows = {name: [] for name in TABLES}
    for org in ("acme", "zenith"):
        _fill(rows, org, rng)
    return rows


def _fill(rows, org, rng):  # noqa: C901
    def add(table, id, **values):
        row = dict.fromkeys(schema.metadata.tables[table].c.keys()) | {"org": org, "id": id, **values}
        if "retired_on" in row and id != "ann" and rng.random() < 0.12:
            row["retired_on"] = TODAY
        rows[table].append(row)

    def any_of(prefix, count):
        """Sometimes empty, and sometimes the id of a record that is not there."""
        return None if rng.random() < 0.1 else f"{prefix}{rng.randrange(count + 1)}"

    def owner():
        return rng.choice([*PEOPLE, None])

    def day():
        return TODAY - timedelta(rng.randrange(500))

    for number, person in enumerate(PEOPLE):
        add("people", person, name=f"{org} person {number}", role="rep", manager_id=owner())
    for number in range(4):
        add("products", f"p{number}", name=f"p{number}", list_price=rng.randrange(1, 9) * 12.5)
    for number in range(20):
        size, kind = rng.choice([None, *range(9)]), rng.choice(["b2b", "b2c"])
        add("customers", f"c{number}", name=f"{org} co {number}", owner_id=owner(), kind=kind, employees=size)
    for number in range(25):
        facts = {"customer_id": any_of("c", 20), "is_decision_maker": rng.choice([True, False, None])}
        add("contacts", f"k{number}", name=f"{org} contact {number}", **facts)
    for number in range(50):
        add(
            "opportunities",
            f"o{number}",
            name=f"{org} deal {number}",
            customer_id=any_of("c", 20),
            owner_id=owner(),
            product=any_of("p", 4),
            status=rng.choice(["open", "won", "lost"]),
            amount=rng.choice([None, *range(12)]) and rng.randrange(1, 40) * 2.5,
            opened_on=day(),
            closed_on=rng.choice([None, day(), day()]),
        )
    for number in range(30):
        links = {"opportunity_id": any_of("o", 50), "customer_id": any_of("c", 20), "owner_id": owner()}
        add("tasks", f"t{number}", title=f"{org} task {number}", due_on=day(), **links)
    for number in range(30):
        links = {"opportunity_id": any_of("o", 50), "customer_id": any_of("c", 20), "owner_id": owner()}
        at = datetime.fromisoformat(f"{day()} {rng.randrange(24):02}:30")
        facts = {"summary": f"{org} call {number}", "started_at": at, "duration_minutes": rng.randrange(9)}
        add("conversations", f"v{number}", **facts, **links)
    for number in range(60):
        facts = {"conversation_id": any_of("v", 30), "position": rng.randrange(9)}
        add("transcripts", f"s{number}", text=f"{org} line {number}", **facts)


def visible(rows, scope):
    ours = {name: [row for row in rows[name] if row["org"] == scope.org] for name in rows}
    live = {name: [row for row in ours[name] if not row.get("retired_on")] for name in rows}

    def ids(found, column="id"):
        return {row[column] for row in found}

    def under(table, column, parents):
        return [row for row in live[table] if row[column] in ids(parents)]

    if scope.owners is None:
        for table, column, parent in (
            ("contacts", "customer_id", "customers"),
            ("transcripts", "conversation_id", "conversations"),
        ):
            retired = ids(ours[parent]) - ids(live[parent])
            live[table] = [row for row in live[table] if row[column] not in retired]
        return live

    def owned(table, column="owner_id"):
        return [row for row in live[table] if row[column] in scope.owners]

    deals, calls = owned("opportunities"), owned("conversations")
    customers = [
        row
        for row in live["customers"]
        if row in owned("customers") or row["id"] in ids(deals, "customer_id")
    ]
    return {
        "people": owned("people", "id"),
        "products": live["products"],
        "opportunities": deals,
        "conversations": calls,
        "customers": customers,
        "contacts": under("contacts", "customer_id", customers),
        "transcripts": under("transcripts", "conversation_id", calls),
        "tasks": [
            row for row in live["tasks"] if row in owned("tasks") or row["opportunity_id"] in ids(deals)
        ],
    }


def store(engine, rows, without=frozenset()):
    """The built-in tables, in types that every dialect can index."""
    metadata = MetaData()
    for name in rows:
        columns = [each for each in schema.metadata.tables[name].c if each.name not in without]
        table = Table(name, metadata, *(Column(each.name, _portable(each)) for each in columns))
        for column in table.c:
            if not without and (column.name.endswith("id") or column.name == "name"):
                Index(f"{name}_{column.name}", column)
    metadata.create_all(engine)
    with engine.begin() as connection:
        for name, table in metadata.tables.items():
            connection.execute(table.delete())
            if kept := [{column.name: row[column.name] for column in table.c} for row in rows[name]]:
                connection.execute(table.insert(), kept)
        if engine.name == "postgresql":
            connection.exec_driver_sql(f"ANALYZE {', '.join(rows)}")  # as a running server soon would
    return engine


def _portable(column):
    if isinstance(column.type, Text) and (column.name.endswith("id") or column.name in ("org", "name")):
        return String(190)
    return Double() if isinstance(column.type, Float) else column.type


def crm_on(engine, catalog=None, **options):
    state = create_engine("sqlite://", poolclass=StaticPool, connect_args={"check_same_thread": False})
    state_tables.metadata.create_all(state)
    return Crm(catalog or built_in_catalog(), engine, Amendments(state), **options)


def plain(engine, sql):
    """The rows of a query run as it is, by the driver alone."""
    connection = engine.raw_connection()
    try:
        cursor = connection.cursor()
        cursor.execute(sql)
        return list(cursor.fetchall())
    finally:
        connection.close()


def comparable(rows):
    return [tuple(map(_comparable, row)) for row in rows]


def bag(rows):
    return Counter(comparable(rows))


def _comparable(cell):
    if isinstance(cell, int | float | Decimal):
        return round(float(cell), 3)
    return cell if cell is None else str(cell).removesuffix(".000000")
