"""A process's link to Langfuse. Turns only read and append to memory; the calls are made beside them."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager, suppress
from typing import TYPE_CHECKING

from agent.conversation.ability import Ability
from agent.conversation.prompt_overrides import PromptOverrides
from agent.core.json_endpoint import ServiceFailed
from agent.risk.table import RiskCrm
from bot.features.feedback.ratings import Ratings
from bot.features.langfuse import prompt_sync, prompts
from bot.features.langfuse.settings import LangfuseSettings
from bot.features.langfuse.traces import Span, Trace
from bot.settings import Settings
from bot.state.records import Records
from bot.turn.store import Turn, Turns

if TYPE_CHECKING:
    from bot.features.langfuse.client import Client

log = logging.getLogger(__name__)

REFRESH_SECONDS = 60.0
SEND_SECONDS = 1.0
RETRY_SECONDS = 15.0
PARTING_SECONDS = 1.0
MAX_WAITING = 20_000  # spans; past it the oldest are dropped
_BATCH = 100


class Link(Ability):
    def __init__(self, records: Records, settings: Settings, crm: RiskCrm) -> None:
        self._records, self._settings, self._crm = records, settings, crm
        self._is_masked = settings.section(LangfuseSettings).mask_traces
        self._overrides, self._faults = prompts.read(prompt_sync.last_pulled(settings))
        self._waiting: deque[Span] = deque(maxlen=MAX_WAITING)
        self._sending: list[Span] = []
        self._client: Client | None = None
        self._scoring = asyncio.Lock()  # a slow round may outlast the next tick
        self._rejected: set[str] = set()  # turns whose score's refusal has been logged

    def overrides(self) -> PromptOverrides:
        return self._overrides

    def trace(self, turn: Turn, conversation: str) -> None:
        """From any thread."""
        try:
            trace = Trace(turn, conversation, self._records.clock().timestamp(), self._crm, self._is_masked)
            self._waiting.extend(list(trace.spans()))
        except Exception:  # the answer matters more
            log.exception("A turn has no trace")

    async def send_scores(self) -> None:
        """A rating stays unscored until Langfuse has taken it."""
        if self._client and not self._scoring.locked():
            async with self._scoring:
                await self._send_scores(self._client)

    async def _send_scores(self, client: "Client") -> None:
        from bot.features.langfuse.client import Rejected

        ratings, turns = Ratings(self._records), Turns(self._records)
        for rating in await asyncio.to_thread(ratings.unscored):
            try:
                if turn := await asyncio.to_thread(turns.get, rating.turn_id):
                    await client.send_thumb(turn.id, rating.value, turn.message.sent_at)
            except Rejected as refusal:
                if rating.turn_id not in self._rejected:
                    log.warning("The score for %s waits, as Langfuse refused it: %s", rating.turn_id, refusal)
                self._rejected.add(rating.turn_id)
                continue
            except ServiceFailed:
                return
            await asyncio.to_thread(ratings.mark_scored, rating)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        task = asyncio.create_task(self._run())
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])

    async def _run(self) -> None:
        async with aclosing(await prompt_sync.connect(self._settings)) as client:
            self._client = client
            try:
                async with asyncio.TaskGroup() as group:
                    group.create_task(
                        _repeat(self._refresh, client, REFRESH_SECONDS, "Prompts stay as they are")
                    )
                    group.create_task(_repeat(self._send_traces, client, SEND_SECONDS, "Traces wait"))
            finally:
                self._client = None
                with suppress(ServiceFailed, TimeoutError):
                    await asyncio.wait_for(self._send_traces(client), PARTING_SECONDS)

    async def _refresh(self, client: "Client") -> None:
        self._overrides, faults = prompts.read(await prompt_sync.pull(client, self._settings))
        for name, fault in faults.items() - self._faults.items():
            log.warning("%s in Langfuse is not used: %s.", name, fault)
        self._faults = faults

    async def _send_traces(self, client: "Client") -> None:
        from bot.features.langfuse.client import Rejected

        while self._sending or self._waiting:
            if not self._sending:
                self._sending = [self._waiting.popleft() for _ in range(min(len(self._waiting), _BATCH))]
            try:
                await client.send_spans(self._sending)
            except Rejected as refusal:
                log.warning("Langfuse did not take %d spans: %s", len(self._sending), refusal)
            self._sending = []


async def _repeat(
    job: Callable[["Client"], Awaitable[None]], client: "Client", seconds: float, meanwhile: str
) -> None:
    """An outage is logged once."""
    failing = False
    while True:
        try:
            await job(client)
            failing = False
        except Exception as error:  # a server can send anything, and its SDK can raise anything
            if not failing:
                log.warning("%s until Langfuse works: %s", meanwhile, error)
            failing = True
        await asyncio.sleep(RETRY_SECONDS if failing else seconds)
