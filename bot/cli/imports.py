"""`salescoach import`."""

from dataclasses import asdict, fields
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from agent.core.errors import InputRefused
from bot.command_line import (
    Json,
    open_home,
    parse_day,
    print_json,
    printable,
)

if TYPE_CHECKING:
    from agent.crm.importing.report import ImportReport
    from agent.text.language import Language
    from bot.refreshing.options import Options


def _option(name: str, metavar: str | None, explanation: str) -> Any:
    return typer.Option(name, metavar=metavar, help=explanation, show_default=False)


def import_exports(
    context: typer.Context,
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
        _option("--rate", "CODE=RATE", "What one unit of another is worth. EUR@2026-07-01=1.1 dates it."),
    ] = None,
    quotas: Annotated[
        list[str] | None,
        _option("--quota", "MANAGER=team", "Whether a manager's quota is the team's or own. Repeatable."),
    ] = None,
    blanks: Annotated[
        Literal["above", "empty"] | None, _option("--blanks", None, "What an empty cell of a group means.")
    ] = None,
    renamed: Annotated[
        Literal["same", "new"] | None,
        _option("--renamed", None, "Whether a deal that may have been renamed is the stored one."),
    ] = None,
    as_of: Annotated[
        date | None,
        typer.Option(
            metavar="DAY", parser=parse_day, help="When the files were exported, if they do not show it."
        ),
    ] = None,
    fiscal_year_starts: Annotated[
        int | None, _option("--fiscal-year-starts", "MONTH", "1 to 12, for the periods of quotas.")
    ] = None,
    forget: Annotated[
        bool, _option("--forget", None, "Drop the options remembered for these columns.")
    ] = False,
    full: Annotated[bool, _option("--full", None, "The export is complete: retire what it lacks.")] = False,
    force: Annotated[bool, _option("--force", None, "With --full, even if unusually many would go.")] = False,
    language: Annotated[
        Literal["en", "zh"] | None,
        _option("--language", None, "Of what is printed. By default the locale's."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Import CSV and XLSX exports into the built-in CRM."""
    from agent.crm.importing.messages import in_language
    from bot.refreshing import options
    from bot.refreshing.terminal import locale_language

    language = language or locale_language()
    try:
        given = {each.name: context.params[each.name] for each in fields(options.Options)}
        given["columns"], given["stages"] = options.columns(columns or []), options.stages(stages or [])
        given["rates"], given["quotas"] = options.rates(rates or []), options.quotas(quotas or [])
        report = _import(tuple(files), options.Options(**given), language)
    except InputRefused as refusal:
        raise InputRefused(printable(in_language(refusal, language))) from refusal
    if as_json:
        print_json(asdict(report))
    else:
        print(*map(printable, report.lines(language)), sep="\n")


def _import(files: tuple[Path, ...], chosen: "Options", language: "Language") -> "ImportReport":
    from bot.refreshing.importing import Request, run_import
    from bot.refreshing.terminal import progress_bar, until_decided
    from bot.state.audit import COMMAND_LINE

    home = open_home()

    def attempt(options: "Options") -> "ImportReport":
        with progress_bar() as progress:
            return run_import(home, Request(home.real_org, files, options, COMMAND_LINE), progress)

    return until_decided(attempt, chosen, language)
