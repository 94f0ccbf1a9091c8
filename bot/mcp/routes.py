"""The reading tools, as an MCP server."""

from collections.abc import Sequence
from contextlib import AsyncExitStack

from fastapi import FastAPI

from bot.desk import Desk


async def mount(app: FastAPI, desks: Sequence[Desk], stack: AsyncExitStack) -> None:
    """One desk for each organisation."""
