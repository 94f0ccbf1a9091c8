"""The chat model, at any endpoint that speaks OpenAI's API. See docs/operate/services.md."""

import httpx2
from pydantic import SecretStr

from agent.core.model import ModelSettings
from agent.loop.providers.client import ModelClient
from agent.loop.providers.compatible import CompatibleModel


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
