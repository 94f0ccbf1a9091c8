"""Salescoach and a plain bot under one load, and then Salescoach in one busy workspace.

    python -m benchmarks.load [--short]

With --short, a light load gives only the processor time, for short and long replies, in a few minutes.
docs/develop/testing.md gives the method and the figures.
"""

import asyncio
import json
import random
import sys
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil

from benchmarks.crowd import Crowd, Pace, found_companies
from tests.command_line import CommandLine
from tests.faults import NO_LIMITS
from tests.serving import serving
from tests.standins.model import ModelStandIn
from tests.standins.slack import SlackStandIn

WORKSPACES, REPS, TURNS = 40, 5, 2
PACE = Pace(thinking=13, tokens=100, between_tokens=1 / 25)
TURN_SECONDS = 30
REPLY_TOKENS = (10, 30, 100)


@asynccontextmanager
async def ours(salescoach, workspaces, model):
    async with serving(salescoach, **model.settings(), **NO_LIMITS) as process:
        yield process


@asynccontextmanager
async def plain(salescoach, workspaces, model):
    settings = json.dumps([each.settings() for each in workspaces])
    command = (sys.executable, "-m", "benchmarks.plain_bot", salescoach.folder / "home", model.url, settings)
    process = await asyncio.create_subprocess_exec(*command, env=salescoach.environment)
    try:
        yield process
    finally:
        process.kill()
        await process.wait()


@asynccontextmanager
async def scene(bot, workspace_count, reps):
    async with AsyncExitStack() as stack:
        salescoach = CommandLine(Path(stack.enter_context(TemporaryDirectory())))
        model = await stack.enter_async_context(ModelStandIn())
        workspaces = [await stack.enter_async_context(SlackStandIn("socket")) for _ in range(workspace_count)]
        people = found_companies(salescoach, workspaces, reps)
        process = await stack.enter_async_context(bot(salescoach, workspaces, model))
        for slack in workspaces:
            await slack.connected()
        yield Crowd(model, workspaces, PACE), people, psutil.Process(process.pid)


async def converse(crowd, people, process, turns, spread, *, saved=False):
    """Each person starts within `spread` seconds, and asks again once answered. Gives milliseconds a turn."""

    async def conversation(slack, user, delay):
        for turn in range(turns):
            await asyncio.sleep(delay if turn == 0 else spread if saved else 0)
            await crowd.ask(slack, user, saved=saved)

    crowd.timings.clear()
    seeded, before = random.Random(7), sum(process.cpu_times()[:2])
    with suppress(TimeoutError):
        async with asyncio.timeout(spread + turns * 120):
            await asyncio.gather(*(conversation(*each, seeded.uniform(0, spread)) for each in people))
    return (sum(process.cpu_times()[:2]) - before) * 1000 / len(crowd.timings)


def report(name, crowd, people, processor):
    timings = crowd.timings.values()
    streaming = sum(each.streaming for slack, user in people for each in slack.messages(slack.dm(user)))
    figures = (
        len(timings),
        streaming + sum(not each.whole for each in timings),
        spread_of(each.acknowledged_in for each in timings),
        spread_of(each.first_shown - each.first_token for each in timings if each.first_shown),
        spread_of(each.whole - each.last_token for each in timings if each.whole and each.last_token),
        f"{processor:.1f}",
    )
    print(f"| {name} | " + " | ".join(map(str, figures)) + " |", flush=True)


def spread_of(seconds):
    times = [each * 1000 for each in seconds]
    return (
        f"{median(times):.0f} / {quantiles(times, n=100, method='inclusive')[-1]:.0f} / {max(times):.0f}"
        if times
        else ""
    )


async def main():
    print("Times are in ms: median / p99 / slowest.\n")
    print("| | Turns | Unfinished | Acknowledged | First token shown | Last token to whole | Processor |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, bot in (("Plain bot", plain), ("Salescoach", ours)):
        async with scene(bot, WORKSPACES, REPS) as (crowd, people, process):
            await crowd.warm(people[::REPS])
            report(
                f"{name}, model", crowd, people, await converse(crowd, people, process, TURNS, TURN_SECONDS)
            )
            if bot is ours:
                processor = await converse(crowd, people, process, TURNS, TURN_SECONDS / 2, saved=True)
                report(f"{name}, saved question", crowd, people, processor)
    async with scene(ours, 1, 60) as (crowd, people, process):
        await crowd.warm(people[:1])
        report(
            "Salescoach, 60 a minute in one workspace",
            crowd,
            people,
            await converse(crowd, people, process, 1, 60),
        )


async def short():
    """Both bots run at once, so that whatever else the machine does weighs on both."""
    print("| Reply, tokens | Plain bot, ms | Salescoach, ms | Ratio | Unfinished |\n|--:|--:|--:|--:|--:|")
    async with scene(plain, 4, REPS) as theirs, scene(ours, 4, REPS) as own:
        crowds = theirs[0], own[0]
        await asyncio.gather(*(crowd.warm(people) for crowd, people, _ in (theirs, own)))
        for tokens in REPLY_TOKENS:
            for crowd in crowds:
                crowd.pace = replace(PACE, thinking=3, tokens=tokens)
            least, spent = await asyncio.gather(converse(*theirs, 3, 10), converse(*own, 3, 10))
            unfinished = sum(not each.whole for crowd in crowds for each in crowd.timings.values())
            print(
                f"| {tokens} | {least:.0f} | {spent:.0f} | {spent / least:.2f} | {unfinished} |", flush=True
            )


if __name__ == "__main__":
    asyncio.run(short() if "--short" in sys.argv else main())
