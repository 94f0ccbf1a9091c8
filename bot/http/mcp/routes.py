"""/mcp, behind the same tokens as every other door."""

import asyncio
from collections.abc import Sequence
from importlib import import_module

from fastapi import FastAPI
from starlette.types import Receive, Scope, Send

from bot.http.admission import Guarded
from bot.turn.feature import Services


def mount(app: FastAPI, organisations: Sequence[Services]) -> None:
    app.router.add_route("/mcp", Guarded(_serve, organisations))  # type: ignore[arg-type]  # it takes an ASGI app too


async def _serve(scope: Scope, receive: Receive, send: Send) -> None:
    # The SDK and the tools take seconds to import, so the first caller waits, and not `serve`'s start.
    server = await asyncio.to_thread(import_module, "bot.http.mcp.server")
    await server.serve(scope["state"]["caller"], scope, receive, send)
