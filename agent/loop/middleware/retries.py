"""How a call to the model is tried again, whoever makes it."""

from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRetryMiddleware

from agent.core.model import ModelSettings
from agent.loop.middleware.empty_replies import RefuseEmptyReplies
from agent.loop.middleware.patience import Patience
from agent.loop.providers import may_pass


def retries(settings: ModelSettings) -> tuple[AgentMiddleware[Any, Any], ...]:
    """Outermost first: silence and an empty reply become faults inside the retry, so they are retried."""
    return (
        ModelRetryMiddleware(
            max_retries=settings.retries,
            retry_on=may_pass,
            initial_delay=settings.retry_seconds,
            on_failure="error",
        ),
        Patience(settings.timeout_seconds),
        RefuseEmptyReplies(),
    )
