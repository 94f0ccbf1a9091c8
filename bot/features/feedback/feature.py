"""The two thumbs under an answer. The one that was pressed has a tick."""

import asyncio
from dataclasses import replace
from functools import partial

from adapters.chat.messages import Button
from bot.features.feedback.ratings import DOWN, UP, Ratings
from bot.turn.chats import Chats
from bot.turn.feature import Feature, Services
from bot.turn.hooks import Hooks
from bot.turn.presenter import Presenter
from bot.turn.store import Turn

_THUMBS = {"thumbs_up": ("👍", UP), "thumbs_down": ("👎", DOWN)}


def hooks(services: Services) -> Hooks:
    ratings = Ratings(services.home.records)
    return Hooks(
        under_answer=partial(_thumbs, services.chats),
        answer_buttons={
            action: partial(_rate, ratings, services.presenter, value)
            for action, (_, value) in _THUMBS.items()
        },
        as_it_stands=lambda turn: replace(turn, rating=ratings.of(turn)),
    )


def _thumbs(chats: Chats, turn: Turn) -> list[Button]:
    """Not where the asker has something else to decide, nor where a button has to be typed."""
    answer, courier = turn.answer, chats.couriers.get(turn.message.place.platform)
    undecided = (answer.choices and not answer.listings) or answer.proposals
    if answer.answered_by == "none" or undecided or not (courier and courier.platform.traits.one_tap_buttons):
        return []
    return [
        Button(f"{label} ✓" if value == turn.rating else label, action, turn.id, primary=value == turn.rating)
        for action, (label, value) in _THUMBS.items()
    ]


async def _rate(ratings: Ratings, presenter: Presenter, value: int, turn: Turn) -> None:
    await asyncio.to_thread(ratings.record, turn, value)
    await presenter.redraw(turn)


FEATURE = Feature(hooks=hooks)
