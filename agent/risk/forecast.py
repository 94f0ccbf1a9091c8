"""Will we hit the quarter?"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from agent.core.errors import InputRefused
from agent.core.scope import Scope
from agent.crm.database import Result
from agent.crm.people import Directory
from agent.crm.people.quotas import Quota, Quotas, Target
from agent.crm.reader import Crm
from agent.risk.norms import Norms
from agent.risk.scores import Scoring
from agent.risk.settings import RiskSettings
from agent.risk.source import Source, to_day, to_number, to_text
from agent.text.dates import months_after


class Chances:
    """The chance that a deal is won within so many days, given how long it has been open.

    The Aalen-Johansen estimate: deals that are still open count for as long as they have been watched.
    Won over won plus lost would leave out the deals that never close, and promise too much.
    """

    def __init__(self, norms: Norms, settings: RiskSettings) -> None:
        won, lost, still_open = norms.ages["won"], norms.ages["lost"], norms.ages["open"]
        closed = won.total() + lost.total()
        self.learned_from = closed if closed >= settings.enough_history else 0
        self._otherwise = settings.win_rate
        self._by_age: list[tuple[float, float]] = []  # the shares still open, and won so far

        watched, open_share, won_share = closed + still_open.total(), 1.0, 0.0
        while watched:
            age = len(self._by_age)
            won_share += open_share * won[age] / watched
            open_share *= 1 - (won[age] + lost[age]) / watched
            watched -= won[age] + lost[age] + still_open[age]
            self._by_age.append((open_share, won_share))

    def of_winning(self, age: int, within_days: int) -> float:
        if not self.learned_from:
            return self._otherwise if within_days else 0
        oldest = len(self._by_age) - 1
        open_share, won_by_now = self._by_age[min(max(age, 0), oldest)]
        _, won_by_then = self._by_age[min(max(age, 0) + within_days, oldest)]
        return (won_by_then - won_by_now) / open_share if open_share else 0


@dataclass(frozen=True)
class Outlook:
    """For a rep, a team or the whole Scope. Figures against quota count only the people whom one covers."""

    name: str | None
    owner_ids: tuple[str | None, ...]
    won: float
    open: float  # live deals that are due by the quarter's end, or have no close date
    estimated: float  # the part of `open` that is list prices
    unpriced: int  # deals in `open` with neither an amount nor a list price
    later: float  # live deals that are due after the quarter
    dead: float
    from_open: float
    from_new: float  # from deals not yet opened
    forecast: float  # won + from_open + from_new
    without_quota: int  # people
    quota: float | None = None
    attainment: float | None = None  # won over quota
    gap: float | None = None  # what is left to win
    coverage: float | None = None  # open over gap
    forecast_attainment: float | None = None


@dataclass(frozen=True)
class Forecast:
    day: date
    starts_on: date
    ends_on: date
    reps: tuple[Outlook, ...]
    teams: tuple[Outlook, ...]
    total: Outlook
    learned_from: int  # closed deals; with none, the win rate is the setting's
    stale: bool
    sources: tuple[Result, ...]
    assumed: dict[str, str]  # own or team, by the name of a manager whose quota could be either


def fiscal_quarter(day: date, fiscal_year_starts: int = 1) -> tuple[date, date]:
    """Its first and last days."""
    if fiscal_year_starts not in range(1, 13):
        raise InputRefused(
            f"A fiscal year cannot start in month {fiscal_year_starts}. Give a month from 1 to 12."
        )
    starts_on = months_after(day.replace(day=1), -((day.month - fiscal_year_starts) % 3))
    return starts_on, months_after(starts_on, 3) - timedelta(1)


def forecast(
    crm: Crm,
    scope: Scope,
    day: date,
    settings: RiskSettings,
    fiscal_year_starts: int = 1,
    *,
    today: date | None = None,
) -> Forecast:
    starts_on, ends_on = fiscal_quarter(day, fiscal_year_starts)
    days_left = (ends_on - day).days
    source = Source(crm, scope, day, today)
    if not source.has("opportunities", "id", "status", "amount", "closed_on"):
        raise InputRefused(
            "A forecast needs opportunities with a status, an amount and closed_on. Add them to crm.yml."
        )
    scoring = Scoring(source, settings)
    chances = Chances(scoring.facts.norms, settings)

    figures: dict[str | None, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for owner_id, amount in won_by_owner(source, "o.closed_on >= :since", starts_on).items():
        figures[owner_id]["won"] = amount
    # The days that are left should bring as many quick wins as the same number of days just past.
    for owner_id, amount in won_by_owner(source, "o.opened_on >= :since", source.ago(days_left - 1)).items():
        figures[owner_id]["from_new"] = amount
    for risk in scoring.open_deals():
        deal, own, amount = risk.deal, figures[risk.deal.owner_id], risk.deal.amount or 0
        if risk.dead:
            own["dead"] += amount
        elif (deal.expected_close_on or ends_on) > ends_on:
            own["later"] += amount
        else:
            own["open"] += amount
            own["estimated"] += amount * deal.estimated
            own["unpriced"] += deal.amount is None
            own["from_open"] += amount * chances.of_winning(deal.age(day) or 0, days_left)
    quotas = read_quotas(source, starts_on, ends_on)
    own_quotas = quotas.own

    def outlook(name: str | None, owner_ids: Sequence[str | None], target: Target) -> Outlook:
        return _outlook(name, {owner_id: figures[owner_id] for owner_id in owner_ids}, target)

    def of_rep(owner_id: str | None) -> Outlook:
        target = Target(own_quotas[owner_id], frozenset({owner_id})) if owner_id in own_quotas else Target()
        return outlook(source.name_of(owner_id), [owner_id], target)

    def of_team(name: str | None, owner_ids: list[str | None]) -> Outlook:
        members = {person.id for person in source.people if source.people.team_of(person) == name}
        return outlook(name, owner_ids, quotas.of({*members, *owner_ids}))

    owners = sorted({*figures, *own_quotas}, key=lambda owner_id: (-figures[owner_id]["won"], owner_id or ""))
    teams: dict[str | None, list[str | None]] = defaultdict(list)
    for owner_id in owners:
        person = source.people.get(owner_id)
        teams[source.people.team_of(person) if person else None].append(owner_id)
    return Forecast(
        day=day,
        starts_on=starts_on,
        ends_on=ends_on,
        reps=tuple(map(of_rep, owners)),
        teams=tuple(sorted((of_team(*team) for team in teams.items()), key=lambda team: -team.won)),
        total=outlook(None, owners, quotas.of()),
        learned_from=chances.learned_from,
        stale=scoring.stale,
        sources=tuple(source.results),
        assumed={source.name_of(manager) or manager: covers for manager, covers in quotas.assumed.items()},
    )


def won_by_owner(source: Source, condition: str, since: date) -> dict[str | None, float]:
    rows = source.read(
        f"""SELECT owner_id, SUM(amount) AS won FROM (
            SELECT o.owner_id AS owner_id, o.amount FROM opportunities o
            WHERE o.status = 'won' AND o.closed_on < :next_day AND {condition}
        ) AS wins GROUP BY owner_id""",
        since=since,
    )
    return {to_text(owner_id): to_number(amount) or 0 for owner_id, amount in rows}


def read_quotas(source: Source, first: date, last: date) -> Quotas:
    sql = """SELECT q.owner_id, q.starts_on, q.ends_on, q.amount, q.covers AS covers FROM quotas q
        WHERE q.starts_on <= :last AND q.ends_on >= :first AND q.amount > 0"""
    readable = source.has("quotas", "owner_id", "starts_on", "ends_on", "amount")
    rows = source.read(sql, first=first, last=last) if readable else ()
    quotas = [
        Quota(to_text(owner_id), starts_on, ends_on, to_number(amount) or 0, to_text(covers))
        for owner_id, starts, ends, amount, covers in rows
        if (starts_on := to_day(starts)) and (ends_on := to_day(ends)) and starts_on <= ends_on
    ]
    # Everyone, since a Scope that holds only part of a team must not be measured against the team's quota.
    org = source.scope.org
    people = Directory.load(source.crm, org) if quotas and source.has("people", "id") else Directory(org, ())
    return Quotas(quotas, people, source.scope, first, last)


def _outlook(name: str | None, people: dict[str | None, dict[str, float]], target: Target) -> Outlook:
    def total(figure: str, among: Sequence[dict[str, float]] = tuple(people.values())) -> float:
        return round(sum(person[figure] for person in among), 2)

    def expected(among: Sequence[dict[str, float]]) -> float:
        return round(total("won", among) + total("from_open", among) + total("from_new", among), 2)

    measured = [person for owner_id, person in people.items() if owner_id in target.owners]
    quota = target.amount
    gap = round(max(0, quota - total("won", measured)), 2)
    return Outlook(
        name=name,
        owner_ids=tuple(people),
        won=total("won"),
        open=total("open"),
        estimated=total("estimated"),
        unpriced=int(total("unpriced")),
        later=total("later"),
        dead=total("dead"),
        from_open=total("from_open"),
        from_new=total("from_new"),
        forecast=expected(list(people.values())),
        without_quota=len(people) - len(measured),
        quota=quota or None,
        attainment=total("won", measured) / quota if quota else None,
        gap=gap if quota else None,
        coverage=total("open", measured) / gap if gap else None,
        forecast_attainment=expected(measured) / quota if quota else None,
    )
