"""Every half minute, sends whatever is due and has not gone out.

There is no job per subscription to miss or to fire twice. A restart, a second scheduler, a change of
the clocks and a subscription added from the command line are all just the next tick.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import UTC, date, datetime

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from sqlalchemy import Engine

from adapters.platform import PlatformError, Refused, Unavailable
from agent.crm.scope import Scope
from agent.errors import CrmUnavailable, InputRefused
from scheduler.briefing import Briefing
from scheduler.content import Composer, Edition
from scheduler.delivery import Deliverer, Undeliverable
from scheduler.runs import Run, Runs, Worker
from scheduler.subscriptions import Subscription, Subscriptions, Trouble

log = logging.getLogger(__name__)

_AT_ONCE = 4  # leaves threads and connections for the people who are asking questions


class Scheduler:
    def __init__(
        self,
        state: Engine,
        org: str,
        composer: Composer,
        deliverer: Deliverer,
        worker: Worker,
        clock: Callable[[], datetime],
    ) -> None:
        self._subscriptions = Subscriptions(state)
        self._runs = Runs(state)
        self._org = org
        self._composer = composer
        self._deliverer = deliverer
        self._worker = worker
        self._clock = clock
        self._room = asyncio.Semaphore(_AT_ONCE)
        self._in_hand: set[str] = set()

    async def tick(self) -> None:
        now = self._clock()
        due = [
            self._see_to(subscription, day)
            for subscription in await asyncio.to_thread(self._subscriptions.all, self._org)
            if not subscription.paused
            and self._deliverer.reaches(subscription)
            and (day := subscription.schedule.day_due(now, subscription.since))
        ]
        for outcome in await asyncio.gather(*due, self._check_age(), return_exceptions=True):
            if isinstance(outcome, Exception):
                log.error("A scheduled job failed, and will be tried again.", exc_info=outcome)

    async def _see_to(self, subscription: Subscription, day: date) -> None:
        if subscription.id in self._in_hand:  # an earlier tick is still sitting out a rate limit
            return
        self._in_hand.add(subscription.id)
        try:
            if run := await asyncio.to_thread(self._runs.claim, subscription, day, self._worker):
                await self._attempt(subscription, run)
        finally:
            self._in_hand.remove(subscription.id)

    async def _attempt(self, subscription: Subscription, run: Run) -> None:
        last = await asyncio.to_thread(self._runs.last_sent, subscription)
        trouble: Trouble | None = None
        try:
            await self._send(subscription, run, last)
        except Unavailable as error:
            log.warning("Briefing %s waits for the next tick: %s", run.id, error)
            return
        except Exception as error:
            trouble = _trouble(error)
            if trouble != subscription.trouble:
                log.error("Briefing %s did not go out: %s", run.id, error, exc_info=trouble == "failed")
        await asyncio.to_thread(self._subscriptions.note, subscription, trouble)
        if trouble:
            # The same trouble is news again only after a briefing got through, or the subscription changed.
            occasion = f"{subscription.id}:{trouble}:{last and last.day}:{subscription.since.timestamp()}"
            try:
                await self._deliverer.report(subscription, trouble, occasion)
            except PlatformError as error:
                log.warning("The subscriber of %s could not be told: %s", subscription.id, error)

    async def _send(self, subscription: Subscription, run: Run, last: Run | None) -> None:
        scope = await self._deliverer.scope_for(subscription)
        edition = run.edition
        if edition is None or edition.scope != scope:
            async with self._room:
                edition = await asyncio.to_thread(self._compose, subscription, run, scope, last)
            await asyncio.to_thread(self._runs.fix, run, edition)
        thread = await self._deliverer.deliver(subscription, run, edition)
        await asyncio.to_thread(self._runs.mark_sent, run, thread)

    def _compose(self, subscription: Subscription, run: Run, scope: Scope, last: Run | None) -> Edition:
        composer = self._composer
        if subscription.kind == "weekly":
            return composer.weekly(scope, run.day, subscription.language, today=run.day)
        # What was said of another Scope is no yardstick, and may name customers that this one lacks.
        before = last.edition.body if last and last.edition and last.edition.scope == scope else None
        return composer.daily(
            scope,
            run.day,
            subscription.language,
            today=run.day,
            last=before if isinstance(before, Briefing) else None,
            snoozed=self._runs.snoozed(run),
        )

    async def _check_age(self) -> None:
        composer = self._composer
        try:
            organisation = await asyncio.to_thread(composer.crm.organisation, self._org)
        except CrmUnavailable:
            return  # a live database has no age, and its subscribers hear that it is down
        if organisation.refreshed_at and not organisation.made_up:
            days = (self._clock().date() - organisation.refreshed_at.date()).days
            if days > composer.settings.stale_after_days:
                await self._deliverer.report_stale(organisation, days)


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
async def ticking(*jobs: Callable[[], object]) -> AsyncIterator[None]:
    """Runs each job at once, and then on the minute and the half minute."""
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    timer = AsyncIOScheduler(timezone=UTC)
    for job in jobs:
        timer.add_job(
            job,
            "cron",
            second="0,30",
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
