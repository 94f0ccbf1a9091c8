"""What every request passes before anything else looks at it: a token, and a bound on its size."""

import asyncio
from collections.abc import Sequence

from sqlalchemy.exc import SQLAlchemyError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from agent.core.errors import CrmUnavailable
from bot.http.caller import Caller, identify
from bot.turn.feature import Services

MAX_BODY_BYTES = 256_000


async def admit(organisations: Sequence[Services], secret: str) -> Caller:
    """Raises a 401, which is the same for a token that is missing, wrong, expired or revoked; or a 503."""
    try:
        if secret and (caller := await asyncio.to_thread(identify, organisations, secret)):
            return caller
    except (SQLAlchemyError, CrmUnavailable):  # their words may name a database
        raise HTTPException(503, "The token cannot be checked now. Try again in a few minutes.") from None
    advice = (
        "Send a valid token as `Authorization: Bearer`. An admin makes one with `salescoach token create`."
    )
    raise HTTPException(401, advice, {"WWW-Authenticate": 'Bearer realm="salescoach"'})


def bearer(request: Request) -> str:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


async def bounded_body(request: Request, limit: int = MAX_BODY_BYTES) -> bytes:
    """Raises a 413 as soon as the limit is passed, without reading the rest."""
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise HTTPException(413, f"A request may have {limit:,} bytes at most. Send less.")
    except ClientDisconnect:
        raise HTTPException(400, "The request was cut short. Send it again.") from None
    return bytes(body)


class Guarded:
    """Wraps an SDK's own app, which then finds who is calling in `request.state.caller`."""

    def __init__(self, app: ASGIApp, organisations: Sequence[Services], limit: int = MAX_BODY_BYTES) -> None:
        self._app = app
        self._organisations = organisations
        self._limit = limit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        try:
            request.state.caller = await admit(self._organisations, bearer(request))
            unread = [await bounded_body(request, self._limit)]
        except HTTPException as refusal:
            response = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
            await response(scope, receive, send)
            return

        async def replay() -> Message:
            return {"type": "http.request", "body": unread.pop()} if unread else await receive()

        await self._app(scope, replay, send)
