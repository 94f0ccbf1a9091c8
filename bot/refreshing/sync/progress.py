"""How far the copy has followed its CRM. It is committed with the rows that it tells of."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from pydantic import TypeAdapter

from agent.crm.importing.store import Store
from bot.refreshing.sync.notes import Notes

_NOTE = "sync progress"


@dataclass(frozen=True)
class Bookmark:
    """One object's."""

    cursor: dict[str, Any] | None = None
    digests: dict[str, str] = field(default_factory=dict)  # of what the last pull gave, if that was little
    lacking: tuple[int, int] | None = None  # so many of so many that a whole read did not list, and are kept


@dataclass
class Progress:
    connected_at: datetime
    since: date  # from this day on, changes to deals have their true days
    synced_at: datetime  # when the pull began that the deals are from
    whole_at: datetime
    schema_at: datetime
    syncs: int = 0  # a pull is dropped if this has moved on since it began
    bookmarks: dict[str, Bookmark] = field(default_factory=dict)
    leavers: list[str] = field(default_factory=list)  # the rows of people who were deactivated here
    stated: dict[str, list[str]] = field(default_factory=dict)  # by a person's row: what the CRM has said

    @property
    def is_held(self) -> bool:
        return any(each.lacking for each in self.bookmarks.values())

    @classmethod
    def kept_in(cls, notes: Notes) -> "Progress | None":
        noted = notes.noted(_NOTE)
        return _STORED.validate_python(noted) if noted else None

    def keep_in(self, store: Store) -> None:
        store.note(_NOTE, _STORED.dump_python(self, mode="json"))


_STORED = TypeAdapter(Progress)
