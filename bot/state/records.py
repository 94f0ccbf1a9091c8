"""What a store needs: the state database, whose rows it is about, and the time."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import Engine

from bot.state.audit import Audit

Clock = Callable[[], datetime]


def system_clock() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Records:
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
