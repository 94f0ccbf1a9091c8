"""A thread as one model may be shown it. Another model, at another provider, may have written part of it."""

from collections.abc import Iterator, Sequence
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage

from agent.loop.prompts import nudge
from agent.loop.providers.chunks import CALL_EXTRAS, THOUGHT_FIELDS
from agent.loop.providers.dialect import Dialect

_NO_REASONING = " "  # Kimi takes an empty one for a missing one
_NO_SIGNATURE = {"google": {"thought_signature": "skip_thought_signature_validator"}}  # as Google documents


def readable(messages: Sequence[BaseMessage], model: str, dialect: Dialect) -> Iterator[BaseMessage]:
    """Only its author can read a message's reasoning, and providers refuse each other's ids for calls."""
    renamed: dict[str | None, str] = {}
    for place, message in enumerate(_with_every_result(messages)):
        if isinstance(message, ToolMessage) and message.tool_call_id in renamed:
            yield message.model_copy(update={"tool_call_id": renamed[message.tool_call_id]})
        elif not isinstance(message, AIMessage):
            yield message
        elif dialect.thoughts and message.response_metadata.get("model_name") == model:
            renamed = {}
            yield _with_calls(message, {}, content=message.content if dialect.responses else message.text)
        else:
            calls = [*message.tool_calls, *message.invalid_tool_calls]
            renamed = {call["id"]: f"call_{place}_{number}" for number, call in enumerate(calls)}
            yield _with_calls(message, renamed, content=message.text, additional_kwargs={})


def _with_every_result(messages: Sequence[BaseMessage]) -> Iterator[BaseMessage]:
    """Providers refuse a history in which a tool call has no result."""
    waiting: list[str | None] = []
    for message in messages:
        if isinstance(message, ToolMessage):
            waiting = [call_id for call_id in waiting if call_id != message.tool_call_id]
        else:
            yield from (ToolMessage(nudge("unfinished"), tool_call_id=call_id) for call_id in waiting)
            waiting = [call["id"] for call in message.tool_calls] if isinstance(message, AIMessage) else []
        yield message


def add_thoughts(sent: dict[str, Any], message: AIMessage, dialect: Dialect) -> None:
    """Puts back, in a message for chat completions, the fields that LangChain leaves out."""
    kept = message.additional_kwargs
    sent |= {name: kept[name] for name in THOUGHT_FIELDS if name in kept}
    if dialect.needs_reasoning and not sent.get("reasoning_content"):
        sent["reasoning_content"] = _NO_REASONING
    for number, call in enumerate(sent.get("tool_calls", ())):
        if extra := kept.get(CALL_EXTRAS, {}).get(call["id"]):
            call["extra_content"] = extra
        elif dialect.needs_signatures and number == 0:  # Gemini signs the first of parallel calls
            call["extra_content"] = _NO_SIGNATURE


def _with_calls(message: AIMessage, ids: dict[str | None, str], **fields: Any) -> AIMessage:
    """Qwen and vLLM refuse a history with arguments that are not JSON."""
    valid = [{**call, "id": ids.get(call["id"], call["id"])} for call in message.tool_calls]
    invalid = [
        {**call, "id": ids.get(call["id"], call["id"]), "args": "{}"} for call in message.invalid_tool_calls
    ]
    return message.model_copy(update={"tool_calls": valid, "invalid_tool_calls": invalid, **fields})
