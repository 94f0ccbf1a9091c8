"""A company whose only way out is a proxy. The model and URL sources have tests of their own."""

import asyncio
import sys
from contextlib import aclosing, suppress
from datetime import UTC, datetime

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from adapters.a2a.remote import NoAnswer, RemoteAgent
from agent.abilities.knowledge import models
from agent.abilities.market.mounts import Mount
from agent.abilities.market.search import tavily
from agent.abilities.market.servers import Server
from agent.abilities.memory import outside
from agent.abilities.memory.recall import Unreachable
from agent.abilities.updates.webhook import Webhook
from agent.core.http import AsyncClient
from agent.core.json_endpoint import JsonEndpoint, ServiceFailed
from bot.features.langfuse.client import Client
from bot.features.langfuse.settings import LangfuseSettings
from bot.settings import Settings
from tests.command_line import CommandLine
from tests.serving import serving
from tests.standins.feishu import FeishuStandIn
from tests.standins.proxy import PASSWORD, Proxy
from tests.standins.slack import SlackStandIn


async def langfuse(url):
    keys = {"LANGFUSE_PUBLIC_KEY": "pk", "LANGFUSE_SECRET_KEY": "sk"}
    async with aclosing(
        Client(Settings.of({"LANGFUSE_BASE_URL": url, **keys}).section(LangfuseSettings))
    ) as client:
        await client.prompt("any")


CLIENTS = {
    "webhook": lambda url: asyncio.to_thread(Webhook(url, b"secret").post, "key", {}, datetime.now(UTC)),
    "a2a": lambda url: RemoteAgent(url, {}, 60, AsyncClient).describe(),
    "mcp": lambda url: Server("any", Mount(url=url, web_search="search", seconds=60)).discover(),
    "search": lambda url: tavily(JsonEndpoint(url, "key", 60), "Acme", None),
    "speech-and-vision": lambda url: JsonEndpoint(url, "key", 60).post("/audio", files={"file": b"a"}),
    "memory": lambda url: asyncio.to_thread(outside.MemorySystem(url, None, 60).profile, "org", "ann"),
    "embeddings": lambda url: asyncio.to_thread(models.Endpoint("any", url).embed, ["a"]),
    "reranking": lambda url: asyncio.to_thread(models.Endpoint("any", url).rerank, "a", ["b"]),
    "langfuse": langfuse,
}


@pytest.fixture
async def proxy(monkeypatch, tmp_path):
    async with Proxy() as proxy:
        proxy.take_effect(monkeypatch, tmp_path)
        models._client.cache_clear()  # a process keeps it, with the environment that it found
        yield proxy
        models._client.cache_clear()


@pytest.mark.parametrize("exempt", ["", "127.0.0.1"])
async def test_every_other_client_goes_through_the_proxy_unless_exempt(proxy, monkeypatch, exempt):
    """The service behind it answers 404 to everything, which shows the route as well as any answer."""
    monkeypatch.setenv("ALL_PROXY", f"socks5://{proxy.address}")  # desktop proxies set it beside HTTPS_PROXY
    monkeypatch.setenv("NO_PROXY", exempt)
    service = TestServer(web.Application(middlewares=[proxy.watch]), host="127.0.0.1")
    await service.start_server(ssl=proxy.tls)
    async with service:
        for name, call in CLIENTS.items():
            with suppress(NoAnswer, ServiceFailed, Unreachable, models.ModelDown):
                await call(f"https://127.0.0.1:{service.port}/{name}")
    taken, other = (proxy.direct, proxy.carried) if exempt else (proxy.carried, proxy.direct)
    assert ({path.split("/")[1] for path in taken}, other) == (set(CLIENTS), [])


async def test_a_mounted_command_is_told_of_the_proxy(proxy, monkeypatch, tmp_path):
    monkeypatch.setenv("NO_PROXY", "crm.example")
    script = (
        "import os, sys; print(*map(os.getenv, ['HTTPS_PROXY', 'NO_PROXY']), file=open(sys.argv[1], 'w'))"
    )
    mount = Mount(command=(sys.executable, "-c", script, str(tmp_path / "told")), web_search="search")
    with pytest.raises(ServiceFailed):
        await Server("any", mount).discover()
    assert (tmp_path / "told").read_text().split() == [proxy.url, "crm.example"]


async def test_doctor_and_serve_take_the_proxy_and_the_authority_from_dotenv(proxy, tmp_path):
    salescoach = CommandLine(tmp_path)
    del salescoach.environment["REQUESTS_CA_BUNDLE"]
    lines = [f"{name}={salescoach.environment.pop(name)}" for name in ("HTTPS_PROXY", "SSL_CERT_FILE")]
    (tmp_path / ".env").write_text("\n".join(lines))
    async with SlackStandIn("socket", proxy=proxy) as slack, FeishuStandIn(proxy=proxy) as feishu:
        report = await asyncio.to_thread(salescoach, "doctor", **slack.settings(), **feishu.settings())
        assert report.stdout.count("Connected as") == 2
        async with serving(salescoach, slack, feishu) as process:
            for chat in (slack, feishu):
                dm = chat.dm(user := chat.add_user("Nobody Known"))
                await chat.say(user, dm, "hello")
                await chat.until(lambda chat=chat, dm=dm: chat.messages(dm), 60)
    assert proxy.direct == []
    assert PASSWORD not in process.log
    assert proxy.url not in process.log
