"""Counts each turn, and about once an hour prunes what is older than it is to be kept."""

import asyncio
import logging
from datetime import datetime, timedelta

from bot.home import Home
from bot.inbox.store import Inbox
from bot.operations.metrics import count_turn
from bot.turn.feature import Feature, Services
from bot.turn.hooks import Hooks

log = logging.getLogger(__name__)

EVERY = timedelta(hours=1)
_FIRST_AFTER = timedelta(minutes=5)  # a process that has just started has a backlog to answer


class Pruner:
    def __init__(self, home: Home, inbox: Inbox) -> None:
        self._home = home
        self._inbox = inbox
        self._due: datetime | None = None
        self._last_done: datetime | None = None

    async def tick(self) -> None:
        now = self._home.clock()
        self._due = self._due or now + _FIRST_AFTER
        if now < self._due:
            return
        self._due = now + EVERY
        from adapters.terminal.platform import TerminalPlatform
        from bot.operations.retention import prune

        await asyncio.to_thread(self._inbox.set_aside_stranded, TerminalPlatform.name)
        since = self._last_done and self._last_done - EVERY  # a turn that ran then was asked before
        removed = await prune(self._home, since)
        self._last_done = now
        if removed:
            log.info("Pruned for %s: %s", self._home.org, dict(removed))


def hooks(services: Services) -> Hooks:
    return Hooks(
        jobs=[Pruner(services.home, services.inbox).tick], on_answer=lambda turn, _: count_turn(turn)
    )


FEATURE = Feature(hooks=hooks)
