"""The records behind an answer, for features that act on them."""

from dataclasses import dataclass
from typing import Literal

from agent.conversation.events import Answer
from agent.questions.request import Request

_CARDS: dict[str, Literal["opportunity", "customer"]] = {
    "deal_at_a_glance": "opportunity",
    "customer_at_a_glance": "customer",
}
_TABLES = {"opportunity": "opportunities", "customer": "customers"}


@dataclass(frozen=True)
class Selection:
    ids: tuple[str, ...]
    answer: Answer  # what the words get as a question: it says which deals they were taken to mean


def deals_listed(answer: Answer | None) -> Selection | None:
    """None unless the answer is one whole list of deals, and the only way to read its question."""
    if not answer or answer.choices or answer.summary or not answer.listings:
        return None
    result = answer.listings[0].result
    if "opportunity_id" not in result.columns or result.truncated:
        return None
    return Selection(tuple(str(row["opportunity_id"]) for row in result.records()), answer)


def record_shown(answer: Answer) -> tuple[str, str] | None:
    """The table and the id of the deal or customer whose card the answer has."""
    stored = answer.follow_up.get("request")
    if not (answer.summary and stored and (slot := _CARDS.get(stored["question"]))):
        return None
    named = Request.from_json(stored).named.get(slot)
    return (_TABLES[slot], named.id) if named else None
