"""The real process, on both platforms at once."""

import asyncio
import csv
import sys

import aiohttp
import pytest

from bot.home import Home
from bot.settings import Settings
from tests import company
from tests.command_line import CommandLine
from tests.serving import serving
from tests.standins.feishu import FeishuStandIn
from tests.standins.model import sql
from tests.standins.slack import SlackStandIn

REP = "Darcel Schlecht"


async def answer_to(chat, user, place, text):
    before = len(chat.messages(place))
    await chat.say(user, place, text, mention=place != chat.dm(user))
    [answer] = await chat.until(lambda: [m for m in chat.messages(place)[before:] if "Show SQL" in m.buttons])
    return answer


@pytest.mark.parametrize("with_model", [False, True], ids=["no model", "model"])
@pytest.mark.parametrize("transport", ["socket", "http"])
async def test_maven_questions_are_answered_in_a_mention_and_a_dm(
    tmp_path, public_data, model, transport, with_model
):
    with (public_data / "maven-crm/sales_pipeline.csv").open(encoding="utf-8-sig") as file:
        deals = [deal for deal in csv.DictReader(file) if deal["sales_agent"] == REP]
    won = f"{sum(int(deal['close_value']) for deal in deals if deal['deal_stage'] == 'Won'):,}"
    salescoach = CommandLine(tmp_path)
    salescoach("import", *(public_data / "maven-crm").glob("*.csv"))
    salescoach("people", "set", REP, "--email", "rep@example.com")

    question = (
        "Sum up everything that I have ever brought in" if with_model else "How much did I win in 2017?"
    )
    total = sql("SELECT SUM(amount) FROM opportunities WHERE status = 'won'")
    model.will(*[total, f"You brought in {won}."] * 4)
    async with (
        SlackStandIn(transport) as slack,
        FeishuStandIn(transport) as feishu,
        serving(salescoach, slack, feishu, **(model.settings() if with_model else {})) as process,
    ):
        for chat in (slack, feishu):
            user = chat.add_user(REP, "rep@example.com")
            for place in (chat.add_room(user), chat.dm(user)):
                answer = await answer_to(chat, user, place, question)
                assert won in answer.text
                assert "unverified" not in answer.text
            assert chat.refusals == []
        async with aiohttp.ClientSession() as web, web.get(f"{process.url}/serverstatus") as response:
            assert (await response.json())["platforms"] == ["slack", "feishu"]
    assert len(model.requests) == (8 if with_model else 0)
    assert process.returncode == 0
    assert "Traceback" not in process.log


async def test_after_a_kill_the_next_process_finishes_the_same_message_and_remembers(tmp_path, model):
    company.fill(Home(Settings(home=tmp_path / "home")).built_in)
    salescoach = CommandLine(tmp_path)
    model.otherwise = lambda request: (
        "Noted." if "marmalade" in request["messages"][-1]["content"] else last_words
    )
    last_words = ["Half an", asyncio.Event()]
    async with SlackStandIn("socket") as slack, FeishuStandIn("socket") as feishu:
        users = {chat: chat.add_user("Ann Archer", "ann@example.com") for chat in (slack, feishu)}

        async def everyone_sees(text):
            for chat, user in users.items():
                await chat.until(lambda c=chat, u=user: any(text in m.text for m in c.messages(c.dm(u))))

        async with serving(salescoach, slack, feishu, **model.settings()) as process:
            for chat, user in users.items():
                await chat.say(user, chat.dm(user), "remember marmalade")
                await chat.say(user, chat.dm(user), "now survive this")
            await everyone_sees("Half an")
            process.kill()
        last_words = "The whole answer."
        async with serving(salescoach, slack, feishu, **model.settings()):
            await everyone_sees(last_words)

        for chat, user in users.items():
            messages = chat.messages(chat.dm(user))
            assert [(each.text, each.streaming) for each in messages] == [
                ("Noted.", False),
                (last_words, False),
            ]
    assert "marmalade" in model.saw(-1)


async def test_a_sigterm_that_comes_the_moment_it_says_that_it_is_serving_ends_it(tmp_path):
    """The signal is raised from inside the log call, before Uvicorn has set its own handlers."""
    program = """
import logging, signal, sys
from bot.cli import main
logging.getLogger("bot.app.deployment").addFilter(
    lambda record: signal.raise_signal(signal.SIGTERM) if record.msg.startswith("Serving") else True
)
sys.argv[1:] = ["serve", "--port", "0"]
main()
"""
    environment = CommandLine(tmp_path).environment
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, cwd=tmp_path, env=environment
    )
    try:
        assert await asyncio.wait_for(process.wait(), 120) == 0
    finally:
        if process.returncode is None:
            process.kill()
