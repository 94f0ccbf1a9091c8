"""Tries each setting against the thing that it names."""

from collections.abc import AsyncIterator

from adapters.platform import PlatformError
from agent.crm.catalogs.drift import find_drift
from agent.errors import CrmUnavailable, InputRefused
from agent.model import ModelSettings
from bot.a2a import setup as a2a
from bot.artifacts import setup as artifacts
from bot.assembly import configured_platforms
from bot.checkup import Finding
from bot.cluster import setup as cluster
from bot.home import Home
from bot.identity import Identities
from bot.knowledge import setup as knowledge
from bot.langfuse import setup as langfuse
from bot.market import setup as market
from bot.media import setup as media
from bot.memory import setup as memory
from bot.model_client import model_client
from bot.updates import setup as updates
from bot.writing import setup as writing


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
        for drift in find_drift(home.crm.stored, home.org):
            yield Finding("FAIL", "catalog", str(drift))
        if home.crm.database.can_write():
            yield Finding("warn", "crm", "The account can write. Give Salescoach one that can only SELECT.")
    links = Identities(home).links(home.org)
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
    for name in filter(None, (settings.name, settings.fallback)):
        yield await _try_model(settings, name)


async def _try_model(settings: ModelSettings, name: str) -> Finding:
    from agent.providers import chat_model, what_failed
    from agent.tools.sql import execute_sql

    try:
        async with model_client(settings) as http:
            model = chat_model(settings, name, http).bind_tools([execute_sql])
            reply = await model.ainvoke("Run SELECT 1 with the tool.")
    except Exception as error:  # an endpoint can send anything, and its SDK can raise anything
        reason = what_failed(error).replace(settings.api_key or "\0", "…")[:300].rstrip(".")
        return Finding("FAIL", "model", f"{name}: {reason}. Check OPENAI_BASE_URL, the key and the name.")
    if not reply.tool_calls:
        return Finding("warn", "model", f"{name} answers, but made no tool call. Choose one that can.")
    return Finding("ok", "model", f"{name} answers and calls tools.")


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
