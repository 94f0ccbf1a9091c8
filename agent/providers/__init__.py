"""The chat model, at any endpoint that speaks OpenAI's chat completions."""

import re

import aiohttp
import httpx2
import openai
from langchain_core.exceptions import ContextOverflowError
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from agent.model import ModelSettings
from agent.providers.compatible import CompatibleModel

# An HTTP parser quotes the line that it refused, which may be a gateway's cookie.
_QUOTED_BYTES = re.compile(r":\s+(bytearray\()?b['\"].*", re.DOTALL)


def chat_model(settings: ModelSettings, name: str, http: httpx2.AsyncClient | None = None) -> ChatOpenAI:
    return CompatibleModel(
        model=name,
        base_url=settings.base_url,
        api_key=SecretStr(settings.api_key or "none"),  # local servers take no key, but the SDK wants one
        temperature=0,
        extra_body=dict(settings.options),
        timeout=settings.timeout_seconds,
        stream_chunk_timeout=settings.timeout_seconds,
        streaming=True,
        http_async_client=http,
        max_retries=0,  # the middleware retries
        use_responses_api=False,  # compatible endpoints have only chat completions
    )


def may_pass(error: Exception) -> bool:
    """Whether the same request is worth sending again."""
    if isinstance(error, openai.APIStatusError):
        return error.status_code in (408, 409, 429) or error.status_code >= 500
    return not isinstance(error, ContextOverflowError)


def what_failed(error: Exception) -> str:
    """The SDK names no cause for a failed connection, and calls a refused certificate a time-out."""
    if isinstance(error, openai.APIConnectionError) and (cause := str(error.__cause__ or "")):
        return f"the connection failed: {_QUOTED_BYTES.sub('', cause)}"
    if isinstance(error, aiohttp.ClientResponseError):
        return f"the reply's headers could not be read: {_QUOTED_BYTES.sub('', error.message)}"
    return f"{type(error).__name__}: {error}"
