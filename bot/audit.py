"""Who did what, and where. Rows are only ever added."""

from collections.abc import Callable, Iterable
from datetime import datetime

from sqlalchemy import Engine, insert

from agent.crm.database import Result
from agent.crm.people import Person
from bot.tables import audit

COMMAND_LINE = "command line"


class Audit:
    def __init__(self, engine: Engine, clock: Callable[[], datetime]) -> None:
        self._engine = engine
        self._clock = clock

    def record(self, org: str, person: Person | None, action: str, place: str, **detail: object) -> None:
        row = {"org": org, "person": person and person.id, "action": action, "place": place, "detail": detail}
        with self._engine.begin() as connection:
            connection.execute(insert(audit).values(at=self._clock(), **row))


def queries(results: Iterable[Result]) -> list[dict[str, object]]:
    return [{"sql": result.sql, "rows": len(result.rows)} for result in results]
