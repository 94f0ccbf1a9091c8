"""The built-in CRM on PostgreSQL, shared by homes that stand for machines."""

import random
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import UTC, datetime

import pytest
from sqlalchemy import delete, select, text, update

from agent.core.errors import InputRefused
from agent.core.rows import commit, fetch
from agent.crm import schema
from agent.crm.importing.store import open_store
from bot.home import Home
from bot.operations.inspection import has_rows
from bot.refreshing.importing import Request, run_import
from bot.refreshing.options import Options
from bot.settings import Settings
from bot.state import working_copy
from bot.state.engines import opened
from bot.state.schema import tables_of
from tests import company
from tests.command_line import CommandLine

NOW = datetime(2026, 3, 2, 9, tzinfo=UTC)
HEADER = "Opportunity ID,Opportunity Name,Account Name,Owner,Stage,Amount,Close Date,ARR,区域分组"


@pytest.fixture
def machine(tmp_path, postgres_url):
    with ExitStack() as homes:

        def start(name, url=postgres_url):
            variables = {"SALESCOACH_HOME": str(tmp_path / name), "SALESCOACH_STATE_URL": url}
            return homes.enter_context(closing(Home(Settings.of(variables), lambda: NOW)))

        yield start


def load(home, *rows, **options):
    (path := home.folder / "deals.csv").write_text("\n".join([HEADER, *rows]))
    return run_import(home, Request("default", (path,), Options(**options), "test"))


def deal(number, stage="Proposal", amount=100, owner="Ann Archer"):
    return (
        f"D{number},Deal {number},Customer {number % 3},{owner},{stage},{amount},2026-03-20,{amount / 8},华东"
    )


def seen(home, sql, person="Ann Archer"):
    directory = home.directory()
    return home.crm.read(sql, directory.scope_of(directory.find(person)), NOW.date()).rows


def everything(engine):
    return {each.name: sorted(map(repr, fetch(engine, select(each)))) for each in tables_of("crm")}


def test_what_one_machine_imports_another_answers_from(machine):
    first, second = machine("first"), machine("second")
    load(first, deal(1, amount=80), deal(2, amount=160), deal(3, owner="Bob Baker"))
    assert seen(second, "SELECT SUM(amount), SUM(arr) FROM opportunities") == ((240, 30),)
    assert list(second.folder.glob("crm-copy-*")) == []

    report = load(second, deal(1, "Closed Won", 80))
    assert (report.sheets[0].added, report.sheets[0].updated) == (0, 1)
    changes = "SELECT old_value, new_value FROM opportunity_changes WHERE field = 'stage'"
    assert seen(first, changes) == (("Proposal", "Closed Won"),)


def test_a_dry_run_and_a_refused_import_publish_nothing(machine):
    home = machine("first")
    load(home, deal(1))
    before = everything(home.built_in)
    load(home, deal(2), dry_run=True)
    with pytest.raises(InputRefused):
        load(home, deal(3), deal(3, amount=7))
    assert everything(home.built_in) == before


def test_questions_are_answered_from_the_earlier_rows_while_a_writer_works(machine):
    writer, reader = machine("first"), machine("second")
    load(writer, deal(1))
    with open_store(writer.built_in, "default") as store, store.transaction(keep=True):
        store.update("opportunities", "D1", {"amount": 5})
        assert seen(reader, "SELECT amount FROM opportunities") == ((100,),)
    assert seen(reader, "SELECT amount FROM opportunities") == ((5,),)


def test_writers_on_several_machines_lose_nothing(machine):
    homes = [machine(name) for name in "abc"]
    load(homes[0], deal(1, amount=1))

    def add_one(home):
        with open_store(home.built_in, "default") as store, store.transaction(keep=True):
            store.update("opportunities", "D1", {"amount": store.record("opportunities", "D1")["amount"] + 1})

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(add_one, homes * 6))
    assert seen(homes[1], "SELECT amount FROM opportunities") == ((19,),)


def test_after_any_mishaps_a_working_copy_is_what_the_server_has(machine, monkeypatch):
    chance, homes = random.Random(5), [machine("first"), machine("second")]
    load(homes[0], *map(deal, range(6)))
    deals, publish = schema.opportunities, working_copy._publish

    def die_once_published(home):
        with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):
            patched.setattr(working_copy, "_publish", lambda *both: (publish(*both), 1 / 0))
            load(home, deal(chance.randrange(9), amount=chance.randrange(1, 99)))

    def lose_the_file(home):
        for path in home.folder.glob("crm-copy-*"):
            path.unlink()

    def rewrite_the_past(home):
        commit(home.built_in, text("UPDATE row_changes SET at = at - interval '8 days'"))

    steps = [
        lambda home: load(home, deal(chance.randrange(9), "Negotiation", chance.randrange(1, 99))),
        lambda home: commit(home.built_in, update(deals).values(next_step=str(chance.random()))),
        lambda home: commit(home.built_in, delete(deals).filter_by(id=f"D{chance.randrange(9)}")),
        die_once_published,
        lose_the_file,
        rewrite_the_past,
    ]
    for step in chance.sample(steps * 3, 18):
        step(chance.choice(homes))
        home = chance.choice(homes)
        with open_store(home.built_in, "default"), opened(next(home.folder.glob("crm-copy-*.db"))) as copy:
            assert everything(copy) == everything(home.built_in)


def test_a_homes_file_moves_to_the_server_whole_and_leaves_other_organisations(tmp_path, machine):
    with closing(Home(Settings(home=tmp_path / "first"), lambda: NOW)) as alone:
        load(alone, deal(1), deal(2, "Closed Lost"))
        ours = everything(alone.built_in)
        company.fill(alone.built_in, "elsewhere")
    (tmp_path / "first" / "state.db").unlink()  # as in a release that kept only the state on the server

    assert everything(machine("first").built_in) == ours
    with opened(tmp_path / "first" / "crm.db") as file:
        assert {row.org for row in fetch(file, select(schema.opportunities))} == {"elsewhere"}


def test_a_machines_own_file_never_overwrites_the_shared_copy(tmp_path, machine):
    load(machine("first"), deal(1))
    with closing(Home(Settings(home=tmp_path / "late"), lambda: NOW)) as alone:
        load(alone, deal(2))
    assert seen(machine("late"), "SELECT id FROM opportunities") == (("D1",),)
    with opened(tmp_path / "late" / "crm.db") as file:
        assert has_rows(file, "crm")


def test_a_user_who_may_not_create_the_schema_is_told_what_to_run(machine, server_for, postgres_url):
    server = server_for("postgres")
    database = postgres_url.rpartition("/")[2]
    server.execute(f"CREATE ROLE {database}_user LOGIN")
    as_owner = type(server)(server.url.set(database=database))
    as_owner.execute(f"GRANT CREATE ON SCHEMA public TO {database}_user")
    url = postgres_url.replace("postgres@", f"{database}_user@")
    with pytest.raises(InputRefused, match="permission denied") as refusal:
        machine("first", url)
    as_owner.execute(str(refusal.value).split("`")[1])
    assert load(machine("first", url), deal(1)).rows == 1


def test_the_demo_answers_the_same_from_the_server(tmp_path, postgres_url):
    answers = []
    for name, variables in (("file", {}), ("server", {"SALESCOACH_STATE_URL": postgres_url})):
        (tmp_path / name).mkdir()
        salescoach = CommandLine(tmp_path / name)
        salescoach.environment |= variables
        answers.append(re.sub(r"\S+\.png", "a chart", salescoach("demo").stdout))
    assert "Made-up demo data" in answers[0]
    assert answers[0] == answers[1]
