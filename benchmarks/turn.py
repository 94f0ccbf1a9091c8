"""A saved question's time from event to answer, and the model calls that a data question costs.

    python -m benchmarks.turn [FILE...]

It runs `salescoach serve` against the stand-ins, on the given CRM exports or else on the demo company.
"""

import asyncio
import sys
import time
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from bot.home import Home
from bot.people.staff_changes import StaffChanges
from bot.settings import Settings
from tests.command_line import CommandLine
from tests.serving import serving
from tests.standins.feishu import FeishuStandIn
from tests.standins.model import ModelStandIn, sql
from tests.standins.slack import SlackStandIn

ROUNDS = 100
QUESTIONS = [
    "How much did I win in 2017?",
    "my pipeline by stage",
    "my win rate",
    "top 5 customers",
    "我的赢单率",
]


def give_addresses(folder):
    home = Home(Settings(home=folder / "home"))
    staffing = StaffChanges(home.records, home.directory())
    for number, person in enumerate(list(staffing.directory)):
        staffing.set_email(person, f"person{number}@example.com")
    staffing.save()
    return list(staffing.directory)


async def milliseconds(chat, user, question):
    """From before the stand-in sends the event until it has received the answer."""
    direct = chat.dm(user)
    before, start = len(chat.messages(direct)), time.monotonic()
    await chat.say(user, direct, question)
    await chat.until(lambda: any("SQL" in "".join(each.buttons) for each in chat.messages(direct)[before:]))
    return (chat.calls[-1].at - start) * 1000


async def measure(salescoach, people, transport):
    async with (
        SlackStandIn(transport, rates=False) as slack,
        FeishuStandIn(transport, rates=False) as feishu,
        ModelStandIn() as model,
        serving(salescoach, slack, feishu, **model.settings(), SALESCOACH_AUTOMATIC_CHARTS="false"),
    ):
        for chat in (slack, feishu):
            users = [chat.add_user(person.name, person.email) for person in people if person.role != "admin"]
            times = []
            for _, user, question in zip(range(ROUNDS + 1), cycle(users), cycle(QUESTIONS), strict=False):
                times.append(await milliseconds(chat, user, question))
                await asyncio.sleep(0.1)
            assert not model.requests

            model.will(sql("SELECT product, SUM(amount) FROM opportunities GROUP BY 1"), "See the table.")
            await milliseconds(chat, users[0], "Which of my products deserve more of my time?")
            first, *rest = times
            figures = (first, median(rest), quantiles(rest, n=20)[-1], max(rest), len(model.requests))
            print(f"| {chat.name} | {transport} | " + " | ".join(f"{each:.0f}" for each in figures) + " |")
            model.requests.clear()


def main():
    with TemporaryDirectory() as folder:
        salescoach = CommandLine(Path(folder))
        files = [Path(name).resolve() for name in sys.argv[1:]]
        salescoach("import", *files) if files else salescoach("demo")
        people = give_addresses(Path(folder))
        print("| Platform | Transport | First, ms | Median, ms | p95, ms | Slowest, ms | Model calls |")
        print("|---|---|--:|--:|--:|--:|--:|")
        for transport in ("socket", "http"):
            asyncio.run(measure(salescoach, people, transport))


if __name__ == "__main__":
    main()
