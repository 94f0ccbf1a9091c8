"""One request to a service that answers in JSON, within limits of time and size."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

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
        """`request` is httpx2's `json`, `data` and `files`."""
        from agent.core import http

        try:
            async with asyncio.timeout(self.seconds), http.AsyncClient(http.bearer(self.key)) as client:
                response = await client.post(self.url.rstrip("/") + path, **request)
            if response.status_code != 200:
                raise ServiceRefused(response.status_code)
            return dict(response.json())
        except OverflowError as error:
            raise ServiceFailed(str(error)) from None
        except TimeoutError:
            raise ServiceFailed(f"it gave no answer within {self.seconds:g} seconds") from None
        except http.FAULTS as error:
            raise ServiceFailed(f"it could not be reached ({type(error).__name__})") from None
        except (ValueError, TypeError, RecursionError):
            raise ServiceFailed("its answer was not a JSON object") from None
