"""An edit replaces its question and all that followed."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from adapters.chat.messages import Incoming
from agent.conversation.rewind import rewind
from agent.crm.people import Person
from bot.inbox.store import Inbox
from bot.people.audience import Audience
from bot.people.conversations import Conversations, lane
from bot.turn.hooks import Edit, Hooks
from bot.turn.request import Request
from bot.turn.store import Turns, turn_id


@dataclass(frozen=True)
class Edits:
    turns: Turns
    conversations: Conversations
    inbox: Inbox
    hooks: Sequence[Hooks]

    async def take_back(self, request: Request, edit: Incoming, person: Person, audience: Audience) -> None:
        if await asyncio.to_thread(self.turns.get, turn_id(edit)):
            return  # only its delivery is left to finish
        conversation = await asyncio.to_thread(self.conversations.of, edit, audience)
        # A first version that was a command left no exchange. At a DM's top level, one lane has many topics.
        ids = (
            await asyncio.to_thread(self.inbox.asked_since, edit) if conversation == lane(edit) else {edit.id}
        )
        rewound = await asyncio.to_thread(rewind, request.records.engine, request.org, conversation, ids)
        for hook in filter(None, (each.on_edit for each in reversed(self.hooks))):
            await hook(request, Edit(edit, person, audience, conversation, rewound))
