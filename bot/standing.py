"""An answer as it stands now: with what was decided on its cards, and with its asker's thumb."""

from collections.abc import Callable
from dataclasses import replace

from adapters.courier import Address
from adapters.messages import Reply
from bot import presenting
from bot.audience import reply_place
from bot.desk import Desk
from bot.feedback.ratings import Ratings
from bot.redrawing import redraw
from bot.turns import Turn
from bot.updates.cards import as_decided


def as_it_stands(desk: Desk, turn: Turn) -> Turn:
    """It blocks."""
    return replace(as_decided(desk, turn), rating=Ratings(desk.home).of(turn))


def shared_at(turn: Turn) -> Address:
    return Address(turn.audience.scope.org, turn.id, reply_place(turn.message), turn.message.sender, "share")


async def redraw_answer(desk: Desk, turn: Turn) -> None:
    async def at(address: Address, present: Callable[[Turn], Reply]) -> None:
        await redraw(desk, address, present(turn), lambda: present(as_it_stands(desk, turn)))

    await at(Address(desk.home.org, turn.message.key, turn.audience.destination), presenting.finished)
    if turn.audience.shareable and turn.answer.proposals:
        await at(shared_at(turn), presenting.shared)
