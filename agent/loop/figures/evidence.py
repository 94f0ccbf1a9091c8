"""The numbers that an answer may quote: those the model was shown, and simple sums and ratios of them.

Allowing every sum and ratio of a table would allow nearly any figure. So a sentence may do arithmetic
only on whole columns, on the rows that it names, and on figures that the answer itself gives.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import accumulate, combinations

from agent.conversation.events import Citation
from agent.crm.database import Cell, Result
from agent.loop.figures.mentions import Figure, read_figures, spelt_numbers

_FEW = 6  # so few numbers may be combined in every pair
_RATE = re.compile(r"rate|pct|percent|share|ratio|growth|change|attainment|%|率|比|幅", re.IGNORECASE)
_CONSTANT = re.compile(r"(?:SELECT|,)\s+-?(\d+(?:\.\d+)?)\s*(?=AS\b|,|FROM\b)")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_LEADERS = re.compile(r"\b(top|first|largest|biggest|best)\b|前|最大", re.IGNORECASE)
_MEAN = re.compile(r"average|mean|\bper\b|each|均", re.IGNORECASE)
_IN_DOUBT = re.compile(
    r"[?？]\W*$|\b(no such|(can't|cannot|couldn't|could not) find)\b|没有?(找|查)到|[查找]不到", re.I
)

Row = Sequence[Cell]


@dataclass
class _Numbers:
    amounts: set[float] = field(default_factory=set)
    percents: set[float] = field(default_factory=set)
    days: set[float] = field(default_factory=set)

    def combine(self, values: Iterable[float]) -> None:
        few = list(values)
        for first, second in combinations(few if len(few) <= _FEW else (), 2):
            self.amounts |= {first + second, first - second}
            for part, other in ((first, second), (second, first)):
                self.share([part, part - other], other)
                self.share([part], part + other)

    def share(self, parts: Iterable[float], whole: float) -> None:
        if whole:
            self.percents.update(100 * part / whole for part in parts)

    def supports(self, figure: Figure) -> bool:
        candidates: Iterable[float] = {
            "amount": self.amounts,
            "percent": self.percents,
            "times": (*self.amounts, *(percent / 100 for percent in self.percents)),
            "days": (*self.amounts, *self.days),
        }[figure.kind]
        return any(map(figure.matches, candidates))


@dataclass
class _Shown:
    """A result, and the rows of it that the model saw."""

    result: Result
    seen: Sequence[Row]

    def numbers(self, sentence: str, today: date) -> _Numbers:
        numbers, named = _Numbers(), self._named_in(sentence)
        numbers.amounts.add(len(self.result.rows))
        conditions = self.result.sql.partition("FROM")[2]
        numbers.amounts.update(figure.value for figure in read_figures(conditions))  # "deals over 5,000"
        self._add_cells(numbers, today)
        totals = [self._add_column(numbers, index, sentence, named) for index in self._numeric_columns()]
        if not named or len(self.result.rows) == 1:
            numbers.combine(totals)
        for row in (rows[0] for rows in named if len(rows) == 1):
            values = _numbers_in(row)
            numbers.combine(values)
            if _MEAN.search(sentence):
                numbers.amounts.update(a / b for a in values for b in values if b)
        for rows in named:
            numbers.amounts.add(len(rows))
            numbers.share([len(rows)], len(self.result.rows))
        return numbers

    def _add_cells(self, numbers: _Numbers, today: date) -> None:
        constants = set(map(float, _CONSTANT.findall(self.result.sql)))  # SELECT 42
        for row in self.seen:
            days = [today]
            for column, cell in zip(self.result.columns, row, strict=True):
                if isinstance(cell, str):
                    for figure in read_figures(cell):
                        (numbers.percents if figure.kind == "percent" else numbers.amounts).add(figure.value)
                    days += _days_in(cell)
                elif cell is not None and abs(cell) not in constants:
                    numbers.amounts.add(cell)
                    if _RATE.search(column) or cell != int(cell):
                        numbers.percents |= {cell, 100 * cell}
            numbers.days.update((first - second).days for first, second in combinations(days[:_FEW], 2))
        numbers.amounts.update(len(set(cells)) for cells in zip(*self.result.rows, strict=True))

    def _add_column(self, numbers: _Numbers, index: int, sentence: str, named: list[list[Row]]) -> float:
        values = _numbers_in(row[index] for row in self.result.rows)
        total = sum(values)
        parts = [sum(_numbers_in(row[index] for row in rows)) for rows in named]
        numbers.combine(parts)
        if len(parts) > 1:
            parts.append(sum(parts))
        if _LEADERS.search(sentence):
            parts += accumulate(values[:5])
        if _MEAN.search(sentence):
            numbers.amounts.add(total / len(values))
        if len(values) > 1:  # a lone cell counts, or does not, as a cell
            numbers.amounts.update([total, *parts, *(total - part for part in parts)])
            numbers.share(parts, total)
        return total

    def _numeric_columns(self) -> list[int]:
        rows = self.result.rows
        return [n for n in range(len(self.result.columns)) if any(_numbers_in([row[n]]) for row in rows)]

    def _named_in(self, sentence: str) -> list[list[Row]]:
        """For each label that the sentence uses, its rows. Two rows need no naming: "up 12%"."""
        if len(self.result.rows) <= 2:
            return [[row] for row in self.result.rows]
        labels = {(n, cell) for row in self.seen for n, cell in enumerate(row) if isinstance(cell, str)}
        used = {(n, label) for n, label in labels if _is_named(label, sentence)}
        groups: dict[tuple[int, Cell], list[Row]] = defaultdict(list)
        for row in self.result.rows if used else ():
            for key in used.intersection(enumerate(row)):
                groups[key].append(row)
        return list({tuple(map(id, rows)): rows for rows in groups.values()}.values())


@dataclass
class _Quoted:
    """A passage, whose figures may be repeated as they stand."""

    citation: Citation

    def numbers(self, sentence: str, today: date) -> _Numbers:
        numbers = _Numbers(amounts=set(spelt_numbers(self.citation.quote)))
        for figure in read_figures(self.citation.quote):
            (numbers.percents if figure.kind == "percent" else numbers.amounts).add(figure.value)
        return numbers


class Evidence:
    def __init__(
        self, question: str, today: date, earlier: Sequence[Result] = (), cited: Sequence[Citation] = ()
    ) -> None:
        """`earlier` and `cited` are the sources of the thread's last answers, which may be quoted again."""
        self.dictated = False  # set by a tool that works from the asker's own words, figures included
        self._asked = [figure.value for figure in read_figures(question)]
        self._question = question
        self._today = today
        self._shown: list[_Shown] = []
        self._earlier = [_Shown(result, result.rows) for result in earlier if result.tables]
        self._quoted: list[_Quoted] = []
        self._quoted_earlier = list(map(_Quoted, cited))

    @property
    def results(self) -> list[Result]:
        return [shown.result for shown in self._shown]

    def add(self, result: Result, seen: Sequence[Row]) -> None:
        if result.tables:
            self._shown.append(_Shown(result, seen))

    def add_citation(self, citation: Citation) -> None:
        self._quoted.append(_Quoted(citation))

    def unverified(self, text: str) -> list[Figure]:
        found = dict(self._trace(text))
        passed = [figure for figure, source in found.items() if source]
        failed = []
        for figure in (figure for figure, source in found.items() if not source):
            beside = [each for each in passed if each.sentence == figure.sentence]
            between = _Numbers()
            operands = beside if beside or figure.kind == "percent" else passed
            between.combine({*(each.value for each in operands), *self._asked})
            # The asker's own figure may be set against one of ours, but not simply agreed to.
            theirs = any(map(figure.matches, self._asked))
            repeated = theirs and (beside or self.dictated)
            harmless = (theirs or figure.text in self._question) and self._asserts_nothing(figure)
            if not (between.supports(figure) or repeated or harmless):
                failed.append(figure)
        return failed

    def _asserts_nothing(self, figure: Figure) -> bool:
        """It is asked about, denied, not known, or part of a name that the asker used: "Gale Ultra 9000"."""
        names = re.findall(rf"(?<=\w )[A-Z]\w+ {re.escape(figure.text)}", figure.sentence)
        denied = re.search(rf"(\bnot |不是|并非|而非) ?{re.escape(figure.text)}", figure.sentence)
        return bool(denied or _IN_DOUBT.search(figure.sentence)) or any(
            name in self._question for name in names
        )

    def earlier_sources(self, text: str) -> list[Result]:
        """The earlier results that this text takes figures from."""
        used = [source for _, source in self._trace(text)]
        return [shown.result for shown in self._earlier if any(shown is source for source in used)]

    def quoted_sources(self, text: str) -> list[Citation]:
        """The passages that this text takes figures from."""
        return [source.citation for _, source in self._trace(text) if isinstance(source, _Quoted)]

    def _trace(self, text: str) -> Iterator[tuple[Figure, _Shown | _Quoted | None]]:
        sources: list[_Shown | _Quoted] = [*self._shown, *self._quoted, *self._earlier, *self._quoted_earlier]
        known: dict[tuple[int, str], _Numbers] = {}

        def supports(position: int, figure: Figure) -> bool:
            if (position, figure.sentence) not in known:
                known[position, figure.sentence] = sources[position].numbers(figure.sentence, self._today)
            return known[position, figure.sentence].supports(figure)

        for figure in read_figures(text):
            yield figure, next((each for n, each in enumerate(sources) if supports(n, figure)), None)


def mark(text: str, figures: Iterable[Figure], label: str) -> str:
    for figure in sorted(figures, key=lambda figure: -figure.end):
        text = text[: figure.end] + label + text[figure.end :]
    return text


def _numbers_in(cells: Iterable[Cell]) -> list[float]:
    return [cell for cell in cells if isinstance(cell, int | float)]


def _days_in(text: str) -> Iterator[date]:
    for day in _DAY.findall(text):
        with suppress(ValueError):
            yield date.fromisoformat(day)


def _is_named(label: str, sentence: str) -> bool:
    """People shorten a name to its first word, or to a few of its Chinese characters."""
    first = label.split()[0] if label.strip() and len(label) <= 80 else ""
    if first.isascii():
        return bool(first) and bool(
            re.search(rf"(?<![a-z]){re.escape(first)}(?![a-z])", sentence, re.IGNORECASE)
        )
    return any(first[start : start + 2] in sentence for start in range(min(max(len(first) - 1, 1), 3)))
