"""Records that the bot has just written. A pull may still show one as it was, so then it is read singly."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from hashlib import blake2b
from typing import NamedTuple
from uuid import uuid4

from adapters.crms.connector import Row
from agent.crm.importing.store import Store

WATCHED_FOR = timedelta(hours=1)  # which is longer than any CRM's index is known to lag

_NOTE = "sync recent writes"


class Write(NamedTuple):
    at: str
    mark: str  # which no other write has
    seen: str | None  # the digest of the record as it was last read singly. None if it is still to be read


Writes = dict[str, dict[str, Write]]  # by object, and the CRM's id


def digest_of(row: Row | None) -> str:
    """None is a record that is gone."""
    return blake2b(ascii(row and sorted(row.items())).encode(), digest_size=8).hexdigest()


def note_writes(store: Store, found: Mapping[str, Mapping[str, Row | None]], now: datetime) -> None:
    writes = recent_writes(store)
    for key, rows in found.items():
        news = {each: Write(now.isoformat(), uuid4().hex[:8], digest_of(row)) for each, row in rows.items()}
        writes[key] = writes.get(key, {}) | news
    keep_writes(store, writes)


def recent_writes(store: Store) -> Writes:
    noted = store.noted(_NOTE) or {}
    return {key: {each: Write(*write) for each, write in ids.items()} for key, ids in noted.items()}


def keep_writes(store: Store, writes: Writes) -> None:
    store.note(_NOTE, {key: ids for key, ids in writes.items() if ids})
