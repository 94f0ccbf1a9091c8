"""Events over the long connection: the SDK's client, in a thread of its own, with a way to stop."""

import asyncio
import json
import logging
import random
import threading
from collections.abc import Coroutine
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

import lark_oapi as lark
from lark_oapi.ws import client as sdk

from adapters.feishu.api import TIMEOUT_SECONDS, Api, Call, Rejected
from adapters.feishu.settings import FeishuSettings
from adapters.feishu.webhook import Deliver
from adapters.platform import PlatformError, Refused, Unavailable

_FIRST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 60.0
_BUSY = {1, 1000040343}

log = logging.getLogger(__name__)


class _ThreadLoop(threading.local):
    """Stands in for the one loop that the SDK takes at import, so that each thread uses its own."""

    def __init__(self) -> None:
        self.tasks: set[asyncio.Task[None]] = set()

    def create_task(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def cancel_tasks(self) -> None:
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)


_loop = _ThreadLoop()


class _Client(sdk.Client):  # type: ignore[misc]
    def __init__(self, settings: FeishuSettings, api: Api, deliver: Deliver) -> None:
        super().__init__(settings.app_id, settings.app_secret, lark.LogLevel.WARNING, domain=settings.url)
        self.lost = asyncio.Event()
        self._api = api
        self._deliver = deliver

    def _get_conn_url(self) -> str:
        """The SDK's own request has no time limit."""
        body = {"AppID": self._app_id, "AppSecret": self._app_secret}
        call = Call("open the long connection", "POST", sdk.GEN_ENDPOINT_URI, body=body)
        endpoint = sdk.Endpoint(self._api.call_blocking(call))
        if endpoint.ClientConfig:
            self._configure(endpoint.ClientConfig)
        return str(endpoint.URL)

    async def _reconnect(self) -> None:
        """The SDK would wait minutes between attempts, and give up for good at a refusal."""
        self.lost.set()

    async def _handle_data_frame(self, frame: Any) -> None:
        """The SDK's handlers block, so one slow event would hold up the acknowledgement of all others."""
        headers = {header.key: header.value for header in frame.headers}
        payload, parts = frame.payload, int(headers["sum"])
        if parts > 1:
            payload = self._combine(headers["message_id"], parts, int(headers["seq"]), payload)
        if payload is None or headers["type"] != "event":
            return
        received = await self._deliver(json.loads(payload))
        frame.payload = json.dumps({"code": 200 if received else 500}).encode()
        await self._write_message(frame.SerializeToString())


class LongConnection:
    """Good for one `start` and `stop`."""

    def __init__(self, settings: FeishuSettings, api: Api, deliver: Deliver) -> None:
        self._settings = settings
        self._api = api
        self._deliver = deliver
        self._home = asyncio.get_running_loop()
        self._connected: Future[None] = Future()
        self._stopping: Future[None] = Future()
        self._thread = threading.Thread(
            target=lambda: asyncio.run(self._run()), name="feishu-events", daemon=True
        )

    async def start(self) -> None:
        sdk.loop = _loop
        self._thread.start()
        try:
            await asyncio.shield(asyncio.wrap_future(self._connected))
        except BaseException:
            await self.stop()
            raise

    async def stop(self) -> None:
        if not self._stopping.done():
            self._stopping.set_result(None)
        await asyncio.to_thread(self._thread.join, TIMEOUT_SECONDS)

    async def _run(self) -> None:
        try:
            client = _Client(self._settings, self._api, self._deliver_at_home)
            await client._connect()
        except Exception as error:
            self._connected.set_exception(_explained(error))
            return
        self._connected.set_result(None)
        _loop.create_task(self._ping(client))
        _loop.create_task(self._reconnect_when_lost(client))
        await asyncio.wrap_future(self._stopping)
        await _loop.cancel_tasks()  # first, or the SDK's reader would log our own goodbye as an error
        await client._disconnect()

    async def _ping(self, client: _Client) -> None:
        """The SDK's loop sleeps in a `finally`, so it can outlast being cancelled by two minutes."""
        while True:
            with suppress(Exception):  # the reader notices a lost connection
                await client._write_message(sdk._new_ping_frame(int(client._service_id)).SerializeToString())
            await asyncio.sleep(client._ping_interval)

    async def _reconnect_when_lost(self, client: _Client) -> None:
        pause = _FIRST_PAUSE_SECONDS
        while await client.lost.wait():
            await asyncio.sleep(random.uniform(pause / 2, pause))
            client.lost.clear()
            try:
                await client._connect()
                pause = _FIRST_PAUSE_SECONDS
            except Exception as error:
                log.warning("%s Trying again.", _explained(error))
                client.lost.set()
                pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)

    async def _deliver_at_home(self, envelope: Any) -> bool:
        return await asyncio.wrap_future(
            asyncio.run_coroutine_threadsafe(self._deliver(envelope), self._home)
        )


def _explained(error: Exception) -> PlatformError:
    if isinstance(error, sdk.ClientException) or (isinstance(error, Rejected) and error.code not in _BUSY):
        return Refused(
            f"{str(error).rstrip('.')}. The long connection needs a custom app with fewer than 50 "
            "connections; otherwise set FEISHU_VERIFICATION_TOKEN and use the webhook."
        )
    if isinstance(error, Unavailable):
        return error
    return Unavailable(f"Feishu's long connection could not be opened ({type(error).__name__}).")
