"""A Redis stream that hands each new event to one worker of a consumer group.

The event itself is in the inbox, and the entry only says that there is one. So an entry that is lost
costs up to a second, until a worker looks by itself, and Redis needs to keep nothing on disk.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from redis.asyncio import Redis
from redis.exceptions import RedisError, ResponseError
from tenacity import before_sleep_log, retry, retry_if_exception_type, wait_fixed

log = logging.getLogger(__name__)

_GROUP = "workers"
_KEPT = 1000
_BLOCK_MILLISECONDS = 1000


class WorkStream:
    def __init__(self, redis: Redis, org: str) -> None:
        self._redis = redis
        self._name = f"salescoach:{org}:inbox"
        self._news = asyncio.Event()

    def announce(self) -> None:
        """Returns at once: an acknowledgement does not wait for Redis."""
        self._news.set()

    async def keep_announcing(self) -> None:
        while await self._news.wait():
            self._news.clear()
            with suppress(RedisError):
                await self._redis.xadd(self._name, {"waiting": 1}, maxlen=_KEPT)

    @retry(
        retry=retry_if_exception_type(RedisError),
        wait=wait_fixed(1),
        before_sleep=before_sleep_log(log, logging.DEBUG),
    )
    async def keep_listening(self, wake: Callable[[], None]) -> None:
        with suppress(ResponseError):  # it exists
            await self._redis.xgroup_create(self._name, _GROUP, mkstream=True)
        while True:
            # Nothing is left pending in Redis, so consumers need no names of their own.
            if await self._redis.xreadgroup(
                _GROUP, "worker", {self._name: ">"}, block=_BLOCK_MILLISECONDS, noack=True
            ):
                wake()
