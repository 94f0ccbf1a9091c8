"""A company's outgoing proxy on loopback: it wants a password, and opens tunnels by CONNECT."""

import asyncio
import base64
import os
import ssl
from contextlib import closing, suppress
from urllib.parse import quote

import trustme
from aiohttp import web

PASSWORD = "p@ss/w#rd:1"
_LOGIN = f"proxy-authorization: Basic {base64.b64encode(f'coach:{PASSWORD}'.encode()).decode()}"


class Proxy:
    """Servers behind it listen with `tls`, and have `watch` among their middlewares."""

    def __init__(self):
        self.authority = trustme.CA()
        self.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.authority.issue_cert("127.0.0.1", "localhost").configure_cert(self.tls)
        self.allowed = {"127.0.0.1", "localhost"}
        self.heads = []  # all that it could read
        self.carried, self.direct = [], []  # the paths that servers were asked for, by route
        self._ports, self._tunnels = set(), set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        self.url = f"http://coach:{quote(PASSWORD, safe='')}@{self.address}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        await self.cut()

    def take_effect(self, monkeypatch, folder):
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("HTTPS_PROXY", self.url)
        self.authority.cert_pem.write_to_path(folder / "authority.pem")
        for name in ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"):
            monkeypatch.setenv(name, str(folder / "authority.pem"))

    async def cut(self):
        for tunnel in self._tunnels:
            tunnel.cancel()
        await asyncio.gather(*self._tunnels, return_exceptions=True)

    @web.middleware
    async def watch(self, request, handler):
        port = request.transport.get_extra_info("peername")[1]
        (self.carried if port in self._ports else self.direct).append(request.path)
        return await handler(request)

    async def _serve(self, reader, writer):
        self._tunnels.add(asyncio.current_task())
        with closing(writer), suppress(ConnectionError, asyncio.IncompleteReadError, asyncio.CancelledError):
            self.heads.append(head := (await reader.readuntil(b"\r\n\r\n")).decode())
            method, target, _ = head.split(" ", 2)
            host, _, port = target.rpartition(":")
            if _LOGIN.lower() not in head.lower():
                writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
            elif method != "CONNECT" or host not in self.allowed:
                writer.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
            else:
                from_server, to_server = await asyncio.open_connection("127.0.0.1", int(port))
                self._ports.add(to_server.get_extra_info("sockname")[1])
                writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
                await asyncio.gather(_copy(reader, to_server), _copy(from_server, writer))


async def _copy(source, sink):
    with closing(sink):
        while data := await source.read(1 << 16):
            sink.write(data)
