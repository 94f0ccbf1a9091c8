"""The values that a column holds, read through the guard like any other rows."""

from dataclasses import dataclass
from datetime import date

from agent.core.errors import QueryRefused
from agent.core.scope import Scope
from agent.crm.catalog import Catalog
from agent.crm.database import Cell, Database
from agent.crm.guard import guard

_FIRST_ROWS = 200
_MOST_DISTINCT = 100_000


@dataclass(frozen=True)
class Samples:
    database: Database
    table: str  # as a catalog's `source`
    filter: str | None = None

    def first(self, column: str) -> list[Cell]:
        """Quick on a table of any size."""
        return self._values("SELECT v FROM t WHERE v IS NOT NULL", column, _FIRST_ROWS)

    def distinct(self, column: str, most: int = _MOST_DISTINCT) -> list[Cell]:
        return self._values("SELECT DISTINCT v FROM t WHERE v IS NOT NULL", column, most)

    def _values(self, sql: str, column: str, most: int) -> list[Cell]:
        table = {
            "source": self.table,
            "filter": self.filter,
            "visible": {"shared": True},
            "columns": {"v": {"source": column}},
        }
        catalog = Catalog.model_validate({"tables": {"t": table}})
        dialect = self.database.dialect
        query = guard(sql, catalog, Scope.whole(""), today=date.min, dialect=dialect, max_rows=most)
        try:
            return [value for (value,) in self.database.run(query).rows]
        except QueryRefused:  # too slow, and so left to a person
            return []
