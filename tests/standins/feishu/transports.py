"""The two ways an event reaches the bot. `push` tells whether the bot acknowledged it."""

import asyncio
import base64
import hashlib
import json
import secrets
import time

import aiohttp
from aiohttp import web
from Crypto.Cipher import AES
from Crypto.Util.Padding import pad

from tests.standins.feishu.frames import CONTROL, DATA, Frame

PART_BYTES = 4096  # a larger event comes in parts
CLIENT_CONFIG = {"ReconnectCount": -1, "ReconnectInterval": 120, "ReconnectNonce": 30, "PingInterval": 90}


class Sockets:
    def __init__(self, tenant):
        self.tenant = tenant
        self.access_key = secrets.token_hex(16)
        self.open = {}  # socket -> the acknowledgements it owes, by frame
        self.pings = 0
        self.turn_away = 0  # how many attempts to connect are refused next

    def routes(self):
        return [web.post("/callback/ws/endpoint", self._endpoint), web.get("/ws/v2", self._serve)]

    async def push(self, envelope, kind="event"):
        if not self.open:
            return False
        socket, frame_id = next(reversed(self.open)), secrets.token_hex(8)
        acknowledged = self.open[socket][frame_id] = asyncio.get_running_loop().create_future()
        payload = json.dumps(envelope, ensure_ascii=False).encode()
        parts = [payload[at : at + PART_BYTES] for at in range(0, len(payload), PART_BYTES)]
        headers = {"type": kind, "message_id": frame_id, "trace_id": frame_id, "sum": len(parts)}
        try:
            for index, part in enumerate(parts):
                await socket.send_bytes(Frame(DATA, headers | {"seq": index}, part).encode())
        except ConnectionError:
            return False
        return await acknowledged

    async def drop(self):
        sockets, self.open = self.open, {}
        for socket in sockets:
            await socket.close()

    async def _endpoint(self, request):
        if await request.json() != {"AppID": self.tenant.app_id, "AppSecret": self.tenant.app_secret}:
            return web.json_response({"code": 1000040345, "msg": "app_id or app_secret is invalid"})
        if self.turn_away:
            self.turn_away -= 1
            return web.json_response(
                {"code": 1000040350, "msg": "the number of connections exceeded the limit"}
            )
        origin = f"wss://localhost:{request.url.port}" if request.secure else f"ws://{request.host}"
        url = f"{origin}/ws/v2?device_id=1&service_id=1&access_key={self.access_key}"
        return web.json_response({"code": 0, "data": {"URL": url, "ClientConfig": CLIENT_CONFIG}})

    async def _serve(self, request):
        if request.query.get("access_key") != self.access_key:
            raise web.HTTPForbidden
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        owed = self.open[socket] = {}
        try:
            async for message in socket:
                if message.type == aiohttp.WSMsgType.BINARY:
                    await self._hear(socket, Frame.decode(message.data), owed)
        finally:
            self.open.pop(socket, None)
            for acknowledged in owed.values():
                _settle(acknowledged, False)
        return socket

    async def _hear(self, socket, frame, owed):
        if frame.method == DATA:
            if acknowledged := owed.pop(frame.headers["message_id"], None):  # or it was an earlier socket's
                _settle(acknowledged, json.loads(frame.payload)["code"] == 200)
        elif not socket.closed:
            self.pings += 1
            await socket.send_bytes(
                Frame(CONTROL, {"type": "pong"}, json.dumps(CLIENT_CONFIG).encode()).encode()
            )


def _settle(future, result):
    if not future.done():
        future.set_result(result)


def webhook_request(envelope, key, *, signed=True):
    """The body and headers that Feishu would send, given this encrypt key or none."""
    body = json.dumps(envelope, ensure_ascii=False).encode()
    headers = {"Content-Type": "application/json; charset=utf-8"}
    if key:
        iv = secrets.token_bytes(16)
        sealed = AES.new(hashlib.sha256(key.encode()).digest(), AES.MODE_CBC, iv).encrypt(pad(body, 16))
        body = json.dumps({"encrypt": base64.b64encode(iv + sealed).decode()}).encode()
    if key and signed:
        timestamp, nonce = str(int(time.time())), secrets.token_hex(8)
        headers["X-Lark-Request-Timestamp"], headers["X-Lark-Request-Nonce"] = timestamp, nonce
        headers["X-Lark-Signature"] = hashlib.sha256((timestamp + nonce + key).encode() + body).hexdigest()
    return body, headers
