"""`backup`, `restore` and `prune`."""

import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agent.core.errors import InputRefused
from bot.app.features import feature_files

if TYPE_CHECKING:
    from bot.operations.restore import Restored

File = Annotated[Path, typer.Argument(metavar="FILE")]


def backup(file: File) -> None:
    """Save all records and configuration in one file. It covers every organisation; `serve` may run."""
    from bot.home import Home
    from bot.operations.backup import back_up
    from bot.settings import Settings

    first, *added = Settings.load_all()
    if not (first.state_url or (first.home.expanduser() / "state.db").exists()):
        raise InputRefused(f"{first.home} holds no records. Check SALESCOACH_HOME.")
    with closing(Home(first)) as home:
        back_up(home, file, feature_files())
    print(f"Wrote {file} ({file.stat().st_size / 1e6:,.1f} MB). It is not encrypted, so keep it private.")
    if home.vault.file.exists():
        print(f"The key to the sources' passwords is not in it. Keep a copy of {home.vault.file} apart.")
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
    from bot.operations import restore as restoring
    from bot.settings import Settings
    from bot.state.records import system_clock

    settings = Settings.load()
    done = restoring.restore(settings, file, system_clock(), feature_files(), replace=replace)
    print(f"Restored the backup of {done.taken_at.astimezone(settings.time_zone):%Y-%m-%d %H:%M %Z}.")
    for line in _consequences(done):
        print(line)


def _consequences(done: "Restored") -> Iterator[str]:
    if done.kept_state:
        yield (
            "The CRM is as it was then, but for who may see what and the changes that people approved. "
            "Conversations, documents, memories, tokens and the audit log stay as they are now."
        )
    else:
        yield (
            "Its tokens and sessions open nothing: make new ones with `salescoach token create`. "
            "If access was taken away after that time, and no audit log here said so, take it away again."
        )
    if done.set_aside:
        yield (
            f"Events set aside, as they may have been answered since: {done.set_aside:,}. "
            "See `salescoach inbox list`."
        )
    if done.lost_changes:
        yield (
            f"Approved changes that could not be made again in the older CRM: {done.lost_changes:,}. "
            "`salescoach audit` has them."
        )
    if done.put_back:
        yield f"Put back: {', '.join(map(str, done.put_back))}."
    if done.stayed:
        yield (
            f"Changed since, and left as they are: {', '.join(map(str, done.stayed))}. "
            "For the backup's, move them away and restore again."
        )
    if done.locked_sources:
        yield (
            f"These sources' passwords need secret.key from the old home: {', '.join(done.locked_sources)}. "
            "Copy it here, or add them again."
        )
    if done.replaced:
        yield f"What was replaced is in {done.replaced}. Delete it when all is well."


def prune() -> None:
    """Remove what is older than SALESCOACH_KEEP_DAYS now. `serve` does this every hour."""
    import asyncio

    from bot.home import Home
    from bot.operations import retention
    from bot.settings import Settings

    for settings in Settings.load_all():
        with closing(Home(settings)) as home:
            removed = asyncio.run(retention.prune(home))
            counts = ", ".join(f"{name} {count:,}" for name, count in sorted(removed.items()))
            print(f"{home.org}, older than {settings.keep_days} days: {counts or 'nothing'}")
