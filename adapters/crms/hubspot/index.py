"""HubSpot's search index. It lags and fills out of order, so it is asked only which records to read."""

from collections.abc import Iterator
from typing import NamedTuple

from adapters.crms.hubspot.api import Api, Json, next_page
from adapters.crms.hubspot.objects import ObjectType
from adapters.crms.hubspot.values import milliseconds, moment
from adapters.crms.wire import Unreachable

LIMIT = 200
MINUTE = 60_000  # times here are in milliseconds
USUAL_LAG = 5 * MINUTE
LONGEST_LAG = 60 * MINUTE  # a margin, since HubSpot promises none


class Hit(NamedTuple):
    id: str
    modified: int
    created: int

    @classmethod
    def of(cls, record: Json) -> "Hit":
        return cls(record["id"], *(milliseconds(moment(record[key])) for key in ("updatedAt", "createdAt")))


class Index:
    def __init__(self, api: Api, of: ObjectType) -> None:
        self._api, self._type = api, of

    def newest(self) -> tuple[list[Hit], int]:
        """The records that changed last, and how many there are in all."""
        reply = self._search(self._type.modified, "DESCENDING")
        return [Hit.of(each) for each in reply["results"]], reply["total"]

    def since(self, name: str, start: int) -> Iterator[Hit]:
        """Pages by id, since a search ends at 10,000 results and more than that can share one time."""
        last = "0"
        while True:
            reply = self._search(
                "hs_object_id", "ASCENDING", (name, "GTE", start), ("hs_object_id", "GT", last)
            )
            yield from map(Hit.of, reply["results"])
            if not reply["results"] and (last != "0" or next_page(reply)):
                raise Unreachable("HubSpot's search broke off before its end. Try again.")
            if not next_page(reply):
                return
            last = max((each["id"] for each in reply["results"]), key=int)

    def _search(self, order: str, direction: str, *filters: tuple[str, str, object]) -> Json:
        tests = [
            {"propertyName": name, "operator": test, "value": str(value)} for name, test, value in filters
        ]
        body = {
            "filterGroups": [{"filters": tests}] if tests else [],
            "sorts": [{"propertyName": order, "direction": direction}],
            "properties": [self._type.modified],
            "limit": LIMIT,
        }
        return self._api.search(self._type.path, self._type.scope, body)
