"""About once an hour, sets stranded events aside and prunes what is older than it is to be kept."""

import asyncio
import logging
from datetime import datetime, timedelta
from weakref import WeakKeyDictionary

from bot.turn.request import Desk

log = logging.getLogger(__name__)

EVERY = timedelta(hours=1)
_FIRST_AFTER = timedelta(minutes=5)  # a process that has just started has a backlog to answer

_due: WeakKeyDictionary[Desk, datetime] = WeakKeyDictionary()
_last_done: WeakKeyDictionary[Desk, datetime] = WeakKeyDictionary()


async def tick(desk: Desk) -> None:
    """Every half minute."""
    now = desk.home.clock()
    if now < _due.setdefault(desk, now + _FIRST_AFTER):
        return
    _due[desk] = now + EVERY
    from bot.operations.retention import prune

    await asyncio.to_thread(desk.inbox.set_aside_stranded)
    last = _last_done.get(desk)
    removed = await prune(desk.home, last and last - EVERY)  # a turn that ran then was asked before
    _last_done[desk] = now
    if removed:
        log.info("Pruned for %s: %s", desk.home.org, dict(removed))
