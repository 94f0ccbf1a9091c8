"""Tries each setting against the thing that it names."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack

from adapters.chat.platform import PlatformError
from agent.core.errors import CrmUnavailable, InputRefused
from agent.crm.own_database.drift import find_drift
from agent.questions import SavedQuestions
from agent.skills import PACKAGED, load_skills
from bot.app.assistant import check_settings, open_abilities
from bot.app.features import chat_services, features
from bot.app.startup import configured_platforms
from bot.home import Home
from bot.people.identity import Identities
from bot.settings.findings import Finding


async def examine(home: Home) -> list[Finding]:
    check_settings(home.settings)
    findings = [Finding("ok", "home", str(home.folder))]
    for subject, check in (("crm", _crm), ("model", _model), ("chat", _platforms), ("skills", _own_skills)):
        try:
            async for finding in check(home):
                findings.append(finding)
        except (InputRefused, CrmUnavailable) as error:
            findings.append(Finding("FAIL", subject, str(error)))
    for feature in features():
        findings += await feature.check(home)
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
    chats = {each.name for each in chat_services()}
    linked = {person_id for (platform, _), person_id in links.items() if platform in chats}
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


async def _own_skills(home: Home) -> AsyncIterator[Finding]:
    folder = home.settings.own_folder / "skills"
    packaged = load_skills(PACKAGED)
    own = [each for each in load_skills(PACKAGED, folder).values() if each != packaged.get(each.name)]
    for path in (misplaced := sorted(folder.glob("*.md"))):
        yield Finding("warn", "skills", f"{path} is not read. Save it as {folder / 'NAME' / 'SKILL.md'}.")
    if not own:
        if not misplaced:
            yield Finding("off", "skills", f"The company has none of its own in {folder}.")
        return
    # A packaged skill may list a tool that is switched off here, which is no mistake.
    known = await _tool_names(home) | {tool for each in packaged.values() for tool in each.tools}
    for skill in own:
        if unknown := ", ".join(tool for tool in skill.tools if tool not in known):
            tools = ", ".join(sorted(known))
            yield Finding("warn", "skills", f"{skill.name} lists {unknown}, but the tools are: {tools}.")
        else:
            change = "replaces the packaged skill" if skill.name in packaged else "is added"
            yield Finding("ok", "skills", f"{skill.name} {change}.")


async def _tool_names(home: Home) -> set[str]:
    from agent.loop.tools import TOOLS

    async with AsyncExitStack() as stack:
        opened = await open_abilities(home, SavedQuestions(home.crm), stack)
        return {tool.name for tools in (TOOLS, *(each.tools() for each in opened)) for tool in tools}
