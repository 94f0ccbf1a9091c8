"""ChatOpenAI, made to cope with what "OpenAI-compatible" turns out to mean. See docs/models.md."""

import asyncio
import json
import logging
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import httpx2
import openai
from langchain_core.exceptions import ContextOverflowError
from langchain_core.messages import AIMessageChunk, BaseMessage, message_chunk_to_message
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langchain_openai import ChatOpenAI
from pydantic import PrivateAttr

from agent.providers.completion import REASONING_FIELDS, Completion
from agent.providers.reading import OnText, read

log = logging.getLogger(__name__)

_DISPENSABLE = ("temperature", "stream_options")
_TOO_LONG = re.compile(r"context.(length|size|window)|range of input length|maximum model length", re.I)


class CompatibleModel(ChatOpenAI):
    _refused: set[str] = PrivateAttr(default_factory=set)
    _wants_reasoning: bool = PrivateAttr(default=False)

    async def _agenerate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: Any = None,
        on_text: OnText | None = None,
        **options: Any,
    ) -> ChatResult:
        """`on_text` hears the text so far, for much less than LangChain spends on passing a chunk on."""
        completion = await self._completion(messages, stop, options, on_text)
        reply = message_chunk_to_message(completion.last_chunk(self.model_name))
        return ChatResult(generations=[ChatGeneration(message=reply)])

    async def _astream(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: Any = None,
        **options: Any,
    ) -> AsyncIterator[ChatGenerationChunk]:
        drafts, given = asyncio.Queue[str](), 0
        reading = asyncio.create_task(self._completion(messages, stop, options, drafts.put_nowait))
        reading.add_done_callback(lambda _: drafts.put_nowait(""))
        try:
            while draft := await drafts.get():
                yield ChatGenerationChunk(message=AIMessageChunk(content=draft[given:]))
                given = len(draft)
            last = (await reading).last_chunk(self.model_name)
        finally:
            reading.cancel()
        last.content = last.text[given:]
        yield ChatGenerationChunk(message=last)

    async def _completion(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None,
        options: dict[str, Any],
        on_text: OnText | None,
    ) -> Completion:
        response = await self._request(messages, stop, options)
        # Any other client hands over one token at a time, however many have arrived.
        gathers = isinstance(self.http_async_client, openai.DefaultAioHttpClient)
        try:
            return await read(response, self.stream_chunk_timeout, on_text, paced=gathers)
        finally:
            await response.aclose()

    async def _request(
        self, messages: list[BaseMessage], stop: list[str] | None, options: dict[str, Any]
    ) -> httpx2.Response:
        """A refusal that names something we can do without is learnt from, and the request sent again."""
        while True:
            body = self._body(messages, stop, options)
            try:
                response: httpx2.Response = await self.root_async_client.post(
                    "/chat/completions", body=body, cast_to=httpx2.Response, stream=True
                )
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                said = f"{error.body}"
                if _TOO_LONG.search(said):
                    raise ContextOverflowError(said) from error
                self._learn(said)
                if self._body(messages, stop, options) == body:
                    raise
            else:
                return response

    def _learn(self, refusal: str) -> None:
        if "reasoning_content" in refusal and "passed back" in refusal:
            self._wants_reasoning = True
        elif named := {
            name for name in (*_DISPENSABLE, *REASONING_FIELDS) if re.search(rf"\b{name}\b", refusal)
        }:
            log.info("%s refuses %s, which is left out from now on.", self.model_name, " and ".join(named))
            self._refused |= named

    def _body(
        self, messages: list[BaseMessage], stop: list[str] | None, options: dict[str, Any]
    ) -> dict[str, Any]:
        body = self._get_request_payload(messages, stop=stop, **options)
        # Always streamed: some of Qwen's models refuse anything else.
        body |= {"stream": True, "stream_options": {"include_usage": True}, **body.pop("extra_body", {})}
        for message, sent in zip(messages, body["messages"], strict=True):
            if sent["role"] == "assistant":
                self._complete(sent, message)
        return {name: value for name, value in body.items() if name not in self._refused}

    def _complete(self, sent: dict[str, Any], message: BaseMessage) -> None:
        """DeepSeek wants its reasoning back, also on turns that had none. Qwen and vLLM want valid JSON."""
        thoughts = ({"reasoning_content": ""} if self._wants_reasoning else {}) | message.additional_kwargs
        sent |= {
            name: thoughts[name]
            for name in REASONING_FIELDS
            if name in thoughts and name not in self._refused
        }
        for call in sent.get("tool_calls", ()):
            if not _is_an_object(call["function"]["arguments"]):
                call["function"]["arguments"] = "{}"


def _is_an_object(arguments: str | None) -> bool:
    with suppress(ValueError):
        return isinstance(json.loads(arguments or ""), dict)
    return False
