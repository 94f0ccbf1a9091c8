"""One rating for each answer: its asker's latest."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, select, update

from agent.core.upserts import add_once
from bot.features.feedback.tables import feedback
from bot.state.records import Records
from bot.turn.store import Turn

UP, DOWN = 1, 0


@dataclass(frozen=True)
class Rating:
    turn_id: str
    person_id: str
    value: int
    at: datetime


@dataclass(frozen=True)
class Ratings:
    records: Records

    def record(self, turn: Turn, value: int) -> None:
        """The same thumb again changes nothing."""
        key = {"org": self.records.org, "turn_id": turn.id}
        new = {"value": value, "at": self.records.clock(), "scored": False}
        with self.records.engine.begin() as connection:
            if not add_once(connection, feedback, **key, person_id=turn.person_id, **new):
                connection.execute(
                    update(feedback).filter_by(**key).where(feedback.c.value != value).values(new)
                )

    def of(self, turn: Turn) -> int | None:
        return next((each.value for each in self._where(feedback.c.turn_id == turn.id)), None)

    def all(self, value: int | None = None) -> list[Rating]:
        """Oldest first."""
        return self._where(*([] if value is None else [feedback.c.value == value]))

    def unscored(self) -> list[Rating]:
        return self._where(~feedback.c.scored)

    def mark_scored(self, rating: Rating) -> None:
        """Unless the asker has changed their mind since it was read."""
        self.records.change(feedback, {"scored": True}, turn_id=rating.turn_id, value=rating.value)

    def _where(self, *conditions: ColumnElement[bool]) -> list[Rating]:
        found = select(*feedback.c["turn_id", "person_id", "value", "at"]).where(
            feedback.c.org == self.records.org, *conditions
        )
        return [Rating(*row) for row in self.records.read(found.order_by(feedback.c.at))]
