"""Makes a provider's chunks of a chat completion into what OpenAI would have sent, for LangChain to read."""

import json
import re
import secrets
from dataclasses import dataclass, field
from typing import Any

# DeepSeek's, Kimi's, Qwen's and Doubao's; vLLM's and Ollama's; OpenRouter's
THOUGHT_FIELDS = ("reasoning_content", "reasoning", "reasoning_details")
CALL_EXTRAS = "call_extras"  # by the call's id. Gemini's thought signatures are in them

_THOUGHT = re.compile(r"\s*<think>.*?(?:</think>\s*|\Z)", re.DOTALL)

Chunk = dict[str, Any]


@dataclass
class Mender:
    """Of one reply. Usage and the finish are held back to the end: LangChain adds up what is repeated."""

    thoughts: dict[str, Any] = field(default_factory=dict)
    _ending: Chunk = field(default_factory=dict)
    _finish: str | None = None
    _content: str = ""
    _shown: int = 0
    _call_ids: list[str] = field(default_factory=list)
    _open_calls: dict[int | None, int] = field(default_factory=dict)  # from the provider's index to ours

    def mend(self, chunk: Chunk) -> Chunk | None:
        """None if it has nothing for LangChain."""
        self._ending |= {name: chunk[name] for name in ("usage", "system_fingerprint") if chunk.get(name)}
        choice = (chunk.get("choices") or [{}])[0]
        delta = choice.get("delta") or {}
        self._finish = choice.get("finish_reason") or self._finish
        for name in THOUGHT_FIELDS:
            if (more := delta.get(name)) is not None:
                self.thoughts[name] = self.thoughts[name] + more if name in self.thoughts else more
        self._content += delta.get("content") or delta.get("refusal") or ""
        text, calls = self._new_text(), [self._fragment(each) for each in delta.get("tool_calls") or ()]
        return {"choices": [{"delta": {"content": text, "tool_calls": calls}}]} if text or calls else None

    def last(self, model: str) -> Chunk:
        return {**self._ending, "model": model, "choices": [{"delta": {}, "finish_reason": self._finish}]}

    def _new_text(self) -> str:
        """A server with no reasoning parser leaves the thought at the start of the text."""
        if "<think>".startswith(self._content.lstrip()) and not self._finish:
            return ""
        thought = None if self._shown else _THOUGHT.match(self._content)
        text = self._content[thought.end() if thought else self._shown :]
        if text:
            self._shown = len(self._content)
        return text

    def _fragment(self, given: Chunk) -> Chunk:
        """Ollama and Gemini give every call index 0, or none. Others repeat its name, or give it no id."""
        function, place = given.get("function") or {}, self._open_calls.get(given.get("index"))
        arguments = function.get("arguments") or ""
        mended: Chunk = {"arguments": arguments if isinstance(arguments, str) else json.dumps(arguments)}
        name, its_id = function.get("name"), given.get("id")
        is_another = name and (given.get("index") is None or its_id)
        if place is None or (is_another and its_id != self._call_ids[place]):
            place = self._open_calls[given.get("index")] = len(self._call_ids)
            self._call_ids.append(its_id or f"call_{secrets.token_hex(8)}")
            mended["name"] = name
        if extra := given.get("extra_content"):
            self.thoughts.setdefault(CALL_EXTRAS, {})[self._call_ids[place]] = extra
        return {"index": place, "id": self._call_ids[place], "function": mended}
