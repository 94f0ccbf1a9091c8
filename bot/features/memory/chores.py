"""Has the model summarise the threads that have finished. Until then each has a plain summary."""

import asyncio
import logging
from datetime import timedelta

from agent.abilities.memory.summaries import Summaries
from bot.turn.request import Desk

QUIET = timedelta(minutes=30)
_AT_A_TIME = 5

log = logging.getLogger(__name__)


async def tick(desk: Desk) -> None:
    """Every half minute, perhaps in several processes at once."""
    home, model = desk.home, desk.home.settings.for_model()
    if model is None:
        return
    from agent.abilities.memory.model_summary import condense

    summaries = Summaries(home.state, home.org)
    for _ in range(_AT_A_TIME):
        digest = await asyncio.to_thread(summaries.claim, home.clock() - QUIET)
        if digest is None:
            return
        try:
            text = await condense(digest, model)
        except Exception as error:  # an endpoint can send anything, and its SDK can raise anything
            log.warning("A thread keeps its plain summary: %s", type(error).__name__)
            return
        if text:
            await asyncio.to_thread(summaries.improve, digest, text)
