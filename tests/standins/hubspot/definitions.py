"""The objects, properties and pipelines that a new account has."""

EPOCH = "1970-01-01T00:00:00Z"
ACTIVITIES = ("tasks", "calls", "meetings", "notes")
TYPE_IDS = {
    "contacts": "0-1", "companies": "0-2", "deals": "0-3", "tasks": "0-27",
    "notes": "0-46", "meetings": "0-47", "calls": "0-48", "leads": "0-136",
}  # fmt: skip
# From, to: the plain association's type, and the primary one's.
ASSOCIATIONS = {
    ("contacts", "companies"): (279, 1), ("deals", "companies"): (341, 5), ("leads", "companies"): (610, 580),
    ("tasks", "companies"): (192,), ("calls", "companies"): (182,),
    ("meetings", "companies"): (188,), ("notes", "companies"): (190,),
    ("tasks", "deals"): (216,), ("calls", "deals"): (206,),
    ("meetings", "deals"): (212,), ("notes", "deals"): (214,),
}  # fmt: skip
STAGES = {"Qualification": 0.2, "Proposal": 0.5, "Negotiation": 0.8, "Closed Won": 1.0, "Closed Lost": 0.0}

_TYPES = {
    "text": {"type": "string", "fieldType": "text"},
    "html": {"type": "string", "fieldType": "html"},
    "choice": {"type": "enumeration", "fieldType": "select"},
    "choices": {"type": "enumeration", "fieldType": "checkbox"},
    "external": {"type": "enumeration", "fieldType": "select", "externalOptions": True},
    "link": {
        "type": "enumeration",
        "fieldType": "select",
        "externalOptions": True,
        "referencedObjectType": "OWNER",
    },
    "number": {"type": "number", "fieldType": "number"},
    "money": {"type": "number", "fieldType": "number", "showCurrencySymbol": True},
    "percent": {"type": "number", "fieldType": "number", "numberDisplayHint": "percentage"},
    "boolean": {"type": "bool", "fieldType": "booleancheckbox"},
    "date": {"type": "date", "fieldType": "date"},
    "moment": {"type": "datetime", "fieldType": "date"},
}
_ACTIVITY = "hs_timestamp moment Activity date, !hs_createdate moment Create date"
# Each is a name, a type, a label and any options. A "!" marks one that cannot be written.
_OWN = {
    "companies": """name text Company name, domain text Company Domain Name, city text City,
        country text Country/Region, numberofemployees number Number of Employees,
        annualrevenue money Annual Revenue, !createdate moment Create Date,
        industry choice Industry=Computer Software|Retail|Banking, type choice Type=Prospect|Partner""",
    "leads": """hs_lead_name text Lead Name, hs_pipeline_stage external Lead Pipeline Stage,
        hs_lead_label choice Lead Label=Hot|Warm|Cold, !hs_createdate moment Object create date/time""",
    "contacts": """firstname text First Name, lastname text Last Name, email text Email,
        phone text Phone Number, jobtitle text Job Title,
        hs_buying_role choices Buying Role=Decision Maker|Champion|Blocker,
        !createdate moment Create Date""",
    "deals": """dealname text Deal Name, dealstage external Deal Stage, pipeline external Pipeline,
        amount money Amount, deal_currency_code external Currency, closedate moment Close Date,
        !amount_in_home_currency money Amount in company currency, createdate moment Create Date,
        !hs_deal_stage_probability percent Deal probability, !notes_last_updated moment Last Activity Date,
        hs_next_step text Next step, closed_lost_reason text Closed Lost Reason,
        hs_manual_forecast_category choice Forecast category=Pipeline|Best case|Commit|Closed won,
        dealtype choice Deal Type=New Business|Existing Business, !days_to_close number Days to close""",
    "tasks": """hs_timestamp moment Due date, !hs_createdate moment Create date,
        hs_task_subject text Task Title,
        hs_task_status choice Task Status=Not started|In progress|Completed,
        !hs_task_completion_date moment Completed at""",
    "calls": f"""{_ACTIVITY}, hs_call_title text Call Title, hs_call_body html Call notes,
        hs_call_duration number Call duration""",
    "meetings": f"""{_ACTIVITY}, hs_meeting_title text Meeting name, hs_meeting_body html Meeting description,
        hs_meeting_start_time moment Meeting start time, hs_meeting_end_time moment Meeting end time,
        hs_meeting_outcome choice Meeting outcome=Scheduled|Completed|Rescheduled|No show|Canceled""",
    "notes": f"{_ACTIVITY}, hs_note_body html Note body",
}
_EVERYWHERE = """hubspot_owner_id link Owner, !hs_object_id number Record ID,
    !hs_object_source text Record source, !hs_merged_object_ids external Merged record IDs"""


def modified_property(of):
    return "lastmodifieddate" if of == "contacts" else "hs_lastmodifieddate"


def created_property(of):
    return "createdate" if of in ("contacts", "companies", "deals") else "hs_createdate"


def option(label):
    return {"label": label, "value": label.upper().replace(" ", "_"), "displayOrder": -1, "hidden": False}


def definition(name, type, label, choices=(), *, is_own=False, is_fixed=False):
    """HubSpot's own say so. A company's have no such key."""
    return {
        "updatedAt": EPOCH,
        "createdAt": EPOCH,
        "name": name,
        "label": label,
        "description": "",
        "groupName": "information",
        "options": [option(each) for each in choices],
        "displayOrder": -1,
        "calculated": False,
        "externalOptions": False,
        "hasUniqueValue": False,
        "hidden": False,
        **({"hubspotDefined": True} if is_own else {}),
        "modificationMetadata": {"archivable": True, "readOnlyDefinition": is_own, "readOnlyValue": is_fixed},
        "formField": False,
        "dataSensitivity": "non_sensitive",
        **_TYPES[type],
    }


def own_properties(of):
    plumbing = [f"!hs_v2_time_in_stage_{number} number Time in stage {number}" for number in range(20)]
    lines = [
        *f"{_OWN[of]}, {_EVERYWHERE}, !{modified_property(of)} moment Last Modified Date".split(","),
        *plumbing,
    ]
    made = {}
    for line in lines:
        head, _, choices = line.strip().partition("=")
        name, type, label = head.split(" ", 2)
        choices = choices.split("|") if choices else ()
        made[name.lstrip("!")] = definition(
            name.lstrip("!"), type, label, choices, is_own=True, is_fixed=name[0] == "!"
        )
    return made


def pipeline(pipeline_id, label, position, stages):
    """`stages` are an id, a label and the metadata of each."""
    times = {"createdAt": EPOCH, "updatedAt": EPOCH, "archived": False}
    return {
        "label": label,
        "displayOrder": position,
        "id": pipeline_id,
        "stages": [
            {"label": name, "displayOrder": order, "metadata": facts, "id": stage_id, **times}
            | {"writePermissions": "CRM_PERMISSIONS_ENFORCEMENT"}
            for order, (stage_id, name, facts) in enumerate(stages)
        ],
        **times,
    }


def deal_pipeline(label, position, chances):
    facts = [
        {"isClosed": str(each in (0, 1)).lower(), "probability": str(float(each))}
        for each in chances.values()
    ]
    ids = [str(1_000_000 + 100 * position + order) for order in range(len(chances))]
    return pipeline(str(position or "default"), label, position, zip(ids, chances, facts, strict=True))


def lead_pipeline():
    stages = [
        ("new-stage-id", "New", {"isClosed": "false"}),
        ("qualified-stage-id", "Qualified", {"isClosed": "true"}),
        ("unqualified-stage-id", "Disqualified", {"isClosed": "true"}),
    ]
    return pipeline("lead-pipeline-id", "Lead pipeline", 0, stages)
