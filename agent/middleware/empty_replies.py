"""A reply with neither words nor a tool call is a fault, to be retried like any other."""

from langchain_core.messages import AIMessage

from agent.errors import ModelFailed
from agent.middleware import CallModel, Middleware, Request, Response


class RefuseEmptyReplies(Middleware):
    async def awrap_model_call(self, request: Request, handler: CallModel) -> Response:
        response = await handler(request)
        reply = response.result[0]
        if isinstance(reply, AIMessage) and not (
            reply.text.strip() or reply.tool_calls or reply.invalid_tool_calls
        ):
            raise ModelFailed("the reply was empty")
        return response
