"""What commit 2729bb5 stored opens whole. The files in `released/` are its work: never make them again."""

import asyncio
import json
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

import pytest
from alembic import command
from sqlalchemy import JSON, MetaData, column, create_engine, insert, select, table

from agent.conversation.events import Asker, Question
from agent.core.scope import Scope
from bot.app.assistant import open_assistant
from bot.features.knowledge.library import open_source
from bot.features.updates.feature import abilities
from bot.home import Home
from bot.inbox.store import Inbox
from bot.people.identity import Identities
from bot.people.tokens import Tokens
from bot.refreshing.sources import Sources
from bot.settings import Settings
from bot.state.engines import state_engine
from bot.state.migrations import alembic_config
from bot.turn.feature import Supplies
from bot.turn.store import Turns
from scheduler.delivery.runs import Runs
from scheduler.subscriptions.store import Subscriptions
from tests import company
from tests.bot.operations.killing import back_up, restore

RELEASED = Path(__file__).with_name("released")
FACTS = json.loads((RELEASED / "facts.json").read_text())
THEN = datetime.fromisoformat(FACTS["made_at"])
ANNS_DM = "slack:T0HOME:D00000012::U00000005:1798692371.453788"
WAITING_PROPOSAL = "0a9775eec6c17ef2"

# What a migration rewrites on purpose, by table. The tests below must show that its meaning is kept.
REWRITTEN = {"alembic_version": {"version_num"}, "sources": {"location"}, "import_choices": {"choices"}}


def unpacked(folder):
    with ZipFile(RELEASED / "home.zip") as archive:
        archive.extractall(folder)
    return folder


def opened(folder, **variables):
    quiet = {"SALESCOACH_EMBEDDING_MODEL": "none", "SALESCOACH_RERANK_MODEL": "none"}
    return Home(Settings.of({"SALESCOACH_HOME": str(folder), **quiet, **variables}), lambda: THEN)


def move_to_postgres(state_file, url):
    """Into the released schema, so that every later migration meets these rows there too."""
    source, target, tables = create_engine(f"sqlite:///{state_file}"), state_engine(url), MetaData()
    tables.reflect(source)
    with source.connect() as old, target.begin() as new:
        command.upgrade(alembic_config(new, "state"), "0002")
        for each in tables.sorted_tables:
            kinds = (
                column(c.name, JSON(none_as_null=True) if isinstance(c.type, JSON) else c.type)
                for c in each.c
            )
            if each.name != "alembic_version" and (rows := old.execute(select(each)).mappings().all()):
                new.execute(insert(table(each.name, *kinds)), list(map(dict, rows)))
        new.exec_driver_sql("SELECT setval(oid, 1000) FROM pg_class WHERE relkind = 'S'")
    source.dispose()
    target.dispose()
    state_file.unlink()


@pytest.fixture(params=["home", "backup"])
async def folder(request, tmp_path):
    if request.param == "home":
        return unpacked(tmp_path)
    settings = Settings.of({"SALESCOACH_HOME": str(tmp_path)})
    await asyncio.to_thread(restore, settings, RELEASED / "backup.zip", THEN)
    return tmp_path


def asker(home, name):
    directory = home.directory()
    person = directory.find(name)
    return Asker(person, directory.scope_of(person), directory, company.TODAY, "en", True)


def check_the_records(home):
    directory = home.directory()
    ann, bob = directory.find("Ann Archer"), directory.find("Bob Baker")
    assert (directory.find("Max West").role, directory.find("Cat Carter").active) == ("rep", False)
    assert (directory.find("ivy@example.com").role, ann.phone) == ("admin", "13800000000")
    assert Identities(home.records).links() == {("feishu", "ou_bob"): bob.id}
    assert Tokens(home.records).find(FACTS["tokens"]["revoked"]) is None

    def found(query, name):
        return [hit.source for hit in open_source(home).search(query, asker(home, name), 3).hits]

    assert found("return a pallet", "Ann Archer") == ["returns.md"]
    assert (found("discount floor", "Ann Archer"), found("discount floor", "Ada Admin")) == ([], ["floor.md"])

    [subscription] = Subscriptions(home.state).all(home.org)
    briefing = Runs(home.state).last_sent(subscription)
    assert (subscription.team, briefing.day) == ("East", THEN.date())
    assert briefing.edition and list(Runs(home.state).snoozed(briefing)) == ["c3"]
    assert [each.address(home.vault) for each in Sources(home.real_records, home.vault).all()] == [
        FACTS["url"],
        "/srv",
    ]
    assert len(Inbox(home.records).listed("done")) == 13
    with home.state.connect() as connection:
        turn_ids = connection.exec_driver_sql("SELECT id FROM turns").scalars().all()
    assert len([Turns(home.records).get(each).answer for each in turn_ids]) == 8
    assert {"import", "approve update", "amend people", "revoke token", "ask"} <= {
        each.action for each in home.audit.latest(100)
    }


def test_people_documents_briefings_and_sources_are_as_they_were(folder):
    with closing(opened(folder)) as home:
        check_the_records(home)
    assert (folder / "organisations/acme/.env").read_text() == "SALESCOACH_KEEP_DAYS=30\n"


def test_the_same_records_in_postgresql_are_as_they_were(tmp_path, postgres_url):
    move_to_postgres(unpacked(tmp_path) / "state.db", postgres_url)
    with closing(opened(tmp_path, SALESCOACH_STATE_URL=postgres_url)) as home:
        check_the_records(home)


def test_tokens_and_sessions_still_open_an_upgraded_home(tmp_path):
    with closing(opened(unpacked(tmp_path))) as home:
        holders = [Tokens(home.records).find(FACTS["tokens"][name]).person_id for name in ("kept", "session")]
        assert [home.directory().get(each).name for each in holders] == ["Ann Archer", "Mia East"]


@pytest.mark.quick
async def test_a_thread_goes_on_with_its_history_its_memories_and_its_waiting_change(folder, model):
    with closing(opened(folder, **model.settings())) as home:
        ann = asker(home, "Ann Archer")
        [updates] = await abilities(Supplies(home, None, None, None))
        decision = updates.approvals.decide("approve", WAITING_PROPOSAL, ann.person.id, company.TODAY, "here")
        assert (decision.refusal, decision.proposal.status) == (None, "applied")
        amounts = "SELECT amount FROM opportunities WHERE id IN ('d2', 'd3', 'd5') ORDER BY id"
        rows = home.crm.query(amounts, Scope.whole(home.org), company.TODAY).rows
        assert [amount for (amount,) in rows] == [49, 7400, 8300]

        model.will("About pears.")
        async with open_assistant(home) as assistant:
            answer = await assistant.ask(Question("new", ANNS_DM, "ponder pears", at=THEN), ann)
            remembered = await assistant.ask(
                Question("newer", ANNS_DM, "what do you remember?", at=THEN), ann
            )
        assert answer.text == "About pears."
        assert "About apples." in model.saw(-1)
        assert "marmalade" in remembered.text


@pytest.mark.parametrize("database", ["state.db", "crm.db"])
def test_no_migration_loses_a_row_or_changes_a_value_by_accident(tmp_path, database):
    before, after = unpacked(tmp_path / "before"), unpacked(tmp_path / "after")
    opened(after).close()
    with (
        closing(sqlite3.connect(before / database)) as old,
        closing(sqlite3.connect(after / database)) as new,
    ):
        for (name,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            columns = {each for _, each, *_ in old.execute(f"PRAGMA table_info({name})")}
            kept = ["1", *(f'{name}."{each}"' for each in columns - REWRITTEN.get(name, set()))]
            rows = f"SELECT {', '.join(kept)} FROM {name}"
            assert set(old.execute(rows)) <= set(new.execute(rows)), name


def test_a_stored_password_is_sealed_and_stays_in_no_file_or_later_backup(folder):
    with closing(opened(folder)) as home:
        back_up(home, folder / "later.zip")
        with ZipFile(folder / "later.zip") as archive:
            archive.extractall(folder / "later")
        holding = [path for path in folder.rglob("*") if path.is_file() and b"made-up-" in path.read_bytes()]
    assert holding == []
