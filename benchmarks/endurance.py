"""Whether anything grows: a thread's cost from turn 10 to turn 200, and `serve`'s memory over many turns.

python -m benchmarks.endurance [TURNS]
"""

import asyncio
import sqlite3
import sys
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import psutil

from benchmarks.crowd import Crowd, found_companies
from tests.command_line import CommandLine
from tests.faults import NO_LIMITS
from tests.serving import serving
from tests.standins.model import ModelStandIn
from tests.standins.slack import SlackStandIn

WORKSPACES, REPS = 20, 1  # the bot keeps to Slack's rates, whatever the stand-in allows
WINDOW = 7  # turns on either side, which together span one cycle of summarising


def stored(home):
    total = 0
    for name in ("state.db", "checkpoints.db"):
        with closing(sqlite3.connect(home / name)) as database:
            total += database.execute(
                "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            ).fetchone()[0]
    return total


async def long_thread(crowd, person, home):
    costs = []
    for _ in range(200 + WINDOW):
        size, start = stored(home), time.monotonic()
        await crowd.ask(*person)
        seconds = time.monotonic() - start
        await asyncio.sleep(1.1)  # so that no turn waits for the rate budget
        costs.append((seconds * 1000, (stored(home) - size) / 1000))
    print("| Turn | ms | kB stored |\n|--:|--:|--:|")
    for turn in (10, 200):
        times, sizes = zip(*costs[turn - 1 - WINDOW : turn + WINDOW], strict=True)
        print(f"| {turn} | {mean(times):.0f} | {mean(sizes):.0f} |", flush=True)


async def many_turns(crowd, people, process, model, turns):
    """Every other question needs the model, and every tenth starts a new conversation."""

    async def ten_questions(slack, user):
        await slack.say(user, slack.dm(user), "new topic")
        for number in range(10):
            await crowd.ask(slack, user, saved=number % 2 == 1)

    print("\n| Turns | Resident MB | Processor ms a turn |\n|--:|--:|--:|")
    counted, spent = 0, sum(process.cpu_times()[:2])
    for done in range(10 * len(people), turns + 1, 10 * len(people)):
        await asyncio.gather(*(ten_questions(*each) for each in people))
        for record in (crowd.timings, model.requests):
            record.clear()
        if done % 1000 == 0 or done == turns:
            before, spent = spent, sum(process.cpu_times()[:2])
            each, counted = (spent - before) * 1000 / (done - counted), done
            print(f"| {done:,} | {process.memory_info().rss / 1e6:.0f} | {each:.0f} |", flush=True)


async def main(turns=10_000):
    async with AsyncExitStack() as stack:
        salescoach = CommandLine(Path(stack.enter_context(TemporaryDirectory())))
        model = await stack.enter_async_context(ModelStandIn())
        slacks = [
            await stack.enter_async_context(SlackStandIn("socket", rates=False)) for _ in range(WORKSPACES)
        ]
        people, crowd = found_companies(salescoach, slacks, REPS), Crowd(model, slacks)
        process = await stack.enter_async_context(serving(salescoach, **model.settings(), **NO_LIMITS))
        for slack in slacks:
            await slack.connected()
        await crowd.warm(people)
        await long_thread(crowd, people[0], salescoach.folder / "home")
        await many_turns(crowd, people, psutil.Process(process.pid), model, int(turns))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
