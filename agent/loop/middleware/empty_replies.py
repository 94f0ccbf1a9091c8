"""A reply with nothing in it is a fault, to be retried like any other. A call that was cut off is not run."""

from langchain_core.messages import AIMessage
from langchain_core.messages.tool import invalid_tool_call

from agent.core.errors import ModelFailed
from agent.loop.middleware import CallModel, Middleware, Request, Response
from agent.loop.prompts import nudge


class RefuseEmptyReplies(Middleware):
    async def awrap_model_call(self, request: Request, handler: CallModel) -> Response:
        response = await handler(request)
        reply = response.result[0]
        assert isinstance(reply, AIMessage)
        if not (reply.text.strip() or reply.tool_calls or reply.invalid_tool_calls):
            raise ModelFailed("the reply was empty")
        if reply.tool_calls and reply.response_metadata.get("normalized_finish_reason") == "length":
            cut = reply.tool_calls.pop()  # LangChain closes the JSON of half a query or half a draft
            reply.invalid_tool_calls.append(
                invalid_tool_call(name=cut["name"], args="{}", id=cut["id"], error=nudge("call_cut"))
            )
        return response
