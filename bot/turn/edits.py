"""An edit replaces its question and all that followed. What was approved meanwhile stays, with its Undo."""

import asyncio
from dataclasses import replace

from adapters.chat.delivery import Address
from adapters.chat.messages import Incoming, Reply
from agent.abilities.memory import words as memory
from agent.abilities.memory.store import Memories
from agent.abilities.memory.summaries import Summaries
from agent.abilities.updates.ability import Updates
from agent.abilities.updates.proposals import Stored
from agent.conversation.rewind import Rewound, rewind
from agent.core.digests import digest
from agent.crm.people import Person
from agent.text.display import as_text
from bot.features.updates.cards import outcome, sentences, state
from bot.features.updates.posted_cards import offer_of_undo, turn_with
from bot.people.audience import Audience
from bot.people.conversations import lane
from bot.turn.presenter import redraw_answer
from bot.turn.request import Visit
from bot.turn.store import turn_id


async def take_back(visit: Visit, edit: Incoming, person: Person, audience: Audience) -> None:
    """Before the new words are read, since they may be a command, or never get as far as an answer."""
    desk = visit.desk
    if await asyncio.to_thread(desk.turns.get, turn_id(edit)):
        return  # only its delivery is left to finish
    conversation = await asyncio.to_thread(desk.conversations.of, edit, audience)
    # A first version that was a command left no exchange. At a DM's top level, one lane has many topics.
    ids = await asyncio.to_thread(desk.inbox.asked_since, edit) if conversation == lane(edit) else {edit.id}
    rewound = await asyncio.to_thread(rewind, desk.home.state, visit.org, conversation, ids)
    if forgotten := await asyncio.to_thread(_forget, visit, person, rewound):
        lines = (memory.sentences(visit.language)("forgotten", text=as_text(each)) for each in forgotten)
        await visit.courier.send(visit.address(audience.destination, "forgotten"), Reply.of(*lines))
    proposals = desk.assistant.ability(Updates).approvals.proposals
    for stored in await asyncio.to_thread(proposals.replaced_in, conversation, rewound):
        await _settle(visit, edit, audience, stored)


def _forget(visit: Visit, person: Person, rewound: Rewound) -> list[str]:
    state, forgotten = visit.desk.home.state, []
    for thread in rewound.threads:
        Summaries(state, visit.org).rewind(thread, rewound.replaced)
        forgotten += Memories(state, visit.org, person.id).take_back(thread, rewound.replaced)
    return forgotten


async def _settle(visit: Visit, edit: Incoming, audience: Audience, stored: Stored) -> None:
    desk, proposal, say = visit.desk, stored.proposal, sentences(visit.language)
    approvals = desk.assistant.ability(Updates).approvals
    is_its_own = stored.wording == digest(edit.text) and stored.question_id == edit.id  # from before a crash
    if proposal.status == "waiting" and not is_its_own:
        await asyncio.to_thread(approvals.withdraw, stored, "void", edit.place.key)
        if turn := await asyncio.to_thread(turn_with, desk, proposal.id):
            await redraw_answer(desk, turn)
    elif proposal.status == "applied" and await asyncio.to_thread(
        approvals.is_in_scope, proposal, audience.scope
    ):
        text = say("despite_edit", state=state(proposal, say))
        address = Address(visit.org, offer_of_undo(proposal, edit.key), audience.destination, edit.sender)
        await visit.courier.send(address, outcome(replace(proposal, left_out=()), text, say, named=True))
