"""What a store needs: the state database, whose rows it is about, and the time."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Engine, Executable, Table, delete

from agent.core import rows, upserts
from bot.state.audit import Audit

Clock = Callable[[], datetime]


def system_clock() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Records:
    """Each method that takes a table keeps to this organisation's rows, in a transaction of its own."""

    engine: Engine
    org: str
    clock: Clock

    @property
    def audit(self) -> Audit:
        return Audit(self.engine, self.org, self.clock)

    @property
    def is_shared(self) -> bool:
        """Whether they are on a server, which other machines may use too."""
        return self.engine.dialect.name == "postgresql"

    def find(self, table: Table, **equal: object) -> rows.Rows:
        with self.engine.connect() as connection:
            return rows.find(connection, table, org=self.org, **equal).all()

    def read(self, statement: Executable) -> rows.Rows:
        """The statement itself must name the organisation."""
        return rows.fetch(self.engine, statement)

    def put(self, table: Table, **row: object) -> None:
        with self.engine.begin() as connection:
            upserts.put(connection, table, org=self.org, **row)

    def add_once(self, table: Table, **row: object) -> bool:
        with self.engine.begin() as connection:
            return upserts.add_once(connection, table, org=self.org, **row)

    def change(self, table: Table, values: dict[str, Any], **equal: object) -> int:
        with self.engine.begin() as connection:
            return rows.change(connection, table, values, org=self.org, **equal)

    def remove(self, table: Table, **equal: object) -> int:
        return rows.commit(self.engine, delete(table).filter_by(org=self.org, **equal))
