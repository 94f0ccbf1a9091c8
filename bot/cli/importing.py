"""`salescoach import`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from bot.cli.options import Json, open_home, print_json

if TYPE_CHECKING:
    from agent.crm.importing.report import OnProgress, Progress


def _option(name: str, metavar: str | None, explanation: str) -> Any:
    return typer.Option(name, metavar=metavar, help=explanation, show_default=False)


def import_exports(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="CSV or XLSX exports, in any order.")
    ],
    dry_run: Annotated[
        bool, _option("--dry-run", None, "Show what would happen, and change nothing.")
    ] = False,
    kind: Annotated[str | None, _option("--kind", "KIND", "What the files hold, such as quotas.")] = None,
    columns: Annotated[
        list[str] | None, _option("--map", "COLUMN=FIELD", "What a column is, or COLUMN=ignore. Repeatable.")
    ] = None,
    stages: Annotated[
        list[str] | None,
        _option("--stage", "WORD=STATUS", "Whether a stage is open, won or lost. Repeatable."),
    ] = None,
    dates: Annotated[
        Literal["dmy", "mdy", "ymd"] | None, _option("--dates", None, "How to read 03/04/26.")
    ] = None,
    decimal: Annotated[str | None, _option("--decimal", "MARK", 'How to read 1.234: "." or ",".')] = None,
    currency: Annotated[str | None, _option("--currency", "CODE", "The company's own currency.")] = None,
    rates: Annotated[
        list[str] | None,
        _option("--rate", "CODE=RATE", "What one unit of another is worth in it. Repeatable."),
    ] = None,
    fiscal_year_starts: Annotated[
        int | None, _option("--fiscal-year-starts", "MONTH", "1 to 12, for the periods of quotas.")
    ] = None,
    forget: Annotated[
        bool, _option("--forget", None, "Drop the options remembered for these columns.")
    ] = False,
    full: Annotated[bool, _option("--full", None, "The export is complete: retire what it lacks.")] = False,
    force: Annotated[bool, _option("--force", None, "With --full, even if unusually many would go.")] = False,
    as_json: Json = False,
) -> None:
    """Import CSV and XLSX exports into the built-in CRM."""
    from bot.audit import COMMAND_LINE
    from bot.refreshing import options
    from bot.refreshing.importing import Request, run_import

    chosen = options.Options(
        kind=kind,
        columns=options.columns(columns or []),
        dates=dates,
        decimal=decimal,
        stages=options.stages(stages or []),
        currency=currency,
        rates=options.rates(rates or []),
        fiscal_year_starts=fiscal_year_starts,
        forget=forget,
        full=full,
        force=force,
        dry_run=dry_run,
    )
    home = open_home()
    with _progress_bar() as progress:
        report = run_import(home, Request(home.real_org, tuple(files), chosen, COMMAND_LINE), progress)
    if as_json:
        print_json(asdict(report))
    else:
        print(*map(printable, report.lines()), sep="\n")


def printable(line: str) -> str:
    """A cell may hold a terminal's control codes."""
    return "".join(character if character.isprintable() else " " for character in line)


@contextmanager
def _progress_bar() -> Iterator["OnProgress"]:
    """A bar on a terminal, and a line for every 100,000 rows in a log."""
    from rich import progress as rich
    from rich.console import Console

    console = Console(stderr=True)
    label = rich.TextColumn("{task.description}", markup=False)
    with rich.Progress(
        label, rich.BarColumn(), console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Opening")

        def show(progress: "Progress") -> None:
            text = printable(f"{progress.sheet}: {progress.step} {progress.rows:,} rows")
            bar.update(task, description=text, completed=progress.rows, total=progress.total or float("inf"))
            if bar.disable and progress.rows and progress.rows % 100_000 == 0:
                print(text, file=sys.stderr)

        yield show
