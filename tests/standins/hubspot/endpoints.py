"""HubSpot's dated endpoints, with their limits and their refusals."""

import json
import operator
import re
from datetime import date, datetime
from itertools import islice

from tests.standins.hubspot import definitions as defined
from tests.standins.hubspot.portal import iso, ms

CORRELATION = "00000000-0000-4000-8000-000000000000"
_TESTS = {"EQ": operator.eq, "GT": operator.gt, "GTE": operator.ge, "LT": operator.lt, "LTE": operator.le}
_NAMES = {**{name: name for name in defined.TYPE_IDS}, **{id: name for name, id in defined.TYPE_IDS.items()}}
_OBJECTS = r"/crm/objects/2026-09/([^/]+)"
ROUTES = [
    ("GET", r"/account-info/2026-09/details", "details"),
    ("GET", r"/settings/currencies/2026-09/exchange-rates/current", "rates"),
    ("GET", r"/crm/owners/2026-09", "owners"),
    ("GET", r"/crm/properties/2026-09/([^/]+)", "properties"),
    ("GET", r"/crm/pipelines/2026-09/([^/]+)", "pipelines"),
    ("POST", r"/crm/associations/2026-09/([^/]+)/([^/]+)/batch/read", "associations"),
    ("GET", _OBJECTS, "list"),
    ("POST", _OBJECTS + "/search", "search"),
    ("POST", _OBJECTS + "/batch/read", "batch"),
    ("POST", _OBJECTS, "create"),
    ("PATCH", _OBJECTS + r"/(\d+)", "update"),
    ("DELETE", _OBJECTS + r"/(\d+)", "delete"),
]
WRITES = ("create", "update", "delete")


class Refusal(Exception):
    def __init__(self, status, message, category=None, **more):
        self.status = status
        self.body = {"status": "error", "message": message, "correlationId": CORRELATION, **more}
        self.body |= {"category": category} if category else {}


def missing_scope(scope):
    context = {"requiredGranularScopes": [scope], "links": ["https://developers.hubspot.com/scopes"]}
    return Refusal(
        403, "One or more of the following scopes are required.", "MISSING_SCOPES", context=context
    )


def route(method, path):
    for each, pattern, name in ROUTES:
        if each == method and (found := re.fullmatch(pattern, path)):
            return name, found.groups()
    return None, ()


class Endpoints:
    """One request. Each method takes the parts of its path."""

    def __init__(self, account, query, body, access):
        self._account, self._portal = account, account.portal
        self._query, self._body, self._access = query, body, access

    def details(self):
        offset = self._portal.clock().astimezone(self._account.zone).utcoffset()
        return {
            "portalId": self._portal.id,
            "accountType": "STANDARD",
            "timeZone": self._portal.zone,
            "companyCurrency": self._portal.currency,
            "additionalCurrencies": list(self._portal.rates),
            "utcOffset": self._portal.clock().astimezone(self._account.zone).isoformat()[-6:],
            "utcOffsetMilliseconds": int(offset.total_seconds() * 1000),
            "uiDomain": "app.hubspot.com",
            "dataHostingLocation": "na1",
        }

    def rates(self):
        self._need("settings.currencies")
        home = self._portal.currency
        return {
            "results": [
                {"fromCurrencyCode": code, "toCurrencyCode": home, "conversionRate": rate}
                for code, rate in self._portal.rates.items()
            ]
        }

    def owners(self):
        self._need("crm.objects.owners")
        archived = self._query.get("archived") == "true"
        owners = [each for each in self._portal.owners.values() if each["archived"] == archived]
        start, limit = int(self._query.get("after", 0)), min(int(self._query.get("limit", 100)), 500)
        return _paged(owners[start : start + limit], start + limit < len(owners) and start + limit)

    def properties(self, of):
        return {"results": list(self._portal.properties[self._object(of)].values())}

    def pipelines(self, of):
        return {"results": self._portal.pipelines[self._object(of)]}

    def list(self, of):
        of, archived = self._object(of), self._query.get("archived") == "true"
        names, past = (self._query.get(key, "").split(",") for key in ("properties", "propertiesWithHistory"))
        past, limit = [name for name in past if name], int(self._query.get("limit", 10))
        _at_most(limit, 50 if past else 100)
        if archived and of == "meetings":
            raise Refusal(400, "Paging through deleted objects is not yet supported for object type 0-47")
        stored, oldest = self._portal.objects[of], self._portal.now() - 90 * 86_400_000
        rest = (stored[str(id)] for id in range(int(self._query.get("after", 101)), 101 + len(stored)))
        wanted = (each for each in rest if ((each.archived_at or 0) > oldest if archived else each.is_live))
        found = list(islice(wanted, limit + 1))
        rows = [self._shown(of, each, names, past) for each in found[:limit]]
        reply = _paged(rows, found[limit:] and found[limit].id)
        if "paging" in reply:
            reply["paging"]["next"]["link"] = (
                f"{self._account.url}/crm/objects/2026-09/{of}?after={found[limit].id}"
            )
        return reply

    def search(self, of):
        of, body = self._object(of), self._body
        start, limit = int(body.get("after", 0)), int(body.get("limit", 10))
        _at_most(limit, 200)
        if start + limit > 10_000 or len(body.get("sorts", ())) > 1:
            raise Refusal(400, "There was a problem with the request.")
        now, lag = self._portal.now(), self._account.lag * 1000
        hits = [
            (each, seen) for each in self._portal.objects[of].values() if (seen := each.indexed(now, lag))
        ]
        if groups := body.get("filterGroups"):
            passed = {id(hit): hit for group in groups for hit in self._filtered(of, hits, group["filters"])}
            hits = list(passed.values())
        for order in body.get("sorts", ()):
            hits.sort(key=_key(of, order["propertyName"]), reverse=order["direction"] == "DESCENDING")
        names = body.get("properties", ())
        rows = [self._shown(of, each, names, version=seen) for each, seen in hits[start : start + limit]]
        return {"total": len(hits), **_paged(rows, start + limit < len(hits) and start + limit)}

    def batch(self, of):
        of, past = self._object(of), self._body.get("propertiesWithHistory", ())
        ids = [each["id"] for each in self._body["inputs"]]
        _at_most(len(ids), 50 if past else 100)
        if len(set(ids)) < len(ids):
            twice = sorted({each for each in ids if ids.count(each) > 1})
            message = f"Duplicate IDs found in batch input: [{', '.join(twice)}]. IDs must be unique"
            raise Refusal(400, message, "VALIDATION_ERROR", context={"ids": twice})
        found = {each: self._portal.find(of, each) for each in reversed(ids)}  # in no promised order
        rows = [self._shown(of, each, self._body["properties"], past) for each in found.values() if each]
        absent = [each for each in ids if not found[each]]
        error = _absence(f"Could not get some {of}, they may be deleted or not exist.", ids=absent)
        return self._completed(rows, [error] if absent else [])

    def associations(self, start, end):
        start, end, portal = self._object(start), self._object(end), self._portal
        _at_most(len(self._body["inputs"]), 1000)
        results, errors = [], []
        for each in self._body["inputs"]:
            record, offset = portal.find(start, each["id"]), int(each.get("after", 0))
            if targets := record and self._targets(start, end, record):
                page = _paged(targets[offset : offset + 500], offset + 500 < len(targets) and offset + 500)
                results.append({"from": {"id": each["id"]}, "to": page.pop("results"), **page})
                continue
            context = {"fromObjectId": [each["id"]], "fromObjectType": [start], "toObjectType": [end]}
            error = _absence(f"No {end} is associated with {start} {each['id']}.", **context)
            errors.append(error | {"subCategory": "crm.associations.NO_ASSOCIATIONS_FOUND"})
        return self._completed(results, errors)

    def create(self, of):
        of, values = self._object(of), self._body["properties"]
        record = self._portal.draft(of, self._valid(of, values, None), "INTEGRATION")
        for each in self._body.get("associations", ()):
            type_id = each["types"][0]["associationTypeId"]
            to = next(
                (to for (start, to), ids in defined.ASSOCIATIONS.items() if start == of and type_id in ids),
                None,
            )
            if not to or not self._portal.find(to, each["to"]["id"]):
                raise Refusal(400, "One or more associations are invalid", "VALIDATION_ERROR")
            record.links.setdefault(to, []).append(each["to"]["id"])
        if of in defined.ACTIVITIES and not values.get("hs_timestamp"):
            message = "Some required properties were not set."
            raise Refusal(400, message, "VALIDATION_ERROR", context={"properties": ["hs_timestamp"]})
        self._obey(of, record, record.values)
        self._portal.store(of, record)
        self._account.note_write("create", of, record, values)
        return self._shown(of, record, record.values)

    def update(self, of, record_id):
        of, values = self._object(of), self._body["properties"]
        if not (record := self._portal.find(of, record_id)):
            raise Refusal(404, "resource not found", "OBJECT_NOT_FOUND")
        self._obey(of, record, self._portal.worked_out(of, record.values | self._valid(of, values, record)))
        self._portal.change(of, record, values)
        self._account.note_write("update", of, record, values)
        return self._shown(of, record, values)

    def delete(self, of, record_id):
        if record := self._portal.find(of := self._object(of), record_id):
            self._portal.archive(record)
            self._account.note_write("delete", of, record, {})

    def _object(self, name):
        if name not in _NAMES:
            raise Refusal(400, f"Unable to infer object type from: {name}")
        self._need("crm.objects." + ("contacts" if _NAMES[name] in defined.ACTIVITIES else _NAMES[name]))
        return _NAMES[name]

    def _need(self, scope):
        if f"{scope}.{self._access}" in self._account.missing_scopes:
            raise missing_scope(f"{scope}.{self._access}")

    def _shown(self, of, record, names, past=(), version=None):
        """A property that does not exist is left out, without a word."""
        version, known = version or record.last, self._portal.properties[of]
        values, created, modified = record.values_of(version), iso(record.created), iso(version[0])
        properties = {name: values.get(name) for name in names if name in known}
        properties |= {defined.created_property(of): created, defined.modified_property(of): modified}
        shown = {"id": record.id, "properties": properties | {"hs_object_id": record.id}}
        if past:
            shown["propertiesWithHistory"] = {name: record.history(name) for name in past if name in known}
        shown |= {
            "createdAt": created,
            "updatedAt": modified,
            "archived": self._query.get("archived") == "true",
        }
        shown["url"] = f"https://app.hubspot.com/contacts/1/record/{defined.TYPE_IDS[of]}/{record.id}"
        return shown | ({"archivedAt": iso(record.archived_at)} if shown["archived"] else {})

    def _filtered(self, of, hits, filters):
        for each in filters:
            key, test, value = _key(of, each["propertyName"]), _TESTS[each["operator"]], each["value"]
            bound = int(value) if value.isdecimal() else ms(datetime.fromisoformat(value))
            hits = [hit for hit in hits if test(key(hit), bound)]
        return hits

    def _targets(self, start, end, record):
        portal = self._portal
        if types := defined.ASSOCIATIONS.get((start, end)):
            ids = portal.linked(record, end)
            return [_target(each, types if each == ids[0] else types[:1]) for each in sorted(ids, key=int)]
        types = defined.ASSOCIATIONS.get((end, start), ())
        children = (each for each in portal.objects[end].values() if each.is_live)
        return [
            _target(each.id, [types[0] - 1]) for each in children if record.id in portal.linked(each, start)
        ]

    def _completed(self, results, errors):
        now = iso(self._portal.now())
        reply = {"completedAt": now, "status": "COMPLETE", "startedAt": now, "results": results}
        return reply | ({"errors": errors, "numErrors": len(errors)} if errors else {})

    def _valid(self, of, values, record):
        pipeline = values.get("pipeline") or (record and record.values.get("pipeline")) or "default"
        errors = [
            {"message": problem[1], "code": problem[0], "context": {"propertyName": [name]}}
            for name, text in values.items()
            if (problem := self._problem(of, name, text, pipeline))
        ]
        if errors:
            inner = json.dumps([{"isValid": False, "message": each["message"]} for each in errors])
            raise Refusal(400, f"Property values were not valid: {inner}", "VALIDATION_ERROR", errors=errors)
        if of == "contacts" and (email := values.get("email", "").lower()):
            for other in self._portal.objects[of].values():
                if other.is_live and other is not record and other.values.get("email") == email:
                    raise Refusal(409, f"Contact already exists. Existing ID: {other.id}", "CONFLICT")
        return values

    def _problem(self, of, name, text, pipeline):
        if not (known := self._portal.properties[of].get(name)):
            return "PROPERTY_DOESNT_EXIST", f'Property "{name}" does not exist'
        if known["modificationMetadata"]["readOnlyValue"]:
            return "READ_ONLY_VALUE", f'"{name}" is a read only property; its value cannot be set.'
        if not text:
            return None
        allowed = [each["value"] for each in known["options"]]
        if name == "dealstage":
            stages = next(each["stages"] for each in self._portal.pipelines[of] if each["id"] == pipeline)
            allowed = [each["id"] for each in stages]
        elif known.get("referencedObjectType") == "OWNER":
            allowed = ["", *(id for id, each in self._portal.owners.items() if not each["archived"])]
        if allowed and not set(text.split(";")) <= set(allowed):
            return "INVALID_OPTION", f"{text} was not one of the allowed options."
        parsers = {"number": float, "date": date.fromisoformat, "datetime": datetime.fromisoformat}
        try:
            (parsers | {"bool": ["true", "false"].index}).get(known["type"], str)(text)
        except ValueError:
            return f"INVALID_{known['type'].upper()}", f"{text} was not a valid {known['type']}."
        return None

    def _obey(self, of, record, values):
        if message := self._account.broken_rule(of, record, values):
            raise Refusal(400, message, "VALIDATION_ERROR")


def _key(of, name):
    keys = {
        "hs_object_id": lambda hit: int(hit[0].id),
        defined.created_property(of): lambda hit: hit[0].created,
        defined.modified_property(of): lambda hit: hit[1][0],
    }
    if name not in keys:
        raise Refusal(400, "There was a problem with the request.")
    return keys[name]


def _target(record_id, types):
    labels = {1: "Primary", 5: "Primary", 580: "Primary"}
    kinds = [{"category": "HUBSPOT_DEFINED", "typeId": each, "label": labels.get(each)} for each in types]
    return {"toObjectId": int(record_id), "associationTypes": kinds}


def _absence(message, **context):
    return {"status": "error", "category": "OBJECT_NOT_FOUND", "message": message, "context": context}


def _paged(results, after):
    return {"results": results} | ({"paging": {"next": {"after": str(after)}}} if after else {})


def _at_most(count, limit):
    if count > limit:
        raise Refusal(
            400, f"You can only request at most {limit} objects in one request.", "VALIDATION_ERROR"
        )
