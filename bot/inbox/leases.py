"""Being alive on several machines: a lease in PostgreSQL, renewed by a thread.

Nobody can tell a dead worker from one that is paused or cut off. So a worker stops acting well before
its lease can run out, and one whose lease was ended starts afresh under another id.
"""

import logging
import secrets
import threading
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from sqlalchemy import Interval, delete, func, insert, literal, select, update
from sqlalchemy.exc import SQLAlchemyError

from adapters.chat.platform import Unavailable
from agent.core.errors import InputRefused
from agent.core.outages import Outage
from bot.state.records import Records
from bot.state.tables import workers

log = logging.getLogger(__name__)

_RENEWALS = 8  # in the length of a lease
_TRUSTED = 0.6  # of a lease. The rest is for a call that has just gone out to land

_NOW = func.timezone("UTC", func.now())
# After a restart of the database, everyone gets a whole lease in which to come back.
_RAN_OUT = (
    func.greatest(workers.c.renewed_at, func.timezone("UTC", func.pg_postmaster_start_time()))
    + literal(timedelta(seconds=1), Interval).op("*")(workers.c.seconds)
) < _NOW


class Lapsed(Unavailable, Outage):
    """The work in hand may have passed to another worker."""


class LeasedWorker:
    def __init__(self, records: Records, folder: Path, seconds: int) -> None:
        self._engine = records.engine.execution_options(isolation_level="AUTOCOMMIT")  # a pause holds no lock
        self._org = records.org
        self._seconds = seconds
        self._folder = folder
        self._folder.mkdir(exist_ok=True)
        self._retired = threading.Event()
        self._enlist()
        self._thread = threading.Thread(target=self._keep_renewing, name="lease", daemon=True)
        self._thread.start()

    def confirm(self, worker_id: str) -> None:
        # A suspended machine stops one of these clocks, and the other can be set back.
        age = max(now - then for now, then in zip(_clocks(), self._renewed, strict=True))
        if worker_id != self.id or age > self._seconds * _TRUSTED:
            raise Lapsed("This worker's lease was not renewed in time.")

    def is_alive(self, worker_id: str) -> bool:
        return worker_id == self.id or worker_id in self._living()

    def check_one_home(self) -> None:
        """Each worker leaves a mark in its home folder, so one without a mark here has another folder."""
        unmarked = {each for each in self._living() if not (self._folder / each).exists()}
        if unmarked and unmarked & self._living():
            raise InputRefused(
                f"Organisation {self._org} uses the built-in CRM, a file in the home folder, and another "
                "process serves it from a different folder. Their answers would differ. Give them one "
                "SALESCOACH_HOME on one machine, or set SALESCOACH_CRM_URL. If that process has just "
                f"died, start again in {self._seconds} seconds."
            )

    def retire(self) -> None:
        self._retired.set()
        self._thread.join()
        with suppress(SQLAlchemyError), self._engine.connect() as connection:  # else it runs out
            connection.execute(delete(workers).filter_by(id=self.id))
            (self._folder / self.id).unlink(missing_ok=True)

    def _living(self) -> set[str]:
        """Ends the leases that have run out, so that none can be renewed after it was found dead."""
        with self._engine.connect() as connection:
            for dead in connection.scalars(delete(workers).where(_RAN_OUT).returning(workers.c.id)).all():
                (self._folder / dead).unlink(missing_ok=True)
            return set(connection.scalars(select(workers.c.id).filter_by(org=self._org)))

    def _enlist(self) -> None:
        new, began = secrets.token_hex(8), _clocks()
        (self._folder / new).touch()
        with self._engine.connect() as connection:
            connection.execute(
                insert(workers).values(id=new, org=self._org, renewed_at=_NOW, seconds=self._seconds)
            )
        self.id = new  # first, or work under the old id would pass for fresh
        self._renewed = began

    def _keep_renewing(self) -> None:
        while not self._retired.wait(self._seconds / _RENEWALS):
            try:
                self._renew()
            except (SQLAlchemyError, OSError) as error:
                log.warning("Could not renew this worker's lease: %s", getattr(error, "orig", error))

    def _renew(self) -> None:
        began = _clocks()
        with self._engine.connect() as connection:
            held = connection.execute(update(workers).filter_by(id=self.id).values(renewed_at=_NOW)).rowcount
        if held:
            self._renewed = began
        else:
            log.warning("This worker was taken for dead, and its turns have passed on. It starts afresh.")
            self._enlist()


def _clocks() -> tuple[float, float]:
    return time.monotonic(), time.time()
