"""Finding what changed in a table, where the API has no list of changes or of deletions.

A table's revision says whether anything did. A modified-time column says what, and `total` whether rows
went. Whatever these leave unexplained is settled by reading the whole table.
"""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from hashlib import sha256
from itertools import pairwise

from adapters.crms.connector import CrmObject, Cursor, Page
from adapters.crms.feishu_base.api import BATCH_ROWS, PAGE_ROWS, Api, Json
from adapters.crms.feishu_base.cells import RowReader
from adapters.crms.feishu_base.columns import Type, check_unchanged, columns_of
from adapters.crms.feishu_base.refusals import LET_IT_MANAGE
from adapters.crms.wire import Denied, SchemaChanged

# Times are in milliseconds, as Feishu's are.
_LAG = 300_000  # how long after a new revision a search may still lack its change
_SKEW = 60_000  # between Feishu's clock and ours
_REST_PER_ROW = 30  # between whole reads that can wait: a minute for 2,000 rows, 50 minutes for 100,000
_FIRST_ROWS = 50  # of the newest, which are mostly enough
_MOST_NAMES = 200
_MOST_RECENT = 2_000


@dataclass
class Mark:
    """The cursor: how the table stood when it was last read."""

    revision: int | None = None
    sources: dict[str, int | None] = field(default_factory=dict)  # revisions of what its lookups read
    shape: dict[str, list[str]] = field(default_factory=dict)
    modified_column: str | None = None
    total: int = 0
    floor: int = 0  # every change up to this time has been seen
    recent: list[str] = field(default_factory=list)  # rows made after it, and counted in `total`
    witnesses: list[str] = field(default_factory=list)  # rows to ask after, should they vanish
    unsettled_since: int | None = None
    is_unexplained: bool = False  # by any row's time, as when a link is made from its other end
    whole_at: int = 0
    owes_whole: bool = False
    digest: str | None = None  # of a table of one page, until its revision changes


class Pull:
    def __init__(
        self,
        api: Api,
        of: CrmObject,
        currency: str | None,
        revisions: Mapping[str, int | None],
        now: datetime,
    ) -> None:
        if of.key not in revisions:
            raise SchemaChanged(
                f'The table "{of.label}" was deleted, or is hidden from the app. If it is still there: '
                f"{LET_IT_MANAGE}"
            )
        self._api, self._of, self._currency, self._revisions = api, of, currency, revisions
        self._now = int(now.timestamp() * 1000)
        names = [field.label for field in of.fields if "." not in field.key]
        # Naming the columns spares attachments, and makes a rename in mid-pull an error.
        self._query: Json = {"field_names": names} if len(names) <= _MOST_NAMES else {}

    def pages(self, cursor: Cursor | None) -> Iterator[Page]:
        last = Mark(**cursor or {})
        shape = {field.key: [field.label, field.type, *field.choices] for field in self._of.fields}
        revision = self._revisions[self._of.key]
        mark = replace(last, revision=revision, shape=shape)
        is_changed = revision is None or revision != last.revision or shape != last.shape
        if is_changed:
            self._look_at_columns(mark)
            mark.digest = None
        mark.sources = {table: self._revisions.get(table) for table in mark.sources}
        if is_changed or mark.sources != last.sources:
            mark.unsettled_since = self._now
        is_unsettled = mark.unsettled_since is not None
        has_settled = mark.unsettled_since is not None and self._now - mark.unsettled_since >= _LAG
        if has_settled:
            mark.unsettled_since = None
        # Lookups change with no new time of modification.
        mark.owes_whole |= mark.sources != last.sources or (has_settled and not mark.modified_column)

        if last.total <= PAGE_ROWS:  # one request, whichever way it is read
            needs_whole = is_unsettled or mark.owes_whole
        else:
            is_due = mark.owes_whole and self._now - last.whole_at >= last.total * _REST_PER_ROW
            needs_whole = (
                is_due or not _only_grew(last.shape, shape) or (is_changed and not mark.modified_column)
            )
        if not needs_whole and (is_changed or has_settled) and mark.modified_column:
            needs_whole = not (yield from self._newest(mark, is_changed))
        if needs_whole:
            yield from self._whole(mark)
        else:
            yield Page(cursor=asdict(mark))

    def _look_at_columns(self, mark: Mark) -> None:
        columns = columns_of(self._api, self._of.key)
        check_unchanged(self._of, columns, self._currency)
        mark.modified_column = next((each.name for each in columns if each.type == Type.MODIFIED_AT), None)
        mark.sources = {table: None for column in columns for table in column.sources}

    def _newest(self, mark: Mark, is_changed: bool) -> Generator[Page, None, bool]:
        """The rows changed since the floor. Returns whether they account for the table's size."""
        query = self._query | {"sort": [{"field_name": mark.modified_column, "desc": True}]}
        reader, tally = RowReader(self._of, self._api.settings().zone), _Tally()
        for page in self._api.search(self._of.key, query, _FIRST_ROWS):
            stamps = [record["last_modified_time"] for record in page["items"]]
            if any(earlier < later for earlier, later in pairwise(stamps)):
                return False  # the column follows only some of the others
            records = [record for record in page["items"] if record["last_modified_time"] > mark.floor]
            tally.add(records, page["total"])
            if records:
                yield Page([reader.row(record) for record in records])
            if len(records) < len(stamps):
                break
        made = set(tally.made_after(mark.floor)) - set(mark.recent)
        if set(tally.totals) != {mark.total + len(made)}:
            return False
        if is_changed:
            mark.is_unexplained |= not tally.made
        else:  # the search has had time to show it
            mark.owes_whole |= mark.is_unexplained and not tally.made
            mark.is_unexplained = False
        self._advance(mark, tally)
        return True

    def _whole(self, mark: Mark) -> Iterator[Page]:
        reader, tally = RowReader(self._of, self._api.settings().zone), _Tally()
        digest = None
        for page in self._api.search(self._of.key, self._query):
            tally.add(page["items"], page["total"])
            rows = [reader.row(record) for record in page.pop("items")]
            digest = sha256(repr(rows).encode()).hexdigest() if len(rows) == page["total"] else None
            if digest and digest == mark.digest:
                yield Page(cursor=asdict(replace(mark, owes_whole=False)))
                return
            if rows:
                yield Page(rows)
        missing = [each for each in mark.witnesses if each not in tally.made]
        are_deleted = self._are_deleted(missing, is_empty=not tally.made)
        # An app that may not see the rows is told that there are none.
        is_whole = are_deleted and bool(tally.made or missing) and self._skipped_none(tally)
        if not tally.made and not is_whole and self._api.settings().has_advanced_permissions:
            yield Page()  # with no cursor, so that an earlier one's witnesses are kept
            return
        mark.floor, mark.whole_at, mark.digest = 0, self._now, digest if is_whole else None
        mark.owes_whole = not is_whole and bool(tally.made or tally.totals[-1])
        mark.witnesses = list(tally.made)[:: len(tally.made) // BATCH_ROWS + 1]
        self._advance(mark, tally)
        gone = dict.fromkeys(missing) if is_whole and not tally.made else {}
        yield Page(gone=gone, cursor=asdict(mark), is_whole=is_whole)

    def _are_deleted(self, ids: list[str], is_empty: bool) -> bool:
        found = self._api.records(self._of.key, ids) if ids else {}
        are_deleted = set(ids) <= set(found.get("absent_record_ids") or ())
        if found.get("forbidden_record_ids") or (is_empty and not are_deleted):
            raise Denied(
                f'Feishu left out rows of "{self._of.label}" that were not deleted, so the copy keeps them. '
                f"{LET_IT_MANAGE}"
            )
        return are_deleted

    def _skipped_none(self, tally: "_Tally") -> bool:
        """A deletion between two pages may shift a row out of both, and a new row may hide that."""
        first, last = tally.totals[0], tally.totals[-1]
        if len(tally.made) != last:
            return False
        if len(tally.totals) == 1 or len(tally.made_after(self._now - _SKEW)) == last - first:
            return True
        revisions = {table["table_id"]: table.get("revision") for table in self._api.tables()}
        return revisions.get(self._of.key) == self._revisions[self._of.key]

    def _advance(self, mark: Mark, tally: "_Tally") -> None:
        mark.total = tally.totals[-1]
        mark.floor = max(mark.floor, min(tally.newest, self._now - _LAG))
        # Those that do not fit will seem new again, which costs a whole read and loses nothing.
        mark.recent = tally.made_after(mark.floor)[:_MOST_RECENT]


@dataclass
class _Tally:
    made: dict[str, int] = field(default_factory=dict)  # when each row that was read was made, by its id
    totals: list[int] = field(default_factory=list)  # as each page gave it
    newest: int = 0

    def add(self, records: list[Json], total: int) -> None:
        self.totals.append(total)
        self.made.update((record["record_id"], record["created_time"]) for record in records)
        self.newest = max([self.newest, *(record["last_modified_time"] for record in records)])

    def made_after(self, time: int) -> list[str]:
        return [record for record, made in self.made.items() if made > time]


def _only_grew(before: dict[str, list[str]], now: dict[str, list[str]]) -> bool:
    """By further options, which changes no cell."""
    return before.keys() == now.keys() and all(now[key][: len(was)] == was for key, was in before.items())
