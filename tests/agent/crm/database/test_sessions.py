"""Time limits, cancelling, read-only sessions, and servers that go away."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from sqlalchemy import create_engine

from agent.core.errors import CrmUnavailable, InputRefused, QueryRefused, Stopped
from agent.core.scope import Scope
from agent.crm.catalog import Catalog
from agent.crm.database import Database, open_crm_engine
from agent.crm.reader import Organisation
from tests.agent.crm.database.databases import build, crm_on, url_of
from tests.agent.crm.guard.world import TODAY
from tests.servers import free_port

ADMIN = Scope.whole("acme")
CATALOG = Catalog(tables={"numbers": {"visible": {"shared": True}, "columns": {"n": {"type": "integer"}}}})
NUMBERS = "CREATE TABLE numbers (n INT); INSERT INTO numbers VALUES " + ", ".join(
    f"({n})" for n in range(200)
)
ENDLESS = "SELECT MAX(t0.n + t5.n) FROM numbers t0 " + " ".join(
    f"JOIN numbers t{n} ON t{n}.n <> t{n - 1}.n" for n in range(1, 6)
)
SESSIONS = {
    "postgres": "SELECT pid, query FROM pg_stat_activity WHERE datname = '{}' AND application_name = ''",
    "mysql": "SELECT id, info FROM information_schema.processlist WHERE db = '{}'",
}


@pytest.fixture
def opened(new_database):
    engines = []

    def make(dialect, script=NUMBERS):
        writer = build(new_database(dialect), script)
        writer.dispose()
        engines.append(open_crm_engine(url_of(writer)))
        return engines[-1]

    yield make
    for engine in engines:
        engine.dispose()


def count(crm):
    return crm.query("SELECT COUNT(*) FROM numbers", ADMIN, TODAY).rows[0][0]


def test_a_query_past_the_time_limit_is_refused_and_the_next_one_runs(opened, dialect):
    crm = crm_on(opened(dialect), CATALOG, seconds=0.3)
    with pytest.raises(QueryRefused, match=r"ran for over 0\.3 seconds"):
        crm.query(ENDLESS, ADMIN, TODAY)
    assert count(crm) == 200


def test_cancelling_ends_the_query_on_the_server(opened, dialect, server_for):
    engine = opened(dialect)
    crm, cancelled = crm_on(engine, CATALOG, seconds=600), Event()

    def running():
        sessions = server_for(dialect).execute(SESSIONS[dialect].format(engine.url.database))
        return any("MAX(" in (sql or "") for _, sql in sessions)

    with ThreadPoolExecutor() as threads:
        outcome = threads.submit(crm.query, ENDLESS, ADMIN, TODAY, cancelled)
        time.sleep(0.1)
        while dialect != "sqlite" and not running() and not outcome.done():
            time.sleep(0.02)
        cancelled.set()
        with pytest.raises(Stopped):
            outcome.result(timeout=60)
    assert dialect == "sqlite" or not running()
    assert count(crm) == 200


def test_a_result_with_no_rows_still_names_its_columns(opened, dialect):
    result = crm_on(opened(dialect), CATALOG).query(
        "SELECT n, n AS 数量 FROM numbers WHERE n < 0", ADMIN, TODAY
    )
    assert (result.columns, result.rows) == (("n", "数量"), ())


def test_a_result_too_large_to_hold_is_cut_and_the_next_query_runs(opened, dialect):
    crm = crm_on(opened(dialect), CATALOG)
    long_text = "REPLACE(REPLACE('{0}', 'x', '{0}'), 'x', '{0}')".format("x" * 60)
    result = crm.query(f"SELECT {long_text} AS words FROM numbers", ADMIN, TODAY)
    assert result.truncated and len(result.rows) < 100
    assert count(crm) == 200


def test_dropped_connections_recover(opened, server_dialect, server_for):
    engine, server = opened(server_dialect), server_for(server_dialect)
    crm = crm_on(engine, CATALOG)
    for ask in (lambda: count(crm) == 200, lambda: crm.organisation("acme"), crm.database.can_write):
        with engine.connect(), engine.connect(), engine.connect():
            pass
        for session, _ in server.execute(SESSIONS[server_dialect].format(engine.url.database)):
            server.execute(
                f"KILL {session}"
                if server_dialect == "mysql"
                else f"SELECT pg_terminate_backend({session}, 9000)"
            )
        assert ask()


def test_a_session_cannot_write_even_through_the_catalog(opened, server_dialect):
    engine = opened(server_dialect)
    body = {
        "postgres": "LANGUAGE sql AS 'DELETE FROM numbers; SELECT 1'",
        "mysql": "DETERMINISTIC BEGIN DELETE FROM numbers; RETURN 1; END",
    }
    with engine.begin() as connection:
        connection.exec_driver_sql(f"CREATE FUNCTION wipe() RETURNS INT {body[server_dialect]}")
        connection.exec_driver_sql("CREATE VIEW one AS SELECT 1 AS n")
    table = {"source": "one", "visible": {"shared": True}, "columns": {"n": {"source": "wipe()"}}}
    with pytest.raises(QueryRefused, match=r"(?i)read.only"):
        crm_on(engine, Catalog(tables={"numbers": table})).query("SELECT n FROM numbers", ADMIN, TODAY)
    assert count(crm_on(engine, CATALOG)) == 200


def test_the_servers_own_settings_do_not_change_how_text_is_read(opened, server_dialect):
    url = opened(server_dialect).url
    hostile = {
        "postgres": {
            "options": "-c standard_conforming_strings=off -c DateStyle=German",
            "client_encoding": "GBK",
        },
        "mysql": {"sql_mode": "NO_BACKSLASH_ESCAPES,ANSI", "charset": "gbk"},
    }
    engine = create_engine(url, connect_args=hostile[server_dialect])
    crm, texts = crm_on(engine, CATALOG), ["a\\", "\\' OR 1 = 1 -- ", "縗' 客户 🙂"]
    sql = "SELECT :a AS a, :b AS b, :c AS c, CURRENT_DATE AS d"
    for _ in range(2):
        assert crm.read(sql, ADMIN, TODAY, dict(zip("abc", texts, strict=True))).rows == (
            (*texts, "2025-05-15"),
        )
    engine.dispose()


def test_a_databases_error_does_not_quote_the_scoped_sql(opened, dialect):
    crm = crm_on(opened(dialect), CATALOG)
    for sql in (
        "SELECT n FROM numbers WHERE SUM(n) > 1",
        "SELECT ABS(n - 9223372036854775807 - 1) FROM numbers",
    ):
        with pytest.raises(QueryRefused, match="The database refused") as refusal:
            crm.query(sql, ADMIN, TODAY)
        assert "_guard_" not in str(refusal.value)


def test_an_account_that_can_write_is_told_from_one_that_cannot(opened, server_dialect, server_for):
    engine = opened(server_dialect)
    reader = f"reader_of_{engine.url.database}"
    with engine.begin() as connection:
        connection.exec_driver_sql(f"CREATE USER {reader}")
        connection.exec_driver_sql(f"GRANT SELECT ON numbers TO {reader}")
    theirs = open_crm_engine(str(engine.url.set(username=reader)))
    assert Database(engine).can_write()
    assert not Database(theirs).can_write()
    assert count(crm_on(theirs, CATALOG)) == 200
    with engine.begin() as connection:
        connection.exec_driver_sql(f"GRANT UPDATE (n) ON numbers TO {reader}")
    assert Database(theirs).can_write()
    theirs.dispose()


def test_a_sqlite_file_is_opened_read_only(opened, new_database):
    assert not Database(opened("sqlite")).can_write()
    assert Database(build(new_database("sqlite"), NUMBERS)).can_write()


def test_the_catalog_names_the_company_and_its_currency(opened, dialect):
    engine = opened(dialect, "CREATE TABLE organisations (id INT, name TEXT)")
    crm = crm_on(engine, Catalog(tables={}, name="Acme", currency="eur"))
    assert crm.organisation("acme") == Organisation("acme", "Acme", "EUR")


@pytest.mark.parametrize("scheme", ["mysql", "mariadb", "postgres", "postgresql", "postgresql+psycopg2"])
def test_an_unreachable_server_is_unavailable_and_its_password_unsaid(scheme):
    crm = crm_on(open_crm_engine(f"{scheme}://sales:hunter2@127.0.0.1:{free_port()}/crm"), CATALOG)
    for ask in (lambda: count(crm), lambda: crm.organisation("acme"), crm.database.can_write):
        with pytest.raises(CrmUnavailable, match="cannot be read") as failure:
            ask()
        assert "hunter2" not in str(failure.value)


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("hunter2", "cannot be read"),
        ("mysql://sales:hunter2@127.0.0.1:port/crm", "cannot be read"),
        ("oracle://sales:hunter2@127.0.0.1/crm", "not supported"),
        ("mysql://sales:hunter2@127.0.0.1", "names no database"),
        ("mysql://sales:a@hunter2@127.0.0.1/crm", "write @ as %40"),
        ("sqlite://", "no SQLite file"),
        ("sqlite:///{folder}/missing.db", "no SQLite file"),
    ],
)
def test_a_bad_url_is_refused_and_creates_nothing(tmp_path, url, reason):
    with pytest.raises(InputRefused, match=reason) as refusal:
        open_crm_engine(url.format(folder=tmp_path))
    assert "hunter2" not in str(refusal.value)
    assert not list(tmp_path.iterdir())


def test_a_file_that_is_no_database_is_unavailable(tmp_path):
    (path := tmp_path / "deals #1?.db").write_text("name,amount\n" * 99)
    url = f"sqlite:///{tmp_path}/deals #1%3F.db"
    with pytest.raises(CrmUnavailable, match="not a database"):
        count(crm_on(open_crm_engine(url), CATALOG))
    assert path.read_text().startswith("name")
