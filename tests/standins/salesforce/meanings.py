"""Records by the importer's names, as a person enters and sees them, worked out without the connector."""

from datetime import UTC, date, datetime

from tests.standins.salesforce.org import stamp

SOBJECTS = {
    "people": ("User",),
    "customers": ("Account", "Lead"),
    "contacts": ("Contact", "Lead"),
    "opportunities": ("Opportunity",),
    "tasks": ("Task",),
    "conversations": ("Task", "Event", "Note"),
}
_COMPANY = "industry:Industry employees:NumberOfEmployees owner_id:OwnerId"
_PERSON = "name:Name title:Title email:Email phone:Phone"
NAMES = {
    pair: dict(each.split(":") for each in names.split())
    for pair, names in {
        ("people", "User"): "name:Name email:Email manager_id:ManagerId is_active:IsActive",
        ("customers", "Account"): f"name:Name {_COMPANY}",
        ("customers", "Lead"): f"name:Company {_COMPANY}",
        ("contacts", "Contact"): f"{_PERSON} customer_id:AccountId",
        ("contacts", "Lead"): f"{_PERSON} customer_id:Id",
        ("opportunities", "Opportunity"): "name:Name stage:StageName amount:Amount currency:CurrencyIsoCode "
        "close_date:CloseDate owner_id:OwnerId customer_id:AccountId next_step:NextStep "
        "probability:Probability loss_reason:Loss_Reason__c is_won:IsWon is_closed:IsClosed "
        "opened_on:CreatedDate",
        ("tasks", "Task"): "title:Subject due_on:ActivityDate done_on:CompletedDateTime owner_id:OwnerId",
        ("conversations", "Task"): "summary:Description started_at:CompletedDateTime owner_id:OwnerId",
        ("conversations", "Event"): "summary:Description started_at:StartDateTime duration:DurationInMinutes "
        "owner_id:OwnerId",
        ("conversations", "Note"): "summary:Body started_at:CreatedDate owner_id:OwnerId",
    }.items()
}
PLACES = {"video": "Video call", "visit": "On site"}


def kinds_of(org, name, row):
    if row.get("IsConverted") or row.get("IsPrivate"):
        return []
    if name == "User":
        licence = (org.row(row.get("ProfileId")) or {}).get("UserLicense.Name", "")
        return ["people"] if row["UserType"] == "Standard" and "Integration" not in licence else []
    if name == "Task":
        return ["conversations" if row["IsClosed"] and row["TaskSubtype"] != "Task" else "tasks"]
    return [kind for kind, names in SOBJECTS.items() if name in names]


def entered(kind, table, values):
    """A name may also be a field's label, or its API name."""
    values, row = dict(values), {}
    if kind in ("tasks", "conversations"):
        row = _of_an_activity(table.name, values)
    names = {each["label"]: name for name, each in table.fields.items()} | NAMES[kind, table.name]
    for name, value in values.items():
        field = table.fields[names.get(name, name)]
        row[field["name"]] = _on_the_wire(field, value)
    if table.name in ("Contact", "Lead") and "Name" in row:
        first, _, last = row.pop("Name").rpartition(" ")
        row |= {"FirstName": first or None, "LastName": last}
    return row


def seen(org, kind, table, row, only=None):
    """With `only`, just the values that these fields bear on."""
    names = NAMES[kind, table.name]
    labelled = (name for name, each in table.fields.items() if each["custom"] and name not in names.values())
    if (kind, table.name) != ("contacts", "Lead"):
        names = names | {table.fields[name]["label"]: name for name in labelled}
    if only is not None:
        only = {*only, *(["Name"] * ("LastName" in only)), *(["CompletedDateTime"] * ("Status" in only))}
    values = {
        name: _as_seen(name, table.fields[field], row.get(field))
        for name, field in names.items()
        if field in table.fields and (only is None or field in only)
    }
    owner = org.tables["User"].rows.get(values.get("owner_id"))
    if "owner_id" in values and not (owner and kinds_of(org, "User", owner)):
        values["owner_id"] = None
    if kind in ("tasks", "conversations") and (only is None or only & {"WhatId", "WhoId", "ParentId"}):
        links = {
            each[:3]: each for each in map(row.get, ("WhoId", "AccountId", "WhatId", "ParentId")) if each
        }
        values |= {"customer_id": links.get("001") or links.get("00Q"), "opportunity_id": links.get("006")}
    if kind == "conversations" and only is None:
        by_place = next(
            (channel for channel, place in PLACES.items() if row.get("Location") == place), "meeting"
        )
        by_task = "email" if row.get("TaskSubtype") == "Email" else "phone"
        values["channel"] = {"Task": by_task, "Event": by_place, "Note": "note"}[table.name]
    return values


def _of_an_activity(name, values):
    row = {}
    if link := [values.pop(each, None) for each in ("opportunity_id", "customer_id") if each in values]:
        to = next(filter(None, link), None)
        row["ParentId" if name == "Note" else "WhoId" if str(to).startswith("00Q") else "WhatId"] = to
    if channel := values.pop("channel", None):
        row |= {"Location": PLACES.get(channel), "TaskSubtype": "Email" if channel == "email" else "Call"}
    if "done_on" in values or "is_done" in values:
        row["Status"] = "Completed" if values.pop("is_done", None) or values.get("done_on") else "Not Started"
    if name == "Task" and "duration" in values:
        row["CallDurationInSeconds"] = int(values.pop("duration") * 60)
    if "summary" in values or "subject" in values:
        row["Title" if name == "Note" else "Subject"] = values.pop("subject", None) or values["summary"][:80]
    return row


def _on_the_wire(field, value):
    if value is None:
        return False if field["type"] == "boolean" else None
    if field["type"] == "datetime":
        moment = datetime.fromisoformat(str(value))
        return stamp(moment if moment.tzinfo else moment.replace(tzinfo=UTC, hour=moment.hour or 12))
    codes = {each["label"]: each["value"] for each in field["picklistValues"]}
    if field["type"] == "multipicklist":
        return ";".join(codes.get(each, each) for each in value.split("; "))
    plain = {"int": int, "double": float, "currency": float, "percent": float, "boolean": bool}
    return codes.get(value) or plain.get(field["type"], str)(value)


def _as_seen(name, field, value):
    if value is None:
        return None
    if field["type"] == "date" or name in ("done_on", "opened_on"):
        return date.fromisoformat(value[:10])
    if field["type"] == "datetime":
        return datetime.fromisoformat(value)
    labels = {each["value"]: each["label"] for each in field["picklistValues"]}
    if field["type"] == "multipicklist":
        return "; ".join(labels.get(each, each) for each in value.split(";"))
    return value if name == "currency" else labels.get(value, value)
