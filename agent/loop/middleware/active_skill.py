"""The active skill decides the prompt and the tools. Any other tool is neither offered nor run."""

from collections.abc import Mapping
from typing import Any

from langchain.agents.middleware import ToolCallRequest
from langchain_core.messages import SystemMessage, ToolMessage
from langchain_core.tools import BaseTool

from agent.loop.middleware import CallModel, CallTool, Middleware, Request, Response, ToolResult, turn_of
from agent.loop.prompts import nudge, system_prompt
from agent.loop.state import TurnContext, skill_in
from agent.skills import FIRST_SKILL, Skill


class ActiveSkill(Middleware):
    async def awrap_model_call(self, request: Request, handler: CallModel) -> Response:
        turn = request.runtime.context
        skill = _active(request.state, turn)
        prompt = SystemMessage(system_prompt(skill, turn))
        offered = (tool for tool in request.tools if isinstance(tool, BaseTool) and tool.name in skill.tools)
        return await handler(request.override(system_message=prompt, tools=[*offered]))

    async def awrap_tool_call(self, request: ToolCallRequest, handler: CallTool) -> ToolResult:
        call, skill = request.tool_call, _active(request.state, turn_of(request))
        if call["name"] in skill.tools:
            return await handler(request)
        refusal = nudge("not_in_skill", tool=call["name"], tools=", ".join(skill.tools))
        return ToolMessage(refusal, tool_call_id=call["id"], status="error")


def _active(state: Mapping[str, Any], turn: TurnContext) -> Skill:
    return turn.skills.get(skill_in(state)) or turn.skills[FIRST_SKILL]
