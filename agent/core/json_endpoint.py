"""One request to a service that answers in JSON, within limits of time and size."""

import asyncio
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

MAX_BYTES = 2 << 20

_MEANINGS = {
    401: "its key was refused",
    402: "its account is out of credit",
    403: "access was refused",
    404: "its address or model name is wrong",
    413: "the request was too large for it",
    429: "its rate limit or quota was reached",
}


class ServiceFailed(Exception):
    """The message is a clause that names the cause, and holds no address or key."""


class ServiceRefused(ServiceFailed):
    def __init__(self, status: int) -> None:
        super().__init__(f"{_MEANINGS.get(status, 'it answered with an error')} (HTTP {status})")
        self.status = status


@dataclass(frozen=True)
class JsonEndpoint:
    url: str = field(repr=False)
    key: str | None = field(repr=False)
    seconds: float

    async def post(self, path: str, **request: Any) -> Mapping[str, Any]:
        """`request` is httpx's `json`, `data` and `files`."""
        import httpx

        url, body = self.url.rstrip("/") + path, bytearray()
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        try:
            async with (
                asyncio.timeout(self.seconds),
                await asyncio.to_thread(httpx.AsyncClient, timeout=None) as client,  # loads certificates
                client.stream("POST", url, headers=headers, **request) as response,
            ):
                if (status := response.status_code) != 200:
                    raise ServiceRefused(status)
                async for chunk in response.aiter_bytes():
                    body += chunk
                    if len(body) > MAX_BYTES:
                        raise ServiceFailed(f"its answer was over {MAX_BYTES >> 20} MB")
            return dict(json.loads(body))
        except TimeoutError:
            raise ServiceFailed(f"it gave no answer within {self.seconds:g} seconds") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise ServiceFailed(f"it could not be reached ({type(error).__name__})") from None
        except (ValueError, TypeError, RecursionError):
            raise ServiceFailed("its answer was not a JSON object") from None
