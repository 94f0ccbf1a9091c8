"""Records that the bot has just written. A pull may still show them as they were, so they are read singly."""

from datetime import datetime
from uuid import uuid4

from agent.crm.importing.store import Store

_NOTE = "sync recent writes"

Writes = dict[str, dict[str, list[str]]]  # by object and id: when, and a mark that no other write has


def note_write(store: Store, object_key: str, source_id: str, now: datetime) -> None:
    """For a change, a new record or a deletion. Call it in the transaction that tells the copy of it."""
    writes = recent_writes(store)
    writes.setdefault(object_key, {})[source_id] = [now.isoformat(), uuid4().hex[:8]]
    keep_writes(store, writes)


def recent_writes(store: Store) -> Writes:
    return store.noted(_NOTE) or {}


def keep_writes(store: Store, writes: Writes) -> None:
    store.note(_NOTE, {key: ids for key, ids in writes.items() if ids})
