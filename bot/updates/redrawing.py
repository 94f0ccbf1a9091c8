"""Brings a posted card up to date, so that it stops offering what can no longer be done."""

import asyncio
import logging
from dataclasses import replace

from pydantic import TypeAdapter
from sqlalchemy import Text, cast, select

from adapters.courier import Address
from adapters.messages import Reply
from adapters.platform import PlatformError, Posted
from agent.language import agent_sentences
from agent.updates.ability import Updates
from bot import presenting
from bot.desk import Desk
from bot.tables import outbox, turns
from bot.turns import Turn

log = logging.getLogger(__name__)

_POSTED = TypeAdapter(Posted)


def turn_with(desk: Desk, proposal_id: str) -> Turn | None:
    """The turn whose answer showed this proposal."""
    if not (stored := desk.assistant.ability(Updates).approvals.proposals.get(proposal_id)):
        return None
    since = select(turns.c.id).filter_by(org=desk.home.org).where(turns.c.answered_at >= stored.proposed_at)
    first = since.where(cast(turns.c.turn, Text).contains(proposal_id)).order_by(turns.c.answered_at).limit(1)
    with desk.home.state.connect() as connection:
        turn_id = connection.scalar(first)
    return desk.turns.get(desk.home.org, turn_id) if turn_id else None


async def redraw(desk: Desk, turn: Turn) -> None:
    courier = desk.couriers.get(turn.audience.destination.platform)
    if not courier or courier.platform.name == "terminal":  # where it would be printed a second time
        return
    now = await asyncio.to_thread(_as_it_stands, desk, turn)
    posted, pages = [await courier.paginate(presenting.finished(each)) for each in (turn, now)]
    address = Address(desk.home.org, turn.message.key, turn.audience.destination)
    if len(posted) == len(pages):
        for number, page in enumerate(pages):
            if page != posted[number]:
                await _replace(desk, address, number, page)


async def redraw_outcome(desk: Desk, address: Address, reply: Reply) -> None:
    if address.place.platform != "terminal":
        await _replace(desk, address, 0, reply)


def _as_it_stands(desk: Desk, turn: Turn) -> Turn:
    stored, answer = desk.assistant.ability(Updates).approvals.proposals, turn.answer
    proposals = tuple(now.proposal if (now := stored.get(each.id)) else each for each in answer.proposals)
    settled = all(each.status != "waiting" for each in proposals)
    text = "" if settled and answer.text == agent_sentences(turn.language)("review") else answer.text
    return replace(turn, answer=replace(answer, text=text, proposals=proposals))


async def _replace(desk: Desk, address: Address, number: int, page: Reply) -> None:
    def find() -> Posted | None:
        sent = select(outbox.c.posted).filter_by(id=address.delivery_id(number), finished=True)
        with desk.home.state.connect() as connection:
            stored = connection.scalar(sent)
        return _POSTED.validate_python(stored) if stored else None

    if posted := await asyncio.to_thread(find):
        try:
            await desk.couriers[address.place.platform].platform.finish(posted, page)
        except PlatformError as error:  # the old buttons do no harm
            log.warning("A card could not be brought up to date: %s", error)
