"""Once a change is proposed, the run is interrupted until the person decides or asks something else."""

from itertools import takewhile
from typing import Any

from langchain_core.messages import HumanMessage, ToolMessage
from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.abilities.updates.operations import TOOL
from agent.loop.middleware import Middleware
from agent.loop.state import LoopState, TurnContext


class AwaitApproval(Middleware):
    """It waits before the next model call and not in the tool, so that no tool call is left unanswered."""

    async def abefore_model(self, state: LoopState, runtime: Runtime[TurnContext]) -> dict[str, Any] | None:
        results = takewhile(lambda message: isinstance(message, ToolMessage), reversed(state["messages"]))
        proposed = [each for each in results if isinstance(each, ToolMessage) and each.name == TOOL]
        if proposed and all(each.status == "success" for each in proposed):
            return {"messages": [HumanMessage(interrupt("approval"))]}
        return None
