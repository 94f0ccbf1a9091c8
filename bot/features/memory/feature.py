"""Long-term memory."""

import asyncio
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from agent.abilities.memory.ability import LongTermMemory
from agent.abilities.memory.losses import Losses
from agent.abilities.memory.recall import Unreachable
from agent.conversation.ability import Ability
from agent.conversation.documents import KnowledgeSource
from agent.crm.people import Person
from bot.features.memory.chores import forget, summarise
from bot.home import Home
from bot.settings.findings import Finding
from bot.settings.sections import OwnSecret, OwnUrl, Section
from bot.turn.feature import Feature, Services, Supplies
from bot.turn.hooks import Hooks

if TYPE_CHECKING:
    from agent.abilities.memory.outside import MemorySystem
    from agent.abilities.memory.profiles import ProfileCache


class MemorySettings(Section):
    memory_url: OwnUrl = None
    memory_token: OwnSecret = None
    memory_seconds: Annotated[float, Field(gt=0)] = 3


async def abilities(supplies: Supplies) -> list[Ability]:
    home = supplies.home
    if cache := _profile_cache(home):
        supplies.stack.callback(cache.close)
    # Losses comes first: a summary is tied to what it has noted.
    return [Losses(home.crm), LongTermMemory(home.crm, _room_of, _memory_system(home), cache)]


def hooks(services: Services) -> Hooks:
    records, model = services.home.records, services.home.settings.for_model()
    return Hooks(jobs=[partial(summarise, records, model)] if model else (), on_edit=forget)


def erase(home: Home, person: Person) -> str | None:
    if cache := _profile_cache(home):
        with closing(cache):
            cache.drop(home.org, person.id)
    is_outside = home.settings.section(MemorySettings).memory_url
    return "What the Memory System holds about them must be removed there." if is_outside else None


def outside_knowledge(home: Home) -> KnowledgeSource | None:
    """The Memory System's documents, if one is configured."""
    return _memory_system(home)


def _profile_cache(home: Home) -> "ProfileCache | None":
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
    settings = home.settings.section(MemorySettings)
    if not settings.memory_url:
        return None
    from agent.abilities.memory.outside import MemorySystem

    return MemorySystem(settings.memory_url, settings.memory_token, settings.memory_seconds)


def _room_of(conversation: str) -> str:
    """One held in a room is named after its place, which starts with platform, workspace and chat."""
    return ":".join(conversation.split(":")[:3])


FEATURE = Feature(settings=MemorySettings, erase=erase, check=examine, abilities=abilities, hooks=hooks)
