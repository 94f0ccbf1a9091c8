"""Prose that is set in columns is read down each. A table with no rules is still read across."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Any

Line = dict[str, Any]  # as pdfplumber gives it

_LEAST_LINES = 4
_LEAST_WIDTH = 10  # in ems
_FULL = 0.75  # of its column's width. Prose wraps, so most of its lines are; a table's cells are not
_LIKELIEST = 6


def in_reading_order(area: Any) -> Iterator[tuple[float, Line]]:
    """Each line, with the height at which it begins, or else the columns that it is in."""
    lines = area.extract_text_lines(x_tolerance_ratio=0.15)
    if not (found := next(_columns(lines), None)):
        yield from ((line["top"], line) for line in lines)
        return
    gutter, top, bottom = found
    band = area.filter(lambda each: top <= each["top"] < bottom)
    yield from in_reading_order(area.filter(lambda each: each["top"] < top))
    for side in (
        band.filter(lambda each: each["x0"] < gutter),
        band.filter(lambda each: each["x0"] >= gutter),
    ):
        yield from ((top, line) for _, line in in_reading_order(side))
    yield from in_reading_order(area.filter(lambda each: each["top"] >= bottom))


def _columns(lines: list[Line]) -> Iterator[tuple[float, float, float]]:
    """Where a gutter has prose on both sides: across the page, and from what height to what."""
    starts = Counter(round(character["x0"]) for line in lines for character in _after_gaps(line))
    for gutter in sorted(start - 2 for start, _ in starts.most_common(_LIKELIEST)):
        marked = ((_crosses(line, gutter), line) for line in lines)
        for is_crossed, run in groupby(marked, lambda each: each[0]):
            band = [line for _, line in run]
            if not is_crossed and _is_prose(band, 0, gutter) and _is_prose(band, gutter, float("inf")):
                yield gutter, min(line["top"] for line in band), max(line["bottom"] for line in band)


def _after_gaps(line: Line) -> list[Any]:
    pairs = pairwise(line["chars"])
    return [line["chars"][0], *(second for first, second in pairs if _is_gap(first, second))]


def _is_gap(first: Any, second: Any) -> bool:
    return bool(second["x0"] - first["x1"] > 0.8 * second["size"])


def _crosses(line: Line, gutter: float) -> bool:
    return any(
        one["x0"] < gutter <= two["x0"] and not _is_gap(one, two) for one, two in pairwise(line["chars"])
    )


def _is_prose(band: list[Line], left: float, right: float) -> bool:
    """Of each line between the two, it measures what comes before any further gap."""
    widths = []
    for line in band:
        if inside := [each for each in line["chars"] if left <= each["x0"] < right]:
            end = next((one for one, two in pairwise(inside) if _is_gap(one, two)), inside[-1])
            widths.append((end["x1"] - inside[0]["x0"]) / max(end["size"], 1))
    full = [width for width in widths if width >= max(_LEAST_WIDTH, _FULL * max(widths))]
    return len(full) >= max(_LEAST_LINES, 0.6 * len(widths))
