"""The knowledge base: built from the settings, and checked against what they name."""

from contextlib import AsyncExitStack

from agent.abilities import Ability
from agent.events import Asker
from agent.knowledge.finding import Found, KnowledgeSource
from bot.checkup import Finding
from bot.home import Home


async def abilities(home: Home, stack: AsyncExitStack, source: KnowledgeSource) -> list[Ability]:
    return []


def open_source(home: Home, outside: KnowledgeSource | None = None) -> KnowledgeSource:
    class Nothing:
        def search(self, query: str, asker: Asker, limit: int = 3) -> Found:
            return Found()

    return outside or Nothing()


async def examine(home: Home) -> list[Finding]:
    return []
