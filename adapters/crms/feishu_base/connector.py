"""A Base's tables as a CRM's objects. Only their labels tell what they hold, which is left to the caller."""

import hashlib
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from threading import Lock
from uuid import UUID

from adapters.crms.connector import Connector, CrmObject, Current, Cursor, Page, Row, Schema
from adapters.crms.feishu_base.api import Api, Json, read_link
from adapters.crms.feishu_base.cells import RowReader, cell_for, linked_ids, moment_of
from adapters.crms.feishu_base.changes import Pull
from adapters.crms.feishu_base.columns import Column, Type, columns_of
from adapters.crms.feishu_base.refusals import LET_IT_MANAGE, CreatedAlready, NoSuchRecord
from adapters.crms.feishu_base.schema import describe
from adapters.crms.wire import Denied, SchemaChanged, Unreachable, Wire

_ROUND = timedelta(seconds=30)  # in which the tables share one look at their revisions
_TOKEN_KEPT = timedelta(minutes=5)  # Feishu does not say how long it remembers a `client_token`
_SKEW = timedelta(seconds=5)
_DEPTHS = {
    "people": 0,
    "products": 0,
    "customers": 0,
    "contacts": 1,
    "opportunities": 1,
}  # the rest lie deeper


class FeishuBase(Connector):
    name = "feishu-base"
    title = "Feishu Base"

    def __init__(
        self,
        wire: Wire,
        link: str,
        app_id: str,
        app_secret: str,
        api_url: str,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.wire = wire
        self._link, self._clock = read_link(link), clock
        self._api = Api(wire, self._link, app_id, app_secret, api_url, clock)
        self._writing = Lock()  # a table takes one write at a time
        self._revisions: dict[str, int | None] = {}
        self._not_pulled: set[str] = set()  # since the revisions were listed
        self._listed_at = clock()

    def fields(self) -> Schema:
        return describe(self._api, self._link.table)

    def pull(self, schema: Schema, of: CrmObject, cursor: Cursor | None) -> Iterator[Page]:
        now = self._clock()
        if cursor is None or of.key not in self._not_pulled or now - self._listed_at > _ROUND:
            self._revisions = {table["table_id"]: table.get("revision") for table in self._api.tables()}
            self._not_pulled, self._listed_at = set(self._revisions), now
        self._not_pulled.discard(of.key)
        yield from Pull(self._api, of, schema.currency, self._revisions, now).pages(cursor)

    def read(self, schema: Schema, of: CrmObject, record_id: str) -> Current | None:
        record = self._record(of, record_id)
        if record is None:
            return None
        columns = self._columns(of, [field.key for field in of.fields])
        return Current(self._reader(of, columns).row(record), moment_of(record["last_modified_time"]))

    def update(self, schema: Schema, of: CrmObject, record_id: str, values: Row, seen: Current) -> bool:
        columns = self._columns(of, values)
        may_hold_more = any(columns[key.partition(".")[0]].format.get("multiple") for key in values)
        record = self._record(of, record_id) if may_hold_more else None
        cells = self._cells(columns, values, record["fields"] if record else {})
        with self._writing:
            self._not_pulled.clear()
            self._api.update(of.key, record_id, cells)
        return True

    def create(
        self,
        schema: Schema,
        of: CrmObject,
        values: Row,
        key: str,
        tried_at: datetime | None = None,
        taken: Collection[str] = (),
    ) -> str:
        values = {field: value for field, value in values.items() if value not in (None, "")}
        columns = self._columns(of, values)
        is_old = tried_at and self._clock() - tried_at > _TOKEN_KEPT
        if tried_at and is_old and (made := self._made_since(of, columns, values, tried_at, taken)):
            return made
        cells = self._cells(columns, values, {})
        token = UUID(bytes=hashlib.sha256(f"{of.key} {key}".encode()).digest()[:16], version=4)
        try:
            with self._writing:
                self._not_pulled.clear()
                return self._api.create(of.key, cells, str(token))
        except CreatedAlready:
            if made := self._made_since(of, columns, values, tried_at or self._clock() - _TOKEN_KEPT, taken):
                return made
            raise

    def delete(self, schema: Schema, of: CrmObject, record_id: str) -> None:
        with self._writing, suppress(NoSuchRecord):
            self._not_pulled.clear()
            self._api.delete(of.key, record_id)

    def dependents(self, schema: Schema, of: CrmObject, record_id: str) -> set[str]:
        found: set[str] = set()
        for other in schema.objects:
            links = {field.key for field in other.fields if field.leads_to == of.key}
            # A two-way link also leads from a parent to what is under it.
            if not links or (
                other.kind and of.kind and _DEPTHS.get(other.kind, 2) <= _DEPTHS.get(of.kind, 2)
            ):
                continue
            names = [column.name for column in self._columns(other).values() if column.id in links]
            for name in names:
                query = {"field_names": [name], **_where(name, "contains", record_id)}
                for page in self._api.search(other.key, query):
                    found.update(record["record_id"] for record in page["items"])
        return found

    def _record(self, of: CrmObject, record_id: str) -> Json | None:
        try:
            found = self._api.records(of.key, [record_id])
        except NoSuchRecord:
            return None
        if found.get("forbidden_record_ids"):
            raise Denied(f'The app may not see this record of "{of.label}". {LET_IT_MANAGE}')
        if not found["records"] and not found.get("absent_record_ids"):
            raise Unreachable(f"Feishu neither gave the record nor said that it is gone. {LET_IT_MANAGE}")
        return next(iter(found["records"]), None)

    def _columns(self, of: CrmObject, needed: Collection[str] = ()) -> dict[str, Column]:
        """As they are now: cells go by name, and a write would bring a removed option back."""
        columns = {column.id: column for column in columns_of(self._api, of.key)}
        known = {field.key: field for field in of.fields}
        for key in needed:
            column, field = columns.get(key.partition(".")[0]), known.get(key)
            if (
                not column
                or not field
                or (column.holds and column.field_type != field.type and "." not in key)
            ):
                raise SchemaChanged(
                    f'In the table "{of.label}", "{field.label if field else key}" was removed or given '
                    "another type. Sync, then ask for the change again."
                )
        return columns

    def _reader(self, of: CrmObject, columns: dict[str, Column]) -> RowReader:
        return RowReader(of, self._api.settings().zone, {key: column.name for key, column in columns.items()})

    def _cells(self, columns: dict[str, Column], values: Row, before: Json) -> Json:
        cells = {}
        for key, value in values.items():
            column = columns[key.partition(".")[0]]
            has_ids = column.is_writable and (column.is_person or column.field_type == "link")
            others = linked_ids(before.get(column.name))[1:] if has_ids else []
            cells[column.name] = cell_for(column, key, value, self._api.settings().zone, others)
        return cells

    def _made_since(
        self, of: CrmObject, columns: dict[str, Column], values: Row, since: datetime, taken: Collection[str]
    ) -> str | None:
        """What an earlier try made. It is known by its texts, since people move a new record on at once."""
        texts = [key for key in values if key in columns and columns[key].type == Type.TEXT]
        compared = {key: values[key] for key in texts or values}
        query = _where(columns[texts[0]].name, "is", str(values[texts[0]])) if texts else {}
        reader = self._reader(of, columns)
        for page in self._api.search(of.key, query):
            for record in page["items"]:
                is_new = (
                    moment_of(record["created_time"]) >= since - _SKEW and record["record_id"] not in taken
                )
                if is_new and compared.items() <= reader.row(record).items():
                    return str(record["record_id"])
        return None


def _where(column: str, operator: str, value: str) -> Json:
    condition = {"field_name": column, "operator": operator, "value": [value]}
    return {"filter": {"conjunction": "and", "conditions": [condition]}}
