"""Long-term memory: built from the settings, and checked against what they name."""

import asyncio
from contextlib import AsyncExitStack
from typing import TYPE_CHECKING

from agent.abilities.knowledge.results import KnowledgeSource
from agent.abilities.memory.ability import Remembering
from agent.abilities.memory.recall import Unreachable
from agent.conversation.ability import Ability
from bot.home import Home
from bot.settings.findings import Finding

if TYPE_CHECKING:
    from agent.abilities.memory.outside import MemorySystem
    from agent.abilities.memory.profiles import ProfileCache


async def abilities(home: Home, stack: AsyncExitStack) -> list[Ability]:
    if cache := profile_cache(home):
        stack.callback(cache.close)
    return [Remembering(home.crm, _room_of, _memory_system(home), cache)]


def outside_knowledge(home: Home) -> KnowledgeSource | None:
    """The Memory System's documents, if one is configured."""
    return _memory_system(home)


def profile_cache(home: Home) -> "ProfileCache | None":
    if not home.settings.redis_url:
        return None
    from agent.abilities.memory.profiles import ProfileCache

    return ProfileCache(home.settings.redis_url)


async def examine(home: Home) -> list[Finding]:
    system, subject = _memory_system(home), "Memory System"
    if system is None:
        return [Finding("off", subject, "SALESCOACH_MEMORY_URL is not set. Memories are kept here.")]
    try:
        await asyncio.to_thread(system.profile, home.org, "salescoach-doctor")
    except Unreachable as cause:
        advice = (
            "Check SALESCOACH_MEMORY_URL and SALESCOACH_MEMORY_TOKEN, and the bodies in "
            "docs/operate/services.md."
        )
        return [Finding("FAIL", subject, f"Asked for a profile, {cause}. {advice}")]
    return [Finding("ok", subject, "It serves profiles.")]


def _memory_system(home: Home) -> "MemorySystem | None":
    settings = home.settings
    if not settings.memory_url:
        return None
    from agent.abilities.memory.outside import MemorySystem

    return MemorySystem(settings.memory_url, settings.memory_token, settings.memory_seconds)


def _room_of(conversation: str) -> str:
    """One held in a room is named after its place, which starts with platform, workspace and chat."""
    return ":".join(conversation.split(":")[:3])
