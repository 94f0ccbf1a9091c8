"""Finds what changed in one object.

One search, for the records that changed last, also counts them all. Whatever is new in it is read. If the
count is not the last one plus the new records, something was deleted, and only then is that looked for.
"""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from itertools import chain

from adapters.crms.connector import Cursor, Page
from adapters.crms.hubspot.api import Json
from adapters.crms.hubspot.index import LIMIT, LONGEST_LAG, USUAL_LAG, Hit, Index
from adapters.crms.hubspot.records import PAGE, Records, batches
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
    owes_look: bool = False
    total: int = 0
    seen: dict[str, int] = field(default_factory=dict)  # the last search's records, and when each changed
    early: list[str] = field(default_factory=list)  # read before the index had them, so no count covers them


class Pull:
    def __init__(self, records: Records) -> None:
        self._records, self._index = records, Index(records.api, records.type)
        self._newest, self._total = self._index.newest()
        self._now = milliseconds(records.api.now())
        self._seen = {hit.id: hit.modified for hit in self._newest}
        self._floor = _floor(self._seen)
        self._early: list[str] = []
        self._gone: set[str] = set()  # of the records that the last search had

    def whole(self) -> Iterator[Page]:
        count = requests = 0

        def listed() -> Iterator[Json]:
            nonlocal count, requests
            for page in self._records.every():
                count, requests = count + len(page), requests + 1
                if not page and count < self._total:
                    raise Unreachable(f"HubSpot's list of {self._records.type.key} broke off. Try again.")
                yield from page

        for records in batches(listed(), PAGE):
            yield self._page(records)
        # An empty list may be a fault, and then whatever shows later is still to be read, however old.
        position = (
            Position(self._now - USUAL_LAG, self._now, self._now) if count else Position(0, 0, self._now)
        )
        if not self._records.type.lists_archived:
            position.next_look = self._after(requests)
        yield Page(cursor=self._cursor(position), is_whole=True)

    def since(self, cursor: Cursor) -> Iterator[Page]:
        at = Position(**cursor)
        # A record that the index had would have been in the last search, if it was made this lately.
        lately = min(_floor(at.seen), at.settled)
        added = 0

        def changed() -> Iterator[str]:
            nonlocal added
            for hit in self._unseen(at):
                added += hit.id not in at.seen and hit.created >= lately
                yield hit.id

        missed = [each for each, modified in at.seen.items() if modified > self._floor] + at.early
        missed = [each for each in missed if each not in self._seen]
        for ids in batches(chain(changed(), missed), PAGE):
            page = self._page(*self._records.fetch(list(dict.fromkeys(ids))))
            self._gone |= {each for each in missed if self._records.type.prefix + each in page.gone}
            yield page
        at.owes_look |= self._total != at.total + added - len(self._gone & at.seen.keys())
        if at.owes_look and self._now >= at.next_look:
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
        requests, gone = 0, []
        for page in self._records.stubs(archived=True):
            requests += 1
            for each in page:
                when = each.get("archivedAt")
                if not when or milliseconds(moment(when)) >= at.looked - LONGEST_LAG:
                    gone.append(each["id"])
        yield from (self._records.page((), ids) for ids in batches(gone, PAGE))
        at.looked, at.next_look, at.owes_look = self._now, self._after(requests), False

    def _page(self, records: list[Json], absent: Iterable[str] = ()) -> Page:
        for each in records:
            is_unlisted = each["id"] not in self._seen and len(self._early) < LIMIT
            if is_unlisted and milliseconds(moment(each["createdAt"])) > self._floor:
                self._early.append(each["id"])
        return self._records.page(records, absent)

    def _after(self, requests: int) -> int:
        return self._now + max(0, requests - FREE_REQUESTS) * REST

    def _cursor(self, at: Position) -> Cursor:
        at.total, at.seen, at.early = self._total, self._seen, self._early
        return asdict(at)


def _floor(seen: dict[str, int]) -> int:
    """A search has every record that changed after this."""
    return min(seen.values()) if len(seen) == LIMIT else -1
