import asyncio
from datetime import timedelta
from unittest.mock import Mock

import httpx
import pytest
from starlette.requests import Request
from starlette.responses import PlainTextResponse

from agent.core.errors import CrmUnavailable, InputRefused
from agent.core.outages import Outage
from bot.http.admission import Guarded
from bot.http.caller import NOTICES, identify
from tests.standins.model import sql

PIPELINE = "my pipeline by stage"


async def answer(caller, sent):
    return {reply.id: reply async for reply in caller.follow(sent)}.popitem()[1]


def shown(caller, conversation="c"):
    return str([each.body for each in caller.platform.board.conversation(caller.reader, conversation)])


@pytest.mark.quick
async def test_a_question_is_answered_in_scope_and_audited(site):
    await site.start()
    ann = site.caller("ann")
    reply = await answer(ann, await ann.ask("c", PIPELINE))
    assert reply.finished
    assert "7,100" in str(reply.body) and "8,200" not in str(reply.body)
    assert ann.turn(reply).answer.answered_by == "saved question"
    assert site.home.audit.latest(1)[0].detail["question"] == PIPELINE
    assert shown(site.caller("bob")) == "[]"


async def test_a_message_sent_twice_is_answered_once_and_its_id_serves_one_conversation(site):
    await site.start()
    ann = site.caller("ann")
    for _ in range(2):
        await answer(ann, await ann.ask("c", PIPELINE, "m1"))
    assert len(ann.platform.board.conversation(ann.reader, "c")) == 2
    with pytest.raises(InputRefused, match="used before"):
        await ann.ask("other", PIPELINE, "m1")


@pytest.mark.parametrize("conversation", ["c", NOTICES])
async def test_an_edit_replaces_its_message_and_all_that_followed(site, conversation):
    await site.start(model=True)
    site.model.will("First.", "Second.", "Third.")
    ann = site.caller("ann")
    await answer(ann, await ann.ask(conversation, "tell me one thing", "m1"))
    await answer(ann, await ann.ask(conversation, "tell me another thing", "m2"))
    await answer(ann, await ann.ask(conversation, "tell me something new", "m1", edit=True))
    assert "Third." in shown(ann, conversation)
    assert not any(
        gone in shown(ann, conversation) + site.model.saw(-1)
        for gone in ("First.", "Second.", "another thing")
    )


async def test_stop_ends_a_growing_answer(site):
    await site.start(model=True)
    site.model.will(["Let me think", asyncio.Event()])
    ann = site.caller("ann")
    async for reply in ann.follow(await ann.ask("c", "tell me a story")):
        if not reply.finished and "Let me think" in str(reply.body):
            await ann.press("c", "stop")
    assert reply.finished and "Stopped" in str(reply.body)


async def test_following_ends_when_the_token_is_revoked(site):
    await site.start(model=True)
    held = asyncio.Event()
    site.model.will(["Looking", held, sql("SELECT name FROM customers")], "A secret.")
    ann, seen = site.caller("ann"), []
    async for reply in ann.follow(await ann.ask("c", "tell me a story")):
        seen.append(reply)
        if len(seen) == 1:
            site.revoke(ann.secret)
            held.set()
    assert len(seen) == 1


async def test_a_token_ends_when_it_expires_or_its_person_is_deactivated(site):
    await site.start()
    brief, bobs = site.token("ann", lasts=timedelta(days=1)), site.token("bob")
    assert identify([site.services], brief) and identify([site.services], bobs)
    site.skew = timedelta(days=1)
    site.amend("bob", "set_active", active=False)
    assert not identify([site.services], brief) and not identify([site.services], bobs)


async def test_a_guarded_app_gets_only_bounded_requests_with_a_token(site):
    async def echo(scope, receive, send):
        request = Request(scope, receive)
        await PlainTextResponse(request.state.caller.person.id.encode() + await request.body())(
            scope, receive, send
        )

    await site.start()
    transport = httpx.ASGITransport(Guarded(echo, [site.services], limit=10))
    token, link = ({"Authorization": f"Bearer {site.token('ann', kind=kind)}"} for kind in ("token", "link"))
    async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as client:
        assert (await client.post("/", content="!", headers=token)).text == "ann!"
        assert (await client.post("/", content="!" * 11, headers=token)).status_code == 413
        assert (await client.post("/", content="!", headers=link)).status_code == 401
        assert (await client.post("/", content="!")).headers["WWW-Authenticate"].startswith("Bearer")
    assert (await site.client().get("/serverstatus")).status_code == 200


async def test_a_token_that_cannot_be_checked_is_neither_let_in_nor_called_wrong(site, monkeypatch):
    await site.start()
    client = site.client(site.token("ann"))
    monkeypatch.setattr(type(site.home), "directory", Mock(side_effect=CrmUnavailable("db.internal")))
    for path in ("/a2a", "/mcp", "/console/api/threads/c/stop"):
        response = await client.post(path, json={})
        assert response.status_code == 503 and "db.internal" not in response.text


async def test_an_apology_opens_no_answer_from_a_scope_that_was_lost(site, monkeypatch):
    await site.start()
    site.amend("ann", "set_role", "admin")
    keep = site.services.turns.keep

    def demote_and_fail(_, turn):
        keep(turn)
        site.amend("ann", "set_role", "rep")
        raise RuntimeError

    monkeypatch.setattr(type(site.services.turns), "keep", demote_and_fail)
    await site.caller("ann").ask("c", "pipeline by stage")
    await site.settle()
    ann = site.caller("ann")
    [apology] = ann.platform.board.conversation(ann.reader, "c")
    assert ann.turn(apology) is None


async def test_one_suggestion_pressed_in_two_conversations_is_answered_once_in_each(site):
    await site.start()
    ann = site.caller("ann")
    for conversation in ("c", "c", "d"):
        await ann.press(conversation, "ask", PIPELINE)
    await site.settle()
    assert [len(ann.platform.board.conversation(ann.reader, each)) for each in "cd"] == [1, 1]


async def test_a_turn_that_is_cut_short_ends_although_the_records_are_down(site, monkeypatch):
    await site.start(model=True)
    site.model.will(["Let me think", asyncio.Event()], "Tried again.")
    ann = site.caller("ann")
    async for reply in ann.follow(await ann.ask("c", "tell me a story")):
        if "Let me think" in str(reply.body):
            break
    monkeypatch.setattr(type(site.home.audit), "question", Mock(side_effect=[Outage, None]))
    await site.dispatcher.abandon(hand_back=True)
    assert len(site.services.inbox.listed("waiting")) == len(site.model.requests) == 1
