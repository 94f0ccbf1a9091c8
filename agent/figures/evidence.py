"""The numbers that an answer may quote: those the model was shown, and simple sums and ratios of them.

Allowing every sum and ratio of a large result would allow any figure at all, so the arithmetic is
that of a reader of the table: down a column, along a row, and between figures that the answer gives.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, combinations, pairwise

from agent.crm.database import Cell, Result
from agent.figures.reading import Figure, read_figures

_FEW = 8  # among so few numbers, any two may be combined


@dataclass
class _Numbers:
    amounts: set[float] = field(default_factory=set)
    ratios: set[float] = field(default_factory=set)
    stated: set[float] = field(default_factory=set)  # as they stand in a cell, so perhaps a percentage

    def combine(self, pairs: Iterable[tuple[float, float]]) -> None:
        for first, second in pairs:
            self.amounts |= {first + second, first - second}
            for part, other in ((first, second), (second, first)):
                self.share([part, part - other], other)
                self.share([part], part + other)

    def share(self, parts: Iterable[float], whole: float) -> None:
        if whole:
            self.ratios.update(part / whole for part in parts)

    def supports(self, figure: Figure) -> bool:
        if figure.kind == "percent":
            fractions = (*self.ratios, *(value for value in self.stated if abs(value) <= 1))
            return any(map(figure.matches, (*self.stated, *(100 * each for each in fractions))))
        derived = self.ratios if figure.kind == "times" else self.amounts
        return any(map(figure.matches, (*self.stated, *derived)))


class Evidence:
    def __init__(self, question: str, earlier: Sequence[Result] = ()) -> None:
        """`earlier` is what the thread's last answers showed, which a follow-up may quote again."""
        self._numbers = _Numbers(stated={figure.value for figure in read_figures(question)})
        self._cells: set[float] = set()
        self._earlier = earlier

    def add(self, result: Result, seen: Sequence[Sequence[Cell]]) -> None:
        """`seen` are the rows that the model was shown."""
        if not result.tables:
            return  # SELECT 42 proves nothing
        numbers = self._numbers
        numbers.amounts.add(len(result.rows))
        conditions = result.sql.partition("FROM")[2]
        numbers.stated.update(figure.value for figure in read_figures(conditions))  # "deals over 5,000"
        for row in seen:
            values = _numbers_in(row)
            self._cells.update(values)
            numbers.stated.update(values)
            numbers.stated.update(
                f.value for cell in row if isinstance(cell, str) for f in read_figures(cell)
            )
            numbers.combine(combinations(values[:_FEW], 2))
            numbers.amounts.update(a / b for a, b in combinations(values[:_FEW], 2) if b)
            numbers.amounts.update(b / a for a, b in combinations(values[:_FEW], 2) if a)
        for index in range(len(result.columns)):
            self._add_column([row[index] for row in result.rows], _numbers_in(row[index] for row in seen))

    def _add_column(self, cells: list[Cell], seen: list[float]) -> None:
        numbers = self._numbers
        if values := _numbers_in(cells):
            leading = list(accumulate(values[:5]))  # "the top three make up…"
            numbers.amounts.update([sum(values), sum(values) / len(values), *leading])
            numbers.share([*seen, *leading], sum(values))
            numbers.combine(pairwise(seen) if len(seen) <= 2 * _FEW else ())
        else:
            counts = Counter(cells)
            numbers.amounts.update([len(counts), *counts.values()])

    def unverified(self, text: str) -> list[Figure]:
        figures = list(read_figures(text))
        failed = self._unsupported(figures)
        for _, explained in self._recalled(failed):
            failed = [figure for figure in failed if figure not in explained]
        quoted = {f.value for f in figures if f not in failed and f.kind == "amount"}
        between = _Numbers()
        between.combine(combinations(quoted, 2) if len(quoted) <= _FEW else ())
        return [figure for figure in failed if not between.supports(figure)]

    def earlier_sources(self, text: str) -> list[Result]:
        """The earlier results that this text takes figures from."""
        return [result for result, _ in self._recalled(self._unsupported(read_figures(text)))]

    def _unsupported(self, figures: Iterable[Figure]) -> list[Figure]:
        across = _Numbers()
        across.combine(combinations(self._cells, 2) if len(self._cells) <= _FEW else ())
        return [
            figure for figure in figures if not (self._numbers.supports(figure) or across.supports(figure))
        ]

    def _recalled(self, figures: list[Figure]) -> Iterator[tuple[Result, list[Figure]]]:
        for result in self._earlier if figures else ():
            alone = Evidence("")
            alone.add(result, result.rows)
            if explained := [figure for figure in figures if alone._numbers.supports(figure)]:
                figures = [figure for figure in figures if figure not in explained]
                yield result, explained


def _numbers_in(cells: Iterable[Cell]) -> list[float]:
    return [cell for cell in cells if isinstance(cell, int | float)]


def mark(text: str, figures: Iterable[Figure], label: str) -> str:
    for figure in sorted(figures, key=lambda figure: -figure.end):
        text = text[: figure.end] + label + text[figure.end :]
    return text
