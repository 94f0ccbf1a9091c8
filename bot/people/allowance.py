"""How much one person may ask, so that nobody starves the rest. It holds across workers."""

from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import bindparam, case, func, select

from adapters.chat.messages import Incoming
from agent.core.upserts import add_once
from agent.crm.people import Person
from bot.people.tables import usage
from bot.state.records import Records

_SO_FAR = select(
    func.count(case((usage.c.sent_at.between(bindparam("since"), bindparam("sent_at")), 1))),
    func.count(case((usage.c.message == bindparam("message"), 1))),
    func.coalesce(func.sum(usage.c.tokens), 0),
).filter_by(org=bindparam("org"), person_id=bindparam("person_id"), day=bindparam("day"))


@dataclass(frozen=True)
class Standing:
    may_ask: bool
    may_use_model: bool


@dataclass(frozen=True)
class Allowance:
    records: Records
    questions_per_minute: int
    daily_tokens: int

    def admit(self, person: Person, message: Incoming, day: date) -> Standing:
        """Goes by when it was sent, so a backlog is no burst. A message that is tried again counts once."""
        sent_at = message.sent_at
        row = {
            "org": self.records.org,
            "message": message.key,
            "person_id": person.id,
            "sent_at": sent_at,
            "day": day,
        }
        with self.records.engine.begin() as connection:
            asked, admitted, tokens = connection.execute(
                _SO_FAR, row | {"since": sent_at - timedelta(minutes=1)}
            ).one()
            if may_ask := bool(admitted) or asked < self.questions_per_minute:
                add_once(connection, usage, **row, tokens=0)
        return Standing(may_ask, tokens < self.daily_tokens)

    def spend(self, message: Incoming, tokens: int) -> None:
        self.records.change(usage, {"tokens": tokens}, message=message.key)
