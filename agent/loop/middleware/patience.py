"""How long one model call may take, and how long every call holds off after a 429."""

import asyncio
import time
from contextlib import suppress

from openai import RateLimitError

from agent.core.errors import ModelFailed
from agent.loop.middleware import CallModel, Middleware, Request, Response

LONGEST_WAIT = 20.0  # seconds; past it, the fallback or an honest no is worth more to the person
_WHOLE_CALL = 5  # times the longest silence, for a reply that trickles or repeats itself for ever


class Patience(Middleware):
    def __init__(self, silence_seconds: float) -> None:
        self._call_seconds = _WHOLE_CALL * silence_seconds
        self._closed_until: dict[int, float] = {}  # by model

    async def awrap_model_call(self, request: Request, handler: CallModel) -> Response:
        wait = self._closed_until.get(id(request.model), 0) - time.monotonic()
        if wait > LONGEST_WAIT:
            raise ModelFailed(f"the provider asked for no calls in the next {wait:.0f} s")
        if wait > 0:
            await asyncio.sleep(wait)
        try:
            async with asyncio.timeout(self._call_seconds):
                return await handler(request)
        except RateLimitError as error:
            with suppress(ValueError):
                seconds = min(float(error.response.headers.get("retry-after", "")), 600)
                self._closed_until[id(request.model)] = time.monotonic() + seconds
            raise
