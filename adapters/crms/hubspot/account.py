"""What an account has defined: its properties, pipelines, currencies and time zone."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from adapters.crms.connector import CrmObject, Schema
from adapters.crms.hubspot import owners
from adapters.crms.hubspot.api import VERSION, Api, Json, MissingScope, Unsupported
from adapters.crms.hubspot.layout import Layout
from adapters.crms.hubspot.objects import OBJECTS, ObjectType
from adapters.crms.hubspot.pipelines import Pipelines
from adapters.crms.wire import SchemaChanged, Unreachable


class Account:
    """Definitions are read when a row first needs them, so a pull with no changes reads none."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._details: Json | None = None
        self._layouts: dict[str, Layout] = {}

    def schema(self) -> Schema:
        self._api.get(owners.PATH, owners.SCOPE, limit=1)
        self._details, notes = None, []
        self.details()
        layouts: dict[str, Layout] = {}
        for key, of in OBJECTS.items():
            try:
                self._api.get(of.path, of.scope, limit=1)  # its definitions may be open to other scopes
                layouts[key] = self._read(of)
            except (MissingScope, Unsupported) as refusal:
                if of.kind == "opportunities":
                    raise
                notes.append(f"{key.title()} are not read. {refusal}")
        try:
            rates = dict(self._rates())
        except MissingScope as refusal:
            rates = {}
            notes.append(f"Exchange rates are not read, though each deal's converted amount is. {refusal}")
        objects = [_described(each, layouts) for each in layouts.values()]
        stages, currency = layouts["deals"].pipelines.stages, self.details().get("companyCurrency")
        return Schema((owners.OBJECT, *objects), stages, currency, rates, tuple(notes))

    def layout(self, of: CrmObject, *, anew: bool = False) -> Layout:
        """Raises SchemaChanged unless it fits what the caller knows."""
        if not anew and of.key in self._layouts:
            with suppress(SchemaChanged):  # another process may have read newer fields than this one
                self._layouts[of.key].require(of)
                return self._layouts[of.key]
        layout = self._read(OBJECTS[of.key])
        layout.require(of)
        return layout

    def details(self) -> Json:
        if self._details is None:
            try:
                self._details = self._api.get(f"/account-info/{VERSION}/details", "oauth")
            except MissingScope:
                raise MissingScope("oauth") from None  # the one that has no ".read"
        return self._details

    def _read(self, of: ObjectType) -> Layout:
        definitions = self._defined("properties", of)
        own = [each for each in definitions if not each.get("hubspotDefined")]
        if of_people := [each for each in own if each.get("referencedObjectType") == "OWNER"]:
            options = owners.options(self._api)
            for each in of_people:
                each["options"] = options
        pipelines = Pipelines(self._defined("pipelines", of) if of.stage else ())
        layout = self._layouts[of.key] = Layout(of, definitions, pipelines, self._zone())
        return layout

    def _defined(self, what: str, of: ObjectType) -> list[Json]:
        results: list[Json] = self._api.get(f"/crm/{what}/{VERSION}/{of.type_id}", of.scope)["results"]
        if not results and (what == "properties" or of.kind == "opportunities"):
            raise Unreachable(f"HubSpot listed no {what} for {of.key}, which always have some. Try again.")
        return results

    def _zone(self) -> tzinfo:
        details = self.details()
        try:
            return ZoneInfo(details.get("timeZone") or "")
        except (ZoneInfoNotFoundError, ValueError):  # some systems lack old names such as US/Eastern
            offset = details.get("utcOffsetMilliseconds")
            return timezone(timedelta(milliseconds=offset)) if offset else UTC

    def _rates(self) -> Iterator[tuple[str, float]]:
        if not self.details().get("additionalCurrencies"):
            return
        home = self.details()["companyCurrency"]
        path = f"/settings/currencies/{VERSION}/exchange-rates/current"
        for each in self._api.get(path, "settings.currencies")["results"]:
            if each["toCurrencyCode"] == home and each["conversionRate"]:
                yield each["fromCurrencyCode"], each["conversionRate"]


def _described(layout: Layout, readable: dict[str, Layout]) -> CrmObject:
    of = layout.type
    links = [link.field for link in of.links if link.to in readable]
    return CrmObject(of.key, of.key.title(), of.kind, (*layout.fields.values(), *links), of.channels)
