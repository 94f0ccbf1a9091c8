"""Whether a query fails must not depend on a hidden row."""

import pytest

from agent.core.errors import QueryRefused
from agent.core.scope import Scope
from agent.crm.catalog import Catalog
from tests.agent.crm.guard.world import SCOPES, TODAY, crm_on, visible

pytestmark = pytest.mark.quick


# Each is a number when its condition is false, and an error when it is true.
BOMBS = {
    "sqlite": [
        "ABS(CASE WHEN {} THEN -9223372036854775807 - 1 ELSE 1 END)",
        "ABS(MAX(CASE WHEN {} THEN -9223372036854775807 - 1 ELSE 1 END, -9223372036854775807 - 1))",
        "CASE WHEN {} THEN ABS(-9223372036854775807 - 1) ELSE 1 END",
        "CASE WHEN {} THEN 'a' LIKE 'a' ESCAPE 'xx' ELSE 1 END",
    ],
    "postgres": [
        "CAST(CASE WHEN {} THEN name ELSE '1' END AS INT)",
        "1 / CASE WHEN {} THEN 0 ELSE 1 END",
        "COALESCE(CASE WHEN {} THEN 1e400 ELSE 1 END, CAST(1 AS DOUBLE PRECISION))",
        "(SELECT 1 UNION ALL SELECT 1 WHERE {})",
        "CASE WHEN CASE WHEN {} THEN 'ab' ELSE 'x' END LIKE 'a\\' THEN 1 ELSE 1 END",
    ],
    "mysql": [
        "EXP(CASE WHEN {} THEN 1000 ELSE 1 END)",
        "9223372036854775807 + CASE WHEN {} THEN 1 ELSE 0 END",
        "(SELECT 1 UNION ALL SELECT 1 FROM products WHERE {})",
    ],
}
PLACES = [
    "SELECT id FROM {table} t WHERE {bomb} > 0",
    "SELECT id FROM {table} t WHERE {bomb} > 0 AND t.name IN ({one}, '')",  # an index can test this one first
    "SELECT id FROM {table} t ORDER BY {bomb}",
    "SELECT {bomb} AS b FROM {table} t ORDER BY b",
    "SELECT {bomb} FROM {table} t",
    "SELECT MAX({bomb}) FROM {table} t",
    "SELECT * FROM (SELECT {bomb} AS b FROM {table} t) AS inner_query WHERE b > 0",
    "SELECT name FROM {table} t GROUP BY name HAVING {bomb} > 0",
    "SELECT 1 FROM people p JOIN {table} t ON t.id <> p.id AND {bomb} > 0",
    "SELECT id FROM people p WHERE EXISTS (SELECT 1 FROM {table} t WHERE t.id <> p.id AND {bomb} > 0)",
]
ONLY_IN = {
    "sqlite": ["SELECT {bomb} AS b FROM {table} t WHERE b > 0"],
    "postgres": [],
    "mysql": [],
}


def fails(crm, sql):
    try:
        crm.query(sql, SCOPES["rep"], TODAY)
    except QueryRefused as refusal:
        assert "The database refused" in str(refusal)
        return True
    return False


@pytest.mark.parametrize("table", ["contacts", "opportunities"])
def test_query_fails_on_a_visible_row_and_never_on_a_hidden_one(crm, dialect, rows, table):
    seen = [row["name"] for row in visible(rows, SCOPES["rep"])[table]]
    hidden = [f"'{row['name']}'" for row in rows[table] if row["name"] not in seen]
    shown = [f"'{name}'" for name in seen]
    for place in (*PLACES, *ONLY_IN[dialect]):
        for bomb in BOMBS[dialect]:
            sql = place.format(table=table, bomb=bomb.replace("THEN name", "THEN t.name"), one="{one}")
            assert not fails(crm, sql.format(f"t.name IN ({', '.join(hidden)})", one=hidden[0])), sql
            assert fails(crm, sql.format(f"t.name IN ({', '.join(shown)})", one=shown[0])), sql


def test_a_total_that_the_planner_folds_away_is_no_excuse(crm, dialect):
    folded = {
        "sqlite": "ABS(CASE WHEN 0 AND COUNT(*) THEN 0 ELSE LENGTH(name) END)",
        "postgres": "CAST(CASE WHEN FALSE THEN MAX(name) ELSE name END AS INT)",
        "mysql": "EXP(CASE WHEN FALSE THEN COUNT(*) ELSE LENGTH(name) END)",
    }[dialect]
    assert crm.check(
        f"SELECT name FROM contacts GROUP BY name HAVING {folded} > 0", SCOPES["rep"], TODAY
    ).fenced


def test_a_column_that_the_catalog_computes_cannot_fail_on_a_hidden_row(whole_database, dialect, rows):
    bomb = BOMBS[dialect][0].format("org = 'zenith'")
    calls = {
        "visible": {"owner": "owner_id"},
        "columns": {"id": None, "owner_id": None},
        "filter": "org = 'acme'",
    }
    columns = {
        "id": None,
        "org": None,
        "conversation_id": None,
        "bomb": {"source": bomb.replace("name", "text")},
    }
    lines = {
        "visible": {"parent": "conversation_id"},
        "joins": {"conversation_id": "conversations.id"},
        "filter": "LOWER(UPPER(LOWER(UPPER(org)))) = 'acme'",
        "columns": columns,
    }
    crm = crm_on(whole_database, Catalog(tables={"conversations": calls, "transcripts": lines}))
    sql = "SELECT id FROM transcripts WHERE bomb > 0"
    assert crm.check(sql, Scope.of("acme", "ann"), TODAY).fenced
    assert crm.query(sql, Scope.of("acme", "ann"), TODAY).rows


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT * FROM opportunities WHERE id = 'o1'",
        "SELECT name, ROUND(amount / 3) FROM opportunities WHERE id = 'o1'",
        "SELECT name FROM opportunities WHERE LOWER(name) LIKE '%deal%' AND amount > -5 ORDER BY 1 LIMIT 9",
        "SELECT SUM(amount * 2) FROM opportunities WHERE closed_on >= CURRENT_DATE - INTERVAL '30' DAY",
        "SELECT status, 100.0 * COUNT(amount) / COUNT(*) AS n FROM opportunities GROUP BY 1 ORDER BY n",
        "SELECT c.name FROM opportunities o LEFT JOIN customers c ON c.id = o.customer_id WHERE o.id = 'o1'",
        "SELECT id FROM opportunities o WHERE NOT EXISTS (SELECT 1 FROM tasks WHERE opportunity_id = o.id)",
        "SELECT id FROM customers WHERE id IN (SELECT customer_id FROM opportunities WHERE status = 'won')",
    ],
)
def test_ordinary_lookups_lists_and_totals_keep_their_indexes(crm, sql):
    assert not crm.check(sql, SCOPES["rep"], TODAY).fenced
