"""Lets the one importer, which is written in SQLite's SQL, write to a CRM on PostgreSQL.

A writer waits for its turn on the server, catches up a file of its own, works there, and publishes the rows
that it changed in one transaction. Questions never read that file, and it may be deleted between commands.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

import psycopg
from filelock import FileLock
from sqlalchemy import Connection, Engine, column, delete, func, select, table
from sqlalchemy.exc import DBAPIError

from agent.core.errors import CrmUnavailable
from bot.state.crm_rows import copy_crm, copy_rows, has_ids
from bot.state.crm_server import TAKE_TURN
from bot.state.engines import cause_of, opened
from bot.state.migrations import migrate
from bot.state.schema import tables_of

_log = table("row_changes", *map(column, ("id", "at", "name", "org", "ids")))
_LOG_LASTS = timedelta(days=7)  # a copy that has been idle for longer is read again whole
_WAIT_SECONDS = 60  # as for SQLite's lock
_ROWS_OF = {"INSERT": ("new",), "UPDATE": ("old", "new"), "DELETE": ("old",)}


@dataclass(frozen=True)
class WorkingCopy:
    server: Engine
    file: Path

    @contextmanager
    def open(self) -> Iterator[Connection]:
        """With all that the server has now."""
        with opened(self.file) as engine, _explained():
            with FileLock(f"{self.file}.lock"):
                migrate(engine, "crm")
            with engine.connect() as local:
                local.exec_driver_sql("CREATE TABLE IF NOT EXISTS last_change (id, at)")
                snapshot = self.server.execution_options(isolation_level="REPEATABLE READ")
                if self._is_behind(local):
                    local.exec_driver_sql("BEGIN IMMEDIATE")
                    with snapshot.begin() as server:
                        _catch_up(server, local)
                local.commit()
                yield local

    @contextmanager
    def writing(self, local: Connection) -> Iterator[Callable[[], None]]:
        """Inside a transaction on `local`. Gives the function that publishes it, just before it commits."""
        with self.server.connect() as server:
            server.exec_driver_sql(f"SET LOCAL lock_timeout = '{_WAIT_SECONDS}s'")
            server.exec_driver_sql(f"SELECT {TAKE_TURN}")
            _catch_up(server, local)
            _watch(local)
            yield lambda: _publish(local, server)

    def _is_behind(self, local: Connection) -> bool:
        with self.server.connect() as server:
            return _reached(local) != _latest(server)


def _catch_up(server: Connection, local: Connection) -> None:
    server.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")  # an import takes its time
    reached = _reached(local)
    known = reached and server.scalar(select(_log.c.at).filter_by(id=reached[0]))
    if not reached or not known or known.timestamp() != reached[1]:  # or the server's past is another one
        copy_crm(server, local)
    else:
        changed = defaultdict[tuple[str, str], set[str | None]](set)
        for entry in server.execute(select(_log).where(_log.c.id > reached[0])):
            changed[entry.name, entry.org].update(entry.ids)
        for (name, org), ids in changed.items():
            copy_rows(server, local, name, org, list(ids))
    _note_reached(server, local)


def _watch(local: Connection) -> None:
    local.exec_driver_sql("CREATE TEMP TABLE touched (name, org, id)")
    for each in tables_of("crm"):
        for event, rows in _ROWS_OF.items():
            keys = (f"('{each.name}', {row}.org, {f'{row}.id' if has_ids(each) else 'NULL'})" for row in rows)
            local.exec_driver_sql(
                f"CREATE TEMP TRIGGER {each.name}_{event} AFTER {event} ON main.{each.name} "
                f"BEGIN INSERT INTO touched VALUES {', '.join(keys)}; END"
            )


def _publish(local: Connection, server: Connection) -> None:
    for name, org in local.exec_driver_sql("SELECT DISTINCT name, org FROM touched").all():
        ids = "SELECT DISTINCT id FROM touched WHERE name = ? AND org = ? ORDER BY id"
        copy_rows(local, server, name, org, local.exec_driver_sql(ids, (name, org)).scalars().all())
    is_old = (_log.c.at < func.now() - _LOG_LASTS) & (_log.c.id < _latest(server)[0])
    server.execute(delete(_log).where(is_old))
    for (trigger,) in local.exec_driver_sql(
        "SELECT name FROM temp.sqlite_master WHERE type = 'trigger'"
    ).all():
        local.exec_driver_sql(f"DROP TRIGGER temp.{trigger}")
    _note_reached(server, local)
    server.commit()  # should the local commit fail now, the next writer reads these rows back


def _latest(server: Connection) -> tuple[int, float]:
    entry = server.execute(select(_log.c.id, _log.c.at).order_by(_log.c.id.desc()).limit(1)).one()
    return entry.id, entry.at.timestamp()


def _reached(local: Connection) -> tuple[int, float] | None:
    row = local.exec_driver_sql("SELECT id, at FROM last_change").first()
    return (row.id, row.at) if row else None


def _note_reached(server: Connection, local: Connection) -> None:
    local.exec_driver_sql("DELETE FROM last_change")
    local.exec_driver_sql("INSERT INTO last_change VALUES (?, ?)", _latest(server))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (DBAPIError, psycopg.Error) as error:
        raise CrmUnavailable(
            f"The built-in CRM cannot be written ({cause_of(error)}). Try again, or run `salescoach doctor`."
        ) from error
