"""Who gets in: links, sessions and tokens."""

import re
from datetime import timedelta

import pytest
from sqlalchemy import func, select

from adapters.web import tables as web
from agent.crm.importing import ImportReport
from bot.app.features import features
from bot.http.caller import identify
from bot.http.console import api, pages
from bot.operations.erasure import erase_person
from bot.people.tables import tokens
from bot.people.tokens import Tokens
from bot.refreshing.succession import carry_over
from bot.state.tables import inbox
from tests.command_line import CommandLine
from tests.office import STAND_INS


@pytest.fixture
async def chat(site, platform_name):
    async with STAND_INS[platform_name]("socket") as chat:
        chat.ann = chat.add_user("Ann Archer", "ann@example.com")
        await site.start(chat)
        yield chat
        await site.stop()
    assert chat.refusals == []


def links_in(chat, place):
    text = "\n".join(each.text for each in chat.messages(place))
    return re.findall(r"/console/sign-in#(sct_[\w-]{43})", text)


async def sign_in(site, link, **headers):
    client = site.client()
    return client, await client.post("/console/sign-in", json={"secret": link}, headers=headers)


async def test_a_link_asked_for_in_a_channel_comes_by_dm_and_works_once(site, chat):
    room = chat.add_room(chat.ann)
    await chat.say(chat.ann, room, "sign in", mention=True)
    await site.settle()
    assert "sct_" not in str([each.everything for each in chat.messages(room)])
    [link] = links_in(chat, chat.dm(chat.ann))
    assert (await site.client().get(f"/console/sign-in#{link}")).status_code == 200  # as a scanner does
    browser, response = await sign_in(site, link)
    assert {"HttpOnly", "SameSite=lax"} <= set(response.headers["set-cookie"].split("; "))
    assert (await browser.get("/console/api/me")).json()["name"] == "Ann Archer"
    assert (await sign_in(site, link))[1].status_code == 401
    with site.home.state.connect() as connection:
        assert link not in "".join(connection.connection.driver_connection.iterdump())


async def test_a_link_whose_sending_was_in_doubt_arrives_once_and_works(site, chat):
    chat.fail("lost")
    await chat.redeliver(await chat.say(chat.ann, chat.dm(chat.ann), "登录"))
    await site.settle()
    [link] = links_in(chat, chat.dm(chat.ann))
    assert (await sign_in(site, link))[1].status_code == 204


async def test_the_web_cannot_mint_a_link(site, page_of):
    await site.start()
    assert "only in Slack and Feishu" in str(await page_of("ann").ask("console"))
    assert [each.kind for each in Tokens(site.home.records).all()] == ["token"]


async def test_a_link_and_a_session_expire_and_a_session_is_secure_behind_https(site):
    await site.start(SALESCOACH_PUBLIC_URL="https://coach.example.com")
    early, late = (
        Tokens(site.home.records).link(site.home.directory().get("ann"), "test", "").partition("#")[2]
        for _ in "12"
    )
    cookie = (await sign_in(site, early))[1].headers["set-cookie"].split("; ")
    assert "Secure" in cookie
    site.skew = timedelta(minutes=10)
    assert (await sign_in(site, late))[1].status_code == 401
    for site.skew, status in ((timedelta(days=13), 200), (timedelta(days=14), 401)):
        assert (await site.client().get("/console/", headers={"Cookie": cookie[0]})).status_code == status


async def test_only_the_sign_in_page_is_open(site):
    await site.start()
    revoked = site.token("ann")
    site.revoke(revoked)
    routes = [(min(each.methods), re.sub(r"{\w+}", "1", each.path)) for each in api.router.routes]
    routes += [("GET", f"/{name}") for name in ("", "nothing", *pages._FILES)] + [("POST", "/sign-out")]
    for client in map(site.client, (None, revoked, site.token("ann", kind="link"))):
        for method, path in routes:
            assert (await client.request(method, f"/console{path}", json={})).status_code == 401, path
    assert (await site.client(site.token("ann")).get("/console/..%2Fen.yml")).status_code == 404


async def test_another_site_cannot_act_with_the_cookie(site):
    await site.start()
    link, question = site.token("ann", kind="link"), '{"id": "m", "text": "help"}'
    assert (await sign_in(site, link, **{"Sec-Fetch-Site": "cross-site"}))[1].status_code == 403
    browser, _ = await sign_in(site, link)
    for headers, status in (
        ({"Content-Type": "text/plain"}, 415),
        ({"Content-Type": "application/json", "Sec-Fetch-Site": "same-site"}, 403),
    ):
        for path in ("api/threads/t/messages", "sign-out"):
            assert (
                await browser.post(f"/console/{path}", content=question, headers=headers)
            ).status_code == status
    assert (await browser.get("/console/api/threads")).json() == []
    site.amend("ann", "set_active", active=False)
    assert (await browser.get("/console/api/threads")).status_code == 401


async def test_merging_or_splitting_people_revokes_their_tokens(site):
    await site.start()
    held = {person: site.token(person) for person in ("ann", "mia", "bob", "cat")}
    report = ImportReport(merged={"ann": "mia"}, split={"bob": ["max"]})
    carry_over(site.home.state, "default", report, site.home.clock())
    assert [person for person, secret in held.items() if identify([site.services], secret)] == ["cat"]


async def test_erasing_a_person_leaves_nothing_of_theirs_on_the_web(site, page_of):
    await site.start()
    await page_of("ann").ask("chart my pipeline by stage")

    def counts():
        with site.home.state.connect() as connection:
            tables = (web.messages, web.files, tokens, inbox)
            return [connection.scalar(select(func.count()).select_from(each)) for each in tables]

    assert all(counts())
    await erase_person(site.home, site.home.directory().get("ann"), features())
    assert not any(counts())


def test_tokens_are_made_listed_and_revoked_on_the_command_line(site, tmp_path):
    salescoach = CommandLine(tmp_path)
    secret = salescoach("token", "create", "Ann Archer", "--name", "laptop").stdout.strip()
    token = Tokens(site.home.records).find(secret)
    listed = salescoach("token", "list").stdout
    assert token.id in listed and "laptop" in listed and secret not in listed
    assert "/console/sign-in#sct_" in salescoach("token", "link", "Ann Archer").stdout
    assert "token list" in salescoach.refusal("token", "revoke", "nobody")
    assert salescoach("token", "revoke", "ann@example.com").stdout == "Revoked 2.\n"
    assert Tokens(site.home.records).find(secret) is None
