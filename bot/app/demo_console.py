"""The made-up company's console, on this machine alone."""

import asyncio
from collections.abc import Mapping
from datetime import date

from agent.text.language import Language
from bot.app import deployment
from bot.home import Home
from bot.http import server
from bot.http.console.words import sentences
from bot.people.tokens import Tokens
from bot.state.audit import COMMAND_LINE


def serve_demo(home: Home, cast: Mapping[str, str], language: Language, day: date | None, port: int) -> None:
    """`cast` has a name for "rep" and for "manager"."""
    say, listener = sentences(language), server.listen("127.0.0.1", port)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    # The company's own chat must not be answered from made-up data.
    home = Home(home.settings.model_copy(update={"redis_url": None, "public_url": url}))
    for role, name in cast.items():
        link = Tokens(home.records).link(home.directory().find(name), COMMAND_LINE, url, demo=True)
        print(f"\n{say(f'demo.{role}', name=name)}\n  {link}")
    print(f"\n{say('demo.links')}", flush=True)
    asyncio.run(deployment.serve([home], listener, day, in_chat=False))
