"""Stop means that no model call or tool starts, and that the one under way is dropped."""

import asyncio
from collections.abc import Awaitable, Callable
from threading import Event
from typing import TypeVar

from langchain.agents.middleware import ToolCallRequest

from agent.errors import Stopped
from agent.middleware import CallModel, CallTool, Middleware, Request, Response, ToolResult, turn_of

_POLL_SECONDS = 0.1

_T = TypeVar("_T")


class Cancellation(Middleware):
    async def awrap_model_call(self, request: Request, handler: CallModel) -> Response:
        return await unless_stopped(request.runtime.context.question.stop, lambda: handler(request))

    async def awrap_tool_call(self, request: ToolCallRequest, handler: CallTool) -> ToolResult:
        return await unless_stopped(turn_of(request).question.stop, lambda: handler(request))


async def unless_stopped(stop: Event, work: Callable[[], Awaitable[_T]]) -> _T:
    if stop.is_set():
        raise Stopped
    call = asyncio.ensure_future(work())
    try:
        # The flag is a thread's, because queries running in threads watch it too.
        while not stop.is_set():
            if (await asyncio.wait([call], timeout=_POLL_SECONDS))[0]:
                return call.result()
        raise Stopped
    finally:
        call.cancel()
