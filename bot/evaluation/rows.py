"""Whether a result has the gold rows, however its query was written."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from agent.crm.database import Cell, Result
from agent.loop.figures.mentions import MAX_ROUNDING, read_figures

Column = Sequence[Cell]
Row = Sequence[Cell]

_LARGEST_SHARE = 10  # attainment and growth go past 100%


def has_rows(given: Result, gold: Result, *, ordered: bool = False) -> bool:
    """Extra columns are dropped. The names and the order of columns are free."""
    if given.truncated or len(given.rows) != len(gold.rows):
        return False
    wanted, offered = (list(zip(*each.rows, strict=True)) for each in (gold, given))

    def extends(chosen: dict[int, Column]) -> bool:
        so_far = [row[: len(chosen)] for row in gold.rows]
        if chosen and not _same_rows(list(zip(*chosen.values(), strict=True)), so_far, ordered):
            return False
        return len(chosen) == len(wanted) or any(
            extends(chosen | {number: reading})
            for number, column in enumerate(offered)
            if number not in chosen
            for reading in _readings(column, wanted[len(chosen)])
        )

    return extends({})


def states(text: str, value: Cell) -> bool:
    if not isinstance(value, int | float):
        return value is not None and str(value).casefold() in text.casefold()
    return any(
        figure.matches(value)
        or (figure.kind == "percent" and _are_shares([value]) and figure.matches(value * 100))
        for figure in read_figures(text)
    )


def _readings(column: Column, gold: Column) -> Iterator[Column]:
    yield column
    for shares, factor in ((column, 100), (gold, 0.01)):
        if _are_shares(shares):
            yield [round(each * factor, 10) if isinstance(each, int | float) else each for each in column]


def _are_shares(column: Column) -> bool:
    return all(each is None or (isinstance(each, float) and abs(each) <= _LARGEST_SHARE) for each in column)


def _same_rows(given: Sequence[Row], gold: Sequence[Row], ordered: bool) -> bool:
    if ordered:
        return all(map(_same_row, given, gold))
    left = sorted(given, key=_rank)  # sorted alike, a row's match is nearly always the first that is left
    for row in sorted(gold, key=_rank):
        match = next((number for number, each in enumerate(left) if _same_row(each, row)), None)
        if match is None:
            return False
        del left[match]
    return True


def _rank(row: Row) -> list[tuple[str, float]]:
    return [(cell.casefold(), 0) if isinstance(cell, str) else ("", cell or 0) for cell in row]


def _same_row(given: Row, gold: Row) -> bool:
    return all(map(_same_cell, given, gold))


def _same_cell(given: Cell, gold: Cell) -> bool:
    if isinstance(given, str) or isinstance(gold, str):
        return str(given).strip().casefold() == str(gold).strip().casefold()
    one, other = given or 0, gold or 0  # the sum of nothing is NULL
    rounding = 0.5 * 10.0 ** -min(_decimals(one), _decimals(other), 6)
    return abs(one - other) <= min(rounding, MAX_ROUNDING * max(abs(one), abs(other))) + 1e-9


def _decimals(number: float) -> int:
    exponent = Decimal(str(float(number))).normalize().as_tuple().exponent
    return max(-exponent, 0) if isinstance(exponent, int) else 0
