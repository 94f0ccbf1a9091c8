"""Both platforms from behind a proxy that wants a password, with TLS from end to end."""

import logging
import secrets
from contextlib import AsyncExitStack
from datetime import UTC, datetime

import pytest

from adapters.chat.messages import File, Reply
from adapters.chat.platform import Delivery, Refused, Unavailable
from adapters.chat.rates import RateBudget
from tests.standins.feishu import FeishuStandIn
from tests.standins.proxy import Proxy
from tests.standins.slack import SlackStandIn

SOCKETS = {"/socket", "/ws/v2"}


@pytest.fixture
async def proxy(monkeypatch, tmp_path):
    async with Proxy() as proxy:
        proxy.take_effect(monkeypatch, tmp_path)
        yield proxy


@pytest.fixture(params=[SlackStandIn, FeishuStandIn], ids=["slack", "feishu"])
async def chat(request, proxy):
    async with request.param("socket", proxy=proxy) as chat:
        chat.wait_for_acknowledgements(60)
        yield chat


@pytest.fixture
async def platform(chat):
    async with AsyncExitStack() as stack:
        platform = chat.platform(RateBudget())
        stack.push_async_callback(platform.stop)
        yield platform


@pytest.fixture
def converse(chat, platform, tmp_path):
    """Checks as `doctor` does, starts as `serve` does, takes a file and sends it back."""

    async def converse():
        events, user = [], chat.add_user("Ann Lee", "ann@example.com")

        async def receive(event):
            events.append(event)

        await platform.check()
        await platform.start(receive)
        await chat.connected()
        assert chat.acknowledged(await chat.send_file(user, chat.dm(user), "in.csv", b"a,b"))
        await platform.download(events[0].attachments[0], tmp_path / "in.csv", 100)
        delivery = Delivery(secrets.token_hex(16), events[0].place, None, datetime.now(UTC))
        await platform.post(delivery, Reply.of(File("out.csv", (tmp_path / "in.csv").read_bytes())))
        assert [seen.files for seen in chat.messages(chat.dm(user))] == [{"out.csv": b"a,b"}]

    return converse


@pytest.mark.parametrize("variable", ["HTTPS_PROXY", "https_proxy", "ALL_PROXY"])
async def test_calls_sockets_and_files_all_go_through_the_proxy(
    proxy, converse, monkeypatch, variable, caplog
):
    caplog.set_level(logging.DEBUG)
    monkeypatch.delenv("HTTPS_PROXY")
    monkeypatch.setenv(variable, proxy.url)
    await converse()
    assert proxy.direct == []
    assert SOCKETS & set(proxy.carried)
    assert "bearer" not in "".join(proxy.heads).lower()
    assert proxy.url not in caplog.text


@pytest.mark.parametrize("exempt", ["*", "crm.example, localhost,127.0.0.1"])
async def test_no_proxy_keeps_all_of_them_off_it(proxy, converse, monkeypatch, exempt):
    monkeypatch.setenv("NO_PROXY", exempt)
    await converse()
    assert proxy.heads == []


async def test_no_proxy_is_applied_host_by_host(proxy, converse, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "localhost")
    await converse()
    assert SOCKETS & set(proxy.direct)
    assert proxy.carried
    assert not [path for path in proxy.direct if "api" in path]


async def test_a_socket_that_the_proxy_cuts_comes_back_through_it(proxy, chat, converse):
    await converse()
    await proxy.cut()
    await chat.until(lambda: sum(path in SOCKETS for path in proxy.carried) == 2, 60)
    assert proxy.direct == []


async def test_doctor_fails_where_serve_would_and_opens_no_socket(proxy, platform):
    await platform.check()
    proxy.allowed.remove("localhost")
    await platform.stop()
    for attempt in (platform.check, lambda: platform.start(None)):
        with pytest.raises(Unavailable, match=rf"localhost was not reached .* {proxy.address} \(HTTP 403\)"):
            await attempt()
    assert not SOCKETS & {*proxy.carried, *proxy.direct}


async def test_a_wrong_password_is_named_and_never_shown(proxy, platform, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("HTTPS_PROXY", f"http://coach:hush-hush@{proxy.address}")
    with pytest.raises(Unavailable, match="Check HTTPS_PROXY and its password") as failure:
        await platform.check()
    logging.getLogger(__name__).error("As a worker would log it", exc_info=failure.value)
    assert "hush" not in caplog.text
    assert proxy.direct == []


@pytest.mark.parametrize("address", ["socks5://coach:hush@{}", "http://coach:hush#1@{}"])
async def test_an_unusable_address_is_refused_and_not_gone_around(proxy, platform, monkeypatch, address):
    monkeypatch.setenv("HTTPS_PROXY", address.format(proxy.address))
    with pytest.raises(Refused, match="Set HTTPS_PROXY to http://") as failure:
        await platform.check()
    assert "hush" not in str(failure.value)
    assert proxy.direct == []


async def test_a_certificate_of_an_unknown_authority_is_refused(proxy, platform, monkeypatch, tmp_path):
    Proxy().authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    with pytest.raises(Unavailable, match="SSL_CERT_FILE"):
        await platform.check()
    assert proxy.carried == []
