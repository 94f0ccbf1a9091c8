"""What one object has to say in one sync. It is fetched before any lock is taken, and waits on the disk."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime

from adapters.crms.connector import Connector, CrmObject, Cursor, Page, PastValue, Row, Schema
from agent.crm.importing.past_values import PastValues
from agent.crm.importing.typed_cells import as_text, local
from bot.refreshing.sync.connection import Mapped
from bot.refreshing.sync.feeding import Feeder, Reading
from bot.refreshing.sync.progress import Bookmark
from bot.refreshing.sync.recent_writes import WATCHED_FOR, Write, digest_of

_MOST_DIGESTS = 2000
_HISTORY = " history"  # as an id among the digests


class Pull:
    def __init__(self, reading: Reading, of: CrmObject, mapped: Mapped, watched: Mapping[str, Write]) -> None:
        self.of, self.mapped, self.watched = of, mapped, watched
        self.feeder = Feeder(reading, of, mapped)
        self.people: dict[str, Row] = {}  # which are few, and are fed once it is known what each row states
        self.gone: dict[str, str | None] = {}
        self.cursor: Cursor | None = None
        self.is_whole = False
        self.is_quiet = False  # it has only what the last pull had
        self.digests: dict[str, str] | None = {}  # None once there are too many
        self.seen: dict[str, str | None] = {}  # of watched records: the new digest, or None once pulls agree
        self.overtaken: set[str] = set()  # records that were written while it was fetched
        self.siblings = [it.key for it, _ in reading.connection.objects(mapped.kind) if it.key != of.key]
        self._pulled: dict[str, str] = {}  # the digests of the watched
        self._zone = reading.zone

    @property
    def ids(self) -> set[str]:
        return {*self.feeder.feed.latest, *self.people}

    def fetch(self, connector: Connector, schema: Schema, bookmark: Bookmark, past: PastValues) -> None:
        for page in _one_ahead(connector.pull(schema, self.of, bookmark.cursor)):
            self.take(page.rows, page.gone)
            self._remember(page)
            past.add(filter(None, map(self._as_past, page.history)))
            self.cursor, self.is_whole = page.cursor or self.cursor, page.is_whole
        self.is_whole |= bookmark.cursor is None and not self.ids  # asked for all, it gave none
        self._read_watched(connector, schema)
        is_old = self.digests is not None and self.digests.items() <= bookmark.digests.items()
        self.is_quiet = is_old and not (self.is_whole or self.seen)

    def take(self, rows: Sequence[Row], gone: Mapping[str, str | None]) -> None:
        blank = dict.fromkeys(str(row["id"]) for row in rows if self.feeder.is_blank(row))
        rows = [row for row in rows if row["id"] not in blank] if blank else rows
        for row in rows if self.gone else ():
            self.gone.pop(str(row["id"]), None)
        if self.mapped.kind == "people":
            self.people |= {str(row["id"]): row for row in rows}
        else:
            self.feeder.add(rows)
        for each, survivor in {**blank, **gone}.items():
            self.gone[each] = survivor or self.gone.get(each)
            self.people.pop(each, None)
        self.feeder.feed.leave_out([*blank, *gone])

    def yield_to(self, writes: Mapping[str, Write], now: datetime) -> dict[str, Write]:
        """Leaves what was written since it began to the next sync. Gives what is still to be watched."""
        ids = self.overtaken = {each for each, write in writes.items() if write != self.watched.get(each)}
        self.feeder.feed.leave_out(ids)
        self.gone = {each: survivor for each, survivor in self.gone.items() if each not in ids}
        watched = {
            each: write._replace(seen=seen)
            for each, write in writes.items()
            if (seen := self.seen.get(each, write.seen))
            and now - datetime.fromisoformat(write.at) < WATCHED_FOR
        }
        return watched | {each: writes[each]._replace(seen=None) for each in ids}

    def _remember(self, page: Page) -> None:
        if self.digests is not None and len(self.digests) + len(page.rows) + len(page.gone) > _MOST_DIGESTS:
            self.digests = None
        every = self.digests is not None
        digests = {str(row["id"]): digest_of(row) for row in page.rows if every or row["id"] in self.watched}
        self._pulled |= {each: digests[each] for each in digests.keys() & self.watched}
        self._pulled |= dict.fromkeys(page.gone.keys() & self.watched, digest_of(None))
        if self.digests is not None:
            self.digests |= digests | {each: f"> {survivor}" for each, survivor in page.gone.items()}
            if page.history:
                self.digests[_HISTORY] = digest_of({"": repr((self.digests.get(_HISTORY), page.history))})

    def _read_watched(self, connector: Connector, schema: Schema) -> None:
        """Where the pull and the bot's own write disagree, the record itself decides."""
        for each, write in self.watched.items():
            pulled = self._pulled.get(each, digest_of(None) if self.is_whole else None)
            if write.seen and pulled is None:
                continue
            seen = write.seen
            if not seen or pulled != seen:
                current = connector.read(schema, self.of, each)
                row = {**current.values, "id": each} if current else None
                self.take([row] if row else [], {} if row else {each: None})
                seen = digest_of(row)
            self.seen[each] = None if pulled == seen else seen

    def _as_past(self, past: PastValue) -> tuple[str, float, str, object] | None:
        value, at = past.value, past.at.timestamp()
        if past.means == "close_date":
            day = local(value, self._zone) if isinstance(value, date) else None
            return past.deal, at, "expected_close_on", day and day.date().isoformat()
        if past.means == "amount":
            return past.deal, at, "amount", value if isinstance(value, int | float) else None
        return (past.deal, at, "stage", as_text(value, self._zone)) if value else None


def _one_ahead(pages: Iterator[Page]) -> Iterator[Page]:
    """The next page is on its way while this one is read."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, pages, None)
        while page := coming.result():
            coming = pool.submit(next, pages, None)
            yield page
