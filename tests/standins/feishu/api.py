"""The open API: tokens, permissions, rates and faults around each endpoint."""

import copy
import json
import math
import time
from collections import Counter, defaultdict, deque
from dataclasses import dataclass

from aiohttp import web

from tests.standins.feishu import cards
from tests.standins.feishu.tenant import MERGED, CardEntity, Message, Refusal, new_id

CHANGES = {"send", "reply", "patch", "update_card", "stream_text"}  # the calls that faults apply to
SEND = ("im:message", "im:message:send_as_bot")

# Method, path, and the permissions of which any one will do.
ENDPOINTS = {
    "bot": ("GET", "bot/v3/info", ()),
    "organisation": ("GET", "tenant/v2/tenant/query", ("tenant:tenant:readonly",)),
    "user": ("GET", "contact/v3/users/{id}", ("contact:contact.base:readonly",)),
    "chat": ("GET", "im/v1/chats/{id}", ("im:chat", "im:chat:read", "im:chat:readonly")),
    "upload": ("POST", "im/v1/files", ("im:resource", "im:resource:upload")),
    "upload_image": ("POST", "im/v1/images", ("im:resource", "im:resource:upload")),
    "download": ("GET", "im/v1/messages/{id}/resources/{file}", ("im:message", "im:message:readonly")),
    "open": ("GET", "im/v1/messages/{id}", ("im:message", "im:message:readonly")),
    "history": ("GET", "im/v1/messages", ("im:message", "im:message:readonly")),
    "send": ("POST", "im/v1/messages", SEND),
    "reply": ("POST", "im/v1/messages/{id}/reply", SEND),
    "patch": ("PATCH", "im/v1/messages/{id}", (*SEND, "im:message:update")),
    "recall": ("DELETE", "im/v1/messages/{id}", (*SEND, "im:message:recall")),
    "create_card": ("POST", "cardkit/v1/cards", ("cardkit:card:write",)),
    "id_convert": ("POST", "cardkit/v1/cards/id_convert", ("cardkit:card:read",)),
    "update_card": ("PUT", "cardkit/v1/cards/{id}", ("cardkit:card:write",)),
    "card_settings": ("PATCH", "cardkit/v1/cards/{id}/settings", ("cardkit:card:write",)),
    "stream_text": ("PUT", "cardkit/v1/cards/{id}/elements/{element}/content", ("cardkit:card:write",)),
}
USER_FIELDS = {
    "name": "contact:user.base:readonly",
    "email": "contact:user.email:readonly",
    "mobile": "contact:user.phone:readonly",
    "enterprise_email": "contact:user.employee:readonly",
    "status": "contact:user.employee:readonly",
}


@dataclass
class Call:
    name: str  # a key of ENDPOINTS, or "token"
    at: float  # time.monotonic() on arrival
    body: dict
    id: str | None = None  # from the path
    code: int = 0


def too_fast(code, seconds=1, **options):
    status, headers = (429, {"x-ogw-ratelimit-reset": str(seconds)}) if code == 99991400 else (400, None)
    return Refusal(code, "request trigger frequency limit", status=status, headers=headers, **options)


class OpenApi:
    def __init__(self, tenant, rates):
        self.tenant, self.rates = tenant, rates
        self.calls, self.refusals = [], []
        self.faults = Counter()
        self.reset_seconds = 1
        self.clock = time.monotonic  # for rates
        self.id_convert_retired = False
        self.refuses_open_ids = False  # as some organisations do
        self.calls_left = math.inf  # this month
        self.tokens, self.uuids = set(), {}
        self._arrivals = defaultdict(deque)

    def routes(self):
        yield web.post("/open-apis/auth/v3/tenant_access_token/internal", self._token)
        for name, (method, path, _) in ENDPOINTS.items():
            yield web.route(method, f"/open-apis/{path}", self._serve, name=name)

    async def _token(self, request):
        self.calls.append(Call("token", time.monotonic(), {}))
        if await request.json() != {"app_id": self.tenant.app_id, "app_secret": self.tenant.app_secret}:
            return web.json_response({"code": 10014, "msg": "app secret invalid"})
        self.tokens.add(token := new_id("t"))
        return web.json_response({"code": 0, "msg": "ok", "tenant_access_token": token, "expire": 7200})

    async def _serve(self, request):
        call = Call(request.match_info.route.name, time.monotonic(), {}, request.match_info.get("id"))
        if request.content_type == "multipart/form-data":
            call.body = dict(await request.post())
        elif request.body_exists and request.content_type == "application/json":
            call.body = await request.json()
        self.calls.append(call)
        try:
            self._admit(call, request)
            data = getattr(self, f"_{call.name}")(call, request)
        except Refusal as refusal:
            call.code = refusal.code
            if refusal.foreseeable:
                self.refusals.append(f"{call.name}: {refusal}")
            answer = {"code": refusal.code, "msg": refusal.message}
            return web.json_response(answer, status=refusal.status, headers=refusal.headers)
        if isinstance(data, bytes):
            return web.Response(body=data)
        if call.name in CHANGES and self._strikes("lost"):
            request.transport.abort()
        return web.json_response({"code": 0, "msg": "success", "bot" if call.name == "bot" else "data": data})

    def _admit(self, call, request):
        if request.headers.get("Authorization", "").removeprefix("Bearer ") not in self.tokens:
            raise Refusal(99991663, "Invalid access token for authorization", foreseeable=False)
        if self.calls_left <= 0:
            raise Refusal(
                99991403, "This month's API call quota has been exceeded", status=429, foreseeable=False
            )
        self.calls_left -= 1
        needed = ENDPOINTS[call.name][2]
        if needed and not self.tenant.permissions.intersection(needed):
            raise Refusal(99991672, f"Access denied. One of the following scopes is required: {list(needed)}")
        if call.name in CHANGES and self._strikes("rate"):
            raise too_fast(99991400, self.reset_seconds, foreseeable=False)
        if call.name in CHANGES and self._strikes("server"):
            raise Refusal(2200, "Internal Error", status=503, foreseeable=False)
        entity = self.tenant.entities.get(call.id)
        if not (entity and entity.streaming):  # a streaming card is exempt from these two
            self._meter((call.name, "second"), 50, 1, 99991400)
            self._meter((call.name, "minute"), 1000, 60, 99991400)

    def _strikes(self, fault):
        struck = self.faults[fault] > 0
        self.faults[fault] -= struck
        return struck

    def _meter(self, key, calls, seconds, code):
        if not self.rates:
            return
        arrivals, now = self._arrivals[key], self.clock()
        while arrivals and arrivals[0] <= now - seconds:
            arrivals.popleft()
        if len(arrivals) >= calls:
            raise too_fast(code, int(arrivals[0] + seconds - now) + 1)
        arrivals.append(now)

    def _bot(self, call, request):
        return {"activate_status": 2, "app_name": self.tenant.bot.name, "open_id": self.tenant.bot.id}

    def _organisation(self, call, request):
        return {"tenant": {"name": "Made-up Ltd", "tenant_key": self.tenant.key}}

    def _user(self, call, request):
        user = self.tenant.users.get(call.id)
        if not user or user.bot or not user.in_range or user.tenant != self.tenant.key:
            raise Refusal(41050, "no user authority error", foreseeable=False)
        status = {f"is_{state}": user.status == state for state in ("frozen", "resigned", "exited", "unjoin")}
        fields = vars(user) | {"mobile": user.phone, "status": status | {"is_activated": True}}
        shown = {
            name: fields[name] or ""
            for name, needs in USER_FIELDS.items()
            if needs in self.tenant.permissions
        }
        return {"user": {"open_id": user.id, **shown}}

    def _chat(self, call, request):
        chat = self.tenant.chats.get(call.id)
        if not chat or chat.opaque:
            raise Refusal(
                232010, "Operator and chat can NOT be in different tenants", foreseeable=bool(not chat)
            )
        public = {"name": "Sales", "user_count": str(len(chat.members)), "chat_status": "normal"}
        return public | ({"chat_mode": chat.mode, "external": chat.external} if chat.has_bot else {})

    def _upload(self, call, request):
        content = call.body["file"].file.read()
        call.body.pop("file").file.close()
        if not content:
            raise Refusal(234010, "File's size can't be 0")
        if len(content) > 30 * 1024 * 1024:
            raise Refusal(234006, "The file size exceed the max value")
        self.tenant.files[key := new_id("file")] = (call.body["file_name"], content)
        return {"file_key": key}

    def _upload_image(self, call, request):
        with call.body.pop("image").file as file:
            content = file.read()
        if call.body.get("image_type") != "message" or not content.startswith(b"\x89PNG"):
            raise Refusal(234011, "Can't recognize the image format")
        if len(content) > 10 * 1024 * 1024:
            raise Refusal(234006, "The file size exceed the max value")
        self.tenant.files[key := new_id("img")] = ("image.png", content)  # a picture has no name of its own
        return {"image_key": key}

    def _download(self, call, request):
        self._message(call.id)
        if request.query.get("type") != ("image" if request.match_info["file"].startswith("img") else "file"):
            raise Refusal(234001, "Invalid request param")
        if request.match_info["file"] not in self.tenant.files:
            raise Refusal(234003, "File not in message", foreseeable=False)
        return self.tenant.files[request.match_info["file"]][1]

    def _open(self, call, request):
        message, named = self._message(call.id), request.query.get("with_sender_name") == "true"
        inside = [
            {
                "upper_message_id": message.id,
                "msg_type": "text",
                "create_time": str(position),
                "sender": {"sender_type": "user", **({"sender_name": name} if named else {})},
                "body": {"content": json.dumps({"text": text})},
            }
            for position, (name, text) in enumerate(message.forwarded)
        ]
        if not message.forwarded:
            threaded = any(each.root == message.id for each in self.tenant.messages.values())
            return {"items": [{"thread_id": f"omt_{message.id[-16:]}"} if threaded else {}]}
        return {"items": [{"msg_type": "merge_forward", "body": {"content": MERGED}}, *inside]}

    def _history(self, call, request):
        """A chat lists only the roots of its threads, and a card is shown as it was sent only on request."""
        query = request.query

        def container(message):
            return f"omt_{message.root[-16:]}" if message.root else message.chat.id

        held = [each for each in self.tenant.messages.values() if container(each) == query["container_id"]]
        if held and held[0].chat.mode != "p2p" and "im:message.group_msg" not in self.tenant.permissions:
            raise Refusal(230027, "Lack of necessary permissions", foreseeable=False)
        as_sent = query.get("card_msg_content_type") == "user_card_content"
        items = [
            {
                "message_id": each.id,
                "create_time": str(each.created),
                "deleted": each.recalled,
                "sender": {"id": self.tenant.app_id if each.from_bot else "ou_someone"},
                "body": {"content": json.dumps(each.card if as_sent else {})},
            }
            for each in held
            if each.created >= int(query.get("start_time", 0)) * 1000
        ]
        start = int(query.get("page_token", 0))
        end = start + min(int(query.get("page_size", 20)), 50)
        return {"items": items[start:end], "has_more": end < len(items), "page_token": str(end)}

    def _send(self, call, request):
        known = {"open_id": self.tenant.users, "chat_id": self.tenant.chats}
        if call.body.get("receive_id") not in known.get(request.query.get("receive_id_type"), ()):
            raise Refusal(230034, "The receive_id is invalid")
        if self.refuses_open_ids and request.query["receive_id_type"] == "open_id":
            raise Refusal(230101, "Sending messages to users is temporarily unavailable", foreseeable=False)
        return self._post(call.body, request, self.tenant.chat(call.body["receive_id"]), None)

    def _reply(self, call, request):
        parent = self._message(call.id)
        in_thread = call.body.get("reply_in_thread")
        if in_thread and not parent.chat.threads:
            raise Refusal(230071, "The group does not support reply in thread", foreseeable=False)
        threaded = in_thread or parent.root or parent.chat.mode == "topic"
        return self._post(call.body, request, parent.chat, (parent.root or parent.id) if threaded else None)

    def _post(self, body, request, chat, root):
        self._enter(chat)
        if len(uuid := body.get("uuid", "")) > 50:
            raise Refusal(99992402, "field validation failed: uuid")
        self._meter(chat.id, 5, 1, 230020)
        message = self.uuids.get(uuid)
        if message is None or time.time() - message.created / 1000 > 3600:
            message = self.tenant.add(self._compose(Message(chat, root, from_bot=True), body, request))
            self.uuids |= {uuid: message} if uuid else {}
        return {"message_id": message.id, "chat_id": chat.id, "create_time": str(message.created)}

    def _compose(self, message, body, request):
        content = self._json(body.get("content"), 230001)
        if body.get("msg_type") == "file" and content.get("file_key") in self.tenant.files:
            message.file = self.tenant.files[content["file_key"]]
        elif body.get("msg_type") == "image" and content.get("image_key", "").startswith("img"):
            message.file = self.tenant.files[content["image_key"]]
        elif body.get("msg_type") != "interactive":
            raise Refusal(230001, "the stand-in takes cards and uploaded files only")
        elif content.get("type") == "card":
            entity = self.tenant.entities.get(content["data"]["card_id"])
            if not entity or entity.message:
                raise Refusal(230099, "cardid is invalid, or the card was sent before")
            entity.message, message.entity, message.sent_as_entity = message, entity, True
            self._show(message, entity.card, cards.read(entity.card))
        else:
            self._show(message, content, self._read_in_message(content, request))
        return message

    def _patch(self, call, request):
        message = self._message(call.id)
        # Undocumented, but Feishu's own bot takes care never to patch a CardKit card.
        if message.card is None or message.sent_as_entity:
            raise Refusal(230001, "This message cannot be patched")
        card = self._json(call.body.get("content"), 230001)
        if not all(each.get("config", {}).get("update_multi") for each in (card, message.card)):
            raise Refusal(230001, "update_multi must be declared before and after")
        self._meter(message.id, 5, 1, 230020)
        self._show(message, card, self._read_in_message(card, request))
        return {}

    def _recall(self, call, request):
        if not (message := self._message(call.id)).from_bot:
            raise Refusal(230026, "No permission to recall this message")
        message.recalled = True
        return {}

    def _create_card(self, call, request):
        if self._strikes("native"):
            raise Refusal(99991672, "Access denied. Scope required: [cardkit:card:write]", foreseeable=False)
        card = self._json(call.body.get("data"), 10002)
        self._read(card)
        entity = CardEntity(card, bool(card.get("config", {}).get("streaming_mode")))
        self.tenant.entities[entity.id] = entity
        return {"card_id": entity.id}

    def _id_convert(self, call, request):
        if self.id_convert_retired:
            raise Refusal(99991201, "resource not find", status=404, foreseeable=False)
        if (message := self._message(call.body.get("message_id"))).card is None:
            raise Refusal(10002, "The message is not a card")
        message.entity = message.entity or CardEntity(message.card, streaming=False, message=message)
        self.tenant.entities[message.entity.id] = message.entity
        return {"card_id": message.entity.id}

    def _update_card(self, call, request):
        entity, card = self._entity(call), self._json(call.body.get("card", {}).get("data"), 10002)
        self._commit(entity, card, self._read(card), call)
        # Feishu's guide ends a stream by the card's settings, and does not say that a new card would.
        entity.streaming |= bool(card.get("config", {}).get("streaming_mode"))
        entity.timed_out = False
        return {}

    def _card_settings(self, call, request):
        entity, settings = self._entity(call), self._json(call.body.get("settings"), 10002)
        entity.streaming = settings["config"].get("streaming_mode", entity.streaming)
        entity.sequence = call.body["sequence"]
        return {}

    def _stream_text(self, call, request):
        entity = self._entity(call)
        if entity.timed_out:
            raise Refusal(200850, "Card streaming timeout", foreseeable=False)
        if not entity.streaming:
            raise Refusal(300309, "streaming mode is closed")
        if not 1 <= len(call.body.get("content", "")) <= 100_000:
            raise Refusal(99992402, "field validation failed: content")
        card, wanted = copy.deepcopy(entity.card), request.match_info["element"]
        element = next((each for each in card["body"]["elements"] if each.get("element_id") == wanted), None)
        if element is None:
            raise Refusal(300313, "not find elementID")
        element["content"] = call.body["content"]
        self._commit(entity, card, cards.read(card), call)
        return {}

    def _entity(self, call):
        if not (entity := self.tenant.entities.get(call.id)):
            raise Refusal(200740, "The card entity does not exist")
        if entity.message and self._message(entity.message.id).clicks:
            raise Refusal(200810, "The card is in an ongoing interaction", foreseeable=False)
        sequence = call.body.get("sequence")
        if not isinstance(sequence, int) or not 1 <= sequence < 2**31:
            raise Refusal(99992402, "field validation failed: sequence")
        if sequence <= entity.sequence:
            raise Refusal(300317, "The sequence number did not increment")
        self._meter(entity.id, 10, 1, 99991400)
        return entity

    def _commit(self, entity, card, reading, call):
        entity.card, entity.sequence = card, call.body["sequence"]
        if entity.message:
            self._show(entity.message, card, reading)

    def _show(self, message, card, reading):
        message.card, message.reading = card, reading
        message.history.append(reading.text)

    def _read(self, card):
        reading = cards.read(card)
        if (reading.tables or reading.buttons) and self._strikes("rich"):
            raise Refusal(200220, "Failed to generate card content", foreseeable=False)
        return reading

    def _read_in_message(self, card, request):
        if request.content_length > cards.MOST_BYTES:
            raise Refusal(230025, "The length of the message content reaches its limit")
        try:
            return self._read(card)
        except Refusal as cause:
            reason = f"Failed to create card content, ext=ErrCode: {cause.code}; ErrMsg: {cause.message}"
            raise Refusal(230099, reason, foreseeable=cause.foreseeable) from None

    def _message(self, message_id):
        if not (message := self.tenant.messages.get(message_id)):
            raise Refusal(99992354, "The message_id does not exist")
        if message.recalled:
            raise Refusal(230011, "The message was withdrawn", foreseeable=False)
        self._enter(message.chat)
        return message

    def _enter(self, chat):
        if not chat.has_bot:
            code, why = (
                (230013, "Bot has NO availability to this user")
                if chat.mode == "p2p"
                else (230002, "Bot/User can NOT be out of the chat")
            )
            raise Refusal(code, why, foreseeable=False)

    def _json(self, text, code):
        try:
            return dict(json.loads(text))
        except (TypeError, ValueError):
            raise Refusal(code, "content is not a JSON object in a string") from None
