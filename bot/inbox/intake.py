"""Stores events as they arrive. The platform is waiting, so this has a thread of its own."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import Executor
from contextvars import Context
from datetime import timedelta

from adapters.chat.messages import Event, Incoming
from agent.core.outages import is_outage
from bot.inbox.store import Inbox
from bot.people.conversations import Conversations
from bot.state.records import Clock

STALE_AFTER = timedelta(hours=24)  # Feishu's last redelivery comes after about seven
_AT_ONCE = 500


class Intake:
    """Events that arrive during one write share the next, so a burst costs few commits."""

    def __init__(self, inbox: Inbox, conversations: Conversations, clock: Clock, thread: Executor) -> None:
        self._inbox = inbox
        self._conversations = conversations
        self._clock = clock
        self._thread = thread
        self._arrived: list[tuple[Event, asyncio.Future[bool]]] = []
        self._writing: asyncio.Task[None] | None = None

    async def store(self, event: Event) -> bool:
        """False if it is not for the bot."""
        stored = asyncio.get_running_loop().create_future()
        self._arrived.append((event, stored))
        if not self._writing or self._writing.done():
            self._writing = asyncio.create_task(self._write_all(), context=Context())
        return bool(await asyncio.shield(stored))

    async def _write_all(self) -> None:
        while batch := self._arrived[:_AT_ONCE]:
            del self._arrived[:_AT_ONCE]
            await self._write(batch)

    async def _write(self, batch: Sequence[tuple[Event, asyncio.Future[bool]]]) -> None:
        events = [event for event, _ in batch]
        try:
            wanted = await asyncio.get_running_loop().run_in_executor(self._thread, self._add, events)
        except Exception as error:
            for event, stored in batch:
                if len(batch) == 1 or is_outage(error):
                    stored.set_exception(error)
                else:  # one bad event must not take the others with it
                    await self._write([(event, stored)])
        else:
            for (_, stored), is_wanted in zip(batch, wanted, strict=True):
                stored.set_result(is_wanted)

    def _add(self, events: Sequence[Event]) -> list[bool]:
        wanted = list(map(self._is_wanted, events))
        if any(wanted):
            self._inbox.add([event for event, keep in zip(events, wanted, strict=True) if keep])
        return wanted

    def _is_wanted(self, event: Event) -> bool:
        if not isinstance(event, Incoming):
            return True
        stale = not event.revision and self._clock() - event.sent_at > STALE_AFTER
        return not stale and self._conversations.is_for_the_bot(event)
