"""Takes events from the inbox and runs them: in order within a thread, side by side across threads."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context, ContextVar
from functools import partial
from typing import TypeVar

from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from adapters.chat.messages import Event, Incoming
from adapters.chat.platform import Receiver
from adapters.chat.rates import check_ownership
from agent.core.outages import is_outage
from bot.inbox.claims import AT_ONCE, Claims, Outcome
from bot.inbox.intake import Intake
from bot.inbox.poller import Sighting
from bot.inbox.store import Job
from scheduler.delivery.runs import Worker

log = logging.getLogger(__name__)

DRAIN_SECONDS = 20
PATROL_SECONDS = 1.0  # how soon a Stop on another worker is noticed, or an event that nobody announced

event_key: ContextVar[str] = ContextVar("event_key", default="")  # for the log

_T = TypeVar("_T")


class Dispatcher:
    def __init__(
        self,
        intake: Intake,
        claims: Claims,
        worker: Worker,
        poll: Callable[[Executor], Awaitable[set[Sighting]]],
        handle: Callable[[Job, Receiver], Awaitable[str | None]],
        stop: Callable[[Collection[str]], None],
        announce: Callable[[], None],
    ) -> None:
        """`handle` gives its failure, if any. `announce` tells other workers of an event left to them."""
        self._intake = intake
        self._claims = claims
        self._worker = worker
        self._poll = poll
        self._handle = handle
        self._stop = stop
        self._announce = announce
        self._thread = ThreadPoolExecutor(1, "claims")
        self._turns: dict[asyncio.Task[None], Job] = {}
        self._finished: list[Outcome] = []
        self._taking = False
        self._closed = False
        self._patrol_at = 0.0
        self._due = asyncio.Event()
        self._quiet = asyncio.Event()
        self._quiet.set()
        self._rounds: asyncio.Task[None] | None = None

    async def receive(self, event: Event) -> None:
        """When this returns, the event is safe, and the platform may be told so."""
        if not await self._intake.store(event):
            return
        if isinstance(event, Incoming) and event.revision:
            self._patrol_at = 0.0  # its earlier version may be running here
        if self._taking:
            self.wake()
        else:
            self._announce()

    def start(self) -> None:
        """Begin to take events, first of all whatever a dead process left unanswered."""
        self._taking = True
        self._rounds = asyncio.create_task(self._keep_going(), context=Context())
        self.wake()

    def wake(self) -> None:
        if self._rounds and not self._rounds.done():
            self._quiet.clear()
            self._due.set()

    async def idle(self) -> None:
        """Returns once nothing is running here, and nothing is ready to."""
        await self._quiet.wait()

    async def drain(self) -> None:
        """Take nothing new, and give the turns under way a while to finish."""
        self._taking = False
        with suppress(TimeoutError):
            await asyncio.wait_for(self.idle(), DRAIN_SECONDS)
        await self.abandon(hand_back=True)

    async def abandon(self, *, hand_back: bool = False) -> None:
        """What is cut short stays in the inbox. Unless it is handed back, it has seen a process die."""
        rounds, self._rounds = self._rounds, None
        if rounds is None:
            return
        self._taking, self._closed = False, True
        self._due.set()
        await rounds
        for task in self._turns:
            task.cancel()
        await asyncio.gather(*self._turns, return_exceptions=True)
        with suppress(SQLAlchemyError):  # then they pass on as a dead worker's do
            await self._exchange()
            if hand_back:
                await self._in_thread(self._claims.hand_back)
        self._thread.shutdown(wait=False)
        self._quiet.set()

    async def _keep_going(self) -> None:
        while not self._closed:
            woken = self._due.is_set()
            self._due.clear()
            try:
                await self._round(woken)
            except IntegrityError:  # another worker got into a lane first
                self._due.set()
                continue
            except Exception as error:
                log.warning(
                    "The inbox is out of reach: %s",
                    getattr(error, "orig", error),
                    exc_info=not is_outage(error),
                )
                await asyncio.sleep(PATROL_SECONDS)
                self._due.set()
                continue
            if not (self._turns or self._finished or self._due.is_set()):
                self._quiet.set()
            with suppress(TimeoutError):
                async with asyncio.timeout(self._patrol_at - time.monotonic()):
                    await self._due.wait()

    async def _round(self, woken: bool) -> None:
        for task, job in self._turns.items():
            if job.worker != self._worker.id:  # we were taken for dead, and it has passed on
                task.cancel()
        if news := await self._has_news():
            self._stop(await self._in_thread(self._claims.patrol))
        if woken or news:
            await self._exchange()

    async def _has_news(self) -> bool:
        """Whether the inbox holds anything but our own turns, unstopped. Every dispatcher asks at once."""
        if (now := time.monotonic()) < self._patrol_at:
            return False
        self._patrol_at = (now // PATROL_SECONDS + 1) * PATROL_SECONDS
        seen = await self._poll(self._thread)
        return not seen <= {
            Sighting(job.id, "running", self._worker.id, False) for job in self._turns.values()
        }

    async def _exchange(self) -> None:
        finished = self._finished[:]
        taken = await self._in_thread(partial(self._claims.exchange, finished, take=self._taking))
        del self._finished[: len(finished)]
        for job in taken:
            self._quiet.clear()
            task = asyncio.create_task(self._run(job), context=Context())
            self._turns[task] = job
            task.add_done_callback(self._forget)
        if len(taken) == AT_ONCE:
            self._due.set()

    async def _run(self, job: Job) -> None:
        event_key.set(job.event.key)
        check_ownership.set(partial(self._worker.confirm, job.worker))
        failure = await self._handle(job, self.receive)
        self._finished.append(Outcome(job, failure))

    def _forget(self, task: asyncio.Task[None]) -> None:
        job = self._turns.pop(task)
        if task.cancelled() and not self._closed:
            self._thread.submit(self._claims.let_go, job)
        self._due.set()

    async def _in_thread(self, call: Callable[[], _T]) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, call)
