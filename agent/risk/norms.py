"""What is normal here, learned from the deals in Scope that had closed by the day."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import accumulate, pairwise
from math import ceil

from agent.crm.database import Cell
from agent.risk.availability import Availability
from agent.risk.settings import RiskSettings
from agent.risk.source import Source, to_day

_USUAL = 0.9  # this share of won deals sets what is usual
_PATIENCE = 1.5  # a deal has many gaps and stages, so one has to be well past the usual to count
_LATEST_WINS = """(SELECT o.id, o.opened_on, o.closed_on FROM opportunities o
    WHERE o.status = 'won' AND o.opened_on >= :since AND o.closed_on < :next_day
    ORDER BY o.closed_on DESC, o.id LIMIT 500) AS won"""


@dataclass(frozen=True)
class Limit:
    days: int
    learned_from: int = 0  # how many examples; none when it is a setting


class Norms:
    def __init__(self, source: Source, available: Availability, settings: RiskSettings) -> None:
        self._source, self._available, self._settings = source, available, settings
        self._since = source.ago(settings.history_days)
        # How many deals were won, were lost or were still open at each age in days.
        self.ages: dict[str, Counter[int]] = {status: Counter() for status in ("won", "lost", "open")}
        self._dated = source.has("opportunities", "id", "status", "opened_on", "closed_on")
        if self._dated:
            self._load_ages()

        self.quiet, self.stages = self._learn_quiet(), self._learn_stages()
        self.cycle = self._limit("cycle_days", self.ages["won"], _USUAL)
        self.dead = self._limit("dead_days", self.ages["won"] + self.ages["lost"], 1)
        if self.dead.days < self.cycle.days and "dead_days" not in settings.thresholds.model_fields_set:
            self.dead = self.cycle

    def _learn_quiet(self) -> Limit:
        gaps: Counter[int] = Counter()
        if (
            self._dated
            and "conversations" in self._available
            and self._source.has("conversations", "opportunity_id")
        ):
            rows = self._source.read(
                f"""SELECT won.id, c.started_at FROM {_LATEST_WINS}
                JOIN conversations c ON c.opportunity_id = won.id
                WHERE c.started_at < won.closed_on ORDER BY won.id, c.started_at""",
                since=self._since,
            )
            calls = [(deal, day) for deal, started_at in rows if (day := to_day(started_at))]
            gaps.update(
                (day - before).days
                for (deal, before), (same, day) in pairwise(calls)
                if deal == same and day > before
            )
        return self._limit("quiet_days", gaps, _USUAL, _PATIENCE)

    def _learn_stages(self) -> dict[str | None, Limit]:
        """By stage. The limit under None is for any other."""
        stays: dict[str | None, Counter[int]] = defaultdict(Counter, {None: Counter()})
        if self._dated and "stage" in self._source.tracked:
            entered: dict[Cell, date | None] = {}
            for deal, opened_on, stage, changed_on in self._source.read(
                f"""SELECT won.id, won.opened_on, h.old_value, h.changed_on
                FROM {_LATEST_WINS} JOIN opportunity_changes h ON h.opportunity_id = won.id
                WHERE h.field = 'stage' AND h.changed_on < :next_day ORDER BY h.changed_on, h.id""",
                since=self._since,
            ):
                start, entered[deal] = entered.get(deal) or to_day(opened_on), to_day(changed_on)
                if stage and start and (end := entered[deal]) and end > start:
                    stays[str(stage)][(end - start).days] += 1
        return {stage: self._limit("stage_days", days, _USUAL, _PATIENCE) for stage, days in stays.items()}

    def _load_ages(self) -> None:
        day = self._source.day
        for status, opened, closed, deals in self._source.read(
            """SELECT o.status, o.opened_on, o.closed_on, COUNT(*) AS deals FROM opportunities o
            WHERE o.opened_on >= :since AND o.opened_on < :next_day
            GROUP BY o.status, o.opened_on, o.closed_on""",
            since=self._since,
        ):
            opened_on, closed_on = to_day(opened), to_day(closed)
            if opened_on and (status == "open" or (closed_on and closed_on > day)):
                self.ages["open"][(day - opened_on).days] += int(deals or 0)
            elif opened_on and closed_on and closed_on >= opened_on and status in ("won", "lost"):
                self.ages[str(status)][(closed_on - opened_on).days] += int(deals or 0)

    def _limit(self, setting: str, examples: Counter[int], share: float, patience: float = 1) -> Limit:
        thresholds = self._settings.thresholds
        # What took no time was entered after the fact, and says nothing of how long things take.
        total = examples.total() - examples[0]
        if total < self._settings.enough_history or setting in thresholds.model_fields_set:
            return Limit(getattr(thresholds, setting))
        lengths = sorted(examples.keys() - {0})
        running = accumulate(examples[length] for length in lengths)
        usual = next(length for length, seen in zip(lengths, running, strict=True) if seen >= share * total)
        return Limit(ceil(usual * patience), total)
