"""Stop means that no model call starts, and that the one under way is dropped."""

import asyncio

from agent.errors import Stopped
from agent.middleware import CallModel, Middleware, Request, Response

_POLL_SECONDS = 0.1


class Cancellation(Middleware):
    async def awrap_model_call(self, request: Request, handler: CallModel) -> Response:
        stop = request.runtime.context.question.stop
        if stop.is_set():
            raise Stopped
        call = asyncio.ensure_future(handler(request))
        try:
            # The flag is a thread's, because queries running in threads watch it too.
            while not stop.is_set():
                if (await asyncio.wait([call], timeout=_POLL_SECONDS))[0]:
                    return call.result()
            raise Stopped
        finally:
            call.cancel()
