"""A made-up company small enough to check by eye. Each rep's figures and customers are unmistakable.

Hana, head of sales        Ada, admin
├─ Mia, manager of East:   Ann (won 1,111; Acme…), Bob (won 2,222; Bluefin)
└─ Max, manager of West:   Cat (won 4,444; Cobalt)
"""

from datetime import UTC, date, datetime

from agent.crm import schema

TODAY = date(2025, 6, 18)
ORG = "default"

PEOPLE = [
    ("ada", "Ada Admin", "admin", None, None),
    ("hana", "Hana Head", "manager", "Sales", None),
    ("mia", "Mia East", "manager", "East", "hana"),
    ("max", "Max West", "manager", "West", "hana"),
    ("ann", "Ann Archer", "rep", "East", "mia"),
    ("bob", "Bob Baker", "rep", "East", "mia"),
    ("cat", "Cat Carter", "rep", "West", "max"),
]
CUSTOMERS = [
    ("c1", "Acme Freight", "ann"),
    ("c2", "Acme Foods", "ann"),
    ("c3", "Bluefin Labs", "bob"),
    ("c4", "Cobalt Mining", "cat"),
]
DEALS = [
    ("d1", "Acme Freight fleet", "c1", "ann", "Won", 1111),
    ("d2", "Acme Freight depot", "c1", "ann", "Proposal", 7100),
    ("d3", "Acme Foods pilot", "c2", "ann", "Discovery", 7300),
    ("d4", "Bluefin lab", "c3", "bob", "Won", 2222),
    ("d5", "Bluefin annex", "c3", "bob", "Proposal", 8200),
    ("d6", "Cobalt shaft", "c4", "cat", "Won", 4444),
    ("d7", "Cobalt office", "c4", "cat", "Proposal", 9400),
]


def fill(engine, org=ORG):
    rows = {
        schema.organisations: [{"currency": "USD", "refreshed_at": datetime.now(UTC)}],
        schema.people: [
            {
                "id": key,
                "name": name,
                "email": f"{key}@example.com",
                "role": role,
                "team": team,
                "manager_id": boss,
            }
            for key, name, role, team, boss in PEOPLE
        ],
        schema.customers: [
            {"id": key, "name": name, "kind": "b2b", "owner_id": owner} for key, name, owner in CUSTOMERS
        ],
        schema.opportunities: [
            {
                "id": key,
                "name": name,
                "customer_id": customer,
                "owner_id": owner,
                "stage": stage,
                "amount": amount,
            }
            | {"status": "won" if stage == "Won" else "open", "opened_on": date(2025, 5, 1)}
            | {"closed_on": date(2025, 6, 2) if stage == "Won" else None}
            for key, name, customer, owner, stage, amount in DEALS
        ],
    }
    with engine.begin() as connection:
        for table, records in rows.items():
            connection.execute(table.insert().values(org=org), records)
