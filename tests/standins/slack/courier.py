"""Carrying a payload to the bot, over its socket or as a signed request."""

import asyncio
import hashlib
import hmac
import json
import time
import uuid
from urllib.parse import urlencode

import aiohttp
from aiohttp import web

SIGNING_SECRET = "stand-in-signing-secret"
PATH = "/slack/events"


class Courier:
    def __init__(self):
        self.sockets = []
        self.ack_seconds = 3
        self.session = aiohttp.ClientSession()
        self._waiting = {}

    async def close(self):
        for socket in list(self.sockets):
            await socket.close()
        await self.session.close()

    async def serve_socket(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.sockets.append(socket)
        try:
            await socket.send_json({"type": "hello", "num_connections": len(self.sockets)})
            async for frame in socket:
                if frame.type is aiohttp.WSMsgType.TEXT and (
                    ack := self._waiting.get(frame.json()["envelope_id"])
                ):
                    ack.set()
        finally:
            self.sockets.remove(socket)
        return socket

    async def over_socket(self, kind, payload, retry):
        """Whether it was acknowledged in time."""
        if not self.sockets:
            return False
        envelope = {
            "envelope_id": str(uuid.uuid4()),
            "type": kind,
            "payload": payload,
            "retry_attempt": retry,
        }
        ack = self._waiting[envelope["envelope_id"]] = asyncio.Event()
        try:
            async with asyncio.timeout(self.ack_seconds):
                await self.sockets[-1].send_json(envelope)
                return await ack.wait()
        except (TimeoutError, ConnectionError):
            return False
        finally:
            del self._waiting[envelope["envelope_id"]]

    async def over_http(self, bot_url, kind, payload, retry=0, secret=SIGNING_SECRET, age=0):
        """The status and body of the response, or (None, "") when none came in time."""
        if kind == "events_api":
            body, content_type = json.dumps(payload), "application/json"
        else:
            form = {"payload": json.dumps(payload)} if kind == "interactive" else payload
            body, content_type = urlencode(form), "application/x-www-form-urlencoded"
        timestamp = str(int(time.time() - age))
        digest = hmac.new(secret.encode(), f"v0:{timestamp}:{body}".encode(), hashlib.sha256).hexdigest()
        headers = {
            "Content-Type": content_type,
            "X-Slack-Request-Timestamp": timestamp,
            "X-Slack-Signature": f"v0={digest}",
            **({"X-Slack-Retry-Num": str(retry), "X-Slack-Retry-Reason": "http_timeout"} if retry else {}),
        }
        try:
            async with (
                asyncio.timeout(self.ack_seconds),
                self.session.post(bot_url + PATH, data=body.encode(), headers=headers) as response,
            ):
                return response.status, await response.text()
        except (TimeoutError, aiohttp.ClientError):
            return None, ""
