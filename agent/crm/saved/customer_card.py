"""A customer at a glance. Its figures are of the deals in Scope alone."""

from collections.abc import Mapping
from dataclasses import replace

from agent.crm.database import Cell
from agent.crm.saved.queries import Queries
from agent.crm.saved.wording import Wording
from agent.events import Answer, Summary

_FACTS = ("open_deals", "open_amount", "estimate", "won", "revenue", "lost", "last_won", "last_call")
_LAST_CALL = "SELECT MAX(c.started_at) AS last_call FROM conversations AS c WHERE c.customer_id = :customer"


def customer_card(answer: Answer, values: Mapping[str, Cell], queries: Queries, wording: Wording) -> Answer:
    customer, listings = queries.request.named["customer"], answer.listings
    if queries.crm.catalog.has("conversations", "customer_id", "started_at"):
        result = queries.run(_LAST_CALL)
        values = {**values, **result.records()[0]}
        listings += (wording.listing(result, shown=False),)
    facts = tuple(
        (wording.label(fact), wording.value(fact, values[fact]))
        for fact in _FACTS
        if values.get(fact) is not None
    )
    summary = Summary(customer.name, str(values.get("industry") or ""), facts)
    return replace(answer, summary=summary, listings=listings)
