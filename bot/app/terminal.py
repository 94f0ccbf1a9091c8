"""A conversation on the terminal, through the same inbox, turn and outbox as one in Slack."""

import asyncio
import signal
from collections.abc import Iterable, Iterator
from contextlib import AsyncExitStack, suppress
from datetime import date

from rich.console import Console

from adapters.chat.platform import Profile
from adapters.terminal.platform import TerminalPlatform
from adapters.terminal.screen import words
from agent.crm.people import Person
from agent.text.language import language_of
from bot.app.startup import running
from bot.home import Home
from bot.inbox.dispatcher import Dispatcher
from bot.people.identity import Identities
from bot.people.words import sentences


def converse(home: Home, person: Person, day: date | None, script: Iterable[str] | None = None) -> None:
    """Takes its lines from the keyboard, or from `script`."""
    console, say = Console(), sentences(language_of(person.name))
    profile = Profile(person.name, locale=say.language)
    terminal = TerminalPlatform(person.id, profile, console, home.files, home.clock)
    Identities(home.records).link(terminal.name, person.id, person)  # whoever has the files may be anyone

    # The loop runs only while a line is answered, which leaves the keyboard to `input` in between.
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        dispatcher = runner.run(
            stack.enter_async_context(running(home, [terminal], day, resume=False))
        ).dispatcher
        try:
            if script is None:
                console.print(words(say("chat.opening", name=person.name) + "\n", "dim"))
                runner.run(_say(say("chat.first_line"), terminal, dispatcher))
            for line in _typed(say.entry("chat.prompt")) if script is None else script:
                if script is not None:
                    console.print(words(f"› {line}", "bold green"))
                runner.run(_say(line, terminal, dispatcher))
        finally:
            runner.run(stack.aclose())


def _typed(prompt: str) -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401 - importing it gives `input` history and line editing
    with suppress(EOFError, KeyboardInterrupt):
        while (line := input(prompt).strip()) not in ("exit", "quit", "退出"):
            if line:
                yield line.encode(errors="replace").decode()
    print()


async def _say(line: str, terminal: TerminalPlatform, dispatcher: Dispatcher) -> None:
    """Ctrl-C is the Stop button."""
    loop = asyncio.get_running_loop()
    before = signal.signal(
        signal.SIGINT, lambda *_: asyncio.run_coroutine_threadsafe(terminal.type("stop"), loop)
    )
    try:
        await terminal.type(line)
        await dispatcher.idle()
    finally:
        signal.signal(signal.SIGINT, before)
