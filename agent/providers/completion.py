"""Puts one reply together from its streamed pieces, in whichever way a provider cuts them."""

import json
import re
import secrets
from dataclasses import dataclass, field
from typing import Any

from langchain_core.exceptions import IncompleteStreamError, ModelAPIError
from langchain_core.messages import AIMessageChunk, UsageMetadata
from langchain_core.messages.tool import tool_call_chunk

REASONING_FIELDS = ("reasoning_content", "reasoning")  # DeepSeek's and Qwen's; vLLM's and Ollama's

_ABANDONED = ("insufficient_system_resource", "aborted", "abort", "error", "content_filter")
_THOUGHT = re.compile(r"\s*<think>.*?(?:</think>\s*|\Z)", re.DOTALL)


@dataclass
class _Call:
    id: str
    name: str = ""
    arguments: str = ""


@dataclass
class Completion:
    content: str = ""
    reasoning: dict[str, str] = field(default_factory=dict)
    calls: list[_Call] = field(default_factory=list)
    finish_reason: str | None = None
    usage: dict[str, Any] | None = None
    _open_calls: dict[int | None, _Call] = field(default_factory=dict)
    _taken: int = 0

    def add(self, piece: dict[str, Any]) -> None:
        """A chunk of a stream, or the whole reply of a server that does not stream."""
        if error := piece.get("error"):
            raise ModelAPIError(str(error))
        self.usage = piece.get("usage") or self.usage
        for choice in piece.get("choices") or ():
            delta = choice.get("delta") or choice.get("message") or {}
            self.content += delta.get("content") or delta.get("refusal") or ""
            for name in REASONING_FIELDS:
                if isinstance(delta.get(name), str):
                    self.reasoning[name] = self.reasoning.get(name, "") + delta[name]
            for fragment in delta.get("tool_calls") or ():
                self._add_to_call(fragment)
            self.finish_reason = choice.get("finish_reason") or self.finish_reason

    @property
    def text(self) -> str:
        """What the person may read so far. A server with no reasoning parser leaves thoughts in it."""
        if "<think>".startswith(self.content.lstrip()) and not self.finish_reason:
            return ""
        thought = _THOUGHT.match(self.content)
        return self.content[thought.end() if thought else 0 :]

    def take_text(self) -> str:
        """The part of `text` that has not been taken yet."""
        start, self._taken = self._taken, len(self.text)
        return self.text[start:]

    def last_chunk(self, model: str) -> AIMessageChunk:
        if self.finish_reason is None:
            raise IncompleteStreamError
        if self.finish_reason in _ABANDONED:
            raise ModelAPIError(f"the provider ended the reply: {self.finish_reason}")
        return AIMessageChunk(
            content=self.take_text(),
            additional_kwargs=dict(self.reasoning),
            response_metadata={"finish_reason": self.finish_reason, "model_name": model},
            tool_call_chunks=[
                tool_call_chunk(name=call.name, args=call.arguments or "{}", id=call.id, index=place)
                for place, call in enumerate(self.calls)
            ],
            usage_metadata=self._tokens(),
            chunk_position="last",
        )

    def _add_to_call(self, fragment: dict[str, Any]) -> None:
        """Ollama gives every call index 0, or none. Qwen's later fragments have an empty id."""
        call, given = self._open_calls.get(fragment.get("index")), fragment.get("id")
        function = fragment.get("function") or {}
        if call is None or (given and given != call.id and function.get("name")):
            call = self._open_calls[fragment.get("index")] = _Call(given or f"call_{secrets.token_hex(8)}")
            self.calls.append(call)
        call.name = call.name or function.get("name") or ""
        arguments = function.get("arguments") or ""
        call.arguments += arguments if isinstance(arguments, str) else json.dumps(arguments)

    def _tokens(self) -> UsageMetadata | None:
        if not self.usage:
            return None
        read, written = self.usage.get("prompt_tokens") or 0, self.usage.get("completion_tokens") or 0
        return UsageMetadata(input_tokens=read, output_tokens=written, total_tokens=read + written)
