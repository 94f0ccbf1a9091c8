"""The office's bot only receives, as a gateway does. Two workers, each with its own caches, answer."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from adapters.chat.rates import RateBudget
from bot.app.startup import running
from bot.inbox.store import Inbox
from bot.state.tables import OPEN
from tests import company
from tests.command_line import CommandLine

WON = "how much did I win this month?"


@pytest.fixture
async def worker(office, records, monkeypatch):
    monkeypatch.setattr("bot.inbox.dispatcher.DRAIN_SECONDS", 120)
    await office.start(model=True, **records)
    await office.dispatcher.drain()
    async with AsyncExitStack() as stack:
        yield lambda: stack.enter_async_context(
            running(office.home, [office.chat.platform(RateBudget())], company.TODAY, role="worker")
        )


async def answered(office):
    await office.chat.until(lambda: not Inbox(office.home.records).listed(*OPEN))
    return [each.text for each in office.direct_messages(office.ann)]


async def thinking_on_one_worker(office, worker):
    """Then only the other worker takes new events."""
    first = (await worker()).dispatcher
    asked = await office.chat.say(office.ann, office.chat.dm(office.ann), "think about this for ever")
    await office.chat.until(lambda: "Well" in office.private(office.ann))
    draining = asyncio.create_task(first.drain())
    await worker()
    return asked, draining


async def test_a_worker_hears_from_the_gateway_that_a_guest_has_joined(office, worker):
    await worker()
    room = office.chat.add_room(office.ann)
    await office.chat.say(office.ann, room, WON, mention=True)
    await answered(office)
    await office.chat.join(office.chat.add_user("Gus Guest", kind="guest"), room)
    await office.chat.say(office.ann, room, "my pipeline by stage", mention=True)
    await answered(office)
    assert "1,111" in office.public(room)
    assert "7,100" not in office.public(room)
    assert "7,100" in office.private(office.ann)


@pytest.mark.parametrize("platform_name", ["slack"])
class TestOnEitherPlatform:
    @pytest.mark.parametrize("how", ["word", "button", "edit"])
    async def test_a_turn_is_stopped_from_another_worker(self, office, worker, how):
        office.model.will(["Well", asyncio.Event()], "Cherries.")
        asked, draining = await thinking_on_one_worker(office, worker)
        if how == "word":
            await office.chat.say(office.ann, office.chat.dm(office.ann), "stop")
        elif how == "button":
            await office.chat.click(office.ann, office.direct_messages(office.ann)[0], "Stop")
        else:
            await office.chat.edit(asked, "think about cherries")
        stopped, *others = await answered(office)
        assert (stopped.split(), others) == (["Well", "Stopped."], ["Cherries."] * (how == "edit"))
        await draining

    async def test_a_question_that_was_set_aside_is_listed_and_answered_on_retry(
        self, office, worker, records, monkeypatch
    ):
        office.model.will(*["The answer."] * 2)
        turns = (await worker()).services.turns
        monkeypatch.setattr(type(turns), "keep", lambda *_: 1 / 0)
        await office.chat.say(office.ann, office.chat.dm(office.ann), "ponder this")
        [apology] = await answered(office)
        assert apology.startswith("Sorry")
        monkeypatch.undo()

        salescoach = CommandLine(office.home.folder.parent)
        [event] = await asyncio.to_thread(salescoach.json, "inbox", "list", **records)
        assert (event["state"], event["text"], event["failure"]) == (
            "set aside",
            "ponder this",
            "ZeroDivisionError",
        )
        await asyncio.to_thread(salescoach, "inbox", "retry", event["id"], **records)
        assert (await answered(office))[-1] == "The answer."
