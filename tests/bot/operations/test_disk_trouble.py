"""A full disk, and a process that is killed while it has copies of the databases."""

import errno
import itertools
import resource
import subprocess
import time
from contextlib import closing

import pytest
from sqlalchemy.exc import OperationalError

from agent.core.errors import InputRefused
from bot.operations.scratch import scratch
from bot.state.disk import is_full
from bot.state.engines import sqlite_engine
from bot.state.records import system_clock
from tests.bot.operations.killing import back_up_anew, killed_at, restore
from tests.bot.operations.test_backups import settings
from tests.bot.operations.test_released_records import RELEASED, opened, unpacked
from tests.command_line import CommandLine


@pytest.mark.parametrize(
    ("command", "room"),
    [
        ("import deals.csv", 100_000),
        ("knowledge add manual.txt", 100_000),
        ("backup new.zip", 100_000),
        ("restore old.zip --replace", 100_000),
        ("restore old.zip --replace", 0),
    ],
)
def test_a_full_disk_is_named_and_nothing_is_lost(tmp_path, command, room):
    """A limit on the size of files stands in for it."""
    salescoach = CommandLine(tmp_path)
    opened(unpacked(tmp_path / "home")).close()
    deals = (f"n{number},Ann Archer,Won,{number}\n" for number in range(3000))
    (tmp_path / "deals.csv").write_text("Deal ID,Owner,Stage,Amount\n" + "".join(deals))
    (tmp_path / "manual.txt").write_text("".join(f"Rule {number} holds.\n\n" for number in range(20_000)))
    (tmp_path / "old.zip").write_bytes((RELEASED / "backup.zip").read_bytes())
    before = set(tmp_path.iterdir())
    done = subprocess.run(
        [salescoach.program, *command.split()],
        cwd=tmp_path,
        env=salescoach.environment | {"SALESCOACH_EMBEDDING_MODEL": "none", "TMPDIR": str(tmp_path)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
        check=False,
    )
    [message] = done.stderr.splitlines()
    assert done.returncode == 2 and "The disk is full" in message and str(tmp_path) in message
    assert set(tmp_path.iterdir()) == before
    with closing(opened(tmp_path / "home")) as home, home.built_in.connect() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM opportunities").scalar() == 7


def test_a_full_disk_is_recognised_under_whatever_it_was_taken_for(tmp_path):
    with (
        sqlite_engine(tmp_path / "small.db").connect() as connection,
        pytest.raises(OperationalError) as full,
    ):
        connection.exec_driver_sql("PRAGMA max_page_count = 2")
        connection.exec_driver_sql("CREATE TABLE big AS SELECT zeroblob(99999)")
    for cause in (full.value, OSError(errno.ENOSPC, ""), ExceptionGroup("", [OSError(errno.EDQUOT, "")])):
        (refusal := InputRefused("It is damaged.")).__cause__ = cause
        assert is_full(refusal)
    assert not is_full(OSError(errno.EACCES, ""))


def test_a_backup_killed_at_any_step_leaves_a_whole_file_or_nothing(tmp_path):
    opened(folder := unpacked(tmp_path / "home")).close()
    (shelf := tmp_path / "shelf").mkdir()
    for step in itertools.count(1):
        if not killed_at(step, shelf, back_up_anew, settings(folder), shelf / "backup.zip"):
            break
        while any(path.is_dir() for path in shelf.iterdir()):  # another process removes it
            time.sleep(0.01)
        if any(shelf.iterdir()):
            break
    assert step > 1 and [path.name for path in shelf.iterdir()] == ["backup.zip"]
    restore(settings(tmp_path / "new"), shelf / "backup.zip", system_clock())


def test_what_a_power_cut_left_goes_at_the_next_try_and_what_is_in_use_stays(tmp_path):
    (left := tmp_path / "salescoach-unfinished-old").mkdir()
    (left / "state.db").touch()
    with scratch(tmp_path) as first:
        (first / "state.db").touch()
        with scratch(tmp_path) as second:
            assert set(tmp_path.iterdir()) == {first, second}
    assert list(tmp_path.iterdir()) == []
