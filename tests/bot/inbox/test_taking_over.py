"""A worker dies at an awkward moment of delivering, and the next one goes on."""

import asyncio
import re

import pytest
from sqlalchemy import update

from adapters.chat.delivery import Courier
from adapters.chat.messages import File, Reply
from bot.inbox.store import Inbox
from bot.state.tables import inbox
from bot.turn.attempts import MAX_STARTS
from bot.turn.responder import Responder
from bot.turn.store import Turns

pytestmark = pytest.mark.quick


def long_answer(word, paragraphs):
    return "\n\n".join([f"{word} words " * 90] * paragraphs)


async def crash_in(office, question, stuck):
    await office.chat.say(office.mia, office.chat.dm(office.mia), question)
    await asyncio.wait_for(stuck.wait(), 60)
    await office.crash()


async def hang(stuck):
    stuck.set()
    await asyncio.Event().wait()


@pytest.mark.parametrize("paragraphs", [30, 1], ids=["as long", "shorter"])
async def test_an_answer_for_a_new_scope_replaces_the_pages_of_the_old_one(office, paragraphs):
    await office.start(model=True)
    office.model.will(long_answer("old", 30), long_answer("new", paragraphs))
    stuck, post = asyncio.Event(), office.platform.post
    office.platform.post = lambda *page: hang(stuck) if office.direct_messages(office.mia) else post(*page)
    await crash_in(office, "go on at length", stuck)
    office.amend("mia", "set_role", "rep")
    await office.start()
    await office.settle()
    shown = " ".join(each.text for each in office.direct_messages(office.mia))
    assert re.findall(r"(old|new) words", shown) == ["new"] * 90 * paragraphs


@pytest.mark.parametrize("then", ["it works", "it fails again", "it has had its starts"])
async def test_an_apology_is_not_taken_for_the_answer(office, monkeypatch, then):
    await office.start(model=True)
    writing, stuck, close = asyncio.Event(), asyncio.Event(), Courier.close_unfinished
    office.model.will(["Half", writing], "The answer.")

    async def close_and_hang(*arguments):
        assert await close(*arguments)
        await hang(stuck)

    async def go_on_once_shown():
        await office.chat.until(lambda: "Half" in office.private(office.mia))
        writing.set()

    monkeypatch.setattr(Turns, "keep", lambda *_: 1 / 0)
    with monkeypatch.context() as patch:
        patch.setattr(Courier, "close_unfinished", close_and_hang)
        await asyncio.gather(crash_in(office, "ponder this", stuck), go_on_once_shown())
    if then == "it works":
        monkeypatch.undo()
    elif then == "it has had its starts":
        with office.home.state.begin() as connection:
            connection.execute(update(inbox).values(attempts=MAX_STARTS))
    await office.start()
    await office.settle()
    # Feishu's adapter learns from this refusal that the apology ended the card's stream.
    office.chat.refusals[:] = [each for each in office.chat.refusals if "300309" not in str(each)]
    [reply] = office.direct_messages(office.mia)
    set_aside = Inbox(office.home.records).listed("failed")
    assert (reply.text.startswith("Sorry"), len(set_aside)) == (
        (False, 0) if then == "it works" else (True, 1)
    )


async def test_a_question_whose_file_was_posted_can_fail_again_after_a_retry(office, monkeypatch):
    async def post_a_file_and_fail(responder, message):
        request = await responder.identify(message)
        file = Reply.of(File("deals.csv", b"deal\n"))
        await request.courier.send(request.address(message.place), file)
        monkeypatch.setattr(Responder, "respond", lambda *_: 1 / 0)
        raise ZeroDivisionError

    monkeypatch.setattr(Responder, "respond", post_a_file_and_fail)
    await office.start()
    await office.ask(office.mia, "export my deals")
    events = Inbox(office.home.records)
    events.retry(*events.listed("failed"))
    await office.chat.until(lambda: events.listed("failed"))
    [job] = events.listed("failed")
    assert await office.services.chats.outbox.unfinished(job.event.key) == {}
