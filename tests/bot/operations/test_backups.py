"""`backup` and `restore`, between SQLite and PostgreSQL in each direction."""

import asyncio
import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, time, timedelta
from threading import Event, Thread
from zipfile import ZipFile

import pytest
from alembic import command
from sqlalchemy import insert, select

from adapters.chat.messages import Account, Incoming, Place
from agent.core.errors import InputRefused
from bot.app.startup import enlist
from bot.home import Home
from bot.inbox.store import Inbox
from bot.people.tokens import Tokens
from bot.settings import Settings
from bot.state.engines import opened
from bot.state.migrations import alembic_config
from bot.state.records import system_clock
from bot.state.schema import tables_of
from bot.state.tables import announcements, bindings
from scheduler.subscriptions.schedule import Schedule
from scheduler.subscriptions.store import Subscription, Subscriptions
from tests import company
from tests.bot.features.updates.test_updates_in_chat import PUSH, amount, card_for
from tests.bot.operations.killing import back_up, restore
from tests.command_line import CommandLine
from tests.standins.model import sql

DM, ANN = Place("slack", "T", "D", direct=True), Account("slack", "T", "U")


def settings(folder, **variables):
    return Settings.of({"SALESCOACH_HOME": str(folder), **variables})


def contents(home):
    with home.state.connect() as connection:
        return {
            table.name: sorted(map(repr, connection.execute(select(table))))
            for table in tables_of("state")
            if table.name not in ("workers", "news")
        }


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def altered(backup, changes):
    copy = backup.with_name("altered.zip")
    with ZipFile(backup) as old, ZipFile(copy, "w") as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | changes).items():
            if content is not None:
                new.writestr(name, content)
    return copy


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("backup")
    with closing(Home(settings(folder / "home"))) as home:
        company.fill(home.built_in)
        home.audit.record(None, "erase", "here")
        back_up(home, folder / "backup.zip")
    return folder / "backup.zip"


@pytest.mark.parametrize("target", ["sqlite", "postgres"])
@pytest.mark.quick
async def test_a_conversation_and_its_approval_carry_on_after_a_restore(
    office, records, target, server_for, tmp_path
):
    await office.start(model=True, **records)
    office.model.will(sql("SELECT name FROM customers"), "About apples.")
    await office.ask(office.ann, "ponder apples")
    card = await card_for(office, office.ann, PUSH, then="draft the email")
    await asyncio.to_thread(back_up, office.home, tmp_path / "backup.zip")
    before = contents(office.home)
    await office.stop()

    url = str(server_for("postgres").new_database()) if target == "postgres" else ""
    moved = {"SALESCOACH_HOME": str(tmp_path / "new"), "SALESCOACH_STATE_URL": url}
    await asyncio.to_thread(restore, Settings.of(moved), tmp_path / "backup.zip", system_clock())
    await office.start(**moved)
    after = contents(office.home)
    [added] = set(after.pop("audit")) - set(logged := before.pop("audit"))
    assert after == before and "'restore'" in added
    assert len(office.home.audit.latest(99)) == len(logged) + 1

    office.model.will("Here is the email.")
    await office.press(office.ann, card, "Approve")
    assert "Here is the email." in office.direct_messages(office.ann)[-1].text
    assert amount(office) == 49
    assert [each["role"] for each in office.model.requests[-1]["messages"][-2:]] == ["tool", "user"]
    assert "About apples." in office.model.saw(-1)


def test_a_backup_taken_during_writes_holds_whole_transactions(home, tmp_path):
    stop, begun = Event(), Event()

    def keep_writing():
        for number in range(100_000):
            with home.state.begin() as connection:
                connection.execute(insert(announcements).values(org="a", event=str(number), text=""))
                connection.execute(insert(bindings).values(org="b", chat=str(number), team=""))
            begun.set()
            if stop.wait(0.0005):
                return

    (writer := Thread(target=keep_writing)).start()
    try:
        assert begun.wait(60)
        back_up(home, tmp_path / "backup.zip")
    finally:
        stop.set()
        writer.join()
    restore(settings(tmp_path / "new"), tmp_path / "backup.zip", system_clock())
    with closing(Home(settings(tmp_path / "new"))) as restored:
        assert len(contents(restored)["announcements"]) == len(contents(restored)["bindings"]) > 0


def test_what_may_have_gone_out_since_the_backup_is_not_sent_again(tmp_path):
    taken = datetime(2025, 6, 18, 3, tzinfo=UTC)
    at_eight, nine = Schedule(time(8), "UTC"), taken + timedelta(hours=6)
    with closing(Home(settings(tmp_path / "old"), lambda: taken)) as home:
        Inbox(home.records).add([Incoming("1", DM, ANN, "hello", taken, True)])
        Subscriptions(home.state).save(
            Subscription(home.org, "daily", DM, None, ANN, "ann", at_eight, "en", taken)
        )
        back_up(home, tmp_path / "backup.zip")
    assert at_eight.day_due(nine, taken)

    assert restore(settings(tmp_path / "new"), tmp_path / "backup.zip", nine).set_aside == 1
    with closing(Home(settings(tmp_path / "new"))) as home:
        [job], [subscription] = Inbox(home.records).listed("failed"), Subscriptions(home.state).all(home.org)
    assert "may have been answered" in job.failure
    assert at_eight.day_due(nine, subscription.since) is None
    assert at_eight.day_due(nine + timedelta(days=1), subscription.since)


def test_no_old_token_or_link_opens_a_restore_into_an_empty_home(tmp_path):
    with closing(Home(settings(tmp_path / "old"))) as home:
        company.fill(home.built_in)
        link, token = (
            Tokens(home.records).issue(home.directory().get("ann"), "", kind) for kind in ("link", "token")
        )
        back_up(home, tmp_path / "backup.zip")
        assert Tokens(home.records).redeem(link, home.directory)
    restore(settings(tmp_path / "new"), tmp_path / "backup.zip", system_clock())
    with closing(Home(settings(tmp_path / "new"))) as home:
        assert not Tokens(home.records).find(token) and not Tokens(home.records).redeem(link, home.directory)


def test_records_are_replaced_only_when_asked_and_never_under_a_running_process(home, backup):
    company.fill(home.built_in)
    with home.state.begin() as connection:
        connection.execute(insert(bindings).values(org="default", chat="C", team="East"))
    before = contents(home)
    with pytest.raises(InputRefused, match="Pass --replace"):
        restore(home.settings, backup, system_clock())
    with enlist(home), pytest.raises(InputRefused, match="is running"):
        restore(home.settings, backup, system_clock(), replace=True)
    assert contents(home) == before

    home.close()
    done = restore(home.settings, backup, system_clock(), replace=True)
    assert (done.replaced / ("server/crm.db" if home.records.is_shared else "crm.db")).exists()
    assert {name for name, rows in contents(home).items() if rows} == {"audit"}
    assert home.directory().get("ann").name == "Ann Archer"


def test_a_features_own_file_is_backed_up_and_a_restore_leaves_one_that_has_changed(home, tmp_path):
    home.audit.record(None, "bind", "here")
    for name in ("mcp.yml", "agents.yml"):
        (home.folder / name).write_text("# then")
    back_up(home, tmp_path / "backup.zip")
    (home.folder / "mcp.yml").write_text("# now")
    (home.folder / "agents.yml").unlink()
    home.close()
    done = restore(home.settings, tmp_path / "backup.zip", system_clock(), replace=True)
    assert (list(map(str, done.stayed)), list(map(str, done.put_back))) == (["mcp.yml"], ["agents.yml"])
    assert [(home.folder / name).read_text() for name in ("mcp.yml", "agents.yml")] == ["# now", "# then"]


def test_a_home_with_no_rows_counts_as_empty(home, backup):
    home.close()
    restore(home.settings, backup, system_clock())
    assert contents(home)["audit"]


def test_a_database_that_cannot_be_opened_can_be_replaced(tmp_path, backup):
    (tmp_path / "state.db").write_bytes(b"torn" * 2000)
    with pytest.raises(InputRefused, match="not empty"):
        restore(settings(tmp_path), backup, system_clock())
    done = restore(settings(tmp_path), backup, system_clock(), replace=True)
    assert (done.replaced / "state.db").read_bytes() == b"torn" * 2000
    with closing(Home(settings(tmp_path))) as home:
        assert contents(home)["audit"]


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [
        ({"salescoach-backup.json": json.dumps({"format": 2})}, "newer Salescoach"),
        ({"salescoach-backup.json": None}, "no Salescoach backup"),
        ({"salescoach-backup.json": "[]"}, "damaged"),
        ({"crm.db": None}, "damaged"),
        ({"crm.db": b""}, "damaged"),
        ({"state.db": b"torn" * 2000}, "damaged"),
        ({"../outside": "x"}, "which no backup does"),
        ({"skills/../../outside": "x"}, "which no backup does"),
        ({"workers/1": "x"}, "which no backup does"),
    ],
)
def test_a_bad_archive_is_refused_and_nothing_changes(tmp_path, backup, changes, refusal):
    (tmp_path / "risk.yml").write_text("{}")
    before = files_in(tmp_path)
    with pytest.raises(InputRefused, match=refusal):
        restore(settings(tmp_path), altered(backup, changes), system_clock(), replace=True)
    assert files_in(tmp_path) == before


def test_a_cut_or_flipped_archive_is_refused(tmp_path, backup):
    whole = backup.read_bytes()
    for spoiled in (b"", whole[:-40], whole[:2000] + bytes([whole[2000] ^ 1]) + whole[2001:]):
        (tmp_path / "spoiled.zip").write_bytes(spoiled)
        with pytest.raises(InputRefused, match="damaged"):
            restore(settings(tmp_path / "home"), tmp_path / "spoiled.zip", system_clock())
    assert not (tmp_path / "home").exists()


def test_an_older_backup_is_migrated_and_a_newer_one_refused(tmp_path, backup):
    old = tmp_path / "old.db"
    with opened(old) as engine, engine.begin() as connection:
        command.upgrade(alembic_config(connection, "state"), "0001")
        connection.execute(insert(bindings).values(org="default", chat="C", team="East"))
    restore(settings(tmp_path / "a"), altered(backup, {"state.db": old.read_bytes()}), system_clock())
    with closing(Home(settings(tmp_path / "a"))) as home:
        assert contents(home)["bindings"] == ["('default', 'C', 'East')"]

    with closing(sqlite3.connect(old)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(InputRefused, match="newer Salescoach"):
        restore(settings(tmp_path / "b"), altered(backup, {"state.db": old.read_bytes()}), system_clock())
    assert not (tmp_path / "b").exists()


def test_the_commands_carry_each_organisations_configuration_privately(tmp_path):
    salescoach, new = CommandLine(tmp_path), tmp_path / "new"
    assert "holds no records" in salescoach.refusal("backup", "b.zip")
    salescoach("organisations", "add", "acme")
    own = "organisations/acme/.env"
    (tmp_path / "home" / own).write_text("SALESCOACH_KEEP_DAYS=30\n")
    assert "Wrote b.zip" in salescoach("backup", "b.zip").stdout
    assert "exists" in salescoach.refusal("backup", "b.zip")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["b.zip", "home"]

    assert "Restored the backup of" in salescoach("restore", "b.zip", SALESCOACH_HOME=str(new)).stdout
    assert [path.stat().st_mode & 0o077 for path in (tmp_path / "b.zip", new, new / own)] == [0, 0, 0]
    assert salescoach("prune", SALESCOACH_HOME=str(new)).stdout.splitlines() == [
        "default, older than 90 days: nothing",
        "acme, older than 30 days: nothing",
    ]


def test_naming_an_empty_database_does_not_leave_the_records_behind(server_for, tmp_path):
    with closing(Home(settings(tmp_path / "home"))) as home:
        home.audit.record(None, "deactivate", "here")
        back_up(home, tmp_path / "move.zip")
    moved = settings(tmp_path / "home", SALESCOACH_STATE_URL=str(server_for("postgres").new_database()))
    with pytest.raises(InputRefused, match="who may see what is in"):
        Home(moved)
    restore(moved, tmp_path / "move.zip", system_clock(), replace=True)
    with closing(Home(moved)) as home:
        assert "'deactivate'" in str(contents(home)["audit"])


def test_the_rows_that_a_restore_replaces_on_a_server_are_kept_aside(backup, server_for, tmp_path):
    other = settings(tmp_path / "home", SALESCOACH_STATE_URL=str(server_for("postgres").new_database()))
    with closing(Home(other)) as home:
        home.audit.record(None, "bind", "another deployment")
    done = restore(other, backup, system_clock(), replace=True)
    with closing(sqlite3.connect(done.replaced / "server" / "state.db")) as kept:
        assert kept.execute("SELECT action FROM audit").fetchall() == [("bind",)]
