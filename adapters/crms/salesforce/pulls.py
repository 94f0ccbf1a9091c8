"""What has changed in an object.

A cursor has `since`, after which stamps are read next time, and `at`, when it was made. Both go by
Salesforce's clock. Deals have a second one inside, for their history.
"""

import hashlib
from collections.abc import Generator, Iterator
from datetime import date, datetime, timedelta
from typing import Literal

from adapters.crms.connector import CrmObject, Cursor, Page, PastValue, Schema, Value
from adapters.crms.salesforce.errors import UNREADABLE
from adapters.crms.salesforce.objects import DEALS, SOURCES, USERS
from adapters.crms.salesforce.people import staff
from adapters.crms.salesforce.rows import Translator
from adapters.crms.salesforce.session import LATE, Record, Session, literal
from adapters.crms.wire import Unreachable

_RECYCLED_FOR = timedelta(days=14)  # the bin keeps a deleted record for 15
_LONGEST_SELECT = 12_000  # bytes. The address and the headers may have 16,384 together


class Stamps:
    """Follows the rows of one query, to tell where the next may start."""

    def __init__(self, session: Session, since: str | None) -> None:
        self._session, self._since, self._latest = session, since, ""
        self.started: datetime | None = None
        self.condition = f"SystemModstamp > {since}" if since else ""

    def note(self, records: list[Record]) -> None:
        self.started = self.started or self._session.answered_at
        self._latest = max(self._latest, max((each["SystemModstamp"] for each in records), default=""))

    def since(self) -> str | None:
        """It moves only as far as rows were seen, so a reply that is wrongly empty loses nothing."""
        if not (self._latest and self.started):
            return self._since
        return literal(min(datetime.fromisoformat(self._latest), self.started - LATE))


def pull(session: Session, schema: Schema, of: CrmObject, cursor: Cursor | None) -> Iterator[Page]:
    translator, source = Translator(schema, of), SOURCES[of.key]
    if of.key == USERS:
        yield _people(session, translator, of, cursor or {})
        return
    now = session.clock() + session.ahead
    if cursor and now - datetime.fromisoformat(cursor["at"]) > _RECYCLED_FOR:
        cursor = None
    stamps, has_rows = Stamps(session, (cursor or {}).get("since")), False
    # With the rows that the next pull will overlap, so that it finds nothing new in them.
    whole = of.own["where"] and f"({of.own['where']} OR SystemModstamp > {literal(now - LATE)})"
    for records in _pages(session, of, stamps, stamps.condition or whole):
        kept, gone = [], {}
        for record in records:
            if translator.belongs(record):
                kept.append(record)
            else:
                gone[record["Id"]] = next(filter(None, map(record.get, source.survivors)), None)
        if records:
            has_rows = True
            yield Page(translator.rows(kept), gone)
    following = {"since": stamps.since(), "at": literal(stamps.started or session.answered_at)}
    if of.key == DEALS:
        since = (cursor or {}).get("history")
        following["history"] = (yield from _history(session, of, since)) if has_rows else since
    yield Page(cursor=following, is_whole=cursor is None)


def _people(session: Session, translator: Translator, of: CrmObject, cursor: Cursor) -> Page:
    """Always all of them, since one user's address can depend on another's."""
    rows = translator.rows(staff(session, of))
    digest = hashlib.sha256(repr(rows).encode()).hexdigest()
    if cursor and (digest == cursor.get("digest") or not rows):
        return Page(cursor=cursor)
    return Page(rows, cursor={"digest": digest}, is_whole=True)


def _pages(session: Session, of: CrmObject, stamps: Stamps, condition: str) -> Iterator[list[Record]]:
    """Fields that do not fit one query are fetched for each page, by its range of ids."""
    sobject, columns = SOURCES[of.key].sobject, of.own["columns"]
    first, *others = _parts(columns)
    for records in session.pages(_query(first, sobject, condition), deleted=True, size=of.own["page"]):
        stamps.note(records)
        for part in others if records else ():
            ids = f"Id >= '{records[0]['Id']}' AND Id <= '{records[-1]['Id']}'"
            more = session.query(_query(["Id", *part], sobject, condition, ids), deleted=True)
            rest = {each["Id"]: each for each in more}
            if any(record["Id"] not in rest for record in records):
                raise Unreachable(f"{of.label} changed while they were read. The next sync reads them again.")
            for record in records:
                record.update(rest[record["Id"]])
        yield records


def _parts(columns: list[str]) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    room = _LONGEST_SELECT
    for name in columns:
        if (room := room - len(name + "%2C")) < 0:
            parts.append([])
            room = _LONGEST_SELECT
        parts[-1].append(name)
    return parts


def _query(columns: list[str], sobject: str, *conditions: str, order: str = "Id") -> str:
    where = " AND ".join(filter(None, conditions))
    return f"SELECT {','.join(columns)} FROM {sobject}{where and ' WHERE '}{where} ORDER BY {order}"


def _history(session: Session, deals: CrmObject, since: str | None) -> Generator[Page, None, str | None]:
    """Each row is a snapshot, so what repeats the one before is dropped here."""
    followed: dict[str, Literal["stage", "amount", "close_date"]]
    followed = {"StageName": "stage", "Amount": "amount", "CloseDate": "close_date"}
    followed = {key: means for key, means in followed.items() if key in deals.own["columns"]}
    stages, stamps = deals.own["labels"].get("StageName", {}), Stamps(session, since)
    columns = ["OpportunityId", "CreatedDate", "SystemModstamp", *followed]
    query = _query(columns, "OpportunityHistory", stamps.condition, order="OpportunityId,CreatedDate,Id")
    before: Record = {}
    try:
        for records in session.pages(query):
            stamps.note(records)
            past = []
            for record in records:
                deal, at = record["OpportunityId"], datetime.fromisoformat(record["CreatedDate"])
                for key, means in followed.items():
                    if deal != before.get("OpportunityId") or record[key] != before[key]:
                        value: Value = (
                            stages.get(record[key], record[key]) if means == "stage" else record[key]
                        )
                        if means == "close_date" and value:
                            value = date.fromisoformat(record[key])
                        past.append(PastValue(deal, at, means, value))
                before = record
            if past:
                yield Page(history=past)
    except UNREADABLE:  # it may not be read, which the schema's notes say
        return since
    return stamps.since()
