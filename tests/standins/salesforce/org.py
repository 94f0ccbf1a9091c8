"""An org's records, and what Salesforce does to them as they are saved. Values are as on the wire."""

from collections import defaultdict
from datetime import UTC, timedelta
from itertools import count

from tests.standins.salesforce.objects import OBJECTS, STAGES, fields_of

LINKS = ("AccountId", "WhatId", "WhoId", "ParentId", "OpportunityId")
SNAPSHOT = ("StageName", "Amount", "CloseDate", "Probability")


class Refusal(Exception):
    def __init__(self, status, code, message, fields=None):
        self.status = status
        self.body = [{"message": message, "errorCode": code} | ({} if fields is None else {"fields": fields})]


def stamp(moment):
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%S}.000+0000"


class Filler:
    """A benchmark's row, which shares all but its id and one more value with many others."""

    __slots__ = ("id", "shared", "value")

    def __init__(self, record_id, value, shared):
        self.id, self.value, self.shared = record_id, value, shared

    def get(self, name):
        return (
            self.id if name == "Id" else self.value if name == self.shared["own"] else self.shared.get(name)
        )

    def copy(self):
        return self.shared | {"Id": self.id, self.shared["own"]: self.value}


class Table:
    def __init__(self, name):
        self.name, self.prefix, self.fields = name, OBJECTS[name][0], fields_of(name)
        self.rows, self.binned, self.hidden, self.is_hidden = {}, set(), set(), False
        self.is_writable, self.record_types = True, []
        self.earlier = defaultdict(list)  # by id: until when a query still shows which older row
        self._numbers = count(1)

    def visible(self):
        return {k: v for k, v in self.fields.items() if k not in self.hidden} if self.hidden else self.fields

    def new_id(self):
        short = f"{self.prefix}ak{next(self._numbers):010}"
        return short + ("EAA" if self.prefix[2].isupper() else "AAA")

    def queried(self, now):
        for record_id, row in self.rows.items():
            if record_id in self.earlier:
                row = next((old for until, old in self.earlier[record_id] if now < until), row)
            if row is not None:
                yield row

    def empty_the_bin(self, before):
        for record_id in [each for each in self.binned if self.rows[each]["SystemModstamp"] <= stamp(before)]:
            self.binned.remove(record_id)
            del self.rows[record_id]

    def live(self):
        return [row for row in self.rows.values() if not row.get("IsDeleted")]


class Org:
    def __init__(self, clock):
        self.clock, self.lag, self.currency, self.run_as = clock, 0, "USD", None
        self.tables = {name: Table(name) for name in OBJECTS}
        self.triggers = []  # each is given an object's name and a row that is about to be saved
        self.tables["CurrencyType"].is_hidden = True
        self.save("Organization", {"TimeZoneSidKey": "UTC"})
        for order, status in enumerate(("Not Started", "In Progress", "Completed")):
            self.save(
                "TaskStatus", {"ApiName": status, "IsClosed": status == "Completed", "SortOrder": order}
            )
        for name, probability, category in STAGES:
            self.add_stage(name, probability, category)
        profile = self.save("Profile", {"Name": "API Only", "UserLicense.Name": "Salesforce Integration"})
        user = {"Name": "Sync User", "Email": "it@example.com", "IsActive": True, "UserType": "Standard"}
        self.run_as = self.save("User", user | {"ProfileId": profile})

    def add_stage(self, label, probability, category="Pipeline", api_name=None):
        stage = {"ApiName": api_name or label, "MasterLabel": label, "IsActive": True}
        stage |= {"IsClosed": category in ("Closed", "Omitted"), "IsWon": category == "Closed"}
        stage |= {"DefaultProbability": probability, "ForecastCategoryName": category}
        self.save("OpportunityStage", stage | {"SortOrder": len(self.tables["OpportunityStage"].rows)})
        choice = {"active": True, "defaultValue": False, "label": label, "validFor": None}
        self.tables["Opportunity"].fields["StageName"]["picklistValues"].append(
            choice | {"value": api_name or label}
        )

    def readable(self, name):
        table = self.tables.get(name)
        return None if not table or table.is_hidden else table

    def table_of(self, record_id):
        return next((table for table in self.tables.values() if record_id in table.rows), None)

    def row(self, record_id):
        table = self.table_of(record_id)
        return table and table.rows[record_id].copy()

    def save(self, name, values, record_id=None, by=None, check=None):
        table, now = self.tables[name], stamp(self.clock())
        old = table.rows[record_id].copy() if record_id else None
        row = (old or self._blank(table, now, by)) | values | {"LastModifiedDate": now, "SystemModstamp": now}
        self._derive(name, row, old or {}, values)
        for trigger in self.triggers:
            trigger(name, row)
        if check:
            check(row)
        record_id = row["Id"] = record_id or table.new_id()
        if self.lag:
            table.earlier[record_id].append((self.clock() + timedelta(seconds=self.lag), old))
        else:
            table.earlier.pop(record_id, None)
        table.rows[record_id] = row
        (table.binned.add if row.get("IsDeleted") else table.binned.discard)(record_id)
        if name == "Opportunity" and any(row.get(each) != (old or {}).get(each) for each in SNAPSHOT):
            self.save(
                "OpportunityHistory",
                {"OpportunityId": record_id} | {each: row.get(each) for each in SNAPSHOT},
            )
        return record_id

    def delete(self, record_id, survivor=None):
        """What is filed under it goes with it, or in a merge to the survivor."""
        self.save(self.table_of(record_id).name, {"IsDeleted": True, "MasterRecordId": survivor}, record_id)
        for table in self.tables.values():
            for row in table.live() if table.fields.keys() & LINKS else ():
                links = [each for each in LINKS if row.get(each) == record_id]
                if links and survivor:
                    self.save(table.name, dict.fromkeys(links, survivor), row.get("Id"))
                elif links and not table.rows[row.get("Id")].get("IsDeleted"):
                    self.delete(row.get("Id"))

    def _blank(self, table, now, by):
        row = {name: False for name, field in table.fields.items() if field["type"] == "boolean"}
        row |= {
            "CreatedDate": now,
            "CreatedById": by,
            "OwnerId": self.run_as,
            "CurrencyIsoCode": self.currency,
        }
        return row | ({"Status": "Not Started", "TaskSubtype": "Task"} if table.name == "Task" else {})

    def _derive(self, name, row, old, given):
        if name in ("Contact", "Lead"):
            row["Name"] = " ".join(filter(None, (row.get("FirstName"), row.get("LastName"))))
        if name == "Opportunity" and row.get("StageName") != old.get("StageName"):
            stages = self.tables["OpportunityStage"].rows.values()
            stage = next((each for each in stages if each["ApiName"] == row["StageName"]), {})
            row["IsClosed"], row["IsWon"] = bool(stage.get("IsClosed")), bool(stage.get("IsWon"))
            row["Probability"] = given.get("Probability", stage.get("DefaultProbability"))
            row["ForecastCategoryName"] = given.get("ForecastCategoryName", stage.get("ForecastCategoryName"))
        if name == "Task":
            row["IsClosed"] = row["Status"] == "Completed"
            row["CompletedDateTime"] = (
                (row.get("CompletedDateTime") or row["SystemModstamp"]) if row["IsClosed"] else None
            )
        if name in ("Task", "Event"):
            about = self.row(row.get("WhatId") or row.get("WhoId")) or {}
            row["AccountId"] = (
                about["Id"] if about.get("Id", "").startswith("001") else about.get("AccountId")
            )
