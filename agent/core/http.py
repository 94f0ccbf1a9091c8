"""The clients of our HTTP requests. They follow the environment's proxy and authorities, and no redirect.

A reply that is read whole has a limit on its size; whoever streams one sets their own. Slack and Feishu
are reached through `adapters/chat/network.py`, since their SDKs take no client of this library.
"""

import logging
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import aclosing, contextmanager
from functools import cache
from ssl import SSLContext
from typing import Any

import httpx2

MAX_BYTES = 2 << 20
FAULTS = (httpx2.HTTPError, httpx2.InvalidURL)  # pass on only their kind: their text may hold a key

logging.getLogger("httpx2").setLevel(logging.WARNING)  # below that, it logs every address in full


class UnusableProxy(httpx2.ProxyError):
    """The message gives the next step, and never the address."""


class AsyncClient(httpx2.AsyncClient):
    """It sets no time limit unless told to: `asyncio.timeout` also ends a reply that trickles."""

    def __init__(self, headers: Mapping[str, str] | None = None, **options: Any) -> None:
        options.setdefault("timeout", None)
        with _reading_the_proxy():
            super().__init__(verify=_authorities(os.getenv("SSL_CERT_FILE")), **options)
        self.headers.update(headers)

    async def send(self, request: httpx2.Request, *, stream: bool = False, **options: Any) -> httpx2.Response:
        """Raises OverflowError past MAX_BYTES, with a clause that says so."""
        response, body = await super().send(request, stream=True, **options), bytearray()
        if stream:
            return response
        async with aclosing(response):
            async for chunk in response.aiter_bytes():
                _add(body, chunk, MAX_BYTES)
        return _whole(response, body)


class Client(httpx2.Client):
    """For code that runs in a thread."""

    def __init__(self) -> None:
        with _reading_the_proxy():
            super().__init__(verify=_authorities(os.getenv("SSL_CERT_FILE")))

    def fetch(self, method: str, url: str, seconds: float, max_bytes: int, **request: Any) -> httpx2.Response:
        """Raises OverflowError past `max_bytes`, and TimeoutError if the reply trickles past `seconds`."""
        deadline, body = time.monotonic() + seconds, bytearray()
        with self.stream(method, url, timeout=seconds, **request) as response:
            for chunk in response.iter_bytes():
                _add(body, chunk, max_bytes)
                if time.monotonic() > deadline:
                    raise TimeoutError
        return _whole(response, body)


def bearer(key: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {key}"} if key else {}


def _add(body: bytearray, chunk: bytes, limit: int) -> None:
    body += chunk
    if len(body) > limit:
        raise OverflowError(f"its answer was over {limit >> 20} MB")


def _whole(response: httpx2.Response, body: bytearray) -> httpx2.Response:
    response.headers.pop("content-encoding", None)  # the body has been unpacked
    return httpx2.Response(
        response.status_code, headers=response.headers, content=bytes(body), request=response.request
    )


@cache  # by the file's name, since `.env` may name it late. Loading one would stall the event loop each time
def _authorities(file: str | None) -> SSLContext:
    return httpx2.create_ssl_context()


@contextmanager
def _reading_the_proxy() -> Iterator[None]:
    try:
        yield
    except (ValueError, httpx2.InvalidURL):  # which quote the password
        raise UnusableProxy(
            "The proxy's address cannot be used. Set HTTPS_PROXY to http://USER:PASSWORD@HOST:PORT, "
            "with any sign in the password percent-encoded. SOCKS is not supported."
        ) from None
