"""Sees one event through: again after a passing fault, and with an apology after a lasting one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from adapters.chat.messages import Click, Incoming, Opened, Reply
from adapters.chat.platform import Receiver, Refused, Unavailable
from agent.core.errors import CrmUnavailable
from agent.core.outages import is_outage
from agent.text.language import language_of
from bot.inbox.store import Inbox, Job
from bot.people.words import sentences
from bot.turn.chats import Chats
from bot.turn.clicks import Clicks
from bot.turn.request import speak, was_open
from bot.turn.responder import Responder

log = logging.getLogger(__name__)

MAX_STARTS = 5  # a question that has seen this many processes die may be what kills them
RETRY_SECONDS = (0.5, 1, 2, 2, 5, 10, 30, *[60] * 30)
CRM_RETRY_SECONDS = (0.5, 1, 2, 4)  # the asker can be told of this one, so they are not kept waiting


class _Fatal(Exception):
    """The event is not started again."""


@dataclass(frozen=True)
class Attempts:
    responder: Responder
    clicks: Clicks
    inbox: Inbox
    chats: Chats

    async def see_through(self, job: Job, ask: Receiver) -> str | None:
        """Returns why it is to be set aside, if it is. `ask` takes the question that a button stands for."""
        try:
            await _persistently(job, lambda: self._handle(job, ask))
        except _Fatal:
            failure, excuse = f"{MAX_STARTS} processes died while handling it", "failed"
        except Exception as error:
            foreseen = isinstance(error, CrmUnavailable | Refused | Unavailable)
            log.error("Set aside %s: %s", job.event.key, error, exc_info=not foreseen)
            failure = f"{type(error).__name__}: {error}" if foreseen else type(error).__name__
            excuse = "crm_down" if isinstance(error, CrmUnavailable) else "failed"
        else:
            return None
        try:
            await _persistently(job, lambda: self._apologise(job, failure, excuse))
        except Exception as error:
            log.error("Could not apologise for %s: %s", job.event.key, error)
        return failure

    async def _handle(self, job: Job, ask: Receiver) -> None:
        if job.failure:  # its last worker died while apologising
            await asyncio.to_thread(self.inbox.take_back_apology, job)
        if job.attempts > MAX_STARTS:
            raise _Fatal
        match job.event:
            case Incoming() as message:
                await self.responder.respond(message)
            case Click() as click:
                if question := await self.clicks.press(await self.responder.identify(click), click):
                    if question.id == click.id:  # a double tap gives the same question, which is asked once
                        question = replace(question, id=await asyncio.to_thread(self.inbox.first_tap, job))
                    await ask(question)
            case Opened() as opened:
                await self.responder.commands.greet(await self.responder.identify(opened), opened)

    async def _apologise(self, job: Job, failure: str, excuse: str) -> None:
        if isinstance(event := job.event, Opened):
            return
        courier = self.chats.couriers[event.place.platform]
        apology = Reply.of(sentences(language_of(event.text if isinstance(event, Incoming) else ""))(excuse))
        await asyncio.to_thread(self.inbox.note_failure, job, failure)
        if not await courier.close_unfinished(event.key, apology):
            await speak(courier, job.apology, apology, openly=was_open(event))


async def _persistently(job: Job, attempt: Callable[[], Awaitable[None]]) -> None:
    """The CRM's outages and all others each run through their own delays."""
    delays, crm_delays = iter(RETRY_SECONDS), iter(CRM_RETRY_SECONDS)
    while True:
        try:
            return await attempt()
        except Exception as error:
            if (task := asyncio.current_task()) and task.cancelling():  # it failed while tidying up
                raise asyncio.CancelledError from error
            is_passing = isinstance(error, Unavailable | CrmUnavailable) or is_outage(error)
            delay = next(crm_delays if isinstance(error, CrmUnavailable) else delays, None)
            if not is_passing or delay is None:
                raise
            log.warning("Trying %s again in %g s: %s", job.event.key, delay, getattr(error, "orig", error))
        await asyncio.sleep(delay)
