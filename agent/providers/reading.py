"""Reads a reply as it streams in."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Callable

import httpx2

from agent.providers.completion import Completion

OnText = Callable[[str], None]

PACE_SECONDS = 0.25  # between reads of a growing text. Tokens gather meanwhile, and cost one wake-up
# Past either in one read, more may be waiting: the client hands over 16 kB at a time.
_BACKLOG_EVENTS, _BACKLOG_CHARACTERS = 20, 4000

_LINE_END = re.compile(r"[\r\n]")


async def read(
    response: httpx2.Response, silence: float | None, on_text: OnText | None, *, paced: bool
) -> Completion:
    """Raises TimeoutError after `silence` seconds with no event. Keep-alive lines do not count."""
    completion = Completion()
    if "json" in response.headers.get("content-type", ""):
        completion.add(json.loads(await response.aread()))
        return completion
    now, told = asyncio.get_running_loop().time, ""
    is_slow_at = now() + PACE_SECONDS  # a reply that is done sooner is not held up
    async with asyncio.timeout(silence) as deadline:
        async for events in _events(response):
            for event in events:
                completion.add(json.loads(event))
            deadline.reschedule(silence and now() + silence + PACE_SECONDS)
            if on_text and (text := completion.text) != told:
                on_text(told := text)
                is_behind = len(events) >= _BACKLOG_EVENTS or sum(map(len, events)) >= _BACKLOG_CHARACTERS
                if paced and not (completion.finish_reason or is_behind) and now() > is_slow_at:
                    await asyncio.sleep(PACE_SECONDS)
    return completion


async def _events(response: httpx2.Response) -> AsyncIterator[list[str]]:
    """As many at a time as the client hands over."""
    unfinished = ""
    async for text in response.aiter_text():
        *lines, unfinished = _LINE_END.split(unfinished + text)
        if events := _data_in(lines):
            yield events
    yield _data_in([unfinished])


def _data_in(lines: list[str]) -> list[str]:
    data = (line.removeprefix("data:").strip() for line in lines if line.startswith("data:"))
    return [each for each in data if each not in ("", "[DONE]")]
