"""The chat model, at any endpoint that speaks OpenAI's API. See docs/operate/services.md."""

import json
from typing import Any

import httpx2
from openai import DEFAULT_CONNECTION_LIMITS
from pydantic import SecretStr

from agent.core.http import AsyncClient
from agent.core.model import ModelSettings
from agent.loop.providers.compatible import CompatibleModel


class ModelClient(AsyncClient):
    """Some gateways ignore `stream`, and the SDK would find no event in their whole reply."""

    def __init__(self) -> None:
        super().__init__(limits=DEFAULT_CONNECTION_LIMITS, follow_redirects=True)  # as the SDK's own has

    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        response = await super().send(request, **options)
        if not (response.is_success and "json" in response.headers.get("content-type", "")):
            return response
        whole = json.loads(await response.aread())
        for choice in whole.get("choices") or ():
            choice.update(delta=choice.pop("message"), finish_reason=choice.get("finish_reason") or "stop")
        return httpx2.Response(200, text=f"data: {json.dumps(whole)}\n\n", request=request)


def chat_model(settings: ModelSettings, name: str, http: httpx2.AsyncClient | None = None) -> CompatibleModel:
    return CompatibleModel(
        model=name,
        base_url=settings.base_url,
        api_key=SecretStr(settings.api_key or "none"),  # local servers take no key, but the SDK wants one
        extra_body=dict(settings.options),
        timeout=settings.timeout_seconds,
        stream_chunk_timeout=settings.timeout_seconds,
        streaming=True,  # some of Qwen's models refuse anything else
        require_finish_signal=True,
        http_async_client=http or ModelClient(),
        http_socket_options=(),
        openai_proxy=None,  # the client follows HTTPS_PROXY, as every other does
        max_retries=0,  # the middleware retries
    )
