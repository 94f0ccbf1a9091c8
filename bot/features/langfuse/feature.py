"""Langfuse: built from the settings, and checked against what they name."""

from contextlib import AsyncExitStack, aclosing
from typing import TYPE_CHECKING

from agent.conversation.ability import Ability
from agent.core.json_endpoint import ServiceFailed
from bot.features.langfuse import prompt_sync, prompts
from bot.features.langfuse.link import Link
from bot.home import Home
from bot.settings.findings import Finding
from bot.turn.store import Turn

if TYPE_CHECKING:
    from bot.turn.request import Desk

ADVICE = "Check LANGFUSE_BASE_URL and the two keys."


async def abilities(home: Home, stack: AsyncExitStack) -> list[Ability]:
    if home.settings.unset_for_langfuse:
        return []
    link = Link(home)
    await stack.enter_async_context(link.running())
    return [link]


def trace(desk: "Desk", turn: Turn, conversation: str) -> None:
    if link := desk.assistant.find(Link):
        link.trace(turn, conversation)


async def tick(desk: "Desk") -> None:
    if link := desk.assistant.find(Link):
        await link.send_scores()


async def examine(home: Home) -> list[Finding]:
    settings, subject = home.settings, "Langfuse"
    if unset := settings.unset_for_langfuse:
        meant = settings.langfuse_public_key or settings.langfuse_secret_key
        return [
            Finding("warn" if meant else "off", subject, f"Nothing is traced without {', '.join(unset)}.")
        ]
    try:
        async with aclosing(await prompt_sync.connect(settings)) as client:
            texts = await prompt_sync.pull(client, settings)
    except ServiceFailed as cause:
        return [Finding("FAIL", subject, f"Asked for prompts, {cause}. {ADVICE}")]
    faults = prompts.read(texts)[1]
    traces = "Traces are masked" if settings.mask_traces else "Traces hold questions, answers and rows"
    return [
        Finding("ok", subject, f"{traces}. Prompts in use from there: {len(texts) - len(faults)}."),
        *(Finding("warn", subject, f"{name} is not used: {fault}.") for name, fault in faults.items()),
    ]
