"""The options of an import, and how they are read from a chat message."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from agent.core.errors import InputRefused
from agent.crm.importing.choices import OTHERS
from agent.text.dates import Order
from bot.refreshing.messages import say

_FLAGS = ("--full", "--no-full", "--force", "--forget", "--dry-run")
_VALUES = (
    "--kind",
    "--map",
    "--stage",
    "--dates",
    "--decimal",
    "--currency",
    "--rate",
    "--quota",
    "--blanks",
    "--renamed",
    "--as-of",
    "--fiscal-year-starts",
)
_NAMES = "|".join(name.removeprefix("--") for name in (*_FLAGS, *_VALUES))
_CURLED_DASHES = re.compile(rf"(?<![A-Za-z0-9])(?:[—–]{{1,2}}|－－)(?=(?:{_NAMES})(?:[\s=]|$))")
_FIRST_OPTION = re.compile(r"(?<![A-Za-z0-9-])--[a-z]")
_PLAIN_QUOTES = str.maketrans("“”`\u00a0\u3000", '""   ')


@dataclass(frozen=True)
class Options:
    """Named as `import_files` names them."""

    kind: str | None = None
    columns: dict[str, str] = field(default_factory=dict)
    dates: Order | None = None
    decimal: str | None = None
    stages: dict[str, str] = field(default_factory=dict)
    currency: str | None = None
    rates: dict[str, float] = field(default_factory=dict)
    quotas: dict[str, str] = field(default_factory=dict)
    blanks: str | None = None
    renamed: str | None = None
    as_of: date | None = None
    fiscal_year_starts: int | None = None
    forget: bool = False
    full: bool = False
    force: bool = False
    dry_run: bool = False

    @classmethod
    def of(cls, words: Sequence[str]) -> "Options":
        """A later option overrides an earlier one."""
        given: dict[str, Any] = {"columns": {}, "stages": {}, "rates": {}, "quotas": {}}
        for name, value in _named(words):
            match name:
                case "--map":
                    given["columns"] |= columns([value])
                case "--stage":
                    given["stages"] |= stages([value])
                case "--rate":
                    given["rates"] |= rates([value])
                case "--quota":
                    given["quotas"] |= quotas([value])
                case "--as-of":
                    given["as_of"] = _day(value)
                case "--fiscal-year-starts":
                    given["fiscal_year_starts"] = (
                        int(value) if value.isdecimal() and value[2:] == "" else value
                    )
                case "--no-full":
                    given["full"] = False
                case _:
                    given[name.removeprefix("--").replace("-", "_")] = name in _FLAGS or value
        return cls(**given)

    def answered(self, option: str, value: str) -> "Options":
        """With the answer to an import's question."""
        given = {name: each for name, each in vars(Options.of([f"--{option}", value])).items() if each}
        joined = {name: getattr(self, name) | each for name, each in given.items() if isinstance(each, dict)}
        return replace(self, **given | joined)


def split_off_options(text: str) -> tuple[str, str]:
    """What a message says before its first option, and the rest, with what a phone's keyboard did undone."""
    text = _CURLED_DASHES.sub("--", text.translate(_PLAIN_QUOTES))
    start = found.start() if (found := _FIRST_OPTION.search(text)) else len(text)
    return text[:start].strip(), text[start:]


def words_in(typed: str) -> list[str]:
    lexer = shlex.shlex(typed, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.quotes, lexer.escape = True, "", '"', ""
    try:
        return list(lexer)
    except ValueError:
        raise InputRefused(say("open_quote")) from None


def columns(given: Sequence[str]) -> dict[str, str]:
    return dict(_pair("--map", each, "Net=amount") for each in given)


def tables(given: Sequence[str]) -> dict[str, str]:
    return dict(_pair("--table", each, "Deals=opportunities") for each in given)


def stages(given: Sequence[str]) -> dict[str, str]:
    pairs = (_pair("--stage", each, "Signed=won") for each in given)
    return {word: status.lower() for word, status in pairs}


def rates(given: Sequence[str]) -> dict[str, float]:
    return {code: _rate(rate) for code, rate in (_pair("--rate", each, "EUR=1.08") for each in given)}


def quotas(given: Sequence[str]) -> dict[str, str]:
    pairs = (_pair("--quota", each, "Ann Lee=team") if "=" in each else (OTHERS, each) for each in given)
    return {person: covers.lower() for person, covers in pairs}


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise InputRefused(say("bad_value", option="--as-of", given=text, example="2026-03-31")) from None


def _named(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    remaining = iter(words)
    for word in remaining:
        name, _, value = word.partition("=")
        if word in _FLAGS:
            yield word, ""
        elif name not in _VALUES:
            raise InputRefused(say("unknown_option", word=word, options=", ".join((*_VALUES, *_FLAGS))))
        elif (value := value or next(remaining, "")) and not value.startswith("--"):
            yield name, value
        else:
            raise InputRefused(say("no_value", option=name))


def _pair(option: str, pair: str, example: str) -> tuple[str, str]:
    left, _, right = (part.strip() for part in pair.rpartition("="))
    if not (left and right):
        raise InputRefused(say("bad_value", option=option, given=pair, example=example))
    return left, right


def _rate(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise InputRefused(say("not_a_rate", text=text)) from None
