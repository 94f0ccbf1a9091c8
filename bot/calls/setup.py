"""Calls and after-sales: built from the settings, and checked against what they name."""

from contextlib import AsyncExitStack

from agent.abilities import Ability
from agent.after_sales.ability import AfterSales
from agent.calls.ability import Calls
from agent.crm.saved import SavedQuestions
from agent.knowledge.finding import KnowledgeSource
from bot.home import Home


async def abilities(
    home: Home, stack: AsyncExitStack, saved: SavedQuestions, documents: KnowledgeSource
) -> list[Ability]:
    return [Calls(home.crm, saved, documents), AfterSales(home.crm, documents, home.settings.return_days)]
