"""The buttons on a proposed change."""

import asyncio
from dataclasses import replace
from typing import cast, get_args

from adapters.courier import Address
from adapters.messages import Click, Incoming
from agent.crm.people import Person
from agent.updates.ability import Updates
from agent.updates.approvals import Action
from agent.updates.proposal import Proposal
from bot.desk import Visit, speak
from bot.updates.presenting import outcome, sentences, state
from bot.updates.redrawing import redraw, redraw_outcome, turn_with

ACTIONS = get_args(Action)


async def press_on_proposal(visit: Visit, click: Click, person: Person) -> Incoming | None:
    """Returns what the interrupted run is resumed with, if it has more to do."""
    desk, approvals = visit.desk, visit.desk.assistant.ability(Updates).approvals
    today = visit.asker(person, visit.identity.directory.scope_of(person)).today
    action = cast(Action, click.action)
    decision = await asyncio.to_thread(
        approvals.decide, action, click.value, person.id, today, click.place.key
    )
    turn = await asyncio.to_thread(turn_with, desk, click.value)
    say, place = sentences(turn.language if turn else visit.language), click.place
    if turn and place.chat == turn.audience.destination.chat:  # a click does not always say which thread
        place = turn.audience.destination
        visit = replace(visit, event=replace(click, place=place))
    proposal = decision.proposal
    if proposal and turn:
        await redraw(desk, turn)
    if decision.refusal or not proposal:
        await visit.tell(say(f"refusals.{decision.refusal}", state=state(proposal, say) if proposal else ""))
        return None

    def address(status: str) -> Address:
        return Address(visit.org, f"update:{click.value}:{status}", place, click.sender)

    # In a message of its own, or the second half of a double click would land on Undo.
    reply = outcome(proposal, state(proposal, say), say)
    await speak(visit.courier, address(proposal.status), reply, openly=True)
    if action == "undo":
        await redraw_outcome(desk, address("applied"), reply)
    saved = proposal.status == "applied" and not (proposal.leaves and proposal.receipt == "refused")
    if not (saved and proposal.then):
        return None
    asked = visit.as_if_asked(click, place, say("resume", request=proposal.then))
    return replace(asked, id=sequel_id(proposal), resumes=True)


def sequel_id(proposal: Proposal) -> str:
    """Of the message that goes on after its approval. Every press gives the same, so it is asked once."""
    return f"approved-{proposal.id}"
