"""Calls to one Base. Its link gives only its token: every request goes to the open API's own address."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from ipaddress import ip_address
from typing import Any, NamedTuple
from urllib.parse import parse_qs, quote, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import httpx2

from adapters.crms.feishu_base import refusals
from adapters.crms.feishu_base.refusals import COPY_THE_LINK, TokenRefused, TooLarge
from adapters.crms.wire import Denied, Wire

Json = dict[str, Any]

PAGE_ROWS = 500
BATCH_ROWS = 100
_TOKEN_MARGIN = timedelta(minutes=10)
_PATH = re.compile(r"/(base|wiki)/([A-Za-z0-9]{10,100})/?")


class Link(NamedTuple):
    token: str
    is_wiki: bool
    table: str | None


class Settings(NamedTuple):
    zone: ZoneInfo
    has_advanced_permissions: bool


def read_link(text: str) -> Link:
    try:
        parts = urlsplit(text.strip())
    except ValueError:
        parts = urlsplit("")
    found = _PATH.fullmatch(parts.path[parts.path.find("/") :])  # it may have been copied without https://
    if not found:
        raise Denied(
            "FEISHU_BASE_URL is not the address of a Base, which looks like https://acme.feishu.cn/base/… or "
            f"…/wiki/…. A shared view or form will not do. {COPY_THE_LINK}"
        )
    return Link(found[2], found[1] == "wiki", parse_qs(parts.query).get("table", [None])[0])


class Api:
    def __init__(
        self, wire: Wire, link: Link, app_id: str, app_secret: str, url: str, clock: Callable[[], datetime]
    ) -> None:
        if urlsplit(url).scheme != "https" and not _is_loopback(urlsplit(url).hostname):
            raise Denied("FEISHU_DOMAIN would send the app's secret unencrypted. Set it to feishu or lark.")
        self._wire, self._link, self._clock = wire, link, clock
        self._url = f"{url.rstrip('/')}/open-apis"
        self._credentials = {"app_id": app_id, "app_secret": app_secret}
        self._token: tuple[str, datetime] | None = None
        self._settings: Settings | None = None

    def settings(self, *, afresh: bool = False) -> Settings:
        if afresh or self._settings is None:
            about = self._call("open the Base", "GET", self._base)["app"]
            try:
                zone = ZoneInfo(about.get("time_zone") or "")
            except (ZoneInfoNotFoundError, ValueError):  # Feishu's own example is Asia/Beijing
                zone = ZoneInfo("Asia/Shanghai")
            self._settings = Settings(zone, bool(about.get("is_advanced")))
        return self._settings

    def tables(self) -> list[Json]:
        return self._listed("list the Base's tables", f"{self._base}/tables")

    def columns(self, table: str) -> list[Json]:
        return self._listed("list a table's columns", f"{self._base}/tables/{table}/fields")

    def search(self, table: str, query: Json, first_rows: int = PAGE_ROWS) -> Iterator[Json]:
        """Pages, each with `items` and the `total` of all."""
        path, body = f"{self._records(table)}/search", {"automatic_fields": True, **query}
        paging: Json = {"page_size": first_rows}
        most = PAGE_ROWS
        while True:
            try:
                page = self._call("read a table", "POST", path, params=paging, json=body)
            except TooLarge:
                if paging["page_size"] == 1:
                    raise
                most = paging["page_size"] = paging["page_size"] // 2
                continue
            token = page.get("has_more") and page["page_token"]
            yield {
                "items": [_whole(each) for each in page.get("items") or ()],
                "total": page.get("total") or 0,
            }
            if not token:
                return
            paging = {"page_size": most, "page_token": token}

    def records(self, table: str, ids: Sequence[str]) -> Json:
        """`records`, and perhaps `absent_record_ids` and `forbidden_record_ids`."""
        body = {"record_ids": ids, "automatic_fields": True}
        found = self._call("read a record", "POST", f"{self._records(table)}/batch_get", json=body)
        return found | {"records": [_whole(each) for each in found.get("records") or ()]}

    def update(self, table: str, record: str, cells: Json) -> None:
        path = f"{self._records(table)}/{quote(record, safe='')}"
        self._call("change a record", "PUT", path, is_write=True, json={"fields": cells})

    def create(self, table: str, cells: Json, client_token: str) -> str:
        options: Json = {"params": {"client_token": client_token}, "json": {"fields": cells}}
        made = self._call("add a record", "POST", self._records(table), is_write=True, **options)
        return str(made["record"]["record_id"])

    def delete(self, table: str, record: str) -> None:
        path = f"{self._records(table)}/{quote(record, safe='')}"
        self._call("delete a record", "DELETE", path, is_write=True)

    @cached_property
    def _base(self) -> str:
        token = self._link.token
        if self._link.is_wiki:
            path, scope = "wiki/v2/spaces/get_node", "wiki:node:read"
            node = self._call("open the wiki page", "GET", path, scope, params={"token": token})["node"]
            if node["obj_type"] != "bitable":
                raise Denied(f"The wiki page in FEISHU_BASE_URL is a {node['obj_type']}. {COPY_THE_LINK}")
            token = node["obj_token"]
        return f"bitable/v1/apps/{token}"

    def _records(self, table: str) -> str:
        return f"{self._base}/tables/{table}/records"

    def _listed(self, doing: str, path: str) -> list[Json]:
        items: list[Json] = []
        paging: Json = {"page_size": 100}
        while True:
            page = self._call(doing, "GET", path, params=paging)
            items += page.get("items") or []
            if not page.get("has_more"):
                return items
            paging = {**paging, "page_token": page["page_token"]}

    def _call(
        self,
        doing: str,  # completes "Feishu refused to …"
        method: str,
        path: str,
        scope: str = "bitable:app",
        is_write: bool = False,
        **options: Any,
    ) -> Json:
        def attempt() -> Json:
            headers = {"Authorization": f"Bearer {self._signed_in()}"}
            # A write that is sent again blindly could overwrite what somebody did in between.
            is_safe = not is_write or method == "DELETE"
            answer = self._request(doing, method, path, is_safe, headers=headers, **options)
            if code := answer["code"]:
                raise refusals.refusal(code, str(answer.get("msg", "")), doing, scope, is_write=is_write)
            return answer.get("data") or {}

        try:
            return attempt()
        except TokenRefused:
            self._token = None
            return attempt()

    def _signed_in(self) -> str:
        now, token = self._clock(), self._token
        if token is None or now >= token[1]:
            path = "auth/v3/tenant_access_token/internal"
            answer = self._request("sign the app in", "POST", path, True, json=self._credentials)
            if answer["code"]:
                raise refusals.wrong_credentials(answer["code"], str(answer.get("msg", "")))
            until = now + timedelta(seconds=answer["expire"]) - _TOKEN_MARGIN
            token = self._token = answer["tenant_access_token"], until
        return token[0]

    def _request(self, doing: str, method: str, path: str, is_safe: bool, **options: Any) -> Json:
        answers: list[Json] = []  # kept by the check, so that a page is parsed once

        def check(response: httpx2.Response) -> None:
            answers.append(refusals.answer_of(response, doing))

        self._wire.request(method, f"{self._url}/{path}", check, safe=is_safe, **options)
        return answers.pop()


def _whole(record: Json) -> Json:
    """A row with no cells may come with no `fields`."""
    record["fields"] = record.get("fields") or {}
    return record


def _is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False
