"""A reverse proxy on loopback that ends TLS and serves the site under a prefix, as a company's does."""

import ssl
from contextlib import asynccontextmanager, suppress

import aiohttp
import trustme
from aiohttp import web
from yarl import URL

PREFIX = "/coach"
_PER_HOP = ("host", "connection", "transfer-encoding")


@asynccontextmanager
async def tls_proxy(upstream):
    """Gives its address. `upstream()` is the site's, which is told nothing of the proxy's."""

    def passed_on(headers):
        return [(name, value) for name, value in headers.items() if name.lower() not in _PER_HOP]

    async def forward(request):
        url = URL(upstream() + request.raw_path.removeprefix(PREFIX), encoded=True)
        sent = {"headers": passed_on(request.headers), "data": await request.read(), "allow_redirects": False}
        response = web.Response(status=502, text="Bad Gateway")
        with suppress(aiohttp.ClientError, ConnectionError):
            async with client.request(request.method, url, **sent) as answer:
                response = web.StreamResponse(status=answer.status, headers=passed_on(answer.headers))
                await response.prepare(request)
                async for chunk in answer.content.iter_any():
                    await response.write(chunk)
        return response

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    app = web.Application()
    app.router.add_route("*", PREFIX + "/{path:.*}", forward)
    runner = web.AppRunner(app, shutdown_timeout=0.1)
    await runner.setup()
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as client:
        try:
            await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
            yield f"https://127.0.0.1:{runner.addresses[0][1]}{PREFIX}"
        finally:
            await runner.cleanup()
