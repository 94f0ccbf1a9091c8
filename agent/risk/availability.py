"""Which kinds of data a Scope has. A signal is off without its data, since missing data is no risk."""

from dataclasses import dataclass
from typing import Literal

from agent.risk.source import Source

Cause = Literal["disabled", "not_in_catalog", "no_rows", "no_history", "stale"]


@dataclass(frozen=True)
class Off:
    signal: str
    cause: Cause
    needs: str | None = None  # the table or column that is missing


_ON_A_CALL = "JOIN conversations c ON c.id = {}.conversation_id WHERE c.started_at < :next_day"
# The columns that each needs, and the FROM and WHERE that find a row of it.
_DATA = {
    "opportunities.opened_on": ("id status", "opportunities o WHERE o.opened_on < :next_day"),
    "opportunities.expected_close_on": ("id status", "opportunities o WHERE o.expected_close_on IS NOT NULL"),
    "opportunities.next_step": ("id status", "opportunities o WHERE o.next_step <> ''"),
    "conversations": ("id started_at", "conversations c WHERE c.started_at < :next_day"),
    "conversations.contact_id": (
        "id started_at",
        "conversations c WHERE c.contact_id IS NOT NULL AND c.started_at < :next_day",
    ),
    "contacts.is_decision_maker": ("id", "contacts n WHERE n.is_decision_maker"),
    "tasks": ("id due_on done_on", "tasks t WHERE t.created_on IS NULL OR t.created_on < :next_day"),
    "competitor_mentions": (
        "id conversation_id competitor",
        f"competitor_mentions m {_ON_A_CALL.format('m')}",
    ),
    "skill_evaluations": ("conversation_id score", f"skill_evaluations s {_ON_A_CALL.format('s')}"),
    "task_evaluations": ("conversation_id completed", f"task_evaluations e {_ON_A_CALL.format('e')}"),
    "deal_dimensions": (
        "id opportunity_id dimension score assessed_on",
        "deal_dimensions d WHERE d.assessed_on < :next_day",
    ),
    "orders": ("id customer_id amount ordered_on", "orders r WHERE r.ordered_on < :next_day"),
}
_UNDATED = ("opportunities.expected_close_on", "opportunities.next_step")


class Availability:
    """Data is named by its table or its column. `opportunity_changes.stage` is the history of stages."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._lacks: dict[str, Cause | None] = {}

    def __contains__(self, data: str) -> bool:
        return self.lack_of(data) is None

    def lack_of(self, data: str) -> Cause | None:
        if data not in self._lacks:
            self._lacks[data] = self._look_for(data)
        return self._lacks[data]

    @property
    def evaluations(self) -> str:
        """Skill scores say more than tasks ticked off, so they are used where there are any."""
        tasks_only = "skill_evaluations" not in self and "task_evaluations" in self
        return "task_evaluations" if tasks_only else "skill_evaluations"

    def _look_for(self, data: str) -> Cause | None:
        source = self._source
        if data == "evaluations":
            return self.lack_of(self.evaluations)
        table, *column = data.split(".")
        if table == "opportunity_changes":
            return (
                None if column[0] in source.tracked else "no_rows" if source.has(table) else "not_in_catalog"
            )
        columns, example = _DATA[data]
        if not source.has(table, *column, *columns.split()):
            return "not_in_catalog"
        if "JOIN conversations" in example and (lack := self.lack_of("conversations")):
            return lack
        if data in _UNDATED and column[0] in source.tracked:
            return None
        if not source.read(f"SELECT 1 AS found FROM {example} LIMIT 1"):
            return "no_rows"
        return "no_history" if data in _UNDATED and source.replayed else None
