"""Where the model's memory of each thread is kept: in Redis if it can be, else beside the records."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from sqlalchemy import URL, Engine

from agent.core.errors import InputRefused

if TYPE_CHECKING:
    from langgraph.checkpoint.base import BaseCheckpointSaver

log = logging.getLogger(__name__)

Checkpoints: TypeAlias = "BaseCheckpointSaver[str]"

_MODULES = {"JSON": "JSON.GET", "Search": "FT.SEARCH"}
_CONNECT_SECONDS = 5


@asynccontextmanager
async def open_checkpoints(state: Engine, folder: Path, url: str | None) -> AsyncIterator[Checkpoints]:
    """`url` is Redis's."""
    lacking = await redis_lacks(url) if url else []
    if lacking:
        log.info("Checkpoints are kept in SQL: Redis would need %s.", " and ".join(lacking))
    if url and not lacking:
        from bot.state.redis_checkpoints import in_redis

        opening = in_redis(url)
    elif state.dialect.name == "postgresql":
        opening = in_postgres(state.url)
    else:
        opening = in_sqlite(str(folder / "checkpoints.db"))
    async with opening as checkpoints:
        yield checkpoints


async def redis_lacks(url: str) -> list[str]:
    """What keeps checkpoints out of this Redis. Commands are asked for, as hosts hide MODULE LIST."""
    from redis.asyncio import Redis
    from redis.exceptions import RedisError

    try:
        async with Redis.from_url(url, socket_timeout=_CONNECT_SECONDS) as redis:
            pool: Any = redis.connection_pool  # the client cannot parse the answer for an unknown command
            connection = await pool.get_connection()
            await connection.send_command("COMMAND", "INFO", *_MODULES.values())
            known, database = await connection.read_response(), int(connection.db)
    except (RedisError, ValueError) as error:
        cause = error if isinstance(error, RedisError) else "it is no URL"  # the parser may quote a password
        raise InputRefused(
            f"REDIS_URL cannot be used ({cause}). Start Redis, or correct the setting."
        ) from None
    lacking = [f"the {module} module" for module, found in zip(_MODULES, known, strict=True) if not found]
    if database:
        lacking.append("database 0")  # the only one that Search indexes
    return lacking + ([] if find_spec("redisvl") else ["the extra salescoach[redis]"])


@asynccontextmanager
async def in_sqlite(path: str) -> AsyncIterator[Checkpoints]:
    import aiosqlite
    from filelock import AsyncFileLock
    from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

    async with aiosqlite.connect(path, timeout=60) as connection:
        checkpoints = AsyncSqliteSaver(connection)
        async with AsyncFileLock(f"{path}.lock"):  # SQLite does not wait to turn its log on
            await checkpoints.setup()
        await connection.execute("PRAGMA synchronous = FULL")  # an exchange names its checkpoint
        await connection.execute("PRAGMA cache_size = -128")  # kB. Each organisation would fill 2 MB
        yield checkpoints


@asynccontextmanager
async def in_postgres(url: URL) -> AsyncIterator[Checkpoints]:
    from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
    from psycopg import AsyncConnection
    from psycopg.rows import DictRow, dict_row
    from psycopg_pool import AsyncConnectionPool

    # The saver uses one connection at a time. The pool is here to replace it after a restart.
    async with AsyncConnectionPool[AsyncConnection[DictRow]](
        url.set(drivername="postgresql").render_as_string(hide_password=False),
        kwargs={"autocommit": True, "row_factory": dict_row, "connect_timeout": _CONNECT_SECONDS},
        min_size=1,
        timeout=_CONNECT_SECONDS,
        reconnect_timeout=_CONNECT_SECONDS,
        open=False,
    ) as pool:
        async with pool.connection() as connection:
            # Waiting inside the server would deadlock with the holder's CREATE INDEX CONCURRENTLY.
            lock = "SELECT 1 WHERE pg_try_advisory_lock(hashtext('salescoach checkpoints'))"
            while not (await connection.execute(lock)).rowcount:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            await AsyncPostgresSaver(connection).setup()
            await connection.execute("SELECT pg_advisory_unlock_all()")
        yield AsyncPostgresSaver(pool)
