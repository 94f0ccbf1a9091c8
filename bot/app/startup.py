"""Builds the running parts from the settings. Nothing heavy is imported unless it is configured."""

import asyncio
import logging
import secrets
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Sequence
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from adapters.chat.platform import Platform
from adapters.chat.rates import RateBudget, check_ownership
from agent.assistant import Assistant
from agent.core.outages import is_outage
from agent.questions import SavedQuestions
from agent.skills import PACKAGED, load_skills
from bot.app.features import open_abilities
from bot.features.cluster.settings import Role
from bot.home import Home
from bot.inbox.dispatcher import Dispatcher
from bot.inbox.poller import Lookout
from bot.inbox.store import Inbox
from bot.inbox.workers import enlisted, is_on_duty
from bot.settings import Settings
from bot.turn.request import Desk
from scheduler.delivery.runs import Worker

if TYPE_CHECKING:
    from bot.inbox.streams import WorkStream
    from scheduler.delivery.scheduler import Scheduler

log = logging.getLogger(__name__)


def configured_platforms(settings: Settings, budget: RateBudget | None = None) -> list[Platform]:
    budget = budget or RateBudget()
    platforms: list[Platform] = []
    if slack := settings.for_slack():
        from adapters.slack.platform import SlackPlatform

        platforms.append(SlackPlatform(slack, budget))
    if feishu := settings.for_feishu():
        from adapters.feishu.platform import FeishuPlatform

        platforms.append(FeishuPlatform(feishu, budget))
    return platforms


def enlist(home: Home, *, serving: bool = False) -> AbstractContextManager[Worker]:
    one_home = serving and not home.is_live(home.org)
    return enlisted(home.records, home.folder, home.settings.lease_seconds, one_home=one_home)


@asynccontextmanager
async def open_assistant(home: Home) -> AsyncIterator[Assistant]:
    fiscal_year_starts = home.settings.fiscal_year_starts
    saved = SavedQuestions(home.crm, fiscal_year_starts=fiscal_year_starts)
    async with AsyncExitStack() as stack:
        abilities, loop = await open_abilities(home, saved, stack), None
        if model := home.settings.for_model():
            from agent.loop.graph import ModelLoop
            from agent.loop.providers import ModelClient

            skills = load_skills(PACKAGED, home.settings.own_folder / "skills")
            checkpoints = await stack.enter_async_context(home.checkpoints())
            http = await stack.enter_async_context(ModelClient())
            loop = ModelLoop(model, home.crm, saved, skills, checkpoints, fiscal_year_starts, abilities, http)
        yield Assistant(saved, home.state, loop, abilities)


@asynccontextmanager
async def running(
    home: Home,
    platforms: Sequence[Platform],
    day: date | None = None,
    *,
    resume: bool = True,
    role: Role = "all",
    stream: "WorkStream | None" = None,
    lookout: Lookout | None = None,
) -> AsyncIterator[Dispatcher]:
    """The bot, connected to these platforms. On the way out, turns under way get a while to finish.

    Without `resume` it answers only the events that it receives itself.
    """
    async with AsyncExitStack() as stack:
        worker = stack.enter_context(enlist(home, serving=resume))
        if role == "gateway":  # it answers nothing, so it loads no model
            saved = SavedQuestions(home.crm, fiscal_year_starts=home.settings.fiscal_year_starts)
            assistant = Assistant(saved, home.state)
        else:
            assistant = await stack.enter_async_context(open_assistant(home))
        desk = Desk(
            home, assistant, platforms, day, Inbox(home.records, "" if resume else secrets.token_hex(8))
        )
        stack.callback(desk.arrivals.shutdown, wait=False)
        dispatcher = Dispatcher(desk, worker, stream.announce if stream else lambda: None, lookout)
        if stream:
            _in_background(stack, stream.keep_announcing())
        for platform in platforms:
            stack.push_async_callback(platform.stop)
        stack.push_async_callback(dispatcher.drain)
        for platform in platforms:
            if role in ("all", "gateway") or platform.name == "web":
                await platform.start(dispatcher.receive)
        if role in ("all", "worker"):
            dispatcher.start()
            if stream:
                _in_background(stack, stream.keep_listening(dispatcher.wake))
        yield dispatcher


@asynccontextmanager
async def open_scheduler(desk: Desk, day: date | None = None) -> AsyncIterator["Scheduler"]:
    from bot.features.briefings.deliverer import ChatDeliverer
    from scheduler.delivery.scheduler import Scheduler

    home = desk.home
    with enlist(home) as worker:
        yield Scheduler(home.state, home.org, home.composer(), ChatDeliverer(desk), worker, home.clock, day)


@asynccontextmanager
async def keeping_time(desk: Desk) -> AsyncIterator[None]:
    """Any scheduler may claim a briefing. The chores are all done by one."""
    from bot.app.chores import chores
    from scheduler.delivery.scheduler import ticking

    async def run(job: Callable[[], Awaitable[None]], duty: str | None = None) -> None:
        check_ownership.set(partial(worker.confirm, worker.id))
        try:
            if duty is None or await asyncio.to_thread(is_on_duty, desk.home.records, worker, duty):
                await desk.directory_feed.catch_up()
                await job()
        except Exception as error:
            if not is_outage(error):
                raise
            log.warning("A scheduled job waits for the next tick: %s", getattr(error, "orig", error))

    async with open_scheduler(desk, desk.day) as scheduler:
        worker = scheduler.worker
        jobs = [partial(run, scheduler.tick), *(partial(run, each, "chores") for each in chores(desk))]
        # All organisations at the same moment would hold up the turns under way.
        delay = zlib.crc32(desk.home.org.encode()) % 30 if desk.home.settings.is_added else 0
        async with ticking(*jobs, delay=delay):
            yield


def _in_background(stack: AsyncExitStack, work: Coroutine[None, None, None]) -> None:
    task = asyncio.create_task(work)
    stack.push_async_callback(asyncio.wait, [task])
    stack.callback(task.cancel)
