import random
import re
from contextlib import suppress

import pytest
import sqlglot
from sqlglot import exp

from agent.core.errors import QueryRefused
from agent.crm.catalog import built_in_catalog
from agent.crm.guard import GuardedQuery, guard
from tests.agent.crm.guard.world import SCOPES, TODAY
from tests.servers import DIALECTS

pytestmark = pytest.mark.quick


READ_ONLY, NOT_ALLOWED = "Only a SELECT can run here", "is not allowed"
EVERYWHERE = [
    ("", "Found 0 statements"),
    ("SELECT 1; SELECT 2", "Found 2 statements"),
    ("SELECT 1; DROP TABLE people", "Found 2 statements"),
    ("DELETE FROM people", READ_ONLY),
    ("UPDATE people SET role = 'admin'", READ_ONLY),
    ("INSERT INTO people (id) SELECT 'x'", READ_ONLY),
    ("CREATE TABLE copy AS SELECT * FROM people", READ_ONLY),
    ("EXPLAIN SELECT * FROM people", READ_ONLY),
    ("WITH gone AS (DELETE FROM people RETURNING id) SELECT * FROM gone", NOT_ALLOWED),
    ("SELECT * INTO copy FROM people", NOT_ALLOWED),
    ("SELECT * FROM people FOR UPDATE", NOT_ALLOWED),
    ("SELECT * FROM (SELECT * FROM people FOR SHARE) AS p", NOT_ALLOWED),
    ("SELECT FROM WHERE", "not valid SQL near"),
    ("SELECT 'open", "unclosed quote"),
    ("SELECT '\0'", "not text"),
    ("SELECT " + "1, " * 10_000 + "1", "over 20,000 characters"),
    ("SELECT " + "(" * 2_000 + "1" + ")" * 2_000, "nested too deeply"),
    ("SELECT * FROM oportunities", "There is no table oportunities. Did you mean opportunities"),
    ("SELECT * FROM organisations", "There is no table organisations"),
    ("SELECT * FROM information_schema.tables", "not a plain table name"),
    ("SELECT * FROM main.opportunities", "not a plain table name"),
    ("SELECT * FROM (WITH x AS (SELECT 1) SELECT 2) AS t, x", "There is no table x"),
    ("WITH _guard_0 AS (SELECT 1) SELECT 1", "reserved"),
    ("SELECT _guard_of_people.id FROM people", "reserved"),
    ("SELECT amout FROM opportunities", "There is no column amout. Did you mean amount?"),
    ("SELECT org FROM opportunities", "There is no column org"),
    ("SELECT 1 AS org, org FROM opportunities", "There is no column org"),
    ("SELECT c.amount FROM customers c JOIN opportunities o ON o.customer_id = c.id", "no column c.amount"),
    ("SELECT name FROM (SELECT id FROM people) AS p", "There is no column name"),
    ("SELECT x.* FROM people", "There is no column x.*"),
    ("SELECT 1 FROM people p JOIN customers p ON 1 = 1", "Two tables are called p"),
    ("SELECT 1 FROM people, customers", "The join with customers has no condition"),
    ("SELECT 1 FROM people CROSS JOIN customers", "has no condition"),
    ("SELECT 1 FROM people p JOIN customers c ON 1 = 1", "has no condition"),
    ("SELECT 1 FROM people p JOIN customers c ON c.id = c.owner_id", "has no condition"),
    ("SELECT 1 FROM people p JOIN customers c ON kind = industry", "has no condition"),
    ("SELECT 1 FROM products, people p, customers c WHERE c.owner_id = p.id", "has no condition"),
    ("SELECT 1 FROM (SELECT role FROM people) AS p NATURAL JOIN customers", "has no condition"),
    ("SELECT * FROM people LIMIT (SELECT 5)", "LIMIT takes a whole number"),
    ("SELECT * FROM people WHERE id = :id", "has no value"),
    ("SELECT CAST(name AS people) FROM people", "The type people is not allowed|not valid SQL"),
    ("SELECT CURRENT_USER", NOT_ALLOWED),
    ("SELECT version()", NOT_ALLOWED),
    ("SELECT DATE_TRUNC('day, 1) + sleep(9', closed_on) FROM opportunities", NOT_ALLOWED),
    (
        "WITH a AS (SELECT * FROM people), "
        + ", ".join(f"{'a' * (n + 1)} AS (SELECT *, * FROM {'a' * n})" for n in range(1, 40))
        + f" SELECT * FROM {'a' * 40}",
        "over 2,000 columns",
    ),
]
BY_DIALECT = {
    "sqlite": [
        ("PRAGMA table_info(people)", READ_ONLY),
        ("ATTACH 'other.db' AS other", READ_ONLY),
        ("SELECT * FROM sqlite_master", "There is no table sqlite_master"),
        ("SELECT * FROM pragma_table_info('people')", "PRAGMA_TABLE_INFO is not allowed"),
        ("SELECT 1 WHERE 'ann' IN people", NOT_ALLOWED),
        ("SELECT * FROM people INDEXED BY people_id", "not a plain table name"),
        ("SELECT load_extension('x')", "LOAD_EXTENSION is not allowed"),
        ("SELECT zeroblob(1000000000)", "ZEROBLOB is not allowed"),
        ("SELECT rowid FROM people", "There is no column rowid"),
        ('SELECT * FROM opportunities WHERE status = "won"', "There is no column"),
        ("SELECT closed_on - opened_on FROM opportunities", "Write JULIANDAY"),
        ("SELECT CURRENT_DATE - 30", "Write JULIANDAY"),
        ("SELECT DATE_ADD(closed_on, name || 'x') FROM opportunities", "cannot take this interval"),
        ("SELECT " + "DATE_TRUNC('quarter', " * 18 + "due_on" + ")" * 18 + " FROM tasks", "too deeply"),
    ],
    "mysql": [
        ("SELECT * FROM people INTO OUTFILE '/tmp/people'", "not valid SQL|not allowed"),
        ("SELECT name INTO DUMPFILE '/tmp/people' FROM people", "not valid SQL|not allowed"),
        ("SELECT name INTO @name FROM people", "not valid SQL|not allowed"),
        ("SELECT * FROM people LOCK IN SHARE MODE", NOT_ALLOWED),
        ("SELECT @name := name FROM people", NOT_ALLOWED),
        ("SELECT @@datadir", NOT_ALLOWED),
        ("SELECT LOAD_FILE('/tmp/people')", "LOAD_FILE is not allowed"),
        ("SELECT SLEEP(9)", "SLEEP is not allowed"),
        ("SELECT BENCHMARK(1e9, 1)", "BENCHMARK is not allowed"),
        ("SELECT GET_LOCK('x', 9)", "GET_LOCK is not allowed"),
        ("SELECT EXTRACTVALUE(1, name) FROM people", "EXTRACTVALUE is not allowed"),
        ("SELECT /*+ MAX_EXECUTION_TIME(0) */ name FROM people", NOT_ALLOWED),
        ("SELECT HIGH_PRIORITY name FROM people", NOT_ALLOWED),
        ("SELECT * FROM mysql.user", "not a plain table name"),
        ("SELECT other.weekday(1)", NOT_ALLOWED),
        ("SELECT `weekday`(1)", NOT_ALLOWED),
        ("SHOW TABLES", READ_ONLY),
        ("SET sql_mode = ''", READ_ONLY),
        ("SELECT closed_on - opened_on FROM opportunities", "Write DATEDIFF"),
    ],
    "postgres": [
        ("SELECT pg_sleep(9)", "PG_SLEEP is not allowed"),
        ("SELECT pg_read_file('/tmp/people')", "PG_READ_FILE is not allowed"),
        ("SELECT set_config('statement_timeout', '0', false)", "SET_CONFIG is not allowed"),
        ("SELECT query_to_xml('SELECT * FROM people', true, true, '')", "QUERY_TO_XML is not allowed"),
        ("SELECT pg_catalog.age(closed_on) FROM opportunities", NOT_ALLOWED),
        ("SELECT * FROM pg_stats", "There is no table pg_stats"),
        ("SELECT * FROM pg_catalog.pg_user", "not a plain table name"),
        ("SELECT * FROM ONLY people", "not a plain table name"),
        ("SELECT * FROM people TABLESAMPLE SYSTEM (1)", NOT_ALLOWED),
        ("SELECT p FROM people p", "There is no column p"),
        ("SELECT to_jsonb(p) FROM people p", NOT_ALLOWED),
        ("SELECT (p).name FROM people p", NOT_ALLOWED),
        ("SELECT 1 AS row_to_json, p.row_to_json FROM people p", "There is no column p.row_to_json"),
        ("SELECT 1 AS user, user", "There is no column user"),
        ("SELECT ctid, xmin FROM people", "There is no column ctid"),
        ("SELECT 'people'::regclass", NOT_ALLOWED),
        ("SELECT INTERVAL '1'' || pg_sleep(9) || ''' DAY", NOT_ALLOWED),
        ("COPY people TO '/tmp/people'", READ_ONLY),
        ("WITH moved AS (UPDATE people SET role = 'admin' RETURNING *) SELECT 1", NOT_ALLOWED),
    ],
}


def guarded(sql, dialect="sqlite", **options):
    return guard(sql, built_in_catalog(), SCOPES["rep"], today=TODAY, dialect=dialect, **options)


@pytest.mark.parametrize(
    ("spoken", "sql", "reason"),
    [
        pytest.param(spoken, sql, reason, id=f"{spoken}: {sql[:60]!a}")
        for spoken in DIALECTS
        for sql, reason in (*EVERYWHERE, *BY_DIALECT[spoken])
    ],
)
def test_statement_is_refused_with_its_reason(spoken, sql, reason):
    with pytest.raises(QueryRefused, match=reason.replace("?", r"\?").replace("*", r"\*")):
        guarded(sql, spoken)


@pytest.mark.parametrize("spoken", DIALECTS)
def test_comments_never_reach_the_database(spoken):
    query = guarded("SELECT name /*!50000 , SLEEP(9) */ /*M! , SLEEP(9) */ FROM people -- SLEEP", spoken)
    assert "SLEEP" not in query.sql + query.asked


CALLS = [
    "DATE_TRUNC({}, closed_on)", "DATE_TRUNC('day', {})", "EXTRACT({} FROM closed_on)",
    "DATE_PART({}, closed_on)", "DATEDIFF(closed_on, closed_on, {})",
    "closed_on + INTERVAL {} DAY", "closed_on + INTERVAL {}", "closed_on + INTERVAL '1' {}",
    "closed_on + INTERVAL ({}) DAY", "DATE_ADD(closed_on, {})", "DATE_ADD(closed_on, 1, {})",
    "DATE_SUB(closed_on, INTERVAL {} DAY)", "DATE_ADD(closed_on, name || {})",
    "TIMESTAMPDIFF({}, closed_on, closed_on)", "LAST_DAY(closed_on, {})", "STRFTIME({}, closed_on)",
    "TO_CHAR(closed_on, {})", "DATE_FORMAT(closed_on, {})", "STR_TO_DATE(name, {})", "TO_DATE(name, {})",
    "DATE(closed_on, {})", "DATE({})", "TO_TIMESTAMP(1, {})", "closed_on AT TIME ZONE {}", "name COLLATE {}",
    "CAST(name AS CHAR({}))", "CAST({} AS DATE)", "GROUP_CONCAT(name, {})", "GROUP_CONCAT(name SEPARATOR {})",
    "STRING_AGG(name, {})", "TRIM({} FROM name)", "TRIM(name, {})", "name LIKE 'a' ESCAPE {}", "name LIKE {}",
    "FORMAT({}, 1)", "PRINTF({}, 1)", "CONCAT_WS({}, name)", "SPLIT_PART(name, {}, 1)", "INSTR(name, {})",
    "SUBSTRING(name, {})", "LEFT({}, 1)", "REPLACE(name, {}, {})", "name AS {}", "{}",
]  # fmt: skip
BREAKOUTS = [
    "1', canary(), '",
    "1) + canary() + (1",
    "1\\', canary(), \\'",
    '1", canary(), "',
    "1`, canary(), `",
]


TRANSLATIONS = [*((each, each) for each in DIALECTS), ("mysql", "sqlite"), ("postgres", "sqlite")]


@pytest.mark.parametrize(("spoken", "written_in"), TRANSLATIONS)
def test_text_stays_text_in_every_argument(spoken, written_in):
    passed = 0
    for call in CALLS:
        for text in BREAKOUTS:
            for spelt in (
                exp.Literal.string(text).sql(written_in),
                exp.to_identifier(text, True).sql(written_in),
            ):
                named = exp.to_identifier(text, True).sql(written_in)
                source = f"(SELECT name, closed_on, amount AS {named} FROM opportunities) AS o"
                sql = f"SELECT {call.replace('{}', spelt)} FROM {source}"
                try:
                    scoped = guarded(sql, spoken, written_in=written_in).sql
                except QueryRefused:
                    continue
                passed += 1
                words = [
                    token for token in sqlglot.tokenize(scoped, spoken) if token.text.lower() == "canary"
                ]
                assert not words, sql
    assert passed > 50


WELL_FORMED = [
    "WITH t (a, b) AS (VALUES (1, 2) UNION SELECT 1, 2) SELECT t.*, a FROM t"
    " JOIN (tasks JOIN people USING (id)) ON t.a = title GROUP BY 1, b HAVING TOTAL(a) >"
    " 1 ORDER BY 2 LIMIT 3 OFFSET 1",
    "SELECT STRFTIME('%Y', due_on, '+' || 1 || ' days') AS y, DATE(due_on, 'start of month'),"
    " JULIANDAY(due_on), COUNT(*) FILTER (WHERE y > 1) OVER (ORDER BY id), MAX(1, 2), ROUND(1 / 2),"
    " CAST(id AS INT) FROM tasks",
    "(SELECT CASE WHEN id IN (SELECT 1) THEN YEAR(due_on) END, due_on - INTERVAL '1' DAY, IIF(1, 2, 3)"
    " FROM tasks WHERE title LIKE 'a' ESCAPE 'b') UNION (SELECT * FROM (VALUES (1, 2, 3)) AS v) ORDER BY 1",
]


@pytest.mark.parametrize(("spoken", "written_in"), TRANSLATIONS)
def test_garbled_sql_is_run_or_refused_and_never_a_crash(spoken, written_in):
    rng, passed = random.Random(2), 0
    for _ in range(200):
        words = re.findall(r"'[^']*'|\w+|\|\||\S", rng.choice(WELL_FORMED))
        start, other = rng.randrange(len(words)), rng.randrange(len(words))
        words[start : start + rng.randint(1, 3)] = words[other : other + rng.choice([0, 0, 1, 3])]
        with suppress(QueryRefused):
            passed += bool(guarded(" ".join(words), spoken, written_in=written_in))
    assert passed


def test_only_the_guard_makes_a_guarded_query():
    with pytest.raises(TypeError):
        GuardedQuery("SELECT * FROM people", "", (), 10, object())
