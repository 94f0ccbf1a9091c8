"""Receiving from Slack on either transport, and acknowledging only what was taken in."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Mapping

from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncBoltRequest
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.signature import SignatureVerifier

from adapters.chat.directory_changes import News
from adapters.chat.messages import Event
from adapters.chat.network import FAULTS, open_session, reach, trouble
from adapters.chat.platform import Receiver, Unavailable, WebhookResponse
from adapters.slack.api import TIMEOUT_SECONDS, Api, Bot, Json, sdk_log
from adapters.slack.events import Translator

log = logging.getLogger(__name__)

# Bolt warns of environment variables that we have it ignore, and its debug log holds people's messages.
_bolt_log = log.getChild("bolt")
_bolt_log.setLevel(logging.ERROR)

_ANY = re.compile(".*")


async def socket_address(api: Api, app_token: str) -> str:
    """One that can be reached. Left to itself, the SDK would try a wrong token or proxy for ever."""
    url = str((await api.call("apps.connections.open", app_token=app_token))["url"])
    try:
        await reach(url, TIMEOUT_SECONDS)
    except FAULTS as error:
        raise Unavailable(f"Slack's socket cannot be opened. {trouble(url, error)}") from error
    return url


class Listener:
    def __init__(self, api: Api, bot: Bot, translator: Translator, receive: Receiver, news: News) -> None:
        self._api = api
        self._socket: AsyncSocketModeHandler | None = None

        # With this in place, no token or OAuth setting from the environment has any effect.
        async def authorize() -> AuthorizeResult:
            return AuthorizeResult(enterprise_id=bot.enterprise, team_id=bot.workspace, bot_user_id=bot.user)

        def passing_on(
            translate: Callable[[Json], Awaitable[Event | None]],
        ) -> Callable[..., Awaitable[None]]:
            async def listen(body: Json, ack: AsyncAck) -> None:
                event = await translate(body)
                await news.pass_on()
                if event:
                    await receive(event)
                await ack()

            return listen

        self._app = AsyncApp(
            name="salescoach",
            logger=_bolt_log,
            client=api.client,
            authorize=authorize,
            process_before_response=True,
            signing_secret="",
            request_verification_enabled=False,  # `webhook` checks before the body is even parsed
            ssl_check_enabled=False,
            ignoring_self_events_enabled=False,
            attaching_conversation_kwargs_enabled=False,
        )
        self._app.event(_ANY)(passing_on(translator.event))
        self._app.command(_ANY)(passing_on(translator.command))
        self._app.block_action(_ANY)(passing_on(translator.click))

    async def connect(self, app_token: str) -> None:
        url = await socket_address(self._api, app_token)
        self._socket = AsyncSocketModeHandler(self._app, app_token, logger=sdk_log)
        client = self._socket.client
        await client.aiohttp_client_session.close()
        client.aiohttp_client_session = open_session(TIMEOUT_SECONDS)
        client.proxy = None  # the session chooses
        client.wss_uri = url
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._socket.connect_async()  # type: ignore[no-untyped-call]
        except TimeoutError as error:
            raise Unavailable("Slack's socket did not open. Allow outgoing WebSocket connections.") from error

    async def close(self) -> None:
        if self._socket:
            await self._socket.close_async()  # type: ignore[no-untyped-call]

    async def webhook(self, body: bytes, headers: Mapping[str, str], secret: str) -> WebhookResponse:
        if not SignatureVerifier(secret).is_valid_request(body, headers):
            log.warning("Refused a request with a wrong or stale signature. Check SLACK_SIGNING_SECRET.")
            return WebhookResponse(401)
        try:
            request = AsyncBoltRequest(
                body=body.decode(), headers={"content-type": headers.get("content-type", "")}
            )
        except (ValueError, TypeError, AttributeError):
            return WebhookResponse(400)
        response = await self._app.async_dispatch(request)
        content_type = response.first_headers().get("content-type", "text/plain")
        return WebhookResponse(response.status, response.body.encode(), content_type)
