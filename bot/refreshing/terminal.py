"""An import's questions, at the command line."""

import os
import sys
from collections.abc import Callable
from typing import TypeVar

from agent.crm.importing import Undecided
from agent.crm.importing.messages import in_language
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


def _answer(question: Undecided, language: Language) -> str:
    from rich.console import Console
    from rich.prompt import Prompt

    from bot.refreshing.replies import answer_label, sentences

    say, values = sentences(language), {str(number): each for number, each in enumerate(question.values, 1)}
    print(printable(in_language(question, language)), file=sys.stderr)
    for number, value in values.items():
        print(f"  {number}. {answer_label(question.option, value, say)}", file=sys.stderr)
    return values[Prompt.ask(say("choose"), choices=list(values), console=Console(stderr=True))]
