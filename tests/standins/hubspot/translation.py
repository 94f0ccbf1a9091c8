"""Between a test's values, which go by the importer's names or by labels, and HubSpot's properties."""

import html
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from tests.standins.hubspot import definitions as defined
from tests.standins.hubspot.portal import iso, ms

_ACTIVITY = {"owner_id": "hubspot_owner_id", "started_at": "hs_timestamp"}
NAMES = {
    "companies": {
        "name": "name", "owner_id": "hubspot_owner_id", "industry": "industry", "region": "country",
        "employees": "numberofemployees",
    },
    "leads": {"name": "hs_lead_name", "owner_id": "hubspot_owner_id", "stage": "hs_pipeline_stage"},
    "contacts": {
        "first_name": "firstname", "last_name": "lastname", "title": "jobtitle", "email": "email",
        "phone": "phone",
    },
    "deals": {
        "name": "dealname", "owner_id": "hubspot_owner_id", "stage": "dealstage", "pipeline": "pipeline",
        "amount": "amount", "currency": "deal_currency_code", "close_date": "closedate",
        "opened_on": "createdate",
        "next_step": "hs_next_step", "loss_reason": "closed_lost_reason",
        "forecast_category": "hs_manual_forecast_category", "last_activity_on": "notes_last_updated",
    },
    "tasks": {
        "title": "hs_task_subject", "owner_id": "hubspot_owner_id", "due_on": "hs_timestamp",
        "created_on": "hs_createdate", "done_on": "hs_task_completion_date",
    },
    "calls": {**_ACTIVITY, "subject": "hs_call_title", "summary": "hs_call_body"},
    "meetings": {
        **_ACTIVITY, "subject": "hs_meeting_title", "summary": "hs_meeting_body",
        "meeting_state": "hs_meeting_outcome",
    },
    "notes": {**_ACTIVITY, "summary": "hs_note_body"},
}  # fmt: skip
LINKS = {"customer_id": "companies", "opportunity_id": "deals"}
CHANNELS = {"calls": "phone", "meetings": "meeting", "notes": "note"}
_DAYS = ("close_date", "opened_on", "last_activity_on", "due_on", "created_on", "done_on")
_SOURCES = {
    "name": ("firstname", "lastname"),
    "is_decision_maker": ("hs_buying_role",),
    "is_done": ("hs_task_status",),
    "duration": ("hs_call_duration", "hs_meeting_end_time"),
}


class Translation:
    def __init__(self, portal, of):
        self._portal, self._of, self._zone = portal, of, ZoneInfo(portal.zone)
        self._known = portal.properties[of]
        self._custom = {
            each["label"]: name for name, each in self._known.items() if "hubspotDefined" not in each
        }

    def properties(self, values, before):
        values, made = dict(values), {}
        if self._of == "contacts" and "name" in values:
            values["first_name"], _, values["last_name"] = values.pop("name").rpartition(" ")
        if "is_decision_maker" in values:
            roles = {True: "DECISION_MAKER", False: "CHAMPION", None: None}
            made["hs_buying_role"] = roles[values.pop("is_decision_maker")]
        if "is_done" in values or "done_on" in values:
            made["hs_task_status"] = (
                "COMPLETED" if values.pop("is_done", values.get("done_on")) else "NOT_STARTED"
            )
        if self._of == "deals":
            label = values.pop("pipeline", None)
            ids = (each["id"] for each in self._portal.pipelines["deals"] if each["label"] == label)
            made["pipeline"] = next(ids) if label else before.get("pipeline", "default")
        minutes = values.pop("duration", None)
        by_label = {each["label"]: name for name, each in self._known.items()} | self._custom
        for key, value in values.items():
            name = NAMES[self._of].get(key) or by_label[key]
            made[name] = None if value is None else self._text(name, value, made.get("pipeline"))
        if minutes and self._of == "calls":
            made["hs_call_duration"] = str(round(minutes * 60_000))
        elif minutes and self._of == "meetings":
            start = datetime.fromisoformat({**before, **made}["hs_timestamp"])
            made["hs_meeting_end_time"] = iso(ms(start + timedelta(minutes=minutes)))
        return made

    def values(self, record, properties, only=None):
        """`only` keeps those that these properties bear on."""
        names = NAMES[self._of] | self._custom
        values = {key: self._value(key, name, properties.get(name)) for key, name in names.items()}
        values |= self._derived(properties)
        if only is not None:
            values = {
                key: value
                for key, value in values.items()
                if names.get(key) in only or any(each in only for each in _SOURCES.get(key, ()))
            }
        for key, to in LINKS.items():
            if (self._of, to) in defined.ASSOCIATIONS and only is None:
                values[key] = next(iter(self._portal.linked(record, to)), None)
        return values

    def _derived(self, properties):
        get = properties.get
        if self._of == "contacts":
            name = " ".join(filter(None, (get("firstname"), get("lastname")))) or None
            roles = get("hs_buying_role")
            return {"name": name, "is_decision_maker": roles and "DECISION_MAKER" in roles}
        if self._of == "tasks":
            return {"is_done": get("hs_task_status") == "COMPLETED"}
        if self._of not in CHANNELS:
            return {}
        minutes = get("hs_call_duration") and float(get("hs_call_duration")) / 60_000
        if end := get("hs_meeting_end_time"):
            minutes = (
                datetime.fromisoformat(end) - datetime.fromisoformat(get("hs_timestamp"))
            ).total_seconds() / 60
        return {"channel": CHANNELS[self._of], "duration": minutes}

    def _text(self, name, value, pipeline):
        known = self._known[name]
        if name in ("dealstage", "hs_pipeline_stage"):
            stages = next(each for each in self._portal.pipelines[self._of] if pipeline in (None, each["id"]))
            return {each["label"]: each["id"] for each in stages["stages"]}[value]
        if known["type"] == "enumeration" and not known["externalOptions"]:
            labels = value.split("; ") if known["fieldType"] == "checkbox" else [value]
            return ";".join(_option(known, each) for each in labels)
        if known["type"] == "datetime":
            value = datetime.fromisoformat(value) if isinstance(value, str) else value
            at = value if isinstance(value, datetime) else datetime.combine(value, time(9))
            return iso(ms(at if at.tzinfo else at.replace(tzinfo=self._zone)))
        if known.get("numberDisplayHint") == "percentage":
            return str(value / 100)
        if known["fieldType"] == "html":
            return "<p>" + html.escape(value).replace("\n", "<br>") + "</p>"
        return str(value).lower() if isinstance(value, bool) else str(value)

    def _value(self, key, name, text):
        if not text or not (known := self._known.get(name)):
            return None
        if name in ("dealstage", "hs_pipeline_stage"):
            return self._portal.stage(self._of, text)[1]["label"]
        if name == "pipeline":
            return next(each["label"] for each in self._portal.pipelines["deals"] if each["id"] == text)
        if known["options"]:
            labels = {each["value"]: each["label"] for each in known["options"]}
            return "; ".join(labels.get(each, each) for each in text.split(";"))
        if known["fieldType"] == "html":
            return html.unescape(text.replace("<br>", "\n").removeprefix("<p>").removesuffix("</p>"))
        scale = 100 if known.get("numberDisplayHint") == "percentage" else 1
        readers = {
            "number": lambda text: round(float(text) * scale, 8),
            "bool": lambda text: bool(["false", "true"].index(text)),
            "date": date.fromisoformat,
            "datetime": datetime.fromisoformat,
        }
        try:
            value = readers.get(known["type"], str)(text)
        except ValueError:  # from before its type was changed
            return None
        return value.astimezone(self._zone).date() if key in _DAYS else value


def _option(known, label):
    """A label that is new becomes an option, as when an admin adds it first."""
    found = next((each for each in known["options"] if each["label"].casefold() == label.casefold()), None)
    if not found:
        known["options"].append(found := defined.option(label))
    return found["value"]
