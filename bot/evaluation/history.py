"""The turns that people have had, as an admin looks back on them."""

import re
from collections.abc import Iterator
from datetime import date, datetime

from pydantic import TypeAdapter
from sqlalchemy import select

from agent.conversation.events import Asker
from agent.core.errors import InputRefused
from agent.core.tables import exchanges
from bot.home import Home
from bot.people.tables import usage
from bot.state.tables import turns
from bot.turn.store import Turn

SHORT_ID = 8

_TURN = TypeAdapter(Turn)


class History:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._turns = select(turns.c.turn).filter_by(org=home.org)

    def since(self, start: datetime) -> Iterator[Turn]:
        """Newest first."""
        latest = self._turns.where(turns.c.answered_at >= start).order_by(turns.c.answered_at.desc())
        with self._home.state.connect() as connection:
            yield from map(_TURN.validate_python, connection.scalars(latest.execution_options(yield_per=100)))

    def find(self, turn_id: str) -> Turn:
        """By its id, or the start of it."""
        found = []
        if re.fullmatch(r"[0-9a-f]{4,32}", turn_id):
            with self._home.state.connect() as connection:
                found = list(connection.scalars(self._turns.where(turns.c.id.startswith(turn_id)).limit(2)))
        if len(found) != 1:
            raise InputRefused(
                f"{'Several turns have' if found else 'No turn has'} the id {turn_id!r}. "
                "`salescoach insights --json` gives each id in full."
            )
        return _TURN.validate_python(found[0])

    def leading_to(self, turn: Turn) -> list[str]:
        """What was asked before it in its conversation, oldest first."""
        ours = select(exchanges.c.id, exchanges.c.thread, exchanges.c.question).filter_by(org=self._home.org)
        with self._home.state.connect() as connection:
            own = connection.execute(
                ours.filter_by(question_id=turn.message.id, person_id=turn.person_id)
            ).first()
            if own is None:
                return []
            before = ours.filter_by(thread=own.thread).where(exchanges.c.id < own.id).order_by(exchanges.c.id)
            return [row.question for row in connection.execute(before)]

    def asker(self, turn: Turn) -> Asker:
        """On the day and in the Scope that they asked in."""
        directory = self._home.directory()
        if not (person := directory.get(turn.person_id)):
            raise InputRefused(f"{turn.asker}, who asked this, is no longer in the CRM. Choose another turn.")
        return Asker(person, turn.audience.scope, directory, self._day(turn), turn.language)

    def _day(self, turn: Turn) -> date:
        theirs = select(usage.c.day).filter_by(org=self._home.org, message=turn.message.key)
        with self._home.state.connect() as connection:
            return connection.scalar(theirs) or self._home.settings.today(turn.message.sent_at)
