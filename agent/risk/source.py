"""The CRM as one Scope sees it on one day, and the queries that were put to it."""

import re
from datetime import date, timedelta
from functools import cached_property, lru_cache
from math import isfinite

from agent.core.errors import QueryRefused
from agent.core.scope import Scope
from agent.crm.database import Cell, Result
from agent.crm.guard import Parameter
from agent.crm.people import ROLES, Directory, Person
from agent.crm.reader import Crm

MAX_ROWS = 2_000_000

Rows = tuple[tuple[Cell, ...], ...]

# Every query here calls a table by the same letters.
_TABLES = {
    "o": "opportunities",
    "h": "opportunity_changes",
    "d": "deal_dimensions",
    "t": "tasks",
    "c": "conversations",
    "s": "skill_evaluations",
    "e": "task_evaluations",
    "m": "competitor_mentions",
    "k": "customers",
    "n": "contacts",
    "p": "people",
    "r": "orders",
    "q": "quotas",
}
_COLUMN = re.compile(rf"\b([{''.join(_TABLES)}])\.(\w+)")


class Source:
    def __init__(
        self, crm: Crm, scope: Scope, day: date, today: date | None = None, customer_id: str | None = None
    ) -> None:
        self.crm, self.scope, self.day, self.customer_id = crm, scope, day, customer_id
        self.has = crm.catalog.has
        self.results: list[Result] = []
        organisation = crm.organisation(scope.org)
        refreshed_at = None if organisation.made_up else organisation.refreshed_at
        self.refreshed_on = refreshed_at.date() if refreshed_at else None
        self._today = min(today or date.max, self.refreshed_on or date.max)

    def read(self, sql: str, **parameters: Parameter) -> Rows:
        """A column that the catalog lacks reads as NULL."""
        sql = _COLUMN.sub(lambda found: found[0] if self.has(_TABLES[found[1]], found[2]) else "NULL", sql)
        parameters |= {"day": self.day, "next_day": self.ago(-1), "customer": self.customer_id}
        result = self.crm.read(sql, self.scope, self.day, parameters, max_rows=MAX_ROWS)
        if result.truncated:
            raise QueryRefused(
                f"There are too many {' and '.join(result.tables)} to assess at once. Ask for one team."
            )
        self.results.append(result)
        return result.rows

    def ago(self, days: int) -> date:
        return self.day - timedelta(days)

    def narrowed(self, column: str) -> str:
        """A further condition, when only one customer is asked about."""
        return "" if self.customer_id is None else f" AND {column} = :customer"

    @cached_property
    def replayed(self) -> bool:
        """Whether deals have moved since the day, so that what they say now was not known then.

        A date beyond today or the last import is a slip of the pen, and no sign of that.
        """
        dated = {"o": ("opened_on", "closed_on"), "h": ("changed_on",)}
        return any(
            self.read(
                f"SELECT 1 AS found FROM {_TABLES[alias]} {alias} WHERE "
                + " OR ".join(f"{alias}.{column} BETWEEN :next_day AND :today" for column in columns)
                + " LIMIT 1",
                today=self._today,
            )
            for alias, columns in dated.items()
            if self.has(_TABLES[alias])
        )

    @cached_property
    def skips_undated(self) -> bool:
        """Whether a deal with no opening date may not have existed yet.

        A later import is enough for that, unless no deal has the date and none would be left.
        """
        return self.replayed or (
            self.day < self._today < date.max
            and self.has("opportunities", "opened_on")
            and bool(
                self.read("SELECT 1 AS found FROM opportunities o WHERE o.opened_on < :next_day LIMIT 1")
            )
        )

    @property
    def tracked(self) -> frozenset[str]:
        """The fields of a deal whose history was being kept by the day."""
        return frozenset(self._first_changes)

    @property
    def tracked_since(self) -> date | None:
        return min(filter(None, self._first_changes.values()), default=None)

    @cached_property
    def _first_changes(self) -> dict[str, date | None]:
        columns = ("id", "opportunity_id", "changed_on", "field", "old_value", "new_value")
        if not self.has("opportunity_changes", *columns):
            return {}
        rows = self.read(
            """SELECT h.field, MIN(h.changed_on) AS first_on FROM opportunity_changes h
            WHERE h.changed_on < :next_day GROUP BY h.field"""
        )
        return {str(field): to_day(first_on) for field, first_on in rows}

    @cached_property
    def people(self) -> Directory:
        sql = "SELECT p.id, p.name, p.role, p.team, p.manager_id FROM people p"
        return Directory(
            self.scope.org,
            (
                Person(
                    str(person_id),
                    str(name or person_id),
                    role=next((each for each in ROLES if each == role), "rep"),
                    team=to_text(team),
                    manager_id=to_text(manager_id),
                )
                for person_id, name, role, team, manager_id in (self.read(sql) if self.has("people") else ())
            ),
        )

    def name_of(self, owner_id: str | None) -> str | None:
        person = self.people.get(owner_id)
        return person.name if person else owner_id


def to_text(cell: Cell) -> str | None:
    return None if cell is None or cell == "" else str(cell)


@lru_cache(maxsize=8192)
def to_day(cell: Cell) -> date | None:
    try:
        return date.fromisoformat(str(cell)[:10])
    except ValueError:
        return None


def to_number(cell: Cell) -> float | None:
    """History holds its values as text, and not always as numbers."""
    try:
        return None if cell is None or not isfinite(number := float(cell)) else number
    except ValueError:
        return None
