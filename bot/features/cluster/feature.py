"""Several machines: their roles, their Redis, and the check of both."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Literal

from agent.core.errors import InputRefused
from agent.core.outages import is_outage
from bot.home import Home
from bot.settings.findings import Finding
from bot.state.checkpoints import redis_lacks
from bot.turn.feature import Feature

if TYPE_CHECKING:
    from redis.asyncio import Redis

Role = Literal["all", "gateway", "worker", "scheduler"]

_REDIS_SECONDS = 3
_REDIS_CONNECTIONS = 32


def check_role(home: Home, role: Role) -> None:
    if role != "all" and not (home.records.is_shared and home.settings.redis_url):
        raise InputRefused(
            f"--role {role} needs a PostgreSQL database in SALESCOACH_STATE_URL, and REDIS_URL. "
            "Set both, or leave out --role to run everything in one process."
        )


@asynccontextmanager
async def open_redis(url: str | None) -> AsyncIterator["Redis | None"]:
    """Connects when first used, and again after a restart."""
    if not url:
        yield None
        return
    from redis.asyncio import BlockingConnectionPool, Redis

    pool = BlockingConnectionPool.from_url(
        url,
        max_connections=_REDIS_CONNECTIONS,
        timeout=_REDIS_SECONDS,
        socket_timeout=_REDIS_SECONDS,
        socket_connect_timeout=_REDIS_SECONDS,
    )
    async with Redis.from_pool(pool) as redis:
        yield redis


async def examine(home: Home) -> list[Finding]:
    url = home.settings.redis_url
    if not (url or home.records.is_shared):
        return [Finding("off", "cluster", "One machine, with its records in SQLite.")]
    findings = [Finding("ok", "records", home.state.url.set(query={}).render_as_string())]
    if home.records.is_shared and not home.is_live(home.org):
        findings.append(
            Finding("warn", "cluster", "The built-in CRM keeps every process on this one machine.")
        )
    if not url:
        return [
            *findings,
            Finding("warn", "redis", "REDIS_URL is not set, so each process has its own rate budget."),
        ]
    return [*findings, await _try_redis(url)]


async def _try_redis(url: str) -> Finding:
    try:
        lacking = await redis_lacks(url)
    except InputRefused as refusal:
        return Finding("FAIL", "redis", str(refusal))
    if lacking:
        return Finding("ok", "redis", f"Reached; checkpoints stay in SQL without {' and '.join(lacking)}.")
    from bot.state.redis_checkpoints import in_redis

    try:
        async with in_redis(url) as checkpoints:
            await anext(checkpoints.alist({"configurable": {"thread_id": "doctor"}}), None)
    except Exception as error:
        if not is_outage(error):
            raise
        advice = "Let its user run the FT and JSON commands."
        return Finding("FAIL", "redis", f"It cannot keep the checkpoints ({error}). {advice}")
    return Finding("ok", "redis", "Reached; it keeps the checkpoints.")


FEATURE = Feature(check=examine)
