"""The one way to read the CRM."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cached_property, partial
from threading import Event
from typing import Any, Literal

from sqlalchemy import Engine, Row, Select, bindparam, inspect, select

from agent.core.errors import QueryRefused
from agent.core.scope import Scope
from agent.crm.amendments import Amendments
from agent.crm.catalog import Catalog
from agent.crm.database import Database, Result
from agent.crm.field_catalog import CustomColumn, FieldCatalog
from agent.crm.fields import CustomField, read_fields
from agent.crm.guard import MAX_ROWS, Corrections, GuardedQuery, Parameter, guard
from agent.crm.guard.computed import ComputedTable
from agent.crm.query_cache import Kept
from agent.crm.schema import custom_fields, exports, left_out_columns, organisations, stated_stages

MAX_VALUES = 1_000_000
MAX_CHOICES = 200

_REVISION = select(custom_fields.c.revision).filter_by(org=bindparam("org")).limit(1)


@dataclass(frozen=True)
class Organisation:
    org: str
    name: str | None = None
    currency: str | None = None
    made_up: bool = False
    refreshed_at: datetime | None = None
    synced_since: date | None = None


@dataclass(frozen=True)
class StatedStage:
    name: str
    outcome: Literal["open", "won", "lost"] | None = None  # None where the CRM does not say
    probability: float | None = None
    forecast_category: str | None = None


class Crm:
    """Its methods block, so async code calls them in a thread."""

    def __init__(
        self,
        catalog: Catalog,
        engine: Engine,
        amendments: Amendments,
        seconds: float = 10,
        org: str | None = None,
    ) -> None:
        """The catalog gains the own fields of `org`. Give one only with the built-in CRM's engine."""
        self.stated = catalog
        self.org = org
        self._known: FieldCatalog | None = None
        self.amendments = amendments
        self.database = Database(engine, seconds)
        self._guarded: Kept[GuardedQuery] = Kept()

    @property
    def catalog(self) -> Catalog:
        """With the company's own fields, as they stood at the last query or `refresh`."""
        return self.stated if self.org is None else (self._known or self.refresh()).whole

    @property
    def revision(self) -> str | None:
        """For what is kept of `catalog`: it changes when that does."""
        return self._known.revision if self._known else None

    def refresh(self) -> FieldCatalog:
        """Another process may have added, retyped or hidden a field. Every query asks first."""
        known = self._known or FieldCatalog(self.stated, self.database.dialect)
        if self.org is not None:
            rows = self.database.notes(_REVISION, org=self.org)
            if (rows[0].revision if rows else None) != known.revision:
                rows = self.database.notes(select(custom_fields).filter_by(org=self.org))
                fields = read_fields(row.definition for row in rows)
                known = FieldCatalog(self.stated, known.dialect, fields, rows[0].revision if rows else None)
        self._known = known
        return known

    def fields(self, table: str) -> list[CustomField]:
        """The company's own that are not hidden. Each is a column of that table of the catalog."""
        self.refresh()
        entry = self.catalog.queryable.get(table)
        columns = entry.queryable.values() if entry else ()
        return [column.field for column in columns if isinstance(column, CustomColumn)]

    def choices(self, table: str, field: CustomField, scope: Scope, today: date) -> list[str]:
        """The values that records in Scope have, commonest first."""
        name = field.quoted
        sql = f"SELECT {name} FROM {table} WHERE {name} IS NOT NULL GROUP BY 1 ORDER BY COUNT(*) DESC, 1"
        return self.values(f"{sql} LIMIT {MAX_CHOICES}", scope, today)

    def stages(self, org: str) -> list[StatedStage]:
        """In the order of the funnel, if the company's CRM has stated any."""
        stated = select(stated_stages).filter_by(org=org).order_by("position")
        rows = self.database.notes(stated) if self.org else []
        return [StatedStage(row.name, row.outcome, row.probability, row.forecast_category) for row in rows]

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
        key = (self.refresh().revision, scope, today, max_rows, repr(self._corrections(sql, scope)))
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
        """SQL of our own meets a company's field only if it quotes the name, or cannot do without.

        Else a new field called Region or Month would change what a saved question means.
        """
        guarded = partial(
            guard,
            sql,
            scope=scope,
            today=today,
            dialect=self.database.dialect,
            written_in=written_in,
            parameters=parameters,
            corrections=self._corrections(sql, scope),
            max_rows=max_rows,
        )
        if self.org is None:
            return guarded(self.catalog)
        known = self.refresh()
        if scope.org != self.org:
            return guarded(self._completed(known.quoted_in("")))
        if written_in and known.fields:
            with suppress(QueryRefused):
                return guarded(self._completed(known.quoted_in(sql)))
        return guarded(self._completed(known.whole))

    def organisation(self, org: str) -> Organisation:
        """What the catalog states, and else what the built-in CRM has recorded."""
        name, currency = self.catalog.name, self.catalog.currency
        row = next(iter(self._notes(select(organisations).filter_by(org=org))), None)
        if row is None:
            return Organisation(org, name, currency)
        refreshed_at = row.refreshed_at and row.refreshed_at.replace(tzinfo=UTC)
        return Organisation(
            org, name or row.name, currency or row.currency, row.made_up, refreshed_at, row.synced_since
        )

    def left_out(self, org: str) -> dict[str, list[str]]:
        """By table, the columns that imports dropped before they kept any. Importing again brings them."""
        headers: dict[str, list[str]] = {}
        for row in self._notes(select(left_out_columns).filter_by(org=org)):
            headers.setdefault(row.kind, []).append(row.header)
        return headers

    def export_days(self, org: str) -> list[date]:
        """When exports of deals were made, oldest first. A change is dated by the first export to show it."""
        days = select(exports.c.day).filter_by(org=org, kind="opportunities").distinct()
        found, ours = {row.day for row in self._notes(days)}, self.organisation(org)
        if ours.synced_since and ours.refreshed_at:  # which is in UTC, and may be a day behind
            length = (ours.refreshed_at.date() - ours.synced_since).days + 2
            found.update(ours.synced_since + timedelta(each) for each in range(length))
        return sorted(found)

    def _notes(self, statement: Select[Any]) -> Sequence[Row[Any]]:
        """What the built-in CRM keeps beside its records. No other has any."""
        return self.database.notes(statement) if self._is_built_in else []

    def _completed(self, catalog: Catalog) -> Catalog:
        """With the tables that no database holds."""
        return catalog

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
