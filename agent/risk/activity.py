"""What had happened around the open deals by a day: calls, tasks, assessments and orders."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from agent.crm.database import Cell
from agent.risk.availability import Availability
from agent.risk.deals import Deal, was_open
from agent.risk.settings import RiskSettings
from agent.risk.source import Source, to_day, to_number, to_text

USUAL_PERIODS = 3  # how many earlier periods say what a customer usually orders
FEWEST_MARKS = 3  # fewer evaluated calls show no trend

_CALLS_SINCE = "conversations c WHERE c.started_at >= :since AND c.started_at < :next_day"
_MARKS = {
    "skill_evaluations": ("s", "AVG(s.score) / 5.0"),
    "task_evaluations": ("e", "AVG(CASE WHEN e.completed THEN 1.0 WHEN NOT e.completed THEN 0.0 END)"),
}


class Call(NamedTuple):
    started_at: str
    id: str
    day: date
    contact_id: Cell


class Contact(NamedTuple):
    name: str
    decides: bool | None


class Mention(NamedTuple):
    id: str
    competitor: str


class Task(NamedTuple):
    due_on: date
    id: str
    title: str


class Score(NamedTuple):
    score: float
    dimension: str
    id: str
    day: date


class Order(NamedTuple):
    day: date
    id: str
    amount: float


class Activity:
    """A call or task that names no deal belongs to its customer."""

    def __init__(self, source: Source, available: Availability, settings: RiskSettings) -> None:
        self._source, self._limits = source, settings.thresholds
        self._since = source.ago(settings.history_days)
        self._deal_calls: dict[str, list[Call]] = defaultdict(list)
        self._customer_calls: dict[str, list[Call]] = defaultdict(list)
        self.last_contact: dict[str, date | None] = {}  # by customer
        self._planned: dict[tuple[str | None, str | None], date] = {}  # by deal, or else by customer
        self.contacts: dict[Cell, Contact] = {}
        self.marks: dict[str, float] = {}  # by call, from 0 to 1, where they could show a trend
        self.mentions: dict[str, list[Mention]] = defaultdict(list)  # by call
        self.deal_tasks: dict[str, list[Task]] = defaultdict(list)  # only those not yet done
        self.customer_tasks: dict[str, list[Task]] = defaultdict(list)
        self.weak_scores: dict[str, list[Score]] = defaultdict(list)  # by deal
        self.orders: dict[str, list[Order]] = defaultdict(list)  # by customer

        for data, load in {
            "conversations": self._load_calls,
            "conversations.contact_id": self._load_contacts,
            "evaluations": lambda: self._load_marks(available.evaluations),
            "competitor_mentions": self._load_mentions,
            "tasks": self._load_tasks,
            "deal_dimensions": self._load_scores,
            "orders": self._load_orders,
        }.items():
            if data in available:
                load()
        self._load_planned()
        self._load_last_activity()

    def calls_about(self, deal: Deal) -> Sequence[Call]:
        """Oldest first."""
        calls = self._deal_calls.get(deal.id, ())
        if general := self._customer_calls.get(deal.customer_id or ""):
            return sorted([*calls, *(call for call in general if call.day >= (deal.opened_on or date.min))])
        return calls

    def next_meeting(self, deal: Deal) -> date | None:
        days = (self._planned.get((deal.id, None)), self._planned.get((None, deal.customer_id)))
        return min(filter(None, days), default=None)

    # These filter with IN. SQLite joins the guard's fenced tables row by row, in quadratic time.

    def _open_deals(self) -> str:
        if not self._source.has("opportunities", "id", "status"):
            return "NULL"
        return f"SELECT o.id FROM opportunities o WHERE {was_open(self._source)}"

    def _about_open_deals(self, alias: str) -> str:
        general = f"{alias}.opportunity_id IS NULL{self._source.narrowed(f'{alias}.customer_id')}"
        return f"({general} OR {alias}.opportunity_id IN ({self._open_deals()}))"

    def _if_narrowed(self, alias: str) -> str:
        """For rows that are few anyway, where leaving out the closed deals costs more than it saves."""
        return "" if self._source.customer_id is None else f" AND {self._about_open_deals(alias)}"

    def _load_calls(self) -> None:
        source = self._source
        for call_id, deal_id, customer_id, started_at, contact_id in source.read(
            f"""SELECT c.id, c.opportunity_id, c.customer_id, c.started_at, c.contact_id
            FROM {_CALLS_SINCE} AND {self._about_open_deals("c")}""",
            since=self._since,
        ):
            if day := to_day(str(started_at)[:10]):
                calls = (
                    self._customer_calls[str(customer_id)]
                    if deal_id is None
                    else self._deal_calls[str(deal_id)]
                )
                calls.append(Call(str(started_at), str(call_id), day, contact_id))
        for calls in self._deal_calls.values():
            calls.sort()
        if source.has("conversations", "customer_id"):
            rows = source.read(
                f"""SELECT c.customer_id, MAX(c.started_at) AS last_contact FROM conversations c
                WHERE c.started_at < :next_day{source.narrowed("c.customer_id")} GROUP BY c.customer_id"""
            )
            self.last_contact = {str(customer_id): to_day(latest) for customer_id, latest in rows}

    def _load_last_activity(self) -> None:
        """On any of a customer's deals, the closed ones too."""
        source = self._source
        if not source.has("opportunities", "customer_id", "last_activity_on"):
            return
        for customer_id, latest in source.read(
            f"""SELECT o.customer_id, MAX(o.last_activity_on) AS last_activity_on FROM opportunities o
            WHERE o.last_activity_on < :next_day{source.narrowed("o.customer_id")} GROUP BY o.customer_id"""
        ):
            days = self.last_contact.get(str(customer_id)), to_day(latest)
            self.last_contact[str(customer_id)] = max(filter(None, days), default=None)

    def _load_planned(self) -> None:
        """Nothing says when a meeting was booked, so a replay knows of none."""
        source = self._source
        if (
            not source.has("planned_meetings", "starts_at", "opportunity_id", "customer_id")
            or source.replayed
        ):
            return
        for deal_id, customer_id, starts_at in source.read(
            """SELECT opportunity_id, customer_id, starts_at FROM planned_meetings
            WHERE starts_at >= :day ORDER BY starts_at"""
        ):
            if (day := to_day(starts_at)) and (deal_id or customer_id):
                self._planned.setdefault((str(deal_id), None) if deal_id else (None, str(customer_id)), day)

    def _load_contacts(self) -> None:
        if self._source.has("contacts", "id"):
            rows = self._source.read(
                f"""SELECT n.id, n.name, n.is_decision_maker FROM contacts n
                WHERE n.id IS NOT NULL{self._source.narrowed("n.customer_id")}"""
            )
            self.contacts = {
                contact_id: Contact(str(name or contact_id), None if decides is None else bool(decides))
                for contact_id, name, decides in rows
            }

    def _load_marks(self, table: str) -> None:
        alias, mark = _MARKS[table]
        calls = _CALLS_SINCE
        if self._deal_calls and not self._customer_calls:  # or the customer's calls could make up the number
            calls += f""" AND c.opportunity_id IN (
                SELECT c.opportunity_id FROM conversations c
                GROUP BY c.opportunity_id HAVING COUNT(*) >= {FEWEST_MARKS})"""
        rows = self._source.read(
            f"""SELECT {alias}.conversation_id, {mark} AS mark FROM {table} {alias}
            WHERE {alias}.conversation_id IN (SELECT c.id FROM {calls} AND {self._about_open_deals("c")})
            GROUP BY {alias}.conversation_id""",
            since=self._since,
        )
        self.marks = {str(call_id): float(value) for call_id, value in rows if value is not None}

    def _load_mentions(self) -> None:
        for call_id, mention_id, competitor in self._source.read(
            f"""SELECT m.conversation_id, m.id, m.competitor FROM competitor_mentions m
            WHERE m.competitor IS NOT NULL AND m.conversation_id IN (
                SELECT c.id FROM {_CALLS_SINCE}{self._if_narrowed("c")}
            ) ORDER BY m.id""",
            since=self._source.ago(self._limits.competitor_days),
        ):
            self.mentions[str(call_id)].append(Mention(str(mention_id), str(competitor)))

    def _load_tasks(self) -> None:
        for task_id, deal_id, customer_id, title, due_on in self._source.read(
            f"""SELECT t.id, t.opportunity_id, t.customer_id, t.title, t.due_on FROM tasks t
            WHERE (t.created_on IS NULL OR t.created_on < :next_day)
            AND (t.done_on IS NULL OR t.done_on >= :next_day){self._if_narrowed("t")}"""
        ):
            tasks = (
                self.customer_tasks[str(customer_id)] if deal_id is None else self.deal_tasks[str(deal_id)]
            )
            tasks.append(Task(to_day(due_on) or date.max, str(task_id), str(title or task_id)))

    def _load_scores(self) -> None:
        for deal_id, score_id, dimension, score, assessed_on in self._source.read(
            f"""SELECT opportunity_id, id, dimension, score, assessed_on FROM (
                SELECT d.opportunity_id, d.id, d.dimension, d.score, d.assessed_on, ROW_NUMBER() OVER (
                    PARTITION BY d.opportunity_id, d.dimension ORDER BY d.assessed_on DESC, d.id DESC
                ) AS recency
                FROM deal_dimensions d
                WHERE d.assessed_on < :next_day AND d.opportunity_id IN ({self._open_deals()})
            ) AS assessed WHERE recency = 1 AND score <= :weak""",
            weak=self._limits.weak_score,
        ):
            if day := to_day(assessed_on):
                weak = Score(to_number(score) or 0, str(dimension), str(score_id), day)
                self.weak_scores[str(deal_id)].append(weak)

    def _load_orders(self) -> None:
        source = self._source
        # Nothing says when an order was cancelled or returned, so a replay counts it.
        kept = "" if source.replayed else " AND COALESCE(r.status, '') NOT IN ('cancelled', 'returned')"
        for customer_id, order_id, ordered_on, amount in source.read(
            f"""SELECT r.customer_id, r.id, r.ordered_on, r.amount FROM orders r
            WHERE r.ordered_on >= :since AND r.ordered_on < :next_day
            {kept}{source.narrowed("r.customer_id")}""",
            since=source.ago(self._limits.order_days * (USUAL_PERIODS + 1) - 1),
        ):
            if (day := to_day(ordered_on)) and (customer := to_text(customer_id)):
                self.orders[customer].append(Order(day, str(order_id), to_number(amount) or 0))
