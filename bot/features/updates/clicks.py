"""The buttons on a proposed change."""

import asyncio
from dataclasses import replace
from typing import cast, get_args

from adapters.chat.delivery import Address
from adapters.chat.messages import Click, Incoming
from agent.abilities.updates.ability import Updates
from agent.abilities.updates.approvals import Action
from agent.conversation.proposal import Proposal
from agent.crm.people import Person
from bot.features.updates.cards import outcome, sentences, state
from bot.features.updates.posted_cards import end_offers_of_undo, turn_with
from bot.turn.chats import holding_still
from bot.turn.presenter import redraw_answer
from bot.turn.request import Visit, speak

ACTIONS = get_args(Action)


async def press_on_proposal(visit: Visit, click: Click, person: Person) -> Incoming | None:
    """Returns what the interrupted run is resumed with, if it has more to do."""
    desk, approvals = visit.desk, visit.desk.assistant.ability(Updates).approvals
    asker = visit.asker(person, visit.identity.directory.scope_of(person))
    action = cast(Action, click.action)
    async with holding_still(click.place):
        decision = await asyncio.to_thread(
            approvals.decide, action, click.value, person.id, asker.today, click.place.key
        )
    turn = await asyncio.to_thread(turn_with, desk, click.value)
    say, place = sentences(turn.language if turn else visit.language), click.place
    if turn and place.chat == turn.audience.destination.chat:  # a click does not always say which thread
        place = turn.audience.destination
        visit = replace(visit, event=replace(click, place=place))
    proposal = decision.proposal
    if proposal and turn:
        await redraw_answer(desk, turn)
    if decision.refusal or not proposal:
        await visit.tell(say(f"refusals.{decision.refusal}", state=state(proposal, say) if proposal else ""))
        return None

    named = await asyncio.to_thread(approvals.is_in_scope, proposal, asker.scope)
    reply = outcome(proposal, state(proposal, say), say, named=named)
    address = Address(visit.org, f"update:{proposal.id}:{proposal.status}", place, click.sender)
    await speak(visit.courier, address, reply, openly=True)
    if action == "undo":
        await end_offers_of_undo(desk, proposal, reply)
    saved = proposal.status == "applied" and not (proposal.leaves and proposal.receipt == "refused")
    if not (saved and proposal.then):
        return None
    asked = visit.as_if_asked(click, place, say("resume", request=proposal.then))
    return replace(asked, id=sequel_id(proposal), resumes=True)


def sequel_id(proposal: Proposal) -> str:
    """Of the message that goes on after its approval. Every press gives the same, so it is asked once."""
    return f"approved-{proposal.id}"
