"""A thread's older messages give way to a summary, so that a late turn costs what an early one did."""

import logging
from functools import partial
from typing import Any

from langchain.agents.middleware import SummarizationMiddleware
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AnyMessage
from langgraph.runtime import Runtime

from agent.core.errors import Stopped
from agent.loop.middleware.cancellation import unless_stopped
from agent.loop.state import TurnContext

log = logging.getLogger(__name__)

AFTER_MESSAGES = 64  # sixteen ordinary questions
KEPT_MESSAGES = 8


class Summarise(SummarizationMiddleware[None, TurnContext]):
    def __init__(self, model: BaseChatModel, after_tokens: int) -> None:
        super().__init__(
            model,
            trigger=[("tokens", after_tokens), ("messages", AFTER_MESSAGES)],
            keep=("messages", KEPT_MESSAGES),
        )

    async def abefore_model(self, state: Any, runtime: Runtime[TurnContext]) -> dict[str, Any] | None:
        turn = runtime.context
        if turn.model_calls:
            return None  # only between questions: the one in hand needs its own results whole
        plain: Any = {"messages": list(map(_words_alone, state["messages"]))}
        try:
            return await unless_stopped(turn.question.stop, partial(super().abefore_model, plain, runtime))
        except Stopped:
            raise
        except Exception as error:  # the fallback model may still answer, and the next turn tries again
            log.warning("A thread could not be summarised: %s", type(error).__name__)
            return None


def _words_alone(message: AnyMessage) -> AnyMessage:
    """Encrypted reasoning would count as text, and the provider's count of tokens includes the prompt."""
    if isinstance(message, AIMessage):
        return message.model_copy(update={"content": str(message.text), "response_metadata": {}})
    return message
