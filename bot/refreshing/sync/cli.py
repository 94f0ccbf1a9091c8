"""`salescoach connect` and `salescoach sync`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from agent.core.errors import CrmUnavailable, InputRefused
from bot.command_line import Json, open_home, print_json, printable

if TYPE_CHECKING:
    from agent.text.language import Language
    from bot.refreshing.sync.report import SyncReport

app = typer.Typer()


def _option(name: str, metavar: str | None, explanation: str) -> Any:
    return typer.Option(name, metavar=metavar, help=explanation, show_default=False)


Pairs = list[str] | None
Force = Annotated[bool, _option("--force", None, "Retire what the CRM no longer lists, however much it is.")]
Spoken = Annotated[
    Literal["en", "zh"] | None, _option("--language", None, "Of what is printed. By default the locale's.")
]


@app.command()
def connect(
    crm: Annotated[str, typer.Argument(metavar="CRM", help="salesforce, hubspot or feishu-base.")],
    tables: Annotated[Pairs, _option("--table", "TABLE=KIND", "What a table holds, or TABLE=ignore.")] = None,
    columns: Annotated[Pairs, _option("--map", "COLUMN=FIELD", "What a column is, or COLUMN=ignore.")] = None,
    stages: Annotated[
        Pairs, _option("--stage", "WORD=STATUS", "Whether a stage is open, won or lost.")
    ] = None,
    currency: Annotated[str | None, _option("--currency", "CODE", "The company's own currency.")] = None,
    rates: Annotated[Pairs, _option("--rate", "CODE=RATE", "What one unit of another is worth.")] = None,
    dates: Annotated[
        Literal["dmy", "mdy", "ymd"] | None,
        _option("--dates", None, "How to read 03/04/26 in a text column."),
    ] = None,
    renamed: Annotated[
        Literal["same", "new"] | None,
        _option("--renamed", None, "Whether a deal that may have been renamed is the one from an export."),
    ] = None,
    forget: Annotated[bool, _option("--forget", None, "Drop the mapping that was chosen before.")] = False,
    force: Force = False,
    language: Spoken = None,
    as_json: Json = False,
) -> None:
    """Connect the company's CRM: check access, print the mapping and make the first load."""
    from agent.crm.importing.messages import in_language
    from bot.refreshing import options
    from bot.refreshing.sync import run
    from bot.refreshing.sync.welcome import welcome
    from bot.refreshing.terminal import locale_language, progress_bar, until_decided

    language = language or locale_language()
    with _explaining(language):
        named = options.tables(tables or [])
        chosen = options.Options(
            columns=options.columns(columns or []),
            stages=options.stages(stages or []),
            rates=options.rates(rates or []),
            currency=currency,
            dates=dates,
            renamed=renamed,
            forget=forget,
            force=force,
        )
        home = open_home()

        def attempt(answered: options.Options) -> "SyncReport":
            with progress_bar() as progress:
                return run.connect(home, crm, answered, named, progress)

        report = until_decided(attempt, chosen, language)
        if as_json:
            print_json(report.as_json())
        else:
            print(*(printable(in_language(line, language)) for line in welcome(home, report)), sep="\n")
        report.refuse_if_held()


@app.command()
def sync(
    full: Annotated[bool, _option("--full", None, "Read every field and record again.")] = False,
    force: Force = False,
    language: Spoken = None,
    as_json: Json = False,
) -> None:
    """Send the approved changes that wait, and fetch what has changed. `serve` does so by itself."""
    from bot.refreshing.sync import run
    from bot.refreshing.terminal import locale_language

    language = language or locale_language()
    with _explaining(language):
        report = run.sync(open_home(), whole=full, force=force)
        if as_json:
            print_json(report.as_json())
        else:
            for line in report.lines(language):
                print(printable(line))
        report.refuse_if_held()


@contextmanager
def _explaining(language: "Language") -> Iterator[None]:
    from adapters.crms.wire import CrmError, Denied
    from agent.crm.importing.messages import in_language

    try:
        yield
    except (InputRefused, Denied) as refusal:
        raise InputRefused(printable(in_language(refusal, language))) from refusal
    except (CrmError, CrmUnavailable) as error:
        raise CrmUnavailable(printable(in_language(error, language))) from error
