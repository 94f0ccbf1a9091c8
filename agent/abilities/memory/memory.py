"""One memory, and where it may be recalled."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from agent.conversation.events import Asker
from agent.conversation.threads import RecordIds
from agent.core.scope import Scope

MAX_TEXT = 600

Kind = Literal["preference", "conclusion", "summary"]


@dataclass(frozen=True)
class Memory:
    id: str
    person_id: str
    kind: Kind
    text: str
    learned_at: datetime
    room: str | None  # None if it was learned in private
    scope: Scope  # what it was drawn from: no owners at all, for the person's own words
    records: RecordIds  # what it is about. A record can change hands while the Scope stays the same
    learned_in: str = ""  # the thread. The Memory System's have none

    def may_reach(self, asker: Asker, room: str | None) -> bool:
        """`room` is where the answer will be read, or None if only the asker will read it."""
        theirs = (self.scope.org, self.person_id) == (asker.scope.org, asker.person.id)
        return theirs and room in (None, self.room) and asker.scope.covers(self.scope)


def clip(text: str, most: int = MAX_TEXT) -> str:
    """On one line, and with nothing in it that a reader would not see."""
    shown = "".join(filter(str.isprintable, " ".join(text.split())))
    return shown if len(shown) <= most else shown[: most - 1] + "…"
