"""Stop means that no model call or tool starts, and that the one under way is dropped."""

import asyncio
from collections.abc import Awaitable, Callable
from threading import Event
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from langchain.agents.middleware import ToolCallRequest

from agent.core.errors import Stopped
from agent.loop.middleware import CallModel, CallTool, Middleware, Request, Response, ToolResult, turn_of

_POLL_SECONDS = 0.1

_T = TypeVar("_T")

_watched: WeakKeyDictionary[asyncio.AbstractEventLoop, dict[asyncio.Future[Any], Event]] = WeakKeyDictionary()


class Cancellation(Middleware):
    async def awrap_model_call(self, request: Request, handler: CallModel) -> Response:
        return await unless_stopped(request.runtime.context.question.stop, lambda: handler(request))

    async def awrap_tool_call(self, request: ToolCallRequest, handler: CallTool) -> ToolResult:
        return await unless_stopped(turn_of(request).question.stop, lambda: handler(request))


async def unless_stopped(stop: Event, work: Callable[[], Awaitable[_T]]) -> _T:
    if stop.is_set():
        raise Stopped
    call, loop = asyncio.ensure_future(work()), asyncio.get_running_loop()
    if loop not in _watched:
        _watched[loop] = {}
        loop.call_later(_POLL_SECONDS, _cancel_stopped, loop)
    calls = _watched[loop]
    calls[call] = stop
    try:
        await asyncio.wait([call])
        if stop.is_set() and call.cancelled():
            raise Stopped
        return call.result()
    finally:
        del calls[call]
        call.cancel()


def _cancel_stopped(loop: asyncio.AbstractEventLoop) -> None:
    """A flag is a thread's, because queries in threads watch it too. One timer looks at them all."""
    for call, stop in _watched[loop].items():
        if stop.is_set():
            call.cancel()
    if _watched[loop]:
        loop.call_later(_POLL_SECONDS, _cancel_stopped, loop)
    else:
        del _watched[loop]
