"""What became of each case, and the sums over a run."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Self, get_args

from agent.conversation.events import Citation, Step
from agent.crm.database import Cell, Result

Cause = Literal["routing", "tool not called", "SQL", "retrieval", "generation"]
CAUSES: tuple[Cause, ...] = get_args(Cause)  # in the order of a turn

Verdict = Literal["right", "wrong", "not answered", "error"]

_KEPT_ROWS = 50


@dataclass(frozen=True)
class Miss:
    cause: Cause
    check: str  # the key of the expectation, or "leak", or "answer"
    detail: str


@dataclass(frozen=True)
class Rows:
    sql: str
    columns: tuple[str, ...]
    first: tuple[tuple[Cell, ...], ...]
    count: int

    @classmethod
    def of(cls, result: Result) -> Self:
        return cls(result.sql, result.columns, result.rows[:_KEPT_ROWS], len(result.rows))


@dataclass(frozen=True)
class PlayedTurn:
    """One turn of a case."""

    ask: str
    answer: str
    answered_by: str
    misses: tuple[Miss, ...]
    unverified: int
    seconds: float
    steps: tuple[Step, ...]
    gold: tuple[Rows, ...]
    given: tuple[Rows, ...]
    passages: tuple[Citation, ...]


@dataclass(frozen=True)
class Outcome:
    id: str
    kind: str
    language: str
    person: str
    where: str
    digest: str  # of the case as it was written
    model: str | None
    verdict: Verdict
    cause: Cause | None = None
    why: str = ""
    turns: tuple[PlayedTurn, ...] = ()

    @property
    def failed(self) -> bool:
        return self.verdict in ("wrong", "error")


@dataclass(frozen=True)
class Tally:
    cases: int
    right: int
    wrong: int
    not_answered: int
    errors: int
    accuracy: float  # right ÷ cases
    leaks: int
    unverified: int
    model_calls: int
    tokens_in: int
    tokens_out: int
    seconds: float

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> Self:
        verdicts = Counter(each.verdict for each in outcomes)
        turns = [turn for each in outcomes for turn in each.turns]
        steps = [step for turn in turns for step in turn.steps]
        return cls(
            cases=len(outcomes),
            right=verdicts["right"],
            wrong=verdicts["wrong"],
            not_answered=verdicts["not answered"],
            errors=verdicts["error"],
            accuracy=verdicts["right"] / (len(outcomes) or 1),
            leaks=sum(any(miss.check == "leak" for miss in turn.misses) for turn in turns),
            unverified=sum(turn.unverified for turn in turns),
            model_calls=sum(step.kind == "model" for step in steps),
            tokens_in=sum(step.tokens_in for step in steps),
            tokens_out=sum(step.tokens_out for step in steps),
            seconds=round(sum(turn.seconds for turn in turns), 3),
        )


@dataclass(frozen=True)
class Comparison:
    """With an earlier run, by the ids of the cases that both have."""

    compared: int
    regressions: tuple[str, ...]
    improvements: tuple[str, ...]

    @classmethod
    def of(cls, earlier: Sequence[Outcome], outcomes: Sequence[Outcome]) -> Self:
        before = {each.id: _standing(each) for each in earlier}
        moves = {each.id: _standing(each) - before[each.id] for each in outcomes if each.id in before}
        worse, better = (tuple(case for case, move in moves.items() if move * way > 0) for way in (-1, 1))
        return cls(len(moves), worse, better)


@dataclass(frozen=True)
class Report:
    model: str | None
    left_out: int  # drafts, and cases that need a model when there is none
    to_do: int  # not yet run, because the run was cut short
    total: Tally
    by_kind: dict[str, Tally]
    by_language: dict[str, Tally]
    causes: dict[Cause, int]
    against: Comparison | None
    cases: tuple[Outcome, ...]

    @classmethod
    def of(
        cls,
        outcomes: Sequence[Outcome],
        model: str | None,
        earlier: "Report | None" = None,
        *,
        left_out: int = 0,
        to_do: int = 0,
    ) -> Self:
        return cls(
            model,
            left_out,
            to_do,
            Tally.of(outcomes),
            _tallies(outcomes, lambda each: each.kind),
            _tallies(outcomes, lambda each: each.language),
            {cause: sum(each.cause == cause for each in outcomes) for cause in CAUSES},
            Comparison.of(earlier.cases, outcomes) if earlier else None,
            tuple(outcomes),
        )

    @property
    def passes(self) -> bool:
        """Against an earlier run, a case that was wrong then may still be. A leak never may."""
        worse = self.against.regressions if self.against else self.total.wrong
        return not (worse or self.to_do or self.total.errors or self.total.leaks)


def _tallies(outcomes: Sequence[Outcome], label: Callable[[Outcome], str]) -> dict[str, Tally]:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[label(outcome)].append(outcome)
    return {name: Tally.of(group) for name, group in sorted(groups.items())}


def _standing(outcome: Outcome) -> int:
    return {"right": 2, "not answered": 1}.get(outcome.verdict, 0)
