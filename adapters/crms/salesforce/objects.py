"""The objects that are synced, and what their standard fields mean."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from adapters.crms.salesforce import formulas
from adapters.crms.salesforce.formulas import Formula
from adapters.crms.salesforce.session import Record


@dataclass(frozen=True)
class Source:
    sobject: str
    kind: str
    means: Mapping[str, str]  # by the fields' API names
    label: str | None = None  # where the object's own would not tell it from another
    others: str = ""  # standard fields that a sales team asks about, and that have no meaning here
    formulas: Mapping[str, Formula] = field(default_factory=dict)
    has_custom_fields: bool = True
    belongs: Callable[[Record], object] | None = None
    where: str = ""  # spares a whole read most of the rows that do not belong
    needs: str = ""  # further fields, which `belongs` reads
    survivors: tuple[str, ...] = ()  # fields that say what a record that is gone has become
    identity: str = ""  # a new record is known again by these
    children: str = ""  # the fields by which other records are filed under one of these
    channels: tuple[str, ...] = ()
    permission: str = "Read and View All on the object"


_LOGGED = ("Call", "Email", "ListEmail", "LinkedIn")
_LOGGED_LIST = f"({', '.join(map(repr, _LOGGED))})"
_ABOUT_A_THING = "Task.WhatId Event.WhatId Note.ParentId"
_ABOUT_A_PERSON = "Task.WhoId Event.WhoId Note.ParentId"
_ACTIVITIES = "Access Activities and View All Data"


def _is_logged(task: Record) -> object:
    return task.get("IsClosed") and (task.get("TaskSubtype") in _LOGGED or task.get("CallType"))


def _is_a_meeting(event: Record) -> object:
    """Not an invitee's copy, the pattern of a series, or time that someone has blocked for themselves."""
    is_about_a_customer = event.get("WhoId") or event.get("WhatId")
    return is_about_a_customer and not any(map(event.get, ("IsPrivate", "IsChild", "IsRecurrence")))


def _is_unconverted(lead: Record) -> bool:
    return not lead.get("IsConverted")


USERS, DEALS = "User", "Opportunity"
SOURCES = {
    USERS: Source(
        "User",
        "people",
        {"Name": "name", "Email": "email", "ManagerId": "manager_id", "IsActive": "is_active"},
        has_custom_fields=False,
        where="UserType = 'Standard'",  # not customers, partners, guests or Salesforce's own processes
        needs="Username ProfileId",
        permission="View All Users",
    ),
    "Account": Source(
        "Account",
        "customers",
        {"Name": "name", "Industry": "industry", "NumberOfEmployees": "employees"},
        others="Type AccountSource Rating AnnualRevenue Website BillingCity BillingState BillingCountry "
        "RecordTypeId",
        formulas={"OwnerId": formulas.OWNER, "IsPersonAccount": formulas.CUSTOMER_KIND},
        survivors=("MasterRecordId",),
        identity="Name",
        children=f"Contact.AccountId Opportunity.AccountId {_ABOUT_A_THING}",
    ),
    "Lead": Source(
        "Lead",
        "customers",
        {"Industry": "industry", "NumberOfEmployees": "employees"},
        others="Status LeadSource Rating AnnualRevenue Website City State Country",
        formulas={"Company": formulas.COMPANY, "OwnerId": formulas.OWNER, "Queue": formulas.QUEUE},
        belongs=_is_unconverted,
        needs="IsConverted",
        survivors=("ConvertedAccountId", "MasterRecordId"),
        identity="Company",
        children=_ABOUT_A_PERSON,
    ),
    "Contact": Source(
        "Contact",
        "contacts",
        {"Title": "title", "Email": "email", "Phone": "phone", "AccountId": "customer_id"},
        others="Department LeadSource",
        formulas={"Name": formulas.PERSON},
        survivors=("MasterRecordId",),
        identity="FirstName LastName AccountId",
        children=_ABOUT_A_PERSON,
    ),
    "Lead.person": Source(
        "Lead",
        "contacts",
        {"Title": "title", "Email": "email", "Phone": "phone"},
        label="People of leads",
        formulas={"Name": formulas.PERSON, "Lead": formulas.OWN_LEAD},
        has_custom_fields=False,
        belongs=_is_unconverted,
        needs="IsConverted",
        survivors=("ConvertedContactId", "MasterRecordId"),
    ),
    DEALS: Source(
        "Opportunity",
        "opportunities",
        {
            "Name": "name",
            "AccountId": "customer_id",
            "StageName": "stage",
            "IsWon": "is_won",
            "IsClosed": "is_closed",
            "Amount": "amount",
            "CurrencyIsoCode": "currency",
            "Probability": "probability",
            "CloseDate": "close_date",
            "CreatedDate": "opened_on",
            "LastActivityDate": "last_activity_on",
            "NextStep": "next_step",
            "Loss_Reason__c": "loss_reason",  # which new orgs come with
        },
        others="Type LeadSource ForecastCategoryName RecordTypeId",
        formulas={"OwnerId": formulas.OWNER, "ConvertedAmount": formulas.CONVERTED_AMOUNT},
        identity="Name AccountId",
        children=_ABOUT_A_THING,
    ),
    "Task": Source(
        "Task",
        "tasks",
        {"Subject": "title", "ActivityDate": "due_on", "CreatedDate": "created_on"},
        formulas={"Status": formulas.DONE_ON, **formulas.OF_AN_ACTIVITY},
        belongs=lambda task: not (_is_logged(task) or task.get("IsRecurrence")),
        where=f"(IsClosed = false OR TaskSubtype NOT IN {_LOGGED_LIST})",
        needs="IsClosed TaskSubtype CallType IsRecurrence",
        identity="Subject WhatId WhoId OwnerId ActivityDate",
        permission=_ACTIVITIES,
    ),
    "Task.logged": Source(
        "Task",
        "conversations",
        {},
        label="Logged calls and emails",
        formulas={
            "Description": formulas.summary("Subject", "Description"),
            "ActivityDate": formulas.LOGGED_AT,
            "TaskSubtype": formulas.TASK_CHANNEL,
            "CallDurationInSeconds": formulas.CALL_MINUTES,
            **formulas.OF_AN_ACTIVITY,
        },
        belongs=_is_logged,
        where="IsClosed = true",
        needs="IsClosed TaskSubtype CallType",
        identity="Description WhatId WhoId OwnerId ActivityDate",
        channels=("phone", "email"),
        permission=_ACTIVITIES,
    ),
    "Event": Source(
        "Event",
        "conversations",
        {"DurationInMinutes": "duration"},
        formulas={
            "Description": formulas.summary("Subject", "Description"),
            "StartDateTime": formulas.STARTS_AT,
            "Location": formulas.EVENT_CHANNEL,
            **formulas.OF_AN_ACTIVITY,
        },
        belongs=_is_a_meeting,
        where="(WhoId != null OR WhatId != null)",
        needs="WhoId WhatId IsPrivate IsChild IsRecurrence",
        identity="Description WhatId WhoId OwnerId StartDateTime",
        channels=("video", "visit", "meeting"),
        permission=_ACTIVITIES,
    ),
    "Note": Source(
        "Note",
        "conversations",
        {"CreatedDate": "started_at"},
        formulas={"Body": formulas.summary("Title", "Body"), **formulas.OF_A_NOTE},
        has_custom_fields=False,
        belongs=lambda note: formulas.is_on_a_sales_record(note) and not note.get("IsPrivate"),
        needs="ParentId IsPrivate",
        identity="Body ParentId OwnerId",
        channels=("note",),
        permission="View All Data",
    ),
}
