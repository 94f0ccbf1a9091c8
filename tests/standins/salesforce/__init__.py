"""A Salesforce org on loopback, written from its documents and from recorded replies. No real one was met."""

import re
import threading
from datetime import UTC, datetime, timedelta
from functools import partial
from http.server import ThreadingHTTPServer
from typing import NamedTuple

from adapters.crms.salesforce import Salesforce
from adapters.crms.wire import Wire
from agent.core.http import Client
from tests.standins.salesforce.api import CLIENT_ID, CLIENT_SECRET, FAULTS, Api, Handler
from tests.standins.salesforce.meanings import SOBJECTS, entered, kinds_of, seen
from tests.standins.salesforce.objects import STAGES, described
from tests.standins.salesforce.org import SNAPSHOT, Filler, Org, Refusal, stamp

TYPES = {
    "text": "string",
    "choice": "picklist",
    "number": "double",
    "money": "currency",
    "moment": "datetime",
}
CONVERSATIONS = {"note": "Note", "video": "Event", "visit": "Event", "meeting": "Event"}  # or a logged task


class Write(NamedTuple):
    action: str  # create, update or delete
    kind: str
    id: str
    values: dict


class SalesforceStandIn:
    """`org` and `api` reach what only Salesforce has. A field's type may also be one of Salesforce's own."""

    def __init__(self, clock=None):
        self.clock = clock or partial(datetime.now, UTC)
        self.org, self.writes, self._rules = Org(self.clock), [], []
        self.api = Api(self.org, self._note_write)
        self.api.check, self.requests = self._check_rules, self.api.requests
        self._lock = threading.RLock()

    def __enter__(self):
        self._server, self._client = ThreadingHTTPServer(("127.0.0.1", 0), Handler), Client()
        self._server.api, self._server.lock = self.api, self._lock
        self.url = self.api.instance_url = f"http://127.0.0.1:{self._server.server_port}"
        self.env = {
            "SALESFORCE_URL": self.url,
            "SALESFORCE_CLIENT_ID": CLIENT_ID,
            "SALESFORCE_CLIENT_SECRET": CLIENT_SECRET,
        }
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._client.close()
        self._server.shutdown()
        self._server.server_close()

    @property
    def lag(self):
        """It holds for what is saved from now on."""
        return self.org.lag

    @lag.setter
    def lag(self, seconds):
        self.org.lag = seconds

    def connector(self, sleep=lambda seconds: None, clock=None):
        send = partial(self._client.fetch, seconds=60, max_bytes=32 << 20)
        return Salesforce(Wire(send, sleep), *self.env.values(), clock=clock or self.clock)

    def add(self, kind, /, sobject=None, **values):
        """`sobject="Lead"` makes a customer a lead."""
        name = sobject or CONVERSATIONS.get(values.get("channel")) or SOBJECTS[kind][0]
        usual = {
            "User": {"IsActive": True, "UserType": "Standard"},
            "Lead": {"LastName": "Unknown"},
            "Opportunity": {"StageName": STAGES[0][0], "CloseDate": str(self.clock().date() + timedelta(30))},
            "Task": {"TaskSubtype": "Call", "Status": "Completed"} if kind == "conversations" else {},
            "Event": {"StartDateTime": stamp(self.clock()), "DurationInMinutes": 30},
        }
        with self._lock:
            return self.org.save(name, usual.get(name, {}) | entered(kind, self.org.tables[name], values))

    def edit(self, kind, record_id, /, **values):
        with self._lock:
            table = self.org.table_of(record_id)
            self.org.save(table.name, entered(kind, table, values), record_id)

    def delete(self, kind, record_id):
        """A user can only be deactivated."""
        with self._lock:
            self.edit(kind, record_id, is_active=False) if kind == "people" else self.org.delete(record_id)

    def merge(self, kind, loser, winner):
        assert kind in ("customers", "contacts"), "Salesforce merges only accounts, contacts and leads"
        with self._lock:
            self.org.delete(loser, winner)
            self.edit(kind, winner)

    def convert(self, lead):
        """Gives the ids of the new account and the new contact."""
        with self._lock:
            row = self.org.row(lead)
            account = self.org.save("Account", {"Name": row["Company"], "OwnerId": row["OwnerId"]})
            person = {name: row.get(name) for name in ("FirstName", "LastName", "Email", "Phone", "Title")}
            contact = self.org.save("Contact", person | {"AccountId": account})
            became = {"IsConverted": True, "ConvertedAccountId": account, "ConvertedContactId": contact}
            self.org.save("Lead", became, lead)
            for name, link in (("Task", "WhoId"), ("Event", "WhoId"), ("Note", "ParentId")):
                for row in self.org.tables[name].live():
                    if row.get(link) == lead:
                        self.org.save(name, {link: contact if link == "WhoId" else account}, row["Id"])
            return account, contact

    def records(self, kind):
        with self._lock:
            tables = [self.org.tables[name] for name in SOBJECTS[kind]]
            rows = ((table, row.copy()) for table in tables for row in table.live())
            return {
                row["Id"]: seen(self.org, kind, table, row)
                for table, row in rows
                if kind in kinds_of(self.org, table.name, row)
            }

    def add_field(self, kind, label, type, choices=(), **described_as):
        table = self._table(kind)
        name = "_".join(re.findall("[A-Za-z0-9]+", label)) or "Field"
        name = f"{name}{len(table.fields) if f'{name}__c' in table.fields else ''}__c"
        table.fields[name] = described(name, TYPES.get(type, type), label, choices, **described_as)
        for row in table.rows.values() if type == "boolean" else ():
            getattr(row, "shared", row)[name] = False

    def rename_field(self, kind, label, new, api_name=None):
        table, field = self._table(kind), self._field(kind, label)
        if api_name:
            for row in table.rows.values():
                row[api_name] = row.pop(field["name"], None)
            table.fields[api_name] = table.fields.pop(field["name"])
        field |= {"label": new, "name": api_name or field["name"]}

    def retype_field(self, kind, label, type):
        """Values that do not fit are lost, and no stamp changes."""
        table, name = self._table(kind), self._field(kind, label)["name"]
        table.fields[name] = described(name, TYPES.get(type, type), label)
        for row in table.rows.values():
            old = row.get(name)
            is_number = re.fullmatch(r"-?\d+(\.\d+)?", str(old))
            if type in ("number", "money", "percent"):
                row[name] = float(old) if is_number else None
            elif type in ("text", "choice"):
                row[name] = None if old is None else str(old).removesuffix(".0")
            else:
                row[name] = False if type == "boolean" else None

    def remove_field(self, kind, label):
        table, name = self._table(kind), self._field(kind, label)["name"]
        del table.fields[name]
        for row in table.rows.values():
            row.pop(name, None)

    def hide(self, sobject, *fields):
        """From the run-as user: these fields, or with none the whole object."""
        self.org.tables[sobject].hidden.update(fields)
        self.org.tables[sobject].is_hidden = not fields

    def use_currencies(self, corporate, **per_unit):
        """`EUR=0.8` says that one unit of the corporate currency buys 0.8 euros."""
        self.org.currency, self.org.tables["CurrencyType"].is_hidden = corporate, False
        for code, rate in {corporate: 1.0, **per_unit}.items():
            self.org.save(
                "CurrencyType", {"IsoCode": code, "ConversionRate": rate, "IsCorporate": code == corporate}
            )
        choices = {code: f"{code} - Its Name" for code in (corporate, *per_unit)}
        for name in ("Account", "Contact", "Lead", "Opportunity", "Task", "Event"):
            self.org.tables[name].fields["CurrencyIsoCode"] = described(
                "CurrencyIsoCode", "picklist", None, choices
            )

    def rule(self, kind, test, message):
        self._rules.append((kind, test, message))

    def fail(self, fault, times=1, on="any"):
        assert fault in (*FAULTS, "lost_reply", "empty")
        self.api.faults += [(fault, on)] * times

    def fill(self, deals, custom_fields):
        """A day old, with twenty reps, up to 500 accounts, and one row of history a deal."""
        kinds = ("text", "number", "choice", "money", "date", "boolean")
        for number in range(custom_fields):
            kind = kinds[number % len(kinds)]
            self.add_field("opportunities", f"Custom {number}", kind, ("North", "South") * (kind == "choice"))
        boss = self.add("people", name="Head of Sales", email="head@example.com")
        reps = [
            self.add("people", name=f"Rep {n}", email=f"rep{n}@example.com", manager_id=boss)
            for n in range(20)
        ]
        table, history = self.org.tables["Opportunity"], self.org.tables["OpportunityHistory"]
        then, patterns = stamp(self.clock() - timedelta(days=1)), []
        stamps = dict.fromkeys(("CreatedDate", "LastModifiedDate", "SystemModstamp"), then) | {
            "IsDeleted": False
        }
        for n in range(min(deals, 500)):
            (stage, probability, category), day = (
                STAGES[n % 5],
                str(self.clock().date() + timedelta(n % 90 - 45)),
            )
            account = self.add("customers", name=f"Account {n}", owner_id=reps[n % 20])
            self.org.tables["Account"].rows[account] |= stamps
            deal = {
                "AccountId": account,
                "OwnerId": reps[n % 20],
                "StageName": stage,
                "Probability": probability,
            }
            deal |= {"Amount": 1000.0 + 37 * n, "CloseDate": day, "ForecastCategoryName": category}
            deal |= {"IsClosed": n % 5 > 2, "IsWon": n % 5 == 3, "CurrencyIsoCode": self.org.currency}
            samples = (f"Some words {n}", n * 1.5, ("North", "South")[n % 2], n * 100.0, day, n % 3 == 0)
            deal |= {f"Custom_{number}__c": samples[number % 6] for number in range(custom_fields)}
            snapshot = {name: deal[name] for name in SNAPSHOT}
            patterns.append((deal | stamps | {"own": "Name"}, snapshot | stamps | {"own": "OpportunityId"}))
        for n in range(deals):
            (deal, snapshot), deal_id, past_id = patterns[n % len(patterns)], table.new_id(), history.new_id()
            table.rows[deal_id] = Filler(deal_id, f"Deal {n}", deal)
            history.rows[past_id] = Filler(past_id, deal_id, snapshot)

    def _table(self, kind):
        return self.org.tables[SOBJECTS[kind][0]]

    def _field(self, kind, label):
        return next(each for each in self._table(kind).fields.values() if each["label"] == label)

    def _check_rules(self, name, row):
        for kind, test, message in self._rules:
            if kind in kinds_of(self.org, name, row) and test(
                seen(self.org, kind, self.org.tables[name], row)
            ):
                raise Refusal(400, "FIELD_CUSTOM_VALIDATION_EXCEPTION", message, [])

    def _note_write(self, action, name, record_id, given):
        row = self.org.row(record_id)
        kind = kinds_of(self.org, name, row)[0]
        self.writes.append(
            Write(action, kind, record_id, seen(self.org, kind, self.org.tables[name], row, given))
        )
