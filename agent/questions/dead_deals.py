"""The deals behind the briefing's clean-up line."""

from collections.abc import Mapping

from agent.conversation.events import Answer
from agent.crm.database import Cell
from agent.questions.caveats import old_data
from agent.questions.computed_tables import queries_behind, table_of
from agent.questions.queries import Queries
from agent.questions.words import Wording


def dead_deals(queries: Queries, wording: Wording, values: Mapping[str, Cell]) -> tuple[Answer, bool]:
    assessment, directory = queries.assessment, queries.asker.directory
    clean_up, sources = assessment.clean_up, queries_behind(assessment.sources)
    lead = wording.tell(
        "dead.found" if clean_up.deals else "dead.none", {**values, "days": clean_up.older_than_days}
    )
    text = " ".join(filter(None, (lead, wording.risk.clean_up(clean_up), old_data(queries, wording))))
    if not clean_up.deals:
        return Answer(text, "saved question", tuple(sources)), False
    customers = {customer.id: customer.name for customer in assessment.customers}
    records: list[dict[str, Cell]] = [
        {
            "opportunity_id": deal.id,
            "deal": deal.name,
            "customer": customers.get(deal.customer_id),
            "rep": owner.name if (owner := directory.get(deal.owner_id)) else None,
            "stage": deal.stage,
            "amount": None if deal.estimated else deal.amount,
            "estimate": deal.amount if deal.estimated else None,
            "opened_on": str(deal.opened_on),
            "days": deal.age(assessment.day),
        }
        for deal in clean_up.deals
    ]
    return Answer(text, "saved question", (table_of(records, wording), *sources)), True
