"""Short-lived memory of a bounded size."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from cachetools import TTLCache

Clock = Callable[[], float]
T = TypeVar("T")

_MOST_ENTRIES = 10_000


class Cache(TTLCache[str, T]):
    def __init__(self, seconds: float, clock: Clock) -> None:
        super().__init__(_MOST_ENTRIES, seconds, clock)
        self._drops = 0

    def drop(self, key: str) -> None:
        self._drops += 1
        self.pop(key, None)

    async def load(self, key: str, look_up: Callable[[str], Awaitable[T]]) -> T:
        if (value := self.get(key)) is None:
            drops = self._drops
            value = await look_up(key)
            if drops == self._drops:  # else the answer may be older than the change
                self[key] = value
        return value
