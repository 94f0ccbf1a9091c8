"""Slack's Web API, within its rates and with its failures sorted by what to do next."""

import logging
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import aiohttp
from slack_sdk.errors import SlackApiError, SlackRequestError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse
from tenacity import retry, retry_if_exception_type

from adapters.chat.files import save_download
from adapters.chat.messages import Place
from adapters.chat.network import FAULTS, fetching, open_session, trouble
from adapters.chat.platform import PlatformError, Refused, Unavailable
from adapters.chat.rates import Rate, RateBudget
from adapters.slack.settings import SlackSettings

Json = dict[str, Any]

log = logging.getLogger(__name__)

# The SDK's debug log holds people's messages and the proxy's password.
sdk_log = logging.getLogger("adapters.slack.sdk")
sdk_log.addFilter(lambda record: record.levelno > logging.DEBUG)

TIMEOUT_SECONDS = 30
PER_MINUTE = {
    "agents.sessions.setStatus": 100,
    "apps.connections.open": 10,
    "assistant.threads.setSuggestedPrompts": 50,
    "auth.test": 100,
    "chat.appendStream": 100,
    "chat.postEphemeral": 100,
    "chat.postMessage": 300,
    "chat.startStream": 20,
    "chat.stopStream": 20,
    "chat.update": 50,
    "conversations.history": 50,
    "conversations.info": 50,
    "conversations.members": 100,
    "conversations.open": 50,
    "conversations.replies": 50,
    "files_upload_v2": 100,  # one call each of two methods that have this rate
    "users.info": 100,
    "users.list": 20,
}
# A channel takes a post a second, and tolerates a short burst.
POST_BURST = 4

_PASSING = {"edit_conflict", "fatal_error", "internal_error", "request_timeout", "service_unavailable"}
_CREDENTIALS = {
    "account_inactive",
    "invalid_auth",
    "not_allowed_token_type",
    "not_authed",
    "token_expired",
    "token_revoked",
}


class SlackRefused(Refused):
    def __init__(self, method: str, answer: Json) -> None:
        self.code = str(answer.get("error", "no reason given"))
        super().__init__(f"Slack refused {method}: {self.code}.{_next_step(method, answer)}")


class NoRoom(Exception):
    """The rate does not allow this call now. It had no effect."""


@dataclass(frozen=True)
class Bot:
    """Who the token belongs to."""

    workspace: str
    enterprise: str | None
    user: str
    bot_id: str | None
    scopes: frozenset[str] | None  # None when Slack did not say


class Api:
    def __init__(self, settings: SlackSettings, budget: RateBudget) -> None:
        self._settings = settings
        self._budget = budget
        self._client: AsyncWebClient | None = None
        self._bot: Bot | None = None
        self.clock_ahead = 0.0  # of Slack's, in seconds, as of its last answer

    @property
    def client(self) -> AsyncWebClient:
        if self._client is None:
            self._client = AsyncWebClient(
                token=self._settings.bot_token.strip(),
                base_url=(self._settings.api_url or AsyncWebClient.BASE_URL).rstrip("/") + "/",
                session=open_session(TIMEOUT_SECONDS),
                logger=sdk_log,
                retry_handlers=[],  # the default posts twice after a dropped connection
            )
            self._client.proxy = None  # the session chooses: the SDK's own choice ignores NO_PROXY
        return self._client

    async def close(self) -> None:
        client, self._client = self._client, None
        if client and client.session:
            await client.session.close()

    async def bot(self) -> Bot:
        if self._bot is None:
            response = await self._insist("auth.test", (_rate("", "auth.test"),), {})
            scopes = response.headers.get("x-oauth-scopes")
            self._bot = Bot(
                workspace=response["team_id"],
                enterprise=response.get("enterprise_id"),
                user=response["user_id"],
                bot_id=response.get("bot_id"),
                scopes=frozenset(scopes.replace(",", " ").split()) if scopes else None,
            )
        return self._bot

    async def call(self, method: str, **arguments: Any) -> Json:
        """Wait for the budget, and sit out any rate limit."""
        return _json(await self._insist(method, await self._rates(method, arguments), arguments))

    async def attempt(self, method: str, *, keep: int = 0, **arguments: Any) -> Json:
        """Call now if that leaves `keep` calls to spare, or raise NoRoom."""
        rates = await self._rates(method, arguments)
        if not await self._budget.try_take(*rates, keep=keep):
            raise NoRoom
        return _json(await self._send(method, rates, arguments))

    async def pages(self, method: str, key: str, **arguments: Any) -> AsyncIterator[list[Any]]:
        cursor = None
        while True:
            answer = await self.call(method, cursor=cursor, **arguments)
            yield answer[key]
            if not (cursor := answer.get("response_metadata", {}).get("next_cursor")):
                return

    async def download(self, url: str, size: int | None, target: Path, limit: int) -> None:
        if not is_slacks(url, self.client.base_url):
            raise Refused("Slack has only a link to this file. Upload the file itself.")
        async with fetching("Slack", url, self.client.token, redirects=True) as response:
            _check_file(response)
            await save_download(response.content.iter_any(), response.content_length or size, target, limit)

    async def show_idle(self, place: Place) -> None:
        """A stream leaves its thread "processing". Nothing waits on this: Slack clears it within an hour."""
        try:
            await self.attempt(
                "agents.sessions.setStatus", channel_id=place.chat, thread_ts=place.thread, status="active"
            )
        except (NoRoom, PlatformError) as error:
            log.info("A thread may still show as working: %r", error)

    async def reserve(self, method: str, holder: str) -> bool:
        return await self._budget.reserve(_rate((await self.bot()).workspace, method), holder)

    async def release(self, method: str, holder: str) -> None:
        await self._budget.release(_rate((await self.bot()).workspace, method), holder)

    async def _rates(self, method: str, arguments: Json) -> tuple[Rate, ...]:
        """The narrowest first."""
        shared = _rate((await self.bot()).workspace, method)
        if method == "chat.postMessage":
            return Rate(f"{shared.key}:{arguments['channel']}", POST_BURST, POST_BURST), shared
        return (shared,)

    @retry(retry=retry_if_exception_type(NoRoom))  # the budget does the waiting
    async def _insist(self, method: str, rates: tuple[Rate, ...], arguments: Json) -> AsyncSlackResponse:
        await self._budget.take(*rates)
        return await self._send(method, rates, arguments)

    async def _send(self, method: str, rates: tuple[Rate, ...], arguments: Json) -> AsyncSlackResponse:
        try:
            response: AsyncSlackResponse = await getattr(self.client, method.replace(".", "_"))(**arguments)
        except FAULTS as error:
            url = self.client.base_url
            if isinstance(error, aiohttp.ClientHttpProxyError):  # an upload goes to another host
                url = f"https://{error.request_info.headers['Host']}"
            raise Unavailable(f"Slack did not answer {method}. {trouble(url, error)}") from error
        except SlackRequestError as error:
            raise Unavailable(f"Slack did not answer {method}: {type(error).__name__}.") from error
        except SlackApiError as error:
            failed = error.response
            if not isinstance(failed, AsyncSlackResponse):
                raise Unavailable(f"Slack's answer to {method} could not be read.") from error
            answer, code = _json(failed), _json(failed).get("error")
            if failed.status_code == 429 or code in {"ratelimited", "rate_limited"}:
                wait = str(failed.headers.get("Retry-After", ""))
                await self._budget.back_off(rates[0], int(wait) if wait.isdecimal() else 1)
                raise NoRoom from error
            if failed.status_code >= 500 or code is None or code in _PASSING:
                raise Unavailable(f"Slack failed on {method}: {code or failed.status_code}.") from error
            raise SlackRefused(method, answer) from error
        with suppress(ValueError):
            self.clock_ahead = (
                time.time() - parsedate_to_datetime(response.headers.get("Date", "")).timestamp()
            )
        return response


def _rate(workspace: str, method: str) -> Rate:
    return Rate(f"slack:{workspace}:{method}", PER_MINUTE[method], 60)


def _json(response: AsyncSlackResponse) -> Json:
    return response.data if isinstance(response.data, dict) else {}


def _next_step(method: str, answer: Json) -> str:
    code = answer.get("error")
    if method == "apps.connections.open":
        return " Set SLACK_APP_TOKEN to an app-level token (xapp-…) that has the scope connections:write."
    if code in _CREDENTIALS:
        return " Set SLACK_BOT_TOKEN to the Bot User OAuth Token (xoxb-…) under OAuth & Permissions."
    if code == "missing_scope":
        return f" Give the app the scope {answer.get('needed')}, as in manifest.yml, and reinstall it."
    if code in {"channel_not_found", "not_in_channel"}:
        return " Invite the app to the channel."
    return ""


def is_slacks(url: str, api_url: str) -> bool:
    """Whoever shares a file from elsewhere chooses its address."""
    api = urlsplit(api_url)
    return url.startswith((f"{api.scheme}://{api.netloc}/", f"{api.scheme}://files.{api.netloc}/"))


def _check_file(response: aiohttp.ClientResponse) -> None:
    if response.status == 429 or response.status >= 500:
        raise Unavailable(f"Slack did not hand over a file: HTTP {response.status}.")
    if response.status in (404, 410):
        raise Refused("Slack no longer has this file. Send it again.")
    if response.status != 200 or response.content_type == "text/html":  # the sign-in page
        raise Refused(
            "Slack did not let the app read this file. "
            "Give the app the scope files:read, as in manifest.yml, and reinstall it."
        )
