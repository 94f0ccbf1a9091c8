"""The chart that suits a table, chosen with no model."""

import json
import re
from collections import Counter
from dataclasses import replace

from agent.conversation.artifact import Artifact
from agent.conversation.events import Listing
from agent.crm.database import Cell

MOST_BARS = 15
MOST_PERIODS = 36

_PERIOD = re.compile(r"(FY|Q[1-4] )? ?(19|20)\d\d(-\d\d(-\d\d)?|[ -]?Q[1-4])?")
_QUARTER = re.compile("Q[1-4]")
_NOT_A_MEASURE = re.compile(r"(^|_)(id|place|year)$|年份?$")


def suited_chart(blank: Artifact, listing: Listing) -> Artifact | None:
    """Its first labels, against its rate, or else its money, or else its first figure."""
    result, formats = listing.result, listing.formats
    visible = [name for name in result.columns if formats.get(name) != "hidden"]
    cells = {name: [row[n] for row in result.rows] for n, name in enumerate(result.columns)}
    labels = [name for name in visible if _has(cells[name], str) or _is_time(cells[name], name)]
    figures = [name for name in visible if name not in labels and _has(cells[name], int, float)]
    measures = [name for name in figures if not _NOT_A_MEASURE.search(name) and formats.get(name) != "truth"]
    if not (labels and measures):
        return None
    label = labels[0]
    measure = min(measures, key=lambda name: {"percent": 0, "money": 1}.get(formats.get(name, ""), 2))
    over_time = _is_time(cells[label], label)
    if over_time and labels[1:] and all(_QUARTER.fullmatch(str(cell)) for cell in cells[labels[1]]):
        cells[label] = [f"{year} {part}" for year, part in zip(cells[label], cells[labels[1]], strict=True)]
    elif labels[1:] and len(set(cells[label])) < len(result.rows):
        return None  # it is broken down two ways, which one row of bars would misstate
    rows = tuple(zip(_distinct(cells[label]), cells[measure], strict=True))
    most = MOST_PERIODS if over_time else MOST_BARS
    cut = result.truncated or len(rows) > most
    pairs = replace(result, columns=(label, measure), rows=rows[:most], truncated=cut)
    names = {"field": label, "type": "ordinal" if over_time else "nominal"}
    unit = {"format": formats[measure]} if measure in formats else {}
    values = {"field": measure, "type": "quantitative", **unit}
    spec = {
        "mark": "line" if over_time and formats.get(measure) == "percent" else "bar",
        "encoding": {"x": names, "y": values} if over_time else {"y": names, "x": values},
    }
    content = json.dumps(spec, ensure_ascii=False)
    title = blank.title or listing.headings.get(measure, measure)
    return replace(
        blank, title=title, content=content, sources={blank.id: pairs}, labels={blank.id: listing.labels}
    )


def _has(cells: list[Cell], *kinds: type) -> bool:
    return any(isinstance(cell, kinds) for cell in cells)


def _is_time(cells: list[Cell], column: str) -> bool:
    is_labelled = _has(cells, str) or _NOT_A_MEASURE.search(column)
    return bool(is_labelled) and all(_PERIOD.fullmatch(str(cell)) for cell in cells if cell is not None)


def _distinct(labels: list[Cell]) -> list[str]:
    """Two customers of one name are two bars."""
    seen: Counter[str] = Counter()
    distinct = []
    for label in ("–" if each is None else str(each) for each in labels):
        seen[label] += 1
        distinct.append(label if seen[label] == 1 else f"({seen[label]}) {label}")
    return distinct
