"""Which of HubSpot's objects and own properties are read, and what each means."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from adapters.crms.connector import Field, FieldType, Row, Value
from adapters.crms.hubspot.api import VERSION
from adapters.crms.hubspot.values import moment, stamp

Properties = Mapping[str, str | None]
MERGED = "hs_merged_object_ids"


@dataclass(frozen=True)
class Standard:
    """One of HubSpot's own properties. Its definition gives the type and the label, unless this does."""

    means: str | None = None
    type: FieldType | None = None
    writable: bool = True
    label: str | None = None


@dataclass(frozen=True)
class Derived:
    """A field that is worked out from properties."""

    field: Field
    sources: tuple[str, ...]
    read: Callable[[Properties], Value]
    write: Callable[[Any, Properties], dict[str, str]] | None = None  # also given the sources' values


@dataclass(frozen=True)
class Link:
    means: str
    to: str
    type_id: int  # of the association that is written, and that is preferred where there are several

    @property
    def field(self) -> Field:
        return Field(self.means, OBJECTS[self.to].one, "link", self.means, leads_to=self.to)


@dataclass(frozen=True)
class ObjectType:
    key: str
    one: str
    type_id: str
    kind: str
    scope: str
    standard: Mapping[str, Standard]
    derived: tuple[Derived, ...] = ()
    links: tuple[Link, ...] = ()  # the narrowest first
    by_label: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # meanings of a company's property
    holds: tuple[str, ...] = ()  # the objects that are filed under one of these
    channels: tuple[str, ...] = ()
    prefix: str = ""  # of its ids, since those of two types can be equal
    modified: str = "hs_lastmodifieddate"
    created: str = "hs_createdate"
    stage: str | None = None  # the property, if it has pipelines
    history: tuple[str, ...] = ()
    lists_archived: bool = True

    @property
    def path(self) -> str:
        return f"/crm/objects/{VERSION}/{self.type_id}"


def _full_name(properties: Properties) -> Value:
    first, last = properties.get("firstname") or "", properties.get("lastname") or ""
    return (
        last + first if re.fullmatch(r"[\u4e00-\u9fff]+", last + first) else f"{first} {last}".strip() or None
    )


def _two_names(name: str | None, _: Properties) -> dict[str, str]:
    first, _space, last = (name or "").rpartition(" ")
    return {"firstname": first, "lastname": last}


def _roles(properties: Properties) -> list[str]:
    return [each for each in (properties.get("hs_buying_role") or "").split(";") if each]


def _with_deciding(decides: bool | None, properties: Properties) -> dict[str, str]:
    others = [each for each in _roles(properties) if each != "DECISION_MAKER"]
    return {"hs_buying_role": ";".join([*others, "DECISION_MAKER"] if decides else others)}


def _meeting_minutes(properties: Properties) -> Value:
    start, end = properties.get("hs_timestamp"), properties.get("hs_meeting_end_time")
    return (moment(end) - moment(start)) / timedelta(minutes=1) if start and end else None


def _meeting_end(minutes: float | None, properties: Properties) -> dict[str, str]:
    start = moment(properties["hs_timestamp"] or "")
    end = "" if minutes is None else stamp(start + timedelta(minutes=minutes))
    return {"hs_meeting_start_time": stamp(start), "hs_meeting_end_time": end}


def _channel(name: str) -> Derived:
    return Derived(Field("channel", "Channel", means="channel", writable=False), (), lambda _: name)


def _links(deal: int, company: int) -> tuple[Link, ...]:
    return Link("opportunity_id", "deals", deal), Link("customer_id", "companies", company)


_ASKED = Standard()
_OWNER = {"hubspot_owner_id": Standard("owner_id", "link")}
_ACTIVITY = {**_OWNER, "hs_timestamp": Standard("started_at")}
_ACTIVITIES = ("tasks", "calls", "meetings", "notes")
_DURATION = Field("duration", "Minutes", "number", "duration")
_MEETING_STATES: Row = {
    "SCHEDULED": "scheduled",
    "RESCHEDULED": "rescheduled",
    "CANCELED": "canceled",
    "NO_SHOW": "no show",
}

_TYPES = (
    ObjectType(
        "companies",
        "Company",
        "0-2",
        "customers",
        "crm.objects.companies",
        {
            **_OWNER,
            "name": Standard("name"),
            "industry": Standard("industry"),
            "country": Standard("region"),
            "numberofemployees": Standard("employees"),
            **dict.fromkeys(("domain", "city", "type", "lifecyclestage", "annualrevenue"), _ASKED),
        },
        by_label={"region": ("region", "区域")},
        holds=("leads", "contacts", "deals", *_ACTIVITIES),
        created="createdate",
    ),
    ObjectType(
        "leads",
        "Lead",
        "0-136",
        "customers",
        "crm.objects.leads",
        {
            **_OWNER,
            "hs_lead_name": Standard("name"),
            "hs_pipeline_stage": Standard(label="Lead Stage"),
            **dict.fromkeys(("hs_lead_type", "hs_lead_label"), _ASKED),
        },
        holds=_ACTIVITIES,
        prefix="lead-",
        stage="hs_pipeline_stage",
    ),
    ObjectType(
        "contacts",
        "Contact",
        "0-1",
        "contacts",
        "crm.objects.contacts",
        {
            "jobtitle": Standard("title"),
            "email": Standard("email"),
            "phone": Standard("phone"),
            **dict.fromkeys(("hs_buying_role", "lifecyclestage", "hs_lead_status"), _ASKED),
        },
        (
            Derived(Field("name", "Name", means="name"), ("firstname", "lastname"), _full_name, _two_names),
            Derived(
                Field("is_decision_maker", "Decision maker", "boolean", "is_decision_maker"),
                ("hs_buying_role",),
                lambda properties: "DECISION_MAKER" in roles if (roles := _roles(properties)) else None,
                _with_deciding,
            ),
        ),
        (Link("customer_id", "companies", 1),),
        holds=("leads", *_ACTIVITIES),
        modified="lastmodifieddate",
        created="createdate",
    ),
    ObjectType(
        "deals",
        "Deal",
        "0-3",
        "opportunities",
        "crm.objects.deals",
        {
            **_OWNER,
            "dealname": Standard("name"),
            "dealstage": Standard("stage"),
            "pipeline": Standard(writable=False),
            "amount": Standard("amount", "money"),
            "deal_currency_code": Standard("currency", "text"),
            "amount_in_home_currency": Standard("converted_amount", "money", writable=False),
            "closedate": Standard("close_date", "date"),
            "createdate": Standard("opened_on", "date", writable=False),
            "notes_last_updated": Standard("last_activity_on", "date", writable=False),
            "hs_deal_stage_probability": Standard("probability", "percent", writable=False),
            "hs_manual_forecast_category": Standard("forecast_category"),
            "hs_next_step": Standard("next_step"),
            "closed_lost_reason": Standard("loss_reason"),
            **dict.fromkeys(("dealtype", "hs_priority", "hs_analytics_source", "closed_won_reason"), _ASKED),
            **dict.fromkeys(("hs_arr", "hs_mrr"), Standard(type="money")),
        },
        links=(Link("customer_id", "companies", 5),),
        by_label={"product": ("product", "产品")},
        holds=_ACTIVITIES,
        created="createdate",
        stage="dealstage",
        history=("dealstage", "amount", "closedate"),
    ),
    ObjectType(
        "tasks",
        "Task",
        "0-27",
        "tasks",
        "crm.objects.contacts",
        {
            **_OWNER,
            "hs_task_subject": Standard("title"),
            "hs_timestamp": Standard("due_on", "date"),
            "hs_createdate": Standard("created_on", "date", writable=False),
            "hs_task_completion_date": Standard("done_on", "date", writable=False),
        },
        (
            Derived(
                Field("is_done", "Done", "boolean", "is_done"),
                ("hs_task_status",),
                lambda properties: properties.get("hs_task_status") == "COMPLETED",
                lambda is_done, _: {"hs_task_status": "COMPLETED" if is_done else "NOT_STARTED"},
            ),
        ),
        _links(216, 192),
    ),
    ObjectType(
        "calls",
        "Call",
        "0-48",
        "conversations",
        "crm.objects.contacts",
        {**_ACTIVITY, "hs_call_title": Standard("subject"), "hs_call_body": Standard("summary")},
        (
            _channel("phone"),
            Derived(
                _DURATION,
                ("hs_call_duration",),
                lambda properties: float(ms) / 60_000 if (ms := properties.get("hs_call_duration")) else None,
                lambda minutes, _: {"hs_call_duration": str(round(minutes * 60_000)) if minutes else ""},
            ),
        ),
        _links(206, 182),
        channels=("phone",),
    ),
    ObjectType(
        "meetings",
        "Meeting",
        "0-47",
        "conversations",
        "crm.objects.contacts",
        {**_ACTIVITY, "hs_meeting_title": Standard("subject"), "hs_meeting_body": Standard("summary")},
        (
            _channel("meeting"),
            Derived(_DURATION, ("hs_timestamp", "hs_meeting_end_time"), _meeting_minutes, _meeting_end),
            Derived(
                Field("meeting_state", "Outcome", means="meeting_state", writable=False),
                ("hs_meeting_outcome",),
                lambda properties: _MEETING_STATES.get(properties.get("hs_meeting_outcome") or ""),
            ),
        ),
        _links(212, 188),
        channels=("meeting", "video", "visit"),
        prefix="meeting-",
        lists_archived=False,
    ),
    ObjectType(
        "notes",
        "Note",
        "0-46",
        "conversations",
        "crm.objects.contacts",
        {**_ACTIVITY, "hs_note_body": Standard("summary")},
        (_channel("note"),),
        _links(214, 190),
        channels=("note",),
        prefix="note-",
    ),
)
OBJECTS = {each.key: each for each in _TYPES}
