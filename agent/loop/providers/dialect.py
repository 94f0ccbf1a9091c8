"""How an endpoint wants to be asked. It is learnt from refusals, since an address may be a gateway's and a
model's name may be anything that an admin gave a deployment."""

import re
from dataclasses import dataclass, replace
from typing import Self

from agent.loop.providers.faults import status_of, words_of

_RESPONSES_FIRST = re.compile(r"gpt-(5\.[6-9]|[6-9])", re.IGNORECASE)  # tools are refused on chat completions
# These refuse a temperature, or may go round in circles at a low one.
_OWN_TEMPERATURE = re.compile(r"gpt-[5-9]|gemini-[3-9]|kimi-k[2-9]", re.IGNORECASE)


@dataclass(frozen=True)
class Dialect:
    responses: bool = False  # OpenAI's /responses, in place of /chat/completions
    has_responses: bool = True
    reasoning_off: bool = False
    temperature: bool = True  # asks for 0, so that a question gets the same query each time
    usage: bool = True  # asks for the stream's count of tokens
    thoughts: bool = True  # sends the model's own reasoning and signatures back
    needs_reasoning: bool = False  # even on messages that had none
    needs_signatures: bool = False  # even on calls that had none

    @classmethod
    def of(cls, model: str, *, responses_only: bool) -> Self:
        return cls(
            responses=responses_only or bool(_RESPONSES_FIRST.match(model)),
            temperature=not _OWN_TEMPERATURE.search(model),
        )

    def after(self, error: Exception) -> Self:
        """Unchanged if the error is no refusal, or says nothing that would help."""
        status, said = status_of(error), words_of(error)
        if self.responses and status in (404, 405, 501):
            return replace(self, responses=False, has_responses=False)
        if status not in (400, 404, 422):
            return self
        if not self.responses and re.search(r"/responses|chatCompletion operation does not work", said):
            return replace(self, responses=True) if self.has_responses else replace(self, reasoning_off=True)
        if self.temperature and "temperature" in said:
            return replace(self, temperature=False)
        if "reasoning_content" in said and re.search(r"passed back|missing", said):
            return replace(self, needs_reasoning=True)
        if re.search(r"missing an? .?thought_signature", said):
            return replace(self, needs_signatures=True)
        if re.search(r"\breasoning(_content|_details)?\b|encrypted.content|thought.signature", said, re.I):
            return replace(self, thoughts=False)
        return replace(self, usage=False) if "stream_options" in said else self

    def kept(self) -> Self:
        """Thoughts that were refused, as after a change of key, belong to one thread."""
        return replace(self, thoughts=True)
