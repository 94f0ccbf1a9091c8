"""Each model call and tool call is shown to the person, counted against the budget, and noted for the trace.

The turn's progress goes into the checkpoint with it.
"""

import time
from dataclasses import replace
from functools import partial

from langchain.agents.middleware import ExtendedModelResponse, ToolCallRequest
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langgraph.types import Command

from agent.conversation.events import Step
from agent.core.errors import OverBudget, Stopped
from agent.loop.middleware import CallModel, CallTool, Middleware, Request, ToolResult, turn_of
from agent.loop.progress import snapshot
from agent.loop.prompts import as_data, nudge
from agent.loop.state import skill_in

MAX_TRACED = 2_000  # characters of a step's input or output


class Steps(Middleware):
    def __init__(self, max_calls: int, max_tokens: int) -> None:
        self._max_calls = max_calls
        self._max_tokens = max_tokens

    async def awrap_model_call(self, request: Request, handler: CallModel) -> ExtendedModelResponse[None]:
        turn, started = request.runtime.context, time.perf_counter()
        if turn.question.stop.is_set():
            raise Stopped
        # Each call reports its own text, so a retry or a correction replaces the draft.
        showing = request.override(model_settings={"on_text": partial(turn.tell, "writing")})
        response = await handler(self._within_budget(showing))
        reply = response.result[0]
        assert isinstance(reply, AIMessage) and reply.usage_metadata
        turn.question.steps.append(
            Step(
                "model",
                reply.response_metadata.get("model_name", ""),
                skill_in(request.state),
                time.perf_counter() - started,
                output=reply.text[:MAX_TRACED],
                tokens_in=reply.usage_metadata["input_tokens"],
                tokens_out=reply.usage_metadata["output_tokens"],
            )
        )
        progress = snapshot(turn) if reply.tool_calls else None  # a finished turn's rows are not checkpointed
        return ExtendedModelResponse(response, Command(update={"progress": progress}))

    async def awrap_tool_call(self, request: ToolCallRequest, handler: CallTool) -> ToolResult:
        turn, call, started = turn_of(request), request.tool_call, time.perf_counter()
        turn.tell(call["name"])
        result = await handler(request)
        command = Command(update={"messages": [result]}) if isinstance(result, ToolMessage) else result
        assert isinstance(command.update, dict)
        message = command.update["messages"][-1]
        turn.question.steps.append(
            Step(
                "tool",
                call["name"],
                skill_in(request.state),
                time.perf_counter() - started,
                as_data(call["args"])[:MAX_TRACED],
                message.text[:MAX_TRACED],
                failed=message.status == "error",
            )
        )
        return replace(command, update=command.update | {"progress": snapshot(turn)})

    def _within_budget(self, request: Request) -> Request:
        """The last call is told to answer with what it has."""
        turn = request.runtime.context
        calls, tokens = turn.model_calls, turn.question.tokens
        if turn.out_of_budget:
            raise OverBudget(f"no answer after {calls} calls and {tokens} tokens")
        if calls + 1 < self._max_calls and tokens < self._max_tokens:
            return request
        turn.out_of_budget = True
        return request.override(messages=[*request.messages, HumanMessage(nudge("last_call"))])
