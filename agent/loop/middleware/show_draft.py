"""Shows the person the model's text as it is written."""

from functools import partial

from agent.loop.middleware import CallModel, Middleware, Request, Response


class ShowDraft(Middleware):
    """Each call reports its own text, so a retry or a correction replaces the draft."""

    async def awrap_model_call(self, request: Request, handler: CallModel) -> Response:
        listener = {"on_text": partial(request.runtime.context.tell, "writing")}
        return await handler(request.override(model_settings=request.model_settings | listener))
