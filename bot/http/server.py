"""The HTTP side of `serve`: the platforms' webhooks and /serverstatus."""

import socket
from collections.abc import Awaitable, Callable, Mapping, Sequence
from importlib.metadata import version

import uvicorn
from fastapi import FastAPI, Request, Response

from adapters.chat.platform import Platform, Webhook
from agent.core.errors import InputRefused
from bot.http.admission import bounded_body

MAX_BODY_BYTES = 1_000_000


def web_app(routes: Mapping[str, Sequence[Platform]]) -> FastAPI:
    """`routes` has each organisation's platforms, by the prefix of their webhooks' paths."""
    app = FastAPI(openapi_url=None)
    names = dict.fromkeys(platform.name for platforms in routes.values() for platform in platforms)
    status = {"status": "ok", "version": version("salescoach"), "platforms": list(names)}

    @app.get("/serverstatus")
    async def serverstatus() -> dict[str, object]:
        return dict(status)

    for prefix, platforms in routes.items():
        for path, webhook in (route for platform in platforms for route in platform.webhooks.items()):
            app.add_route(prefix + path, _endpoint(webhook), methods=["POST"])
    return app


def _endpoint(webhook: Webhook) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        answer = await webhook(await bounded_body(request, MAX_BODY_BYTES), dict(request.headers))
        return Response(answer.body, answer.status, media_type=answer.content_type)

    return endpoint


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputRefused(
            f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port."
        ) from error


def web_server(app: FastAPI, drain: Callable[[], Awaitable[object]] | None = None) -> uvicorn.Server:
    """It stays up during `drain`, so that answers under way can be followed and /ready can say so."""

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            app.state.draining = True
            if drain:
                await drain()
            await super().shutdown(sockets)

    return Server(uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=5))
