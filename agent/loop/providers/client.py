"""The HTTP client of every call to a model."""

import json
from typing import Any

import httpx2
from openai import DEFAULT_CONNECTION_LIMITS

from agent.core.http import AsyncClient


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
