"""Reports, letters and scripts."""

from pydantic import Field

from agent.abilities.company_facts import CompanyFacts
from agent.abilities.scripts import Scripts
from agent.abilities.writing.ability import Writing
from agent.abilities.writing.readable import Published
from agent.conversation.ability import Ability
from agent.core.errors import InputRefused
from bot.features.knowledge.library import open_library
from bot.home import Home
from bot.settings.findings import Finding
from bot.settings.sections import Section
from bot.turn.feature import Feature, Supplies


class WritingSettings(Section):
    script_seconds: float = Field(default=5, gt=0, le=60)  # of processor time
    script_megabytes: int = Field(default=128, ge=16, le=4096)


async def abilities(supplies: Supplies) -> list[Ability]:
    home, stack, documents = supplies.home, supplies.stack, supplies.documents
    settings, own, letters = home.settings, home.settings.section(WritingSettings), None
    if model := settings.for_model():
        from agent.abilities.writing.letter_tool import letter_tool
        from agent.abilities.writing.writer import Writer
        from agent.loop.providers import ModelClient

        writer = Writer(model, await stack.enter_async_context(ModelClient()))
        letters = letter_tool(writer, Published(open_library(home), documents))
    return [
        CompanyFacts(home.crm, settings.fiscal_year_starts),
        Writing(home.crm, settings.fiscal_year_starts, letters),
        Scripts(own.script_seconds, own.script_megabytes),
    ]


async def examine(home: Home) -> list[Finding]:
    own = home.settings.section(WritingSettings)
    if not home.settings.model:
        return [Finding("off", "scripts", "Only a model writes them.")]
    from agent.abilities.scripts.sandbox import Sandbox

    sandbox = Sandbox(own.script_seconds, own.script_megabytes)
    try:
        await sandbox.run("len(rows)", {}, home.clock().date())
    except InputRefused as refusal:
        return [Finding("FAIL", "scripts", f"{refusal} Reinstall pydantic-monty.")]
    return [
        Finding(
            "ok", "scripts", f"The sandbox runs, for up to {sandbox.seconds:g} s and {sandbox.megabytes} MB."
        )
    ]


FEATURE = Feature(settings=WritingSettings, check=examine, abilities=abilities)
