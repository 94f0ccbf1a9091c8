"""What was won against the quota of any period."""

from collections.abc import Iterator, Mapping
from datetime import timedelta

from agent.conversation.events import Answer, Listing
from agent.crm.database import Cell
from agent.crm.people.quotas import Quotas, Target
from agent.questions.caveats import old_data
from agent.questions.computed_tables import queries_behind, table_of
from agent.questions.periods import Calendar, Period
from agent.questions.queries import Queries
from agent.questions.words import Wording, period_in_full
from agent.risk.forecast import read_quotas, won_by_owner
from agent.risk.source import Source, to_day

_MONTH = timedelta(31)
_Won = Mapping[str | None, float]  # by owner


def attainment(queries: Queries, wording: Wording, values: Mapping[str, Cell]) -> tuple[Answer, bool]:
    asked, today, say = queries.request.period, queries.asker.today, wording.say
    assert asked, "the question has a usual period"
    source = Source(queries.crm, queries.scope, min(asked.last, today), queries.crm.real_today())
    spans = _spans(source, asked)
    period = _measured(asked, spans)
    quotas = read_quotas(source, period.start, period.last)
    until = Source(queries.crm, queries.scope, min(period.last, today), queries.crm.real_today())
    won = won_by_owner(until, "o.closed_on >= :since", period.start)
    target = quotas.of()
    sources = queries_behind((*source.results, *until.results))
    if not target.amount:
        text = wording.tell("quota.none_own" if queries.request.audience == "own" else "quota.none", values)
        return Answer(text, "saved question", tuple(sources)), False

    calendar = Calendar(today, queries.fiscal_year_starts)
    total = _against(target, won)
    values = {**values, **total, "period": period_in_full(period, calendar, say)}
    progress = "not_begun" if period.start > today else "reached" if not total["gap"] else "short"
    progress = "missed" if progress == "short" and period.last < today else progress
    parts = (
        wording.tell("quota.is", values),
        wording.tell(f"quota.{progress}", values),
        old_data(queries, wording),
    )
    is_cut = any(span.start < period.start or period.end < span.end for span in spans)
    assumed = {source.name_of(each) or each: covers for each, covers in quotas.assumed.items()}
    notes = (
        say("quota.other_days") if period != asked else "",
        say("quota.spread") if is_cut else "",
        say("quota.others_won") if any(won[each] for each in won.keys() - target.owners) else "",
        *quota_notes(target.amount, sum(quotas.own.values()), assumed, wording),
    )
    listings = (*_tables(quotas, won, source, wording), *sources)
    text = say.entry("space").join(filter(None, parts))
    return Answer(text, "saved question", listings, notes=tuple(filter(None, notes))), True


def quota_notes(quota: float, of_reps: float, assumed: Mapping[str, str], wording: Wording) -> Iterator[str]:
    """Why a team's quota is not the sum of the table, and how a manager's was read if nobody has said."""
    if of_reps and round(quota - of_reps):
        yield wording.say("quota.not_the_sum", total=wording.value("quota", of_reps))
    for name, covers in assumed.items():
        yield wording.say(f"quota.assumed.{covers}", name=name)


def percent(share: float | None) -> float | None:
    """Just short of the quota never reads as 100%."""
    return None if share is None else round(100 * (min(share, 0.999) if share < 1 else share), 1)


def _measured(asked: Period, spans: list[Period]) -> Period:
    """Wins on days with no quota must not count towards one, and a month has none unless it is set."""
    if not spans:
        return asked
    shortest = min(spans, key=lambda span: span.end - span.start)
    if asked.end - asked.start <= _MONTH and shortest.start <= asked.start and asked.end <= shortest.end:
        return shortest
    first, end = min(span.start for span in spans), max(span.end for span in spans)
    return Period(max(asked.start, first), min(asked.end, end))


def _spans(source: Source, period: Period) -> list[Period]:
    if not source.has("quotas", "starts_on", "ends_on", "amount"):
        return []
    rows = source.read(
        """SELECT DISTINCT q.starts_on, q.ends_on FROM quotas q
        WHERE q.starts_on <= :last AND q.ends_on >= :first AND q.amount > 0""",
        first=period.start,
        last=period.last,
    )
    days = ((to_day(first), to_day(last)) for first, last in rows)
    return [Period(first, last + timedelta(1)) for first, last in days if first and last]


def _against(target: Target, won: _Won) -> dict[str, Cell]:
    counted = round(sum(won.get(owner, 0) for owner in target.owners), 2)
    return {
        "quota": target.amount,
        "revenue": counted,
        "attainment": percent(counted / target.amount),
        "gap": round(max(0, target.amount - counted), 2),
    }


def _tables(quotas: Quotas, won: _Won, source: Source, wording: Wording) -> Iterator[Listing]:
    people = source.people
    members = {team: {each.id for each in people if people.team_of(each) == team} for team in people.teams()}
    teams: list[dict[str, Cell]] = [
        {"team": team, **_against(target, won)}
        for team, ids in members.items()
        if (target := quotas.of(ids)).amount
    ]
    reps: list[dict[str, Cell]] = [
        {"owner_id": owner, "rep": source.name_of(owner), **_against(Target(quota, frozenset({owner})), won)}
        for owner, quota in quotas.own.items()
        if quota
    ]
    for title, records in (("teams", teams), ("reps", reps)):
        if len(records) > 1:
            records.sort(key=lambda record: -float(record["attainment"] or 0))
            yield table_of(records, wording, wording.say(f"forecast.tables.{title}"))
