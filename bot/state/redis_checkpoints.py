"""LangGraph's Redis checkpointer, which makes its search indexes once and takes them to last."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.redis.aio import AsyncRedisSaver
from redis.asyncio import Redis
from redis.exceptions import ResponseError

_NO_INDEX = re.compile(r"no such index|unknown index name|index.not.found", re.IGNORECASE)  # by version


@asynccontextmanager
async def in_redis(url: str) -> AsyncIterator[BaseCheckpointSaver[str]]:
    async with _IndexKeeper.from_url(url, protocol=2) as redis:  # the protocol that the saver parses
        assert isinstance(redis, _IndexKeeper)
        async with AsyncRedisSaver(redis_client=redis) as redis.saver:
            yield redis.saver


class _IndexKeeper(Redis):
    """Every search of the saver's passes through here, whichever of its methods makes it."""

    saver: Any

    async def execute_command(self, *command: Any, **options: Any) -> Any:
        send: Any = super().execute_command
        try:
            return await send(*command, **options)
        except ResponseError as error:
            if command[0] == "FT.CREATE" and "already exists" in str(error):
                return b"OK"  # another worker was first
            if command[0] != "FT.SEARCH" or not _NO_INDEX.search(str(error)):
                raise
        await self._make_indexes()  # a restart has dropped them
        return await send(*command, **options)

    async def _make_indexes(self) -> None:
        """Redis takes in existing keys in the background, and until then would hide some from an erasure."""
        for index in (self.saver.checkpoints_index, self.saver.checkpoint_writes_index):
            await index.create()
            while int((await index.info()).get("indexing", 0)):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
