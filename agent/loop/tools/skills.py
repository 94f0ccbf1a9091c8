from typing import Any

from langchain.tools import tool
from langchain_core.messages import ToolMessage
from langgraph.types import Command

from agent.core.errors import InputRefused
from agent.loop.state import Runtime


@tool
def select_skill(name: str, runtime: Runtime) -> Command[Any]:
    """Switch to another skill. Its instructions and tools apply from your next step."""
    skills = runtime.context.skills
    if name not in skills:
        raise InputRefused(f"There is no skill {name!r}. Choose from: {', '.join(skills)}.")
    done = ToolMessage(f"{name} is active.", tool_call_id=runtime.tool_call_id)
    return Command(update={"skill": name, "messages": [done]})
