"""`serve` and `doctor`."""

import logging
import sys
from typing import Annotated, Literal

import typer

from bot.app.features import features
from bot.command_line import Day, open_home

log = logging.getLogger(__name__)


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535)] = 10000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    day: Day = None,
    role: Annotated[
        Literal["all", "gateway", "worker", "scheduler"],
        typer.Option(help="One part of the work, for several machines."),
    ] = "all",
) -> None:
    """Run the bot: chat, briefings, the console, A2A and MCP."""
    if sys.platform == "win32":
        from asyncio import run
    else:
        from uvloop import run  # it saves about a tenth of a turn's processor time

    from adapters.chat.platform import Refused, Unavailable
    from agent.core.errors import InputRefused
    from bot.app import deployment
    from bot.home import Home
    from bot.http import server
    from bot.operations.logs import start_logging
    from bot.settings import Settings

    organisations = Settings.load_all()
    start_logging(organisations, features())
    first = Home(organisations[0])
    homes = [first, *(Home(each, beside=first) for each in organisations[1:])]
    try:
        run(deployment.serve(homes, server.listen(host, port), day, role))
    except Refused as error:
        raise InputRefused(str(error)) from error
    except Unavailable as error:
        log.error("%s. Check the network, then start again.", str(error).rstrip("."))
        raise typer.Exit(1) from error


def doctor() -> None:
    """Check each setting against the thing that it names."""
    import asyncio

    from bot.app.doctor import examine

    findings = asyncio.run(examine(open_home()))
    width = max(len(finding.subject) for finding in findings)
    for finding in findings:
        print(f"{finding.verdict:<5} {finding.subject:<{width}}  {finding.detail}")
    raise typer.Exit(1 if any(finding.verdict == "FAIL" for finding in findings) else 0)
