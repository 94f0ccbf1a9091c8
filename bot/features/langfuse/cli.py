"""`prompts`: the texts that can be edited in Langfuse."""

from collections.abc import Awaitable, Callable
from contextlib import aclosing
from typing import TYPE_CHECKING, Annotated

import typer

from agent.core.errors import InputRefused

if TYPE_CHECKING:
    from bot.features.langfuse.client import Client
    from bot.settings import Settings

app = typer.Typer(
    name="prompts", help="The prompts and texts that can be edited in Langfuse.", no_args_is_help=True
)


@app.command()
def push(
    force: Annotated[bool, typer.Option("--force", help="Also replace what was edited there.")] = False,
) -> None:
    """Put this installation's texts in Langfuse, under the label `production`."""
    from bot.features.langfuse import prompt_sync

    async def work(client: "Client", settings: "Settings") -> None:
        async for name, outcome in prompt_sync.push(client, settings, force=force):
            print(f"{name}: {outcome}")

    _with_langfuse(work)


@app.command()
def pull() -> None:
    """Fetch them now, for `ask` and `eval`, and say which are used. `serve` does so every minute."""
    from bot.features.langfuse import prompt_sync, prompts

    async def work(client: "Client", settings: "Settings") -> None:
        texts = await prompt_sync.pull(client, settings)
        faults = prompts.read(texts)[1]
        for name in prompts.local_texts(settings):
            found = "from Langfuse" if name in texts else "local, as Langfuse has none"
            print(f"{name}: {f'local, until you {faults[name]}' if name in faults else found}")

    _with_langfuse(work)


def _with_langfuse(work: Callable[["Client", "Settings"], Awaitable[None]]) -> None:
    import asyncio

    from agent.core.json_endpoint import ServiceFailed
    from bot.features.langfuse.feature import ADVICE
    from bot.features.langfuse.prompt_sync import connect
    from bot.features.langfuse.settings import LangfuseSettings
    from bot.settings import Settings

    settings = Settings.load()
    if unset := settings.section(LangfuseSettings).unset:
        raise InputRefused(f"Langfuse is not set up. Set {', '.join(unset)}.")

    async def run() -> None:
        async with aclosing(await connect(settings)) as client:
            await work(client, settings)

    try:
        asyncio.run(run())
    except ServiceFailed as cause:
        typer.echo(f"Langfuse failed: {cause}. {ADVICE} Then run this again.", err=True)
        raise typer.Exit(1) from None
