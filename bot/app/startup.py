"""One organisation as it runs: taking events, answering them, and doing what goes by the clock."""

import asyncio
import logging
import secrets
import zlib
from collections.abc import AsyncIterator, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from adapters.chat.platform import Platform
from adapters.chat.rates import RateBudget, check_ownership
from agent.assistant import Assistant
from agent.core.outages import is_outage
from agent.questions import SavedQuestions
from bot.app.assistant import open_assistant
from bot.app.features import chat_services
from bot.app.wiring import join_features, services_of, steps_of
from bot.features.cluster.feature import Role
from bot.home import Home
from bot.inbox.claims import Claims
from bot.inbox.dispatcher import Dispatcher
from bot.inbox.intake import Intake
from bot.inbox.poller import Poller
from bot.inbox.store import Inbox
from bot.inbox.workers import enlisted, is_on_duty
from bot.settings import Settings
from bot.turn.feature import Services
from bot.turn.hooks import Job
from scheduler.delivery.runs import Worker

if TYPE_CHECKING:
    from bot.inbox.streams import WorkStream
    from scheduler.delivery.scheduler import Scheduler

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Running:
    services: Services
    dispatcher: Dispatcher
    jobs: Sequence[Job]


def configured_platforms(settings: Settings, budget: RateBudget | None = None) -> list[Platform]:
    budget = budget or RateBudget()
    return list(filter(None, (each.connect(settings, budget) for each in chat_services())))


def enlist(home: Home, *, serving: bool = False) -> AbstractContextManager[Worker]:
    one_home = serving and not home.is_live(home.org)
    return enlisted(home.records, home.folder, home.settings.lease_seconds, one_home=one_home)


@asynccontextmanager
async def running(
    home: Home,
    platforms: Sequence[Platform],
    day: date | None = None,
    *,
    resume: bool = True,
    role: Role = "all",
    stream: "WorkStream | None" = None,
    poller: Poller | None = None,
) -> AsyncIterator[Running]:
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
        inbox, arrivals = (
            Inbox(home.records, "" if resume else secrets.token_hex(8)),
            ThreadPoolExecutor(1, "arrivals"),
        )
        stack.callback(arrivals.shutdown, wait=False)
        services = services_of(home, assistant, platforms, inbox, arrivals, day)
        hooks = [] if role == "gateway" else join_features(services)
        dispatcher = Dispatcher(
            Intake(inbox, services.conversations, home.clock, arrivals),
            Claims(home.state, home.org, worker, [each.name for each in platforms], inbox.own_lanes),
            worker,
            partial((poller or Poller(home.state)).open_events, home.org),
            steps_of(services, hooks).see_through,
            services.stops.signal,
            stream.announce if stream else lambda: None,
        )
        if stream:
            _in_background(stack, stream.keep_announcing())
        for platform in platforms:
            stack.push_async_callback(platform.stop)
        stack.push_async_callback(dispatcher.drain)
        for platform in platforms:
            if role in ("all", "gateway") or not platform.traits.connects:
                await platform.start(dispatcher.receive)
        if role in ("all", "worker"):
            dispatcher.start()
            if stream:
                _in_background(stack, stream.keep_listening(dispatcher.wake))
        yield Running(services, dispatcher, [job for each in hooks for job in each.jobs])


@asynccontextmanager
async def open_scheduler(services: Services, day: date | None = None) -> AsyncIterator["Scheduler"]:
    from bot.features.briefings.deliverer import ChatDeliverer
    from scheduler.delivery.scheduler import Scheduler

    home, deliverer = services.home, ChatDeliverer(services.chats, services.audiences, services.conversations)
    with enlist(home) as worker:
        yield Scheduler(home.state, home.org, home.composer(), deliverer, worker, home.clock, day)


@asynccontextmanager
async def keeping_time(services: Services, chores: Sequence[Job]) -> AsyncIterator[None]:
    """Any scheduler may claim a briefing. The chores are all done by one."""
    from scheduler.delivery.scheduler import ticking

    async def run(job: Job, duty: str | None = None) -> None:
        check_ownership.set(partial(worker.confirm, worker.id))
        try:
            if duty is None or await asyncio.to_thread(is_on_duty, services.home.records, worker, duty):
                await services.chats.directory_feed.catch_up()
                await job()
        except Exception as error:
            if not is_outage(error):
                raise
            log.warning("A scheduled job waits for the next tick: %s", getattr(error, "orig", error))

    async with open_scheduler(services, services.day) as scheduler:
        worker = scheduler.worker
        jobs = [partial(run, scheduler.tick), *(partial(run, each, "chores") for each in chores)]
        # All organisations at the same moment would hold up the turns under way.
        delay = zlib.crc32(services.home.org.encode()) % 30 if services.home.settings.is_added else 0
        async with ticking(*jobs, delay=delay):
            yield


def _in_background(stack: AsyncExitStack, work: Coroutine[None, None, None]) -> None:
    task = asyncio.create_task(work)
    stack.push_async_callback(asyncio.wait, [task])
    stack.callback(task.cancel)
