"""A proposal's messages in the chat: its card, and what is said once it is decided."""

import asyncio
from dataclasses import dataclass, replace

from sqlalchemy import Text, cast, select

from agent.abilities.updates.approvals import Approvals
from agent.conversation.proposal import Proposal
from agent.text.language import agent_sentences
from bot.features.updates.cards import sentences
from bot.state.tables import turns
from bot.turn.presenter import Presenter
from bot.turn.store import Turn, Turns


@dataclass(frozen=True)
class PostedCards:
    approvals: Approvals
    turns: Turns
    presenter: Presenter

    def turn_with(self, proposal_id: str) -> Turn | None:
        """The turn whose answer showed this proposal."""
        if not (stored := self.approvals.proposals.get(proposal_id)):
            return None
        since = (
            select(turns.c.id)
            .filter_by(org=self.turns.records.org)
            .where(turns.c.answered_at >= stored.proposed_at)
        )
        first = (
            since.where(cast(turns.c.turn, Text).contains(proposal_id)).order_by(turns.c.answered_at).limit(1)
        )
        with self.turns.records.engine.connect() as connection:
            turn_id = connection.scalar(first)
        return self.turns.get(turn_id) if turn_id else None

    def as_decided(self, turn: Turn) -> Turn:
        """The model's words may say that nothing has changed yet, so they become a quotation."""
        stored, answer = self.approvals.proposals, turn.answer
        proposals = tuple(now.proposal if (now := stored.get(each.id)) else each for each in answer.proposals)
        if all(each.status == "waiting" for each in proposals):
            return turn
        if words := answer.text.removesuffix(agent_sentences(turn.language)("review")).strip():
            quoted = (f"> {line}" for line in words.splitlines())
            words = "\n".join((sentences(turn.language)("said_before"), *quoted))
        return replace(turn, answer=replace(answer, text=words, proposals=proposals))

    async def redraw(self, proposal_id: str) -> Turn | None:
        if turn := await asyncio.to_thread(self.turn_with, proposal_id):
            await self.presenter.redraw(turn)
        return turn


def offer_of_undo(proposal: Proposal, occasion: str = "") -> str:
    """The cause of a message that has this proposal's Undo."""
    return f"update:{proposal.id}:applied{occasion}"
