"""Tells the person which tool is running."""

from langchain.agents.middleware import ToolCallRequest

from agent.middleware import CallTool, Middleware, ToolResult


class AnnounceSteps(Middleware):
    async def awrap_tool_call(self, request: ToolCallRequest, handler: CallTool) -> ToolResult:
        request.runtime.stream_writer(request.tool_call["name"])
        return await handler(request)
