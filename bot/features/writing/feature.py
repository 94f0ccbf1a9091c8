"""Reports, scripts and a company's own skills: built from the settings, and checked."""

from contextlib import AsyncExitStack

from agent.abilities.company_facts import Bearings
from agent.abilities.knowledge.results import KnowledgeSource
from agent.abilities.scripts import Scripts
from agent.abilities.writing.ability import Writing
from agent.abilities.writing.published import Published
from agent.conversation.ability import Ability
from agent.core.errors import InputRefused
from agent.questions import SavedQuestions
from agent.skills import PACKAGED, load_skills
from bot.features.knowledge.library import open_library
from bot.home import Home
from bot.settings.findings import Finding


async def abilities(home: Home, stack: AsyncExitStack, documents: KnowledgeSource) -> list[Ability]:
    settings, letters = home.settings, None
    if model := settings.for_model():
        from agent.abilities.writing.letter_tool import letter_tool
        from agent.abilities.writing.writer import Writer
        from agent.loop.providers import ModelClient

        writer = Writer(model, await stack.enter_async_context(ModelClient()))
        letters = letter_tool(writer, Published(open_library(home), documents))
    return [
        Bearings(home.crm, settings.fiscal_year_starts),
        Writing(home.crm, settings.fiscal_year_starts, letters),
        Scripts(settings.script_seconds, settings.script_megabytes),
    ]


async def examine(home: Home) -> list[Finding]:
    try:
        skills = await _own_skills(home)
    except InputRefused as refusal:
        skills = [Finding("FAIL", "skills", str(refusal))]
    return [*skills, await _scripts(home)]


async def _own_skills(home: Home) -> list[Finding]:
    folder = home.settings.own_folder / "skills"
    packaged = load_skills(PACKAGED)
    own = [each for each in load_skills(PACKAGED, folder).values() if each != packaged.get(each.name)]
    findings = [
        Finding("warn", "skills", f"{path} is not read. Save it as {folder / 'NAME' / 'SKILL.md'}.")
        for path in sorted(folder.glob("*.md"))
    ]
    if not own:
        return findings or [Finding("off", "skills", f"The company has none of its own in {folder}.")]
    # A packaged skill may list a tool that is switched off here, which is no mistake.
    known = await _tool_names(home) | {tool for each in packaged.values() for tool in each.tools}
    for skill in own:
        if unknown := [tool for tool in skill.tools if tool not in known]:
            detail = (
                f"{skill.name} lists {', '.join(unknown)}, but the tools are: {', '.join(sorted(known))}."
            )
            findings.append(Finding("warn", "skills", detail))
        else:
            change = "replaces the packaged skill" if skill.name in packaged else "is added"
            findings.append(Finding("ok", "skills", f"{skill.name} {change}."))
    return findings


async def _tool_names(home: Home) -> set[str]:
    from agent.loop.tools import TOOLS
    from bot.app.features import open_abilities

    async with AsyncExitStack() as stack:
        opened = await open_abilities(home, SavedQuestions(home.crm), stack)
        return {tool.name for tools in (TOOLS, *(each.tools() for each in opened)) for tool in tools}


async def _scripts(home: Home) -> Finding:
    settings = home.settings
    if not settings.for_model():
        return Finding("off", "scripts", "Only a model writes them.")
    from agent.abilities.scripts.sandbox import Sandbox

    sandbox = Sandbox(settings.script_seconds, settings.script_megabytes)
    try:
        await sandbox.run("len(rows)", {}, home.clock().date())
    except InputRefused as refusal:
        return Finding("FAIL", "scripts", f"{refusal} Reinstall pydantic-monty.")
    return Finding(
        "ok", "scripts", f"The sandbox runs, for up to {sandbox.seconds:g} s and {sandbox.megabytes} MB."
    )
