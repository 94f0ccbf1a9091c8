"""A customer at a glance. Its figures are of the deals in Scope alone."""

from collections.abc import Mapping
from dataclasses import replace

from agent.conversation.events import Answer, Summary
from agent.crm.database import Cell
from agent.questions.caveats import staleness
from agent.questions.queries import Queries
from agent.questions.words import Wording
from agent.risk import Assessment

_FACTS = (
    "level", "reasons", "next_step", "last_contact", "next_meeting", "last_email",
    "open_deals", "open_amount", "estimate", "won", "revenue", "lost", "last_won",
)  # fmt: skip
_RISK = """
    SELECT r.reasons{language} AS reasons, r.next_step{language} AS next_step, r.last_contact, r.level
    FROM customer_risk AS r WHERE r.customer_id = :customer"""
_BESIDE_CALLS = {
    ("planned_meetings", "starts_at"): """
    SELECT starts_at AS next_meeting FROM planned_meetings
    WHERE customer_id = :customer AND starts_at >= :today ORDER BY starts_at LIMIT 1""",
    ("messages", "written_at", "channel"): """
    SELECT DATE(written_at) AS last_email FROM messages
    WHERE customer_id = :customer AND channel = 'email' AND DATE(written_at) <= :today
    ORDER BY written_at DESC LIMIT 1""",
}


def customer_card(answer: Answer, values: Mapping[str, Cell], queries: Queries, wording: Wording) -> Answer:
    assessment, listings = queries.assessment, answer.listings
    values = {**values, "level": wording.say("risk.level_unknown")}
    if assessment.on and assessment.customers:
        result = queries.run(_RISK)
        values |= next(iter(result.records()), {})
        values["level"] = _level(assessment, wording)
        listings += (wording.listing(result, shown=False),)
    for needed, sql in _BESIDE_CALLS.items():
        if queries.crm.catalog.has(*needed, "customer_id") and (result := queries.run(sql)).rows:
            values |= result.records()[0]
            listings += (wording.listing(result, shown=False),)
    facts = tuple(
        (wording.label(fact), wording.value(fact, values[fact]))
        for fact in _FACTS
        if values.get(fact) is not None
    )
    summary = Summary(queries.request.named["customer"].name, str(values.get("industry") or ""), facts)
    notes = (*answer.notes, *filter(None, [staleness(assessment, wording)]))
    return replace(answer, summary=summary, listings=listings, notes=notes)


def _level(assessment: Assessment, wording: Wording) -> str:
    """A low level is shown only where it is good news."""
    customer = assessment.customers[0]
    if customer.level == "low" and assessment.stale:
        return wording.say("risk.level_unknown")
    if customer.level == "low" and assessment.clean_up.deals and not customer.deals:
        return wording.say("risk.level_dead")
    return wording.risk.level(customer.level)
