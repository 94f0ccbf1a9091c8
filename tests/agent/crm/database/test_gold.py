"""The guard does not get in the way: public gold queries return the same rows with it as without."""

import csv
from collections import defaultdict
from datetime import datetime

import pytest
from psycopg.types.string import TextLoader

from agent.core.errors import QueryRefused
from agent.core.scope import Scope
from agent.crm.catalog import Catalog
from agent.crm.catalog.relevance import relevant_tables
from agent.crm.database import Database
from agent.crm.own_database.draft import draft_catalog
from agent.crm.own_database.structure import read_tables
from tests.agent.crm.guard.world import TODAY, bag, crm_on, plain

# docs/develop/testing.md lists these too.
REFUSED = {
    "What is the ratio of publications to authors in the database?": "The join with author has no condition",
    "What is the ratio of the altitude of 'Mount Everest' to the altitude of 'Dhaulagiri'? "
    "Match strings exactly": "The join with dhaulagiri has no condition",
}


@pytest.fixture(scope="module")
def gold(public_data, new_database):
    """For each database: its engine, a catalog that opens all of it, and its questions."""
    questions = defaultdict(list)
    with (public_data / "gold-sql" / "queries.csv").open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines):
            questions[row["database"]].append(row)
    databases = {}
    for name in questions:
        engine, schema = new_database("postgres"), "consumer_div" if name == "ewallet" else None
        with engine.begin() as connection:
            dump = (public_data / "gold-sql" / f"{name}.sql").read_text("utf-8")
            connection.connection.cursor().execute(dump)
        engine.dispose()  # a dump may change its session's settings
        tables = {
            table.name: {
                "source": f"{schema}.{table.name}" if schema else None,
                "visible": {"shared": True},
                "filter": "1 = 1",  # so that there is something to fence
                "key": table.key,
                "columns": {column.name: {"type": column.kind} for column in table.columns},
            }
            for table in read_tables(Database(engine), schema).values()
        }
        databases[name] = engine, Catalog(tables=tables), questions[name]
    return databases


def unguarded(engine, sql):
    """With intervals and times spelt as a Result spells them."""
    with engine.connect() as connection:
        cursor = connection.connection.cursor()
        cursor.adapters.register_loader("interval", TextLoader)
        rows = cursor.execute(sql).fetchall()
    return [
        [cell.replace(tzinfo=None) if isinstance(cell, datetime) else cell for cell in row] for row in rows
    ]


def test_99_in_100_gold_queries_pass_and_return_the_same_rows(gold):
    refused, differing, total = {}, [], 0
    for engine, catalog, questions in gold.values():
        crm = crm_on(engine, catalog)
        for question in questions:
            total += 1
            [(today,)] = plain(engine, "SELECT CURRENT_DATE")
            try:
                result = crm.query(question["query"], Scope.whole("gold"), today)
            except QueryRefused as refusal:
                refused[question["question"]] = str(refusal).partition(".")[0]
                continue
            if bag(result.rows) != bag(unguarded(engine, question["query"])):
                differing.append(question["query"])
    assert (refused, differing) == (REFUSED, [])
    assert len(refused) <= 0.01 * total and total == 314


def test_a_catalog_can_be_drafted_for_each_database(gold):
    for name, (engine, catalog, _) in gold.items():
        draft = draft_catalog(Database(engine), "consumer_div" if name == "ewallet" else None)
        assert len(draft.catalog.tables) == len(catalog.tables)


def test_the_tables_that_a_question_needs_are_mostly_among_the_relevant_ones(gold):
    """All eleven databases as one catalog, with no descriptions and no joins to help."""
    tables = {
        f"{name}_{n}": table
        for n, (_, catalog, _) in enumerate(gold.values())
        for name, table in catalog.tables.items()
    }
    merged, needed, found = Catalog(tables=tables), 0, 0
    for n, (engine, catalog, questions) in enumerate(gold.values()):
        crm = crm_on(engine, catalog)
        for question in (each for each in questions if each["question"] not in REFUSED):
            used = {f"{name}_{n}" for name in crm.check(question["query"], Scope.whole("gold"), TODAY).tables}
            needed += len(used)
            found += len(used.intersection(relevant_tables(merged, question["question"])))
    assert len(tables) > 100
    assert found / needed > 0.8
