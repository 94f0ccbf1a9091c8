"""From what an org says of itself to a Schema."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from adapters.crms.connector import CrmObject, Field, FieldType, Schema, Stage
from adapters.crms.salesforce.errors import Missing
from adapters.crms.salesforce.objects import DEALS, SOURCES, USERS, Source
from adapters.crms.salesforce.people import staff
from adapters.crms.salesforce.session import Record, Session
from adapters.crms.wire import Denied, SchemaChanged

_TYPES: dict[str, FieldType] = {
    **dict.fromkeys(
        ("string", "textarea", "email", "phone", "url", "encryptedstring", "combobox", "time"), "text"
    ),
    **dict.fromkeys(("double", "int", "long"), "number"),
    **dict.fromkeys(("picklist", "multipicklist"), "choice"),
    "currency": "money",
    "percent": "percent",
    "boolean": "boolean",
    "date": "date",
    "datetime": "moment",
    "reference": "link",
}
_ALWAYS = ("Id", "SystemModstamp", "IsDeleted")
_INTEGRATIONS = "'Salesforce Integration', 'Analytics Cloud Integration User'"  # licences


class Survey:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._notes: list[str] = []

    def schema(self) -> Schema:
        described = {
            name: self._describe(name) for name in dict.fromkeys(s.sobject for s in SOURCES.values())
        }
        stages = self._rows(
            "SELECT ApiName, MasterLabel, IsActive, IsClosed, IsWon, DefaultProbability, "
            "ForecastCategoryName FROM OpportunityStage ORDER BY SortOrder"
        )
        deal_fields = {each["name"]: each for each in (described[DEALS] or {}).get("fields", ())}
        if stages and "StageName" in deal_fields:  # which also has those that are no longer in use
            deal_fields["StageName"]["picklistValues"] = [
                {"value": each["ApiName"], "label": each["MasterLabel"], "active": each["IsActive"]}
                for each in stages
            ]
        currency, rates = self._currencies("CurrencyIsoCode" in deal_fields)
        org = self._org()
        objects = [
            self._object(key, source, found, org)
            for key, source in SOURCES.items()
            if (found := described[source.sobject])
        ]
        self._note_shared_addresses(objects[0])
        if self._rows("SELECT Id FROM OpportunityHistory LIMIT 1") is None:
            self._notes.append(
                "The history of deals cannot be read, so it starts today. Give the run-as user View All Data."
            )
        funnel = tuple(_stage(each) for each in stages or () if each["IsActive"])
        listed = tuple(map(Stage, _labels(deal_fields.get("StageName", {}))))
        return Schema(tuple(objects), funnel or listed, currency, rates, tuple(dict.fromkeys(self._notes)))

    def _describe(self, name: str) -> Record | None:
        with suppress(Missing):
            if (found := self._session.get(f"/sobjects/{name}/describe")).get("queryable", True):
                return found
        step = f"Give the run-as user {SOURCES[name].permission} for {name}."
        if name in (USERS, DEALS):
            raise Denied(f"Salesforce does not let the run-as user read {name} records. {step}")
        self._notes.append(f"{name} records cannot be read, and are left out. {step}")
        return None

    def _rows(self, query: str) -> list[Record] | None:
        """Of an object that a sync can do without. None if the run-as user may not read it."""
        try:
            return self._session.query(query)
        except SchemaChanged:
            return None

    def _currencies(self, has_several: bool) -> tuple[str | None, dict[str, float]]:
        if not has_several:
            with suppress(SchemaChanged, Denied):  # nothing else in the API names an org's only currency
                return self._session.get("/connect/organization")["features"]["defaultCurrencyIsoCode"], {}
            return None, {}
        if not (found := self._rows("SELECT IsoCode, ConversionRate, IsCorporate FROM CurrencyType")):
            raise Denied(
                "The org has several currencies, and their rates cannot be read. "
                "Give the run-as user View Setup and Configuration."
            )
        rates = {each["IsoCode"]: 1 / each["ConversionRate"] for each in found if each["ConversionRate"]}
        return next((each["IsoCode"] for each in found if each["IsCorporate"]), None), rates

    def _org(self) -> dict[str, Any]:
        zones = self._rows("SELECT TimeZoneSidKey FROM Organization")
        queues = self._rows("SELECT Id, Name FROM Group WHERE Type = 'Queue'")
        statuses = self._rows("SELECT ApiName, IsClosed FROM TaskStatus ORDER BY SortOrder") or ()
        profiles = self._rows(f"SELECT Id FROM Profile WHERE UserLicense.Name IN ({_INTEGRATIONS})")
        if profiles is None:
            self._notes.append(
                "Integration users cannot be told from staff, and are listed as people. "
                "Give the run-as user View Setup and Configuration."
            )
        return {
            "zone": zones[0]["TimeZoneSidKey"] if zones else None,
            "queues": {each["Id"]: each["Name"] for each in queues or ()},
            "open_status": next(
                (each["ApiName"] for each in statuses if not each["IsClosed"]), "Not Started"
            ),
            "done_status": next((each["ApiName"] for each in statuses if each["IsClosed"]), "Completed"),
            "integrations": [each["Id"] for each in profiles or ()],
        }

    def _object(self, key: str, source: Source, described: Record, org: dict[str, Any]) -> CrmObject:
        has = {each["name"]: each for each in described["fields"]}
        if lacking := [
            name for name in source.means if name not in has and name not in source.optional.split()
        ]:
            self._notes.append(
                f"{source.sobject}: {', '.join(lacking)} cannot be read, and will stay empty. "
                "Give the run-as user Read Access under Field Permissions."
            )
        if kinds := {each["recordTypeId"]: each["name"] for each in described.get("recordTypeInfos") or ()}:
            choices = [{"value": value, "label": label, "active": True} for value, label in kinds.items()]
            if "RecordTypeId" in has:
                has["RecordTypeId"] |= {"type": "picklist", "label": "Record Type", "picklistValues": choices}
        plain = list(_plain_fields(source, has))
        formulas = {name: each for name, each in source.formulas.items() if each.needs.split()[0] in has}
        needed = [*_ALWAYS, *source.needs.split(), *source.survivors]
        needed += [name for each in formulas.values() for name in each.needs.split()]
        needed += ["CurrencyIsoCode"] if any(each.type == "money" for each in plain) else []
        columns = [name for name in dict.fromkeys([*needed, *(each.key for each in plain)]) if name in has]
        worked_out = [
            Field(name, each.label, each.type, each.means, writable=each.write is not None)
            for name, each in formulas.items()
        ]
        own = {
            "org": org,
            "columns": columns,
            "labels": {each.key: labels for each in plain if (labels := _relabelled(has[each.key]))},
            "several": [each.key for each in plain if has[each.key]["type"] == "multipicklist"],
            "markup": [each.key for each in plain if has[each.key].get("htmlFormatted")],
            "whole": [each.key for each in plain if has[each.key]["type"] in ("int", "long")],
        }
        label = source.label or described.get("labelPlural") or key
        return CrmObject(key, label, source.kind, (*worked_out, *plain), source.channels, own)

    def _note_shared_addresses(self, users: CrmObject) -> None:
        sharing = defaultdict(list)
        for user in staff(self._session, users):
            if user.get("IsActive") and user.get("Shared"):
                sharing[user["Shared"]].append(user["Name"])
        self._notes += [
            f"{address} is the address of several users, so {' and '.join(names)} cannot be recognised "
            "by it. Give each their own in Salesforce."
            for address, names in sharing.items()
        ]


def _plain_fields(source: Source, has: dict[str, Record]) -> Iterator[Field]:
    custom = [name for name, each in has.items() if each.get("custom") and source.has_custom_fields]
    for name in dict.fromkeys([*source.means, *source.others.split(), *custom]):
        found, means = has.get(name, {}), source.means.get(name)
        if not (kind := _TYPES.get(found.get("type", ""))):
            continue
        leads_to = next(filter(SOURCES.get, found.get("referenceTo") or ()), None) if kind == "link" else None
        is_markup = found.get("htmlFormatted")
        if not means and ((kind == "link" and not leads_to) or (is_markup and found.get("calculated"))):
            continue  # an id of something that is not copied, or a formula's picture or button
        if name == "CurrencyIsoCode":  # whose labels are such as "EUR - Euro"
            kind, found["picklistValues"] = "text", []
        yield Field(
            name,
            found["label"],
            kind,
            means,
            _labels(found) if kind == "choice" else (),
            writable=bool(found.get("updateable")) and not is_markup,
            sensitive=not means and bool(found.get("encrypted") or found["type"] == "encryptedstring"),
            leads_to=leads_to,
        )


def _labels(field: Record) -> tuple[str, ...]:
    return tuple(
        each["label"] or each["value"] for each in field.get("picklistValues") or () if each["active"]
    )


def _relabelled(field: Record) -> dict[str, str]:
    """Those in use come last, since a label is written as the last value that has it."""
    choices = sorted(field.get("picklistValues") or (), key=lambda each: each["active"])
    return {each["value"]: each["label"] for each in choices if each["label"] not in (None, each["value"])}


def _stage(row: Record) -> Stage:
    probability, category = row["DefaultProbability"], row["ForecastCategoryName"]
    if row["IsClosed"]:
        return Stage(row["MasterLabel"], "won" if row["IsWon"] else "lost", probability, category)
    return Stage(row["MasterLabel"], "open", probability, category)
