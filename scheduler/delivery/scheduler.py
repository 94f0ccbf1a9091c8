"""Every half minute, sends whatever is due and has not gone out.

There is no job per subscription to miss or to fire twice. A restart, a second scheduler, a change of
the clocks and a subscription added from the command line are all just the next tick.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Protocol

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from sqlalchemy import Engine

from adapters.chat.messages import Place
from adapters.chat.platform import PlatformError, Refused, Unavailable
from agent.core.errors import CrmUnavailable, InputRefused
from agent.core.outages import is_outage
from agent.core.scope import Scope
from agent.crm.reader import Organisation
from scheduler.briefings.briefing import Briefing
from scheduler.briefings.composer import Composer, Edition
from scheduler.delivery.runs import Run, Runs, Worker
from scheduler.subscriptions.store import Subscription, Subscriptions, Trouble

log = logging.getLogger(__name__)

_AT_ONCE = 4  # leaves threads and connections for the people who are asking questions

_Work = Callable[[Subscription, Run, Run | None], Awaitable[None]]


class Undeliverable(Exception):
    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble)
        self.trouble: Trouble = trouble


class Deliverer(Protocol):
    """What the scheduler needs of whoever knows the people and the platforms."""

    def reaches(self, subscription: Subscription) -> bool:
        """Whether this process is connected to its platform."""

    async def scope_for(self, subscription: Subscription) -> Scope:
        """What may be shown there as things stand now. Raises Undeliverable if nothing may."""

    async def deliver(self, subscription: Subscription, run: Run, edition: Edition) -> Place:
        """Post it, at most once for a run however often this is called. Gives the thread under it."""

    async def report(self, subscription: Subscription, trouble: Trouble, occasion: str) -> None:
        """Tell the subscriber, at most once for an occasion."""

    async def report_stale(self, organisation: Organisation, days: int) -> None:
        """Tell the admins, at most once for an import."""


@dataclass
class Scheduler:
    state: Engine
    org: str
    composer: Composer
    deliverer: Deliverer
    worker: Worker
    clock: Callable[[], datetime]
    day: date | None = None  # fixes the day that briefings are about. They still go out by the clock

    def __post_init__(self) -> None:
        self._subscriptions, self._runs = Subscriptions(self.state), Runs(self.state)
        self._room = asyncio.Semaphore(_AT_ONCE)
        self._in_hand: set[str] = set()

    async def tick(self) -> None:
        now = self.clock()
        unsent = await asyncio.to_thread(self._runs.unsent, self.org)
        jobs = [self._check_age()]
        for subscription in await asyncio.to_thread(self._subscriptions.all, self.org):
            if subscription.paused or not self.deliverer.reaches(subscription):
                continue
            if day := subscription.schedule.day_due(now, subscription.since):
                jobs.append(self._with_claim(subscription, day, self._attempt))
            elif late := next((run for run in unsent if run.subscription_id == subscription.id), None):
                jobs.append(self._with_claim(subscription, late.day, self._give_up))
            elif not subscription.trouble and (
                day := subscription.schedule.last_past(now, subscription.since)
            ):
                jobs.append(self._with_claim(subscription, day, self._give_up))  # unclaimed, if we were down
        for outcome in await asyncio.gather(*jobs, return_exceptions=True):
            if isinstance(outcome, PlatformError) or is_outage(outcome):
                log.warning("A scheduled job waits for the next tick: %s", outcome)
            elif isinstance(outcome, Exception):
                log.error("A scheduled job failed, and will be tried again.", exc_info=outcome)

    async def _with_claim(self, subscription: Subscription, day: date, work: _Work) -> None:
        if subscription.id in self._in_hand:  # an earlier tick is still sitting out a rate limit
            return
        self._in_hand.add(subscription.id)
        try:
            if run := await asyncio.to_thread(self._runs.claim, subscription, day, self.worker):
                await work(subscription, run, await asyncio.to_thread(self._runs.last_sent, subscription))
        finally:
            self._in_hand.remove(subscription.id)

    async def _attempt(self, subscription: Subscription, run: Run, last: Run | None) -> None:
        try:
            await self._send(subscription, run, last)
        except Unavailable:
            raise
        except Exception as error:
            if is_outage(error):
                raise
            trouble = _trouble(error)
            if trouble != subscription.trouble:
                log.error("Briefing %s did not go out: %s", run.id, error, exc_info=trouble == "failed")
            await self._report(subscription, trouble, last)
        else:
            await asyncio.to_thread(self._subscriptions.note, subscription, None)

    async def _give_up(self, subscription: Subscription, run: Run, last: Run | None) -> None:
        """Its morning is over. The subscriber must have heard why, and has not if the platform was down."""
        if subscription.since <= subscription.schedule.due(run.day):
            with suppress(Refused):
                await self._report(subscription, subscription.trouble or "missed", last)
        await asyncio.to_thread(self._runs.drop, run)

    async def _report(self, subscription: Subscription, trouble: Trouble, last: Run | None) -> None:
        await asyncio.to_thread(self._subscriptions.note, subscription, trouble)
        # The same trouble is news again only after a briefing got through, or the subscription changed.
        occasion = f"{subscription.id}:{trouble}:{last and last.day}:{subscription.since.timestamp()}"
        await self.deliverer.report(subscription, trouble, occasion)

    async def _send(self, subscription: Subscription, run: Run, last: Run | None) -> None:
        scope = await self.deliverer.scope_for(subscription)
        edition = run.edition
        if edition is None or edition.scope != scope:
            async with self._room:
                edition = await asyncio.to_thread(self._compose, subscription, run, scope, last)
            await asyncio.to_thread(self._runs.fix, run, edition)
        thread = await self.deliverer.deliver(subscription, run, edition)
        await asyncio.to_thread(self._runs.mark_sent, run, thread)

    def _compose(self, subscription: Subscription, run: Run, scope: Scope, last: Run | None) -> Edition:
        composer, day = self.composer, self.day or run.day
        if subscription.kind == "weekly":
            return composer.weekly(scope, day, subscription.language, today=run.day)
        # What was said of another Scope is no yardstick, and may name customers that this one lacks.
        before = last.edition.body if last and last.edition and last.edition.scope == scope else None
        return composer.daily(
            scope,
            day,
            subscription.language,
            today=run.day,
            last=before if isinstance(before, Briefing) else None,
            snoozed=self._runs.snoozed(run),
        )

    async def _check_age(self) -> None:
        try:
            organisation = await asyncio.to_thread(self.composer.crm.organisation, self.org)
        except CrmUnavailable:
            return  # a live database has no age, and its subscribers hear that it is down
        if organisation.refreshed_at and not organisation.made_up:
            days = (self.clock().date() - organisation.refreshed_at.date()).days
            if days > self.composer.settings.stale_after_days:
                await self.deliverer.report_stale(organisation, days)


def _trouble(error: Exception) -> Trouble:
    match error:
        case Undeliverable():
            return error.trouble
        case CrmUnavailable() | InputRefused():
            return "crm_down"
        case Refused():
            return "cannot_post"
    return "failed"


@asynccontextmanager
async def ticking(*jobs: Callable[[], object], delay: int = 0) -> AsyncIterator[None]:
    """Runs each job at once, and then `delay` seconds after each minute and half minute."""
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    timer = AsyncIOScheduler(timezone=UTC)
    for job in jobs:
        timer.add_job(
            job,
            "cron",
            second=f"{delay}/30",
            next_run_time=datetime.now(UTC),
            max_instances=5,
            misfire_grace_time=None,
        )
    timer.start()
    try:
        yield
    finally:
        timer.shutdown(wait=False)  # cancels what is running; the next process takes it up
        await asyncio.sleep(0)
