"""The records that a change is about, as one Scope sees them."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date

from agent.conversation.events import Ran
from agent.conversation.proposal import Key, Kind, Reminder, Values
from agent.core.scope import Scope
from agent.crm import schema
from agent.crm.guard import Parameter
from agent.crm.reader import Crm

NAMED_BY: dict[Kind, str] = {
    "customers": "name",
    "contacts": "name",
    "opportunities": "name",
    "conversations": "summary",
    "tasks": "title",
}
_OF_A_NOTE = ("id", "customer_id", "opportunity_id", "owner_id", "channel", "summary")
_AT_ONCE = 250


@dataclass(frozen=True)
class VisibleRecords:
    """Everything comes through the guard, so a hidden record and a missing one are the same."""

    crm: Crm
    scope: Scope
    today: date
    ran: list[Ran] = field(default_factory=list)

    def get(self, key: Key) -> Values | None:
        kind, record_id = key
        return self.among(kind, [record_id]).get(record_id)

    def show(self, reminder: Reminder) -> bool:
        """Whether all that it is about is visible."""
        return all(map(self.get, reminder.about))

    def among(self, kind: Kind, ids: Collection[str]) -> dict[str, Values]:
        if not ids or not self.crm.catalog.has(kind, "id"):
            return {}
        columns = [
            each.name for each in schema.metadata.tables[kind].c if self.crm.catalog.has(kind, each.name)
        ]
        columns += [each.quoted for each in self.crm.fields(kind)]
        found = self._by_id(kind, columns, ids)
        if kind == "conversations" and self.crm.catalog.has("messages", *_OF_A_NOTE, "written_at"):
            notes = [*_OF_A_NOTE, "written_at AS started_at"]
            found |= self._by_id("messages", notes, set(ids) - found.keys())
        return found

    def _by_id(self, table: str, columns: list[str], ids: Collection[str]) -> dict[str, Values]:
        sql, ordered = f"SELECT {', '.join(columns)} FROM {table} WHERE id IN (:ids)", sorted(ids)
        batches = (ordered[start : start + _AT_ONCE] for start in range(0, len(ordered), _AT_ONCE))
        return {str(record["id"]): record for batch in batches for record in self.read(sql, ids=batch)}

    def read(self, sql: str, **parameters: Parameter) -> list[Values]:
        result = self.crm.read(sql, self.scope, self.today, parameters, max_rows=100_000)
        self.ran.append(Ran(result.sql, len(result.rows)))
        return result.records()
