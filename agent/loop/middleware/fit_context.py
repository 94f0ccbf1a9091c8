"""When the provider says that a request is too long, it is sent again with less in it."""

from collections.abc import Iterator
from contextlib import suppress

from langchain.agents.middleware import wrap_model_call
from langchain_core.exceptions import ContextOverflowError
from langchain_core.messages import AnyMessage, HumanMessage, ToolMessage

from agent.core.errors import TooLong
from agent.loop.middleware import CallModel, Request, Response
from agent.loop.prompts import nudge

SHORT_RESULT = 1_000  # characters


@wrap_model_call
async def fit_context(request: Request, handler: CallModel) -> Response:
    for messages in _ever_shorter(request.messages):
        with suppress(ContextOverflowError):
            return await handler(request.override(messages=messages))
    raise TooLong("the question and its results alone are over the model's context")


def _ever_shorter(messages: list[AnyMessage]) -> Iterator[list[AnyMessage]]:
    """Everything, then the last question and this one, then this one, then that with its results cut."""
    yield messages
    asked = [
        place
        for place, each in enumerate(messages)
        if isinstance(each, HumanMessage) and not each.text.startswith("<check>")
    ]
    for start in filter(None, asked[-2:]):
        yield messages[start:]
    alone = messages[asked[-1] :] if asked else messages
    if (cut := list(map(_shortened, alone))) != alone:
        yield cut


def _shortened(message: AnyMessage) -> AnyMessage:
    if isinstance(message, ToolMessage) and len(message.text) > SHORT_RESULT:
        return message.model_copy(update={"content": message.text[:SHORT_RESULT] + nudge("cut")})
    return message
