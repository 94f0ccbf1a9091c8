"""Reads a reply to a task that waits for approval. No model takes part."""

from typing import Literal

from pydantic import BaseModel, ValidationError

from agent.text.language import LANGUAGES
from bot.features.updates.cards import sentences


class Decision(BaseModel, extra="forbid"):
    decision: Literal["approve", "cancel"]
    proposal: str | None = None  # None is all that wait


def read_decision(text: str) -> Decision | None:
    """None unless the whole reply is a button's label, or a Decision in JSON."""
    word = text.strip().rstrip(".!。！").casefold()
    for action in ("approve", "cancel"):
        if word in (sentences(language)(f"buttons.{action}").casefold() for language in LANGUAGES):
            return Decision(decision=action)
    try:
        return Decision.model_validate_json(text)
    except ValidationError:
        return None
