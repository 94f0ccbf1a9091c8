"""Tells a figure that a script worked out from one that was written into it.

The script is run again on altered rows. A figure that comes out the same every time owes nothing to them.
"""

import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta

from agent.abilities.scripts.sandbox import Records
from agent.crm.database import Cell, Result
from agent.loop.figures.mentions import read_figures

_NATURAL_BOUNDS = {0, 1, 100}
_LABELS = range(13)  # of the rows of a table: ranks, scores, months
_NUMBER = re.compile(r"\d[\d_]*(?:\.\d+)?(?:e\d{1,2})?")


def altered(tables: Mapping[str, Records]) -> Iterator[dict[str, Records]]:
    """With more rows, with fewer and with one, and other numbers and dates in each."""
    chance = random.Random(0)
    picks: list[Callable[[Records], Records]] = [
        lambda rows: rows + rows[::3],
        lambda rows: rows[::2],
        lambda rows: rows[-1:],
    ]
    for pick in picks:
        yield {name: [_other_row(row, chance) for row in pick(rows)] for name, rows in tables.items()}


def invented(code: str, table: Result, controls: Sequence[Result], inputs: Sequence[Result]) -> list[float]:
    """`controls` are the script's results for the altered rows, less those where it failed."""
    has_labels = len(table.rows) > 1
    written = {_rounded(float(number.replace("_", ""))) for number in _NUMBER.findall(code)}
    written |= {_rounded(figure.value) for figure in read_figures(code)}  # "$42,000", "1.2M"
    others = [dict(_by_column(control, has_labels)) for control in controls]
    fixed: set[float] = set()
    for column, figures in _by_column(table, has_labels):
        unmoved = figures.intersection(*(other.get(column, ()) for other in others))
        by_chance = has_labels and unmoved != figures  # in a long column, some values recur
        fixed |= unmoved & written if by_chance or not others else unmoved
    fixed -= _NATURAL_BOUNDS | (set(_LABELS) if has_labels else set())
    for result in inputs if fixed else ():
        fixed = fixed.difference(*(figures for _, figures in _by_column(result, has_labels=False)))
    return sorted(fixed)


def _by_column(table: Result, has_labels: bool) -> Iterator[tuple[str, set[float]]]:
    """Text that labels a row, as "30-60 days" does, is not a finding."""
    for position, column in enumerate(table.columns):
        figures: set[float] = set()
        for cell in (row[position] for row in table.rows):
            if isinstance(cell, int | float):
                figures.add(_rounded(cell))
            elif cell and not has_labels:
                figures.update(_rounded(figure.value) for figure in read_figures(cell))
        yield column, figures


def _rounded(value: float) -> float:
    return abs(float(f"{value:.5g}"))


def _other_row(row: Mapping[str, Cell], chance: random.Random) -> dict[str, Cell]:
    return {column: _other(column, cell, chance) for column, cell in row.items()}


def _other(column: str, cell: Cell, chance: random.Random) -> Cell:
    if cell in (None, 0, 1) or column == "id" or column.endswith("_id"):
        return cell  # flags and keys steer a script
    if isinstance(cell, int | float):
        return type(cell)(cell * chance.uniform(1.5, 2.5))
    with suppress(ValueError, OverflowError):
        if cell and cell[4:5] == "-":
            return f"{date.fromisoformat(cell[:10]) - timedelta(chance.randint(1, 500))}{cell[10:]}"
    return cell
