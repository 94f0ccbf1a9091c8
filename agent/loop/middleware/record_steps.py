"""Notes each model call and tool call for the trace, and keeps the turn's progress in the checkpoint."""

import time
from dataclasses import replace
from typing import Any

from langchain.agents.middleware import ExtendedModelResponse, ToolCallRequest
from langchain_core.messages import AIMessage, ToolMessage
from langgraph.types import Command

from agent.conversation.events import Step
from agent.loop.middleware import CallModel, CallTool, Middleware, Request, ToolResult, turn_of
from agent.loop.progress import snapshot
from agent.loop.prompts import as_data
from agent.skills import FIRST_SKILL

MAX_TRACED = 2_000  # characters of a step's input or output


class RecordSteps(Middleware):
    async def awrap_model_call(self, request: Request, handler: CallModel) -> ExtendedModelResponse[None]:
        turn, started = request.runtime.context, time.perf_counter()
        response = await handler(request)
        reply = response.result[0]
        assert isinstance(reply, AIMessage) and reply.usage_metadata
        turn.question.steps.append(
            Step(
                "model",
                reply.response_metadata.get("model_name", ""),
                _skill(request.state),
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
                _skill(request.state),
                time.perf_counter() - started,
                as_data(call["args"])[:MAX_TRACED],
                message.text[:MAX_TRACED],
                failed=message.status == "error",
            )
        )
        return replace(command, update=command.update | {"progress": snapshot(turn)})


def _skill(state: Any) -> str:
    return str(state.get("skill") or FIRST_SKILL)
