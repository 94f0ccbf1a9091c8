"""HubSpot as a Connector."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from adapters.crms.connector import Connector, CrmObject, Current, Cursor, Page, Row, Schema
from adapters.crms.hubspot import owners
from adapters.crms.hubspot.account import Account
from adapters.crms.hubspot.api import API_URL, Api, NotFound
from adapters.crms.hubspot.changes import Pull
from adapters.crms.hubspot.creation import Creation
from adapters.crms.hubspot.objects import OBJECTS
from adapters.crms.hubspot.records import Records
from adapters.crms.hubspot.values import moment
from adapters.crms.wire import Rejected, Wire

_NOW = partial(datetime.now, UTC)


class HubSpot(Connector):
    name = "hubspot"
    title = "HubSpot"

    def __init__(
        self, wire: Wire, token: str, api_url: str | None = None, clock: Callable[[], datetime] = _NOW
    ) -> None:
        self.wire = wire
        self._api = Api(wire, token, api_url or API_URL, clock)
        self._account = Account(self._api)

    def account_id(self) -> str:
        return str(self._account.details()["portalId"])

    def fields(self) -> Schema:
        return self._account.schema()

    def pull(self, schema: Schema, of: CrmObject, cursor: Cursor | None) -> Iterator[Page]:
        if of.key == owners.OBJECT.key:
            yield owners.pull(self._api, cursor)
        else:
            pull = Pull(self._records(of))
            yield from pull.since(cursor) if cursor else pull.whole()

    def read(self, schema: Schema, of: CrmObject, record_id: str) -> Current | None:
        if of.key == owners.OBJECT.key:
            return owners.read(self._api, record_id)
        records = self._records(of)
        if (record := records.one(record_id)) and (rows := records.page([record]).rows):
            return Current(rows[0], moment(record["updatedAt"]))
        return None

    def update(self, schema: Schema, of: CrmObject, record_id: str, values: Row, seen: Current) -> bool:
        """HubSpot takes no condition, so the record is compared once more at the last moment."""
        records = self._records(of)
        for link in records.links:
            if link.means in values and values[link.means] != seen.values.get(link.means):
                raise Rejected(f"A record's {link.field.label.lower()} is changed in HubSpot.", (link.means,))
        values = {key: values[key] for key in values.keys() - {link.means for link in records.links}}
        record = records.one(record_id)
        if not record or moment(record["updatedAt"]) != seen.modified_at:
            return False
        body = {"properties": records.written(values, record["properties"])}
        try:
            self._api.write("PATCH", f"{records.type.path}/{record['id']}", records.type.scope, body)
        except NotFound:
            return False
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
        creation = Creation(self._records(of), values)
        return (tried_at and creation.find(tried_at, taken)) or creation.send()

    def delete(self, schema: Schema, of: CrmObject, record_id: str) -> None:
        records = self._records(of)
        if record := records.one(record_id):  # an id that was merged away would take its survivor with it
            with suppress(NotFound):
                self._api.write("DELETE", f"{records.type.path}/{record['id']}", records.type.scope)

    def dependents(self, schema: Schema, of: CrmObject, record_id: str) -> set[str]:
        records = self._records(of)
        if not (record := records.one(record_id)):
            return set()
        return {
            OBJECTS[each.key].prefix + str(target["toObjectId"])
            for each in schema.objects
            if each.key in records.type.holds
            for target in records.associated([record["id"]], of.key, each.key).get(record["id"], ())
        }

    def _records(self, of: CrmObject) -> Records:
        if of.key == owners.OBJECT.key:
            raise Rejected("Users are changed in HubSpot's own settings.")
        return Records(self._api, self._account, of)
