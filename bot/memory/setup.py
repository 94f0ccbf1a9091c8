"""Long-term memory: built from the settings, and checked against what they name."""

from contextlib import AsyncExitStack

from agent.abilities import Ability
from agent.knowledge.finding import KnowledgeSource
from bot.checkup import Finding
from bot.home import Home


async def abilities(home: Home, stack: AsyncExitStack) -> list[Ability]:
    return []


def outside_knowledge(home: Home) -> KnowledgeSource | None:
    """The Memory System's documents, if one is configured."""
    return None


async def examine(home: Home) -> list[Finding]:
    return []
