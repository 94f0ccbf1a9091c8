"""Short-lived memory of a bounded size."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

Clock = Callable[[], float]
T = TypeVar("T")

_MOST_ENTRIES = 10_000


class Cache(Generic[T]):
    def __init__(self, seconds: float, clock: Clock) -> None:
        self._seconds = seconds
        self._clock = clock
        self._entries: OrderedDict[str, tuple[float, T]] = OrderedDict()
        self._drops = 0

    def get(self, key: str) -> T | None:
        until, value = self._entries.get(key, (0.0, None))
        return value if self._clock() < until else None

    def put(self, key: str, value: T) -> None:
        self._entries[key] = (self._clock() + self._seconds, value)
        self._entries.move_to_end(key)
        if len(self._entries) > _MOST_ENTRIES:
            self._entries.popitem(last=False)

    def drop(self, key: str) -> None:
        self._drops += 1
        self._entries.pop(key, None)

    def clear(self) -> None:
        self._entries.clear()
        self._drops += 1

    async def load(self, key: str, look_up: Callable[[str], Awaitable[T]]) -> T:
        if (value := self.get(key)) is None:
            drops = self._drops
            value = await look_up(key)
            if drops == self._drops:  # else the answer may be older than the change
                self.put(key, value)
        return value
