"""A folder for copies of the databases, which does not outlive the process however that ends."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from filelock import FileLock

_PREFIX = "salescoach-unfinished-"
_LOCK = "in-use.lock"
# Its input ends when this process does, also by SIGKILL.
_JANITOR = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], ignore_errors=True)"


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    _sweep(parent)
    folder = Path(mkdtemp(dir=parent, prefix=_PREFIX))
    janitor = (sys.executable, "-I", "-S", "-c", _JANITOR, folder)
    with subprocess.Popen(janitor, stdin=subprocess.PIPE, start_new_session=True), FileLock(folder / _LOCK):
        yield folder


def _sweep(parent: Path) -> None:
    """What a power cut left. A folder with nothing in it yet may be about to be locked."""
    for folder in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):  # it is in use, or another user's
            if not folder.is_symlink() and any(path.name != _LOCK for path in folder.iterdir()):
                with FileLock(folder / _LOCK, timeout=0):
                    shutil.rmtree(folder)
