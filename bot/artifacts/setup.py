"""Artifacts: built from the settings, and checked against what they name."""

from contextlib import AsyncExitStack

from agent.abilities import Ability
from agent.artifacts.ability import Studio
from bot.checkup import Finding
from bot.home import Home


async def abilities(home: Home, stack: AsyncExitStack) -> list[Ability]:
    return [Studio()]


async def examine(home: Home) -> list[Finding]:
    return []
