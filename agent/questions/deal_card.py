"""One deal at a glance."""

from collections.abc import Mapping
from dataclasses import replace

from agent.conversation.events import Answer, Summary
from agent.crm.database import Cell
from agent.questions.queries import Queries
from agent.questions.words import Wording

_FACTS = ("rep", "product", "stage", "amount", "estimate", "opened_on", "expected_close_on", "closed_on")
_IF_KEPT = ("next_step", "loss_reason", "last_activity_on")  # not every CRM has these


def deal_card(answer: Answer, values: Mapping[str, Cell], queries: Queries, wording: Wording) -> Answer:
    deal, listings = queries.request.named["opportunity"], answer.listings
    if kept := [column for column in _IF_KEPT if queries.crm.catalog.has("opportunities", column)]:
        result = queries.run(f"SELECT {', '.join(kept)} FROM opportunities WHERE id = :opportunity")
        values = {**values, **next(iter(result.records()), {})}
        listings += (wording.listing(result, shown=False),)
    facts = tuple(
        (wording.label(fact), wording.value(fact, values[fact]))
        for fact in (*_FACTS, *_IF_KEPT)
        if values.get(fact) not in (None, "")
    )
    return replace(
        answer, summary=Summary(deal.name, str(values.get("customer") or ""), facts), listings=listings
    )
