"""What stands before the endpoints: the socket, the key, the rate limits and planned faults."""

import json
import threading
import time
from collections import deque
from datetime import UTC
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from tests.standins.hubspot.endpoints import WRITES, Endpoints, Refusal, missing_scope, route

TOKEN = "pat-na1-stand-in"
_LIMITS = {"SECONDLY": (5, 1), "TEN_SECONDLY_ROLLING": (190, 10)}  # so many requests in so many seconds


class Request(NamedTuple):
    method: str
    path: str
    query: dict
    body: dict | None


def _limited(policy):
    return Refusal(
        429, f"You have reached your {policy.lower()} limit.", errorType="RATE_LIMIT", policyName=policy
    )


_FAULTS = {
    "throttle": lambda: _limited("SECONDLY"),
    "spent": lambda: _limited("DAILY"),
    "error": lambda: Refusal(502, "internal error"),
    "expired": lambda: Refusal(
        401, "The token used to make this call has expired.", "EXPIRED_AUTHENTICATION"
    ),
    "denied": lambda: missing_scope("crm.objects.deals.read"),
}


class Server:
    def __init__(self, clock):
        self.clock, self.lock = clock, threading.RLock()
        self.token, self.missing_scopes = TOKEN, set()
        self.daily_limit, self.used = 625_000, 0
        self.paced = True  # whether the limits by the second hold
        self.slept = 0.0  # seconds that count towards those limits, though nobody waited for them
        self.requests, self.statuses = [], []
        self._faults, self._recent = [], {policy: deque() for policy in _LIMITS}

    def __enter__(self):
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.answer, self._http.clock = self._answer, lambda: self.clock()
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def fail(self, fault, times=1, on="any"):
        assert fault in (*_FAULTS, "lost_reply", "empty")
        on = {"lost_reply": "write", "empty": "read"}.get(fault, on) if on == "any" else on
        with self.lock:
            self._faults.append([fault, times, on])

    def recover(self):
        with self.lock:
            self._faults.clear()

    def sleep(self, seconds):
        self.slept += seconds

    def _answer(self, request, authorization):
        """A status, a body and headers, or None to drop the connection."""
        with self.lock:
            self.requests.append(request)
            name, parts = route(request.method, request.path)
            access = "write" if name in WRITES else "read"
            fault = self._next_fault(name, access)
            try:
                self._admit(name, authorization, fault)
                body = getattr(Endpoints(self, request.query, request.body, access), name)(*parts)
                status = {"create": 201, "delete": 204}.get(name) or (207 if "errors" in body else 200)
            except Refusal as refusal:
                status, body = refusal.status, refusal.body
            if fault == "empty" and status < 300:
                status, body = 200, {"results": []} | ({"total": 0} if name == "search" else {})
            self.statuses.append(status)
            left = max(0, self.daily_limit - self.used)
            headers = {
                "X-HubSpot-RateLimit-Daily": self.daily_limit,
                "X-HubSpot-RateLimit-Daily-Remaining": left,
            }
            data = json.dumps(body).encode() if body else b""
            return None if fault == "lost_reply" else (status, data, {} if name == "search" else headers)

    def _next_fault(self, name, access):
        for each in self._faults:
            has_rows = name in ("owners", "list", "search", "batch")
            if each[1] > 0 and each[2] in ("any", access) and (each[0] != "empty" or has_rows):
                each[1] -= 1
                return each[0]
        return None

    def _admit(self, name, authorization, fault):
        if authorization != f"Bearer {self.token}":
            raise Refusal(401, "Authentication credentials not found.", "INVALID_AUTHENTICATION")
        if fault in _FAULTS:
            raise _FAULTS[fault]()
        if not name:
            raise Refusal(404, "resource not found")
        if self.used >= self.daily_limit:
            raise _limited("DAILY")
        policy = "SECONDLY" if name == "search" else "TEN_SECONDLY_ROLLING"
        (most, seconds), recent, now = _LIMITS[policy], self._recent[policy], time.monotonic() + self.slept
        while recent and recent[0] <= now - seconds:
            recent.popleft()
        if self.paced and len(recent) >= most:
            raise _limited(policy)
        recent.append(now)
        self.used += 1


class _Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def _serve(self):
        address, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(
            self.command, address.path, dict(parse_qsl(address.query)), json.loads(body or "null")
        )
        is_long = len(self.path) > 16_000
        answer = (414, b"", {}) if is_long else self.server.answer(request, self.headers.get("Authorization"))
        if answer is None:
            self.close_connection = True
            return
        status, data, headers = answer
        self.send_response(status)
        for name, value in {
            **headers,
            "Content-Type": "application/json",
            "Content-Length": len(data),
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PATCH = do_DELETE = _serve  # noqa: N815

    def date_time_string(self, timestamp=None):
        return format_datetime(self.server.clock().astimezone(UTC), usegmt=True)

    def log_message(self, *_):
        pass
