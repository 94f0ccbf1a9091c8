"""Finds what changed in one object.

One search, for the records that changed last, also counts them all. Whatever is new in it is read. If the
count is not the last one plus the new records, something was deleted, and only then is that looked for.
"""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from itertools import chain

from adapters.crms.connector import Cursor, Page
from adapters.crms.hubspot.api import Json
from adapters.crms.hubspot.index import LIMIT, LONGEST_LAG, USUAL_LAG, Hit, Index
from adapters.crms.hubspot.objects import MERGED
from adapters.crms.hubspot.records import PAGE, Records, batches, merged_ids
from adapters.crms.hubspot.values import milliseconds, moment
from adapters.crms.wire import Unreachable

FREE_REQUESTS = 5  # a look for deletions that takes no more may be made at every pull
REST = 20_000  # milliseconds until the next look, for each further request


@dataclass
class Position:
    """The cursor. Times are in milliseconds, by HubSpot's clock."""

    settled: int  # every change before this has been read
    swept: int  # every change that the index showed at this time has been read, but for very late ones
    looked: int  # for deletions
    next_look: int = 0
    owed_looks: int = 0  # one that ends with no rows may be a fault, so it gets a second
    uncounted_until: int = 0  # a record was read before the index had it, so no count would miss it
    total: int = 0
    seen: dict[str, int] = field(default_factory=dict)  # the last search's records, and when each changed


class Pull:
    def __init__(self, records: Records) -> None:
        self._records, self._index = records, Index(records.api, records.type)
        self._newest, self._total = self._index.newest()
        self._now = milliseconds(records.api.now())
        self._seen = {hit.id: hit.modified for hit in self._newest}
        self._floor = _floor(self._seen)

    def whole(self) -> Iterator[Page]:
        count, is_ahead = 0, False

        def listed() -> Iterator[Json]:
            nonlocal count
            for page in self._records.every():
                if not page and count < self._total:
                    raise Unreachable(f"HubSpot's list of {self._records.type.key} broke off. Try again.")
                count += len(page)
                yield from page

        for records in batches(listed(), PAGE):
            is_ahead = is_ahead or any(map(self._is_unindexed, records))
            yield self._records.page(records)
        at = Position(self._now - USUAL_LAG, self._now, self._now)
        if not count:  # which may be a fault, and then whatever shows later is to be read, however old
            at.settled = at.swept = 0
        if is_ahead or count != self._total:
            at.uncounted_until = self._now + USUAL_LAG
        if not self._records.type.lists_archived:
            at.next_look = self._after(count // 100 + 1)
        yield Page(cursor=self._cursor(at), is_whole=True)

    def since(self, cursor: Cursor) -> Iterator[Page]:
        at = Position(**cursor)
        # A record that the index had would have been in the last search, if it was made this lately.
        lately, expected = min(_floor(at.seen), at.settled), at.total

        def changed() -> Iterator[str]:
            nonlocal expected
            for hit in self._unseen(at):
                expected += hit.id not in at.seen and hit.created >= lately
                yield hit.id

        missed = {each for each, modified in at.seen.items() if modified > self._floor} - self._seen.keys()
        for ids in map(set, batches(chain(changed(), missed), PAGE)):
            records, absent = self._records.fetch(sorted(ids))
            found = {each["id"] for each in records}
            if (
                found - (ids - missed) - self._seen.keys()
            ):  # a merge's survivor, or one that a search left out
                at.uncounted_until = self._now + USUAL_LAG
            expected -= len((ids & missed) - found)
            yield self._records.page(records, absent)
        if self._total != expected or at.uncounted_until:
            at.owed_looks = 2
        if at.owed_looks and self._now >= at.next_look:
            if not self._records.type.lists_archived:
                yield from self.whole()
                return
            yield from self._archived(at)
        yield Page(cursor=self._cursor(at))

    def _unseen(self, at: Position) -> Iterator[Hit]:
        """The changes that may not have been read. It moves `at` past them."""
        if not self._newest:  # which proves nothing, if it is a fault
            return
        fresh = [hit for hit in self._newest if at.seen.get(hit.id) != hit.modified]
        fresh = [hit for hit in fresh if hit.modified >= at.settled or hit.modified > _floor(at.seen)]
        # Where one search cannot hold the last hour, it is read again only once an hour.
        is_thorough = self._floor < at.settled or self._now - at.settled >= 2 * LONGEST_LAG
        start = at.settled if is_thorough else max(at.settled, at.swept - USUAL_LAG)
        if self._floor >= start:
            if not fresh and self._total == at.total and self._now - at.swept < USUAL_LAG:
                return
            yield from self._swept(at, start)
            fresh = [hit for hit in fresh if hit.modified < start]
        yield from fresh
        at.swept = self._now
        if start == at.settled:
            at.settled = max(at.settled, self._now - LONGEST_LAG)

    def _swept(self, at: Position, start: int) -> Iterator[Hit]:
        count = 0
        for hit in self._index.since(self._records.type.modified, start):
            count += 1
            if at.seen.get(hit.id) != hit.modified:
                yield hit
        if not count:
            raise Unreachable("HubSpot's search found changes, and then none of them. Try again.")

    def _archived(self, at: Position) -> Iterator[Page]:
        """The list has no filter by time, and holds 90 days."""
        requests, is_doubtful, prefix = 0, False, self._records.type.prefix
        for page in self._records.listed(properties=MERGED, archived=True):
            requests, is_doubtful = requests + 1, not page
            recent = [each for each in page if _archived_at(each, self._now) >= at.looked - LONGEST_LAG]
            if ids := [old for each in recent for old in (each["id"], *merged_ids(each))]:
                yield Page(gone=dict.fromkeys(prefix + each for each in ids))
        at.next_look, at.owed_looks = self._after(requests), at.owed_looks - 1 if is_doubtful else 0
        at.looked = at.looked if is_doubtful else self._now
        at.uncounted_until = at.uncounted_until if self._now < at.uncounted_until else 0

    def _is_unindexed(self, record: Json) -> bool:
        return record["id"] not in self._seen and milliseconds(moment(record["createdAt"])) > self._floor

    def _after(self, requests: int) -> int:
        return self._now + max(0, requests - FREE_REQUESTS) * REST

    def _cursor(self, at: Position) -> Cursor:
        at.total, at.seen = self._total, self._seen
        return asdict(at)


def _archived_at(record: Json, otherwise: int) -> int:
    return milliseconds(moment(record["archivedAt"])) if record.get("archivedAt") else otherwise


def _floor(seen: dict[str, int]) -> int:
    """A search has every record that changed after this."""
    return min(seen.values()) if len(seen) == LIMIT else -1
