"""The SDK reads any body as JSON, and labels REST answers with a type that not every client knows."""

from a2a.server.request_handlers.response_helpers import build_error_response
from a2a.utils.constants import A2A_JSON_MEDIA_TYPE
from a2a.utils.error_handlers import build_rest_error_payload
from a2a.utils.errors import ContentTypeNotSupportedError
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_JSON = "application/json"


class OnlyJson:
    """Refuses a body that says it is something else. Answers in plain JSON's type unless asked for A2A's."""

    def __init__(self, app: ASGIApp, rpc_path: str) -> None:
        self._app = app
        self._rpc_path = rpc_path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        sent = headers.get("content-type", _JSON).partition(";")[0].strip().lower()
        if sent not in (_JSON, A2A_JSON_MEDIA_TYPE):
            await self._refusal(scope["path"])(scope, receive, send)
            return

        async def relabel(message: Message) -> None:
            if message["type"] == "http.response.start":
                answer = MutableHeaders(scope=message)
                if answer.get("content-type") == A2A_JSON_MEDIA_TYPE:
                    answer["content-type"] = _JSON
            await send(message)

        knows_it = A2A_JSON_MEDIA_TYPE in sent + headers.get("accept", "")
        await self._app(scope, receive, send if knows_it else relabel)

    def _refusal(self, path: str) -> Response:
        error = ContentTypeNotSupportedError(f"Send JSON, with `Content-Type: {_JSON}`.")
        if path.rstrip("/") == self._rpc_path:
            return JSONResponse(build_error_response(None, error))
        return JSONResponse({"error": build_rest_error_payload(error)["error"] | {"code": 415}}, 415)
