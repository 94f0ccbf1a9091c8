"""Every ability, in the order in which they are offered a question."""

from contextlib import AsyncExitStack

from agent.abilities import Ability
from agent.crm.saved import SavedQuestions
from agent.losses import Losses
from bot.a2a import setup as a2a
from bot.artifacts import setup as artifacts
from bot.calls import setup as calls
from bot.home import Home
from bot.knowledge import setup as knowledge
from bot.langfuse import setup as langfuse
from bot.market import setup as market
from bot.memory import setup as memory
from bot.updates import setup as updates
from bot.writing import setup as writing


async def open_abilities(home: Home, saved: SavedQuestions, stack: AsyncExitStack) -> list[Ability]:
    documents = knowledge.open_source(home, memory.outside_knowledge(home))
    return [
        *await updates.abilities(home, stack),
        Losses(home.crm),  # before memory, which ties a summary to what this has noted
        *await memory.abilities(home, stack),
        *await calls.abilities(home, stack, saved, documents),
        *await writing.abilities(home, stack, documents),
        *await artifacts.abilities(home, stack, saved),
        *await market.abilities(home, stack, documents),
        *await a2a.abilities(home, stack),
        *await knowledge.abilities(home, stack, documents),
        *await langfuse.abilities(home, stack),
    ]
