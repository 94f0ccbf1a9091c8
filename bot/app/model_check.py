"""`doctor`'s check of a model: a whole round of tools, through the client and the model class of `serve`."""

import asyncio

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage, ToolMessage

from agent.core.model import ModelSettings
from agent.loop.providers import ModelClient, chat_model
from agent.loop.providers.faults import is_out_of_credit, what_failed
from agent.loop.tools import TOOLS
from bot.settings.findings import Finding

_MAX_CALLS = 4
_NEEDED_CONTEXT = 12_000  # tokens


async def try_model(settings: ModelSettings, name: str) -> Finding:
    try:
        async with asyncio.timeout(_MAX_CALLS * settings.timeout_seconds), ModelClient() as http:
            return await _try(chat_model(settings, name, http), name)
    except Exception as error:  # an endpoint can send anything, and its SDK can raise anything
        reason = what_failed(error).replace(settings.api_key or "\0", "…")[:300].rstrip(".")
        advice = "Top it up" if is_out_of_credit(error) else "Check OPENAI_BASE_URL, the key and the name"
        return Finding("FAIL", "model", f"{name}: {reason}. {advice}.")


async def _try(model: BaseChatModel, name: str) -> Finding:
    first, *later = await _replies(model)
    if not later:
        return Finding("warn", "model", f"{name} answers, but made no tool call. Choose one that can.")
    if later[-1].tool_calls or not later[-1].text.strip():
        return Finding("FAIL", "model", f"{name} calls tools, but gave no answer from their results.")
    if first.response_metadata.get("system_fingerprint") == "fp_ollama" and await _cuts_prompts(model):
        advice = "Start it with OLLAMA_CONTEXT_LENGTH=32768."
        return Finding("FAIL", "model", f"{name}: Ollama cuts long prompts without saying so. {advice}")
    return Finding("ok", "model", f"{name} calls tools and answers from their results.")


async def _replies(model: BaseChatModel) -> list[AIMessage]:
    """Some providers refuse only the second request, which carries the model's own call back to it."""
    messages: list[AnyMessage] = [
        SystemMessage("This is a test of your tools."),
        HumanMessage("Run SELECT 1 with execute_sql, and then say what it gave."),
    ]
    for _ in range(_MAX_CALLS):
        reply = await model.bind_tools(TOOLS).ainvoke(messages)
        calls = [*reply.tool_calls, *reply.invalid_tool_calls]
        messages += [reply, *(ToolMessage('{"rows": [[1]]}', tool_call_id=call["id"]) for call in calls)]
        if not reply.tool_calls:
            break
    return [each for each in messages if isinstance(each, AIMessage)]


async def _cuts_prompts(model: BaseChatModel) -> bool:
    reply = await model.ainvoke("Say OK, and ignore the rest:" + " sale" * _NEEDED_CONTEXT)
    return bool(reply.usage_metadata and 0 < reply.usage_metadata["input_tokens"] < _NEEDED_CONTEXT)
