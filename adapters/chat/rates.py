"""A budget of calls, so that we slow down before a platform has to tell us to."""

import asyncio
import time
from collections import Counter, defaultdict, deque
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass

# A reply that was opened and never finished must not hold its share for ever.
RESERVATION_SECONDS = 900.0
_SWEEP_SECONDS = 60.0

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
        self,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
    ) -> None:
        self._clock = clock
        self._sleep = sleep
        self._made: dict[str, deque[float]] = defaultdict(deque)
        self._forget_at: dict[str, float] = {}
        self._swept_at = clock()
        self._reserved: dict[str, dict[str, float]] = defaultdict(dict)
        self._waiting: Counter[str] = Counter()
        self._closed_until: dict[str, float] = {}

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
        self._reserved[rate.key][holder] = self._clock() + RESERVATION_SECONDS
        return True

    async def release(self, rate: Rate, holder: str) -> None:
        self._reserved[rate.key].pop(holder, None)

    async def back_off(self, rate: Rate, seconds: float) -> None:
        """The platform said that this rate is spent."""
        until = self._clock() + seconds
        self._closed_until[rate.key] = max(until, self._closed_until.get(rate.key, until))

    def _spend(self, rates: tuple[Rate, ...]) -> None:
        check_ownership.get()()
        now = self._clock()
        for rate in rates:
            self._made[rate.key].append(now)
            self._forget_at[rate.key] = now + rate.seconds
        if now > self._swept_at + _SWEEP_SECONDS:
            self._sweep(now)

    def _sweep(self, now: float) -> None:
        """Some keys name one message, so idle ones must not pile up."""
        self._swept_at = now
        self._forget_at = {key: at for key, at in self._forget_at.items() if at > now}
        self._made = defaultdict(deque, {key: self._made[key] for key in self._forget_at})
        self._reserved = defaultdict(dict, {key: held for key, held in self._reserved.items() if held})
        self._closed_until = {key: at for key, at in self._closed_until.items() if at > now}

    def _recent(self, rate: Rate) -> deque[float]:
        made = self._made[rate.key]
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
        now = self._clock()
        held = {holder: until for holder, until in self._reserved[rate.key].items() if until > now}
        self._reserved[rate.key] = held
        return rate.calls - len(self._recent(rate)) - len(held) - self._waiting[rate.key]
