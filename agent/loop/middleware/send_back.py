"""A reply goes back to the model if its call does not parse, and once if a figure in it has no source."""

from typing import Any

from langchain.agents.middleware import after_model, hook_config
from langchain_core.messages import AIMessage, HumanMessage
from langgraph.runtime import Runtime

from agent.loop.prompts import nudge
from agent.loop.state import LoopState, TurnContext


@after_model
@hook_config(can_jump_to=["model"])
async def send_back(state: LoopState, runtime: Runtime[TurnContext]) -> dict[str, Any] | None:
    turn, last = runtime.context, state["messages"][-1]
    if not isinstance(last, AIMessage) or last.tool_calls:
        return None
    if last.invalid_tool_calls:
        return {"jump_to": "model"}  # LangChain tells the model of it, but only if the loop goes round again
    if turn.uncorrected or turn.out_of_budget or not (figures := turn.evidence.unverified(last.text)):
        return None
    turn.uncorrected = last
    turn.tell("checking")
    correction = nudge("unverified", figures="; ".join(figure.text for figure in figures))
    return {"messages": [HumanMessage(correction)], "jump_to": "model"}
