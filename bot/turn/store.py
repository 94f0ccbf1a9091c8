"""Answered turns, kept for their buttons, for other people in the thread, and to finish after a crash."""

import hashlib
from dataclasses import dataclass
from itertools import takewhile

from pydantic import TypeAdapter
from sqlalchemy import select

from adapters.chat.messages import Account, Incoming, Place
from agent.conversation.events import Answer, Step
from agent.text.language import Language
from bot.people.audience import Audience
from bot.state.records import Records
from bot.state.tables import turns

_OVERHEARD_TURNS = 5


@dataclass(frozen=True)
class Turn:
    id: str
    message: Incoming
    person_id: str
    asker: str  # their name
    audience: Audience
    language: Language
    answer: Answer
    currency: str | None
    footer: str
    steps: tuple[Step, ...] = ()
    seconds: float = 0
    rating: int | None = None  # the asker's thumb, filled in to draw the answer again


_TURN = TypeAdapter(Turn)


def turn_id(message: Incoming) -> str:
    return turn_id_of(message.key)


def turn_id_of(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Turns:
    records: Records

    def keep(self, turn: Turn) -> None:
        destination = turn.audience.destination
        self.records.put(
            turns,
            id=turn.id,
            posted_in=None if destination.direct else destination.key,
            answered_at=self.records.clock(),
            turn=_TURN.dump_python(turn, mode="json"),
        )

    def get(self, turn_id: str) -> Turn | None:
        return next((_TURN.validate_python(row.turn) for row in self.records.find(turns, id=turn_id)), None)

    def mark_shared(self, turn: Turn, place: Place) -> None:
        self.records.change(turns, {"posted_in": place.key}, id=turn.id)

    def posted_by_others(self, thread: Place, reader: Account) -> list[Turn]:
        """What anyone in this thread can read, since the reader's own last turn. Oldest first."""
        here = select(turns.c.turn).filter_by(org=self.records.org, posted_in=thread.key)
        latest = self.records.read(here.order_by(turns.c.answered_at.desc()).limit(_OVERHEARD_TURNS))
        posted = (_TURN.validate_python(row.turn) for row in latest)
        return list(takewhile(lambda turn: turn.message.sender != reader, posted))[::-1]
