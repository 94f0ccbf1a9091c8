"""The HTTP side: JSON-RPC and REST by the SDK, and /resume and /edit_message in the manner of its REST."""

import json
import secrets
from collections.abc import AsyncIterator, Callable
from typing import Annotated, TypeVar

from a2a.server.context import ServerCallContext
from a2a.server.request_handlers.response_helpers import build_error_response
from a2a.server.routes import DefaultServerCallContextBuilder, create_jsonrpc_routes, create_rest_routes
from a2a.server.routes.common import create_event_source_response
from a2a.utils.constants import A2A_JSON_MEDIA_TYPE
from a2a.utils.error_handlers import build_rest_error_payload, rest_error_handler
from a2a.utils.errors import A2AError, ContentTypeNotSupportedError, InvalidParamsError
from a2a.utils.proto_utils import to_stream_response
from google.protobuf.json_format import MessageToDict
from pydantic import BaseModel, Field, ValidationError
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route, Router
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from adapters.a2a import translation
from adapters.a2a.handler import Handler, events, settled
from adapters.a2a.tasks import Said, Tasks

_JSON = "application/json"


class _Resume(BaseModel):
    task_id: Annotated[str, Field(alias="taskId")]


class _Edit(_Resume):
    text: str
    message_id: Annotated[str, Field(alias="messageId")] = ""


_Body = TypeVar("_Body", bound=BaseModel)


class _Contexts(DefaultServerCallContextBuilder):
    def __init__(self, tasks_of: Callable[[Request], Tasks]) -> None:
        self._tasks_of = tasks_of

    def build(self, request: Request) -> ServerCallContext:
        context = super().build(request)
        context.state["tasks"] = self._tasks_of(request)
        return context


class _OnlyJson:
    """The SDK reads any body as JSON, and labels REST answers with a type that not every client knows."""

    def __init__(self, app: ASGIApp, rpc_path: str) -> None:
        self._app = app
        self._rpc_path = rpc_path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        sent = headers.get("content-type", _JSON).partition(";")[0].strip().lower()
        if sent not in (_JSON, A2A_JSON_MEDIA_TYPE):
            await self._refusal(scope["path"])(scope, receive, send)
            return

        async def relabel(message: Message) -> None:
            if message["type"] == "http.response.start":
                answer = MutableHeaders(scope=message)
                if answer.get("content-type") == A2A_JSON_MEDIA_TYPE:
                    answer["content-type"] = _JSON
            await send(message)

        knows_it = A2A_JSON_MEDIA_TYPE in sent + headers.get("accept", "")
        await self._app(scope, receive, send if knows_it else relabel)

    def _refusal(self, path: str) -> Response:
        error = ContentTypeNotSupportedError(f"Send JSON, with `Content-Type: {_JSON}`.")
        if path.rstrip("/") == self._rpc_path:
            return JSONResponse(build_error_response(None, error))
        return JSONResponse({"error": build_rest_error_payload(error)["error"] | {"code": 415}}, 415)


def protocol_app(path: str, tasks_of: Callable[[Request], Tasks]) -> ASGIApp:
    """Every request must have been authenticated, and its body bounded."""

    @rest_error_handler
    async def resume(request: Request) -> Response:
        tasks, body = tasks_of(request), await _read(request, _Resume)
        return await _follow(request, tasks, await tasks.resume(body.task_id))

    @rest_error_handler
    async def edit_message(request: Request) -> Response:
        tasks, body = tasks_of(request), await _read(request, _Edit)
        said = Said(body.message_id or secrets.token_hex(16), body.text)
        return await _follow(request, tasks, await tasks.edit(body.task_id, said))

    handler, contexts = Handler(), _Contexts(tasks_of)
    router = Router(
        [
            *create_jsonrpc_routes(handler, path, contexts, enable_v0_3_compat=True),
            *create_jsonrpc_routes(handler, path + "/", contexts, enable_v0_3_compat=True),
            Mount(path, routes=create_rest_routes(handler, contexts)),
            Route("/resume", resume, methods=["POST"]),
            Route("/edit_message", edit_message, methods=["POST"]),
        ]
    )
    return _OnlyJson(router, path)


async def _read(request: Request, shape: type[_Body]) -> _Body:
    try:
        return shape.model_validate_json(await request.body())
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, each['loc'])) or 'body'}: {each['msg']}" for each in error.errors())
        raise InvalidParamsError("; ".join(faults)) from None


async def _follow(request: Request, tasks: Tasks, task_id: str) -> Response:
    if "text/event-stream" in request.headers.get("accept", ""):
        return create_event_source_response(_stream(tasks, task_id))
    return JSONResponse({"task": MessageToDict(translation.task(await settled(tasks, task_id)))})


async def _stream(tasks: Tasks, task_id: str) -> AsyncIterator[dict[str, str]]:
    try:
        async for event in events(tasks, await tasks.get(task_id)):
            yield {"data": json.dumps(MessageToDict(to_stream_response(event)))}
    except A2AError as error:
        yield {"event": "error", "data": json.dumps(build_rest_error_payload(error))}
