"""What commands take or do alike, those in a feature's `cli.py` too. It loads nothing heavy until asked."""

import json
import sys
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING, Annotated, Any

import typer

from agent.core.errors import InputRefused

if TYPE_CHECKING:
    from agent.conversation.events import Asker
    from agent.crm.people import Directory, Person
    from bot.home import Home


def parse_day(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a day. Write it as 2025-03-31.") from None
    if not 1900 <= day.year <= 2200:
        raise typer.BadParameter("Give a day between the years 1900 and 2200.")
    return day


As = Annotated[str, typer.Option("--as", metavar="PERSON", help="An email address or a full name.")]
Day = Annotated[date | None, typer.Option("--date", metavar="DAY", parser=parse_day, help='Sets "today".')]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def open_home() -> "Home":
    from bot.home import Home
    from bot.settings import Settings

    return Home(Settings.load())


def audit(home: "Home", action: str, by: "Person | None" = None, /, **detail: object) -> None:
    from bot.state.audit import COMMAND_LINE

    home.audit.record(by, action, COMMAND_LINE, **detail)


def active_person(directory: "Directory", reference: str) -> "Person":
    person = directory.find(reference)
    if not person.active:
        raise InputRefused(f"{person.name} is deactivated. `salescoach people reactivate` undoes that.")
    return person


def asker_named(home: "Home", reference: str, day: date | None, text: str) -> "Asker":
    """As in a DM."""
    from agent.conversation.events import Asker
    from agent.text.language import language_of

    directory = home.directory()
    who = active_person(directory, reference)
    return Asker(who, directory.scope_of(who), directory, home.today(day), language_of(text), private=True)


def printable(line: str) -> str:
    """A cell may hold a terminal's control codes."""
    return "".join(character if character.isprintable() else " " for character in line)


def print_json(value: object) -> None:
    is_utf8 = (sys.stdout.encoding or "").lower() == "utf-8"  # other encodings lack some characters
    print(json.dumps(value, ensure_ascii=not is_utf8, default=str))


def print_text(text: str, *, aside: bool = False) -> None:
    """What people and records say must not steer the terminal."""
    from adapters.terminal.screen import words

    print(words(text).plain, file=sys.stderr if aside else sys.stdout, flush=True)


def print_table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """A line to a row however wide it is, so that it can be piped."""
    from rich.cells import cell_len

    from adapters.terminal.screen import words

    lines = [[words(" ".join(cell.split())).plain for cell in row] for row in (columns, *rows)]
    widths = [min(max(map(cell_len, column)), 60) for column in zip(*lines, strict=True)]
    for line in (lines[0], ["─" * width for width in widths], *lines[1:]):
        padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        print("  ".join(padded).rstrip())


def print_rows(
    rows: Sequence[Mapping[str, Any]],
    if_none: str,
    cell: Callable[[Any], str] = lambda value: str(value or ""),
) -> None:
    if rows:
        print_table(list(rows[0]), [list(map(cell, row.values())) for row in rows])
    else:
        print(if_none)
