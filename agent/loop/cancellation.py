"""Stop means that no model call or tool starts, and that the one under way is dropped."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Event

from agent.core.errors import Stopped

_POLL_SECONDS = 0.2  # the flag is a thread's, because queries in threads watch it too


@asynccontextmanager
async def unless_stopped(stop: Event) -> AsyncIterator[None]:
    if stop.is_set():
        raise Stopped
    loop, deadline = asyncio.get_running_loop(), asyncio.timeout(None)
    timer: asyncio.TimerHandle

    def look() -> None:
        nonlocal timer
        if stop.is_set():
            deadline.reschedule(loop.time())
        else:
            timer = loop.call_later(_POLL_SECONDS, look)

    timer = loop.call_later(_POLL_SECONDS, look)
    try:
        async with deadline:
            yield
    except TimeoutError:
        if deadline.expired():
            raise Stopped from None
        raise
    finally:
        timer.cancel()
