"""One look at the inbox for all the organisations that a process serves from one database."""

import asyncio
from collections import defaultdict
from concurrent.futures import Executor
from typing import NamedTuple

from sqlalchemy import Engine, select

from bot.state.tables import OPEN, inbox


class Sighting(NamedTuple):
    id: int
    state: str
    worker: str
    stopped: bool


class Poller:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        columns = (inbox.c[name] for name in ("org", *Sighting._fields))
        self._open = select(*columns).where(inbox.c.state.in_(OPEN))
        self._looking: asyncio.Future[dict[str, set[Sighting]]] | None = None

    async def open_events(self, org: str, thread: Executor) -> set[Sighting]:
        """Those who ask at the same moment share one query."""
        if not self._looking or self._looking.done():
            self._looking = asyncio.get_running_loop().run_in_executor(thread, self._look)
        return (await asyncio.shield(self._looking))[org]

    def _look(self) -> dict[str, set[Sighting]]:
        found = defaultdict(set)
        with self._engine.connect() as connection:
            for org, *event in connection.execute(self._open).all():
                found[org].add(Sighting(*event))
        return found
