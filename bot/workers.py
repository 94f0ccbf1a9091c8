"""Which processes sharing this home are still alive.

Each holds a file lock, which the system lets go of however the process ends. So work passes on at
once after a crash, and never while its owner is merely slow.
"""

import secrets
from pathlib import Path

from filelock import FileLock, Timeout


class Worker:
    def __init__(self, folder: Path) -> None:
        self.id = secrets.token_hex(8)
        self._folder = folder
        folder.mkdir(exist_ok=True)
        self._lock = FileLock(folder / self.id, thread_local=False)
        self._lock.acquire()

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
