"""A conversation as it changes. Nothing is kept for a reader, so any gateway can take over from another."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Sequence

from sqlalchemy import select

from adapters.web.board import Message
from bot.http.caller import POLL_SECONDS, Caller
from bot.http.console.messages import shown
from bot.state.tables import turns
from bot.turn.store import turn_id_of

STREAM_SECONDS = 25  # then the page connects again, so no proxy sees a silent connection and cuts it


async def states(caller: Caller, conversation: str, most: int) -> AsyncIterator[str]:
    """JSON, in which `messages` replace all past the position `after`. It ends once `busy` is false.

    The first and last states are whole, since a press may redraw an earlier message.
    """
    ends, after, last = time.monotonic() + STREAM_SECONDS, 0, None
    while time.monotonic() < ends:
        busy, messages = now = await asyncio.to_thread(_read, caller, conversation, after, most)
        if now != last:
            state = await asyncio.to_thread(_state, caller, messages, after if busy else 0, busy=busy)
            if state is None:
                return
            yield state
        if not busy:
            return
        growing = [each.position - 1 for each in messages if not each.finished]
        after = min(growing, default=messages[-1].position if messages else after)
        last = busy, [each for each in messages if each.position > after]
        await asyncio.sleep(POLL_SECONDS)


def _read(caller: Caller, conversation: str, after: int, most: int) -> tuple[bool, list[Message]]:
    busy = caller.is_busy(conversation)  # first, so that the last state is not missed
    return busy, caller.platform.board.conversation(
        caller.reader, conversation, (), after if busy else 0, most
    )


def _state(caller: Caller, messages: Sequence[Message], after: int, *, busy: bool) -> str | None:
    now = caller.now()
    if now is None or now.reader != caller.reader:  # the page connects again, as they now stand
        return None
    home, ids = caller.services.home, [turn_id_of(each.cause) for each in messages]
    with home.state.connect() as connection:
        kept = set(connection.scalars(select(turns.c.id).filter_by(org=home.org).where(turns.c.id.in_(ids))))
    drawn = [shown(each, traced=turn in kept) for each, turn in zip(messages, ids, strict=True)]
    return json.dumps({"after": after, "busy": busy, "messages": drawn})
