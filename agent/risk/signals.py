"""The rules. Each gives the values for its sentence and the records that prove it, or nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean, median

from agent.risk.activity import FEWEST_MARKS, USUAL_PERIODS, Activity, Call, Task
from agent.risk.deals import Change, Deal
from agent.risk.findings import Evidence, Value
from agent.risk.norms import Norms
from agent.risk.settings import SignalName, Thresholds
from agent.risk.source import to_day, to_number

Found = tuple[dict[str, Value], tuple[Evidence, ...]] | None


@dataclass(frozen=True)
class Facts:
    day: date
    recent_since: date
    tracked_since: date | None  # the first change on record
    limits: Thresholds
    norms: Norms
    activity: Activity
    consumers: frozenset[str]


@dataclass(frozen=True)
class Signal:
    name: SignalName
    weight: float
    needs: tuple[str, ...]
    of_deal: Callable[[Deal, Sequence[Call], Facts], Found] | None = None
    of_customer: Callable[[str, Facts], Found] | None = None
    of_silence: bool = False  # it reads the lack of news, which old data would fake


def gone_quiet(deal: Deal, calls: Sequence[Call], facts: Facts) -> Found:
    if not calls:
        return None
    last_on = max(calls[-1].day, deal.last_activity_on or date.min)
    if (days := (facts.day - last_on).days) <= facts.norms.quiet.days:
        return None
    values: dict[str, Value] = {"days": days, "last_on": last_on, "limit": facts.norms.quiet.days}
    evidence = _calls(calls[-1:])
    if last_on > calls[-1].day:
        values["no_activity"], evidence = True, _itself(deal, last_on)
    planned_on = facts.activity.next_meeting(deal)
    return values | {"planned_on": planned_on} if planned_on else values, evidence


def close_date_passed(deal: Deal, calls: Sequence[Call], facts: Facts) -> Found:
    due_on = deal.expected_close_on
    if not due_on or due_on >= facts.day:
        return None
    return {"days": (facts.day - due_on).days, "due_on": due_on}, _itself(deal, due_on)


def close_date_pushed(deal: Deal, calls: Sequence[Call], facts: Facts) -> Found:
    if len(deal.changes) < facts.limits.pushes:
        return None
    moves = _recent(deal, "expected_close_on", facts)
    pushes = [move for move in moves if (to_day(move.new) or date.min) > (to_day(move.old) or date.max)]
    if len(pushes) < facts.limits.pushes:
        return None
    first, latest = to_day(pushes[0].old), deal.expected_close_on
    if not (first and latest and latest > first):
        return None
    return {"count": len(pushes), "from_on": first, "to_on": latest}, _changes(pushes)


def amount_cut(deal: Deal, calls: Sequence[Call], facts: Facts) -> Found:
    if deal.estimated or not deal.amount or not (changes := _recent(deal, "amount", facts)):
        return None
    peak, position = max((to_number(change.old) or 0, position) for position, change in enumerate(changes))
    if peak <= 0 or (peak - deal.amount) / peak < facts.limits.amount_cut:
        return None
    values: dict[str, Value] = {"from_amount": peak, "to_amount": deal.amount, "changed_on": changes[-1].day}
    return values, _changes(changes[position:])


def stuck_in_stage(deal: Deal, calls: Sequence[Call], facts: Facts) -> Found:
    moves = [change for change in deal.changes if change.field == "stage"]
    since = moves[-1].day if moves else deal.opened_on
    # A deal that is older than the history may have moved the day before it began.
    if unseen := bool(since and facts.tracked_since and since < facts.tracked_since):
        since = facts.tracked_since
    limit = facts.norms.stages.get(deal.stage) or facts.norms.stages[None]
    if not since or not deal.stage or (days := (facts.day - since).days) <= limit.days:
        return None
    evidence = _changes(moves[-1:]) or _itself(deal, since)
    values: dict[str, Value] = {"stage": deal.stage, "days": days, "since_on": since, "limit": limit.days}
    return values | {"at_least": True} if unseen else values, evidence


def open_too_long(deal: Deal, calls: Sequence[Call], facts: Facts) -> Found:
    age, limit = deal.age(facts.day), facts.norms.cycle
    if age is None or age <= limit.days:
        return None
    values: dict[str, Value] = {
        "days": age,
        "since_on": deal.opened_on,
        "limit": limit.days,
        "wins": limit.learned_from,
    }
    return values, _itself(deal, deal.opened_on)


def no_next_step(deal: Deal, calls: Sequence[Call], facts: Facts) -> Found:
    if (deal.next_step or "").strip() or deal.id in facts.activity.deal_tasks:
        return None
    if deal.customer_id in facts.activity.customer_tasks or facts.activity.next_meeting(deal):
        return None
    return {}, _itself(deal, facts.day)


def overdue_deal_tasks(deal: Deal, calls: Sequence[Call], facts: Facts) -> Found:
    tasks = facts.activity.deal_tasks.get(deal.id)
    return _overdue(tasks, facts) if tasks else None


def overdue_customer_tasks(customer_id: str, facts: Facts) -> Found:
    return _overdue(facts.activity.customer_tasks.get(customer_id, ()), facts)


def one_contact(deal: Deal, calls: Sequence[Call], facts: Facts) -> Found:
    if not (met := _with_known_people(deal, calls, facts)) or len({call.contact_id for call in met}) > 1:
        return None
    contact = facts.activity.contacts.get(met[0].contact_id)
    return {"count": len(met), "contact": contact.name if contact else met[0].contact_id}, _calls(met)


def no_decision_maker(deal: Deal, calls: Sequence[Call], facts: Facts) -> Found:
    if not (met := _with_known_people(deal, calls, facts)):
        return None
    contacts = (facts.activity.contacts.get(call.contact_id) for call in met)
    if not all(contact and contact.decides is False for contact in contacts):
        return None
    return {"count": len(met)}, _calls(met)


def competitor_mentioned(deal: Deal, calls: Sequence[Call], facts: Facts) -> Found:
    mentions = facts.activity.mentions
    found = [(call.day, mention) for call in calls if call.id in mentions for mention in mentions[call.id]]
    if not found:
        return None
    day, latest = found[-1]
    evidence = tuple(Evidence("competitor_mentions", mention.id, day) for day, mention in found)
    return {"competitor": latest.competitor, "mentioned_on": day}, evidence


def falling_evaluations(deal: Deal, calls: Sequence[Call], facts: Facts) -> Found:
    """The last two evaluated calls, against up to three before them."""
    if len(calls) < FEWEST_MARKS:
        return None
    marks = facts.activity.marks
    marked = [call for call in calls if call.id in marks][-5:]
    if len(marked) < FEWEST_MARKS:
        return None
    before, after = (
        round(100 * fmean([marks[call.id] for call in part])) for part in (marked[:-2], marked[-2:])
    )
    if (before - after) / 100 < facts.limits.evaluation_drop:
        return None
    return {"from_percent": before, "to_percent": after}, _calls(marked)


def weak_dimensions(deal: Deal, calls: Sequence[Call], facts: Facts) -> Found:
    if deal.id not in facts.activity.weak_scores:
        return None
    weak = sorted(facts.activity.weak_scores[deal.id])
    score, dimension, _, day = weak[0]
    evidence = tuple(Evidence("deal_dimensions", each.id, each.day) for each in weak)
    return {"count": len(weak), "dimension": dimension, "score": score, "assessed_on": day}, evidence


def orders_dropping(customer_id: str, facts: Facts) -> Found:
    """The latest period against the median of those before it, by both number and value."""
    orders, limits = sorted(facts.activity.orders.get(customer_id, ())), facts.limits
    if len(orders) < limits.orders:
        return None
    periods: list[list[float]] = [[] for _ in range(1 + USUAL_PERIODS)]
    for order in orders:
        periods[(facts.day - order.day).days // limits.order_days].append(order.amount)
    recent, *earlier = periods
    amount, usual, left = sum(recent), median(map(sum, earlier)), 1 - limits.order_drop
    if len(orders) - len(recent) < limits.orders or usual <= 0:
        return None
    if len(recent) > left * median(map(len, earlier)) or amount > left * usual:
        return None
    values: dict[str, Value] = {
        "days": limits.order_days,
        "recent_amount": round(amount, 2),
        "usual_amount": round(usual, 2),
        "last_on": orders[-1].day,
    }
    return values, tuple(Evidence("orders", order.id, order.day) for order in orders)


def _overdue(tasks: Sequence[Task], facts: Facts) -> Found:
    late = sorted([task for task in tasks if (facts.day - task.due_on).days > facts.limits.task_days])
    if not late:
        return None
    evidence = tuple(Evidence("tasks", task.id, task.due_on) for task in late)
    return {"count": len(late), "title": late[0].title, "due_on": late[0].due_on}, evidence


def _with_known_people(deal: Deal, calls: Sequence[Call], facts: Facts) -> Sequence[Call]:
    """The calls, if there are enough and each says whom it was with. A consumer is their own only contact."""
    if len(calls) < facts.limits.calls or deal.customer_id in facts.consumers:
        return ()
    return () if any(call.contact_id is None for call in calls) else calls


def _recent(deal: Deal, field: str, facts: Facts) -> list[Change]:
    return [change for change in deal.changes if change.field == field and change.day >= facts.recent_since]


def _itself(deal: Deal, day: date | None) -> tuple[Evidence, ...]:
    return (Evidence("opportunities", deal.id, day),)


def _calls(calls: Sequence[Call]) -> tuple[Evidence, ...]:
    return tuple([Evidence("conversations", call.id, call.day) for call in calls])


def _changes(changes: Sequence[Change]) -> tuple[Evidence, ...]:
    return tuple([Evidence("opportunity_changes", change.id, change.day) for change in changes])


SIGNALS = (
    Signal("gone_quiet", 0.35, ("conversations",), gone_quiet, of_silence=True),
    Signal("orders_dropping", 0.35, ("orders",), of_customer=orders_dropping, of_silence=True),
    Signal(
        "close_date_passed", 0.3, ("opportunities.expected_close_on",), close_date_passed, of_silence=True
    ),
    Signal("close_date_pushed", 0.3, ("opportunity_changes.expected_close_on",), close_date_pushed),
    Signal("amount_cut", 0.3, ("opportunity_changes.amount",), amount_cut),
    Signal("open_too_long", 0.3, ("opportunities.opened_on",), open_too_long),
    Signal("stuck_in_stage", 0.25, ("opportunity_changes.stage",), stuck_in_stage, of_silence=True),
    Signal("falling_evaluations", 0.25, ("evaluations",), falling_evaluations),
    Signal("weak_dimensions", 0.25, ("deal_dimensions",), weak_dimensions),
    Signal("competitor_mentioned", 0.2, ("competitor_mentions",), competitor_mentioned),
    Signal(
        "no_decision_maker",
        0.2,
        ("conversations.contact_id", "contacts.is_decision_maker"),
        no_decision_maker,
    ),
    Signal("no_next_step", 0.15, ("opportunities.next_step",), no_next_step, of_silence=True),
    Signal("overdue_tasks", 0.15, ("tasks",), overdue_deal_tasks, overdue_customer_tasks, of_silence=True),
    Signal("one_contact", 0.15, ("conversations.contact_id",), one_contact),
)
