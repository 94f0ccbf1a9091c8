"""An answer with a figure that no result supports goes back to the model, once."""

from typing import Any

from langchain.agents.middleware import hook_config
from langchain_core.messages import AIMessage, HumanMessage
from langgraph.runtime import Runtime

from agent.loop.middleware import Middleware
from agent.loop.prompts import nudge
from agent.loop.state import LoopState, TurnContext


class CheckFigures(Middleware):
    @hook_config(can_jump_to=["model"])
    async def aafter_model(self, state: LoopState, runtime: Runtime[TurnContext]) -> dict[str, Any] | None:
        turn, last = runtime.context, state["messages"][-1]
        if not isinstance(last, AIMessage) or last.tool_calls or last.invalid_tool_calls:
            return None
        if turn.uncorrected or turn.out_of_budget:
            return None
        figures = turn.evidence.unverified(last.text)
        if not figures:
            return None
        turn.uncorrected = last
        turn.tell("checking")
        correction = nudge("unverified", figures="; ".join(figure.text for figure in figures))
        return {"messages": [HumanMessage(correction)], "jump_to": "model"}
