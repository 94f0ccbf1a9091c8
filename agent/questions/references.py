"""Pointing at a customer from outside a question: from a briefing's button, or by its place in the list."""

import re
from typing import NamedTuple

from agent.intents.tokens import tidy
from agent.questions.picks import pick_in
from agent.questions.request import Named
from agent.text.language import LANGUAGES, Language, agent_sentences

_LONGEST = 100


class Tagged(NamedTuple):
    name: str
    tag: str


def why_question(customer_id: str, name: str, language: Language) -> str:
    """The question that asks why exactly this customer is at risk."""
    tag = Named("customer", customer_id, name).tag
    return agent_sentences(language)("why_at_risk", name=shortened(name), tag=tag)


def tagged_in_why_question(text: str) -> Tagged | None:
    """Reads what `why_question` wrote. The name is not read as words, so it can be anything."""
    for language in LANGUAGES:
        form = re.escape(tidy(agent_sentences(language)("why_at_risk", name="NAME", tag="TAG")).rstrip("?"))
        pattern = form.replace(r"NAME\ ", r"(?P<name>.*?) ?").replace("TAG", "(?P<tag>#[0-9a-f]{6})")
        if found := re.fullmatch(rf"{pattern}\??", " ".join(tidy(text).split()), re.IGNORECASE):
            return Tagged(found["name"], found["tag"].lower())
    return None


def refers_to_a_row(text: str) -> bool:
    """As "why the second one?" does. A bare number does not."""
    pick = pick_in(text) if len(text) <= _LONGEST else None
    return bool(pick and not pick.is_bare)


def shortened(text: str, longest: int = _LONGEST) -> str:
    line = " ".join(text.split())
    return line if len(line) <= longest else line[: longest - 1] + "…"
