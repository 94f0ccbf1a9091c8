"""A guarded query on the whole database returns what the plain query returns on the Scope's rows alone."""

import random

import pytest

from tests.agent.crm.guard.queries import Queries
from tests.agent.crm.guard.world import NEVER_SHOWN, SCOPES, TABLES, TODAY, bag, plain, store, visible

pytestmark = pytest.mark.quick


QUERIES_PER_SCOPE = 100

WRITTEN_OUT = [
    *(f"SELECT * FROM {table}" for table in TABLES),
    *(f"SELECT COUNT(*) FROM {table}" for table in TABLES),
    "WITH opportunities AS (SELECT 'acme' AS org, NULL AS retired_on, 'ann' AS owner_id, id AS customer_id"
    " FROM contacts) SELECT name FROM customers",
    "WITH conversations AS (SELECT 'v1' AS id) SELECT text FROM transcripts",
    "SELECT name FROM opportunities WHERE id IN"
    " (WITH opportunities AS (SELECT 'o1' AS id) SELECT id FROM opportunities) OR amount > 50",
    "SELECT (SELECT COUNT(*) FROM opportunities) FROM (SELECT 'ann' AS owner_id, 'acme' AS org) AS t",
    "SELECT customers.name FROM opportunities AS customers",
    "SELECT opportunities.*, c.name FROM opportunities LEFT JOIN customers c ON c.id = customer_id",
    "SELECT owner_id, title FROM opportunities JOIN tasks USING (owner_id)",
    "SELECT * FROM (SELECT customer_id, amount FROM opportunities) AS o NATURAL JOIN contacts",
    "SELECT o.name, p.name FROM opportunities o, products p WHERE p.name = o.product",
    "SELECT name, amount / t.total FROM opportunities, (SELECT SUM(amount) AS total FROM opportunities) t",
    "SELECT NAME AS Deal FROM opportunities ORDER BY DEAL DESC LIMIT 3 OFFSET 1",
    "SELECT name FROM customers UNION ALL SELECT name FROM people ORDER BY name",
    "WITH deals (deal, worth) AS (SELECT name, amount FROM opportunities)"
    " SELECT deal FROM deals WHERE worth > 9",
    "WITH RECURSIVE chain AS (SELECT id, manager_id, 0 AS depth FROM people UNION ALL"
    " SELECT p.id, p.manager_id, depth + 1 FROM people p"
    " JOIN chain ON p.id = chain.manager_id WHERE depth < 3) SELECT * FROM chain",
    "SELECT name, SUM(amount) OVER w FROM opportunities WINDOW w AS (PARTITION BY status ORDER BY name)",
    "SELECT name FROM opportunities o ORDER BY (SELECT COUNT(*) FROM tasks WHERE opportunity_id = o.id)"
    ", name LIMIT 5",
    "SELECT status FROM opportunities GROUP BY status HAVING COUNT(*) > (SELECT COUNT(*) FROM people)",
]


@pytest.fixture(scope="module")
def oracle_database(new_database, dialect):
    return new_database(dialect)


@pytest.mark.parametrize("who", SCOPES)
def test_guarded_query_equals_the_plain_query_on_the_scopes_rows(crm, dialect, rows, oracle_database, who):
    scope = SCOPES[who]
    store(oracle_database, visible(rows, scope), without=NEVER_SHOWN)
    queries = Queries(random.Random(who), dialect)
    with_rows = 0
    for sql in (*WRITTEN_OUT, *(queries.statement() for _ in range(QUERIES_PER_SCOPE))):
        expected = plain(oracle_database, sql)
        assert bag(crm.query(sql, scope, TODAY).rows) == bag(expected), sql
        with_rows += bool(expected)
    assert with_rows > (20 if who == "nobody" else 75)


def test_every_scope_hides_some_rows_of_every_table_and_shows_others(rows):
    for who in ("rep", "manager", "admin"):
        seen = visible(rows, SCOPES[who])
        assert all(0 < len(seen[table]) < len(rows[table]) for table in TABLES)
