"""Pointing at a customer from outside a question: from a briefing's button, or by its place in the list."""

from pathlib import Path
from typing import NamedTuple

from agent.intents.matcher import Matcher
from agent.questions.picks import pick_in
from agent.questions.request import Named
from agent.text.language import Language, agent_sentences

_LONGEST = 100
_BUTTONS = Matcher(Path(__file__).parent, section="buttons", questions=True, longest=None)


class Tagged(NamedTuple):
    name: str
    tag: str


def why_question(customer_id: str, name: str, language: Language) -> str:
    """The question that asks why exactly this customer is at risk."""
    tag = Named("customer", customer_id, name).tag
    return agent_sentences(language)("why_at_risk", name=shortened(name), tag=tag)


def tagged_in_why_question(text: str) -> Tagged | None:
    """Reads what `why_question` wrote. The name is not read as words, so it can be anything."""
    found = _BUTTONS.match(text)
    return found and Tagged(found.slots.get("name", ""), found.slots["tag"].lower())


def refers_to_a_row(text: str) -> bool:
    """As "why the second one?" does. A bare number does not."""
    pick = pick_in(text) if len(text) <= _LONGEST else None
    return bool(pick and not pick.is_bare)


def shortened(text: str, longest: int = _LONGEST) -> str:
    line = " ".join(text.split())
    return line if len(line) <= longest else line[: longest - 1] + "…"
