"""What a connected CRM has deleted or merged, or no longer lists. Such records are retired, never deleted."""

import json
from collections.abc import Collection, Iterable, Mapping

from agent.crm import schema
from agent.crm.importing.duplicates import REFERRED_TO_BY
from agent.crm.importing.store import Store
from agent.crm.importing.twins import twin

_GIVEN = "(SELECT value FROM json_each(:ids))"


def stored_ids(store: Store, kind: str, source_ids: Iterable[str]) -> dict[str, str]:
    """By the CRM's id, that of each record here. It differs for one that an export brought first."""
    wanted, found = set(source_ids), dict[str, str]()
    for forms in (lambda each: each), twin:
        if not (spelt := {form: each for each in wanted if each not in found and (form := forms(each))}):
            break
        rows = store.run(
            f"SELECT id, id FROM {kind} WHERE org = :org AND id IN {_GIVEN} UNION ALL SELECT source_id, "
            f"record_id FROM import_aliases WHERE org = :org AND kind = :kind AND source_id IN {_GIVEN}",
            ids=json.dumps(list(spelt)),
            kind=kind,
        )
        found |= {spelt[form]: record_id for form, record_id in rows}
    return found


def retire(store: Store, kind: str, record_ids: Collection[str], day: str, at: str) -> int:
    """`at` keeps an older export from bringing them back."""
    return store.run(
        f"UPDATE {kind} SET retired_on = :day, exported_at = :at "
        f"WHERE org = :org AND retired_on IS NULL AND id IN {_GIVEN}",
        ids=json.dumps(list(record_ids)),
        day=day,
        at=at,
    ).rowcount


def follow_merges(store: Store, kind: str, gone: Mapping[str, str | None]) -> None:
    """What pointed at a merged record points at its survivor. A deal's past stays its own."""
    column = REFERRED_TO_BY.get(kind)
    merged = {loser: last for loser in gone if (last := _last_survivor(loser, gone))}
    if not (column and merged):
        return
    ids = stored_ids(store, kind, {*merged, *merged.values()})
    moves = {ids.get(loser, loser): ids.get(winner, winner) for loser, winner in merged.items()}
    for table in schema.metadata.sorted_tables:
        if column in table.columns and table is not schema.opportunity_changes:
            store.run(
                f"UPDATE {table.name} "
                f"SET {column} = (SELECT value FROM json_each(:moves) WHERE key = {column}) "
                f"WHERE org = :org AND {column} IN (SELECT key FROM json_each(:moves))",
                moves=json.dumps(moves),
            )


def _last_survivor(loser: str, gone: Mapping[str, str | None]) -> str | None:
    chain = [loser]
    while (following := gone.get(chain[-1])) and following not in chain:
        chain.append(following)
    return chain[-1] if chain[1:] else None


class Members:
    """The ids that one object of the CRM has given. Records from elsewhere are not its to take away."""

    def __init__(self, store: Store, object_key: str) -> None:
        self._store, self._key = store, object_key

    def all(self) -> set[str]:
        return self._store.column(
            "SELECT id FROM synced_ids WHERE org = :org AND object = :key", key=self._key
        )

    def among(self, ids: Collection[str]) -> set[str]:
        found = f"SELECT id FROM synced_ids WHERE org = :org AND object = :key AND id IN {_GIVEN}"
        return self._store.column(found, key=self._key, ids=json.dumps(list(ids)))

    def add(self, ids: Collection[str]) -> None:
        added = "INSERT OR IGNORE INTO synced_ids SELECT :org, :key, value FROM json_each(:ids)"
        self._store.run(added, key=self._key, ids=json.dumps(sorted(ids)))

    def remove(self, ids: Collection[str]) -> None:
        removed = f"DELETE FROM synced_ids WHERE org = :org AND object = :key AND id IN {_GIVEN}"
        self._store.run(removed, key=self._key, ids=json.dumps(list(ids)))
