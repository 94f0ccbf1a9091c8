"""Sees one event through: again after a passing fault, and with an apology after a lasting one."""

import asyncio
import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace

from adapters.chat.messages import Click, Incoming, Opened, Reply
from adapters.chat.platform import Receiver, Refused, Unavailable
from agent.core.errors import CrmUnavailable
from agent.core.outages import is_outage
from agent.text.language import language_of
from bot.inbox.store import Job
from bot.people.words import sentences
from bot.turn.clicks import press
from bot.turn.commands import greet
from bot.turn.request import Desk, speak, was_open
from bot.turn.responder import respond

log = logging.getLogger(__name__)

MAX_STARTS = 5  # a question that has seen this many processes die may be what kills them
RETRY_SECONDS = (0.5, 1, 2, 2, 5, 10, 30, *[60] * 30)
CRM_RETRY_SECONDS = (0.5, 1, 2, 4)  # the asker can be told of this one, so they are not kept waiting


class _Fatal(Exception):
    """The event is not started again."""


class Handler:
    def __init__(self, desk: Desk, ask: Receiver, retry_seconds: Sequence[float] = RETRY_SECONDS) -> None:
        """`ask` takes the question that a button stands for."""
        self._desk = desk
        self._ask = ask
        self._retry_seconds = retry_seconds

    async def see_through(self, job: Job) -> str | None:
        """Returns why the event is to be set aside, if it comes to that."""
        try:
            await self._persist(job)
        except _Fatal:
            failure, excuse = f"{MAX_STARTS} processes died while handling it", "failed"
        except Exception as error:
            foreseen = isinstance(error, CrmUnavailable | Refused | Unavailable)
            log.error("Set aside %s: %s", job.event.key, error, exc_info=not foreseen)
            failure = f"{type(error).__name__}: {error}" if foreseen else type(error).__name__
            excuse = "crm_down" if isinstance(error, CrmUnavailable) else "failed"
        else:
            return None
        await self._apologise(job, failure, excuse)
        return failure

    async def _persist(self, job: Job) -> None:
        delays, crm_delays = iter(self._retry_seconds), iter(CRM_RETRY_SECONDS)
        while True:
            try:
                return await self._handle(job)
            except Exception as error:
                if (task := asyncio.current_task()) and task.cancelling():  # it failed while tidying up
                    raise asyncio.CancelledError from error
                if not await _waited_out(
                    job, error, crm_delays if isinstance(error, CrmUnavailable) else delays
                ):
                    raise

    async def _handle(self, job: Job) -> None:
        if job.failure:  # its last worker died while apologising
            await asyncio.to_thread(self._desk.inbox.take_back_apology, job)
        if job.attempts > MAX_STARTS:
            raise _Fatal
        visit = await self._desk.visit(job.org, job.event)
        match job.event:
            case Incoming() as message:
                await respond(visit, message)
            case Click() as click:
                if question := await press(visit, click):
                    if question.id == click.id:  # a double tap gives the same question, which is asked once
                        question = replace(
                            question, id=await asyncio.to_thread(self._desk.inbox.first_tap, job)
                        )
                    await self._ask(question)
            case Opened() as opened:
                await greet(visit, opened)

    async def _apologise(self, job: Job, failure: str, excuse: str) -> None:
        event, delays = job.event, iter(self._retry_seconds)
        if isinstance(event, Opened):
            return
        courier = self._desk.couriers[event.place.platform]
        apology = Reply.of(sentences(language_of(event.text if isinstance(event, Incoming) else ""))(excuse))
        while True:
            try:
                await asyncio.to_thread(self._desk.inbox.note_failure, job, failure)
                if not await courier.close_unfinished(event.key, apology):
                    await speak(courier, job.apology, apology, openly=was_open(event))
                return
            except Exception as error:
                if not await _waited_out(job, error, delays):
                    log.error("Could not apologise for %s: %s", event.key, error)
                    return


async def _waited_out(job: Job, error: Exception, delays: Iterator[float]) -> bool:
    """False at once if waiting would not help, or has gone on long enough."""
    passing = isinstance(error, Unavailable | CrmUnavailable) or is_outage(error)
    if not passing or (delay := next(delays, None)) is None:
        return False
    log.warning("Trying %s again in %g s: %s", job.event.key, delay, getattr(error, "orig", error))
    await asyncio.sleep(delay)
    return True
