"""Pointing at a customer from outside a question: from a briefing's button, or by its place in the list."""

from agent.questions.picks import pick_in
from agent.questions.request import Named
from agent.text.language import Language, agent_sentences

_LONGEST = 100


def why_question(customer_id: str, name: str, language: Language) -> str:
    """The question that asks why exactly this customer is at risk."""
    tag = Named("customer", customer_id, name).tag
    return agent_sentences(language)("why_at_risk", name=shortened(name), tag=tag)


def refers_to_a_row(text: str) -> bool:
    """As "why the second one?" does. A bare number does not."""
    pick = pick_in(text) if len(text) <= _LONGEST else None
    return bool(pick and not pick.is_bare)


def shortened(text: str, longest: int = _LONGEST) -> str:
    line = " ".join(text.split())
    return line if len(line) <= longest else line[: longest - 1] + "…"
