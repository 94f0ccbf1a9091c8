"""`backup`, `restore` and `prune`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from agent.errors import InputRefused

File = Annotated[Path, typer.Argument(metavar="FILE")]


def backup(file: File) -> None:
    """Save all records and configuration in one file. It covers every organisation; `serve` may run."""
    from contextlib import closing

    from bot.home import Home
    from bot.operating.backup import back_up
    from bot.settings import Settings

    first, *added = Settings.load_all()
    if not (first.state_url or (first.home.expanduser() / "state.db").exists()):
        raise InputRefused(f"{first.home} holds no records. Check SALESCOACH_HOME.")
    with closing(Home(first)) as home:
        back_up(home, file)
    print(f"Wrote {file} ({file.stat().st_size / 1e6:,.1f} MB). It is not encrypted, so keep it private.")
    for each in added:
        if (each.state_url, each.redis_url) != (first.state_url, first.redis_url):
            print(
                f"{each.org} has a database or Redis of its own, which is not in it. "
                f"Also run `salescoach --org {each.org} backup FILE`.",
                file=sys.stderr,
            )


def restore(
    file: File,
    replace: Annotated[bool, typer.Option("--replace", help="Even if there are records already.")] = False,
) -> None:
    """Put a backup into the home folder and the state database. Stop `serve` first."""
    from bot.home import system_clock
    from bot.operating import restore as restoring
    from bot.settings import Settings

    settings = Settings.load()
    done = restoring.restore(settings, file, system_clock(), replace=replace)
    print(f"Restored the backup of {done.taken_at.astimezone(settings.time_zone):%Y-%m-%d %H:%M %Z}.")
    if done.replaced:
        print(f"The files that were here are in {done.replaced}. Delete it when all is well.")
    if done.set_aside:
        print(
            f"Events set aside, as they may have been answered since: {done.set_aside:,}. "
            "See `salescoach inbox list`."
        )
    print("Tokens revoked, roles changed and people erased after that time are back as they were.")


def prune() -> None:
    """Remove what is older than SALESCOACH_KEEP_DAYS now. `serve` does this every hour."""
    import asyncio
    from contextlib import closing

    from bot.home import Home
    from bot.operating import retention
    from bot.settings import Settings

    for settings in Settings.load_all():
        with closing(Home(settings)) as home:
            removed = asyncio.run(retention.prune(home))
            counts = ", ".join(f"{name} {count:,}" for name, count in sorted(removed.items()))
            print(f"{home.org}, older than {settings.keep_days} days: {counts or 'nothing'}")
