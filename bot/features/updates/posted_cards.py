"""A proposal's messages in the chat: its card, and what is said once it is decided."""

import asyncio
from dataclasses import replace

from sqlalchemy import Text, cast, select

from adapters.chat.messages import Reply
from agent.abilities.updates.ability import Updates
from agent.conversation.proposal import Proposal
from agent.text.language import agent_sentences
from bot.features.updates.cards import sentences
from bot.state.tables import turns
from bot.turn.chats import can_be_redrawn, replace_page
from bot.turn.request import Desk
from bot.turn.store import Turn


def turn_with(desk: Desk, proposal_id: str) -> Turn | None:
    """The turn whose answer showed this proposal."""
    if not (stored := desk.assistant.ability(Updates).approvals.proposals.get(proposal_id)):
        return None
    since = select(turns.c.id).filter_by(org=desk.home.org).where(turns.c.answered_at >= stored.proposed_at)
    first = since.where(cast(turns.c.turn, Text).contains(proposal_id)).order_by(turns.c.answered_at).limit(1)
    with desk.home.state.connect() as connection:
        turn_id = connection.scalar(first)
    return desk.turns.get(turn_id) if turn_id else None


def as_decided(desk: Desk, turn: Turn) -> Turn:
    """The model's words may say that nothing has changed yet, so they become a quotation."""
    stored, answer = desk.assistant.ability(Updates).approvals.proposals, turn.answer
    proposals = tuple(now.proposal if (now := stored.get(each.id)) else each for each in answer.proposals)
    if all(each.status == "waiting" for each in proposals):
        return turn
    if words := answer.text.removesuffix(agent_sentences(turn.language)("review")).strip():
        quoted = (f"> {line}" for line in words.splitlines())
        words = "\n".join((sentences(turn.language)("said_before"), *quoted))
    return replace(turn, answer=replace(answer, text=words, proposals=proposals))


def offer_of_undo(proposal: Proposal, occasion: str = "") -> str:
    """The cause of a message that has this proposal's Undo."""
    return f"update:{proposal.id}:applied{occasion}"


async def end_offers_of_undo(desk: Desk, proposal: Proposal, reply: Reply) -> None:
    for posted in await asyncio.to_thread(desk.outbox.posted_for, offer_of_undo(proposal)):
        if (courier := desk.couriers.get(posted.place.platform)) and can_be_redrawn(posted.place):
            await replace_page(courier, posted, reply)
