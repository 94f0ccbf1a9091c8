"""Tries each setting against the thing that it names."""

from collections.abc import AsyncIterator

from adapters.chat.platform import PlatformError
from agent.core.errors import CrmUnavailable, InputRefused
from agent.crm.own_database.drift import find_drift
from bot.app.startup import configured_platforms
from bot.features.artifacts import feature as artifacts
from bot.features.cluster import feature as cluster
from bot.features.knowledge import library as knowledge
from bot.features.langfuse import feature as langfuse
from bot.features.market import feature as market
from bot.features.media import feature as media
from bot.features.memory import feature as memory
from bot.features.updates import feature as updates
from bot.features.writing import feature as writing
from bot.home import Home
from bot.http.a2a import feature as a2a
from bot.people.identity import Identities
from bot.settings.findings import Finding


async def examine(home: Home) -> list[Finding]:
    findings = [Finding("ok", "home", str(home.folder))]
    for subject, check in (("crm", _crm), ("model", _model), ("chat", _platforms)):
        try:
            async for finding in check(home):
                findings.append(finding)
        except (InputRefused, CrmUnavailable) as error:
            findings.append(Finding("FAIL", subject, str(error)))
    for part in (cluster, knowledge, memory, artifacts, writing, market, a2a, media, updates, langfuse):
        findings += await part.examine(home)
    return findings


async def _crm(home: Home) -> AsyncIterator[Finding]:
    people = [person for person in home.directory() if person.active]
    if not people:
        yield Finding("warn", "crm", "It has no people. Run `salescoach import` or `salescoach demo`.")
        return
    yield Finding("ok", "crm", f"Organisation {home.org!r}, with {len(people)} people.")
    if home.is_live(home.org):
        for drift in find_drift(home.crm_as_stated, home.org):
            yield Finding("FAIL", "catalog", str(drift))
        if home.crm.database.can_write():
            yield Finding("warn", "crm", "The account can write. Give Salescoach one that can only SELECT.")
    links = Identities(home.records).links()
    linked = {person_id for (platform, _), person_id in links.items() if platform != "terminal"}
    if unlinked := [each for each in people if not (each.email or each.phone or each.id in linked)]:
        yield Finding(
            "warn", "people", f"{len(unlinked)} are unlinked. See `salescoach people list --unlinked`."
        )


async def _model(home: Home) -> AsyncIterator[Finding]:
    settings = home.settings.for_model()
    if settings is None:
        yield Finding("off", "model", "SALESCOACH_MODEL is not set, so only common requests are answered.")
        return
    from bot.app.model_check import try_model

    for name in filter(None, (settings.name, settings.fallback)):
        yield await try_model(settings, name)


async def _platforms(home: Home) -> AsyncIterator[Finding]:
    platforms = configured_platforms(home.settings)
    if not platforms:
        yield Finding("off", "chat", "Neither Slack nor Feishu is configured.")
    for platform in platforms:
        try:
            yield Finding("ok", platform.name, f"Connected as {await platform.check()}.")
        except PlatformError as error:
            yield Finding("FAIL", platform.name, str(error))
        finally:
            await platform.stop()
