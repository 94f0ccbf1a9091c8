"""Runs a function in a process of its own, and kills that at one of its steps."""

import itertools
import multiprocessing
import os
import signal
import sys
from functools import partial

from sqlalchemy import Engine, event

from bot.app.features import feature_files
from bot.home import Home
from bot.operations import backup
from bot.operations import restore as restoring

back_up = partial(backup.back_up, feature_files=feature_files())
restore = partial(restoring.restore, feature_files=feature_files())

_CHANGES = ("os.rename", "os.remove", "os.rmdir", "shutil.copyfile", "sqlite3.connect")

_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload(["bot.operations.restore", "alembic.command", __name__])


def killed_at(step, folder, function, *arguments, **options):
    """A step is a change to a file in `folder`, or a commit. False if the function ended before that one."""
    process = _processes.Process(target=_run, args=(step, str(folder), function, arguments, options))
    process.start()
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL)
    return bool(process.exitcode)


def back_up_anew(settings, file):
    back_up(Home(settings), file)


def _is_called_by_a_pool():
    return "sqlalchemy" in sys._getframe(2).f_code.co_filename


def _run(step, folder, function, arguments, options):
    steps = itertools.count(1)

    def take_step():
        if next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    def on_event(name, details):
        if name not in _CHANGES or not (path := str(details[0])).startswith(folder) or path.endswith(".lock"):
            return
        if name != "sqlite3.connect" or not _is_called_by_a_pool():  # whose changes are seen as commits
            take_step()

    @event.listens_for(Engine, "commit")
    def on_commit(connection):
        if connection.dialect.name != "sqlite" or connection.engine.url.database.startswith(folder):
            take_step()

    sys.addaudithook(on_event)
    function(*arguments, **options)
