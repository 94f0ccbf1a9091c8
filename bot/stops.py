"""The turns that are running, so that a word or a button can stop them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event

from adapters.messages import Account, Incoming, Place


@dataclass(frozen=True)
class Running:
    message: Incoming
    places: tuple[Place, ...]  # where it was asked, and where it is being answered
    flag: Event = field(default_factory=Event)


class Stops:
    def __init__(self) -> None:
        self._running: dict[str, Running] = {}

    @contextmanager
    def watch(self, turn_id: str, message: Incoming, *places: Place) -> Iterator[Event]:
        running = self._running[turn_id] = Running(message, places)
        try:
            yield running.flag
        finally:
            running.flag.set()  # a query in a thread would outlive a cancelled turn
            del self._running[turn_id]

    def get(self, turn_id: str) -> Running | None:
        return self._running.get(turn_id)

    def stop_earlier_versions(self, edited: Incoming) -> None:
        for running in self._running.values():
            if (running.message.id, running.message.place.chat) == (edited.id, edited.place.chat):
                running.flag.set()

    def stop_in(self, place: Place, asker: Account) -> bool:
        """At a chat's top level, that is all of this person's turns in the chat."""
        found = [
            running
            for running in self._running.values()
            if running.message.sender == asker
            and any(
                each.chat == place.chat and place.thread in (None, each.thread) for each in running.places
            )
        ]
        for running in found:
            running.flag.set()
        return bool(found)
