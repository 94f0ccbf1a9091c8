"""Every ability, in the order in which they are offered a question."""

from contextlib import AsyncExitStack

from agent.abilities.memory.losses import Losses
from agent.conversation.ability import Ability
from agent.questions import SavedQuestions
from bot.features.artifacts import feature as artifacts
from bot.features.calls import feature as calls
from bot.features.knowledge import library as knowledge
from bot.features.langfuse import feature as langfuse
from bot.features.market import feature as market
from bot.features.memory import feature as memory
from bot.features.updates import feature as updates
from bot.features.writing import feature as writing
from bot.home import Home
from bot.http.a2a import feature as a2a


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
