"""The console's own files. Only the sign-in page is open, and it is complete in itself."""

import base64
import hashlib
import re
from html import escape
from pathlib import Path
from string import Template

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse, HTMLResponse, Response
from starlette.exceptions import HTTPException

from bot.http.console.sessions import SignedIn, signed_in
from bot.http.console.words import sentences

router = APIRouter()

_FOLDER = Path(__file__).parent
_FILES = {path.name: path for path in (_FOLDER / "static").iterdir()}
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".html": "text/html"}
_SIGN_IN = (_FOLDER / "sign-in.html").read_text("utf-8")


def _hash_of(tag: str, page: str = _SIGN_IN) -> str:
    [content] = filter(None, re.findall(f"(?s)<{tag}[^>]*>(.*?)</{tag}>", page))
    return f"'sha256-{base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()}'"


INLINE_SCRIPT = _hash_of("script", _FILES["index.html"].read_text("utf-8"))
_SIGN_IN_POLICY = (
    f"default-src 'none'; script-src {_hash_of('script')}; style-src {_hash_of('style')}; img-src data:; "
    "connect-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
)


@router.get("/sign-in")
async def sign_in_page(request: Request) -> Response:
    say = sentences("zh" if request.headers.get("accept-language", "").startswith("zh") else "en")
    words = {name: escape(text) for name, text in say.entry("sign_in").items()}
    if all(
        courier.platform.traits.signs_in_by_token
        for each in request.app.state.organisations
        for courier in each.chats.couriers.values()
    ):
        words["how"] = words["how_with_no_chat"]
    page = Template(_SIGN_IN).substitute(words, language=say.language)
    return HTMLResponse(page, headers={"Content-Security-Policy": _SIGN_IN_POLICY})


@router.get("/")
async def app_page(request: Request) -> Response:
    try:
        return await app_file(await signed_in(request), "index.html")
    except HTTPException as refusal:
        page = await sign_in_page(request)
        page.status_code = refusal.status_code
        page.headers.update(refusal.headers or {})
        return page


@router.get("/{name:path}")
async def app_file(caller: SignedIn, name: str) -> Response:
    if name not in _FILES:
        raise HTTPException(404)
    return FileResponse(_FILES[name], media_type=_TYPES[_FILES[name].suffix])
