"""Finds the stored record that a row updates when no id says so."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from agent.crm.importing.store import AUTO, MADE_IN_CHAT, Store, in_order
from agent.crm.importing.timeline import Export


class Rule(NamedTuple):
    """A row is a stored record if these columns agree, so far as the sheet has them."""

    same: str
    stored: str = "true"  # a condition on the stored record
    needs: str = ""  # columns that the sheet must have
    alone: bool = False  # holds only if it fits one row and one record


_DEAL = "name customer_id product opened_on"
# When the export was made, which may be before another that is stored.
_OPEN = "(status = 'open' OR (exported_at > '{at}' AND closed_on >= '{day}'))"
_NOT_DONE = "(done_on IS NULL OR exported_at > '{at}')"
# The company's CRM dates what was made in chat by when it got there, and may keep no time of day.
_FROM_CHAT = f"id GLOB '{MADE_IN_CHAT}*'"
# Tried in order, after rows that are the same in every column have been paired.
_RULES = {
    "products": [Rule("name")],
    "customers": [Rule("name owner_id", "only_named IS NULL", alone=True), Rule("name", alone=True)],
    "contacts": [
        Rule("email", "email IS NOT NULL", needs="email", alone=True),
        Rule("name customer_id", alone=True),
    ],
    "opportunities": [
        Rule(f"{_DEAL} owner_id closed_on", "closed_on IS NOT NULL", needs="closed_on"),
        Rule(f"{_DEAL} owner_id", _OPEN),
        Rule(f"{_DEAL} owner_id", "opened_on IS NOT NULL", needs="opened_on"),
        Rule(f"{_DEAL} owner_id", "closed_on IS NULL", needs="name", alone=True),
        Rule(f"{_DEAL} closed_on", "closed_on IS NOT NULL", needs="name customer_id closed_on", alone=True),
        Rule(_DEAL, _OPEN, needs="name customer_id", alone=True),
        Rule("name owner_id opened_on", f"{_OPEN} AND customer_id IS NULL", needs="name", alone=True),
        Rule("name customer_id", _FROM_CHAT, needs="name customer_id"),
    ],
    "orders": [Rule("customer_id owner_id product ordered_on", needs="ordered_on")],
    "tasks": [
        Rule("title customer_id opportunity_id owner_id created_on due_on"),
        Rule("title customer_id opportunity_id owner_id created_on", _NOT_DONE),
        Rule("title customer_id opportunity_id owner_id due_on", _FROM_CHAT, needs="title"),
        Rule("title owner_id", _FROM_CHAT, needs="owner_id"),
    ],
    "conversations": [
        Rule("customer_id owner_id started_at"),
        Rule("customer_id owner_id summary", _FROM_CHAT, needs="summary"),
    ],
    "quotas": [Rule("owner_id starts_on ends_on")],
}
# A CRM's first load has columns that the exports before it lacked, which the rules above would compare.
_ON_CONNECTING = {
    "contacts": [Rule("name", alone=True)],
    "opportunities": [
        Rule("name customer_id amount status"),
        Rule("name customer_id", alone=True),
        Rule("name", alone=True),
        Rule("customer_id owner_id amount status", "customer_id IS NOT NULL", "customer_id", alone=True),
    ],
    "tasks": [Rule("title owner_id due_on"), Rule("title owner_id", alone=True), Rule("title", alone=True)],
    "conversations": [
        Rule("customer_id summary day", needs="summary"),
        Rule("customer_id owner_id day", "customer_id IS NOT NULL", "customer_id", alone=True),
    ],
}
_COMPARED_AS = {"name": "fold(name)", "day": "substr(started_at, 1, 10)"}
_NOT_COMPARED = ("id", "retired_on", "original_amount", "original_currency")


def match(store: Store, export: Export, incoming: str, given: list[str], earlier: list[str]) -> None:
    """Fills in `id` where it is NULL. `earlier` are this command's other sheets of the kind and day."""
    kind = export.kind
    free = f"org = :org AND id NOT IN (SELECT id FROM {incoming} WHERE id IS NOT NULL)"
    if "id" in given:
        free += f" AND {without_source_id(kind)}"
    compared = [column for column in given if column not in _NOT_COMPARED]
    _pair(store, kind, incoming, compared, free, alone=False)
    free += "".join(f" AND id NOT IN (SELECT id FROM {table})" for table in earlier)
    for rule in (*_RULES[kind], *(_ON_CONNECTING.get(kind, ()) if export.is_first_load else ())):
        if set(rule.needs.split()) <= set(given):
            same = [column for column in rule.same.split() if column in (*given, "day")]
            stored = rule.stored.format(at=export.stored, day=export.day)
            _pair(store, kind, incoming, same, f"{free} AND {stored}", alone=rule.alone)


def without_source_id(kind: str) -> str:
    aliased = f"SELECT record_id FROM import_aliases WHERE org = :org AND kind = '{kind}'"
    return f"id GLOB '{AUTO}*' AND id NOT IN ({aliased})"


def _pair(store: Store, kind: str, incoming: str, same: list[str], free: str, *, alone: bool) -> None:
    """Rows that are alike pair off in order, so two equal deals stay two."""
    sides = (f"{incoming} WHERE id IS NULL", f"{kind} WHERE {free}")
    if not all(store.value(f"SELECT 1 FROM {side}") for side in sides):
        return
    key = f"json_array({', '.join(_COMPARED_AS.get(column, column) for column in same)})"
    both_sides = store.run(
        f"SELECT {key}, id, retired_on IS NOT NULL, rowid FROM {kind} WHERE {free} UNION ALL "
        f"SELECT {key}, NULL, false, rowid FROM {incoming} WHERE id IS NULL ORDER BY 1, 3, 4"
    )

    def pairs() -> Iterator[tuple[int, str]]:
        for _, alike in groupby(both_sides, itemgetter(0)):
            rows, stored = [], []
            for _, record_id, _, position in alike:
                if record_id is None:
                    rows.append(position)
                else:
                    stored.append(record_id)
            if not alone or len(rows) == len(stored) == 1:
                yield from zip(rows, stored, strict=False)

    store.run("CREATE TEMP TABLE pairs (position, record_id)")
    store.connection.executemany("INSERT INTO pairs VALUES (?, ?)", pairs())
    store.run(
        f"UPDATE {incoming} SET id = record_id FROM {in_order('pairs', 'position')} WHERE turn = position"
    )
    store.run("DROP TABLE pairs")
