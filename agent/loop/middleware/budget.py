"""One question gets so many model calls and tokens. The last call is told to answer with what it has."""

from langchain_core.messages import AIMessage, HumanMessage, UsageMetadata
from langchain_core.messages.utils import count_tokens_approximately

from agent.core.errors import OverBudget
from agent.loop.middleware import CallModel, Middleware, Request, Response
from agent.loop.prompts import nudge


class Budget(Middleware):
    def __init__(self, max_calls: int, max_tokens: int) -> None:
        self._max_calls = max_calls
        self._max_tokens = max_tokens

    async def awrap_model_call(self, request: Request, handler: CallModel) -> Response:
        turn = request.runtime.context
        calls, tokens = turn.model_calls, turn.question.tokens
        if turn.out_of_budget:
            raise OverBudget(f"no answer after {calls} calls and {tokens} tokens")
        if calls + 1 >= self._max_calls or tokens >= self._max_tokens:
            turn.out_of_budget = True
            request = request.override(messages=[*request.messages, HumanMessage(nudge("last_call"))])
        response = await handler(request)
        reply = response.result[0]
        if isinstance(reply, AIMessage) and not reply.usage_metadata:  # not every provider counts
            read = count_tokens_approximately([request.system_message or "", *request.messages])
            written = count_tokens_approximately([reply])
            reply.usage_metadata = UsageMetadata(
                input_tokens=read, output_tokens=written, total_tokens=read + written
            )
        return response
