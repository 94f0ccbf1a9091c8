"""The HTTP side: JSON-RPC and REST by the SDK, and /resume and /edit_message in the manner of its REST."""

import json
import secrets
from collections.abc import AsyncIterator, Callable
from typing import Annotated, TypeVar

from a2a.server.context import ServerCallContext
from a2a.server.routes import DefaultServerCallContextBuilder, create_jsonrpc_routes, create_rest_routes
from a2a.server.routes.common import create_event_source_response
from a2a.utils.error_handlers import build_rest_error_payload, rest_error_handler
from a2a.utils.errors import A2AError, InvalidParamsError
from a2a.utils.proto_utils import to_stream_response
from google.protobuf.json_format import MessageToDict
from pydantic import BaseModel, Field, ValidationError
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route, Router
from starlette.types import ASGIApp

from adapters.a2a import translation
from adapters.a2a.handler import Handler, events, settled
from adapters.a2a.media_types import OnlyJson
from adapters.a2a.tasks import Said, Tasks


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
    return OnlyJson(router, path)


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
