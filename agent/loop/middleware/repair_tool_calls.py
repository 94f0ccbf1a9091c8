"""Providers refuse a history in which a tool call has no result, and models write calls that do not parse."""

from collections.abc import Iterator
from typing import Any

from langchain.agents.middleware import hook_config
from langchain_core.messages import AIMessage, AnyMessage, ToolMessage
from langgraph.runtime import Runtime

from agent.loop.middleware import CallModel, Middleware, Request, Response
from agent.loop.prompts import nudge
from agent.loop.state import LoopState, TurnContext


class RepairToolCalls(Middleware):
    async def awrap_model_call(self, request: Request, handler: CallModel) -> Response:
        return await handler(request.override(messages=list(_with_every_result(request.messages))))

    @hook_config(can_jump_to=["model"])
    async def aafter_model(self, state: LoopState, runtime: Runtime[TurnContext]) -> dict[str, Any] | None:
        """LangChain tells the model of a malformed call, but only if the loop goes round again."""
        last = state["messages"][-1]
        malformed = isinstance(last, AIMessage) and last.invalid_tool_calls and not last.tool_calls
        return {"jump_to": "model"} if malformed else None


def _with_every_result(messages: list[AnyMessage]) -> Iterator[AnyMessage]:
    waiting: list[str | None] = []
    for message in messages:
        if isinstance(message, ToolMessage):
            waiting = [call_id for call_id in waiting if call_id != message.tool_call_id]
        else:
            yield from (ToolMessage(nudge("unfinished"), tool_call_id=call_id) for call_id in waiting)
            waiting = [call["id"] for call in message.tool_calls] if isinstance(message, AIMessage) else []
        yield message
