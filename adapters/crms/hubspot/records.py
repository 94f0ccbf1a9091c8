"""One object's records as HubSpot has them now. Nothing here reads the search index, which lags."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from adapters.crms.connector import CrmObject, Page, Row
from adapters.crms.hubspot.account import Account
from adapters.crms.hubspot.api import VERSION, Api, Json, MissingScope, NotFound, next_page
from adapters.crms.hubspot.layout import Layout
from adapters.crms.hubspot.objects import MERGED, OBJECTS, Link, Properties
from adapters.crms.hubspot.values import UNFIT
from adapters.crms.wire import Rejected, Unreachable

T = TypeVar("T")

PAGE = 500  # rows, which share one request for each kind of association
_LONGEST_QUERY = 6_000  # characters of property names in an address
_LEADS_COMPANY = Link("customer_id", "companies", 580)


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def merged_ids(record: Json) -> list[str]:
    """Of the records that were merged into it. Where the primary one kept its id, that is listed too."""
    return [
        each for each in (record["properties"].get(MERGED) or "").split(";") if each and each != record["id"]
    ]


class Records:
    """Made for one pull or one write. Its ids are HubSpot's own; those in a Page have the type's prefix."""

    def __init__(self, api: Api, account: Account, of: CrmObject) -> None:
        self.api, self.type = api, OBJECTS[of.key]
        self._account, self._of = account, of
        keys = {field.key for field in of.fields}
        self.links = [link for link in self.type.links if link.means in keys]
        self._has_checked = False

    @cached_property
    def layout(self) -> Layout:
        return self._account.layout(self._of)

    def check(self) -> None:
        """Reads the definitions again, once. Raises SchemaChanged if they have changed."""
        if not self._has_checked:
            self.layout, self._has_checked = self._account.layout(self._of, anew=True), True

    def listed(self, **params: Any) -> Iterator[list[Json]]:
        return self.api.pages(self.type.path, self.type.scope, **{"limit": 100, **params})

    def stubs(self) -> Iterator[list[Json]]:
        """Every record's id and times."""
        return self.listed(properties="hs_object_id")

    def every(self) -> Iterator[list[Json]]:
        names, history = ",".join(self.layout.properties), ",".join(self.layout.history)
        if len(names) > _LONGEST_QUERY:
            return (self.fetch([each["id"] for each in page])[0] for page in self.stubs())
        if history:
            return self.listed(properties=names, propertiesWithHistory=history, limit=50)
        return self.listed(properties=names)

    def one(self, record_id: str) -> Json | None:
        """None too for a record that was merged away, though HubSpot answers with its survivor."""
        bare = record_id.removeprefix(self.type.prefix)
        if not (record_id.startswith(self.type.prefix) and bare.isascii() and bare.isdecimal()):
            return None
        return next((each for each in self.fetch([bare], history=())[0] if each["id"] == bare), None)

    def fetch(
        self,
        ids: Sequence[str],
        properties: Sequence[str] | None = None,
        history: Sequence[str] | None = None,
    ) -> tuple[list[Json], list[str]]:
        """The records, and the ids that HubSpot says it does not have."""
        found: dict[str, Json] = {}
        absent: list[str] = []
        history = self.layout.history if history is None else history
        asked = {"properties": properties or self.layout.properties, "propertiesWithHistory": history}
        for batch in batches(ids, 50 if history else 100):
            body = {**asked, "inputs": [{"id": each} for each in batch]}
            reply = self.api.post(f"{self.type.path}/batch/read", self.type.scope, body)
            found |= {each["id"]: each for each in reply["results"]}
            absent += [
                each for error in self._absences(reply) for each in error.get("context", {}).get("ids", ())
            ]
        return list(found.values()), absent

    def associated(self, ids: Sequence[str], start: str, end: str) -> dict[str, list[Json]]:
        path = f"/crm/associations/{VERSION}/{OBJECTS[start].type_id}/{OBJECTS[end].type_id}/batch/read"
        found: dict[str, list[Json]] = {}
        inputs = [{"id": each} for each in ids]
        while inputs:
            reply = self.api.post(path, OBJECTS[end].scope, {"inputs": inputs})
            self._absences(reply)
            inputs = []
            for each in reply["results"]:
                found.setdefault(each["from"]["id"], []).extend(each["to"])
                if after := next_page(each):
                    inputs.append({"id": each["from"]["id"], "after": after})
        return found

    def page(self, records: Sequence[Json], absent: Iterable[str] = ()) -> Page:
        prefix = self.type.prefix
        rows = {each["id"]: self._row(each) for each in records}
        for link in self.links:
            linked = self._linked(list(rows), link)
            for record_id, row in rows.items():
                row[link.means] = linked.get(record_id)
        gone: dict[str, str | None] = {prefix + each: None for each in absent}
        for each in records:
            gone |= {prefix + old: prefix + each["id"] for old in merged_ids(each)}
        for record_id, company in self._converted(records).items():
            gone[prefix + record_id] = company
            del rows[record_id]
        return Page(list(rows.values()), gone, [past for each in records for past in self.layout.past(each)])

    def written(self, values: Row, before: Properties) -> dict[str, str]:
        try:
            return self.layout.written(values, before)
        except Rejected:  # perhaps by definitions that are out of date
            self.check()
            return self.layout.written(values, before)

    def _row(self, record: Json) -> Row:
        try:
            row = self.layout.row(record["properties"])
        except UNFIT:  # HubSpot leaves out a property that it no longer knows, and says nothing
            self.check()
            row = self.layout.untidy_row(record["properties"])
        row["id"] = self.type.prefix + record["id"]
        return row

    def _linked(self, ids: Sequence[str], link: Link) -> dict[str, str]:
        """The primary one, or else the oldest."""

        def rank(target: Json) -> tuple[bool, int]:
            is_primary = any(
                (each["category"], each["typeId"]) == ("HUBSPOT_DEFINED", link.type_id)
                for each in target["associationTypes"]
            )
            return not is_primary, int(target["toObjectId"])

        found = self.associated(ids, self.type.key, link.to)
        return {each: str(min(targets, key=rank)["toObjectId"]) for each, targets in found.items() if targets}

    def _converted(self, records: Sequence[Json]) -> dict[str, str | None]:
        """Leads that were qualified, each with its company."""
        if not records or not (qualified := self.layout.pipelines.qualified):
            return {}
        ids = [each["id"] for each in records if each["properties"].get(self.type.stage) in qualified]
        try:
            companies = self._linked(ids, _LEADS_COMPANY)
        except (MissingScope, NotFound):
            companies = {}
        return {each: companies.get(each) for each in ids}

    def _absences(self, reply: Json) -> list[Json]:
        """A batch is COMPLETE even where it failed, and a failure must not pass for "there is none"."""
        errors: list[Json] = reply.get("errors") or []
        if not (errors or reply["results"]) or any(each["category"] != "OBJECT_NOT_FOUND" for each in errors):
            raise Unreachable(f"HubSpot answered for only some of the {self.type.key} asked for. Try again.")
        return errors
