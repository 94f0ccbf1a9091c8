"""Runs an import in a process of its own, so that a million rows take nothing from those who are asking."""

import asyncio
import os
import pickle
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, TypeVar

from agent.core.errors import CrmUnavailable, InputRefused
from agent.crm.importing import ImportReport, Undecided, UnusualLoss
from agent.crm.importing.messages import in_language
from agent.text.language import Language
from bot.home import Home
from bot.refreshing.importing import Request, run_import
from bot.refreshing.messages import say
from bot.state.disk import is_full, no_room

Trouble = Literal["unreachable", "refused", "paused", "broken"]

_T = TypeVar("_T")

_LONGEST_NAME = 250  # bytes
_ABANDONED_AFTER_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Failure:
    trouble: Trouble
    reason: str
    option: str | None = None  # which would settle it, with one of these values
    values: tuple[str, ...] = ()
    chinese: str | None = None  # the reason

    @classmethod
    def of(cls, trouble: Trouble, cause: object) -> "Failure":
        option, values = (cause.option, cause.values) if isinstance(cause, Undecided) else (None, ())
        return cls(trouble, str(cause), option, values, in_language(cause, "zh"))

    def reason_in(self, language: Language) -> str:
        return self.chinese if language == "zh" and self.chinese else self.reason


async def import_apart(home: Home, request: Request) -> ImportReport | Failure:
    return await apart(home, partial(run_import, request=request))


async def apart(home: Home, work: Callable[[Home], _T]) -> _T | Failure:
    """`work` is sent there as a pickle."""
    # -P keeps the working folder, and any bot.py in it, off the path.
    command = (sys.executable, "-P", "-c", f"from {__name__} import main; main()")
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, start_new_session=True)
    try:
        output, _ = await process.communicate(pickle.dumps((home.settings, home.clock(), work)))
    finally:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                process.kill()  # the import is all or nothing, and the next process takes it up
            await process.wait()
    if process.returncode:
        return Failure.of("broken", say("ended", status=process.returncode))
    outcome: _T | Failure = pickle.loads(output)
    return outcome


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    settings, now, work = pickle.load(sys.stdin.buffer)
    outcome = _outcome(Home(settings, lambda: now), work)
    with suppress(BrokenPipeError):  # `serve` has died, and its successor will find the receipt
        sys.stdout.buffer.write(pickle.dumps(outcome))
        sys.stdout.flush()


def _outcome(home: Home, work: Callable[[Home], _T]) -> _T | Failure:
    try:
        return work(home)
    except Exception as error:
        if is_full(error):
            return Failure("broken", no_room(home.folder))
        if isinstance(error, InputRefused):
            return Failure.of("paused" if isinstance(error, UnusualLoss) else "refused", error)
        if isinstance(error, CrmUnavailable):
            return Failure.of("broken", error)
        raise
    finally:
        home.close()


@contextmanager
def staging(home: Path) -> Iterator[Path]:
    """A folder for copies of exports. What a killed process left there goes after a day."""
    parent = home / "incoming"
    parent.mkdir(exist_ok=True)
    for left in parent.iterdir():
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                shutil.rmtree(left)
    with TemporaryDirectory(dir=parent) as folder:
        yield Path(folder)


def staged(folder: Path, name: str) -> Path:
    """Where a copy goes. It keeps its name, which hints at what it holds, but cannot choose its place."""
    plain = "".join(each if each.isprintable() and each not in "/\\:" else "_" for each in name).strip(". ")
    own = folder / str(sum(1 for _ in folder.iterdir()))
    own.mkdir()
    return own / (plain.encode()[-_LONGEST_NAME:].decode(errors="ignore") or "export")
