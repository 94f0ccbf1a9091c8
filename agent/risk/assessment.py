"""The customers in a Scope on a day, worst first."""

import gc
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from operator import attrgetter
from typing import Literal, NamedTuple

from agent.core.scope import Scope
from agent.crm.database import Result
from agent.crm.reader import Crm
from agent.risk.availability import Off
from agent.risk.deals import Deal, count_undated
from agent.risk.findings import Finding, Reason
from agent.risk.scores import DealRisk, Scoring
from agent.risk.settings import Levels, RiskSettings, SignalName
from agent.risk.source import Source, to_text

Level = Literal["high", "medium", "low"]
_WORST_FIRST: tuple[Level, ...] = ("high", "medium", "low")


@dataclass(frozen=True)
class CustomerRisk:
    id: str | None  # with the name, None for the deals that name no customer
    name: str | None
    short_name: str | None
    level: Level
    score: float
    priority: float
    amount: float  # of its open deals, the dead ones left out
    estimated: float  # the part of the amount that is list prices
    unpriced: int  # deals with neither an amount nor a list price
    owners: dict[str, str]  # id to name, whoever has most at stake first
    deals: tuple[DealRisk, ...]
    reasons: tuple[Reason, ...]  # the one that puts most money in doubt first
    last_contact: date | None

    @property
    def next_step(self) -> Reason | None:
        """The reason to act on first. `Wording.next_step` says how."""
        return self.reasons[0] if self.reasons else None

    @property
    def main_deal(self) -> Deal | None:
        """Of several, the one that is worth more than all the others together."""
        deals = (risk.deal for risk in self.deals if self.deals[1:])
        return next((deal for deal in deals if 2 * (deal.amount or 0) > self.amount > 0), None)


@dataclass(frozen=True)
class CleanUp:
    deals: tuple[Deal, ...]
    amount: float
    estimated: float
    older_than_days: int


@dataclass(frozen=True)
class Assessment:
    day: date
    customers: tuple[CustomerRisk, ...]  # the healthy ones too
    no_customer: CustomerRisk | None
    clean_up: CleanUp
    on: tuple[SignalName, ...]  # if there are none, "low" means that nothing could be checked
    off: tuple[Off, ...]
    replayed: bool  # deals have moved since the day, and were rewound
    undated: int  # deals that a past day left out, since they have no opening date
    data_age_days: int | None
    stale: bool
    sources: tuple[Result, ...]

    @property
    def at_risk(self) -> tuple[CustomerRisk, ...]:
        return tuple(customer for customer in self.customers if customer.level != "low")

    def deals(self) -> Iterator[DealRisk]:
        """Every open deal but the dead ones."""
        for customer in (*self.customers, self.no_customer):
            yield from customer.deals if customer else ()


class _Customer(NamedTuple):
    name: str | None = None
    short_name: str | None = None
    owner_id: str | None = None


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Python would search a large assessment's million objects for cycles again and again, and find none."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@_collector_paused()
def assess(
    crm: Crm,
    scope: Scope,
    day: date,
    settings: RiskSettings,
    *,
    customer_id: str | None = None,
    today: date | None = None,
) -> Assessment:
    """Given the real `today`, a record misdated in the future cannot make the present look like a replay."""
    source = Source(crm, scope, day, today, customer_id)
    known = _customers(source)
    scoring = Scoring(source, settings)

    live: dict[str | None, list[DealRisk]] = defaultdict(list)
    dead: list[Deal] = []
    for risk in scoring.open_deals():
        if risk.dead:
            dead.append(risk.deal)
        else:
            live[risk.deal.customer_id].append(risk)

    def judge(key: str | None) -> CustomerRisk:
        customer = known.get(key or "") or _Customer(key)
        return _judge(key, customer, live.get(key, []), scoring, source, settings.levels)

    customers = [judge(key) for key in {*known, *live} if key is not None]
    customers.sort(
        key=lambda each: (_WORST_FIRST.index(each.level), -each.priority, -each.score, -each.amount, each.id)
    )
    no_customer = judge(None) if None in live else None
    dead.sort(key=lambda deal: (deal.opened_on, deal.id))
    return Assessment(
        day=day,
        customers=tuple(customers),
        no_customer=no_customer,
        clean_up=CleanUp(tuple(dead), *_amounts(dead), scoring.facts.norms.dead.days),
        on=tuple(scoring.weights),
        off=scoring.off,
        replayed=source.replayed,
        undated=count_undated(source),
        data_age_days=scoring.data_age,
        stale=scoring.stale,
        sources=tuple(source.results),
    )


def _customers(source: Source) -> dict[str, _Customer]:
    if not source.has("customers", "id"):
        return {}
    rows = source.read(
        f"""SELECT k.id, k.name, k.short_name, k.owner_id FROM customers k
        WHERE k.id IS NOT NULL{source.narrowed("k.id")}"""
    )
    return {
        str(key): _Customer(str(name or key), to_text(short_name), to_text(owner_id))
        for key, name, short_name, owner_id in rows
    }


def _judge(
    key: str | None,
    customer: _Customer,
    risks: list[DealRisk],
    scoring: Scoring,
    source: Source,
    levels: Levels,
) -> CustomerRisk:
    risks.sort(key=lambda risk: (-risk.priority, -risk.score, -(risk.deal.amount or 0), risk.deal.id))
    deals = [risk.deal for risk in risks]
    general = scoring.of_customer(key) if key else []
    worst = max(risks, key=attrgetter("score"), default=None)
    score, priority = worst.score if worst else 0.0, sum([risk.priority for risk in risks])
    amount, estimated = _amounts(deals)
    if general:
        score = scoring.combine([*(worst.findings if worst else ()), *general])
        priority += (amount + sum(map(_orders_missed, general))) * scoring.combine(general)

    owners = dict.fromkeys([deal.owner_id for deal in deals]) or [customer.owner_id]
    contacts = [scoring.facts.activity.last_contact.get(key or ""), *[risk.last_contact for risk in risks]]
    return CustomerRisk(
        id=key,
        name=customer.name,
        short_name=customer.short_name,
        level="high" if score >= levels.high else "medium" if score >= levels.medium else "low",
        score=score,
        priority=round(float(priority), 2),
        amount=amount,
        estimated=estimated,
        unpriced=[deal.amount for deal in deals].count(None),
        owners={
            owner: source.name_of(owner) or owner
            for owner in owners
            if owner and source.scope.includes(owner)
        },
        deals=tuple(risks),
        reasons=_reasons(risks, general, amount, scoring),
        last_contact=max(filter(None, contacts), default=None),
    )


def _reasons(
    risks: list[DealRisk], general: list[Finding], amount: float, scoring: Scoring
) -> tuple[Reason, ...]:
    """By weight times the money concerned. What is about the customer concerns all of their deals."""
    found = [(risk.deal.amount or 0, finding) for risk in risks for finding in risk.findings]
    found += [(amount + _orders_missed(finding), finding) for finding in general]
    reasons: dict[SignalName, Reason] = {}
    concerned: dict[SignalName, float] = {}
    for money, finding in found:
        if finding.signal not in reasons:
            reasons[finding.signal] = Reason(finding.signal, scoring.weights[finding.signal], [])
            concerned[finding.signal] = money
        reasons[finding.signal].findings.append(finding)
    return tuple(
        sorted(reasons.values(), key=lambda each: (-each.weight * concerned[each.signal], -each.weight))
    )


def _orders_missed(finding: Finding) -> float:
    match finding.values:
        case {"usual_amount": int() | float() as usual, "recent_amount": int() | float() as recent}:
            return usual - recent
    return 0


def _amounts(deals: list[Deal]) -> tuple[float, float]:
    """The total, and the part of it that is an estimate."""
    return (
        round(sum([deal.amount or 0 for deal in deals]), 2),
        round(sum([deal.amount or 0 for deal in deals if deal.estimated]), 2),
    )
