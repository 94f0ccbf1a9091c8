"""Each day's delivery of each subscription: who has claimed it, what it says, and whether it went out."""

from dataclasses import asdict, dataclass
from datetime import date
from typing import Any, Protocol

from pydantic import TypeAdapter
from sqlalchemy import Engine, Row, Select, delete, select, update

from adapters.chat.messages import Place
from agent.core.rows import commit, fetch
from agent.core.upserts import add_once, put
from agent.risk.assessment import Level
from scheduler.briefings.composer import Edition
from scheduler.subscriptions.store import Subscription
from scheduler.subscriptions.tables import runs, snoozes

_EDITION = TypeAdapter(Edition)


class Worker(Protocol):
    id: str  # changes if the others took this process for dead

    def is_alive(self, worker_id: str) -> bool: ...

    def confirm(self, worker_id: str) -> None:
        """Raises Unavailable unless what this process took on under that id is surely still its own."""


@dataclass(frozen=True)
class Run:
    id: str
    org: str
    subscription_id: str
    day: date
    edition: Edition | None = None
    thread: Place | None = None  # where replies to it go, once it is sent


class Runs:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def claim(self, subscription: Subscription, day: date, worker: Worker) -> Run | None:
        """None if it has gone out, or another living scheduler has it in hand."""
        run_id = f"{subscription.id}-{day}"
        row = next(iter(fetch(self._engine, select(runs).filter_by(id=run_id))), None)
        if row is None:
            new = {"id": run_id, "org": subscription.org, "subscription_id": subscription.id, "day": day}
            with self._engine.begin() as connection:
                is_ours = add_once(connection, runs, **new, worker=worker.id)
            return Run(run_id, subscription.org, subscription.id, day) if is_ours else None
        if row.thread or (row.worker != worker.id and worker.is_alive(row.worker)):
            return None
        take_over = update(runs).filter_by(id=run_id, worker=row.worker, thread=None).values(worker=worker.id)
        with self._engine.begin() as connection:
            taken = connection.execute(take_over.returning(runs)).first()
        return _run(taken) if taken else None

    def unsent(self, org: str) -> list[Run]:
        return list(map(_run, fetch(self._engine, select(runs).filter_by(org=org, thread=None))))

    def drop(self, run: Run) -> None:
        commit(self._engine, delete(runs).filter_by(id=run.id, thread=None))

    def fix(self, run: Run, edition: Edition) -> None:
        self._set(run, content=_EDITION.dump_python(edition, mode="json"))

    def mark_sent(self, run: Run, thread: Place) -> None:
        self._set(run, thread=thread.key, place=asdict(thread))

    def get(self, org: str, run_id: str) -> Run | None:
        return self._first(select(runs).filter_by(org=org, id=run_id))

    def under(self, org: str, thread: Place) -> Run | None:
        return self._first(select(runs).filter_by(org=org, thread=thread.key))

    def last_sent(self, subscription: Subscription) -> Run | None:
        sent = select(runs).filter_by(subscription_id=subscription.id).where(runs.c.thread.is_not(None))
        return self._first(sent.order_by(runs.c.day.desc()))

    def snooze(self, run: Run, customer_id: str, level: Level, until: date) -> None:
        key = {"org": run.org, "subscription_id": run.subscription_id, "customer_id": customer_id}
        with self._engine.begin() as connection:
            put(connection, snoozes, **key, level=level, until=until)

    def unsnooze(self, run: Run, customer_id: str) -> None:
        key = {"org": run.org, "subscription_id": run.subscription_id, "customer_id": customer_id}
        commit(self._engine, delete(snoozes).filter_by(**key))

    def snoozed(self, run: Run) -> dict[str, Level]:
        rows = fetch(self._engine, select(snoozes).filter_by(subscription_id=run.subscription_id))
        return {row.customer_id: row.level for row in rows if row.until > run.day}

    def _set(self, run: Run, **values: object) -> None:
        commit(self._engine, update(runs).filter_by(id=run.id).values(values))

    def _first(self, found: Select[Any]) -> Run | None:
        return next(map(_run, fetch(self._engine, found.limit(1))), None)


def _run(row: Row[Any]) -> Run:
    edition = _EDITION.validate_python(row.content) if row.content else None
    thread = Place(**row.place) if row.place else None
    return Run(row.id, row.org, row.subscription_id, row.day, edition, thread)
