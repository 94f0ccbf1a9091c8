"""What an import did, would do, or has to be told first."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, NamedTuple

from agent.core.errors import InputRefused
from agent.crm.importing.messages import in_language, say
from agent.text.language import Language


class Undecided(InputRefused):
    """The file can be read in several ways, and one of `values` for `option` says which."""

    def __init__(self, refusal: InputRefused, option: str, values: Iterable[str]) -> None:
        super().__init__(*refusal.args)
        self.option, self.values = option, tuple(values)


class UnusualLoss(InputRefused):
    """A full export lacks so many records that someone has to confirm it."""


class Progress(NamedTuple):
    sheet: str
    step: Literal["reading", "checking", "saving"]
    rows: int
    total: int | None  # not known while reading


OnProgress = Callable[[Progress], None]


class StageTotal(NamedTuple):
    stage: str | None
    status: str
    deals: int
    amount: float | None


@dataclass
class SheetReport:
    name: str
    kind: str
    columns: dict[str, str]  # header -> field
    ignored: list[str]
    exported_on: str | None = None
    rows: int = 0
    added: int = 0
    updated: int = 0
    changes: int = 0  # rows added to opportunity_changes
    stages: list[StageTotal] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def note(self, key: str, /, **values: object) -> None:
        if (text := say(key, **values)) not in self.notes:
            self.notes.append(text)

    def lines(self, language: Language = "en") -> Iterator[str]:
        heading = vars(self) | {"kind": say(f"kinds.{self.kind}")}
        yield in_language(say("sheet_with_changes" if self.changes else "sheet", **heading), language)
        yield from (f"  {in_language(detail, language)}" for detail in self._details())

    def _details(self) -> Iterator[str]:
        yield from (f"{header} → {field}" for header, field in self.columns.items())
        if self.ignored:
            yield say("not_used", columns=some(self.ignored, 12))
        yield from self.stage_lines()
        yield from self.notes

    def stage_lines(self) -> Iterator[str]:
        for stage, status, deals, amount in self.stages:
            yield say(
                "stage" if amount is None else "stage_worth",
                stage=stage or say("no_stage"),
                status=say(f"statuses.{status}"),
                deals=deals,
                amount=f"{amount or 0:,.2f}".removesuffix(".00"),
            )


@dataclass
class ImportReport:
    dry_run: bool = False
    currency: str | None = None
    sheets: list[SheetReport] = field(default_factory=list)
    retired: dict[str, int] = field(default_factory=dict)  # by kind
    notes: list[str] = field(default_factory=list)
    merged: dict[str, str] = field(default_factory=dict)  # a person's dropped id -> the one they keep
    adopted: list[str] = field(default_factory=list)  # people known here, whom the export now describes
    split: dict[str, list[str]] = field(default_factory=dict)  # a dropped id -> the namesakes it may mean
    repeated: bool = False  # this is the report of an earlier import with the same key

    def note(self, key: str, /, **values: object) -> None:
        self.notes.append(say(key, **values))

    @property
    def rows(self) -> int:
        return sum(sheet.rows for sheet in self.sheets)

    def lines(self, language: Language = "en") -> Iterator[str]:
        """Plain text, which holds words from the files."""
        for sheet in self.sheets:
            yield from sheet.lines(language)
        yield from (in_language(line, language) for line in self._conclusion())

    def _conclusion(self) -> Iterator[str]:
        for kind, count in self.retired.items():
            yield say("retired", count=count, kind=say(f"kinds.{kind}"))
        yield from self.notes
        if self.currency:
            yield say("currency", code=self.currency)
        yield say("dry_run" if self.dry_run else "imported", count=self.rows)


def some(names: Iterable[object], limit: int = 5) -> str:
    names = iter(names)
    shown = ", ".join(map(str, islice(names, limit)))
    others = sum(1 for _ in names)
    return say("and_more", shown=shown, count=others) if others else shown


def typed(word: str) -> str:
    """A word from a file, without what could not stand in an option between quotes."""
    return " ".join(re.sub(r'["“”`]', " ", word).split()).lstrip("-—–－")
