"""Meetings that are booked and still to come, as an asker may see them."""

from dataclasses import dataclass

from agent.crm.lookup import Lookup
from agent.text.display import cell_text


@dataclass(frozen=True)
class Meeting:
    when: str  # the day, and the time if the CRM has one
    customer_id: str
    summary: str | None


def coming_meetings(lookup: Lookup, limit: int, **having: str) -> list[Meeting]:
    """Those with a customer, the soonest first. `having` gives columns their values."""
    if not lookup.has("planned_meetings", "starts_at", "customer_id", *having):
        return []
    conditions = "".join(f" AND CAST({column} AS TEXT) = :{column}" for column in having)
    rows = lookup.rows(
        f"SELECT {lookup.columns('planned_meetings', 'starts_at', 'customer_id', 'summary')} "
        f"FROM planned_meetings WHERE starts_at >= :today AND customer_id IS NOT NULL{conditions} "
        f"ORDER BY starts_at, customer_id LIMIT {limit}",
        today=lookup.today,
        **having,
    )
    return [Meeting(cell_text("", row["starts_at"]), str(row["customer_id"]), row["summary"]) for row in rows]
