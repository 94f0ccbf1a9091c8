"""Runs many middlewares as one. LangChain would give each a graph node and a traced call of its own,
which together cost more processor time than the rest of the turn."""

from functools import partial
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ToolCallRequest, hook_config
from langgraph.runtime import Runtime

from agent.loop.middleware import CallModel, CallTool, Middleware, Request, Response, ToolResult
from agent.loop.state import LoopState, TurnContext


class Layers(Middleware):
    """Outermost first. Before and after a model call, the first layer with something to do has its way."""

    def __init__(self, *layers: AgentMiddleware[Any, Any, Any]) -> None:
        def hooks(name: str) -> list[Any]:
            has_it = (
                each for each in layers if getattr(type(each), name) is not getattr(AgentMiddleware, name)
            )
            return [getattr(each, name) for each in has_it]

        self._before, self._after = hooks("abefore_model"), hooks("aafter_model")
        self._around_model, self._around_tool = hooks("awrap_model_call"), hooks("awrap_tool_call")

    async def abefore_model(self, state: LoopState, runtime: Runtime[TurnContext]) -> dict[str, Any] | None:
        return await _first_update(self._before, state, runtime)

    @hook_config(can_jump_to=["model"])
    async def aafter_model(self, state: LoopState, runtime: Runtime[TurnContext]) -> dict[str, Any] | None:
        return await _first_update(self._after, state, runtime)

    async def awrap_model_call(self, request: Request, handler: CallModel) -> Response:
        for wrap in reversed(self._around_model):
            handler = partial(wrap, handler=handler)
        return await handler(request)

    async def awrap_tool_call(self, request: ToolCallRequest, handler: CallTool) -> ToolResult:
        for wrap in reversed(self._around_tool):
            handler = partial(wrap, handler=handler)
        return await handler(request)


async def _first_update(
    hooks: list[Any], state: LoopState, runtime: Runtime[TurnContext]
) -> dict[str, Any] | None:
    for hook in hooks:
        if update := await hook(state, runtime):
            return dict(update)
    return None
