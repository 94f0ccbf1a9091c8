"""What the page asks of the server. Every id is looked up among the caller's own, or is a 404."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from adapters.chat.messages import File
from adapters.web.board import Message
from agent.questions.references import shortened
from agent.text.language import Language
from bot.http.caller import NOTICES, Caller
from bot.http.console import live_updates, overview, previews, traces
from bot.http.console.messages import buttons_of, inputs_of
from bot.http.console.sessions import SignedIn, from_our_page, id_of, read, signed_in
from bot.http.console.words import sentences
from bot.people import words
from bot.turn import replies

NOTICES_ID = "~"  # which no other conversation's id can be

_Most = Annotated[int, Query(ge=1, le=30_000)]  # how many of the latest; the page asks again for more

router = APIRouter(prefix="/api", dependencies=[Depends(signed_in), Depends(from_our_page)])


class _Question(BaseModel):
    id: str  # chosen by the page, so that sending it again asks it once
    text: str
    revision: str = ""  # makes it an edit of the message with that id


class _Press(BaseModel):
    action: str
    value: str
    values: dict[str, str] = {}  # of a form's inputs


@router.get("/me")
def me(caller: SignedIn, language: Language = "en") -> dict[str, Any]:
    home, person, say = caller.services.home, caller.person, words.sentences(language)
    return {
        "id": id_of(caller),
        "name": person.name,
        "scope": replies.scope_in_words(person, caller.directory.scope_of(person), None, say),
        "made_up": home.crm.organisation(home.org).made_up,
        "longest": home.settings.question_characters,
        "words": sentences(language).entry("page"),
    }


@router.get("/starters")
def starters(caller: SignedIn, language: Language = "en") -> list[str]:
    return caller.services.assistant.saved.starters(caller.asker(language))


@router.get("/board")
def board(caller: SignedIn, language: Language = "en") -> dict[str, Any]:
    return overview.board(caller, language)


@router.get("/threads")
def threads(caller: SignedIn, most: _Most = 100) -> list[dict[str, Any]]:
    return [
        {"id": first.conversation or NOTICES_ID, "title": _title(first), "latest": latest}
        for first, latest in caller.platform.board.conversations(caller.reader, most)
    ]


@router.get("/threads/{thread}")
def follow(caller: SignedIn, thread: str, most: _Most = 400) -> Response:
    conversation = _known(caller, thread)

    async def events() -> AsyncIterator[str]:
        async for state in live_updates.states(caller, conversation, most):
            yield f"data: {state}\n\n"

    return StreamingResponse(events(), media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


@router.post("/threads/{thread}/messages", status_code=204)
async def ask(caller: SignedIn, thread: str, request: Request) -> None:
    question = await read(request, _Question)
    edit = bool(question.revision)
    conversation = await asyncio.to_thread(_known, caller, thread) if edit else _named(thread)
    await caller.ask(conversation, question.text, question.id, edit=edit, revision=question.revision)


@router.post("/threads/{thread}/stop", status_code=204)
async def stop(caller: SignedIn, thread: str) -> None:
    await caller.press(await asyncio.to_thread(_known, caller, thread), "stop")


@router.post("/messages/{message_id}/presses", status_code=204)
async def press(caller: SignedIn, message_id: str, request: Request) -> None:
    pressed, message = await read(request, _Press), await asyncio.to_thread(_own, caller, message_id)
    if (pressed.action, pressed.value) not in buttons_of(message):
        raise HTTPException(404, "That message has no such button any more.")
    values = {name: pressed.values[name] for name in inputs_of(message) if name in pressed.values}
    await caller.press(message.conversation, pressed.action, pressed.value, values)


@router.get("/messages/{message_id}/trace")
def trace(caller: SignedIn, message_id: str) -> dict[str, Any]:
    if turn := caller.turn(_own(caller, message_id)):
        return traces.of_turn(turn)
    raise HTTPException(404, "That message has no trace.")


@router.get("/messages/{message_id}/files/{part}")
def download(caller: SignedIn, message_id: str, part: int) -> Response:
    file = _file(caller, _own(caller, message_id), part)
    kind = "image/png" if file.is_picture else "application/octet-stream"
    disposition = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
    return Response(file.content, media_type=kind, headers={"Content-Disposition": disposition})


@router.get("/messages/{message_id}/files/{part}/preview")
def preview(caller: SignedIn, message_id: str, part: int) -> Response:
    message = _own(caller, message_id)
    if page := previews.page_of(_file(caller, message, part), caller.turn(message)):
        return Response(page, media_type="text/html", headers={"Content-Security-Policy": previews.POLICY})
    raise HTTPException(404, "That file has no preview. Download it.")


def _named(thread: str) -> str:
    return NOTICES if thread == NOTICES_ID else thread


def _known(caller: Caller, thread: str) -> str:
    if thread == NOTICES_ID or (
        thread.isprintable() and caller.platform.board.conversation(caller.reader, thread, most=1)
    ):
        return _named(thread)
    raise HTTPException(404, "You have no such conversation.")


def _own(caller: Caller, message_id: str) -> Message:
    if message_id.isprintable() and (message := caller.platform.board.message(caller.reader, message_id)):
        return message
    raise HTTPException(404, "You have no such message.")


def _file(caller: Caller, message: Message, part: int) -> File:
    is_part = 0 <= part < len(message.body["parts"])
    if is_part and (file := caller.platform.board.file(caller.reader, message.id, part)):
        return file
    raise HTTPException(404, "That message has no such file.")


def _title(first: Message) -> str:
    texts = (part["markdown"] for part in first.body["parts"] if part["type"] == "text")
    return shortened(first.body["title"] or next(texts, "…"))
