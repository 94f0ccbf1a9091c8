"""The turns that people have had, as an admin looks back on them."""

import re
from collections.abc import Callable, Iterator
from datetime import date, datetime

from pydantic import TypeAdapter
from sqlalchemy import select

from agent.conversation.events import Asker
from agent.core.errors import InputRefused
from agent.core.tables import exchanges
from agent.crm.people import Directory
from bot.people.tables import usage
from bot.state.records import Records
from bot.state.tables import turns
from bot.turn.store import Turn

SHORT_ID = 8

_TURN = TypeAdapter(Turn)


class History:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._turns = select(turns.c.turn).filter_by(org=records.org)

    def since(self, start: datetime) -> Iterator[Turn]:
        """Newest first."""
        latest = self._turns.where(turns.c.answered_at >= start).order_by(turns.c.answered_at.desc())
        with self._records.engine.connect() as connection:
            yield from map(_TURN.validate_python, connection.scalars(latest.execution_options(yield_per=100)))

    def find(self, turn_id: str) -> Turn:
        """By its id, or the start of it."""
        is_id = re.fullmatch(r"[0-9a-f]{4,32}", turn_id)
        found = (
            self._records.read(self._turns.where(turns.c.id.startswith(turn_id)).limit(2)) if is_id else ()
        )
        if len(found) != 1:
            raise InputRefused(
                f"{'Several turns have' if found else 'No turn has'} the id {turn_id!r}. "
                "`salescoach insights --json` gives each id in full."
            )
        return _TURN.validate_python(found[0].turn)

    def leading_to(self, turn: Turn) -> list[str]:
        """What was asked before it in its conversation, oldest first."""
        ours = select(exchanges.c.id, exchanges.c.thread, exchanges.c.question).filter_by(
            org=self._records.org
        )
        if not (
            own := self._records.read(ours.filter_by(question_id=turn.message.id, person_id=turn.person_id))
        ):
            return []
        before = ours.filter_by(thread=own[0].thread).where(exchanges.c.id < own[0].id)
        return [row.question for row in self._records.read(before.order_by(exchanges.c.id))]

    def asker(self, turn: Turn, directory: Directory, day_of: Callable[[datetime], date]) -> Asker:
        """On the day and in the Scope that they asked in."""
        if not (person := directory.get(turn.person_id)):
            raise InputRefused(f"{turn.asker}, who asked this, is no longer in the CRM. Choose another turn.")
        counted = self._records.find(usage, message=turn.message.key)
        day = counted[0].day if counted else day_of(turn.message.sent_at)
        return Asker(person, turn.audience.scope, directory, day, turn.language)
