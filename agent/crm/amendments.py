"""What an admin has changed about people. It is kept apart from the CRM, so no import can undo it."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Engine, select, update

from agent.core.rows import find
from agent.core.tables import amendments
from agent.core.upserts import add_once
from agent.crm.guard import Corrections

Changes = Mapping[str, Any]  # fields of a Person, and their new values


class Amendments:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def of(self, org: str) -> dict[str, Changes]:
        with self._engine.connect() as connection:
            return {row.person_id: row.changes for row in find(connection, amendments, org=org)}

    def record(self, org: str, changes: Mapping[str, Changes]) -> None:
        """Apply everyone's changes, or nobody's."""
        with self._engine.begin() as connection:
            for person_id, new in changes.items():
                key = {"org": org, "person_id": person_id}
                add_once(connection, amendments, **key, changes={})
                old = connection.scalar(select(amendments.c.changes).filter_by(**key).with_for_update())
                connection.execute(update(amendments).filter_by(**key).values(changes={**(old or {}), **new}))

    def corrections(self, org: str) -> Corrections:
        """The same changes, for the guard to show in the `people` table."""
        corrections: dict[tuple[str, str], dict[str, str | None]] = defaultdict(dict)
        for person_id, changes in self.of(org).items():
            for field, value in changes.items():
                corrections["people", field][person_id] = value
        return corrections
