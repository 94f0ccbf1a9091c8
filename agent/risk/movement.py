"""How each rep's open pipeline got from one day's total to another's."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from agent.core.errors import InputRefused
from agent.core.scope import Scope
from agent.crm.database import Result
from agent.crm.reader import Crm
from agent.risk.deals import Deal, DealHistory
from agent.risk.settings import RiskSettings
from agent.risk.source import Source, to_day

_NOTHING = Decimal(0)
_DAY = timedelta(1)
_EVER = date.max - _DAY


@dataclass
class Movement:
    """opening + new - won - lost + resized = closing, to the cent."""

    owner_id: str | None = None
    name: str | None = None
    opening: Decimal = _NOTHING
    new: Decimal = _NOTHING
    won: Decimal = _NOTHING
    lost: Decimal = _NOTHING
    resized: Decimal = _NOTHING
    closing: Decimal = _NOTHING
    slipped: Decimal = _NOTHING  # the part of `closing` whose close date moved later
    estimated: Decimal = _NOTHING  # the part of `closing` that is list prices

    def unknown(self, *, is_recorded: bool) -> list[str]:
        """Where history does not reach, a zero that would have come from it says nothing."""
        return [] if is_recorded else [each for each in ("resized", "slipped") if not getattr(self, each)]

    def count(self, before: Deal, after: Deal, *, is_new: bool) -> None:
        first, last = _cents(before.amount), _cents(after.amount)
        if is_new:
            self.new += first
        else:
            self.opening += first
        if after.status == "lost":
            self.lost += first
            return
        self.resized += last - first
        if after.status == "won":
            self.won += last
            return
        self.closing += last
        if after.estimated:
            self.estimated += last
        if _has_slipped(before, after):
            self.slipped += last


@dataclass(frozen=True)
class PipelineMovement:
    start: date
    end: date
    reps: tuple[Movement, ...]
    total: Movement
    sources: tuple[Result, ...]
    changes_dated: tuple[date, date]  # the first and last dates on the changes that it counts
    slips: tuple[tuple[Deal, Deal], ...] = ()  # each deal in `slipped`, before and after
    history_since: date | None = None  # the first day on which changes to deals would have been recorded
    lacks_export: bool = False  # the CRM is fed by exports, and none of them tells of these days

    @property
    def history_reaches(self) -> bool:
        """If not, deals count at the earliest amounts known, and `resized` and `slipped` may be too low."""
        return self.history_since is not None and self.history_since <= self.start + _DAY

    @property
    def unknown(self) -> list[str]:
        return self.total.unknown(
            is_recorded=not self.reps or (self.history_reaches and not self.lacks_export)
        )


def pipeline_movement(
    crm: Crm,
    scope: Scope,
    start: date,
    end: date,
    settings: RiskSettings | None = None,
    *,
    today: date | None = None,
) -> PipelineMovement:
    """From the end of the day `start` to the end of the day `end`."""
    if start > end:
        raise InputRefused(f"The period starts on {start}, after its end on {end}. Swap the dates.")
    source = Source(crm, scope, end, today)
    hindsight = Source(crm, scope, _EVER, today)  # a later change tells what an amount was until then
    known = "o.opened_on < :after" if source.replayed else "(o.status = 'open' OR o.closed_on < :after)"
    if source.skips_undated:
        known += " AND o.opened_on IS NOT NULL"
    history = DealHistory(
        hindsight,
        f"{known} AND (o.status = 'open' OR (o.status IN ('won', 'lost') AND o.closed_on >= :first_day))",
        trust_amounts=bool(settings and settings.amounts_never_change),
        first_day=start + _DAY,
        after=end + _DAY,
    )
    history.distrust_closing_amounts()

    exports = set(crm.export_days(scope.org))
    total, slips = Movement(), []
    reps: dict[str | None, Movement] = defaultdict(Movement)
    for row in history.rows:
        closed_later = source.replayed and (to_day(row.closed_on) or end) > end
        after = history.rewind(row, _shown_by(end, exports), "open" if closed_later else str(row.status))
        before = history.rewind(row, _shown_by(max(start, after.opened_on or start), exports), "open")
        for movement in (total, reps[after.owner_id]):
            movement.count(before, after, is_new=(after.opened_on or start) > start)
        if after.status == "open" and _has_slipped(before, after):
            slips.append((before, after))
    for owner_id, movement in reps.items():
        movement.owner_id, movement.name = owner_id, source.name_of(owner_id)
    largest_first = sorted(reps.values(), key=lambda each: (-each.closing, each.name or ""))
    since = min(filter(None, (hindsight.tracked_since, *exports)), default=None)
    first, last = _shown_by(start, exports) + _DAY, _shown_by(end, exports)
    lacks_export = bool(exports) and not any(first <= day <= last for day in exports)
    sources = (*source.results, *hindsight.results)
    return PipelineMovement(
        start, end, tuple(largest_first), total, sources, (first, last), tuple(slips), since, lacks_export
    )


def _shown_by(day: date, exports: set[date]) -> date:
    """The last date on the changes made by this day's end. Monday's export dates last week's on Monday."""
    return day + _DAY if day + _DAY in exports and day not in exports else day


def _has_slipped(before: Deal, after: Deal) -> bool:
    return (after.expected_close_on or date.min) > (before.expected_close_on or date.max)


def _cents(amount: float | None) -> Decimal:
    return Decimal(f"{amount or 0:.2f}")
