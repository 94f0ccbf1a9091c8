"""`serve`: this process's role for every organisation, and one web server for them all."""

import asyncio
import gc
import logging
import signal
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import date
from socket import socket
from typing import TYPE_CHECKING

from adapters.chat.platform import Platform, PlatformError
from adapters.chat.rates import RateBudget
from agent.conversation.events import Asker
from agent.core.errors import CrmUnavailable, InputRefused
from agent.core.scope import Scope
from agent.crm.people import Person
from bot.app.startup import configured_platforms, keeping_time, running
from bot.features.cluster.feature import check_role, open_redis
from bot.features.cluster.settings import Role
from bot.home import Home
from bot.http import server
from bot.http.routes import open_doors
from bot.inbox.dispatcher import Dispatcher
from bot.inbox.poller import Lookout
from bot.people.web_readers import web_platform
from bot.people.words import read_command
from bot.turn.request import Desk

if TYPE_CHECKING:
    from redis.asyncio import Redis

log = logging.getLogger(__name__)


async def serve(homes: Sequence[Home], listener: socket, day: date | None, role: Role = "all") -> None:
    for home in homes:
        check_role(home, role)
    routes: dict[str, Sequence[Platform]] = {}
    dispatchers: list[Dispatcher] = []
    failures: list[Exception] = []
    lookouts = {home.state: Lookout(home.state) for home in homes}
    async with AsyncExitStack() as stack:
        redis = await stack.enter_async_context(open_redis(homes[0].settings.redis_url))
        for home in homes:
            try:
                serving = _serving(home, day, role, redis, lookouts[home.state])
                dispatcher, platforms = await stack.enter_async_context(serving)
            except (PlatformError, InputRefused) as failure:
                failures.append(failure)
                if len(failures) == len(homes):
                    raise
                log.error("Organisation %s is not served until the next start: %s", home.org, failure)
            else:
                dispatchers.append(dispatcher)
                routes[f"/{home.org}" if home.settings.is_added else ""] = platforms

        app = server.web_app(routes)
        await open_doors(app, [each.desk for each in dispatchers], role, stack)
        gc.freeze()  # or each full collection would go over the SDKs' modules, and stall turns for 150 ms

        async def drain() -> None:
            await asyncio.gather(*(each.drain() for each in dispatchers))  # within one grace period

        web = server.web_server(app, drain)
        # Uvicorn takes the signals only while it runs. One that comes just before must not be lost,
        # and the one that it raises again on its way out must not cut the drain short.
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, lambda *_: setattr(web, "should_exit", True))
        log.info("Serving HTTP on %s:%d", *listener.getsockname()[:2])
        await web.serve([listener])


@asynccontextmanager
async def _serving(
    home: Home, day: date | None, role: Role, redis: "Redis | None", lookout: Lookout
) -> AsyncIterator[tuple[Dispatcher, Sequence[Platform]]]:
    budget, stream = RateBudget(), None
    if redis:
        from bot.features.cluster.budget import SharedBudget
        from bot.inbox.streams import WorkStream

        budget, stream = SharedBudget(redis), WorkStream(redis, home.org)
    chats = configured_platforms(home.settings, budget)
    async with AsyncExitStack() as stack:
        bot = running(home, [*chats, web_platform(home)], day, role=role, stream=stream, lookout=lookout)
        dispatcher = await stack.enter_async_context(bot)
        if role in ("all", "worker"):
            await asyncio.to_thread(_warm_up, dispatcher.desk)
        if role in ("all", "scheduler"):
            await stack.enter_async_context(keeping_time(dispatcher.desk))
        if home.org != home.real_org:
            log.warning("Only the made-up company has data. After an import, start again to serve that.")
        names = " and ".join(platform.name for platform in chats)
        log.info("Organisation %s: %s", home.org, names or "neither Slack nor Feishu is configured")
        yield dispatcher, chats


def _warm_up(desk: Desk) -> None:
    """Loads and compiles what the first question would otherwise wait for. The answer is thrown away."""
    question, home = "my pipeline by stage", desk.home
    read_command(question)
    with suppress(CrmUnavailable, InputRefused):  # whoever asks first is told
        nobody, today = Person("0", ""), home.settings.today(home.clock())
        asker = Asker(nobody, Scope.of(home.org, nobody.id), home.directory(), today, "en")
        desk.assistant.saved.answer(question, asker)
