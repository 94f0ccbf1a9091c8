"""Runs guarded queries: read-only, within a time limit, and only while someone is still waiting."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Event
from typing import Any

from sqlalchemy import Connection, Engine, Row, Select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from agent.core.errors import QueryRefused, Stopped
from agent.crm.database.driver import Driver, Failure, Limits
from agent.crm.database.engines import driver_for, open_crm_engine, unavailable
from agent.crm.database.results import Cell, Result, collect
from agent.crm.guard import GuardedQuery

__all__ = ["Cell", "Database", "Result", "open_crm_engine"]


class Database:
    def __init__(self, engine: Engine, seconds: float = 10) -> None:
        self._engine = engine
        self._seconds = seconds
        self._driver: Driver = driver_for(engine)
        self.dialect = self._driver.dialect

    def run(self, query: GuardedQuery, cancelled: Event | None = None) -> Result:
        """Raises QueryRefused, CrmUnavailable, or Stopped once `cancelled` is set."""
        for last_try in (False, True):
            if cancelled and cancelled.is_set():
                raise Stopped
            with self._borrow() as connection:
                try:
                    with self._driver.rows(connection, query.sql, Limits(self._seconds, cancelled)) as found:
                        return collect(query, *found)
                except self._driver.errors as error:
                    failure, reason = self._driver.explain(error)
                    if failure is Failure.DROPPED:
                        connection.invalidate()
                        self._engine.dispose()  # the idle connections went with it
                    if last_try or failure is not Failure.DROPPED:
                        raise self._refusal(failure, reason, cancelled) from error
        raise AssertionError("unreachable")

    def notes(self, statement: Select[Any], **parameters: object) -> Sequence[Row[Any]]:
        """What the built-in CRM keeps beside its records."""
        with self.connect() as connection:
            return connection.execute(statement, parameters).all()

    def can_write(self) -> bool:
        """Whether the account could change the CRM, were its sessions not read-only."""
        with self.connect() as connection:
            return self._driver.can_write(connection)

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        """For reading the database's structure. Its rows are read with `run`."""
        if self.dialect != "sqlite":
            with self._borrow() as connection, suppress(DBAPIError):
                connection.exec_driver_sql("SELECT 1")  # if this connection is dead, SQLAlchemy discards all
        with self._borrow() as connection:
            yield connection

    @contextmanager
    def _borrow(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except SQLAlchemyError as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            raise unavailable(self._engine.url, str(cause)) from None

    def _refusal(self, failure: Failure, reason: str, cancelled: Event | None) -> Exception:
        if cancelled and cancelled.is_set():
            return Stopped()
        if failure is Failure.INTERRUPTED:
            return QueryRefused(f"The query ran for over {self._seconds:g} seconds. Narrow it.")
        if failure is Failure.REFUSED:
            return QueryRefused(
                f"The database refused the query: {reason.rstrip('.')}. Correct it and try again."
            )
        return unavailable(self._engine.url, reason)
