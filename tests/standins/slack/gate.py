"""What every call to the Web API passes first: token, scope, rate, and any fault that a test has set."""

import json
import math
import time
from collections import Counter
from dataclasses import dataclass

from aiohttp import web

from tests.standins.slack.rules import BY_KIND, METHODS, Broken, Declined, Rates

BOT_TOKEN, APP_TOKEN = "xoxb-stand-in", "xapp-stand-in"
FAULTS = ("rate", "server", "lost", "rich", "native", "too_long", "blocks")


@dataclass
class Call:
    method: str
    arguments: dict
    at: float  # time.monotonic()
    error: str | None = None


class Limited(Exception):
    def __init__(self, seconds):
        self.seconds = math.ceil(seconds)


class Gate:
    def __init__(self, methods, rates):
        self.methods = methods
        self.rates = Rates() if rates else None
        self.calls, self.refusals = [], []
        self.faults = Counter()

    async def handle(self, request):
        call = Call(request.match_info["method"], await _arguments(request), time.monotonic())
        self.calls.append(call)
        try:
            self._admit(call, request.headers.get("Authorization", "").removeprefix("Bearer "))
            if self._strikes("server", call):
                call.error = "503"
                return web.Response(status=503, text="<h1>Unavailable</h1>", content_type="text/html")
            self._decline_by_fault(call)
            answer = getattr(self.methods, call.method.replace(".", "_"))(call.arguments)
        except Limited as limited:
            call.error, headers = "ratelimited", {"Retry-After": str(limited.seconds)}
            return web.json_response({"ok": False, "error": call.error}, status=429, headers=headers)
        except Declined as declined:
            call.error = declined.code
            if isinstance(declined, Broken):
                self.refusals.append(f"{call.method}: {declined}")
            return web.json_response({"ok": False, "error": declined.code, **declined.extra})
        if self._strikes("lost", call):
            request.transport.abort()
        scopes = ",".join(sorted(self.methods.scopes))
        return web.json_response({"ok": True, **answer}, headers={"x-oauth-scopes": scopes})

    def _admit(self, call, token):
        if call.method not in METHODS:
            raise Broken("unknown_method")
        if token != (APP_TOKEN if call.method == "apps.connections.open" else BOT_TOKEN):
            raise Broken("not_allowed_token_type" if token in (APP_TOKEN, BOT_TOKEN) else "invalid_auth")
        channel = call.arguments.get("channel")
        if scope := METHODS[call.method][0]:
            chat = self.methods.workspace.chats.get(channel)
            scope = scope.replace("*", BY_KIND[chat.kind if chat else "public"])
            if scope not in self.methods.scopes:
                raise Broken("missing_scope", scope, needed=scope)
        if self._strikes("rate", call):
            raise Limited(1)
        if self.rates and (wait := self.rates.wait(call.method, channel)):
            self.refusals.append(f"{call.method}: ratelimited")
            raise Limited(wait)

    def _decline_by_fault(self, call):
        if call.method == "chat.startStream" and self._strikes("native", call):
            raise Declined("not_allowed")
        if call.method == "chat.appendStream" and self._strikes("too_long", call):
            raise Declined("msg_too_long")
        chunks = call.arguments.get("chunks", [])
        blocks = [block for holder in (call.arguments, *chunks) for block in holder.get("blocks", [])]
        rich = any(isinstance(block, dict) and block.get("type") in ("table", "actions") for block in blocks)
        if (rich and self._strikes("rich", call)) or (blocks and self._strikes("blocks", call)):
            raise Declined("invalid_blocks")

    def _strikes(self, fault, call):
        sends = call.method.startswith("chat.") or call.method == "files.completeUploadExternal"
        if sends and self.faults[fault] > 0:
            self.faults[fault] -= 1
            return True
        return False


async def _arguments(request):
    if request.content_type == "application/json":
        arguments = await request.json()
    else:
        arguments = {**request.query, **await request.post()}
    for key in ("blocks", "chunks", "files", "metadata"):
        if isinstance(arguments.get(key), str):
            arguments[key] = json.loads(arguments[key])
    return {key: value for key, value in arguments.items() if value is not None}
