"""/ready, which is open and names nothing, and /metrics, which takes a token."""

import asyncio
import hmac
from collections.abc import Awaitable, Sequence
from contextlib import AsyncExitStack

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from agent.core.errors import CrmUnavailable
from bot.features.cluster.feature import open_redis
from bot.http.admission import bearer
from bot.http.caller import identify
from bot.operations.metrics import Scrape
from bot.state.records import Records
from bot.turn.feature import Services

_PROBE_SECONDS = 3
_NO_TOKEN = "Send SALESCOACH_METRICS_TOKEN, or an admin's token, as a bearer token.\n"


async def mount(app: FastAPI, organisations: Sequence[Services], stack: AsyncExitStack) -> None:
    redis = await stack.enter_async_context(open_redis(organisations[0].home.settings.redis_url))
    probing: asyncio.Task[dict[str, str]] | None = None

    async def probe() -> dict[str, str]:
        checks: dict[str, Awaitable[object]] = {"state": asyncio.to_thread(_reach_state, organisations)}
        if redis:
            checks["redis"] = redis.ping()
        return dict(zip(checks, await asyncio.gather(*map(_verdict, checks.values())), strict=True))

    @app.get("/ready")
    async def ready() -> Response:
        nonlocal probing
        if not probing or probing.done():  # anyone may call this, so a crowd shares one probe
            probing = asyncio.create_task(probe())
        checks, draining = await asyncio.shield(probing), getattr(app.state, "draining", False)
        # Answers go on without Redis, so its loss must not take every gateway out of service at once.
        is_ready = checks["state"] == "ok" and not draining
        return JSONResponse({"ready": is_ready, "draining": draining, **checks}, 200 if is_ready else 503)

    @app.get("/metrics")
    def metrics(request: Request) -> Response:
        try:
            watched = _watched_with(organisations, bearer(request))
        except (SQLAlchemyError, CrmUnavailable):
            return Response("The token cannot be checked now. Try again later.\n", 503)
        if not watched:
            return Response(_NO_TOKEN, 401, {"WWW-Authenticate": "Bearer"})
        return Response(generate_latest(Scrape(watched)), media_type=CONTENT_TYPE_PLAIN_0_0_4)


def _reach_state(organisations: Sequence[Services]) -> None:
    for services in organisations:
        services.home.records.read(select(1))


async def _verdict(check: Awaitable[object]) -> str:
    try:
        await asyncio.wait_for(check, _PROBE_SECONDS)
    except Exception:  # its words may name a host or a user
        return "down"
    return "ok"


def _watched_with(organisations: Sequence[Services], secret: str) -> list[Records]:
    """The scrape token is tried first, since it needs no database."""
    tokens = ((each.home.records, each.home.settings.metrics_token) for each in organisations)
    if opened := [
        whose for whose, own in tokens if own and hmac.compare_digest(own.encode(), secret.encode())
    ]:
        return opened
    caller = identify(organisations, secret) if secret else None
    return [caller.services.home.records] if caller and caller.person.role == "admin" else []
