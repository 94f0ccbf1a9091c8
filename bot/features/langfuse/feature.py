"""Traces, scores and prompts in Langfuse."""

from contextlib import aclosing

from agent.conversation.ability import Ability
from agent.core.json_endpoint import ServiceFailed
from bot.features.langfuse import prompt_sync, prompts
from bot.features.langfuse.link import Link
from bot.features.langfuse.settings import LangfuseSettings
from bot.home import Home
from bot.settings.findings import Finding
from bot.turn.feature import Feature, Services, Supplies
from bot.turn.hooks import Hooks

ADVICE = "Check LANGFUSE_BASE_URL and the two keys."


async def abilities(supplies: Supplies) -> list[Ability]:
    if supplies.home.settings.section(LangfuseSettings).unset:
        return []
    link = Link(supplies.home.records, supplies.home.settings, supplies.home.crm)
    await supplies.stack.enter_async_context(link.running())
    return [link]


def hooks(services: Services) -> Hooks:
    link = services.assistant.find(Link)
    return Hooks(on_answer=link.trace, jobs=[link.send_scores]) if link else Hooks()


async def examine(home: Home) -> list[Finding]:
    settings, subject = home.settings.section(LangfuseSettings), "Langfuse"
    if unset := settings.unset:
        meant = settings.langfuse_public_key or settings.langfuse_secret_key
        return [
            Finding("warn" if meant else "off", subject, f"Nothing is traced without {', '.join(unset)}.")
        ]
    try:
        async with aclosing(await prompt_sync.connect(home.settings)) as client:
            texts = await prompt_sync.pull(client, home.settings)
    except ServiceFailed as cause:
        return [Finding("FAIL", subject, f"Asked for prompts, {cause}. {ADVICE}")]
    faults = prompts.read(texts)[1]
    traces = "Traces are masked" if settings.mask_traces else "Traces hold questions, answers and rows"
    return [
        Finding("ok", subject, f"{traces}. Prompts in use from there: {len(texts) - len(faults)}."),
        *(Finding("warn", subject, f"{name} is not used: {fault}.") for name, fault in faults.items()),
    ]


FEATURE = Feature(settings=LangfuseSettings, check=examine, abilities=abilities, hooks=hooks)
