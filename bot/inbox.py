"""Events are stored here before they are acknowledged, and stay until they have been dealt with."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter
from sqlalchemy import Engine, select, update

from adapters.messages import Event
from agent.upserts import add_once
from bot.home import Clock
from bot.tables import inbox
from bot.workers import Worker

_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="kind")])


@dataclass(frozen=True)
class Job:
    org: str
    event: Event
    attempts: int = 1  # counting this one


class Inbox:
    def __init__(self, engine: Engine, org: str, worker: Worker, clock: Clock) -> None:
        self._engine = engine
        self._org = org
        self._worker = worker
        self._clock = clock

    def add(self, event: Event) -> Job | None:
        """None if this event has come before."""
        with self._engine.begin() as connection:
            added = add_once(
                connection,
                inbox,
                org=self._org,
                key=event.key,
                platform=event.place.platform,
                event=_EVENT.dump_python(event, mode="json"),
                received_at=self._clock(),
                state="waiting",
                worker=self._worker.id,
                attempts=1,
            )
        return Job(self._org, event) if added else None

    def settle(self, job: Job, state: Literal["done", "failed"]) -> None:
        with self._engine.begin() as connection:
            connection.execute(update(inbox).filter_by(org=self._org, key=job.event.key).values(state=state))

    def adopt_orphans(self, platforms: Collection[str]) -> list[Job]:
        """Take over, in their order of arrival, the events of processes that have died."""
        waiting = (inbox.c.org == self._org) & (inbox.c.state == "waiting") & inbox.c.platform.in_(platforms)
        with self._engine.connect() as connection:
            owners = connection.scalars(select(inbox.c.worker).where(waiting).distinct()).all()
        dead = [owner for owner in owners if not self._worker.is_alive(owner)]
        if not dead:
            return []
        adopt = update(inbox).where(waiting, inbox.c.worker.in_(dead))
        with self._engine.begin() as connection:
            changes = {"worker": self._worker.id, "attempts": inbox.c.attempts + 1}
            rows = connection.execute(adopt.values(changes).returning(inbox)).all()
        in_order = sorted(rows, key=lambda row: row.id)
        return [Job(row.org, _EVENT.validate_python(row.event), row.attempts) for row in in_order]
