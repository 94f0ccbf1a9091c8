"""Everything on `serve`'s port beside the chat platforms' webhooks."""

from collections.abc import Sequence
from contextlib import AsyncExitStack

from fastapi import FastAPI

from bot.features.cluster.settings import Role
from bot.http import health as operating
from bot.http.a2a import routes as a2a
from bot.http.console import routes as console
from bot.http.mcp import routes as mcp
from bot.turn.request import Desk


async def open_doors(app: FastAPI, desks: Sequence[Desk], role: Role, stack: AsyncExitStack) -> None:
    for door in (operating, a2a, mcp, console) if role in ("all", "gateway") else (operating,):
        await door.mount(app, desks, stack)
