"""ChatOpenAI, extended at the three methods where LangChain's own integrations extend it.

Those integrations do not serve here: DeepSeek's sends no reasoning back, and Google's speaks an API that a
gateway has not.
"""

import logging
from collections.abc import AsyncIterator, Callable
from typing import Any, Self

from langchain_core.exceptions import ContextOverflowError, ModelAPIError
from langchain_core.language_models import LanguageModelInput
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage, convert_to_messages
from langchain_core.outputs import ChatGenerationChunk
from langchain_openai import ChatOpenAI
from pydantic import Field, model_validator

from agent.loop.providers.chunks import Mender
from agent.loop.providers.dialect import Dialect
from agent.loop.providers.faults import is_too_long
from agent.loop.providers.history import add_thoughts, readable

log = logging.getLogger(__name__)

# By default OpenAI keeps what /responses is sent. Without that, reasoning must travel with the thread.
_STATELESS: dict[str, Any] = {"store": False, "include": ["reasoning.encrypted_content"]}
_TRANSLATED = ("reasoning_effort", "verbosity", "max_tokens", "max_completion_tokens")  # for /responses
_ABANDONED = ("insufficient_system_resource", "aborted", "abort", "error", "content_filter")


class CompatibleModel(ChatOpenAI):
    dialect: Dialect = Field(default_factory=Dialect, exclude=True)
    mender: Mender = Field(default_factory=Mender, exclude=True, repr=False)

    @model_validator(mode="after")
    def _guess_dialect(self) -> Self:
        self.dialect = Dialect.of(self.model_name, responses_only=bool(self.use_responses_api))
        return self

    async def _astream(
        self, *arguments: Any, on_text: Callable[[str], None] | None = None, **options: Any
    ) -> AsyncIterator[ChatGenerationChunk]:
        """A refused request is put in other ways. `on_text` hears the text so far."""
        dialect, refused, text = self.dialect, set[Dialect](), ""
        while True:
            attempt = self.model_copy(
                update={"dialect": dialect, "use_responses_api": dialect.responses, "mender": Mender()}
            )
            try:
                async for chunk in attempt.chunks(*arguments, stream_usage=dialect.usage, **options):
                    _refuse_if_abandoned(chunk)
                    if on_text and chunk.text:
                        on_text(text := text + chunk.text)
                    yield chunk
                break
            except Exception as error:  # inside a stream, LangChain raises even ValueError
                if is_too_long(error):
                    raise ContextOverflowError(str(error)) from error
                refused.add(dialect)
                if (dialect := dialect.after(error)) in refused:
                    raise
        if refused and dialect.kept() != self.dialect:
            self.dialect = dialect.kept()
            log.info("From now on %s is asked as %s.", self.model_name, self.dialect)

    async def chunks(
        self, messages: list[BaseMessage], *arguments: Any, stream_usage: bool, **options: Any
    ) -> AsyncIterator[ChatGenerationChunk]:
        """The reply bears the name that it was asked under, by which a thread's authors are told apart."""
        history = list(readable(messages, self.model_name, self.dialect))
        if self.dialect.responses:
            async for chunk in super()._astream(history, *arguments, **options):
                if "model_name" in chunk.message.response_metadata:
                    chunk.message.response_metadata["model_name"] = self.model_name
                yield chunk
            return
        async for chunk in super()._astream(history, *arguments, stream_usage=stream_usage, **options):
            yield chunk
        ending = self.mender.last(self.model_name)
        if last := super()._convert_chunk_to_generation_chunk(ending, AIMessageChunk, None):
            last.message.additional_kwargs |= self.mender.thoughts
            yield last

    def _convert_chunk_to_generation_chunk(
        self, chunk: dict[str, Any], default_chunk_class: type, base_generation_info: dict[str, Any] | None
    ) -> ChatGenerationChunk | None:
        mended = self.mender.mend(chunk)
        return super()._convert_chunk_to_generation_chunk(mended, AIMessageChunk, None) if mended else None

    def _get_request_payload(self, input_: LanguageModelInput, **options: Any) -> dict[str, Any]:
        extra = dict(self.extra_body or {})
        if self.dialect.responses:
            translated = {name: extra.pop(name) for name in _TRANSLATED if name in extra}
            return super()._get_request_payload(
                input_, **options, **translated, **_STATELESS, extra_body=extra
            )
        if self.dialect.temperature:
            options["temperature"] = 0
        if self.dialect.reasoning_off:
            extra["reasoning_effort"] = "none"
        payload = super()._get_request_payload(input_, **options, extra_body=extra)
        for message, sent in zip(convert_to_messages(input_), payload["messages"], strict=True):
            if isinstance(message, AIMessage):
                add_thoughts(sent, message, self.dialect)
        return payload


def _refuse_if_abandoned(chunk: ChatGenerationChunk) -> None:
    said = chunk.generation_info or chunk.message.response_metadata
    for reason in (said.get("finish_reason"), said.get("normalized_finish_reason")):
        if reason in _ABANDONED:
            raise ModelAPIError(f"the provider ended the reply: {reason}")
