"""`agent.loop.graph` lists them in order.

LangChain gives each hook a graph node or a traced call, so what needs no hook of its own is a function.
"""

from collections.abc import Awaitable, Callable
from typing import Any, cast

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse, ToolCallRequest
from langchain_core.messages import ToolMessage
from langgraph.types import Command

from agent.loop.state import LoopState, TurnContext

Middleware = AgentMiddleware[LoopState, TurnContext, None]
Request = ModelRequest[TurnContext]
Response = ModelResponse[None]
CallModel = Callable[[Request], Awaitable[Response]]
ToolResult = ToolMessage | Command[Any]
CallTool = Callable[[ToolCallRequest], Awaitable[ToolResult]]


def turn_of(request: ToolCallRequest) -> TurnContext:
    return cast(TurnContext, request.runtime.context)
