"""Events over the long connection.

The SDK's client refuses every proxy, blocks in its handlers and cannot be stopped. So only its `Frame` is
used, which is not documented but is the one published definition of what is sent.
"""

import asyncio
import json
import logging
import random
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import aiohttp
from lark_oapi.ws.pb.pbbp2_pb2 import Frame
from tenacity import AsyncRetrying, RetryCallState, wait_exponential, wait_random_exponential
from yarl import URL

from adapters.chat.cache import Cache, Clock
from adapters.chat.network import FAULTS, open_session, reach, trouble
from adapters.chat.platform import PlatformError, Refused, Unavailable
from adapters.feishu.api import TIMEOUT_SECONDS, Api, Call, Json, Rejected
from adapters.feishu.settings import FeishuSettings
from adapters.feishu.webhook import Deliver

_HEARTBEAT_SECONDS = 40  # a proxy may drop a tunnel and tell neither end
_PARTS_SECONDS = 60
_PAUSES = wait_exponential(0.5, max=30) + wait_random_exponential(0.5, max=30)  # doubling, up to a minute
_BUSY = {1, 1000040343}
_CONTROL = 0  # a frame's method, when it is no event

Socket = aiohttp.ClientWebSocketResponse

log = logging.getLogger(__name__)


class LongConnection:
    def __init__(self, settings: FeishuSettings, api: Api, deliver: Deliver, clock: Clock) -> None:
        self._settings = settings
        self._api = api
        self._deliver = deliver
        self._parts = Cache[dict[int, bytes]](_PARTS_SECONDS, clock)
        self._tasks: set[asyncio.Task[None]] = set()
        self._session: aiohttp.ClientSession | None = None
        self._service = 0
        self._ping_seconds = 120

    async def check(self) -> None:
        with _explained(url := await self._address()):
            await reach(url, TIMEOUT_SECONDS)

    async def start(self) -> None:
        self._session = open_session(TIMEOUT_SECONDS)
        try:
            self._spawn(self._stay_connected(await self._connect()))
        except BaseException:
            await self.stop()
            raise

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._session:
            await self._session.close()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work, name="feishu-events")
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _address(self) -> str:
        body = {"AppID": self._settings.app_id, "AppSecret": self._settings.app_secret}
        call = Call("open the long connection", "POST", "/callback/ws/endpoint", body=body)
        try:
            endpoint = await self._api.call_with(call, None)
        except Rejected as rejected:
            raise Unavailable(str(rejected)) if rejected.code in _BUSY else _refused(str(rejected)) from None
        self._configure(endpoint.get("ClientConfig") or {})
        return str(endpoint["URL"])

    def _configure(self, config: Json) -> None:
        self._ping_seconds = config.get("PingInterval") or self._ping_seconds

    async def _connect(self) -> Socket:
        assert self._session is not None
        url = URL(await self._address(), encoded=True)
        self._service = int(url.query["service_id"])
        with _explained(str(url)):
            socket = await self._session.ws_connect(url, heartbeat=_HEARTBEAT_SECONDS)
        log.info("The long connection is connected to %s.", url.origin())  # the rest holds its key
        return socket

    async def _stay_connected(self, socket: Socket) -> None:
        while True:
            pinging = self._spawn(self._ping(socket))
            async with socket:
                async for message in socket:
                    if message.type is aiohttp.WSMsgType.BINARY:
                        self._spawn(self._hear(socket, message.data))  # a slow event holds up no other
            pinging.cancel()
            log.info("The long connection was closed, and is being opened again.")
            await asyncio.sleep(random.uniform(0.25, 0.5))
            socket = await AsyncRetrying(wait=_PAUSES, before_sleep=_log_failure)(self._connect)

    async def _ping(self, socket: Socket) -> None:
        while True:
            frame = Frame(SeqID=0, LogID=0, service=self._service, method=_CONTROL)
            frame.headers.add(key="type", value="ping")
            await _write(socket, frame)
            await asyncio.sleep(self._ping_seconds)

    async def _hear(self, socket: Socket, data: bytes) -> None:
        try:
            frame = Frame.FromString(data)
            headers = {header.key: header.value for header in frame.headers}
            if frame.method == _CONTROL:
                self._configure(json.loads(frame.payload or "{}"))
            elif payload := self._whole(headers, frame.payload):
                received = await self._take(headers["type"], json.loads(payload))
                frame.payload = json.dumps({"code": 200 if received else 500}).encode()
                await _write(socket, frame)
        except Exception:
            log.exception("A frame of Feishu's long connection could not be read.")

    def _whole(self, headers: dict[str, str], part: bytes) -> bytes | None:
        """None until the last part of a large event has come."""
        event, count = headers["message_id"], int(headers["sum"])
        parts = (self._parts.get(event) or {}) | {int(headers["seq"]): part}
        if len(parts) < count:
            self._parts[event] = parts
            return None
        self._parts.drop(event)
        return b"".join(parts[index] for index in sorted(parts))

    async def _take(self, kind: str, envelope: Json) -> bool:
        """A press can come as a "card" frame. In its old form it has no id to tell a repeat by."""
        if kind == "card":
            log.warning(
                "A button press came by Feishu's old card callback. In the developer console, add "
                "card.action.trigger under Callback Configuration, remove the old one, and publish."
            )
        return "header" in envelope and await self._deliver(envelope)


def _log_failure(attempt: RetryCallState) -> None:
    error = attempt.outcome.exception() if attempt.outcome else None
    if isinstance(error, PlatformError):
        log.warning("%s Trying again.", error)
    else:
        log.error("Feishu's long connection could not be opened. Trying again.", exc_info=error)


async def _write(socket: Socket, frame: Any) -> None:
    with suppress(ConnectionError):  # the reader notices too, and Feishu sends the event again
        await socket.send_bytes(frame.SerializeToString())


@contextmanager
def _explained(url: str) -> Iterator[None]:
    """aiohttp's errors quote the address, so none is kept as the cause."""
    try:
        yield
    except FAULTS as error:
        told = error.headers if isinstance(error, aiohttp.WSServerHandshakeError) else None
        if told and (reason := told.get("handshake-msg")):
            raise _refused(f"Feishu refused to open the long connection: {reason}.") from None
        raise Unavailable(f"Feishu's long connection cannot be opened. {trouble(url, error)}") from None


def _refused(reason: str) -> Refused:
    return Refused(
        f"{reason} The long connection needs a custom app with fewer than 50 connections; "
        "otherwise set FEISHU_VERIFICATION_TOKEN and use the webhook."
    )
