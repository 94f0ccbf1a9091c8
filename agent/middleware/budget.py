"""One question gets so many model calls and tokens. The last call is told to answer with what it has."""

from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.messages.utils import count_tokens_approximately

from agent.errors import OverBudget
from agent.middleware import CallModel, Middleware, Request, Response
from agent.prompts import nudge


class Budget(Middleware):
    def __init__(self, max_calls: int, max_tokens: int) -> None:
        self._max_calls = max_calls
        self._max_tokens = max_tokens

    async def awrap_model_call(self, request: Request, handler: CallModel) -> Response:
        turn = request.runtime.context
        if turn.out_of_budget:
            raise OverBudget(f"no answer after {turn.model_calls} calls and {turn.tokens} tokens")
        turn.model_calls += 1
        if turn.model_calls >= self._max_calls or turn.tokens >= self._max_tokens:
            turn.out_of_budget = True
            request = request.override(messages=[*request.messages, HumanMessage(nudge("last_call"))])
        response = await handler(request)
        turn.tokens += _tokens(request, response)
        return response


def _tokens(request: Request, response: Response) -> int:
    reply = response.result[0]
    if isinstance(reply, AIMessage) and reply.usage_metadata:
        return reply.usage_metadata["total_tokens"]
    return count_tokens_approximately([request.system_message or "", *request.messages, reply])
