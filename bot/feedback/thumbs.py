"""The two buttons under an answer, and what a press on one does."""

import asyncio
from pathlib import Path

from adapters.messages import Button, Click, Note, Reply
from agent.language import Sentences
from bot.desk import Visit
from bot.feedback.ratings import DOWN, UP, Ratings
from bot.turns import Turn

ACTIONS = {"thumbs_up": UP, "thumbs_down": DOWN}

_FOLDER = Path(__file__).parent


def buttons(turn: Turn) -> list[Button]:
    """Not where the asker has something else to decide, nor on a terminal, where a button is typed."""
    answer, say = turn.answer, Sentences(_FOLDER, turn.language)
    undecided = answer.choices or answer.proposals
    if answer.answered_by == "none" or undecided or turn.message.place.platform == "terminal":
        return []
    return [Button(say(f"{action}.label"), action, turn.id) for action in ACTIONS]


async def rate(visit: Visit, click: Click, turn: Turn) -> None:
    """The caller has checked that it was the asker who pressed."""
    await asyncio.to_thread(Ratings(visit.desk.home).record, turn, ACTIONS[click.action])
    await visit.tell(Reply.of(Note(Sentences(_FOLDER, turn.language)(f"{click.action}.noted"))))
