"""Signed-in requests to one org."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import httpx2

from adapters.crms.salesforce.errors import SessionEnded, body_of, check, check_sign_in
from adapters.crms.wire import Allowance, Denied, Unreachable, Wire

API = "/services/data/v68.0"
LATE = timedelta(minutes=10)  # a row is stamped before its transaction commits, which may run this long

Record = dict[str, Any]


class Session:
    def __init__(
        self, wire: Wire, url: str, client_id: str, client_secret: str, clock: Callable[[], datetime]
    ) -> None:
        self.wire, self.clock = wire, clock
        self._url = self._instance = url
        self._form = {
            "grant_type": "client_credentials",
            "client_id": client_id,
            "client_secret": client_secret,
        }
        self._token: str | None = None
        self._user_id: str | None = None
        self.answered_at = clock()  # the last reply, by Salesforce's clock
        self.ahead = timedelta()  # of its clock over ours, and never more than the truth

    def user_id(self) -> str | None:
        """Of the run-as user."""
        if not self._token:
            self._sign_in()
        return self._user_id

    def get(self, path: str, **options: Any) -> Record:
        return _object_in(self.request("GET", API + path, **options))

    def pages(self, query: str, *, deleted: bool = False, size: int = 2000) -> Iterator[list[Record]]:
        """At least one. With `deleted`, also what is archived or in the recycle bin."""
        headers = {"Sforce-Query-Options": f"batchSize={size}"}
        page = self.get("/queryAll" if deleted else "/query", params={"q": query}, headers=headers)
        while True:
            following = None if page.get("done") else str(page.get("nextRecordsUrl"))
            if "records" not in page or (following and not following.startswith("/services/data/")):
                raise _garbled()
            yield page.pop("records")
            if not following:
                return
            page = _object_in(self.request("GET", following, headers=headers))

    def query(self, query: str, *, deleted: bool = False) -> list[Record]:
        return [record for page in self.pages(query, deleted=deleted) for record in page]

    def request(
        self, method: str, path: str, headers: dict[str, str] | None = None, **options: Any
    ) -> httpx2.Response:
        def send() -> httpx2.Response:
            signed = {"Authorization": f"Bearer {self._token}", **(headers or {})}
            safe = method in ("GET", "DELETE")
            return self.wire.request(
                method, self._instance + path, self._check, safe=safe, headers=signed, **options
            )

        if not self._token:
            self._sign_in()
        with suppress(SessionEnded):
            return send()
        self._sign_in()
        return send()

    def _sign_in(self) -> None:
        self._token = None
        origin = _origin(self._url, "SALESFORCE_URL")
        # The address in a browser's bar, which has no API.
        origin = re.sub(r"\.(lightning\.force|my\.salesforce-setup)\.com$", ".my.salesforce.com", origin)
        address = f"{origin}/services/oauth2/token"
        response = self.wire.request("POST", address, check_sign_in, safe=True, data=self._form)
        self._set_clock(response)
        granted = _object_in(response)
        if not granted.get("access_token"):
            raise _garbled()
        instance = str(granted.get("instance_url") or origin)
        self._instance = _origin(instance, "The address that Salesforce gave", origin.startswith("http:"))
        user = re.search(r"/(005\w{12,15})$", str(granted.get("id")))
        self._token, self._user_id = granted["access_token"], user[1] if user else None

    def _check(self, response: httpx2.Response) -> None:
        self._set_clock(response)
        if usage := re.search(
            r"(?<![\w-])api-usage=(\d+)/(\d+)", response.headers.get("Sforce-Limit-Info", "")
        ):
            self.wire.allowance = Allowance(limit=int(usage[2]), used=int(usage[1]))
        check(response)

    def _set_clock(self, response: httpx2.Response) -> None:
        try:
            self.answered_at = parsedate_to_datetime(response.headers.get("Date", "")).replace(tzinfo=UTC)
        except ValueError:
            self.answered_at = self.clock()
        self.ahead = self.answered_at - self.clock()


def literal(moment: datetime) -> str:
    """As SOQL and JSON take a time."""
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _origin(url: str, named: str, may_be_local: bool = True) -> str:
    with suppress(ValueError, httpx2.InvalidURL):
        parts = urlsplit(url.strip() if "://" in url else f"https://{url.strip()}")
        host, origin = parts.hostname, f"{parts.scheme}://{parts.netloc}"
        is_plain = host and not parts.username and parts.port != 0 and httpx2.URL(origin).host
        if is_plain and parts.scheme == "https":
            return origin
        if (
            is_plain
            and parts.scheme == "http"
            and may_be_local
            and (host == "localhost" or ip_address(host or "").is_loopback)
        ):
            return origin
    raise Denied(
        f"{named} is not an https:// address. Set SALESFORCE_URL to the one in Setup > My Domain, "
        "such as https://acme.my.salesforce.com."
    )


def _object_in(response: httpx2.Response) -> Record:
    if not isinstance(body := body_of(response), dict):
        raise _garbled()
    return body


def _garbled() -> Unreachable:
    return Unreachable("The answer was not one of Salesforce's. Check SALESFORCE_URL, and any proxy between.")
