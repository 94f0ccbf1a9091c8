"""Who may change a record: its owner and those above them. Seeing it through a deal is not enough."""

from collections.abc import Collection, Iterable

from agent.abilities.updates.records import VisibleRecords
from agent.conversation.proposal import LINKS, Change, Key, Kind, Target, Values, links_in
from agent.crm import schema


def not_theirs(records: VisibleRecords, changes: Iterable[Change], target: Target) -> set[Key]:
    """A record with no owner, such as a contact, goes by its deal's or else its customer's.

    If that has none either, only an admin may change it in a connected CRM. Exports often name no owners.
    """
    if records.scope.owners is None:
        return set()
    stored = {change.key: _placing(change.kind, change.before) for change in changes if change.before}
    ownerless = [record for record in stored.values() if not record.get("owner_id")]
    parents = all_among(records, {key for record in ownerless for key in links_in(record)})

    def is_theirs(record: Values) -> bool:
        line = (record, *(parents.get(key, {}) for key in reversed(links_in(record))))
        owner = next(filter(None, (each.get("owner_id") for each in line)), None)
        return records.scope.includes(str(owner)) if owner else target != "connected"

    return {key for key, record in stored.items() if not is_theirs(record)}


def _placing(kind: Kind, record: Values) -> Values:
    """Not by a custom field that has such a name."""
    ours = schema.metadata.tables[kind].c
    return {column: record.get(column) for column in ("owner_id", *LINKS) if column in ours}


def all_among(records: VisibleRecords, keys: Collection[Key]) -> dict[Key, Values]:
    """Those that are visible, by one query a table."""
    return {
        (kind, record_id): record
        for kind in {kind for kind, _ in keys}
        for record_id, record in records.among(kind, [key[1] for key in keys if key[0] == kind]).items()
    }
