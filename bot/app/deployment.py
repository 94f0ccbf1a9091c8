"""`serve`: this process's role for every organisation, and one web server for them all."""

import asyncio
import gc
import logging
import signal
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import date
from pkgutil import resolve_name
from socket import socket
from typing import TYPE_CHECKING

from adapters.chat.platform import Platform, PlatformError
from adapters.chat.rates import RateBudget
from agent.conversation.events import Asker
from agent.core.errors import CrmUnavailable, InputRefused
from agent.core.scope import Scope
from agent.crm.people import Person
from bot.app.features import features
from bot.app.startup import Running, configured_platforms, keeping_time, running
from bot.features.cluster.feature import Role, check_role, open_redis
from bot.home import Home
from bot.http import health, server
from bot.inbox.poller import Poller
from bot.people.web_readers import web_platform
from bot.turn.feature import Services

if TYPE_CHECKING:
    from fastapi import FastAPI
    from redis.asyncio import Redis

log = logging.getLogger(__name__)


async def serve(
    homes: Sequence[Home], listener: socket, day: date | None, role: Role = "all", *, in_chat: bool = True
) -> None:
    for home in homes:
        check_role(home, role)
    routes: dict[str, Sequence[Platform]] = {}
    served: list[Running] = []
    failures: list[Exception] = []
    pollers = {home.state: Poller(home.state) for home in homes}
    async with AsyncExitStack() as stack:
        redis = await stack.enter_async_context(open_redis(homes[0].settings.redis_url))
        for home in homes:
            try:
                serving = _serving(home, day, role, redis, pollers[home.state], in_chat)
                bot, platforms = await stack.enter_async_context(serving)
            except (PlatformError, InputRefused) as failure:
                failures.append(failure)
                if len(failures) == len(homes):
                    raise
                log.error("Organisation %s is not served until the next start: %s", home.org, failure)
            else:
                served.append(bot)
                routes[f"/{home.org}" if home.settings.is_added else ""] = platforms

        app = server.web_app(routes)
        await mount_routes(app, [each.services for each in served], role, stack)
        gc.freeze()  # or each full collection would go over the SDKs' modules, and stall turns for 150 ms

        async def drain() -> None:
            await asyncio.gather(*(each.dispatcher.drain() for each in served))  # within one grace period

        web = server.web_server(app, drain)
        # Uvicorn takes the signals only while it runs. One that comes just before must not be lost,
        # and the one that it raises again on its way out must not cut the drain short.
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, lambda *_: setattr(web, "should_exit", True))
        log.info("Serving HTTP on %s:%d", *listener.getsockname()[:2])
        await web.serve([listener])


async def mount_routes(
    app: "FastAPI", organisations: Sequence[Services], role: Role, stack: AsyncExitStack
) -> None:
    """Everything on the port beside the chat platforms' webhooks."""
    await health.mount(app, organisations, stack)
    for feature in features() if role in ("all", "gateway") else ():
        if feature.routes:
            resolve_name(feature.routes)(app, organisations)


@asynccontextmanager
async def _serving(
    home: Home, day: date | None, role: Role, redis: "Redis | None", poller: Poller, in_chat: bool
) -> AsyncIterator[tuple[Running, Sequence[Platform]]]:
    budget, stream = RateBudget(), None
    if redis:
        from bot.features.cluster.budget import SharedBudget
        from bot.inbox.streams import WorkStream

        budget, stream = SharedBudget(redis), WorkStream(redis, home.org)
    chats = configured_platforms(home.settings, budget) if in_chat else []
    async with AsyncExitStack() as stack:
        starting = running(
            home,
            [*chats, web_platform(home.records, home.directory)],
            day,
            role=role,
            stream=stream,
            poller=poller,
        )
        bot = await stack.enter_async_context(starting)
        if role in ("all", "worker"):
            await asyncio.to_thread(_warm_up, bot.services)
        if role in ("all", "scheduler"):
            await stack.enter_async_context(keeping_time(bot.services, bot.jobs))
        if home.org != home.real_org:
            log.warning("Only the made-up company has data. After an import, start again to serve that.")
        names = " and ".join(platform.name for platform in chats)
        log.info("Organisation %s: %s", home.org, names or "neither Slack nor Feishu is configured")
        yield bot, chats


def _warm_up(services: Services) -> None:
    """Loads and compiles what the first question would otherwise wait for. The answer is thrown away."""
    question, home = "my pipeline by stage", services.home
    services.commands.match(question)
    with suppress(CrmUnavailable, InputRefused):  # whoever asks first is told
        nobody, today = Person("0", ""), home.today()
        asker = Asker(nobody, Scope.of(home.org, nobody.id), home.directory(), today, "en")
        services.assistant.saved.answer(question, asker)
