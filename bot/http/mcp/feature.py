"""/mcp, for the reading tools."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.turn.feature import Feature, Services

if TYPE_CHECKING:
    from fastapi import FastAPI


def routes(app: "FastAPI", organisations: Sequence[Services]) -> None:
    from bot.http.mcp.routes import mount

    mount(app, organisations)


FEATURE = Feature(routes=routes)
