"""Who did what, and where. Rows are only ever added."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Engine, insert, select

from agent.crm.people import Person
from agent.events import Answer, Question
from bot.tables import audit

COMMAND_LINE = "command line"

_ADD = insert(audit)


@dataclass(frozen=True)
class Entry:
    at: datetime
    person: str | None
    action: str
    place: str
    detail: dict[str, Any]


class Audit:
    def __init__(self, engine: Engine, clock: Callable[[], datetime]) -> None:
        self._engine = engine
        self._clock = clock

    def record(self, org: str, person: Person | None, action: str, place: str, **detail: object) -> None:
        row = {"org": org, "person": person and person.id, "action": action, "place": place, "detail": detail}
        with self._engine.begin() as connection:
            connection.execute(_ADD, {"at": self._clock(), **row})

    def question(
        self,
        org: str,
        person: Person,
        place: str,
        question: Question,
        answer: Answer | None,
        **detail: object,
    ) -> None:
        answered_by = answer.answered_by if answer else "none"
        queries = list(map(asdict, question.ran))
        self.record(
            org,
            person,
            "ask",
            place,
            question=question.text,
            answered_by=answered_by,
            queries=queries,
            **detail,
        )

    def latest(
        self, org: str, limit: int, person: Person | None = None, since: datetime | None = None
    ) -> list[Entry]:
        """Oldest first."""
        found = select(audit).filter_by(org=org).order_by(audit.c.id.desc()).limit(limit)
        found = found.filter_by(person=person.id) if person else found
        found = found.where(audit.c.at >= since) if since else found
        with self._engine.connect() as connection:
            rows = connection.execute(found).all()
        return [Entry(row.at, row.person, row.action, row.place, row.detail) for row in reversed(rows)]
