"""The two buttons under an answer. The one that was pressed has a tick."""

from adapters.chat.messages import Button
from bot.features.feedback.ratings import DOWN, UP
from bot.turn.store import Turn

ACTIONS = {"thumbs_up": UP, "thumbs_down": DOWN}

_LABELS = {UP: "👍", DOWN: "👎"}


def buttons(turn: Turn) -> list[Button]:
    """Not where the asker has something else to decide, nor on a terminal, where a button is typed."""
    answer = turn.answer
    undecided = (answer.choices and not answer.listings) or answer.proposals
    if answer.answered_by == "none" or undecided or turn.message.place.platform == "terminal":
        return []
    return [
        Button(f"{_LABELS[value]} ✓", action, turn.id, primary=True)
        if value == turn.rating
        else Button(_LABELS[value], action, turn.id)
        for action, value in ACTIONS.items()
    ]
