"""What an import did, would do, or has to be told first."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, NamedTuple

from agent.errors import InputRefused


class Undecided(InputRefused):
    """The file can be read in several ways, and one of `values` for `option` says which."""

    def __init__(self, message: object, option: str, values: Iterable[str]) -> None:
        super().__init__(str(message))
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
    rows: int = 0
    added: int = 0
    updated: int = 0
    changes: int = 0  # rows added to opportunity_changes
    stages: list[StageTotal] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def lines(self) -> Iterator[str]:
        changes = f", {self.changes:,} changes recorded" if self.changes else ""
        outcome = f"{self.added:,} new, {self.updated:,} updated{changes}"
        yield f"{self.name}: {self.rows:,} {self.kind} ({outcome})"
        yield from (f"  {header} → {field}" for header, field in self.columns.items())
        if self.ignored:
            yield f"  Not used: {some(self.ignored, 12)}"
        for stage, status, deals, amount in self.stages:
            worth = "" if amount is None else f" for {amount:,.2f}".removesuffix(".00")
            yield f"  {stage or 'No stage'} ({status}): {deals:,}{worth}"
        yield from (f"  {note}" for note in self.notes)


@dataclass
class ImportReport:
    dry_run: bool = False
    currency: str | None = None
    sheets: list[SheetReport] = field(default_factory=list)
    retired: dict[str, int] = field(default_factory=dict)  # by kind
    notes: list[str] = field(default_factory=list)
    merged: dict[str, str] = field(default_factory=dict)  # a person's dropped id -> the one they keep
    split: dict[str, list[str]] = field(default_factory=dict)  # a dropped id -> the namesakes it may mean
    repeated: bool = False  # this is the report of an earlier import with the same key

    @property
    def rows(self) -> int:
        return sum(sheet.rows for sheet in self.sheets)

    def lines(self) -> Iterator[str]:
        """Plain text, which holds words from the files."""
        for sheet in self.sheets:
            yield from sheet.lines()
        for kind, count in self.retired.items():
            yield f"Retired {count:,} {kind} that the export no longer has."
        yield from self.notes
        if self.currency:
            yield f"Amounts are in {self.currency}."
        yield "Dry run: nothing was changed." if self.dry_run else f"Imported {self.rows:,} records."


def some(names: Iterable[object], limit: int = 5) -> str:
    names = iter(names)
    shown = ", ".join(map(str, islice(names, limit)))
    others = sum(1 for _ in names)
    return f"{shown} and {others:,} more" if others else shown
