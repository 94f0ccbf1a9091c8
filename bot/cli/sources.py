"""`sources`: the folders and URLs that `serve` imports from."""

import sys
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from agent.core.errors import InputRefused
from bot.command_line import Json, open_home, print_json, print_rows, printable

if TYPE_CHECKING:
    from bot.home import Home
    from bot.refreshing.options import Options
    from bot.refreshing.sources import Source, Sources

app = typer.Typer(help="Import from a folder or URL on a schedule.", no_args_is_help=True)

_NONE = "There are no sources. Add one with `salescoach sources add FOLDER-or-URL`."


@app.command()
def add(
    location: Annotated[
        str, typer.Argument(metavar="FOLDER-or-URL", help="With -, it is read from standard input.")
    ],
    every: Annotated[str, typer.Option(metavar="INTERVAL", help="Such as 15m, 1h or 1d.")] = "1h",
    full: Annotated[bool, typer.Option("--full", help="It is complete: retire what it lacks.")] = False,
) -> None:
    """Add a source, or change one that is there."""
    from bot.refreshing.importing import check_importable
    from bot.state.audit import COMMAND_LINE

    home = open_home()
    check_importable(home, home.real_org)
    location = sys.stdin.readline().strip() if location == "-" else location
    source = _sources(home).add(location, every, full=full)
    detail = {"source": source.id, "location": source.shown, "every": source.every, "full": full}
    home.real_records.audit.record(None, "add source", COMMAND_LINE, **detail)
    print(f"Source {source.id}: `serve` looks at {source.shown} every {source.every}.")
    print(f"To import from it now, run `salescoach sources run {source.id}`.")


@app.command("list")
def list_sources(as_json: Json = False) -> None:
    """Show each source and how it has fared."""
    home = open_home()

    def local(moment: datetime | None) -> str | None:
        return f"{moment.astimezone(home.settings.time_zone):%Y-%m-%d %H:%M}" if moment else None

    rows = [
        {
            "id": source.id,
            "source": source.shown,
            "every": source.every,
            "full": source.full,
            "state": source.state,
            "checked": local(source.status.checked_at),
            "imported": local(source.status.imported_at),
            "detail": source.status.failure.reason if source.status.failure else source.status.remark,
        }
        for source in _sources(home).all()
    ]
    if as_json:
        print_json(rows)
    else:
        print_rows(rows, _NONE, lambda value: "yes" if value is True else str(value or ""))


@app.command()
def remove(source: Annotated[str, typer.Argument(metavar="SOURCE", help="Its id, folder or URL.")]) -> None:
    """Stop importing from a source. What it has imported stays."""
    from bot.state.audit import COMMAND_LINE

    home = open_home()
    sources = _sources(home)
    found = sources.find(source)
    sources.remove(found)
    home.real_records.audit.record(None, "remove source", COMMAND_LINE, source=found.id, location=found.shown)
    print(f"Removed {found.shown}. What it imported stays.")


@app.command(context_settings={"ignore_unknown_options": True})
def run(
    words: Annotated[list[str] | None, typer.Argument(metavar="[SOURCE] [IMPORT OPTIONS]")] = None,
) -> None:
    """Import what is new in one source, or in all. Takes the options of `import`, such as --force."""
    from bot.refreshing.options import Options

    home, words = open_home(), words or []
    sources = _sources(home)
    chosen = [sources.find(words.pop(0))] if words and not words[0].startswith("--") else sources.all()
    if not chosen:
        raise InputRefused(_NONE)
    if {"--full", "--no-full"} & set(words):
        raise InputRefused("A source is full or not as it was added. Add it again to change that.")
    if len(chosen) > 1 and set(words) - {"--dry-run"}:
        raise InputRefused("Options are for one source. Put its id before them.")
    options = Options.of(words)
    raise typer.Exit(max([_run(home, source, options) for source in chosen]))


def _sources(home: "Home") -> "Sources":
    from bot.refreshing.sources import Sources

    return Sources(home.real_records, home.vault)


def _run(home: "Home", listed: "Source", options: "Options") -> int:
    """Gives the exit status."""
    import asyncio

    from bot.refreshing.refresher import Refresh

    with _sources(home).claim(listed, home.folder) as source:
        if source is None:
            print(f"{listed.shown} is being imported just now. Try again in a moment.", file=sys.stderr)
            return 1
        outcome = asyncio.run(Refresh(home, source, options).run())
    for line in (*(line for report in outcome.reports for line in report.lines()), *outcome.remarks):
        print(printable(line))
    if outcome.failure:
        print(printable(f"{source.shown}: {outcome.failure.reason}"), file=sys.stderr)
        return 2 if outcome.failure.trouble in ("refused", "paused") else 1
    if not outcome.reports:
        print(f"Nothing new in {source.shown}.")
    return 0
