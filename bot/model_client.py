"""Which HTTP client the model's loop uses."""

import os
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import TYPE_CHECKING
from urllib.request import getproxies

from agent.model import ModelSettings

if TYPE_CHECKING:
    from httpx2 import AsyncClient


def model_client(model: ModelSettings) -> "AbstractAsyncContextManager[AsyncClient | None]":
    """aiohttp, which reads a stream of tokens for less. None leaves to the SDK what only its own can do."""
    from openai import DefaultAioHttpClient

    has_login = "@" in model.base_url
    has_socks = any(url.startswith("socks") for url in getproxies().values())
    return (
        nullcontext() if has_login or has_socks or os.environ.get("OPENAI_PROXY") else DefaultAioHttpClient()
    )
