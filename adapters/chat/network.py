"""The way to Slack and Feishu: through the proxy that the environment names, as every other request goes.

Slack's SDK takes no library but aiohttp. Sockets and files share it, so that they take the route that
`doctor` has tried. Its own `trust_env` sends no WebSocket through HTTPS_PROXY, and reads ~/.netrc.
"""

import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache, partial
from urllib.request import getproxies, proxy_bypass

import aiohttp
from aiohttp import ClientHandlerType, ClientRequest, ClientResponse, ClientSession, ClientTimeout
from yarl import URL

from adapters.chat.platform import Refused, Unavailable

FAULTS = (aiohttp.ClientError, TimeoutError)

_SECURE = ("https", "wss")


def open_session(seconds: float, **stages: float) -> ClientSession:
    # aiohttp reads SSL_CERT_FILE when it is imported, which can be before `.env` has been read.
    connector = aiohttp.TCPConnector(ssl=ssl.create_default_context())
    timeout, route = ClientTimeout(seconds, **stages), partial(_route, cache(_proxy_for))
    return ClientSession(connector=connector, timeout=timeout, middlewares=(route,))


async def reach(url: str, seconds: float) -> None:
    """Try the way to a WebSocket's host without opening the socket, which would take events from `serve`."""
    async with open_session(seconds) as session, session.head(URL(url).origin(), allow_redirects=False):
        pass


@asynccontextmanager
async def fetching(
    service: str, url: str, token: str | None, *, redirects: bool
) -> AsyncIterator[ClientResponse]:
    """A file, to be read in pieces. aiohttp drops the token on a redirect to another origin."""
    headers = {"Authorization": f"Bearer {token}"}
    try:
        async with (
            open_session(1800, connect=30, sock_read=60) as session,
            session.get(url, headers=headers, allow_redirects=redirects) as response,
        ):
            yield response
    except FAULTS as error:
        raise Unavailable(f"{service} did not hand over a file. {trouble(url, error)}") from error


def trouble(url: str, error: Exception) -> str:
    """Why `url` was not reached, and what to do. The error's own text may hold a key."""
    host = URL(url).host
    if "CERTIFICATE_VERIFY_FAILED" in str(error):  # each client wraps OpenSSL's error in its own way
        return f"The certificate shown for {host} is not trusted. Set SSL_CERT_FILE to your authority's."
    if (proxy := _proxy_for(URL(url))) is None:
        return f"Check that {host} can be reached ({type(error).__name__}), or set HTTPS_PROXY."
    cause = (
        f"HTTP {error.status}" if isinstance(error, aiohttp.ClientHttpProxyError) else type(error).__name__
    )
    return (
        f"{host} was not reached through the proxy {proxy.host}:{proxy.port} ({cause}). "
        "Check HTTPS_PROXY and its password, and that the proxy allows this host."
    )


async def _route(
    proxy_for: Callable[[URL], URL | None], request: ClientRequest, send: ClientHandlerType
) -> ClientResponse:
    """Runs for each request and redirect, since NO_PROXY may exempt one host and not the next."""
    if proxy := proxy_for(request.url.origin()):
        login: dict[str, str] = {}
        if proxy.user:  # not left in the proxy's address, which errors quote
            login["Proxy-Authorization"] = aiohttp.encode_basic_auth(proxy.user, proxy.password or "")
        request.update_proxy(proxy.origin(), None, login)
        if not request.is_ssl():  # there is no tunnel, so the proxy reads the request itself
            request.headers.update(login)
    return await send(request)


def _proxy_for(url: URL) -> URL | None:
    proxies = getproxies()
    address = proxies.get("https" if url.scheme in _SECURE else "http") or proxies.get("all")
    if not address or proxy_bypass(f"{url.host}:{url.port}"):
        return None
    try:
        proxy = URL(address if "://" in address else f"http://{address}")
    except ValueError:
        proxy = URL()
    if proxy.scheme not in ("http", "https") or not proxy.host or ("@" in address and not proxy.user):
        raise Refused(
            "The proxy's address cannot be used. Set HTTPS_PROXY to http://USER:PASSWORD@HOST:PORT, "
            "with any sign in the password percent-encoded. SOCKS is not supported."
        )
    return proxy
