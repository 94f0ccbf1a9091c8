"""A budget of calls, so that we slow down before a platform has to tell us to."""

import asyncio
import time
from collections import Counter, defaultdict, deque
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass
from math import inf

from cachetools import TLRUCache

from adapters.chat.cache import Cache, Clock

# A reply that was opened and never finished must not hold its share for ever.
RESERVATION_SECONDS = 900.0

# Raises if the work in hand may have passed to another process. A call can wait a minute for the
# budget, so this is asked after the wait, as the last thing before the call goes out.
check_ownership: ContextVar[Callable[[], None]] = ContextVar("check_ownership", default=lambda: None)


@dataclass(frozen=True)
class Rate:
    """At most `calls` in any span of `seconds`, among all who use `key`."""

    key: str
    calls: int
    seconds: float


class RateBudget:
    """Calls that must be made wait their turn. Optional ones get only what nobody is owed."""

    def __init__(
        self, clock: Clock = time.monotonic, sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
    ) -> None:
        self._clock = clock
        self._sleep = sleep
        # Some keys name one message, so each is forgotten once it limits nothing.
        self._made = TLRUCache[Rate, deque[float]](inf, lambda rate, _, now: now + rate.seconds, clock)
        self._closed_until = TLRUCache[str, float](inf, lambda _, until, __: until, clock)
        self._reserved = defaultdict[str, Cache[bool]](lambda: Cache(RESERVATION_SECONDS, clock))
        self._waiting: Counter[str] = Counter()

    async def take(self, *rates: Rate) -> None:
        """Wait until every rate has room, then spend one call of each."""
        keys = Counter(rate.key for rate in rates)
        self._waiting += keys
        try:
            while (delay := max(map(self._delay, rates), default=0)) > 0:
                await self._sleep(delay)
        finally:
            self._waiting -= keys
        self._spend(rates)

    async def try_take(self, *rates: Rate, keep: int = 0) -> bool:
        """Spend one call of each rate, if that leaves `keep` spare."""
        if any(self._spare(rate) <= keep for rate in rates):
            return False
        self._spend(rates)
        return True

    async def reserve(self, rate: Rate, holder: str) -> bool:
        """Keep one call from optional use until `release`."""
        if holder not in self._reserved[rate.key] and self._spare(rate) <= 0:
            return False
        self._reserved[rate.key][holder] = True
        return True

    async def release(self, rate: Rate, holder: str) -> None:
        self._reserved[rate.key].pop(holder, None)

    async def back_off(self, rate: Rate, seconds: float) -> None:
        """The platform said that this rate is spent."""
        until = self._clock() + seconds
        self._closed_until[rate.key] = max(until, self._closed_until.get(rate.key, until))

    def _spend(self, rates: tuple[Rate, ...]) -> None:
        check_ownership.get()()
        for rate in rates:
            made = self._recent(rate)
            made.append(self._clock())
            self._made[rate] = made

    def _recent(self, rate: Rate) -> deque[float]:
        made = self._made.get(rate) or deque()
        while made and made[0] + rate.seconds <= self._clock():
            made.popleft()
        return made

    def _delay(self, rate: Rate) -> float:
        made, now = self._recent(rate), self._clock()
        free_at = made[-rate.calls] + rate.seconds if len(made) >= rate.calls else now
        return max(free_at, self._closed_until.get(rate.key, now)) - now

    def _spare(self, rate: Rate) -> int:
        if self._delay(rate) > 0:
            return 0
        owed = len(self._reserved.get(rate.key, ())) + self._waiting[rate.key]
        return rate.calls - len(self._recent(rate)) - owed
