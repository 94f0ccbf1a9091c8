"""What an org has, and what of it the run-as user cannot reach."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from adapters.crms.connector import CrmObject, Schema, Stage
from adapters.crms.salesforce.description import choices_of, described_object, unreadable
from adapters.crms.salesforce.errors import UNREADABLE
from adapters.crms.salesforce.objects import DEALS, SOURCES, USERS
from adapters.crms.salesforce.people import staff
from adapters.crms.salesforce.session import Record, Session
from adapters.crms.wire import Denied

_INTEGRATIONS = "'Salesforce Integration', 'Analytics Cloud Integration User'"  # licences


class Survey:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._notes: list[str] = []

    def schema(self) -> Schema:
        names = dict.fromkeys(each.sobject for each in SOURCES.values())
        described = {name: found for name in names if (found := self._readable(name))}
        deal_fields = {each["name"]: each for each in described[DEALS]["fields"]}
        stages = self._stages(deal_fields.get("StageName", {}))
        currency, rates = self._currencies("CurrencyIsoCode" in deal_fields)
        org = self._org() | {"currency": currency if rates else None}
        objects = {
            key: described_object(key, described[source.sobject], org)
            for key, source in SOURCES.items()
            if source.sobject in described
        }
        self._note_shared_addresses(objects[USERS])
        if self._rows("SELECT Id FROM OpportunityHistory LIMIT 1") is None:
            self._notes.append(
                "The history of deals cannot be read, so it starts today. Give the run-as user View All Data."
            )
        if self._describe("ContentNote"):
            self._notes.append("Notes from Lightning's Notes list are files to Salesforce, and are not read.")
        return Schema(tuple(objects.values()), stages, currency, rates, tuple(self._notes))

    def _readable(self, name: str) -> Record | None:
        if not (found := self._describe(name)):
            step = f"Give the run-as user {SOURCES[name].permission}."
            if name in (USERS, DEALS):
                raise Denied(f"Salesforce does not let the run-as user read {name} records. {step}")
            self._notes.append(f"{name} records cannot be read, and are left out. {step}")
            return None
        if lacking := unreadable(found):
            self._notes.append(
                f"{name}: {', '.join(lacking)} cannot be read. "
                "Give the run-as user Read Access under the object's Field Permissions."
            )
        if name != USERS and not (found.get("createable", True) and found.get("updateable", True)):
            self._notes.append(f"{name} records cannot be written. Give the run-as user Create and Edit.")
        return found

    def _describe(self, name: str) -> Record | None:
        with suppress(*UNREADABLE):
            found = self._session.get(f"/sobjects/{name}/describe")
            if found.get("fields") and found.get("queryable", True):
                return found | {"name": name}
        return None

    def _rows(self, query: str) -> list[Record] | None:
        """Of an object that a sync can do without. None if the run-as user may not read it."""
        try:
            return self._session.query(query)
        except UNREADABLE:
            return None

    def _stages(self, field: Record) -> tuple[Stage, ...]:
        """Also gives the field the labels of stages that are no longer in use, which old deals have."""
        stages = self._rows(
            "SELECT ApiName, MasterLabel, IsActive, IsClosed, IsWon, DefaultProbability, "
            "ForecastCategoryName FROM OpportunityStage ORDER BY SortOrder"
        )
        if not stages:
            return tuple(map(Stage, choices_of(field)))
        field["picklistValues"] = [
            {"value": each["ApiName"], "label": each["MasterLabel"], "active": each["IsActive"]}
            for each in stages
        ]
        return tuple(_stage(each) for each in stages if each["IsActive"])

    def _currencies(self, has_several: bool) -> tuple[str | None, dict[str, float]]:
        if not has_several:
            with suppress(KeyError, Denied, *UNREADABLE):  # only Chatter's API names a sole currency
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
        integrations = [each["Id"] for each in profiles or ()]
        by_closing = {each["IsClosed"]: each["ApiName"] for each in reversed(statuses)}
        return {
            "zone": zones[0]["TimeZoneSidKey"] if zones else None,
            "queues": {each["Id"]: each["Name"] for each in queues or ()},
            "open_status": by_closing.get(False, "Not Started"),
            "done_status": by_closing.get(True, "Completed"),
            "integrations": integrations,
            "outsiders": self._outsiders(integrations),
        }

    def _outsiders(self, profiles: list[str]) -> list[str]:
        """Users who may own records and are not staff. A portal's customers, who are many, own none."""
        kinds = ["UserType IN ('AutomatedProcess', 'CloudIntegrationUser', 'Guest', 'PowerPartner')"]
        kinds += [f"ProfileId IN ({', '.join(map(repr, profiles))})"] if profiles else []
        found = (self._rows(f"SELECT Id FROM User WHERE {each} ORDER BY Id LIMIT 2000") for each in kinds)
        return [user["Id"] for users in found for user in users or ()]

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


def _stage(row: Record) -> Stage:
    probability, category = row["DefaultProbability"], row["ForecastCategoryName"]
    if row["IsClosed"]:
        return Stage(row["MasterLabel"], "won" if row["IsWon"] else "lost", probability, category)
    return Stage(row["MasterLabel"], "open", probability, category)
