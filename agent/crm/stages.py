"""A company's stages in the order of its funnel, which few exports or databases state."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import permutations
from pathlib import Path
from statistics import median

from agent.core.errors import QueryRefused
from agent.crm.database import Cell, Result
from agent.crm.lookup import Lookup
from agent.text.language import read_yaml
from agent.text.numerals import value_of

Step = tuple[str, str]  # one stage comes before another

_HABIT = 3  # more moves one way than the other; fewer may be deals that fell back
_NUMBERED = re.compile(
    r"\W*(?:stage|phase|step|[a-z]|阶段|第)?\W*(\d+(?:\.\d+)?|[一二三四五六七八九])(?![\d.]* ?%)"
)
_LETTERED = re.compile(r"\W*([a-z]) ?[-.):、类级]")
_PERCENT = re.compile(r"(\d+) ?%")


@dataclass(frozen=True)
class Funnel:
    """The stages that deals in one Scope are at."""

    open: tuple[str, ...] = ()
    won: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()

    @property
    def stages(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.open, *self.won, *self.lost)))

    def place(self, stage: Cell) -> int:
        """A key to sort by. What is no stage comes last."""
        stages = self.stages
        return stages.index(str(stage)) if str(stage) in stages else len(stages)

    def in_order(self, result: Result, column: str = "stage") -> Result:
        at = result.columns.index(column)
        return replace(result, rows=tuple(sorted(result.rows, key=lambda row: self.place(row[at]))))


def read_funnel(lookup: Lookup) -> Funnel:
    """Firm evidence overrules weak: the CRM, the catalog, numbers in names, chances, history, usual names."""
    if not lookup.has("opportunities", "stage"):
        return Funnel()
    statuses, chances = _in_use(lookup)
    moves = _moves(lookup)
    names = sorted(
        {*(name for each in statuses.values() for name in each), *(name for move in moves for name in move)}
    )
    plain = {name: unicodedata.normalize("NFKC", name).casefold() for name in names}
    ahead = [(moves[a, b] - moves[b, a], (a, b)) for (a, b), _ in moves.most_common()]
    order = _ordered(
        names,
        [
            *_rising({stage.name: place for place, stage in enumerate(lookup.crm.stages(lookup.scope.org))}),
            *_rising(_declared(lookup)),
            *_rising({name: _number(plain[name]) for name in names}),
            *_rising({name: _percent(plain[name]) for name in names}),
            *_rising(chances),
            *(step for margin, step in ahead if margin >= _HABIT),
            *_rising({name: usual_place(plain[name]) for name in names}),
            *(step for margin, step in ahead if margin > 0),
        ],
    )
    return Funnel(
        *(tuple(name for name in order if name in statuses[each]) for each in ("open", "won", "lost"))
    )


def _in_use(lookup: Lookup) -> tuple[dict[str, set[str]], dict[str, float | None]]:
    """The stages of each status, and the usual probability of an open deal at each."""
    columns = [each for each in ("stage", "status", "probability") if lookup.has("opportunities", each)]
    statuses: dict[str, set[str]] = defaultdict(set)
    chances: dict[str, list[float]] = defaultdict(list)
    listed = ", ".join(columns)
    for row in _rows(lookup, f"SELECT {listed}, COUNT(*) AS deals FROM opportunities GROUP BY {listed}"):
        if row["stage"] not in (None, ""):
            stage, status = str(row["stage"]), str(row.get("status") or "open")
            statuses[status].add(stage)
            if status == "open" and isinstance(chance := row.get("probability"), int | float):
                chances[stage] += [chance] * int(row["deals"] or 0)
    return statuses, {stage: median(each) for stage, each in sorted(chances.items())}


def _moves(lookup: Lookup) -> Counter[Step]:
    if not lookup.has("opportunity_changes", "field", "old_value", "new_value"):
        return Counter()
    rows = _rows(
        lookup,
        """SELECT old_value, new_value, COUNT(*) AS moves FROM opportunity_changes
        WHERE field = 'stage' AND old_value <> new_value GROUP BY old_value, new_value ORDER BY 1, 2""",
    )
    return Counter({(str(row["old_value"]), str(row["new_value"])): int(row["moves"] or 0) for row in rows})


def _rows(lookup: Lookup, sql: str) -> list[dict[str, Cell]]:
    try:
        return lookup.rows(sql)
    except QueryRefused:  # too slow; an answer is better in any order than not given
        return []


def _declared(lookup: Lookup) -> dict[str, float | None]:
    """A list in the order of the alphabet says nothing of the funnel."""
    values = lookup.crm.catalog.tables["opportunities"].columns["stage"].values
    is_alphabetical = len(values) > 2 and list(values) == sorted(values, key=str.casefold)
    return {} if is_alphabetical else {stage: place for place, stage in enumerate(values)}


def _number(name: str) -> float | None:
    if found := _NUMBERED.match(name):
        return float(found[1]) if found[1][0].isdecimal() else value_of(found[1])
    return ord(found[1]) if (found := _LETTERED.match(name)) else None


def _percent(name: str) -> float | None:
    return float(found[1]) if (found := _PERCENT.search(name)) else None


@lru_cache(maxsize=1024)
def usual_place(name: str) -> float | None:
    found = (
        (len(word), place)
        for place, words in enumerate(read_yaml(Path(__file__).with_name("stages.yml")))
        for word in words
        if re.search(rf"(?<![a-z]){word}" if word.isascii() else word, name)
    )
    return max(found, default=(0, None))[1]


def _rising(measures: Mapping[str, float | None]) -> Iterator[Step]:
    known = {name: measure for name, measure in measures.items() if measure is not None}
    return ((a, b) for a, b in permutations(known, 2) if known[a] < known[b])


def _ordered(names: Sequence[str], steps: Iterable[Step]) -> list[str]:
    """By each step that does not contradict those before it. A stage that none mentions comes last."""
    before: dict[str, set[str]] = {name: set() for name in names}
    for first, second in steps:
        if {first, second} <= before.keys() and second not in before[first] and first not in before[second]:
            for name, earlier in before.items():
                if name == second or second in earlier:
                    earlier |= before[first] | {first}
    placed = {name for name in names if before[name]}.union(*before.values())
    return sorted(names, key=lambda name: (name not in placed, len(before[name])))
