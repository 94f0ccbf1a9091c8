"""The company's CRM, kept in step by the clock."""

import asyncio

from bot.home import DEMO_ORG, Home
from bot.refreshing.sync.settings import SyncSettings
from bot.settings.findings import Finding
from bot.turn.feature import Feature, Services
from bot.turn.hooks import Hooks


def hooks(services: Services) -> Hooks:
    home = services.home
    if home.org == DEMO_ORG or home.is_live(home.org):
        return Hooks()
    from bot.refreshing.sync.job import Syncer

    return Hooks(jobs=[Syncer(home, services.chats).tick])


async def check(home: Home) -> list[Finding]:
    from bot.refreshing.sync.status import findings

    return await asyncio.to_thread(findings, home, tries=True)


FEATURE = Feature(settings=SyncSettings, check=check, hooks=hooks)
