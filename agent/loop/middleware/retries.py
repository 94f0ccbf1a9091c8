"""How a call to the model is tried again, whoever makes it."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRetryMiddleware
from langchain_core.messages import AIMessage, UsageMetadata
from langchain_core.messages.tool import invalid_tool_call
from langchain_core.messages.utils import count_tokens_approximately
from openai import RateLimitError

from agent.core.errors import ModelFailed
from agent.core.model import ModelSettings
from agent.loop.middleware import CallModel, Middleware, Request, Response
from agent.loop.prompts import nudge
from agent.loop.providers.faults import may_pass

LONGEST_WAIT = 20.0  # seconds; past it, the fallback or an honest no is worth more to the person
_WHOLE_CALL = 5  # times the longest silence, for a reply that trickles or repeats itself for ever


def retries(settings: ModelSettings) -> tuple[AgentMiddleware[Any, Any], ...]:
    again = ModelRetryMiddleware[Any, Any](
        max_retries=settings.retries,
        retry_on=may_pass,
        initial_delay=settings.retry_seconds,
        on_failure="error",
    )
    return again, OneAttempt(settings.timeout_seconds)


class OneAttempt(Middleware):
    """It holds off after a 429. Silence and an empty reply are faults, to be retried like any other."""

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
                response = await handler(request)
        except RateLimitError as error:
            with suppress(ValueError):
                seconds = min(float(error.response.headers.get("retry-after", "")), 600)
                self._closed_until[id(request.model)] = time.monotonic() + seconds
            raise
        reply = response.result[0]
        assert isinstance(reply, AIMessage)
        _check(reply)
        reply.usage_metadata = reply.usage_metadata or _estimated(request, reply)  # not every provider counts
        return response


def _check(reply: AIMessage) -> None:
    if not (reply.text.strip() or reply.tool_calls or reply.invalid_tool_calls):
        raise ModelFailed("the reply was empty")
    if reply.tool_calls and reply.response_metadata.get("normalized_finish_reason") == "length":
        cut = reply.tool_calls.pop()  # LangChain closes the JSON of half a query or half a draft
        reply.invalid_tool_calls.append(
            invalid_tool_call(name=cut["name"], args="{}", id=cut["id"], error=nudge("call_cut"))
        )


def _estimated(request: Request, reply: AIMessage) -> UsageMetadata:
    read = count_tokens_approximately([request.system_message or "", *request.messages])
    written = count_tokens_approximately([reply])
    return UsageMetadata(input_tokens=read, output_tokens=written, total_tokens=read + written)
