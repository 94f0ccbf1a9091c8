"""Puts each open deal and each customer to the signals that are on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache, partial
from math import prod

from agent.risk.activity import Activity
from agent.risk.availability import Availability, Off
from agent.risk.deals import Deal, DealHistory, was_open
from agent.risk.findings import Finding
from agent.risk.norms import Norms
from agent.risk.settings import RiskSettings, SignalName
from agent.risk.signals import SIGNALS, Facts, Signal
from agent.risk.source import Source

_LEAST_SAVABLE = 0.25
_CONSUMERS = "SELECT k.id FROM customers k WHERE k.kind = 'b2c'"


@dataclass(slots=True)
class DealRisk:
    deal: Deal
    findings: list[Finding]
    score: float
    priority: float  # the amount, times the score, times how much of a chance is left
    dead: bool
    last_contact: date | None


class Scoring:
    def __init__(self, source: Source, settings: RiskSettings) -> None:
        self._source, self._settings, self._available = source, settings, Availability(source)
        self.data_age = max(0, (source.day - source.refreshed_on).days) if source.refreshed_on else None
        self.stale = (self.data_age or 0) > settings.stale_after_days
        # Old data cannot show that a deal has died since.
        self._known_until = min(source.day, source.refreshed_on or source.day) if self.stale else source.day

        verdicts = [(signal, self._why_off(signal)) for signal in SIGNALS]
        self.off = tuple(off for _, off in verdicts if off)
        self.weights = {
            signal.name: settings.weights.get(signal.name, signal.weight)
            for signal, off in verdicts
            if not off
        }
        self._deal_rules = [
            (signal.name, signal.of_deal) for signal, off in verdicts if signal.of_deal and not off
        ]
        self._customer_rules = [
            (signal.name, signal.of_customer) for signal, off in verdicts if signal.of_customer and not off
        ]

        norms = Norms(source, self._available, settings)
        activity = Activity(source, self._available, settings)
        rows = (
            source.read(_CONSUMERS + source.narrowed("k.id")) if source.has("customers", "id", "kind") else ()
        )
        consumers = frozenset(str(customer_id) for (customer_id,) in rows)
        limits = settings.thresholds
        recent_since = source.ago(limits.recent_days)
        self.facts = Facts(source.day, recent_since, source.tracked_since, limits, norms, activity, consumers)
        # Deals are many, and their ages and mixes of signals are few.
        self._score_of = cache(partial(_score, self.weights))
        self._savable = cache(partial(_savable, norms.cycle.days, norms.dead.days))

    def open_deals(self) -> list[DealRisk]:
        history = DealHistory(
            self._source, was_open(self._source), trust_amounts=self._settings.amounts_never_change
        )
        return [self._of_deal(history.rewind(row, self._source.day, "open")) for row in history.rows]

    def _of_deal(self, deal: Deal) -> DealRisk:
        facts = self.facts
        calls = facts.activity.calls_about(deal)
        last_contact = max(
            filter(None, (calls[-1].day if calls else None, deal.last_activity_on)), default=None
        )
        if self._is_dead(deal, last_contact):
            return DealRisk(deal, [], 1.0, 0.0, True, last_contact)
        findings = [
            Finding(name, *found, deal.id, deal.name)
            for name, rule in self._deal_rules
            if (found := rule(deal, calls, facts))
        ]
        score = self.combine(findings) if findings else 0.0
        priority = score and max(deal.amount or 0, 0) * score * self._savable(deal.age(facts.day) or 0)
        return DealRisk(deal, findings, score, priority, False, last_contact)

    def of_customer(self, customer_id: str) -> list[Finding]:
        return [
            Finding(name, *found)
            for name, rule in self._customer_rules
            if (found := rule(customer_id, self.facts))
        ]

    def combine(self, findings: Iterable[Finding]) -> float:
        return self._score_of(*[finding.signal for finding in findings])

    def _is_dead(self, deal: Deal, last_contact: date | None) -> bool:
        day = self._known_until
        if (deal.age(day) or 0) <= self.facts.norms.dead.days or (deal.expected_close_on or date.min) >= day:
            return False
        if self.facts.activity.next_meeting(deal):
            return False
        latest = [*filter(None, [last_contact]), *(change.day for change in deal.changes[-1:])]
        return all((day - sign_of_life).days > self.facts.limits.recent_days for sign_of_life in latest)

    def _why_off(self, signal: Signal) -> Off | None:
        if signal.name in self._settings.disabled:
            return Off(signal.name, "disabled")
        for data in signal.needs:
            if cause := self._available.lack_of(data):
                return Off(signal.name, cause, self._available.evaluations if data == "evaluations" else data)
        return Off(signal.name, "stale") if signal.of_silence and self.stale else None


def _score(weights: Mapping[SignalName, float], *signals: SignalName) -> float:
    """Each signal takes its weight's share of what the others leave, so that the score never passes 1."""
    return round(1 - prod((1 - weights[signal] for signal in dict.fromkeys(signals)), start=1.0), 4)


def _savable(usual_days: int, dead_days: int, age: int) -> float:
    overrun = (age - usual_days) / max(1, dead_days - usual_days)
    return 1 - (1 - _LEAST_SAVABLE) * min(1, max(0, overrun))
