"""What the guard costs: guarded queries against the same queries filtered by hand, as a Markdown table.

    python -m benchmarks.guard [--rows 1000000] [sqlite] [postgres] [mysql]

The servers are started as the tests start them. A guarded time includes parsing and scoping the
query. The budget is 1.2 times the time by hand, plus 5 ms; fenced queries are listed apart.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from sqlalchemy import Engine, MetaData, String, Text, create_engine, text
from sqlalchemy.schema import CreateTable

from agent.core.scope import Scope
from agent.crm import schema
from tests.agent.crm.guard.world import TODAY, bag, crm_on, plain
from tests.servers import DIALECTS, SERVERS

REPS, CUSTOMERS = 500, 20_000
SCOPES = {
    "rep": Scope.of("acme", "rep-7"),
    "manager of 25": Scope.of("acme", *(f"rep-{number}" for number in range(25))),
    "admin": Scope.whole("acme"),
}
# {mine} is where a person would write the filter by hand.
QUERIES = {
    "lookup": "SELECT name, amount FROM opportunities o WHERE {mine} id = 'deal-1007'",
    "list": """
        SELECT name, amount FROM opportunities o WHERE {mine} status = 'open'
        ORDER BY amount DESC, id LIMIT 20""",
    "total": """
        SELECT status, COUNT(*), SUM(amount) FROM opportunities o WHERE {mine} closed_on >= '2025-01-01'
        GROUP BY status""",
    "list with customers": """
        SELECT o.name, c.name FROM opportunities o LEFT JOIN customers c ON {theirs} c.id = o.customer_id
        WHERE {mine} o.status = 'open' ORDER BY o.amount DESC, o.id LIMIT 20""",
    "lookup that can fail": """
        SELECT name FROM opportunities o WHERE {mine} id = 'deal-1007' AND ABS(amount) >= 0""",
    "total that can fail": "SELECT COUNT(*) FROM opportunities o WHERE {mine} ABS(amount - 5000) < 100",
}
HEADER = """| Database | Query | Asker | By hand, ms | Guarded, ms | Budget, ms | Within |
|---|---|---|--:|--:|--:|---|"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dialects", nargs="*", default=DIALECTS)
    parser.add_argument("--rows", type=int, default=1_000_000)
    options = parser.parse_args()
    lines: dict[bool, list[str]] = {False: [], True: []}
    for dialect in options.dialects:
        with database(dialect) as engine:
            fill(engine, dialect, options.rows)
            for fenced, line in measure(engine, dialect):
                lines[fenced].append(line)
    print(f"{options.rows:,} opportunities, {REPS} reps. Medians.", "", HEADER, *lines[False], sep="\n")
    print("", "Fenced:", "", HEADER, *lines[True], sep="\n")


@contextmanager
def database(dialect: str) -> Iterator[Engine]:
    if dialect == "sqlite":
        with tempfile.TemporaryDirectory() as folder:
            yield create_engine(f"sqlite:///{folder}/crm.db")
    else:
        with SERVERS[dialect]() as server:
            engine = create_engine(server.new_database())
            yield engine
            engine.dispose()


def fill(engine: Engine, dialect: str, rows: int) -> None:
    """The built-in tables with their indexes, filled by the database itself."""

    def named(prefix: str, number: str) -> str:
        return f"'{prefix}-' || ({number})" if dialect == "sqlite" else f"CONCAT('{prefix}-', {number})"

    digits = "(" + " UNION ALL ".join(f"SELECT {digit} AS d" for digit in range(10)) + ")"
    places = range(len(str(max(rows, CUSTOMERS) - 1)))
    numbers = "(SELECT {} AS n FROM {}) AS numbers".format(
        " + ".join(f"d{place}.d * {10**place}" for place in places),
        ", ".join(f"{digits} AS d{place}" for place in places),
    )
    day = "CASE WHEN n % 7 < 3 THEN {0} '2025-02-01' ELSE {0} '2024-02-01' END".format(
        "" if dialect == "sqlite" else "DATE"
    )
    statements = [
        f"""INSERT INTO customers (org, id, name, owner_id)
        SELECT 'acme', {named("firm", "n")}, {named("Firm", "n")}, {named("rep", f"n % {REPS}")}
        FROM {numbers} WHERE n < {CUSTOMERS}""",
        f"""INSERT INTO opportunities (org, id, name, customer_id, owner_id, status, amount, closed_on)
        SELECT 'acme', {named("deal", "n")}, {named("Deal", "n")}, {named("firm", f"n % {CUSTOMERS}")},
            {named("rep", f"n % {REPS}")}, CASE n % 3 WHEN 0 THEN 'open' WHEN 1 THEN 'won' ELSE 'lost' END,
            n * 31 % 9973, {day}
        FROM {numbers} WHERE n < {rows} ORDER BY 2""",
    ]
    tables = [table.to_metadata(MetaData()) for table in (schema.customers, schema.opportunities)]
    with engine.begin() as connection:
        if dialect == "mysql":
            connection.exec_driver_sql("SET GLOBAL innodb_buffer_pool_size = 1073741824")
        for table, statement in zip(tables, statements, strict=True):
            for column in table.c:
                column.type = String(40) if isinstance(column.type, Text) else column.type
            connection.execute(CreateTable(table))
            connection.execute(text(statement))
            for index in table.indexes:
                index.create(connection)
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        analyse = {
            "sqlite": "ANALYZE",
            "postgres": "VACUUM ANALYZE",
            "mysql": "ANALYZE TABLE customers, opportunities",
        }
        connection.exec_driver_sql(analyse[dialect])


def measure(engine: Engine, dialect: str) -> Iterator[tuple[bool, str]]:
    crm = crm_on(engine, seconds=120)
    for name, template in QUERIES.items():
        for asker, scope in SCOPES.items():
            owners = ", ".join(f"'{owner}'" for owner in sorted(scope.owners or ()))
            mine = "o.org = 'acme' AND o.retired_on IS NULL AND" + (
                f" o.owner_id IN ({owners}) AND" if owners else ""
            )
            by_hand = template.format(mine=mine, theirs="c.org = 'acme' AND c.retired_on IS NULL AND")
            sql = template.format(mine="", theirs="")
            assert bag(crm.query(sql, scope, TODAY).rows) == bag(plain(engine, by_hand)), sql
            hand, guarded = medians(partial(plain, engine, by_hand), partial(crm.query, sql, scope, TODAY))
            budget = 1.2 * hand + 5
            figures = f"{hand:.1f} | {guarded:.1f} | {budget:.1f} | {'yes' if guarded <= budget else 'no'}"
            yield crm.check(sql, scope, TODAY).fenced, f"| {dialect} | {name} | {asker} | {figures} |"


def medians(*runs: Callable[[], object]) -> list[float]:
    """In milliseconds. The runs take turns, so that a busy moment slows them alike."""
    times: list[list[float]] = [[] for _ in runs]
    while len(times[0]) < 3 or (len(times[0]) < 41 and sum(map(sum, times)) < 2_000):
        for run, taken in zip(runs, times, strict=True):
            start = time.perf_counter()
            run()
            taken.append((time.perf_counter() - start) * 1000)
    return [statistics.median(taken) for taken in times]


if __name__ == "__main__":
    main()
