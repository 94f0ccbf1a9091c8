"""`serve`: every organisation's bot and scheduler, and one web server for them all."""

import asyncio
import gc
import logging
import signal
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from datetime import date
from socket import socket

from adapters.platform import Platform
from agent.crm.people import Person
from agent.crm.scope import Scope
from agent.errors import CrmUnavailable, InputRefused
from agent.events import Asker
from bot import server
from bot.assembly import configured_platforms, open_scheduler, running
from bot.chores import chores
from bot.desk import Desk
from bot.home import Home
from bot.wording import read_command
from scheduler.ticking import ticking

log = logging.getLogger(__name__)


async def serve(homes: Sequence[Home], listener: socket, day: date | None) -> None:
    routes: dict[str, Sequence[Platform]] = {}
    async with AsyncExitStack() as stack:
        for home in homes:
            platforms = configured_platforms(home.settings)
            dispatcher = await stack.enter_async_context(running(home, platforms, day))
            await asyncio.to_thread(_warm_up, dispatcher.desk)
            scheduler = await stack.enter_async_context(open_scheduler(dispatcher.desk))
            await stack.enter_async_context(ticking(scheduler.tick, *chores(dispatcher.desk)))
            routes[f"/{home.org}" if home.settings.is_added else ""] = platforms
            names = " and ".join(platform.name for platform in platforms)
            if home.org != home.real_org:
                log.warning("Only the made-up company has data. After an import, start again to serve that.")
            log.info("Organisation %s: %s", home.org, names or "neither Slack nor Feishu is configured")

        gc.freeze()  # a full collection over the SDKs' modules would stall a turn for 150 ms
        web = server.web_server(server.web_app(routes))
        # Uvicorn takes the signals only while it runs. One that comes just before must not be lost,
        # and the one that it raises again on its way out must not cut the drain short.
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, lambda *_: setattr(web, "should_exit", True))
        log.info("Serving HTTP on %s:%d", *listener.getsockname()[:2])
        await web.serve([listener])


def _warm_up(desk: Desk) -> None:
    """Loads and compiles what the first question would otherwise wait for. The answer is thrown away."""
    question, home = "my pipeline by stage", desk.home
    read_command(question)
    with suppress(CrmUnavailable, InputRefused):  # whoever asks first is told
        nobody, today = Person("0", ""), home.settings.today(home.clock())
        asker = Asker(nobody, Scope.of(home.org, nobody.id), home.directory(), today, "en")
        desk.assistant.saved.answer(question, asker)
