"""Finds the stored record that a row updates when no id says so."""

from typing import NamedTuple

from agent.crm.importing.store import AUTO, Store


class Rule(NamedTuple):
    """A row is a stored record if these columns agree, so far as the sheet has them."""

    same: str
    stored: str = "true"  # a condition on the stored record
    needs: str = ""  # columns that the sheet must have
    alone: bool = False  # holds only if it fits one row and one record


_DEAL = "name customer_id product opened_on"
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
        Rule(f"{_DEAL} owner_id", "status = 'open'"),
        Rule(f"{_DEAL} owner_id", "opened_on IS NOT NULL", needs="opened_on"),
        Rule(f"{_DEAL} owner_id", "closed_on IS NULL", needs="name", alone=True),
        Rule(f"{_DEAL} closed_on", "closed_on IS NOT NULL", needs="name customer_id closed_on", alone=True),
        Rule(_DEAL, "status = 'open'", needs="name customer_id", alone=True),
        Rule("name owner_id opened_on", "status = 'open' AND customer_id IS NULL", needs="name", alone=True),
    ],
    "orders": [Rule("customer_id owner_id product ordered_on", needs="ordered_on")],
    "tasks": [
        Rule("title customer_id opportunity_id owner_id created_on due_on"),
        Rule("title customer_id opportunity_id owner_id created_on", "done_on IS NULL"),
    ],
    "conversations": [Rule("customer_id owner_id started_at")],
    "quotas": [Rule("owner_id starts_on ends_on")],
}
_NOT_COMPARED = ("id", "retired_on", "original_amount", "original_currency")


def match(store: Store, kind: str, incoming: str, given: list[str], earlier: list[str]) -> None:
    """Fills in `id` where it is NULL. `earlier` are this command's other sheets of the kind."""
    free = f"org = :org AND id NOT IN (SELECT id FROM {incoming} WHERE id IS NOT NULL)"
    if "id" in given:
        free += f" AND {without_source_id(kind)}"
    _pair(
        store, kind, incoming, [column for column in given if column not in _NOT_COMPARED], free, alone=False
    )
    free += "".join(f" AND id NOT IN (SELECT id FROM {table})" for table in earlier)
    for rule in _RULES[kind]:
        if set(rule.needs.split()) <= set(given):
            same = [column for column in rule.same.split() if column in given]
            _pair(store, kind, incoming, same, f"{free} AND {rule.stored}", alone=rule.alone)


def without_source_id(kind: str) -> str:
    aliased = f"SELECT record_id FROM import_aliases WHERE org = :org AND kind = '{kind}'"
    return f"id GLOB '{AUTO}*' AND id NOT IN ({aliased})"


def _pair(store: Store, kind: str, incoming: str, same: list[str], free: str, *, alone: bool) -> None:
    """Rows that are alike pair off in order, so two equal deals stay two."""
    if not store.value(f"SELECT 1 FROM {incoming} WHERE id IS NULL") or not store.value(
        f"SELECT 1 FROM {kind} WHERE {free}"
    ):
        return
    key = f"json_array({', '.join('fold(name)' if column == 'name' else column for column in same)})"

    def numbered(rows: str) -> str:
        if alone:
            return f"SELECT min(ref) AS ref, key, 1 AS place FROM ({rows}) GROUP BY key HAVING count(*) = 1"
        return f"SELECT ref, key, row_number() OVER (PARTITION BY key ORDER BY turn) AS place FROM ({rows})"

    live_first = "iif(retired_on IS NULL, 0, 1e12) + rowid"
    stored = f"SELECT id AS ref, {key} AS key, {live_first} AS turn FROM {kind} WHERE {free}"
    rows = f"SELECT row AS ref, {key} AS key, row AS turn FROM {incoming} WHERE id IS NULL"
    store.run("CREATE TEMP TABLE candidates (id, key, place, PRIMARY KEY (key, place)) WITHOUT ROWID")
    store.run(f"INSERT INTO candidates {numbered(stored)}")
    store.run(
        f"UPDATE {incoming} SET id = pairs.id FROM (SELECT ref, id FROM ({numbered(rows)}) "
        "CROSS JOIN candidates USING (key, place)) AS pairs WHERE row = pairs.ref"
    )
    store.run("DROP TABLE candidates")
