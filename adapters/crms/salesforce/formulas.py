"""Fields of ours that Salesforce keeps in another shape: how each is read, and how it is written."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, tzinfo
from textwrap import shorten
from typing import Any

from adapters.crms.connector import FieldType, Value
from adapters.crms.salesforce.session import Record, literal

ACCOUNT, CONTACT, DEAL, LEAD, QUEUE_ID = "001", "003", "006", "00Q", "00G"  # how their ids begin
_TITLE = 80  # characters, which is all that a note's may have
_VIDEO = re.compile(r"video|zoom\.|teams\.microsoft|microsoft teams|meet\.google|webex", re.IGNORECASE)
_PLACES = {"video": "Video call", "visit": "On site"}
_UNTITLED = ("Call", "Meeting", "Untitled Note")  # what Salesforce fills in


@dataclass(frozen=True)
class Org:
    """What a formula knows beside its record."""

    zone: tzinfo
    rates: Mapping[str, float]
    queues: Mapping[str, str]
    outsiders: frozenset[str]
    open_status: str
    done_status: str


@dataclass(frozen=True)
class Formula:
    label: str
    type: FieldType
    means: str | None
    needs: str  # without the first of these fields there is no such formula
    read: Callable[[Record, Org], Value]
    write: Callable[[Any, Org], Record] | None = None


def summary(title: str, text: str) -> Formula:
    def read(record: Record, _: Org) -> Value:
        head, body = record.get(title) or "", record.get(text) or ""
        repeats = " ".join(body[: 4 * _TITLE].split()).startswith(head.removesuffix("…"))
        return (
            body if body and (repeats or head in _UNTITLED) else ": ".join(filter(None, (head, body))) or None
        )

    def write(words: str | None, _: Org) -> Record:
        head = shorten(words or "", _TITLE, placeholder="…")
        return {title: head if head != "…" else f"{(words or '')[: _TITLE - 1]}…", text: words}

    return Formula("Summary", "text", "summary", f"{title} {text}", read, write)


def is_on_a_sales_record(note: Record) -> bool:
    return bool(_id(note, "ParentId", ACCOUNT, CONTACT, DEAL, LEAD))


def _id(record: Record, field: str, *kinds: str) -> str | None:
    found = record.get(field)
    return str(found) if found and found.startswith(kinds) else None


def _moment(record: Record, *fields: str) -> datetime:
    return datetime.fromisoformat(next(filter(None, map(record.get, fields)), ""))


def _split_name(name: str | None, _: Org) -> Record:
    """Only the last name is required, so a name with no space, as in Chinese, goes there whole."""
    first, _space, last = (name or "").strip().rpartition(" ")
    return {"FirstName": first or None, "LastName": last or None}


def _converted(deal: Record, org: Org) -> Value:
    amount, rate = deal.get("Amount"), org.rates.get(deal["CurrencyIsoCode"])
    return None if amount is None or rate is None else float(round(amount * rate, 2))


def _done_on(task: Record, org: Org) -> Value:
    if not task["IsClosed"]:
        return None
    return _moment(task, "CompletedDateTime", "LastModifiedDate").astimezone(org.zone).date()


def _logged_at(task: Record, org: Org) -> Value:
    """A task has a day and no time. When it was logged is the best guess, if that was on the day."""
    logged = _moment(task, "CompletedDateTime", "CreatedDate")
    day = task.get("ActivityDate") and date.fromisoformat(task["ActivityDate"])
    return _noon(day, org) if day and day < logged.astimezone(org.zone).date() else logged


def _starts_at(event: Record, org: Org) -> Value:
    start = _moment(event, "StartDateTime")
    return _noon(start.astimezone(UTC).date(), org) if event.get("IsAllDayEvent") else start


def _noon(day: date, org: Org) -> datetime:
    return datetime.combine(day, time(12), org.zone)


def _event_channel(event: Record, _: Org) -> Value:
    place = event.get("Location") or ""
    by_type = {"Call": "phone", "Email": "email"}.get(event.get("Type") or "", "meeting")
    return "video" if _VIDEO.search(place) else "visit" if place == _PLACES["visit"] else by_type


def _customer_of(activity: Record, _: Org) -> Value:
    return activity.get("AccountId") or _id(activity, "WhatId", ACCOUNT) or _id(activity, "WhoId", LEAD)


def _link(
    means: str, needs: str, read: Callable[[Record, Org], Value], write: Callable[[str], str]
) -> Formula:
    label = "Opportunity" if means == "opportunity_id" else "Account or lead"
    return Formula(label, "link", means, needs, read, lambda to, _: {write(to): to} if to else {})


PERSON = Formula("Name", "text", "name", "Name LastName FirstName", lambda row, _: row["Name"], _split_name)
COMPANY = Formula(
    "Company",
    "text",
    "name",
    "Company Name",
    lambda lead, _: lead["Company"] or lead.get("Name"),
    lambda name, _: {"Company": name},
)
OWN_LEAD = Formula("Lead", "link", "customer_id", "Id", lambda lead, _: lead["Id"])
CUSTOMER_KIND = Formula(
    "Is Person Account",
    "text",
    "kind",
    "IsPersonAccount",
    lambda row, _: "b2c" if row["IsPersonAccount"] else "b2b",
)
OWNER = Formula(  # a queue or an integration is nobody: as a person it would be ranked among the reps
    "Owner",
    "link",
    "owner_id",
    "OwnerId",
    lambda row, org: (
        None if _id(row, "OwnerId", QUEUE_ID) or row["OwnerId"] in org.outsiders else row["OwnerId"]
    ),
    lambda owner, _: {"OwnerId": owner},
)
QUEUE = Formula("Queue", "text", None, "OwnerId", lambda row, org: org.queues.get(row["OwnerId"]))
CONVERTED_AMOUNT = Formula("Amount (converted)", "money", "converted_amount", "CurrencyIsoCode", _converted)
DONE_ON = Formula(
    "Completed",
    "date",
    "done_on",
    "Status IsClosed CompletedDateTime LastModifiedDate",
    _done_on,
    lambda day, org: {"Status": org.done_status if day else org.open_status},
)
LOGGED_AT = Formula(
    "Date",
    "moment",
    "started_at",
    "ActivityDate CompletedDateTime CreatedDate",
    _logged_at,
    lambda at, org: {"ActivityDate": at and at.astimezone(org.zone).date().isoformat()},
)
STARTS_AT = Formula(
    "Start",
    "moment",
    "started_at",
    "StartDateTime IsAllDayEvent",
    _starts_at,
    lambda at, _: {"StartDateTime": at and literal(at)},
)
TASK_CHANNEL = Formula(
    "Task Subtype",
    "text",
    "channel",
    "TaskSubtype",
    lambda task, _: {"Email": "email", "ListEmail": "email", "LinkedIn": "text"}.get(
        task["TaskSubtype"], "phone"
    ),
    lambda channel, _: {"TaskSubtype": "Email" if channel == "email" else "Call"},
)
EVENT_CHANNEL = Formula(
    "Location",
    "text",
    "channel",
    "Location Type",
    _event_channel,
    lambda channel, _: {"Location": _PLACES.get(channel)},
)
CALL_MINUTES = Formula(
    "Call Duration",
    "number",
    "duration",
    "CallDurationInSeconds",
    lambda task, _: task["CallDurationInSeconds"] and float(round(task["CallDurationInSeconds"] / 60)),
    lambda minutes, _: {"CallDurationInSeconds": minutes and round(minutes * 60)},
)
# Of two that write one field the later holds, so a deal comes after its customer.
OF_AN_ACTIVITY = {
    "OwnerId": OWNER,
    "AccountId": _link(
        "customer_id",
        "WhatId WhoId AccountId",
        _customer_of,
        lambda to: "WhoId" if to.startswith(LEAD) else "WhatId",
    ),
    "WhatId": _link("opportunity_id", "WhatId", lambda row, _: _id(row, "WhatId", DEAL), lambda _: "WhatId"),
}
OF_A_NOTE = {
    "OwnerId": OWNER,
    "Channel": Formula("Channel", "text", "channel", "Id", lambda _note, _: "note", lambda _channel, _: {}),
    "AccountId": _link(
        "customer_id", "ParentId", lambda note, _: _id(note, "ParentId", ACCOUNT, LEAD), lambda _: "ParentId"
    ),
    "ParentId": _link(
        "opportunity_id", "ParentId", lambda note, _: _id(note, "ParentId", DEAL), lambda _: "ParentId"
    ),
}
