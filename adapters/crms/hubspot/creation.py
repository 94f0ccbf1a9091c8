"""Makes a record once. HubSpot takes no key for that, so a call of unknown outcome is looked for."""

from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import takewhile

from adapters.crms.connector import Row
from adapters.crms.hubspot.api import Json
from adapters.crms.hubspot.index import LONGEST_LAG, Hit, Index
from adapters.crms.hubspot.records import Records
from adapters.crms.hubspot.values import milliseconds, moment, stamp
from adapters.crms.wire import Rejected, Unreachable

IN_FLIGHT = timedelta(minutes=1)  # how long HubSpot may still be working on a request
MOST_LISTED = 10_000  # records, at 100 a request
_CLOCKS_DIFFER = timedelta(seconds=5)
_SOURCE = "hs_object_source"


class Creation:
    def __init__(self, records: Records, values: Row) -> None:
        self._records, self._api = records, records.api
        links = records.type.links
        self._parents = {link: str(values[link.means]) for link in links if values.get(link.means)}
        if not all(each.isascii() and each.isdecimal() for each in self._parents.values()):
            raise Rejected(
                "In HubSpot this can be added only to a company or a deal that it has, and not to a lead. "
                "Choose one of those.",
                tuple(link.means for link in self._parents),
            )
        keys = {link.means for link in links}
        own: Row = {key: value for key, value in values.items() if key not in keys and value is not None}
        is_dated = "hs_timestamp" in records.layout.fields
        self._required = {"hs_timestamp": stamp(self._api.now())} if is_dated else {}
        self._properties = records.written(own, self._required)

    def send(self) -> str:
        of = self._records.type
        associations = [
            {
                "to": {"id": parent},
                "types": [{"associationCategory": "HUBSPOT_DEFINED", "associationTypeId": link.type_id}],
            }
            for link, parent in self._parents.items()
        ]
        body = {"properties": self._required | self._properties, "associations": associations}
        return of.prefix + str(self._api.write("POST", of.path, of.scope, body)["id"])

    def find(self, tried_at: datetime, taken: Collection[str]) -> str | None:
        """The record that an earlier call made. None only if it is sure that there is none."""
        prefix = self._records.type.prefix
        ids, is_complete = self._candidates(tried_at)
        began = tried_at + self._api.skew
        ids = [each for each in ids if prefix + each not in taken]
        stubs, _ = self._records.fetch(ids, ["hs_object_id"], history=())
        ids = [each["id"] for each in stubs if moment(each["createdAt"]) >= began - _CLOCKS_DIFFER]
        found, _ = self._records.fetch(ids, [_SOURCE], history=list(self._properties))
        alike = sorted(filter(self._is_alike, found), key=lambda each: Hit.of(each).created, reverse=True)
        if made := next(filter(self._has_no_narrower_parent, (str(each["id"]) for each in alike)), None):
            return prefix + made
        if self._api.now() - began < (IN_FLIGHT if is_complete else timedelta(milliseconds=LONGEST_LAG)):
            raise Unreachable("HubSpot has not yet shown whether it made the record. It will be asked again.")
        return None

    def _candidates(self, tried_at: datetime) -> tuple[list[str], bool]:
        """Ids, and whether they come from where a record shows as soon as it is made."""
        of, index = self._records.type, Index(self._api, self._records.type)
        for link, parent in self._parents.items():
            children = self._records.associated([parent], link.to, of.key)
            return [str(each["toObjectId"]) for targets in children.values() for each in targets], True
        total = index.newest()[1]
        start = milliseconds(tried_at + self._api.skew - _CLOCKS_DIFFER)
        if total > MOST_LISTED:
            return [hit.id for hit in index.since(of.created, start)], False
        hits = [Hit.of(each) for page in self._records.stubs() for each in page]
        return [hit.id for hit in hits if hit.created >= start], bool(hits) or not total

    def _is_alike(self, record: Json) -> bool:
        """By its first values, since someone may have edited it already."""
        if record["properties"].get(_SOURCE) not in (None, "INTEGRATION"):
            return False
        past, value = record.get("propertiesWithHistory") or {}, self._records.layout.value
        return all(
            _loosely(value(name, (past.get(name) or [{}])[-1].get("value"))) == _loosely(value(name, text))
            for name, text in self._properties.items()
            if text
        )

    def _has_no_narrower_parent(self, record_id: str) -> bool:
        """One text may go both to a company and to a deal of it."""
        wider = takewhile(lambda link: link not in self._parents, self._records.links)
        found = (self._records.associated([record_id], self._records.type.key, link.to) for link in wider)
        return not any(each.get(record_id) for each in found)


def _loosely(value: object) -> object:
    """HubSpot trims text, lowers the case of addresses, and formats phone numbers."""
    return "".join(filter(str.isalnum, value)).casefold() if isinstance(value, str) else value
