"""Our own queries for one answer, on whatever columns the catalog has."""

from datetime import date
from typing import Any

from agent.core.errors import InputRefused
from agent.core.scope import Scope
from agent.crm.database import Result
from agent.crm.guard import Parameter
from agent.crm.reader import Crm


class NotInCatalog(InputRefused):
    def __init__(self, table: str, columns: tuple[str, ...]) -> None:
        self.lacking = f"{table} ({', '.join(columns)})"
        super().__init__(f"This is off, since the CRM's catalog has no {self.lacking}. Say so.")


class Lookup:
    """Reads through the guard, and keeps each result so that the answer can show where it came from."""

    def __init__(self, crm: Crm, scope: Scope, today: date) -> None:
        self.crm, self.scope, self.today = crm, scope, today
        self.has = crm.catalog.has
        self.results: list[Result] = []

    def rows(self, sql: str, /, **parameters: Parameter) -> list[dict[str, Any]]:
        result = self.crm.read(sql, self.scope, self.today, parameters)
        self.results.append(result)
        return result.records()

    def select(
        self, table: str, columns: str, order: str, limit: int, where: str = "", **equal: object
    ) -> list[dict[str, Any]]:
        """Those of the columns that the catalog has, with blanks sorted last. `where` may use :today."""
        kept, key = [each for each in columns.split() if self.has(table, each)], order.split()[0].strip(",")
        if not (kept and self.has(table, *equal)):
            return []
        tests = [*(f"CAST({column} AS TEXT) = :{column}" for column in equal), *filter(None, [where])]
        sql = f"SELECT {', '.join(kept)} FROM {table}" + f" WHERE {' AND '.join(tests)}" * bool(tests)
        ordering = f"{key} IS NULL, {order}" if self.has(table, key) else "1"
        values = {column: str(value) for column, value in equal.items()}
        return self.rows(f"{sql} ORDER BY {ordering} LIMIT {limit}", today=self.today, **values)

    def need(self, table: str, *columns: str) -> None:
        if not self.has(table, *columns):
            raise NotInCatalog(table, columns)

    def columns(self, table: str, *names: str) -> str:
        """For a SELECT list. One that the catalog lacks is NULL."""
        return ", ".join(f"{table}.{name}" if self.has(table, name) else f"NULL AS {name}" for name in names)

    def with_customer(self, table: str) -> str:
        """The end of a SELECT list and its FROM, which add the customer's name where it is in Scope."""
        if not (self.has(table, "customer_id") and self.has("customers", "id", "name")):
            return f"NULL AS customer FROM {table}"
        join = f"LEFT JOIN customers ON customers.id = {table}.customer_id"
        return f"customers.name AS customer FROM {table} {join}"
