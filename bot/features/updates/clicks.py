"""What a person does to a proposed change: the buttons on it, and editing the message that asked for it."""

import asyncio
from dataclasses import replace
from typing import cast, get_args

from adapters.chat.delivery import Address
from adapters.chat.messages import Click, Incoming
from agent.abilities.updates.approvals import Action
from agent.conversation.proposal import Proposal
from agent.core.digests import digest
from agent.crm.people import Person
from bot.features.updates.cards import outcome, sentences, state
from bot.features.updates.posted_cards import PostedCards, offer_of_undo
from bot.turn.chats import holding_still
from bot.turn.hooks import Edit
from bot.turn.request import Request, speak

ACTIONS = get_args(Action)
PATIENCE = 5  # seconds for which a press waits for the company's CRM


async def press_on_proposal(
    posted: PostedCards, request: Request, click: Click, person: Person
) -> Incoming | None:
    """Returns what the interrupted run is resumed with, if it has more to do."""
    approvals, action = posted.approvals, cast(Action, click.action)
    async with holding_still(request.platform):
        decision = await asyncio.to_thread(
            approvals.decide, action, click.value, person.id, request.today, click.place.key, PATIENCE
        )
    turn = await asyncio.to_thread(posted.turn_with, click.value)
    say, place = sentences(turn.language if turn else request.language), click.place
    if turn and place.chat == turn.audience.destination.chat:
        place = turn.audience.destination
        request = request.at(place)
    proposal = decision.proposal
    if proposal and turn:
        await posted.presenter.redraw(turn)
    if decision.refusal or not proposal:
        await request.tell(
            say(f"refusals.{decision.refusal}", state=state(proposal, say) if proposal else "")
        )
        return None

    named = await asyncio.to_thread(approvals.is_in_scope, proposal, request.scope_of(person), request.today)
    reply = outcome(proposal, state(proposal, say), say, named=named)
    cause = f"update:{proposal.id}:{proposal.status}{':pending' * (proposal.receipt == 'pending')}"
    address = Address(request.org, cause, place, click.sender)
    if action == "undo":
        is_long = proposal.has_failed or proposal.target == "connected"  # and must fit one message
        page = outcome(proposal, state(proposal, say), say, named=False) if is_long else reply
        await posted.presenter.chats.replace_all(offer_of_undo(proposal), page)
    await speak(request.courier, address, reply, openly=True)
    saved = action == "approve" and proposal.status == "applied" and not proposal.has_failed
    if not (saved and proposal.then):
        return None
    asked = request.as_if_asked(click, place, say("resume", request=proposal.then))
    return replace(asked, id=sequel_id(proposal), resumes=True)


async def settle_after_edit(posted: PostedCards, request: Request, edit: Edit) -> None:
    """What still waits is void. What was approved meanwhile stays, with its Undo."""
    approvals, message, say = posted.approvals, edit.message, sentences(request.language)
    for stored in await asyncio.to_thread(approvals.proposals.replaced_in, edit.conversation, edit.rewound):
        proposal = stored.proposal
        is_from_before_a_crash = stored.wording == digest(message.text) and stored.question_id == message.id
        if proposal.status == "waiting" and not is_from_before_a_crash:
            await asyncio.to_thread(approvals.withdraw, stored, "void", message.place.key)
            await posted.redraw(proposal.id)
        elif proposal.status == "applied" and await asyncio.to_thread(
            approvals.is_in_scope, proposal, edit.audience.scope, request.today
        ):
            text = say("despite_edit", state=state(proposal, say))
            address = replace(
                request.address(edit.audience.destination), cause=offer_of_undo(proposal, message.key)
            )
            await request.courier.send(
                address, outcome(replace(proposal, left_out=()), text, say, named=True)
            )


def sequel_id(proposal: Proposal) -> str:
    """Of the message that goes on after its approval. Every press gives the same, so it is asked once."""
    return f"approved-{proposal.id}"
