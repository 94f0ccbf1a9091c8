"""Keeps memory in step with threads: those that have finished, and those that an edit has cut back."""

import asyncio
import logging
from datetime import timedelta

from adapters.chat.messages import Reply
from agent.abilities.memory import sentences
from agent.abilities.memory.store import Memories
from agent.abilities.memory.summaries import Summaries
from agent.core.model import ModelSettings
from agent.text.display import as_text
from bot.state.records import Records
from bot.turn.hooks import Edit
from bot.turn.request import Request

QUIET = timedelta(minutes=30)
_AT_A_TIME = 5

log = logging.getLogger(__name__)


async def summarise(records: Records, model: ModelSettings) -> None:
    """Until the model has done so, each thread has a plain summary."""
    from agent.abilities.memory.model_summary import condense

    summaries = Summaries(records.engine, records.org)
    for _ in range(_AT_A_TIME):
        digest = await asyncio.to_thread(summaries.claim, records.clock() - QUIET)
        if digest is None:
            return
        try:
            text = await condense(digest, model)
        except Exception as error:  # an endpoint can send anything, and its SDK can raise anything
            log.warning("A thread keeps its plain summary: %s", type(error).__name__)
            return
        if text:
            await asyncio.to_thread(summaries.improve, digest, text)


async def forget(request: Request, edit: Edit) -> None:
    def take_back() -> list[str]:
        state, forgotten = request.records.engine, []
        for thread in edit.rewound.threads:
            Summaries(state, request.org).rewind(thread, edit.rewound.replaced)
            forgotten += Memories(state, request.org, edit.person.id).take_back(thread, edit.rewound.replaced)
        return forgotten

    if forgotten := await asyncio.to_thread(take_back):
        lines = (sentences(request.language)("forgotten", text=as_text(each)) for each in forgotten)
        await request.courier.send(request.address(edit.audience.destination, "forgotten"), Reply.of(*lines))
