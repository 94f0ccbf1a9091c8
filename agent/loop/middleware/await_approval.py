"""Once a change is proposed, the run is interrupted until the person decides or asks something else."""

from itertools import takewhile
from typing import Any

from langchain.agents.middleware import before_model
from langchain_core.messages import HumanMessage, ToolMessage
from langgraph.runtime import Runtime
from langgraph.types import interrupt

from agent.conversation.proposal import PROPOSING_TOOL
from agent.loop.state import LoopState, TurnContext


@before_model
async def await_approval(state: LoopState, runtime: Runtime[TurnContext]) -> dict[str, Any] | None:
    """It waits before the next model call and not in the tool, so that no tool call is left unanswered."""
    results = takewhile(lambda message: isinstance(message, ToolMessage), reversed(state["messages"]))
    proposed = [each for each in results if isinstance(each, ToolMessage) and each.name == PROPOSING_TOOL]
    if proposed and all(each.status == "success" for each in proposed):
        return {"messages": [HumanMessage(interrupt("approval"))]}
    return None
