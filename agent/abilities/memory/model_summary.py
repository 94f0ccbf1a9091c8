"""A finished thread in the model's words. It is shown only what the person wrote and read."""

import asyncio
from pathlib import Path

from agent.abilities.memory.summaries import Digest
from agent.core.model import ModelSettings
from agent.loop.figures.mentions import read_figures
from agent.loop.prompts import as_data
from agent.loop.providers import ModelClient, chat_model

_INSTRUCTIONS = Path(__file__).with_name("summarise.md").read_text("utf-8")


async def condense(digest: Digest, settings: ModelSettings) -> str | None:
    """None if it has a figure that the thread had not: later answers may cite a summary as their source."""
    exchanges = [line[1:] for line in digest.lines]
    async with asyncio.timeout(settings.timeout_seconds), ModelClient() as http:
        model = chat_model(settings, settings.name, http)
        reply = await model.ainvoke([("system", _INSTRUCTIONS), ("user", as_data(exchanges))])
    known = [figure.value for exchange in exchanges for text in exchange for figure in read_figures(text)]
    text = reply.text.strip()
    return text if all(any(map(figure.matches, known)) for figure in read_figures(text)) else None
