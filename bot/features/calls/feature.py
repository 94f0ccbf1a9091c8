"""Calls and after-sales: built from the settings, and checked against what they name."""

from contextlib import AsyncExitStack

from agent.abilities.after_sales.ability import AfterSales
from agent.abilities.calls.ability import Calls
from agent.abilities.knowledge.results import KnowledgeSource
from agent.conversation.ability import Ability
from agent.questions import SavedQuestions
from bot.home import Home


async def abilities(
    home: Home, stack: AsyncExitStack, saved: SavedQuestions, documents: KnowledgeSource
) -> list[Ability]:
    return [Calls(home.crm, saved, documents), AfterSales(home.crm, documents, home.settings.return_days)]
