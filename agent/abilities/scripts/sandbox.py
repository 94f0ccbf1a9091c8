"""Runs a script in Monty, an interpreter with no way to files, the network or the environment."""

import asyncio
import os
import signal
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime, time

from pydantic_monty import (
    CollectString,
    Monty,
    MontyCrashedError,
    MontyError,
    MontyRuntimeError,
    MontySyntaxError,
)

from agent.core.errors import InputRefused, Stopped
from agent.crm.database import Cell

MODULES = "math, statistics, datetime, collections, itertools, functools, bisect, decimal, re, json"
MAX_CODE = 10_000  # characters
MAX_PRINTED = 4_000  # bytes

_AT_ONCE = 2
_WAIT_FOR_PROCESSOR = 30  # seconds, on top of a script's own
_MAX_ERROR = 800

Records = list[dict[str, Cell]]


class _Worker:
    """Lets whoever waits for a script end it, whether or not its process has started yet."""

    def __init__(self) -> None:
        self._pid: int | None = None
        self._ended = False

    @contextmanager
    def running(self, pid: int | None) -> Iterator[None]:
        self._pid = pid
        try:
            if self._ended:
                raise Stopped
            yield
        finally:
            self._pid = None

    def end(self) -> None:
        self._ended = True
        if pid := self._pid:
            with suppress(OSError):
                os.kill(pid, signal.SIGTERM)


class Sandbox:
    """Each run has a process of its own, which ends with it, also when it is cancelled."""

    def __init__(self, seconds: float, megabytes: int) -> None:
        self.seconds, self.megabytes = seconds, megabytes
        self._places = asyncio.Semaphore(_AT_ONCE)

    async def run(self, code: str, tables: Mapping[str, Records], today: date) -> tuple[object, str]:
        """The value of the last line, and what was printed. `rows` is another name for the first table."""
        if len(code) > MAX_CODE:
            raise InputRefused(f"The script is over {MAX_CODE:,} characters long. Do more of it in SQL.")
        inputs, worker = {**tables, "rows": next(iter(tables.values()), [])}, _Worker()
        try:
            async with self._places:
                return await asyncio.to_thread(self._run, code, inputs, today, worker)
        except MontyError as error:
            raise InputRefused(self._reason(error)) from error
        except FileNotFoundError as error:
            raise InputRefused("The sandbox is not installed, so no script can run. Use SQL.") from error
        finally:
            worker.end()

    def _run(self, code: str, inputs: dict[str, Records], today: date, worker: _Worker) -> tuple[object, str]:
        # AsyncMonty's threads can abort an interpreter that exits just after a script, as `doctor` does.
        printed, patience = CollectString(MAX_PRINTED), self.seconds + _WAIT_FOR_PROCESSOR
        with (
            Monty(max_processes=1, execution_clock="cpu", request_timeout=patience) as pool,
            pool.checkout(
                limits={"max_feed_duration_secs": self.seconds, "max_memory": self.megabytes << 20},
                os_policy={"datetime": datetime.combine(today, time(), UTC), "sleep": "zero"},
            ) as session,
            worker.running(session.worker_pid),
        ):
            return session.feed_run(code, inputs=inputs, print_callback=printed), printed.output

    def _reason(self, error: MontyError) -> str:
        cause = error.exception()
        if isinstance(cause, TimeoutError) or (isinstance(error, MontyCrashedError) and error.timed_out):
            return (
                f"The script was ended after {self.seconds:g} seconds. Look for an endless loop, or use SQL."
            )
        if isinstance(cause, MemoryError) and str(cause).endswith(f"> {MAX_PRINTED} bytes"):
            return f"The script printed over {MAX_PRINTED:,} bytes. Print less, and end with the result."
        if isinstance(cause, MemoryError):
            return f"The script needed over {self.megabytes} MB of memory. Keep less, or use SQL."
        frames = error.traceback() if isinstance(error, MontyRuntimeError | MontySyntaxError) else []
        where = f" at line {frames[-1].line}" if frames else ""
        reason = f"The script failed{where}: {type(cause).__name__}: {str(cause)[:_MAX_ERROR]}."
        if isinstance(cause, ImportError | OSError):
            reason += f" There are no files and no network. The modules are {MODULES}."
        return reason
