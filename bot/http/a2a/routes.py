"""The assistant as an A2A agent. The SDK is slow to import, so that waits for the first request."""

import asyncio
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from agent.skills import PACKAGED, load_skills
from bot.http.admission import Guarded
from bot.turn.feature import Services

PATH = "/a2a"
ABOUT = (
    "A sales assistant. It answers from the CRM, calls and documents that the token's holder may see, "
    "and proposes changes for their approval."
)


def mount(app: FastAPI, organisations: Sequence[Services]) -> None:
    @app.get("/.well-known/agent.json")
    @app.get("/.well-known/agent-card.json")
    async def card(request: Request) -> Response:
        await asyncio.to_thread(_protocol)
        from adapters.a2a.card import BINDINGS_BY_PATH, agent_card, show_card

        url = (organisations[0].home.settings.public_url or str(request.base_url)).rstrip("/") + PATH
        bindings = BINDINGS_BY_PATH[request.url.path]
        return await show_card(
            agent_card("Salescoach", ABOUT, version("salescoach"), url, _skills(), bindings), request
        )

    guarded = Guarded(_serve, organisations)
    for path in (PATH, PATH + "/{rest:path}", "/resume", "/edit_message"):
        app.router.routes.append(Route(path, guarded))


async def _serve(scope: Scope, receive: Receive, send: Send) -> None:
    await (await asyncio.to_thread(_protocol))(scope, receive, send)


@cache
def _protocol() -> ASGIApp:
    from adapters.a2a.app import protocol_app
    from bot.http.a2a.tasks import CallersTasks

    return protocol_app(PATH, lambda request: CallersTasks(request.state.caller))


@cache
def _skills() -> dict[str, str]:
    """The card is open, so a company's own skills stay off it."""
    return {skill.name: skill.description for skill in load_skills(PACKAGED).values()}
