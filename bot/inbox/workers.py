"""Which of the processes that share the records are still alive.

On one machine each holds a file lock, which the system lets go of however the process ends. So work
passes on at once after a crash, and never while its owner is merely slow.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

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
        if worker_id == self.id or is_held(self._folder / worker_id):
            return True
        (self._folder / worker_id).unlink(missing_ok=True)
        return False


def is_held(lock: Path) -> bool:
    with suppress(Timeout), FileLock(lock, timeout=0):
        return False
    return True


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
    if not records.find(duties, name=name):
        records.add_once(duties, name=name, worker=worker.id)
    holder: str = records.find(duties, name=name)[0].worker
    if worker.is_alive(holder):
        return holder == worker.id
    return records.change(duties, {"worker": worker.id}, name=name, worker=holder) == 1
