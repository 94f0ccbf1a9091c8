"""A thread's older messages give way to a summary, so that a late turn costs what an early one did."""

import logging
from typing import Any

from langchain.agents.middleware import SummarizationMiddleware
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AnyMessage
from langgraph.runtime import Runtime

from agent.loop.middleware import Middleware
from agent.loop.state import LoopState, TurnContext

log = logging.getLogger(__name__)

AFTER_MESSAGES = 64  # sixteen ordinary questions
KEPT_MESSAGES = 8


class Summarise(Middleware):
    """Only between questions: the one in hand needs its own results whole."""

    def __init__(self, model: BaseChatModel, after_tokens: int) -> None:
        self._summariser = SummarizationMiddleware[None, TurnContext](
            model,
            trigger=[("tokens", after_tokens), ("messages", AFTER_MESSAGES)],
            keep=("messages", KEPT_MESSAGES),
        )

    async def abefore_agent(self, state: LoopState, runtime: Runtime[TurnContext]) -> dict[str, Any] | None:
        plain = list(map(_words_alone, state["messages"]))
        try:
            return await self._summariser.abefore_model({"messages": plain}, runtime)
        except Exception as error:  # the fallback model may still answer, and the next turn tries again
            log.warning("A thread could not be summarised: %s", type(error).__name__)
            return None


def _words_alone(message: AnyMessage) -> AnyMessage:
    """Encrypted reasoning would count as text, and the provider's count of tokens includes the prompt."""
    if isinstance(message, AIMessage):
        return message.model_copy(update={"content": str(message.text), "response_metadata": {}})
    return message
