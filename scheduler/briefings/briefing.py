"""What the morning briefing says: what has changed since the last one, then who is most at risk."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from agent.crm.database import Result
from agent.risk.assessment import Assessment, CustomerRisk, Level
from agent.risk.findings import Reason
from agent.risk.settings import SignalName
from agent.risk.words import Wording

Change = Literal["new", "worse", "back"]  # back from a snooze

TOP = 5  # customers shown in full
_SEVERITY: dict[Level, int] = {"low": 0, "medium": 1, "high": 2}


@dataclass(frozen=True)
class Entry:
    """A customer at risk. Its sentences are plain text, in the briefing's language."""

    customer_id: str
    name: str
    short_name: str
    level: Level
    amount: float
    estimated: float  # the part of the amount that is list prices
    owners: dict[str, str]
    reasons: tuple[str, ...]
    deal: str | None  # when every reason is about one deal, or about the customer as a whole
    brief_reasons: tuple[str, ...]  # without that deal's name
    next_step: str
    signals: tuple[SignalName, ...]
    deal_ids: tuple[str, ...]  # the deals that the reasons are about
    change: Change | None = None
    snoozed: bool = False


@dataclass(frozen=True)
class Briefing:
    day: date
    entries: tuple[Entry, ...]  # worst first
    since: date | None  # the day of the briefing that it is compared with
    recovered: tuple[str, ...]
    closed: tuple[str, ...]  # off the list only because their risky deals are no longer live
    unassigned: str  # about risky deals that name no customer
    clean_up: str
    undated: str  # about deals that a past day cannot place
    checked: tuple[SignalName, ...]
    not_checked: tuple[str, ...]
    stale: bool
    tables: tuple[str, ...]
    kind: Literal["daily"] = "daily"

    @property
    def customers(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.snoozed]

    @property
    def snoozed(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.snoozed]

    @property
    def top(self) -> list[Entry]:
        return [] if self.quiet else self.customers[:TOP]

    def changed(self, change: Change) -> list[Entry]:
        return [entry for entry in self.customers if entry.change == change]

    @property
    def quiet(self) -> bool:
        news = self.recovered or self.closed or any(entry.change for entry in self.customers)
        return not news and (self.since is not None or not self.customers)


def compose(
    assessment: Assessment,
    wording: Wording,
    last: Briefing | None = None,
    snoozed: Mapping[str, Level] | None = None,
) -> Briefing:
    """A snoozed customer stays out until its level rises above the one that it was snoozed at."""
    before = {entry.customer_id: entry for entry in last.entries} if last else {}
    entries = []
    for customer in assessment.at_risk:
        key = customer.id or ""
        was, snoozed_at = before.pop(key, None), (snoozed or {}).get(key)
        asleep = snoozed_at is not None and _SEVERITY[customer.level] <= _SEVERITY[snoozed_at]
        woken = was is not None and was.snoozed and not asleep
        risky = [risk.deal for risk in customer.deals if risk.findings]
        # A lesser deal's name at the top would hide the one that the advice is about.
        is_one_deal = len(risky) == 1 and customer.main_deal in (None, risky[0])
        entries.append(
            Entry(
                key,
                customer.name or key,
                customer.short_name or customer.name or key,
                customer.level,
                customer.amount,
                customer.estimated,
                customer.owners,
                reasons=tuple(map(wording.reason, customer.reasons)),
                deal=risky[0].name if is_one_deal else None,
                brief_reasons=tuple(
                    wording.reason(_unnamed(each) if is_one_deal else each) for each in customer.reasons
                ),
                next_step=wording.next_step(customer),
                signals=tuple(reason.signal for reason in customer.reasons),
                deal_ids=tuple(deal.id for deal in risky),
                change=_change(customer, was, last) or ("back" if woken else None),
                snoozed=asleep,
            )
        )
    recovered, closed = _left_the_list(list(before.values()), assessment)
    nameless = assessment.no_customer
    return Briefing(
        assessment.day,
        tuple(entries),
        since=last.day if last else None,
        recovered=recovered,
        closed=closed,
        unassigned=wording.reason(nameless.reasons[0]) if nameless and nameless.level != "low" else "",
        clean_up=wording.clean_up(assessment.clean_up),
        undated=wording.undated(assessment.undated),
        checked=assessment.on,
        not_checked=tuple(wording.signal(off.signal) for off in assessment.off if off.cause != "disabled"),
        stale=assessment.stale,
        tables=tables_behind(assessment.sources),
    )


def tables_behind(results: Iterable[Result]) -> tuple[str, ...]:
    """Those that gave the most rows first."""
    rows: Counter[str] = Counter()
    for result in results:
        rows += Counter(dict.fromkeys(result.tables, len(result.rows)))
    return tuple(table for table, _ in rows.most_common())


def _unnamed(reason: Reason) -> Reason:
    return replace(reason, findings=[replace(finding, deal_name=None) for finding in reason.findings])


def _change(customer: CustomerRisk, was: Entry | None, last: Briefing | None) -> Change | None:
    if last is None:
        return None
    if was is None:
        return "new"
    gained = {reason.signal for reason in customer.reasons} - set(was.signals)
    return "worse" if gained or _SEVERITY[customer.level] > _SEVERITY[was.level] else None


def _left_the_list(gone: list[Entry], assessment: Assessment) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Losing the deal is no recovery. Nor is a signal switching off, or the customer leaving the Scope."""
    visible = {customer.id for customer in assessment.customers}
    live = {risk.deal.id for risk in assessment.deals()}
    recovered, closed = [], []
    for entry in gone:
        if entry.customer_id not in visible:
            continue
        if not live.issuperset(entry.deal_ids):
            closed.append(entry.short_name)
        elif set(entry.signals) <= set(assessment.on):
            recovered.append(entry.short_name)
    return tuple(recovered), tuple(closed)
