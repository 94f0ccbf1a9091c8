"""The REST API over an org: sign-in, limits, paging, and the checks of a write."""

import json
import re
import secrets
from datetime import UTC, date, datetime, timedelta
from email.utils import format_datetime, parsedate_to_datetime
from http.server import BaseHTTPRequestHandler
from itertools import count
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from tests.standins.salesforce.org import Refusal, stamp
from tests.standins.salesforce.soql import Parser

CLIENT_ID, CLIENT_SECRET = "3MVG9-consumer-key", "consumer-secret-0F3A"
NOT_FOUND = (404, "NOT_FOUND", "The requested resource does not exist")
EXPIRED = (401, "INVALID_SESSION_ID", "Session expired or invalid")
SPENT = (403, "REQUEST_LIMIT_EXCEEDED", "TotalRequests Limit exceeded.")
FAULTS = {
    "throttle": (403, "REQUEST_LIMIT_EXCEEDED", "ConcurrentPerOrgLongTxn Limit exceeded."),
    "error": (503, "SERVER_UNAVAILABLE", "Server temporarily unavailable"),
    "denied": (403, "API_CURRENTLY_DISABLED", "API is disabled for this User"),
    "expired": EXPIRED,
    "spent": SPENT,
}
NUMBERS = ("double", "currency", "percent")


class Request(NamedTuple):
    method: str
    path: str
    query: str | None


class Api:
    def __init__(self, org, on_write):
        self.org, self.on_write = org, on_write
        self.requests, self.faults, self.tokens, self.locators = [], [], set(), {}
        self.instance_url, self.has_run_as_user = None, True
        self.limit, self.used, self.page_size = 100_000, 0, 2000
        self.check = lambda name, row: None  # the org's validation rules
        self.assignee = None  # to whom an assignment rule hands every lead
        self._numbers = count(1)

    def answer(self, method, target, headers, body):
        """A status and a body. With no status, the connection is dropped."""
        address = urlsplit(target)
        query = dict(parse_qsl(address.query)).get("q")
        self.requests.append(Request(method, address.path, query))
        if len(target) + len(str(headers)) > 16_384:
            return 414 if len(target) > 16_384 else 431, "<h1>Bad Message</h1>"
        if (method, address.path) == ("POST", "/services/oauth2/token"):
            return self._sign_in(dict(parse_qsl(body.decode())))
        fault = self._fault(method, query)
        try:
            if fault == "expired":
                self.tokens.clear()
            if headers.get("Authorization", "").removeprefix("Bearer ") not in self.tokens:
                raise Refusal(*EXPIRED)
            if fault in FAULTS or self.used >= self.limit:
                raise Refusal(*FAULTS.get(fault, SPENT))
            self.used += 1
            if fault == "empty":
                return 200, {"totalSize": 0, "done": True, "records": []}
            reply = self._route(method, address.path, query, headers, body)
        except Refusal as refusal:
            reply = refusal.status, refusal.body
        return (None, None) if fault == "lost_reply" else reply

    def _fault(self, method, query):
        for position, (fault, on) in enumerate(self.faults):
            on = "write" if (fault, on) == ("lost_reply", "any") else on
            if on in ("any", "read" if method == "GET" else "write") and (query or fault != "empty"):
                return self.faults.pop(position)[0]
        return None

    def _sign_in(self, form):
        for is_wrong, error, words in (
            (
                form.get("grant_type") != "client_credentials",
                "unsupported_grant_type",
                "grant type not supported",
            ),
            (form.get("client_id") != CLIENT_ID, "invalid_client_id", "client identifier invalid"),
            (form.get("client_secret") != CLIENT_SECRET, "invalid_client", "invalid client credentials"),
            (not self.has_run_as_user, "invalid_grant", "no client credentials user enabled"),
        ):
            if is_wrong:
                return 400, {"error": error, "error_description": words}
        self.tokens.add(token := f"00Dak!{secrets.token_hex(48)}")
        identity = f"{self.instance_url}/id/00Dak0000000001EAA/{self.org.run_as}"
        return 200, {
            "access_token": token,
            "instance_url": self.instance_url,
            "id": identity,
            "token_type": "Bearer",
        }

    def _route(self, method, path, query, headers, body):
        if not (found := re.fullmatch(r"(/services/data/v\d\d\.0)/(.+?)/?", path)):
            raise Refusal(*NOT_FOUND)
        root, size = found[1], int(headers.get("Sforce-Query-Options", "=2000").partition("=")[2])
        match method, found[2].split("/"):
            case "GET", ["query" | "queryAll" as how]:
                return self._page(root, self._run(query or "", how == "queryAll"), 0, size)
            case "GET", ["query" | "queryAll", locator]:
                name, _, start = locator.partition("-")
                return self._page(root, name, int(start), size)
            case "GET", ["connect", "organization"]:
                return 200, {"features": {"defaultCurrencyIsoCode": self.org.currency}}
            case _, ["sobjects", name, *rest] if self.org.readable(name):
                return self._sobject(method, root, self.org.tables[name], rest, headers, body)
        raise Refusal(*NOT_FOUND)

    def _sobject(self, method, root, table, rest, headers, body):
        match method, rest:
            case "GET", ["describe"]:
                plural = re.sub("y$", "ie", table.name) + "s"
                about = {
                    "name": table.name,
                    "label": table.name,
                    "labelPlural": plural,
                    "keyPrefix": table.prefix,
                }
                return 200, about | {
                    "queryable": True,
                    "createable": table.is_writable,
                    "updateable": table.is_writable,
                    "recordTypeInfos": table.record_types,
                    "fields": [*table.visible().values()],
                }
            case "POST", []:
                return 201, {"id": self._write(table, None, headers, body), "success": True, "errors": []}
            case "GET", [record_id] if record_id in table.rows and not table.rows[record_id].get("IsDeleted"):
                return 200, _shown(root, table, table.rows[record_id], table.visible())
            case "PATCH" | "DELETE", [record_id] if record_id in table.rows:
                if table.rows[record_id].get("IsDeleted"):
                    raise Refusal(404, "ENTITY_IS_DELETED", "entity is deleted", [])
                if method == "PATCH":
                    _check_condition(table.rows[record_id], headers.get("If-Unmodified-Since"))
                    self._write(table, record_id, headers, body)
                else:
                    self.org.delete(record_id)
                    self.on_write("delete", table.name, record_id, {})
                return 204, None
        raise Refusal(*NOT_FOUND)

    def _run(self, text, with_deleted):
        query = Parser(self.org, text).query()
        query.table.empty_the_bin(self.org.clock() - timedelta(days=15))
        rows = [row for row in query.table.queried(self.org.clock()) if query.test(row)]
        rows = [row for row in rows if with_deleted or not (row.get("IsDeleted") or row.get("IsArchived"))]
        rows.reverse()  # with no ORDER BY, none is promised
        for name in reversed(query.order):
            rows.sort(key=lambda row: (row.get(name) is not None, row.get(name)))
        self.locators[locator := f"01gak{next(self._numbers):013}"] = query, rows[: query.limit]
        for old in list(self.locators)[:-10]:
            del self.locators[old]
        return locator

    def _page(self, root, locator, start, size):
        if locator not in self.locators:
            raise Refusal(400, "INVALID_QUERY_LOCATOR", "invalid query locator")
        (query, rows), end = self.locators[locator], start + min(max(size, 200), self.page_size)
        page = {"totalSize": len(rows), "done": end >= len(rows)}
        if not page["done"]:
            page["nextRecordsUrl"] = f"{root}/query/{locator}-{end}"
        elif not start:
            del self.locators[locator]
        return 200, page | {
            "records": [_shown(root, query.table, row, query.columns) for row in rows[start:end]]
        }

    def _write(self, table, record_id, headers, body):
        if not table.is_writable:
            words = "insufficient access rights on object id"
            raise Refusal(400, "INSUFFICIENT_ACCESS_OR_READONLY", words, [])
        given = json.loads(body)
        values = {name: self._value(table, name, value, record_id) for name, value in given.items()}
        if table.name == "Lead" and self.assignee and headers.get("Sforce-Auto-Assign") != "FALSE":
            values["OwnerId"] = self.assignee

        def check(row):
            lacking = [
                name for name, each in table.fields.items() if not each["nillable"] and row.get(name) is None
            ]
            if lacking := [name for name in lacking if table.fields[name]["type"] != "boolean"]:
                words = f"Required fields are missing: [{', '.join(lacking)}]"
                raise Refusal(400, "REQUIRED_FIELD_MISSING", words, lacking)
            self.check(table.name, row)

        saved = self.org.save(table.name, values, record_id, self.org.run_as, check)
        self.on_write("update" if record_id else "create", table.name, saved, values)
        return saved

    def _value(self, table, name, value, record_id):
        if not (field := table.visible().get(name)):
            raise Refusal(400, "INVALID_FIELD", f"No such column '{name}' on sobject of type {table.name}")
        if not field["updateable" if record_id else "createable"]:
            words = (
                f"Unable to create/update fields: {name}. Please check the security settings of this field."
            )
            raise Refusal(400, "INVALID_FIELD_FOR_INSERT_UPDATE", words, [name])
        if value in (None, ""):
            return None
        value = _typed(field, value)
        if field["length"] and len(value) > field["length"]:
            words = f"{field['label']}: data value too large: {value} (max length={field['length']})"
            raise Refusal(400, "STRING_TOO_LONG", words, [name])
        if field["restrictedPicklist"] and set(value.split(";")) - {
            each["value"] for each in field["picklistValues"]
        }:
            words = f"{field['label']}: bad value for restricted picklist field: {value}"
            raise Refusal(400, "INVALID_OR_NULL_FOR_RESTRICTED_PICKLIST", words, [name])
        if field["referenceTo"]:
            target = self.org.table_of(value)
            if not target or target.name not in field["referenceTo"]:
                raise Refusal(
                    400, "MALFORMED_ID", f"{field['label']}: id value of incorrect type: {value}", [name]
                )
            if target.rows[value].get("IsDeleted"):
                raise Refusal(404, "ENTITY_IS_DELETED", "entity is deleted", [])
        return value


def _typed(field, value):
    kind = field["type"]
    try:
        if kind in NUMBERS and not isinstance(value, bool):
            return round(float(value), 2)
        if kind in ("date", "datetime"):
            return (
                date.fromisoformat(value).isoformat()
                if kind == "date"
                else stamp(datetime.fromisoformat(value))
            )
        if type(value) is {"int": int, "boolean": bool}.get(kind, str):
            return (value.lower() if kind == "email" else value).strip() if isinstance(value, str) else value
    except (TypeError, ValueError):
        pass
    raise Refusal(400, "JSON_PARSER_ERROR", f"Cannot deserialize instance of {kind} from value {value}")


def _check_condition(row, since):
    try:
        is_modified = since and row.get("LastModifiedDate") > stamp(parsedate_to_datetime(since))
    except ValueError:
        raise Refusal(400, "INVALID_HEADER", "Invalid date in If-Unmodified-Since") from None
    if is_modified:
        raise Refusal(412, "PRECONDITION_FAILED", "The record has been modified since that time")


def _shown(root, table, row, columns):
    row = row.copy()
    attributes = {"type": table.name, "url": f"{root}/sobjects/{table.name}/{row['Id']}"}
    return {"attributes": attributes, **dict(zip(columns, map(row.get, columns), strict=True))}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def serve(self):
        api, body = self.server.api, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with self.server.lock:
            status, reply = api.answer(self.command, self.path, self.headers, body)
            content = (
                b"" if reply is None else (reply if isinstance(reply, str) else json.dumps(reply)).encode()
            )
        if status is None:
            self.close_connection = True
            return
        self.send_response(status)
        self.send_header("Content-Type", "application/json;charset=UTF-8")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Sforce-Limit-Info", f"api-usage={api.used}/{api.limit}")
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PATCH = do_DELETE = serve  # noqa: N815

    def date_time_string(self, timestamp=None):
        return format_datetime(self.server.api.org.clock().astimezone(UTC), usegmt=True)

    def log_message(self, *_):
        pass
