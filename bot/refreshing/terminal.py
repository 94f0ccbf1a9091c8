"""An import's questions and progress, at the command line."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from agent.crm.importing import Undecided
from agent.crm.importing.messages import in_language
from agent.crm.importing.report import OnProgress, Progress
from agent.text.language import Language
from bot.command_line import printable
from bot.refreshing.options import Options

_T = TypeVar("_T")


def until_decided(attempt: Callable[[Options], _T], chosen: Options, language: Language) -> _T:
    """At a terminal, a question is put to the admin. A script gets it as a refusal that names the option."""
    while True:
        try:
            return attempt(chosen)
        except Undecided as question:
            if not (sys.stdin.isatty() and sys.stderr.isatty()):
                raise
            chosen = chosen.answered(question.option, _answer(question, language))


def locale_language() -> Language:
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return "zh" if named.startswith("zh") else "en"


@contextmanager
def progress_bar() -> Iterator[OnProgress]:
    """A bar on a terminal, and a line for every 100,000 rows in a log."""
    from rich import progress as rich
    from rich.console import Console

    console = Console(stderr=True)
    label = rich.TextColumn("{task.description}", markup=False)
    with rich.Progress(
        label, rich.BarColumn(), console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Opening")

        def show(progress: Progress) -> None:
            text = printable(f"{progress.sheet}: {progress.step} {progress.rows:,} rows")
            bar.update(task, description=text, completed=progress.rows, total=progress.total or float("inf"))
            if bar.disable and progress.rows and progress.rows % 100_000 == 0:
                print(text, file=sys.stderr)

        yield show


def _answer(question: Undecided, language: Language) -> str:
    from rich.console import Console
    from rich.prompt import Prompt

    from bot.refreshing.replies import answer_label, sentences

    say, values = sentences(language), {str(number): each for number, each in enumerate(question.values, 1)}
    print(printable(in_language(question, language)), file=sys.stderr)
    for number, value in values.items():
        print(f"  {number}. {answer_label(question.option, value, say)}", file=sys.stderr)
    return values[Prompt.ask(say("choose"), choices=list(values), console=Console(stderr=True))]
