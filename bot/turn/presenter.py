"""An answer as it stands now: with what was decided on its cards, and with its asker's thumb."""

from collections.abc import Callable
from dataclasses import replace

from adapters.chat.delivery import Address
from adapters.chat.messages import Reply
from bot.features.feedback.ratings import Ratings
from bot.features.updates.posted_cards import as_decided
from bot.people.audience import reply_place
from bot.turn import replies
from bot.turn.chats import redraw
from bot.turn.request import Desk
from bot.turn.store import Turn


def as_it_stands(desk: Desk, turn: Turn) -> Turn:
    """It blocks."""
    return replace(as_decided(desk, turn), rating=Ratings(desk.home.records).of(turn))


def shared_at(turn: Turn) -> Address:
    return Address(turn.audience.scope.org, turn.id, reply_place(turn.message), turn.message.sender, "share")


async def redraw_answer(desk: Desk, turn: Turn) -> None:
    async def at(address: Address, present: Callable[[Turn], Reply]) -> None:
        await redraw(desk, address, present(turn), lambda: present(as_it_stands(desk, turn)))

    await at(Address(desk.home.org, turn.message.key, turn.audience.destination), replies.finished)
    if turn.audience.shareable and turn.answer.proposals:
        await at(shared_at(turn), replies.shared)
