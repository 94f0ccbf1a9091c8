"""A new org's objects. After a field's type, ! means required, = read-only, and + set only on creation."""

import re

SYSTEM = (
    "Id:id= IsDeleted:boolean= CreatedDate:datetime= CreatedById:User= "
    "LastModifiedDate:datetime= SystemModstamp:datetime= "
)
ACTIVITY = (
    "Subject:combobox Description:textarea WhoId:Contact,Lead "
    "WhatId:Account,Opportunity AccountId:Account= IsArchived:boolean= "
    "IsRecurrence:boolean+ "
)
PERSON = (
    "FirstName LastName! Name= Title Email:email Phone:phone MasterRecordId:reference= LeadSource:picklist "
)
COMPANY = "Industry:picklist NumberOfEmployees:int AnnualRevenue:currency Website:url Rating:picklist "
OBJECTS = {
    "User": (
        "005",
        SYSTEM.replace("IsDeleted:boolean= ", "")
        + "Name Email:email Username ManagerId:User IsActive:boolean "
        "UserType:picklist= ProfileId:Profile",
    ),
    "Account": (
        "001",
        SYSTEM + COMPANY + "Name! OwnerId:User Type:picklist AccountSource:picklist BillingCity "
        "BillingState BillingCountry BillingAddress:address= "
        "MasterRecordId:Account=",
    ),
    "Contact": ("003", SYSTEM + PERSON + "AccountId:Account OwnerId:User Department"),
    "Lead": (
        "00Q",
        SYSTEM + PERSON + COMPANY + "Company! OwnerId:Group,User Status:picklist City State Country "
        "IsConverted:boolean= ConvertedAccountId:Account= "
        "ConvertedContactId:Contact=",
    ),
    "Opportunity": (
        "006",
        SYSTEM + "Name! AccountId:Account OwnerId:User StageName:picklist! "
        "Amount:currency Probability:percent CloseDate:date! IsClosed:boolean= "
        "IsWon:boolean= NextStep Type:picklist LeadSource:picklist "
        "ForecastCategoryName:picklist LastActivityDate:date= "
        "ExpectedRevenue:currency= Loss_Reason__c:picklist",
    ),
    "OpportunityHistory": (
        "008",
        SYSTEM + "OpportunityId:Opportunity= StageName:picklist= Amount:currency= "
        "CloseDate:date= Probability:percent=",
    ),
    "Task": (
        "00T",
        SYSTEM + ACTIVITY + "OwnerId:Group,User ActivityDate:date Status:picklist IsClosed:boolean="
        " CompletedDateTime:datetime= TaskSubtype:picklist+ CallType:picklist "
        "CallDurationInSeconds:int",
    ),
    "Event": (
        "00U",
        SYSTEM + ACTIVITY + "OwnerId:User StartDateTime:datetime! DurationInMinutes:int! Location "
        "IsAllDayEvent:boolean IsPrivate:boolean IsChild:boolean=",
    ),
    "Note": (
        "002",
        SYSTEM + "ParentId:Account,Contact,Lead,Opportunity!+ Title! Body:textarea "
        "OwnerId:User IsPrivate:boolean",
    ),
    "OpportunityStage": (
        "01J",
        "Id:id ApiName MasterLabel IsActive:boolean IsClosed:boolean "
        "IsWon:boolean DefaultProbability:percent ForecastCategoryName:picklist"
        " SortOrder:int",
    ),
    "TaskStatus": ("01K", "Id:id ApiName IsClosed:boolean SortOrder:int"),
    "CurrencyType": ("01L", "Id:id IsoCode:picklist ConversionRate:double IsCorporate:boolean"),
    "Organization": ("00D", "Id:id TimeZoneSidKey:picklist"),
    "Group": ("00G", "Id:id Name Type:picklist"),
    "Profile": ("00e", "Id:id Name UserLicense.Name"),
}
LABELS = {"ForecastCategoryName": "Forecast Category", "StageName": "Stage", "Loss_Reason__c": "Loss Reason"}
CHOICES = {
    "LeadSource": ("Web", "Partner Referral", "Trade Show"),
    "Type": ("New Business", "Existing Business"),
    "ForecastCategoryName": ("Omitted", "Pipeline", "Best Case", "Commit", "Closed"),
}
STAGES = (  # name, probability, forecast category
    ("Qualification", 10.0, "Pipeline"),
    ("Proposal", 50.0, "Best Case"),
    ("Negotiation", 80.0, "Commit"),
    ("Closed Won", 100.0, "Closed"),
    ("Closed Lost", 0.0, "Omitted"),
)


def described(name, kind, label=None, choices=(), marks="", **more):
    """`choices` are labels, or a mapping from API names to labels."""
    targets = kind.split(",") if kind[0].isupper() else []
    choices = choices if isinstance(choices, dict) else {each: each for each in choices}
    is_custom = name.endswith("__c")
    return {
        "name": name,
        "label": label or LABELS.get(name) or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name),
        "type": "reference" if targets else kind,
        "custom": is_custom,
        "calculated": False,
        "createable": "=" not in marks,
        "updateable": not set(marks) & set("=+"),
        "nillable": "!" not in marks and kind != "boolean",
        "filterable": kind not in ("textarea", "address"),
        "sortable": kind not in ("textarea", "address", "multipicklist"),
        "encrypted": False,
        "htmlFormatted": False,
        "length": {"textarea": 32_000, "string": 255, "combobox": 255}.get(kind, 0),
        "referenceTo": targets,
        "restrictedPicklist": is_custom and bool(choices),
        "picklistValues": [
            {"active": True, "defaultValue": False, "label": label, "validFor": None, "value": value}
            for value, label in choices.items()
        ],
    } | more


def fields_of(name):
    listed = (re.fullmatch(r"([\w.]+):?([\w,]*)(\W*)", each).groups() for each in OBJECTS[name][1].split())
    fields = {
        field: described(field, kind or "string", choices=CHOICES.get(field, ()), marks=marks)
        for field, kind, marks in listed
    }
    if name == "Note":
        fields["Title"]["length"] = 80
    return fields
