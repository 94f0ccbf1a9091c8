"""Replays past days, and holds what risk said then against what happened."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby

from agent.core.errors import InputRefused
from agent.core.scope import Scope
from agent.crm.reader import Crm
from agent.risk.forecast import forecast, won_by_owner
from agent.risk.scores import DealRisk, Scoring
from agent.risk.settings import RiskSettings
from agent.risk.source import Source, to_day

_DAYS_TO_LEARN = 60
_DAYS_TO_TELL = 90
_MOST_DAYS = 6


@dataclass(frozen=True)
class Ranking:
    """Four AUCs: 0.5 is chance, and 1 puts every deal that was not won first. None if all ended alike."""

    deals: int
    not_won: int
    still_open: int  # these count as not won
    by_score: float | None
    by_priority: float | None
    by_age: float | None
    by_amount: float | None


@dataclass(frozen=True)
class Replay:
    day: date
    all_deals: Ranking  # a dead deal has the highest score and the lowest priority
    live_deals: Ranking
    forecast: float
    actual: float | None  # won in the whole quarter, if the data reaches its end
    forecast_error: float | None  # as a share of the actual


@dataclass(frozen=True)
class Backtest:
    """`dataclasses.asdict` gives plain numbers and dates."""

    data_ends_on: date
    replays: tuple[Replay, ...]


def backtest(
    crm: Crm,
    scope: Scope,
    days: Sequence[date] | None,
    settings: RiskSettings,
    fiscal_year_starts: int = 1,
    *,
    today: date | None = None,
) -> Backtest:
    """With no days, the first of each of the last six months that have history before and outcomes after."""
    present = Source(crm, scope, today or date.max - timedelta(1))
    if not present.has("opportunities", "id", "status", "amount", "opened_on", "closed_on"):
        raise InputRefused(
            "A backtest needs opportunities with an amount, opened_on and closed_on. Add them to crm.yml."
        )
    rows = present.read("SELECT o.id, o.status, o.closed_on FROM opportunities o")
    outcomes = {str(deal_id): str(status) for deal_id, status, _ in rows}
    known_until = min(present.day, present.refreshed_on or date.max)
    closings = [
        day for _, status, cell in rows if status != "open" and (day := to_day(cell)) and day <= known_until
    ]
    if not closings:
        raise InputRefused(
            "No deal has closed yet, so there is nothing to test against. Import closed deals too."
        )
    first, last = min(closings), max(closings)

    replays = []
    for day in sorted(set(days or _default_days(first, last))):
        if day >= last:
            raise InputRefused(
                f"No deal closed after {day}, so nothing can be told. Choose a day before {last}."
            )
        risks = Scoring(Source(crm, scope, day, today), settings).open_deals()
        said = forecast(crm, scope, day, settings, fiscal_year_starts, today=today)
        won = won_by_owner(Source(crm, scope, said.ends_on), "o.closed_on >= :since", said.starts_on)
        actual = round(sum(won.values()), 2) if said.ends_on <= last else None
        replays.append(
            Replay(
                day=day,
                all_deals=_ranking(risks, outcomes, day),
                live_deals=_ranking([risk for risk in risks if not risk.dead], outcomes, day),
                forecast=said.total.forecast,
                actual=actual,
                forecast_error=said.total.forecast / actual - 1 if actual else None,
            )
        )
    return Backtest(last, tuple(replays))


def auc(values: Iterable[float], positives: Sequence[bool]) -> float | None:
    """The chance that a positive has a higher value than a negative. A tie counts as half."""
    pairs_in_order, negatives_below = 0.0, 0
    for _, tied in groupby(sorted(zip(values, positives, strict=True)), key=lambda pair: pair[0]):
        labels = [positive for _, positive in tied]
        negatives = labels.count(False)
        pairs_in_order += labels.count(True) * (negatives_below + negatives / 2)
        negatives_below += negatives
    pairs = negatives_below * (len(positives) - negatives_below)
    return pairs_in_order / pairs if pairs else None


def _ranking(risks: list[DealRisk], outcomes: dict[str, str], day: date) -> Ranking:
    endings = [outcomes.get(risk.deal.id, "open") for risk in risks]
    not_won = [ending != "won" for ending in endings]
    return Ranking(
        deals=len(risks),
        not_won=sum(not_won),
        still_open=endings.count("open"),
        by_score=auc((risk.score for risk in risks), not_won),
        by_priority=auc((risk.priority for risk in risks), not_won),
        by_age=auc((risk.deal.age(day) or 0 for risk in risks), not_won),
        by_amount=auc((risk.deal.amount or 0 for risk in risks), not_won),
    )


def _default_days(first: date, last: date) -> list[date]:
    span = range(_DAYS_TO_LEARN, (last - first).days - _DAYS_TO_TELL + 1)
    days = [day for offset in span if (day := first + timedelta(offset)).day == 1]
    if not days:
        raise InputRefused(
            f"Deals closed only from {first} to {last}, too short a time to choose days in. Name one."
        )
    return days[-_MOST_DAYS:]
