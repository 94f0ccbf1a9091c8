"""Signing in with a link, knowing whose browser this is, and signing out."""

import asyncio
from collections.abc import Sequence
from typing import Annotated, TypeVar
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from pydantic import BaseModel, ValidationError

from agent.core.errors import InputRefused
from bot.http.admission import admit, bearer, bounded_body
from bot.http.caller import Caller
from bot.people.tokens import SESSION_LASTS, Tokens
from bot.turn.feature import Services

COOKIE = "salescoach_session"

router = APIRouter()

_Body = TypeVar("_Body", bound=BaseModel)


async def signed_in(request: Request) -> Caller:
    """A page says whom it is showing, since a sign-in in another tab changes the cookie under it."""
    caller = await admit(request.app.state.organisations, bearer(request) or request.cookies.get(COOKIE, ""))
    if request.headers.get("salescoach-person") not in (None, id_of(caller)):
        raise HTTPException(409, "Someone else has signed in to this browser. Load the page again.")
    return caller


def id_of(caller: Caller) -> str:
    return quote(f"{caller.services.home.org}/{caller.person.id}")


async def from_our_page(request: Request) -> None:
    """SameSite lets a cookie through from a sibling host or port, so it is not enough.

    A page elsewhere cannot send JSON without a preflight, which nothing here answers.
    """
    if request.headers.get("sec-fetch-site") in ("cross-site", "same-site"):
        raise HTTPException(403, "Only the console's own page may ask for this. Open it from there.")
    is_json = request.headers.get("content-type", "").partition(";")[0] == "application/json"
    if request.method == "POST" and not is_json:
        raise HTTPException(415, "Send the request as application/json.")


SignedIn = Annotated[Caller, Depends(signed_in)]


async def read(request: Request, shape: type[_Body]) -> _Body:
    try:
        return shape.model_validate_json(await bounded_body(request))
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, each['loc'])) or 'body'}: {each['msg']}" for each in error.errors())
        raise InputRefused(f"{'; '.join(faults)}. Correct the request.") from None


class _Link(BaseModel):
    secret: str


@router.post("/sign-in", status_code=204, dependencies=[Depends(from_our_page)])
async def sign_in(request: Request, response: Response) -> None:
    link = await read(request, _Link)
    organisations: Sequence[Services] = request.app.state.organisations
    for services in organisations:
        if session := await asyncio.to_thread(
            Tokens(services.home.records).redeem, link.secret, services.home.directory
        ):
            secure = (
                request.url.scheme == "https" or (services.home.settings.public_url or "")[:6] == "https:"
            )
            # With no path it goes to the console's folder, under whatever prefix a proxy gives that.
            response.set_cookie(
                COOKIE, session, int(SESSION_LASTS.total_seconds()), path=None, secure=secure, httponly=True
            )
            return
    raise HTTPException(401, "This link has been used, or has expired. Ask for a new one.")


@router.post("/sign-out", status_code=204, dependencies=[Depends(signed_in), Depends(from_our_page)])
def sign_out(caller: SignedIn, response: Response) -> None:
    if caller.token.kind == "session":
        Tokens(caller.services.home.records).revoke(caller.token, "console")
    response.set_cookie(COOKIE, "", 0, path=None, httponly=True)
