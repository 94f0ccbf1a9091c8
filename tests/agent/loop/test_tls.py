"""A model behind TLS, as every hosted one is."""

import asyncio
import ssl
from contextlib import closing, suppress
from urllib.parse import urlsplit

import pytest
import trustme

from agent.core.json_endpoint import JsonEndpoint
from agent.core.model import ModelSettings
from bot.app.model_check import try_model
from tests.standins.model import ModelStandIn, sql

QUESTION = "what should I make of my deals?"


@pytest.fixture
def authority():
    return trustme.CA()


@pytest.fixture
def certified_name():
    return "127.0.0.1"


@pytest.fixture
async def model(authority, certified_name):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(certified_name).configure_cert(tls)
    async with ModelStandIn(tls) as model:
        model.will(sql("SELECT name FROM customers"), ["Call", " Acme."])
        yield model


@pytest.fixture
def trust(authority, monkeypatch):
    with authority.cert_pem.tempfile() as path:
        monkeypatch.setenv("SSL_CERT_FILE", path)
        yield


@pytest.fixture
async def tunnels(model, monkeypatch):
    """The requests that reached HTTPS_PROXY, which passes each on to the model."""
    requests = []

    async def copy(source, sink):
        with closing(sink), suppress(ConnectionError):
            while data := await source.read(1 << 16):
                sink.write(data)

    async def tunnel(reader, writer):
        requests.append((await reader.readuntil(b"\r\n\r\n")).decode())
        from_model, to_model = await asyncio.open_connection("127.0.0.1", urlsplit(model.url).port)
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(copy(reader, to_model), copy(from_model, writer))

    with closing(await asyncio.start_server(tunnel, "127.0.0.1", 0)) as proxy:
        for name in ("NO_PROXY", "no_proxy", "https_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("HTTPS_PROXY", f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
        yield requests


async def test_a_model_with_a_trusted_certificate_answers(trust, agent):
    assert (await (await agent())(QUESTION)).text == "Call Acme."


async def test_a_proxy_carries_the_question_and_cannot_read_the_key(trust, tunnels, agent):
    assert (await (await agent())(QUESTION)).text == "Call Acme."
    assert tunnels[0].startswith("CONNECT 127.0.0.1:")
    assert "test-key" not in "".join(tunnels)


async def test_no_proxy_keeps_the_model_off_the_proxy(trust, tunnels, agent, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    assert ((await (await agent())(QUESTION)).text, tunnels) == ("Call Acme.", [])


@pytest.mark.parametrize(("exempt", "tunnelled"), [("", True), ("127.0.0.1", False)])
async def test_doctor_and_other_services_take_the_same_route(
    trust, tunnels, model, monkeypatch, exempt, tunnelled
):
    monkeypatch.setenv("NO_PROXY", exempt)
    assert (await try_model(ModelSettings("any", model.url), "any")).verdict == "ok"
    assert bool(tunnels) == tunnelled
    tunnels.clear()
    model.will("Heard.")
    reply = await JsonEndpoint(model.url, None, 30).post(
        "/chat/completions", json={"model": "any", "messages": []}
    )
    assert (reply["choices"][0]["message"]["content"], bool(tunnels)) == ("Heard.", tunnelled)


async def test_nothing_is_sent_to_a_model_of_an_unknown_authority(agent, model, caplog):
    assert (await (await agent())(QUESTION)).answered_by == "none"
    assert model.requests == []
    assert "certificate verify failed" in caplog.text


@pytest.mark.parametrize("certified_name", ["other.example"])
async def test_nothing_is_sent_to_a_model_with_anothers_certificate(trust, agent, model, caplog):
    assert (await (await agent())(QUESTION)).answered_by == "none"
    assert model.requests == []
    assert "mismatch" in caplog.text
