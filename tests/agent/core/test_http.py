"""What holds for every request of ours, whether it is made in a thread or on the event loop."""

import asyncio
import gzip
import logging
import os

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from agent.core import http


async def on_the_loop(url):
    async with http.AsyncClient() as client:
        return await client.get(url)


async def in_a_thread(url, seconds=60):
    with http.Client() as client:
        return await asyncio.to_thread(client.fetch, "GET", url, seconds, http.MAX_BYTES)


either_client = pytest.mark.parametrize("get", [on_the_loop, in_a_thread])


@pytest.fixture
async def service():
    async def answer(request):
        if request.path == "/moved":
            raise web.HTTPFound("/1")
        if request.path == "/trickle":
            await (response := web.StreamResponse()).prepare(request)
            while True:
                await response.write(b"x")
                await asyncio.sleep(0.01)
        packed = gzip.compress(b"x" * int(request.path[1:]))
        return web.Response(body=packed, headers={"Content-Encoding": "gzip"})

    async with RawTestServer(answer, host="127.0.0.1") as server:
        yield f"http://127.0.0.1:{server.port}"


@either_client
async def test_the_limit_counts_a_reply_as_it_is_unpacked(service, get):
    assert (await get(f"{service}/{http.MAX_BYTES}")).content == b"x" * http.MAX_BYTES
    with pytest.raises(OverflowError, match="over 2 MB"):
        await get(f"{service}/{http.MAX_BYTES + 1}")


@either_client
async def test_a_redirect_is_not_followed(service, get):
    assert (await get(f"{service}/moved")).status_code == 302


async def test_a_thread_is_not_held_by_a_reply_that_trickles(service):
    with pytest.raises(TimeoutError):
        await in_a_thread(f"{service}/trickle", seconds=1)


@either_client
async def test_an_address_is_never_logged(service, get, caplog):
    caplog.set_level(logging.INFO)
    await get(f"{service}/1?key=hush")
    assert not [each for each in caplog.records if "hush" in each.getMessage() and "aiohttp" not in each.name]


@either_client
@pytest.mark.parametrize("address", ["ftp://coach:hush@127.0.0.1:9", "http://coach:hush#1@127.0.0.1:9"])
async def test_an_unusable_proxy_is_named_without_its_password(service, get, monkeypatch, address):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HTTP_PROXY", address)
    with pytest.raises(http.UnusableProxy, match="Set HTTPS_PROXY to http://") as failure:
        await get(f"{service}/1")
    assert "hush" not in str(failure.value)
