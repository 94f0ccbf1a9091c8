"""Calls to the open API: the token, the rate budget, and Feishu's codes as our errors.

The SDK sends them by `requests`, and takes no client of ours.
"""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar
from urllib.parse import quote

import lark_oapi as lark
from requests_toolbelt import MultipartEncoder  # type: ignore[import-untyped]
from tenacity import retry, retry_if_exception_type, stop_after_attempt

from adapters.chat.cache import Clock
from adapters.chat.files import save_download
from adapters.chat.messages import File
from adapters.chat.network import fetching, trouble
from adapters.chat.platform import Refused, Unavailable
from adapters.chat.rates import Rate, RateBudget
from adapters.feishu.settings import FeishuSettings

Json = dict[str, Any]
_T = TypeVar("_T")

CARDS = "/open-apis/cardkit/v1/cards"
MESSAGES = "/open-apis/im/v1/messages"
TIMEOUT_SECONDS = 15
_DOWNLOAD = "hand over a file"
_THREADS = 32
_MOST_WAITS = 20
_TOKEN_MARGIN_SECONDS = 600
# Feishu counts a call when it arrives, and we when it leaves. The extra half second covers the gap.
_SECOND = 1.5
_MINUTE = 61.0

NO_PERMISSION = 99991672
_BAD_TOKEN = {99991661, 99991663, 99991664, 99991665}
_APP_RATE = 99991400
_CHAT_RATE = 230020
_CARD_BEING_CLICKED = 200810
_STILL_SENDING = 230049
_MONTHLY_QUOTA = 99991403
_NEXT_STEPS = {
    NO_PERMISSION: "Add the permission in the developer console and publish a new version of the app.",
    230002: "Add the bot to the group.",
    230006: "Add the Bot feature in the developer console and publish a new version of the app.",
    234037: "Feishu gives bots no file over 100 MB. Split it, or use `salescoach import`.",
    230101: "This organisation takes a DM only once its chat is known. Have them write to the bot once.",
    230013: "Add this person to the app's availability and publish a new version of the app.",
}


class Rejected(Refused):
    def __init__(self, call: str, code: int, reason: str) -> None:
        super().__init__(f"Feishu refused to {call}: {reason} ({code}). {_NEXT_STEPS.get(code, '')}".strip())
        self.code = code


class Throttled(Unavailable):
    """The call had no effect, and can be made again after `seconds`."""

    def __init__(self, call: str, seconds: float, *, app_wide: bool) -> None:
        super().__init__(f"Feishu asked for a wait of {seconds:g} s before the next call to {call}.")
        self.seconds = seconds
        self.app_wide = app_wide


@dataclass(frozen=True)
class Call:
    name: str  # completes "Feishu refused to …", and keys the endpoint's rates
    method: str
    path: str  # with `:id` where `id` goes
    id: str = ""
    body: Mapping[str, Any] | None = field(default=None, repr=False)
    query: Mapping[str, str] = field(default_factory=dict)
    file: File | None = None
    rate: Rate | None = None  # of the chat, message or card
    metered: bool = True  # counts towards the endpoint's rates
    file_field: str = "file"


@dataclass(frozen=True)
class Rates:
    """Feishu's limits, as shares of the budget."""

    app_id: str
    daily_edits: int

    @property
    def edits(self) -> Rate:
        """Our own limit, which spares a plan's monthly calls. Edits leave the last call of any rate."""
        return Rate(f"feishu:{self.app_id}:edits", self.daily_edits + 1, 86_400)

    def minute(self, call: str) -> Rate:
        return Rate(f"feishu:{self.app_id}:{call}:minute", 1000, _MINUTE)

    def endpoint(self, call: str) -> tuple[Rate, Rate]:
        return Rate(f"feishu:{self.app_id}:{call}:second", 50, _SECOND), self.minute(call)

    def of(self, kind: Literal["chat", "message", "card"], name: str) -> Rate:
        """A card's tenth call is left for ending its stream."""
        return Rate(f"feishu:{self.app_id}:{kind}:{name}", 9 if kind == "card" else 5, _SECOND)


class Api:
    def __init__(self, settings: FeishuSettings, budget: RateBudget, clock: Clock) -> None:
        self.rates = Rates(settings.app_id, settings.daily_edits)
        self._settings = settings
        self._budget = budget
        self._clock = clock
        # The SDK's async calls block the loop for tokens, and its token cache keeps a rejected one.
        # So its plain calls run in threads, with a token that we hold.
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="feishu-api")
        self._token = ""
        self._token_until = 0.0
        self._token_lock = asyncio.Lock()
        builder = lark.Client.builder().app_id(settings.app_id).app_secret(settings.app_secret)
        self._client = builder.domain(settings.url).enable_set_token(True).timeout(TIMEOUT_SECONDS).build()
        logging.getLogger("Lark").handlers.clear()  # the SDK prints to stdout by itself

    @retry(retry=retry_if_exception_type(Throttled), stop=stop_after_attempt(_MOST_WAITS), reraise=True)
    async def call(self, call: Call) -> Json:
        """Wait for the budget, and sit out rate limits."""
        await self._budget.take(*self._rates_of(call))
        return await self._attempt(call)

    async def call_if_free(self, call: Call) -> bool:
        """Make an optional call, unless that means waiting or spending the last of a rate."""
        if not await self._budget.try_take(*self._rates_of(call), self.rates.edits, keep=1):
            return False
        attempt = asyncio.ensure_future(self._attempt(call))
        try:
            await asyncio.shield(attempt)
        except Throttled:
            return False
        except asyncio.CancelledError:
            # A thread cannot be cancelled, and an edit still under way could overwrite the final page.
            await asyncio.gather(attempt, return_exceptions=True)
            raise
        return True

    async def may_edit(self) -> bool:
        """Spend one of the day's edits, if any is left."""
        return await self._budget.try_take(self.rates.edits, keep=1)

    async def download(self, message: str, file: str, target: Path, limit: int, kind: str = "file") -> None:
        """Not through the SDK, which would hold a file of any size in memory."""
        path = f"{MESSAGES}/{quote(message, safe='')}/resources/{quote(file, safe='')}?type={kind}"
        await self._budget.take(*self.rates.endpoint(_DOWNLOAD))
        await self._authorised(partial(self._save, self._settings.url + path, target, limit))

    async def _save(self, url: str, target: Path, limit: int, token: str) -> None:
        async with fetching("Feishu", url, token, redirects=False) as response:
            if response.status != 200 or response.content_type == "application/json":
                _answer(_DOWNLOAD, response.status, response.headers, await response.content.read(1 << 16))
                raise Refused("Feishu answered without the file. Send it again.")
            await save_download(response.content.iter_any(), response.content_length, target, limit)

    def _send(self, call: Call, token: str | None) -> Json:
        option = lark.RequestOption.builder().tenant_access_token(token).build()
        try:
            raw = self._client.request(_request(call, signed_in=bool(token)), option).raw
        except (OSError, ValueError) as error:
            why = trouble(self._settings.url, error)
            raise Unavailable(f"Feishu gave no answer to the call to {call.name}. {why}") from error
        headers = {name.lower(): value for name, value in raw.headers.items()}
        return _answer(call.name, raw.status_code, headers, raw.content)

    def _rates_of(self, call: Call) -> tuple[Rate, ...]:
        """The narrowest first."""
        own = (call.rate,) if call.rate else ()
        return own + (self.rates.endpoint(call.name) if call.metered else ())

    async def _attempt(self, call: Call) -> Json:
        try:
            return await self._authorised(partial(self.call_with, call))
        except Throttled as limit:
            await self._budget.back_off(self._rates_of(call)[-1 if limit.app_wide else 0], limit.seconds)
            raise

    async def _authorised(self, send: Callable[[str], Awaitable[_T]]) -> _T:
        token = await self._current_token()
        try:
            return await send(token)
        except Rejected as rejected:
            if rejected.code not in _BAD_TOKEN:
                raise
        return await send(await self._current_token(rejected=token))

    async def _current_token(self, rejected: str | None = None) -> str:
        async with self._token_lock:
            if self._token == rejected or self._clock() >= self._token_until:
                answer = await self._sign_in()
                self._token = answer["tenant_access_token"]
                self._token_until = self._clock() + answer["expire"] - _TOKEN_MARGIN_SECONDS
            return self._token

    async def _sign_in(self) -> Json:
        body = {"app_id": self._settings.app_id, "app_secret": self._settings.app_secret}
        call = Call("sign the app in", "POST", "/open-apis/auth/v3/tenant_access_token/internal", body=body)
        try:
            return await self.call_with(call, None)
        except Rejected as rejected:
            raise Refused(
                f"{rejected} Copy FEISHU_APP_ID and FEISHU_APP_SECRET from Credentials & Basic Info in the "
                "developer console. For a Lark app, also set FEISHU_DOMAIN=lark."
            ) from None

    async def call_with(self, call: Call, token: str | None) -> Json:
        """One attempt, outside the budget."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, self._send, call, token)


def _request(call: Call, *, signed_in: bool) -> Any:
    request = lark.BaseRequest()
    request.http_method = lark.HttpMethod[call.method]
    request.uri, request.paths, request.queries = call.path, {"id": call.id}, list(call.query.items())
    request.token_types = {lark.AccessTokenType.TENANT} if signed_in else set()
    request.body, content_type = call.body, "application/json; charset=utf-8"
    if call.file:
        request.body = MultipartEncoder({**(call.body or {}), call.file_field: ("file", call.file.content)})
        content_type = request.body.content_type
    request.headers = {"Content-Type": content_type}
    return request


def _answer(call: str, status: int, headers: Mapping[str, str], content: bytes) -> Json:
    try:
        answer: Json = json.loads(content)
        code, reason = int(answer["code"]), str(answer.get("msg", ""))
    except (ValueError, KeyError, TypeError):
        answer, code, reason = {}, status, "the answer is not the open API's; check FEISHU_DOMAIN"
    if code == _MONTHLY_QUOTA:  # not a refusal, which would be held against the person or the chat
        raise Unavailable(
            f"Feishu would not {call}: the organisation has used up this month's API calls ({code}). Nothing "
            "can be sent until the 1st or a larger plan. A lower FEISHU_DAILY_EDITS makes them last longer."
        )
    if code in (_CARD_BEING_CLICKED, _STILL_SENDING):
        raise Throttled(call, 0.3, app_wide=False)
    if code in (_APP_RATE, _CHAT_RATE) or status == 429:
        reset = headers.get("x-ogw-ratelimit-reset", "")
        raise Throttled(call, max(int(reset), 1) if reset.isdecimal() else 1, app_wide=code != _CHAT_RATE)
    if status >= 500:
        raise Unavailable(f"Feishu failed to {call}: HTTP {status}.")
    if code:
        raise Rejected(call, code, reason)
    return answer.get("data") or answer
