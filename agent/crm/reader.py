"""The one way to read the CRM."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cached_property, partial
from threading import Event
from typing import Any

from sqlalchemy import Engine, Row, Select, inspect, select

from agent.core.scope import Scope
from agent.crm.amendments import Amendments
from agent.crm.catalog import Catalog
from agent.crm.database import Database, Result
from agent.crm.guard import MAX_ROWS, Corrections, GuardedQuery, Parameter, guard
from agent.crm.guard.computed import ComputedTable
from agent.crm.query_cache import Kept
from agent.crm.schema import exports, left_out_columns, organisations

MAX_VALUES = 1_000_000


@dataclass(frozen=True)
class Organisation:
    org: str
    name: str | None = None
    currency: str | None = None
    made_up: bool = False
    refreshed_at: datetime | None = None


class Crm:
    """Its methods block, so async code calls them in a thread."""

    def __init__(self, catalog: Catalog, engine: Engine, amendments: Amendments, seconds: float = 10) -> None:
        self.catalog = catalog
        self.amendments = amendments
        self.database = Database(engine, seconds)
        self._guarded: Kept[GuardedQuery] = Kept()

    def query(
        self, sql: str, scope: Scope, today: date, cancelled: Event | None = None, *, max_rows: int = MAX_ROWS
    ) -> Result:
        """Run SQL that a person or the model wrote, in the database's own dialect."""
        return self.database.run(self.check(sql, scope, today, max_rows=max_rows), cancelled)

    def read(
        self,
        sql: str,
        scope: Scope,
        today: date,
        parameters: Mapping[str, Parameter] | None = None,
        *,
        max_rows: int = MAX_ROWS,
    ) -> Result:
        """Run SQL of our own or the catalog's, which is written for SQLite whatever the database is."""
        check = partial(self.check, sql, scope, today, "sqlite", parameters, max_rows)
        if any(name in sql.lower() for name in self._computed):  # their rows are in the SQL
            return self.database.run(check())
        key = (scope, today, max_rows, repr(self._corrections(sql, scope)))
        return self.database.run(self._guarded.get(sql, parameters or {}, key, check))

    def values(self, sql: str, scope: Scope, today: date, **parameters: Parameter) -> list[str]:
        """As `read`, for one column of names or ids: all that are not empty."""
        rows = self.read(sql, scope, today, parameters, max_rows=MAX_VALUES).rows
        return [str(value) for (value,) in rows if value not in (None, "")]

    def check(
        self,
        sql: str,
        scope: Scope,
        today: date,
        written_in: str | None = None,
        parameters: Mapping[str, Parameter] | None = None,
        max_rows: int = MAX_ROWS,
    ) -> GuardedQuery:
        return guard(
            sql,
            self.catalog,
            scope,
            today=today,
            dialect=self.database.dialect,
            written_in=written_in,
            parameters=parameters,
            corrections=self._corrections(sql, scope),
            max_rows=max_rows,
        )

    def organisation(self, org: str) -> Organisation:
        """What the catalog states, and else what the built-in CRM has recorded."""
        name, currency = self.catalog.name, self.catalog.currency
        row = next(iter(self._notes(select(organisations).filter_by(org=org))), None)
        if row is None:
            return Organisation(org, name, currency)
        refreshed_at = row.refreshed_at and row.refreshed_at.replace(tzinfo=UTC)
        return Organisation(org, name or row.name, currency or row.currency, row.made_up, refreshed_at)

    def left_out(self, org: str) -> dict[str, list[str]]:
        """By table, the headers of the columns that exports had and imports did not keep."""
        headers: dict[str, list[str]] = {}
        for row in self._notes(select(left_out_columns).filter_by(org=org)):
            headers.setdefault(row.kind, []).append(row.header)
        return headers

    def export_days(self, org: str) -> list[date]:
        """When exports of deals were made, oldest first. A change is dated by the first export to show it."""
        days = select(exports.c.day).filter_by(org=org, kind="opportunities").distinct()
        return sorted(row.day for row in self._notes(days))

    def _notes(self, statement: Select[Any]) -> Sequence[Row[Any]]:
        """What the built-in CRM keeps beside its records. No other has any."""
        if not self._is_built_in:
            return []
        with self.database.connect() as connection:
            return connection.execute(statement).all()

    def _corrections(self, sql: str, scope: Scope) -> Corrections | None:
        return self.amendments.corrections(scope.org) if "people" in sql.lower() else None

    @cached_property
    def _computed(self) -> list[str]:
        return [name for name, table in self.catalog.tables.items() if isinstance(table, ComputedTable)]

    @cached_property
    def _is_built_in(self) -> bool:
        """A company's own database may have a table of this name too."""
        with self.database.connect() as connection:
            structure = inspect(connection)
            found = (
                structure.get_columns(organisations.name) if structure.has_table(organisations.name) else []
            )
        return {column["name"] for column in found} >= set(organisations.c.keys())
