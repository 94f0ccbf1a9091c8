"""Builds the running parts from the settings. Nothing heavy is imported unless it is configured."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import date
from typing import TYPE_CHECKING

from adapters.platform import Platform
from adapters.rates import RateBudget
from agent.assistant import Assistant
from agent.crm.saved import SavedQuestions
from agent.skills import PACKAGED, load_skills
from bot.abilities import open_abilities
from bot.desk import Desk
from bot.dispatch import Dispatcher
from bot.home import Home
from bot.inbox import Inbox
from bot.settings import Settings
from bot.workers import Worker

if TYPE_CHECKING:
    from scheduler.ticking import Scheduler

DRAIN_SECONDS = 20
ORPHAN_CHECK_SECONDS = 10


def configured_platforms(settings: Settings) -> list[Platform]:
    budget = RateBudget()
    platforms: list[Platform] = []
    if slack := settings.for_slack():
        from adapters.slack.platform import SlackPlatform

        platforms.append(SlackPlatform(slack, budget))
    if feishu := settings.for_feishu():
        from adapters.feishu.platform import FeishuPlatform

        platforms.append(FeishuPlatform(feishu, budget))
    return platforms


@asynccontextmanager
async def open_assistant(home: Home) -> AsyncIterator[Assistant]:
    fiscal_year_starts = home.settings.fiscal_year_starts
    saved = SavedQuestions(home.crm, fiscal_year_starts=fiscal_year_starts)
    async with AsyncExitStack() as stack:
        abilities, loop = await open_abilities(home, saved, stack), None
        if model := home.settings.for_model():
            from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

            from agent.graph import ModelLoop

            skills = load_skills(PACKAGED, home.settings.own_folder / "skills")
            saver = AsyncSqliteSaver.from_conn_string(str(home.folder / "checkpoints.db"))
            checkpoints = await stack.enter_async_context(saver)
            await checkpoints.setup()
            loop = ModelLoop(model, home.crm, saved, skills, checkpoints, fiscal_year_starts, abilities)
        yield Assistant(saved, home.state, loop, abilities)


@asynccontextmanager
async def running(
    home: Home, platforms: Sequence[Platform], day: date | None = None, *, resume: bool = True
) -> AsyncIterator[Dispatcher]:
    """The bot, connected to these platforms. On the way out, turns under way get a while to finish."""
    async with AsyncExitStack() as stack:
        worker = Worker(home.folder / "workers")
        stack.callback(worker.retire)
        desk = Desk(home, await stack.enter_async_context(open_assistant(home)), platforms, day)
        dispatcher = Dispatcher(desk, Inbox(home.state, home.org, worker, home.clock))
        for platform in platforms:
            stack.push_async_callback(platform.stop)
        stack.push_async_callback(_drain, dispatcher)
        if resume:
            await dispatcher.resume()  # before any new event, which must queue behind these
            stack.callback(asyncio.create_task(_keep_resuming(dispatcher)).cancel)
        for platform in platforms:
            await platform.start(dispatcher.receive)
        yield dispatcher


@asynccontextmanager
async def open_scheduler(desk: Desk) -> AsyncIterator["Scheduler"]:
    from bot.briefings.delivering import ChatDeliverer
    from scheduler.ticking import Scheduler

    home, worker = desk.home, Worker(desk.home.folder / "workers")
    try:
        yield Scheduler(home.state, home.org, home.composer(), ChatDeliverer(desk), worker, home.clock)
    finally:
        worker.retire()


async def _keep_resuming(dispatcher: Dispatcher) -> None:
    while True:
        await asyncio.sleep(ORPHAN_CHECK_SECONDS)
        await dispatcher.resume()


async def _drain(dispatcher: Dispatcher) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(dispatcher.idle(), DRAIN_SECONDS)
    await dispatcher.abandon()
