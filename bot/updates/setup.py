"""Changes to the CRM: built from the settings, and checked against what they name."""

from contextlib import AsyncExitStack

from agent.abilities import Ability
from bot.checkup import Finding
from bot.home import Home


async def abilities(home: Home, stack: AsyncExitStack) -> list[Ability]:
    return []


async def examine(home: Home) -> list[Finding]:
    return []
