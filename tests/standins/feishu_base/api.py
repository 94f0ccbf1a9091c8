"""Base's open API, with its documented limits and errors."""

import base64
import json
import re
from collections import defaultdict
from datetime import timedelta
from http.server import BaseHTTPRequestHandler
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit
from uuid import UUID

from tests.standins.feishu_base.shapes import Refusal, cell_json, column_json, computed_json, listed, value_of
from tests.standins.feishu_base.tables import new_id

_APP = r"bitable/v1/apps/(?P<app>\w+)"
_TABLE = rf"{_APP}/tables/(?P<table>\w+)"
_ROUTES = {
    "node": "GET wiki/v2/spaces/get_node",
    "app": f"GET {_APP}",
    "tables": f"GET {_APP}/tables",
    "fields": f"GET {_TABLE}/fields",
    "search": f"POST {_TABLE}/records/search",
    "batch_get": f"POST {_TABLE}/records/batch_get",
    "create": f"POST {_TABLE}/records",
    "update": rf"PUT {_TABLE}/records/(?P<record>\w+)",
    "delete": rf"DELETE {_TABLE}/records/(?P<record>\w+)",
}
_WRITES = {"create", "update", "delete"}
FAULTS = {
    "throttle": Refusal(99991400, "request trigger frequency limit", 429, {"x-ogw-ratelimit-reset": "1"}),
    "error": Refusal(1255040, "Request timed out, please try again later", 504),
    "expired": Refusal(99991663, "Invalid access token for authorization.", 400),
    "denied": Refusal(91403, "Forbidden", 403),
    "spent": Refusal(99991403, "This month's API call quota has been exceeded", 429),
    "too_fast": Refusal(1254290, "TooManyRequest"),
    "not_ready": Refusal(1254607, "Data not ready, please try again later", 400),
    "too_large": Refusal(1254030, "TooLargeResponse"),
}


class Request(NamedTuple):
    name: str
    table: str | None
    query: dict
    body: dict


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def serve(self):
        url, api = urlsplit(self.path), self.server.api
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        route = f"{self.command} {url.path.removeprefix('/open-apis/')}"
        status, headers = 200, {}
        try:
            text = api.answer(route, dict(parse_qsl(url.query)), body, self.headers.get("Authorization", ""))
        except Refusal as refusal:
            status, headers = refusal.status, refusal.headers
            text = json.dumps({"code": refusal.code, "msg": refusal.message})
        if text is None:
            self.close_connection = True
            return
        content = text.encode()
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(content),
            **headers,
        }.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PUT = do_DELETE = serve  # noqa: N815

    def log_message(self, *_):
        pass


class Api:
    def __init__(self, base):
        self.base = base
        self.tokens = {}  # with when each expires
        self.client_tokens = {}
        self.faults = []
        self._writing = set()
        self._calls = defaultdict(list)

    def answer(self, route, query, body, authorization):
        """The reply's text, or None to drop the connection."""
        if route == "POST auth/v3/tenant_access_token/internal":
            return self._sign_in(body)
        matches = ((name, re.fullmatch(pattern, route)) for name, pattern in _ROUTES.items())
        name, found = next((each for each in matches if each[1]), (None, None))
        if not found:
            raise Refusal(404, "404 page not found", 404)
        path = found.groupdict()
        request = Request(name, path.get("table"), query, body)
        with self.base.lock:
            self.base.requests.append(request)
            fault = self._admit(request, authorization, path)
            if name in _WRITES:
                if request.table in self._writing:
                    raise Refusal(1254291, "Write conflict")
                self._writing.add(request.table)
        try:
            self.base.meanwhile(request)
            with self.base.lock:
                data = self._data(request, path.get("record"), is_empty=fault == "empty")
        finally:
            if name in _WRITES:
                self._writing.discard(request.table)
        data = data if isinstance(data, str) else _json(data)
        return None if fault == "lost_reply" else f'{{"code":0,"msg":"success","data":{data}}}'

    def _sign_in(self, body):
        self.base.requests.append(Request("token", None, {}, {}))
        if body.get("app_id") != self.base.app_id:
            raise Refusal(10003, "invalid param")
        if body.get("app_secret") != self.base.app_secret:
            raise Refusal(10014, "app secret invalid")
        self.tokens[token := new_id("t-")] = self.base.clock() + timedelta(hours=2)
        return _json({"code": 0, "msg": "ok", "tenant_access_token": token, "expire": 7200})

    def _admit(self, request, authorization, path):
        base, now, is_write = self.base, self.base.clock(), request.name in _WRITES
        if self.tokens.get(authorization.removeprefix("Bearer "), now) <= now:
            raise FAULTS["expired"]
        fault = self._next_fault(request.name)
        if fault == "expired":
            self.tokens.clear()
        if fault in FAULTS:
            raise FAULTS[fault]
        if base.calls_a_second:
            calls = self._calls[request.name]
            calls[:] = [each for each in calls if now - each < timedelta(seconds=1)]
            if len(calls) >= base.calls_a_second:
                raise FAULTS["throttle"]
            calls.append(now)
        scopes = ["bitable:app"] if is_write else ["bitable:app", "bitable:app:readonly"]
        scopes = ["wiki:node:read", "wiki:wiki:readonly"] if request.name == "node" else scopes
        if base.scopes.isdisjoint(scopes):
            raise Refusal(99991672, f"Access denied. One of the following scopes is required: {scopes}", 400)
        if path.get("app", base.app_token) != base.app_token:
            raise Refusal(91402, "NOTEXIST", 400)
        if base.access is None or (is_write and base.access == "view"):
            raise (
                Refusal(131006, "node permission denied", 400) if request.name == "node" else FAULTS["denied"]
            )
        return fault

    def _next_fault(self, name):
        for index, (fault, on) in enumerate(self.faults):
            is_met = on in ("any", "write" if name in _WRITES else "read")
            if is_met and (fault not in ("empty", "too_large") or name in ("search", "batch_get")):
                return self.faults.pop(index)[0]
        return None

    def _data(self, request, record_id, is_empty):
        base = self.base
        if request.name == "node":
            if request.query.get("token") not in base.wiki:
                raise Refusal(131005, "not found", 400)
            return {"node": {"obj_type": base.wiki[request.query["token"]], "obj_token": base.app_token}}
        if request.name == "app":
            about = {"app_token": base.app_token, "name": "销售管理", "revision": 1, "formula_type": 2}
            return {"app": about | {"is_advanced": base.is_advanced, "time_zone": base.zone_name}}
        if request.name == "tables":
            tables = [
                {"table_id": t.id, "name": t.name, "revision": t.revision} for t in base.tables.values()
            ]
            return _page(request, tables, 100, _json)
        table = next((each for each in base.tables.values() if each.id == request.table), None)
        if not table:
            raise Refusal(1254041, "TableIdNotFound")
        if request.name == "fields":
            return _page(
                request, [column_json(each, not n) for n, each in enumerate(table.columns)], 100, _json
            )
        if request.name == "search":
            return self._search(table, request, is_empty or base.hides_rows)
        if request.name == "batch_get":
            return {"records": []} if is_empty else self._batch_get(table, request.body)
        return self._write(table, request, record_id)

    def _search(self, table, request, is_empty):
        body, by_name = request.body, {column.name: column for column in table.columns}
        names = body.get("field_names") or []
        if len(names) > 200 or not by_name.keys() >= set(names):
            raise Refusal(1254024, "InvalidFieldNames")
        rows = [] if is_empty else table.rows_as_of(self.base.clock() - timedelta(seconds=self.base.lag))
        for condition in (body.get("filter") or {}).get("conditions") or ():
            column = by_name.get(condition["field_name"])
            if not column or column.compute or condition["operator"] not in ("is", "contains"):
                raise Refusal(1254018, "InvalidFilter")
            [wanted] = condition["value"]
            rows = [
                row for row in rows if wanted in listed(self._value(table, column, table.record(row), {}))
            ]
        for order in body.get("sort") or ():
            if order["field_name"] not in by_name or by_name[order["field_name"]].type != "modified":
                raise Refusal(1254016, "InvalidSort")
            rows.sort(key=lambda row: 0 if isinstance(row, int) else row.modified, reverse=order["desc"])
        columns = [by_name[name] for name in names] or table.columns
        return _page(request, rows, 500, self._renderer(table, columns, body.get("automatic_fields")))

    def _batch_get(self, table, body):
        ids = body["record_ids"]
        if not 1 <= len(ids) <= 100:
            raise Refusal(99992402, "field validation failed", 400)
        present = [each for each in ids if each in table.rows]
        shown, hidden = ([], present) if self.base.hides_rows else (present, [])
        render = self._renderer(table, table.columns, body.get("automatic_fields"))
        return {
            "records": [json.loads(render(table.rows[each])) for each in shown],
            "forbidden_record_ids": hidden,
            "absent_record_ids": [each for each in ids if each not in table.rows],
        }

    def _renderer(self, table, columns, has_times):
        back_links = {}
        repeating = [column for column in columns if column.id in self.base.repeating]
        others = [column for column in columns if column.id not in self.base.repeating]
        tails = {}  # of filled rows, whose many custom cells repeat

        def cells(record, chosen):
            values = ((column, self._value(table, column, record, back_links)) for column in chosen)
            return {
                column.name: computed_json(self.base, column, value)
                if column.compute
                else cell_json(self.base, column.type, value)
                for column, value in values
                if value not in (None, []) and value is not False
            }

        def render(row):
            record, tail = table.record(row), ""
            if is_repeat := isinstance(row, int) and repeating:
                if (variant := row % self.base.VARIANTS) not in tails:
                    tails[variant] = "," + _json(cells(record, repeating))[1:-1]
                tail = tails[variant]
            about = {"record_id": record.id}
            if has_times:
                about |= {"created_time": record.created, "last_modified_time": record.modified}
            return (
                _json(about | {"fields": cells(record, others if is_repeat else columns)})[:-2] + tail + "}}"
            )

        return render

    def _value(self, table, column, record, back_links):
        if column.compute:
            return column.compute(table.values(record))
        if column.back_of:
            if column.id not in back_links:
                found = back_links[column.id] = defaultdict(list)
                for other in (row for row in column.table.rows.values() if not isinstance(row, int)):
                    for target in listed(other.cells.get(column.back_of.id)):
                        found[target].append(other.id)
            return back_links[column.id][record.id]
        if column.type in ("created", "modified", "serial"):
            return {"created": record.created, "modified": record.modified, "serial": record.id[3:]}[
                column.type
            ]
        return record.cells.get(column.id)

    def _write(self, table, request, record_id):
        base, now = self.base, self.base.clock()
        if table.is_synced or base.hides_rows:
            raise Refusal(1254302, "Permission denied.", 403)
        if record_id and record_id not in table.rows:
            raise Refusal(1254043, "RecordIdNotFound")
        if request.name == "delete":
            base.delete(table.kind, record_id)
            base.writes.append(base.Write("delete", table.kind, record_id, {}))
            return {"deleted": True, "record_id": record_id}
        if earlier := self._earlier(request):
            return earlier
        by_name, given = {column.name: column for column in table.columns}, request.body["fields"]
        if not by_name.keys() >= given.keys():
            raise Refusal(1254045, "FieldNameNotFound")
        values = {by_name[name].key: value_of(base, by_name[name], cell) for name, cell in given.items()}
        record = table.changed(
            record_id or new_id("rec"), {table.column(k).id: v for k, v in values.items()}, now
        )
        for kind, test, message in base.rules:
            if kind == table.kind and test(table.values(record)):
                raise Refusal(1254001, message)
        base.store(table, record)
        base.writes.append(base.Write(request.name, table.kind, record.id, values))
        reply = {"record": {"record_id": record.id, "id": record.id, "fields": given}}
        if token := request.query.get("client_token"):
            self.client_tokens[token] = now, request.body, reply
        return reply

    def _earlier(self, request):
        """Feishu documents neither how long it keeps a token nor when one conflicts, so both are guesses."""
        if not (token := request.query.get("client_token")):
            return None
        if not re.fullmatch(r"[-0-9a-f]{36}", token) or UUID(token).version != 4:
            raise Refusal(1254037, "Invalid client token", 400)
        at, body, reply = self.client_tokens.get(token, (None, None, None))
        if not at or self.base.clock() - at > timedelta(hours=1):
            return None
        if body != request.body:
            raise Refusal(
                1255006, "Client token conflict, please generate a new client token and try again.", 400
            )
        return reply


def _page(request, items, most, render):
    """Its token is an offset, under which a deletion between two pages skips a row."""
    size = int(request.query.get("page_size", 20))
    if not 0 < size <= most:
        raise Refusal(1254011 if size <= 0 else 99992402, "field validation failed", 400)
    start = int(base64.b64decode(request.query.get("page_token", "MA==")))
    about = {"total": len(items), "has_more": start + size < len(items)}
    if about["has_more"]:
        about["page_token"] = base64.b64encode(str(start + size).encode()).decode()
    if not items:
        return about
    return f'{_json(about)[:-1]},"items":[{",".join(map(render, items[start : start + size]))}]}}'


_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
