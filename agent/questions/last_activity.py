"""A deal's last activity, which the CRM may date after every call and meeting that it gave us."""

from dataclasses import replace

from agent.conversation.events import Answer
from agent.crm.database import Cell
from agent.questions.queries import Queries, first_rows
from agent.questions.words import Wording

_COLUMNS = ("id", "name", "customer_id", "owner_id", "last_activity_on")
_OF_DEALS = {
    "filters": {
        "person": "owner_id",
        "customer": "customer_id",
        "opportunity": "id",
        "period": "last_activity_on",
    },
    "where": "last_activity_on <= :today",
}
_LATEST = """
    SELECT name AS deal, last_activity_on FROM opportunities
    WHERE {filters} ORDER BY last_activity_on DESC, id LIMIT 1"""


def with_last_activity(answer: Answer, last_held: Cell, queries: Queries, wording: Wording) -> Answer:
    """For an answer about the calls of one customer or deal, of which the latest was at `last_held`."""
    question = queries.question
    is_of_one = queries.request.named.keys() & {"customer", "opportunity"}
    if not (question.last_activity and is_of_one and queries.crm.catalog.has("opportunities", *_COLUMNS)):
        return answer
    result = replace(queries, question=question.model_copy(update=_OF_DEALS)).run(_LATEST)
    latest = first_rows([result])
    if not latest or str(latest["last_activity_on"])[:10] <= str(last_held or "")[:10]:
        return answer
    parts = [wording.tell("last_activity", latest), answer.text]
    return replace(
        answer,
        text="\n\n".join(parts if question.last_activity == "first" else reversed(parts)),
        listings=(*answer.listings, wording.listing(result, shown=False)),
    )
