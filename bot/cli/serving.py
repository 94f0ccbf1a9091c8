"""`serve` and `doctor`."""

import logging
from typing import Annotated

import typer

from bot.cli.options import Day, open_home

log = logging.getLogger(__name__)


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535)] = 10000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    day: Day = None,
) -> None:
    """Answer on every configured platform, send the briefings, and serve /serverstatus."""
    import asyncio
    import signal

    from adapters.platform import Refused, Unavailable
    from agent.errors import InputRefused
    from bot import server
    from bot.assembly import configured_platforms, open_scheduler, running
    from scheduler.ticking import ticking

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    for package in ("adapters", "agent", "bot", "scheduler"):
        logging.getLogger(package).setLevel(logging.INFO)
    home = open_home()
    listener = server.listen(host, port)
    platforms = configured_platforms(home.settings)

    async def run() -> None:
        async with (
            running(home, platforms, day) as dispatcher,
            open_scheduler(dispatcher.desk) as scheduler,
            ticking(scheduler.tick),
        ):
            names = " and ".join(platform.name for platform in platforms)
            if not names:
                log.warning(
                    "Neither Slack nor Feishu is configured. docs/slack.md and docs/feishu.md say how."
                )
            log.info("Serving %s for %r on %s:%d", names or "nothing", home.org, *listener.getsockname()[:2])
            # Uvicorn raises the signal that ended it again, which would cut the drain short.
            for ending in (signal.SIGINT, signal.SIGTERM):
                signal.signal(ending, signal.SIG_IGN)
            await server.web_server(server.web_app(platforms, home.settings.model)).serve([listener])

    try:
        asyncio.run(run())
    except Refused as error:
        raise InputRefused(str(error)) from error
    except Unavailable as error:
        log.error("%s. Check the network, then start again.", str(error).rstrip("."))
        raise typer.Exit(1) from error


def doctor() -> None:
    """Check each setting against the thing that it names."""
    import asyncio

    from bot.doctor import examine

    findings = asyncio.run(examine(open_home()))
    for finding in findings:
        print(f"{finding.verdict:<5} {finding.subject:<8} {finding.detail}")
    raise typer.Exit(1 if any(finding.verdict == "FAIL" for finding in findings) else 0)
