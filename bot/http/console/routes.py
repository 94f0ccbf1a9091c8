"""The console's place on the server, and the headers that every one of its responses carries."""

from collections.abc import Sequence

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from agent.core.errors import CrmUnavailable, InputRefused
from bot.http.console import api, pages, sessions
from bot.turn.feature import Services

_HEADERS = {
    # With Trusted Types required and none allowed, no string can become markup or script in the page.
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self' {pages.INLINE_SCRIPT}; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; frame-src 'self'; frame-ancestors 'none'; base-uri 'none'; "
        "form-action 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def mount(app: FastAPI, organisations: Sequence[Services]) -> None:
    console = FastAPI(openapi_url=None, exception_handlers={InputRefused: _refuse, CrmUnavailable: _refuse})
    console.state.organisations = organisations
    for each in (sessions, api, pages):
        console.include_router(each.router)
    app.mount("/console", _with_headers(console))
    for path in ("/", "/console"):
        app.add_route(path, _to_the_console)


async def _to_the_console(request: Request) -> RedirectResponse:
    return RedirectResponse("console/")  # relative, so that a proxy's scheme, host and prefix are kept


async def _refuse(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, CrmUnavailable):  # its own words may name the database
        return JSONResponse({"detail": "The CRM cannot be reached. Try again in a few minutes."}, 503)
    return JSONResponse({"detail": str(error)}, 400)


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def add(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await app(scope, receive, add)

    return wrapped
