"""`serve`: every organisation's bot and scheduler, and one web server for them all."""

import gc
import logging
import signal
from collections.abc import Sequence
from contextlib import AsyncExitStack
from datetime import date
from socket import socket

from adapters.platform import Platform
from bot import server
from bot.assembly import configured_platforms, open_scheduler, running
from bot.home import Home
from bot.refreshing.watching import Watcher
from scheduler.ticking import ticking

log = logging.getLogger(__name__)


async def serve(homes: Sequence[Home], listener: socket, day: date | None) -> None:
    routes: dict[str, Sequence[Platform]] = {}
    async with AsyncExitStack() as stack:
        for home in homes:
            platforms = configured_platforms(home.settings)
            dispatcher = await stack.enter_async_context(running(home, platforms, day))
            scheduler = await stack.enter_async_context(open_scheduler(dispatcher.desk))
            await stack.enter_async_context(ticking(scheduler.tick, Watcher(dispatcher.desk).tick))
            routes[f"/{home.org}" if home.settings.is_added else ""] = platforms
            names = " and ".join(platform.name for platform in platforms)
            if home.org != home.real_org:
                log.warning("Only the made-up company has data. After an import, start again to serve that.")
            log.info("Organisation %s: %s", home.org, names or "neither Slack nor Feishu is configured")

        gc.freeze()  # a full collection over the SDKs' modules would stall a turn for 150 ms
        # Uvicorn raises the signal that ended it again, which would cut the drain short.
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, signal.SIG_IGN)
        log.info("Serving HTTP on %s:%d", *listener.getsockname()[:2])
        await server.web_server(server.web_app(routes)).serve([listener])
