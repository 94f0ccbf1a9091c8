"""A HubSpot account on loopback. No real one was met: it follows HubSpot's documents and recorded replies.

Its kinds are the importer's, and "leads". Ids of different objects are equal, so those of leads, meetings
and notes have the connector's prefixes. Owners have no managers, and a `manager_id` is dropped.
"""

import re
from datetime import UTC, datetime
from functools import partial, wraps
from typing import NamedTuple
from zoneinfo import ZoneInfo

from adapters.crms.hubspot import HubSpot
from adapters.crms.wire import Wire
from agent.core.http import Client
from tests.standins.hubspot import definitions as defined
from tests.standins.hubspot.portal import Portal, Record, iso
from tests.standins.hubspot.server import Server
from tests.standins.hubspot.translation import LINKS, Translation

OBJECTS = {
    "customers": ("companies", "leads"),
    "leads": ("leads",),
    "contacts": ("contacts",),
    "opportunities": ("deals",),
    "tasks": ("tasks",),
    "conversations": ("calls", "meetings", "notes"),
}
_KINDS = {of: kind for kind in OBJECTS if kind != "leads" for of in OBJECTS[kind]}
_PREFIXES = {"leads": "lead-", "meetings": "meeting-", "notes": "note-"}
_BY_CHANNEL = {None: "calls", "phone": "calls", "note": "notes"}
_FILLED = ("text", "number", "choice", "date", "boolean", "money")


class Write(NamedTuple):
    action: str
    kind: str
    id: str
    values: dict


def _locked(method):
    @wraps(method)
    def call(self, *arguments, **options):
        with self.lock:
            return method(self, *arguments, **options)

    return call


class HubSpotStandIn(Server):
    """With a clock of the test's own, time may stand still, so `paced` is off until the test sets it."""

    def __init__(self, clock=None):
        super().__init__(clock or partial(datetime.now, UTC))
        self.portal, self.paced = Portal(lambda: self.clock()), clock is None
        self.lag, self.writes = 0, []
        self.merges_keep_id = True  # as from March 2027. Otherwise the survivor is a new record
        self._rules, self._clients = [], []

    def __exit__(self, *_):
        for client in self._clients:
            client.close()
        super().__exit__()

    @property
    def env(self):
        return {"HUBSPOT_TOKEN": self.token, "HUBSPOT_API_URL": self.url}

    @property
    def zone(self):
        return ZoneInfo(self.portal.zone)

    def connector(self, token=None):
        self._clients.append(client := Client())
        wire = Wire(partial(client.fetch, seconds=30, max_bytes=64 << 20), self.sleep)
        return HubSpot(wire, token or self.token, self.url, clock=lambda: self.clock())

    @_locked
    def add(self, kind, **values):
        if kind == "people":
            return self._set_owner(self.portal.new_id("owners"), values)
        channel = values.pop("channel", None)
        of = _BY_CHANNEL.get(channel, "meetings") if kind == "conversations" else OBJECTS[kind][0]
        defaults = {"deals": {"stage": "Qualification"}, "leads": {"stage": "New"}}.get(of, {})
        required = {"hs_timestamp": iso(self.portal.now())} if of in defined.ACTIVITIES else {}
        links, properties = self._split(of, defaults | values, required)
        record = self.portal.draft(of, required | properties, "CRM_UI")
        record.links = links
        return _PREFIXES.get(of, "") + self.portal.store(of, record).id

    @_locked
    def edit(self, kind, record_id, **values):
        if kind == "people":
            self._set_owner(record_id, values)
            return
        of, record = self._find(kind, record_id)
        links, properties = self._split(of, values, record.values)
        record.links = record.links | links
        self.portal.change(of, record, properties)

    @_locked
    def delete(self, kind, record_id):
        if kind == "people":
            self._set_owner(record_id, {"is_active": False})
        else:
            self.portal.archive(self._find(kind, record_id)[1])

    @_locked
    def merge(self, kind, loser, winner):
        """The survivor's id."""
        (of, lost), (_, kept) = self._find(kind, loser), self._find(kind, winner)
        return _PREFIXES.get(of, "") + self.portal.merge(of, lost, kept, self.merges_keep_id).id

    @_locked
    def records(self, kind):
        if kind == "people":
            return {owner_id: _person(each) for owner_id, each in self.portal.owners.items()}
        found = {}
        for of in OBJECTS[kind]:
            translation = Translation(self.portal, of)
            for each in self.portal.objects[of].values():
                if each.is_live and each.values.get("hs_pipeline_stage") != "qualified-stage-id":
                    found[_PREFIXES.get(of, "") + each.id] = translation.values(each, each.values)
        return found

    @_locked
    def add_field(self, kind, label, type, choices=()):
        """Beside a Field's types it takes "choices", for several at once."""
        known = self.portal.properties[OBJECTS[kind][0]]
        name = f"{re.sub('[^a-z0-9]+', '_', label.lower()).strip('_') or 'property'}_{len(known)}"
        known[name] = defined.definition(name, type, label, choices)
        return name

    @_locked
    def rename_field(self, kind, label, new):
        self._property(kind, label)["label"] = new

    @_locked
    def retype_field(self, kind, label, type):
        known = self._property(kind, label)
        self.portal.properties[OBJECTS[kind][0]][known["name"]] = defined.definition(
            known["name"], type, label
        )

    @_locked
    def remove_field(self, kind, label):
        del self.portal.properties[OBJECTS[kind][0]][self._property(kind, label)["name"]]

    @_locked
    def add_pipeline(self, label, chances):
        """`chances` are by stage: 1 is won, and 0 lost."""
        pipelines = self.portal.pipelines["deals"]
        pipelines.append(defined.deal_pipeline(label, len(pipelines), chances))

    def rule(self, kind, test, message):
        self._rules.append((kind, test, message))

    @_locked
    def fill(self, deals, custom_fields=0):
        """Deals of a month ago, with one stamp, whose values are made when asked for. It ends `paced`."""
        self.paced, portal = False, self.portal
        owners = [
            self.add("people", name=f"Rep {each}", email=f"rep{each}@example.com") for each in range(20)
        ]
        then, customers = portal.now() - 30 * 86_400_000, []
        for each in range(max(1, min(deals // 20, 5000))):
            values = {"name": f"Customer {each}", "hubspot_owner_id": owners[each % 20]}
            customers.append({"companies": [portal.store("companies", Record(None, then, values)).id]})
        columns = []
        for each in range(custom_fields):
            type = _FILLED[each % len(_FILLED)]
            choices = ("North", "South", "East", "West") if type == "choice" else ()
            columns.append(
                (self.add_field("opportunities", f"Field {each + 1}", type, choices), _samples(type))
            )
        stages = portal.pipelines["deals"][0]["stages"]
        custom = [{name: samples[each % len(samples)] for name, samples in columns} for each in range(97)]

        def made(record_id):
            number = int(record_id)
            stage, amount = stages[number % len(stages)], str(1000 + number % 977 * 50)
            return custom[number % 97] | {
                "dealname": f"Deal {number}",
                "dealstage": stage["id"],
                "pipeline": "default",
                "hs_deal_stage_probability": stage["metadata"]["probability"],
                "amount": amount,
                "amount_in_home_currency": amount,
                "closedate": iso(then + number % 90 * 86_400_000),
                "createdate": iso(then),
                "hubspot_owner_id": owners[number % 20],
            }

        for each in range(deals):
            portal.store("deals", Record(None, then, made)).links = customers[each % len(customers)]

    def note_write(self, action, of, record, properties):
        only = None if action == "create" else properties
        values = Translation(self.portal, of).values(record, record.values, only)
        self.writes.append(Write(action, _KINDS[of], _PREFIXES.get(of, "") + record.id, values))

    def broken_rule(self, of, record, properties):
        values = Translation(self.portal, of).values(record, properties)
        return next(
            (words for kind, test, words in self._rules if of in OBJECTS[kind] and test(values)), None
        )

    def _find(self, kind, record_id):
        prefix, _, bare = record_id.rpartition("-")
        of = f"{prefix}s" if prefix else OBJECTS[kind][0]
        return of, self.portal.objects[of][bare]

    def _property(self, kind, label):
        known = self.portal.properties[OBJECTS[kind][0]].values()
        return next(each for each in reversed(known) if each["label"] == label)

    def _split(self, of, values, before):
        """A link is an id, or several with the primary one first."""
        ids = {to: values.pop(key) or [] for key, to in LINKS.items() if key in values}
        if "product" in values:  # which HubSpot has only where a company has added it
            if all(each["label"] != "Product" for each in self.portal.properties[of].values()):
                self.add_field(_KINDS[of], "Product", "text")
            values["Product"] = values.pop("product")
        links = {to: [each] if isinstance(each, str) else list(each) for to, each in ids.items()}
        return links, Translation(self.portal, of).properties(values, before)

    def _set_owner(self, owner_id, values):
        now = iso(self.portal.now())
        new = {"id": owner_id, "type": "PERSON", "createdAt": now, "archived": False}
        owner = self.portal.owners.setdefault(
            owner_id, new | {"userIdIncludingInactive": int(owner_id) + 9000}
        )
        if "name" in values:
            owner["firstName"], _, owner["lastName"] = values["name"].rpartition(" ")
        if "team" in values:
            owner["teams"] = [{"id": "1", "name": values["team"], "primary": True}] if values["team"] else []
        owner["email"] = values.get("email", owner.get("email"))
        owner["archived"], owner["updatedAt"] = not values.get("is_active", not owner["archived"]), now
        return owner_id


def _person(owner):
    return {
        "name": f"{owner.get('firstName', '')} {owner.get('lastName', '')}".strip(),
        "email": owner["email"],
        "team": next((each["name"] for each in owner.get("teams", ())), None),
        "is_active": not owner["archived"],
    }


def _samples(type):
    return {
        "text": [f"Some words {each}" for each in range(97)],
        "choice": ["NORTH", "SOUTH", "EAST", "WEST"],
        "date": [f"2026-03-{each:02}" for each in range(1, 29)],
        "boolean": ["true", "false"],
    }.get(type) or [str(each * 12.5) for each in range(97)]
