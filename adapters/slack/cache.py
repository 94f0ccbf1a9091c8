"""Things that are worth remembering for a while."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

Clock = Callable[[], float]
Value = TypeVar("Value")


class Cache(Generic[Value]):
    def __init__(self, seconds: float, clock: Clock) -> None:
        self._seconds = seconds
        self._clock = clock
        self._entries: OrderedDict[str, tuple[float, Value]] = OrderedDict()  # oldest first

    def get(self, key: str) -> Value | None:
        self._expire()
        return self._entries[key][1] if key in self._entries else None

    def put(self, key: str, value: Value) -> None:
        self._expire()
        self._entries[key] = (self._clock() + self._seconds, value)
        self._entries.move_to_end(key)

    def drop(self, key: str) -> None:
        self._entries.pop(key, None)

    def clear(self) -> None:
        self._entries.clear()

    def _expire(self) -> None:
        now = self._clock()
        while self._entries and next(iter(self._entries.values()))[0] <= now:
            self._entries.popitem(last=False)
