"""No restore brings back what was taken away, or loses an audit entry, wherever it is killed."""

import asyncio
import itertools
import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from zipfile import ZipFile

import pytest
from sqlalchemy import insert, select, update
from typer.testing import CliRunner

from adapters.chat.messages import Place
from agent.abilities.memory.store import Memories
from agent.core.errors import InputRefused
from agent.core.tables import exchanges
from agent.crm import schema
from bot.cli import app
from bot.features.knowledge.library import open_library
from bot.features.updates.feature import open_approvals
from bot.home import Home
from bot.operations import checkpoints
from bot.people.audience import Audiences
from bot.people.identity import Identities
from bot.people.tokens import Tokens
from bot.refreshing.sources import Sources
from bot.state.engines import state_engine
from bot.state.records import system_clock
from bot.state.tables import audit, bindings
from tests import company
from tests.bot.operations.killing import back_up, killed_at, restore
from tests.bot.operations.test_backups import settings
from tests.bot.operations.test_released_records import (
    FACTS,
    THEN,
    WAITING_PROPOSAL,
    move_to_postgres,
    opened,
    unpacked,
)

CALL = "call-3020e3ccf6"


def salescoach(folder, *commands):
    environment = {"SALESCOACH_HOME": str(folder), "SALESCOACH_EMBEDDING_MODEL": "none"}
    for command in commands:
        done = CliRunner().invoke(app, command, env=environment, catch_exceptions=False)
        assert done.exit_code == 0, done.output
    return done.output


def change(home, table, key, **values):
    with home.built_in.begin() as connection:
        connection.execute(update(table).filter_by(id=key).values(values))


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """A home in full use, its backup, and the home after much was taken away and an import went wrong."""
    folder = tmp_path_factory.mktemp("history")
    own = unpacked(folder / "home")
    (own / "risk.yml").write_text("{}")
    with closing(opened(own)) as home:
        back_up(home, folder / "backup.zip")
        ann = Memories(home.state, home.org, "ann")
        ann.forget(ann.of_kind("preference"), "a thread")
        with home.state.connect() as connection:
            chat = connection.scalar(select(bindings.c.chat))
        Audiences(home.records, home.settings.private_answers).unbind(
            Place(*chat.split(":")[:3]), home.directory().get("mia")
        )
        Tokens(home.records).revoke(Tokens(home.records).find(FACTS["tokens"]["session"]), "console")
        open_approvals(home).decide("approve", WAITING_PROPOSAL, "ann", company.TODAY, "here")
        change(home, schema.people, "hana", role="rep")
        change(home, schema.people, "ann", manager_id="max")
        change(home, schema.opportunities, "d1", amount=0)
    salescoach(
        own,
        "token revoke 'Ann Archer'",
        "people set 'Ada Admin' --role rep",
        "people deactivate 'Ivy Tech'",
        "people unlink 'Bob Baker'",
        "people erase 'Bob Baker'",
        "knowledge remove floor.md",
        "knowledge limit general East",
        f"calls remove {CALL}",
        "sources remove /srv",
    )
    (own / "risk.yml").write_text("# changed since")
    return folder


@pytest.fixture
def folder(history, tmp_path):
    return shutil.copytree(history / "home", tmp_path / "home")


def log_of(home):
    with home.state.connect() as connection:
        return Counter(connection.execute(select(*audit.c["at", "action"])).all())


def scalars(engine, sql):
    with engine.connect() as connection:
        return connection.exec_driver_sql(sql).scalars().all()


def check_nothing_is_back(home):
    people, library = home.directory(), open_library(home)
    assert [Tokens(home.records).find(secret) for secret in FACTS["tokens"].values()] == [None] * 3
    assert [people.get(each).role for each in ("ada", "hana", "max")] == ["rep"] * 3
    assert not (people.find("Ivy Tech").active or people.get("cat").active)
    assert "ann" not in people.scope_of(people.get("mia")).owners
    assert Identities(home.records).links() == {}
    assert scalars(home.state, "SELECT chat FROM bindings") == []
    assert [each.name for each in library.documents()] == ["returns.md"]
    assert library.limits()[home.org, "general"] == ["East"]
    assert "marmalade" not in str(scalars(home.state, "SELECT text FROM memories"))
    assert "bob" not in scalars(home.state, "SELECT person_id FROM exchanges")
    assert "What's my pipeline" not in str(scalars(home.state, "SELECT detail FROM audit"))
    assert scalars(home.built_in, "SELECT text FROM transcripts") == []
    assert [each.address(home.vault) for each in Sources(home.real_records, home.vault).all()] == [
        FACTS["url"]
    ]


async def stored_checkpoints(home):
    with home.state.connect() as connection:
        pointers = connection.execute(select(*exchanges.c["thread", "checkpoint_id"])).all()
    async with home.checkpoints() as saver:
        return [bool(await checkpoints.read(saver, *each)) for each in pointers if each.checkpoint_id]


def check_it_is_restored(home, log):
    check_nothing_is_back(home)
    assert log <= log_of(home)
    assert scalars(home.built_in, "SELECT amount FROM opportunities WHERE id = 'd1'") == [1111]
    assert (home.folder / "risk.yml").read_text() == "{}"
    assert asyncio.run(stored_checkpoints(home)) == [True] * 3


def damage(path):
    """The page of one index, so that the audit log can still be read."""
    with closing(sqlite3.connect(path)) as database:
        [(page,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'outbox_by_cause'")
        [(size,)] = database.execute("PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"torn" * 100)


def emptied(url):
    with (engine := state_engine(url)).begin() as connection:
        connection.exec_driver_sql(
            "DROP SCHEMA IF EXISTS public, salescoach_crm CASCADE; CREATE SCHEMA public"
        )
    engine.dispose()
    return url


@pytest.mark.timeout(900)  # two restores for each of its steps
@pytest.mark.parametrize("state", ["sound", "damaged", "moving to postgres"])
def test_a_restore_killed_at_any_step_widens_nothing_and_is_finished_by_the_next(
    history, tmp_path, state, request
):
    with closing(opened(shutil.copytree(history / "home", tmp_path / "start"))) as home:
        log = log_of(home)
    refusals = 0
    for step in itertools.count(1):
        folder, variables = shutil.copytree(history / "home", tmp_path / str(step)), {}
        if state == "damaged":
            damage(folder / "state.db")
        elif state != "sound":
            variables = {"SALESCOACH_STATE_URL": emptied(request.getfixturevalue("postgres_url"))}
        arguments = settings(folder, **variables), history / "backup.zip", THEN
        was_killed = killed_at(step, folder, restore, *arguments, replace=True)
        if was_killed:
            try:
                with closing(opened(folder)) as home:
                    check_nothing_is_back(home)
            except InputRefused as refusal:
                assert "cut short" in str(refusal)
                refusals += 1
            restore(*arguments, replace=True)
        with closing(opened(folder, **variables)) as home:
            check_it_is_restored(home, log)
        if not was_killed:
            break
    assert 5 < refusals < step


def test_what_was_said_and_approved_since_the_backup_stays(history, folder):
    token = salescoach(folder, "token create 'Mia East'").splitlines()[0]
    done = restore(settings(folder), history / "backup.zip", THEN, replace=True)
    with closing(opened(folder)) as home:
        assert Tokens(home.records).find(token)
        assert scalars(home.built_in, "SELECT amount FROM opportunities WHERE id = 'd3'") == [7400]
        undoing = open_approvals(home).decide("undo", WAITING_PROPOSAL, "ann", company.TODAY, "here")
        assert undoing.proposal.status == "undone"
        assert scalars(home.built_in, "SELECT amount FROM opportunities WHERE id = 'd3'") == [7300]
    assert (done.kept_state, done.lost_changes, done.set_aside) == (True, 0, 0)


def test_a_change_undone_since_stays_undone_and_one_with_no_record_is_reported(tmp_path):
    with closing(opened(folder := unpacked(tmp_path / "home"))) as home:
        change(home, schema.opportunities, "d3", id="not yet imported")
        back_up(home, tmp_path / "backup.zip")
        change(home, schema.opportunities, "not yet imported", id="d3")
        for action, proposal in (("undo", "94965f83b1c58ffc"), ("approve", WAITING_PROPOSAL)):
            assert not open_approvals(home).decide(action, proposal, "ann", company.TODAY, "here").refusal
    assert restore(settings(folder), tmp_path / "backup.zip", THEN, replace=True).lost_changes == 1
    with closing(opened(folder)) as home:
        assert scalars(home.built_in, "SELECT amount FROM opportunities WHERE id = 'd2'") == [7100]


def test_records_in_postgresql_stay_when_the_home_is_lost(history, tmp_path, postgres_url):
    move_to_postgres(unpacked(tmp_path / "lost") / "state.db", postgres_url)
    with closing(opened(tmp_path / "lost", SALESCOACH_STATE_URL=postgres_url)) as home:
        Tokens(home.records).revoke(Tokens(home.records).find(FACTS["tokens"]["session"]), "console")
    new = settings(tmp_path / "new", SALESCOACH_STATE_URL=postgres_url)
    assert restore(new, history / "backup.zip", THEN, replace=True).kept_state
    with closing(Home(new, lambda: THEN)) as home:
        assert [bool(Tokens(home.records).find(FACTS["tokens"][name])) for name in ("kept", "session")] == [
            True,
            False,
        ]
        assert asyncio.run(stored_checkpoints(home)) == [True] * 3
    assert (tmp_path / "new/organisations/acme/.env").exists()


def test_an_empty_state_that_was_used_by_mistake_gives_way_and_keeps_its_withdrawals(history, folder):
    (folder / "state.db").unlink()
    with pytest.raises(InputRefused, match=r"state\.db is missing"):
        opened(folder)
    (folder / "state.db").touch()
    salescoach(folder, "people deactivate 'Mia East'")
    assert not restore(settings(folder), history / "backup.zip", THEN, replace=True).kept_state
    with closing(opened(folder)) as home:
        people = home.directory()
        assert (people.get("mia").active, people.get("cat").active, people.get("max").role) == (
            False,
            False,
            "rep",
        )
        assert (Tokens(home.records).all(), len(open_library(home).documents())) == ([], 2)


def test_records_that_a_restore_replaced_come_back_from_their_own_backup(history, tmp_path):
    with closing(opened(other := tmp_path / "other")) as home:
        company.fill(home.built_in)
        Identities(home.records).link("slack", "U9", home.directory().get("cat"))
        back_up(home, tmp_path / "other.zip")
    for backup in (history / "backup.zip", tmp_path / "other.zip"):
        assert not restore(settings(other), backup, system_clock(), replace=True).kept_state
    with closing(opened(other)) as home:
        assert Identities(home.records).links() == {("slack", "U9"): "cat"}
        assert {"link", "approve update", "restore"} <= {action for _, action in log_of(home)}


def test_an_import_that_was_killed_before_its_audit_entry_has_one_after_a_restore(history, folder):
    entry = {"at": THEN.isoformat(), "person": None, "place": "a killed import", "detail": {"id": "i1"}}
    with closing(opened(folder)) as home, home.built_in.begin() as connection:
        connection.execute(insert(schema.unaudited_imports).values((home.org, "i1", json.dumps(entry))))
    restore(settings(folder), history / "backup.zip", THEN, replace=True)
    with closing(opened(folder)) as home:
        assert scalars(home.state, "SELECT place FROM audit").count("a killed import") == 1


def test_files_that_say_what_may_be_seen_are_not_rolled_back(history, folder):
    (own := folder / "organisations/acme/.env").write_text("SALESCOACH_PRIVATE_ANSWERS=true\n")
    said = salescoach(folder, f"restore {history / 'backup.zip'} --replace")
    assert "left as they are: organisations/acme/.env" in said and "Put back: risk.yml" in said
    assert "PRIVATE_ANSWERS" in own.read_text()
    assert [path.read_text() for path in folder.glob("replaced-*/risk.yml")] == ["# changed since"]


def test_a_backup_holds_no_key_and_says_which_sources_need_it(history, tmp_path):
    with ZipFile(history / "backup.zip") as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
    assert (history / "home/secret.key").read_bytes().strip() not in everything
    said = salescoach(tmp_path, f"restore {history / 'backup.zip'}")
    assert "secret.key from the old home: https://crm.example.com/…/deals.csv" in said
    shutil.copy(history / "home/secret.key", tmp_path)
    with closing(opened(tmp_path)) as home:
        assert Sources(home.real_records, home.vault).all()[0].address(home.vault) == FACTS["url"]


def test_a_field_that_was_hidden_after_the_backup_stays_hidden(tmp_path):
    (deals := tmp_path / "deals.csv").write_text("Deal,Owner,Stage,Amount,Margin\nFleet,Ann,Won,10,4\n")
    own, file = tmp_path / "home", tmp_path / "backup.zip"
    salescoach(own, ["import", str(deals)], ["backup", str(file)], ["fields", "hide", "margin"])
    listed = salescoach(own, ["restore", str(file), "--replace"], ["fields", "--json"])
    assert [(each["name"], each["hidden"]) for each in json.loads(listed)["fields"]] == [("margin", True)]


def test_a_field_that_an_import_hid_after_the_backup_stays_hidden_unless_it_was_allowed(tmp_path):
    header, deals = "Deal,Owner,Stage,Amount,Remark,Hint,Plan", tmp_path / "deals.csv"
    own, file = tmp_path / "home", tmp_path / "backup.zip"
    deals.write_text(f"{header}\nFleet,Ann,Won,10,soon,soon,soon\n")
    salescoach(own, ["import", str(deals)], ["backup", str(file)])
    deals.write_text(f"{header}\nFleet,Ann,Won,10,password: x,password: y,later\n")
    salescoach(own, ["import", str(deals)], ["fields", "allow", "hint"])
    listed = salescoach(own, ["restore", str(file), "--replace"], ["fields", "--json"])
    hidden = {each["name"]: each["hidden"] for each in json.loads(listed)["fields"]}
    assert hidden == {"remark": True, "hint": False, "plan": False}
