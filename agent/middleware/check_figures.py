"""An answer with a figure that no result supports goes back to the model, once."""

from typing import Any

from langchain.agents.middleware import hook_config
from langchain_core.messages import AIMessage, HumanMessage
from langgraph.runtime import Runtime

from agent.middleware import Middleware
from agent.prompts import nudge
from agent.state import LoopState, TurnContext


class CheckFigures(Middleware):
    @hook_config(can_jump_to=["model"])
    async def aafter_model(self, state: LoopState, runtime: Runtime[TurnContext]) -> dict[str, Any] | None:
        turn, last = runtime.context, state["messages"][-1]
        is_answer = isinstance(last, AIMessage) and not (last.tool_calls or last.invalid_tool_calls)
        if not is_answer or turn.corrected or turn.out_of_budget:
            return None
        figures = turn.evidence.unverified(last.text)
        if not figures:
            return None
        turn.corrected = True
        runtime.stream_writer("checking")
        correction = nudge("unverified", figures="; ".join(figure.text for figure in figures))
        return {"messages": [HumanMessage(correction)], "jump_to": "model"}
