"""One rate budget for all workers, kept in Redis.

While Redis is down each worker goes by its own count and by what the platform tells it, and opens no
growing replies: an answer is then one post, the fewest calls that it can be.
"""

import asyncio
import logging
import math
import secrets
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import RedisError

from adapters.chat.rates import RESERVATION_SECONDS, Rate, RateBudget

log = logging.getLogger(__name__)

_SCRIPT = Path(__file__).with_suffix(".lua").read_text()
_PAUSE_SECONDS = 2.0  # before Redis is tried again, so that not every call waits for it to time out


class SharedBudget(RateBudget):
    def __init__(self, redis: Redis) -> None:
        super().__init__()
        self._redis = redis
        self._script = redis.register_script(_SCRIPT)
        self._down_until = 0.0

    async def take(self, *rates: Rate) -> None:
        waiter = secrets.token_hex(8)
        while wait := await self._decide("take", rates, waiter):  # noqa: ASYNC110 - Redis says how long
            await asyncio.sleep(wait / 1000)
        await super().take(*rates)  # our own count outlives a restart of Redis

    async def try_take(self, *rates: Rate, keep: int = 0) -> bool:
        refused = await self._decide("try", rates, secrets.token_hex(8), keep)
        return not refused and await super().try_take(*rates, keep=keep)

    async def reserve(self, rate: Rate, holder: str) -> bool:
        return await self._decide("reserve", [rate], holder) == 0

    async def release(self, rate: Rate, holder: str) -> None:
        await self._ask(lambda: self._redis.zrem(_key(rate, "owed"), holder))

    async def back_off(self, rate: Rate, seconds: float) -> None:
        await super().back_off(rate, seconds)
        closed, span = _key(rate, "closed"), _milliseconds(seconds)
        closing = self._redis.pipeline()
        closing.set(closed, 1, px=span, nx=True)
        closing.pexpire(closed, span, gt=True)
        await self._ask(closing.execute)

    async def _decide(self, action: str, rates: Sequence[Rate], who: str, keep: int = 0) -> int | None:
        keys = [_key(rate, part) for rate in rates for part in ("made", "owed", "closed")]
        limits = [number for rate in rates for number in (rate.calls, _milliseconds(rate.seconds))]
        answer: int | None = await self._ask(
            lambda: self._script(keys, [action, who, keep, _milliseconds(RESERVATION_SECONDS), *limits])
        )
        return answer

    async def _ask(self, command: Callable[[], Awaitable[Any]]) -> Any:
        """None while Redis is down."""
        if self._clock() < self._down_until:
            return None
        try:
            return await command()
        except RedisError as error:
            if self._clock() >= self._down_until:
                log.warning("Redis is out of reach, so replies are sent whole: %s", error)
            self._down_until = self._clock() + _PAUSE_SECONDS
            return None


def _key(rate: Rate, part: str) -> str:
    return f"salescoach:rate:{rate.key}:{part}"


def _milliseconds(seconds: float) -> int:
    return max(1, math.ceil(seconds * 1000))
