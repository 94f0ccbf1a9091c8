"""What each kind of database must provide."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from threading import Event, Thread
from typing import Protocol

from sqlalchemy import Connection

MAX_CELL_BYTES = 1_000_000

Rows = tuple[list[str], Iterable[Sequence[object]]]  # the names of the columns, and the rows

_POLL_SECONDS = 0.05


class Failure(Enum):
    REFUSED = auto()  # the query is at fault
    INTERRUPTED = auto()  # by the time limit, or by us
    DROPPED = auto()  # another connection may work
    UNAVAILABLE = auto()


@dataclass(frozen=True)
class Limits:
    seconds: float
    cancelled: Event | None

    @property
    def milliseconds(self) -> int:
        return max(1, round(self.seconds * 1000))  # to a server 0 is no limit


class Driver(Protocol):
    dialect: str  # sqlglot's name for it
    errors: tuple[type[Exception], ...]

    def rows(self, connection: Connection, sql: str, limits: Limits) -> AbstractContextManager[Rows]: ...

    def explain(self, error: Exception) -> tuple[Failure, str]: ...

    def can_write(self, connection: Connection) -> bool: ...


@contextmanager
def cancelling(cancelled: Event | None, cancel: Callable[[], None]) -> Iterator[None]:
    """Call `cancel` while the flag is set and the block runs: a first call may come before the query."""
    if cancelled is None:
        yield
        return
    done = Event()

    def watch() -> None:
        while not done.wait(_POLL_SECONDS):
            if cancelled.is_set():
                cancel()

    watcher = Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()  # or it could cancel the connection's next query
