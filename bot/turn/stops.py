"""Stopping a turn by a word or a button, on whichever worker it runs.

The wish is noted in the inbox, where the turn's own worker finds it, and so does any that takes over.
"""

import asyncio
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event

from adapters.chat.delivery import Outbox
from adapters.chat.messages import Click, Incoming, Place
from bot.inbox.store import Inbox
from bot.people.audience import reply_place
from bot.turn.store import turn_id


@dataclass(frozen=True, eq=False)
class Running:
    turn_id: str
    message: Incoming
    places: tuple[Place, ...]  # where it was asked, and where it is being answered
    flag: Event = field(default_factory=Event)


class Stops:
    def __init__(self, inbox: Inbox, outbox: Outbox) -> None:
        self._inbox = inbox
        self._outbox = outbox
        self._here: set[Running] = set()

    @contextmanager
    def watch(self, turn_id: str, message: Incoming, *places: Place) -> Iterator[Event]:
        self._here.add(running := Running(turn_id, message, places))
        try:
            yield running.flag
        finally:
            running.flag.set()  # a query in a thread would outlive a cancelled turn
            self._here.remove(running)

    def signal(self, keys: Collection[str]) -> None:
        for running in self._here:
            if running.message.key in keys:
                running.flag.set()

    async def question_of(self, click: Click) -> Incoming | None:
        """The one under way that this Stop button belongs to."""
        under_way = await asyncio.to_thread(self._inbox.questions_under_way, click)
        return next((message for message in under_way if turn_id(message) == click.value), None)

    async def stop(self, *messages: Incoming) -> None:
        keys = [message.key for message in messages]
        self.signal(keys)
        await asyncio.to_thread(self._inbox.stop, keys)

    async def stop_where_asked(self, wish: Incoming | Click) -> bool:
        """At a chat's top level, that is all of this person's turns in the chat."""
        found = [
            message
            for message in await asyncio.to_thread(self._inbox.questions_under_way, wish)
            if message.sender == wish.sender
            and any(
                place.chat == wish.place.chat and wish.place.thread in (None, place.thread)
                for place in await self._places(message)
            )
        ]
        await self.stop(*found)
        return bool(found)

    async def _places(self, message: Incoming) -> list[Place]:
        known_here = [
            place for each in self._here if each.message.key == message.key for place in each.places
        ]
        replies = await self._outbox.unfinished(message.key)
        return [reply_place(message), *known_here, *(posted.place for posted in replies.values())]
