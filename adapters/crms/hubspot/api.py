"""HubSpot's requests: their paths, pace and paging, and what each refusal means."""

import re
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import partial
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import httpx2

from adapters.crms.wire import (
    Allowance,
    AllowanceSpent,
    CrmError,
    Denied,
    Rejected,
    SchemaChanged,
    Throttled,
    Unreachable,
    Wire,
)

Json = dict[str, Any]

API_URL = "https://api.hubapi.com"
VERSION = "2026-09"
SEARCHES_A_SECOND = 4  # of the 5 that all of an account's integrations share
_PASSING = (408, 423, 477)  # too slow, locked, and moving between data centres


class MissingScope(Denied):
    def __init__(self, scope: str) -> None:
        super().__init__(
            f"The HubSpot key lacks the scope {scope}. Add it to the key under Development > Keys > "
            "Service keys in HubSpot."
        )
        self.scope = scope


class NotFound(CrmError):
    pass


class Unsupported(CrmError):
    """HubSpot does not take a request to read."""


class Api:
    def __init__(self, wire: Wire, token: str, url: str, clock: Callable[[], datetime]) -> None:
        if not re.fullmatch(r"[!-~]+", token.strip()):
            raise Denied("HUBSPOT_TOKEN is not a key. Copy the Service Key from HubSpot again, whole.")
        if not _is_private(url):
            raise Denied("HUBSPOT_API_URL must begin with https://, or with http:// on loopback. Unset it.")
        self._wire, self._url, self._clock = wire, url.rstrip("/"), clock
        self._headers = {"Authorization": f"Bearer {token.strip()}"}
        self._searches: deque[float] = deque(maxlen=SEARCHES_A_SECOND)
        self.skew = timedelta()  # how far HubSpot's clock is ahead of ours, by its last reply

    def now(self) -> datetime:
        """By HubSpot's clock, which stamps the records."""
        return self._clock() + self.skew

    def get(self, path: str, scope: str, **params: Any) -> Json:
        return self._send("GET", path, f"{scope}.read", safe=True, params=params)

    def post(self, path: str, scope: str, body: Json) -> Json:
        """A read whose question is too long for an address."""
        return self._send("POST", path, f"{scope}.read", safe=True, json=body)

    def write(self, method: str, path: str, scope: str, body: Json | None = None) -> Json:
        return self._send(method, path, f"{scope}.write", safe=method == "DELETE", json=body)

    def search(self, path: str, scope: str, body: Json) -> Json:
        if (
            len(self._searches) == SEARCHES_A_SECOND
            and (wait := self._searches[0] + 1 - time.monotonic()) > 0
        ):
            self._wire.sleep(wait)
        self._searches.append(time.monotonic())
        return self.post(f"{path}/search", scope, body)

    def pages(self, path: str, scope: str, **params: Any) -> Iterator[list[Json]]:
        while True:
            reply = self.get(path, scope, **params)
            yield reply["results"]
            if not (after := next_page(reply)):
                return
            params["after"] = after

    def _send(self, method: str, path: str, scope: str, *, safe: bool, **options: Any) -> Json:
        check = partial(self._check, scope)
        reply = self._wire.request(
            method, self._url + path, check, safe=safe, headers=self._headers, **options
        )
        if reply.status_code == 204:
            return {}
        body = _body(reply)
        if not body.keys() & {"results", "id", "portalId"}:
            raise Unreachable(
                "The answer to a request to HubSpot was not HubSpot's. Check HUBSPOT_API_URL and the proxy."
            )
        return body

    def _check(self, scope: str, reply: httpx2.Response) -> None:
        with suppress(KeyError, ValueError, TypeError):
            skew = parsedate_to_datetime(reply.headers["Date"]) - self._clock()
            self.skew = skew if abs(skew.total_seconds()) > 3 else timedelta()  # the header drops fractions
        with suppress(KeyError, ValueError):  # a search has neither
            limit = int(reply.headers["X-HubSpot-RateLimit-Daily"])
            left = int(reply.headers["X-HubSpot-RateLimit-Daily-Remaining"])
            self._wire.allowance = Allowance(limit, limit - left)
        if not reply.is_success:
            raise _error(reply, scope)


def next_page(reply: Json) -> str | None:
    after: str | None = ((reply.get("paging") or {}).get("next") or {}).get("after")
    return after


def _is_private(url: str) -> bool:
    try:
        parts = urlsplit(url)
        host = parts.hostname or ""
        if parts.scheme == "http":
            return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False
    return parts.scheme == "https" and bool(host)


def _body(reply: httpx2.Response) -> Json:
    try:
        body = reply.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def _error(reply: httpx2.Response, scope: str) -> CrmError:
    status, body = reply.status_code, _body(reply)
    if status == 401:
        cause = "has expired" if body.get("category") == "EXPIRED_AUTHENTICATION" else "is wrong or revoked"
        return Denied(
            f"The HubSpot key {cause}. Copy a current one from Development > Keys > Service keys in HubSpot "
            "into HUBSPOT_TOKEN."
        )
    if status == 429:
        return _limit(reply, body)
    if status >= 500 or status in _PASSING:
        return Unreachable(f"HubSpot failed (HTTP {status}). If that lasts, see status.hubspot.com.")
    if "message" not in body and status != 404:
        return CrmError(f"HubSpot's address answered HTTP {status}. Check HUBSPOT_API_URL and the proxy.")
    if status == 403 and (body.get("category") == "MISSING_SCOPES" or scope.endswith(".read")):
        return MissingScope(scope)  # HubSpot's own list has every scope that would do, which can be dozens
    if status == 404:
        return NotFound("HubSpot has nothing at an address that was asked for. Check HUBSPOT_API_URL.")
    if scope.endswith(".write"):
        return _refusal(body)
    return Unsupported(
        f"HubSpot refused to be read: {body['message']} Run `salescoach connect hubspot` again."
    )


def _limit(reply: httpx2.Response, body: Json) -> CrmError:
    if body.get("policyName") == "DAILY":
        return AllowanceSpent(
            "The HubSpot account has used up today's API calls. They start again at midnight in its time "
            "zone. See which integration spends them under Development > Monitoring in HubSpot."
        )
    asked = reply.headers.get("Retry-After", "")
    usual = 10 if body.get("policyName") == "TEN_SECONDLY_ROLLING" else None
    return Throttled(
        "HubSpot is getting too many requests from this account. Try again in a minute.",
        int(asked) if asked.isdecimal() else usual,
    )


def _refusal(body: Json) -> CrmError:
    """The outer message holds the inner ones again, as JSON."""
    errors = body.get("errors") or []
    words = " ".join(dict.fromkeys(each["message"] for each in errors)) or body["message"]
    if any(each.get("code") == "PROPERTY_DOESNT_EXIST" for each in errors):
        return SchemaChanged(f"HubSpot says: {words} Run `salescoach sync` to read its fields again.")
    contexts = [each.get("context") or {} for each in (*errors, body)]
    blamed = (name for each in contexts for name in each.get("propertyName") or each.get("properties") or ())
    return Rejected(words, tuple(dict.fromkeys(blamed)))
