"""Which of the processes that share the records are still alive.

On one machine each holds a file lock, which the system lets go of however the process ends. So work
passes on at once after a crash, and never while its owner is merely slow.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from agent.core.rows import change, find
from agent.core.upserts import add_once
from bot.inbox.leases import LeasedWorker
from bot.state.records import Records
from bot.state.tables import duties
from scheduler.delivery.runs import Worker


class LocalWorker:
    def __init__(self, folder: Path) -> None:
        self.id = secrets.token_hex(8)
        self._folder = folder
        folder.mkdir(exist_ok=True)
        self._lock = FileLock(folder / self.id, thread_local=False)
        self._lock.acquire()

    def confirm(self, worker_id: str) -> None:
        """Nothing is ever taken from a living process."""

    def retire(self) -> None:
        self._lock.release()
        (self._folder / self.id).unlink(missing_ok=True)

    def is_alive(self, worker_id: str) -> bool:
        if worker_id == self.id:
            return True
        try:
            with FileLock(self._folder / worker_id, timeout=0):
                pass
        except Timeout:
            return True
        (self._folder / worker_id).unlink(missing_ok=True)
        return False


@contextmanager
def enlisted(records: Records, home: Path, lease_seconds: int, *, one_home: bool = False) -> Iterator[Worker]:
    """`one_home` is for serving the built-in CRM, which is a file in the home folder."""
    folder = home / "workers"
    worker = LeasedWorker(records, folder, lease_seconds) if records.is_shared else LocalWorker(folder)
    try:
        if one_home and isinstance(worker, LeasedWorker):
            worker.check_one_home()
        yield worker
    finally:
        worker.retire()


def is_on_duty(records: Records, worker: Worker, name: str) -> bool:
    """True for one living worker: the first to ask, and after its death the next."""
    duty, me = {"org": records.org, "name": name}, worker.id
    with records.engine.begin() as connection:
        if not (held := find(connection, duties, **duty).first()):
            add_once(connection, duties, **duty, worker=me)
        holder = (held or find(connection, duties, **duty).one()).worker
    if worker.is_alive(holder):
        return bool(holder == me)
    with records.engine.begin() as connection:
        return change(connection, duties, {"worker": me}, **duty, worker=holder) == 1
