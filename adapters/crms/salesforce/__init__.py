"""Salesforce, through its REST API."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import format_datetime
from functools import partial

from adapters.crms.connector import Connector, CrmObject, Current, Cursor, Page, Row, Schema
from adapters.crms.salesforce.creation import LINK_IS_GONE, UNASSIGNED, Creator, completed
from adapters.crms.salesforce.errors import Missing, Outdated
from adapters.crms.salesforce.objects import SOURCES
from adapters.crms.salesforce.pulls import pull
from adapters.crms.salesforce.rows import Translator
from adapters.crms.salesforce.session import API, Record, Session
from adapters.crms.salesforce.survey import Survey
from adapters.crms.wire import Rejected, Wire

_NOW = partial(datetime.now, UTC)


class Salesforce(Connector):
    name = "salesforce"
    title = "Salesforce"
    knows_managers = True

    def __init__(
        self, wire: Wire, url: str, client_id: str, client_secret: str, clock: Callable[[], datetime] = _NOW
    ) -> None:
        self.wire = wire
        self._session = Session(wire, url, client_id, client_secret, clock)
        self._creator = Creator(self._session)

    def fields(self) -> Schema:
        return Survey(self._session).schema()

    def pull(self, schema: Schema, of: CrmObject, cursor: Cursor | None) -> Iterator[Page]:
        return pull(self._session, schema, of, cursor)

    def read(self, schema: Schema, of: CrmObject, record_id: str) -> Current | None:
        translator, record = Translator(schema, of), self._record(of, record_id)
        if not (record and translator.belongs(record)):
            return None
        modified_at = datetime.fromisoformat(record["SystemModstamp"])
        return Current(translator.rows([record])[0], modified_at)

    def update(self, schema: Schema, of: CrmObject, record_id: str, values: Row, seen: Current) -> bool:
        if not (path := _path(of, record_id)):
            return False
        if self._session.answered_at <= seen.modified_at:
            # The condition counts whole seconds, so it would miss a second edit in the one that was read.
            self.wire.sleep(1)
            if self.read(schema, of, record_id) != seen:
                return False
        translator = Translator(schema, of)
        record = self._record(of, record_id) if translator.has_converted(values) else None
        condition = {"If-Unmodified-Since": format_datetime(seen.modified_at.astimezone(UTC), usegmt=True)}
        try:
            body = translator.body(values, record or {})
            self._session.request("PATCH", API + path, UNASSIGNED | condition, json=body)
        except Outdated:
            return False
        except Missing:
            if self._record(of, record_id):
                raise Rejected(LINK_IS_GONE) from None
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
        translator = Translator(schema, of)
        body = translator.body(values, {})
        if "CurrencyIsoCode" in of.own["columns"]:  # or it would be the run-as user's own
            body["CurrencyIsoCode"] = body.get("CurrencyIsoCode") or schema.currency
        return self._creator.create(of, completed(of, body, translator.org), key, tried_at, taken)

    def delete(self, schema: Schema, of: CrmObject, record_id: str) -> None:
        try:
            if path := _path(of, record_id):
                self._session.request("DELETE", API + path)
        except (Missing, Rejected):  # a record that has left the recycle bin is refused as a bad reference
            if self._record(of, record_id):
                raise

    def dependents(self, schema: Schema, of: CrmObject, record_id: str) -> set[str]:
        readable = {SOURCES[each.key].sobject: each.own["columns"] for each in schema.objects}
        links = (link.split(".") for link in SOURCES[of.key].children.split() if _path(of, record_id))
        return {
            child["Id"]
            for sobject, field in links
            if field in readable.get(sobject, ())
            for child in self._session.query(f"SELECT Id FROM {sobject} WHERE {field} = '{record_id}'")
        }

    def _record(self, of: CrmObject, record_id: str) -> Record | None:
        if not (path := _path(of, record_id)):
            return None
        with suppress(Missing):
            return self._session.get(path)
        # A lost permission is answered as a deletion is. This raises if the whole object is out of sight.
        self._session.get(f"/sobjects/{SOURCES[of.key].sobject}/describe")
        return None


def _path(of: CrmObject, record_id: str) -> str | None:
    """None for an id that cannot be one of Salesforce's, such as that of an imported record."""
    is_an_id = record_id.isascii() and record_id.isalnum() and len(record_id) in (15, 18)
    return f"/sobjects/{SOURCES[of.key].sobject}/{record_id}" if is_an_id else None
