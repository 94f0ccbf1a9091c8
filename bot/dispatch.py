"""Stores each event, then sees it through: in order within a thread, side by side across threads."""

import asyncio
import logging
from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from adapters.courier import Address
from adapters.messages import Click, Event, Incoming, Opened, Reply
from adapters.platform import PlatformError, Refused, Unavailable
from agent.errors import CrmUnavailable
from agent.language import language_of
from bot.audience import reply_place
from bot.clicks import press
from bot.commands import greet
from bot.conversations import lane
from bot.desk import Desk, speak, was_open
from bot.inbox import Inbox, Job
from bot.turn import respond
from bot.wording import read_command, sentences

log = logging.getLogger(__name__)

STALE_AFTER = timedelta(hours=24)  # Feishu's last redelivery comes after about seven
MAX_STARTS = 5  # a question that has seen this many processes die may be what kills them
RETRY_SECONDS = (0.5, 1, 2, 5, 10, 30, *[60] * 30)


class Dispatcher:
    def __init__(self, desk: Desk, inbox: Inbox, retry_seconds: Sequence[float] = RETRY_SECONDS) -> None:
        self.desk = desk
        self._inbox = inbox
        self._retry_seconds = retry_seconds
        self._tasks: set[asyncio.Task[None]] = set()
        self._last_in_lane: dict[str, asyncio.Task[None]] = {}
        self._arrivals = asyncio.Lock()  # keeps the inbox's order and the lanes' order the same

    async def receive(self, event: Event) -> None:
        """When this returns, the event is safe, and the platform may be told so."""
        await asyncio.shield(self._receive(event))  # a caller that gives up must not strand a stored event

    async def _receive(self, event: Event) -> None:
        async with self._arrivals:
            if job := await asyncio.to_thread(self._store, event):
                self._start(job)

    def _store(self, event: Event) -> Job | None:
        org = self.desk.home.org
        if isinstance(event, Incoming):
            stale = not event.revision and self.desk.home.clock() - event.sent_at > STALE_AFTER
            if stale or not self.desk.conversations.is_for_the_bot(org, event):
                return None
        return self._inbox.add(event)

    async def resume(self) -> None:
        """Take up whatever a dead process left unanswered."""
        async with self._arrivals:
            for job in await asyncio.to_thread(self._inbox.adopt_orphans, list(self.desk.couriers)):
                self._start(job)

    async def idle(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def abandon(self) -> None:
        """What is cut short stays in the inbox, for the next process."""
        for task in self._tasks:
            task.cancel()
        await self.idle()

    def _start(self, job: Job) -> None:
        if isinstance(job.event, Incoming) and job.event.revision:
            self.desk.stops.stop_earlier_versions(job.event)
        name = _lane(job.event)
        task = asyncio.create_task(self._run(job, self._last_in_lane.get(name)))
        self._tasks.add(task)
        self._last_in_lane[name] = task
        task.add_done_callback(partial(self._forget, name))

    def _forget(self, name: str, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if self._last_in_lane.get(name) is task:
            del self._last_in_lane[name]

    async def _run(self, job: Job, ahead: asyncio.Task[None] | None) -> None:
        if ahead:
            await asyncio.wait([ahead])
        excuse = "failed" if job.attempts > MAX_STARTS else await self._persist(job)
        if excuse:
            await self._apologise(job, excuse)
        await asyncio.to_thread(self._inbox.settle, job, "failed" if excuse else "done")

    async def _persist(self, job: Job) -> str | None:
        """Returns the sentence to apologise with, if it comes to that."""
        for delay in self._retry_seconds:
            try:
                await self._handle(job)
            except Unavailable as error:
                log.warning("Trying %s again in %g s: %s", job.event.key, delay, error)
                await asyncio.sleep(delay)
            except (CrmUnavailable, Refused) as error:
                log.error("Gave up on %s: %s", job.event.key, error)
                return "crm_down" if isinstance(error, CrmUnavailable) else "failed"
            except Exception:
                log.exception("Gave up on %s", job.event.key)
                return "failed"
            else:
                return None
        return "failed"

    async def _handle(self, job: Job) -> None:
        visit = await self.desk.visit(job.org, job.event)
        match job.event:
            case Incoming() as message:
                await respond(visit, message)
            case Click() as click:
                if question := await press(visit, click):
                    await self.receive(question)
            case Opened() as opened:
                await greet(visit, opened)

    async def _apologise(self, job: Job, excuse: str) -> None:
        event = job.event
        if isinstance(event, Opened):
            return
        courier = self.desk.couriers[event.place.platform]
        apology = Reply.of(sentences(language_of(event.text if isinstance(event, Incoming) else ""))(excuse))
        try:
            if await courier.close_unfinished(event.key, apology):
                return
            await speak(
                courier,
                Address(job.org, event.key, reply_place(event), event.sender, "sorry"),
                apology,
                openly=was_open(event),
            )
        except PlatformError as error:
            log.error("Could not apologise for %s: %s", event.key, error)


def _lane(event: Event) -> str:
    """Stop and clicks wait for no turn. Presses of one button do wait for each other."""
    if isinstance(event, Click):
        return f"{event.action}:{event.value}"
    if isinstance(event, Incoming) and read_command(event.text) != ("stop", {}):
        return lane(event)
    return f"{event.kind}:{event.place.key}"
