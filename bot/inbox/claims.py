"""One worker's hold on events in the inbox. Its methods are called one at a time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import Engine, bindparam, exists, select, update

from bot.inbox.store import Job
from bot.state.tables import OPEN, inbox
from scheduler.delivery.runs import Worker

AT_ONCE = 32  # claimed in one go, which leaves the rest of a burst to other workers
# Deaths after which an event may be their cause. A worker runs one such at a time, so that further
# deaths are counted against the culprit alone.
SUSPECT = 3

_other = inbox.alias()
_FIRST_IN_LANE = ~exists().where(
    _other.c.org == inbox.c.org,
    _other.c.lane == inbox.c.lane,
    _other.c.state.in_(OPEN),
    (_other.c.id < inbox.c.id) | (_other.c.state == "running"),
)
_TAKE = (
    update(inbox)
    .where(inbox.c.id.in_(bindparam("ids", expanding=True)), inbox.c.state == "waiting")
    .values(state="running", worker=bindparam("me"), attempts=inbox.c.attempts + 1)
    .returning(inbox)
)
_HELD = update(inbox).filter_by(id=bindparam("job"), worker=bindparam("holder"), state="running")
_SETTLE = _HELD.values(state=bindparam("outcome"), failure=bindparam("reason"))
_RELEASE = _HELD.values(state="waiting", conversation=None, attempts=inbox.c.attempts - bindparam("spared"))


@dataclass(frozen=True)
class Outcome:
    job: Job
    failure: str | None


class Claims:
    def __init__(
        self, engine: Engine, org: str, worker: Worker, platforms: Collection[str], lanes: str
    ) -> None:
        self._engine = engine
        self._worker = worker
        self._held: dict[int, Job] = {}
        self._running = select(inbox.c.id, inbox.c.key, inbox.c.worker, inbox.c.stopped).filter_by(
            org=org, state="running"
        )
        ready = select(inbox.c.id, inbox.c.attempts).filter_by(org=org, state="waiting")
        ours = inbox.c.platform.in_(platforms) & inbox.c.lane.startswith(lanes)
        ready = ready.where(ours, _FIRST_IN_LANE)
        self._ready = ready.order_by(inbox.c.id).limit(AT_ONCE).with_for_update(skip_locked=True, of=inbox)
        self._ready_and_unsuspected = self._ready.where(inbox.c.attempts < SUSPECT)

    def exchange(self, finished: Sequence[Outcome], *, take: bool) -> list[Job]:
        """Settle what is finished, and take what is ready: the first event of each lane that is free."""
        me, settled = self._worker.id, {each.job.id for each in finished}
        held = {
            number: job for number, job in self._held.items() if number not in settled and job.worker == me
        }
        has_suspect = any(job.attempts > SUSPECT for job in held.values())
        with self._engine.begin() as connection:
            if finished:
                connection.execute(_SETTLE, list(map(_settling, finished)))
            finding = self._ready_and_unsuspected if has_suspect else self._ready
            ready = connection.execute(finding).all() if take else []
            suspects = [row.id for row in ready if row.attempts >= SUSPECT]
            ids = [row.id for row in ready if row.id not in suspects[1:]]
            taken = list(map(Job.of, connection.execute(_TAKE, {"ids": ids, "me": me}))) if ids else []
        self._held = held | {job.id: job for job in taken}
        return sorted(taken, key=lambda job: job.id)

    def patrol(self) -> list[str]:
        """Frees the events of dead workers. Gives the keys of those of ours that someone has stopped."""
        with self._engine.connect() as connection:
            rows = connection.execute(self._running).all()
        me = self._worker.id
        dead = {owner for owner in {row.worker for row in rows} if not self._worker.is_alive(owner)}
        # A claim of ours can be committed although the connection broke before we heard so.
        self._release(
            [
                {"job": row.id, "holder": row.worker, "spared": 0}
                for row in rows
                if row.worker in dead or (row.worker == me and row.id not in self._held)
            ]
        )
        return [row.key for row in rows if row.stopped and row.worker == me]

    def let_go(self, job: Job) -> None:
        """For a turn that ended with no outcome. The next patrol frees its event."""
        if self._held.get(job.id) is job:
            del self._held[job.id]

    def hand_back(self) -> None:
        """These starts are not counted: no event is to blame for a shutdown."""
        self._release([{"job": job.id, "holder": job.worker, "spared": 1} for job in self._held.values()])
        self._held = {}

    def _release(self, claims: list[dict[str, object]]) -> None:
        if claims:
            with self._engine.begin() as connection:
                connection.execute(_RELEASE, claims)


def _settling(outcome: Outcome) -> dict[str, object]:
    job, failure = outcome.job, outcome.failure
    return {
        "job": job.id,
        "holder": job.worker,
        "outcome": "failed" if failure else "done",
        "reason": failure,
    }
