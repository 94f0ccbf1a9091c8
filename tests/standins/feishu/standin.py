"""People, groups and their events."""

import asyncio
import json
import secrets

import aiohttp
from aiohttp import web

from tests.standins.chat import ChatStandIn, Seen
from tests.standins.feishu.api import OpenApi
from tests.standins.feishu.cards import first_value, form_value
from tests.standins.feishu.tenant import MERGED, SUBSCRIPTIONS, Chat, Message, Tenant, User, new_id, now_ms
from tests.standins.feishu.transports import Sockets, webhook_request

EVENT_PERMISSIONS = {
    "im.chat.access_event.bot_p2p_chat_entered_v1": "im:chat.access_event.bot_p2p_chat:read",
    "im.chat.member.user.added_v1": "im:chat.members:read",
    "im.chat.updated_v1": "im:chat:read",
    "contact.user.updated_v3": "contact:contact.base:readonly",
}


class FeishuStandIn(ChatStandIn):
    """Feishu has no guests, so a guest here is someone from another organisation.

    A DM goes by the person's id, as it does in the adapter; on the wire it has a chat id of its own.
    """

    name = "feishu"

    def __init__(self, transport="socket", *, rates=True, encrypted=True, proxy=None):
        """Behind a `proxy` it speaks TLS, and has its socket on another host than its API."""
        self._proxy = proxy
        self.transport = transport
        self._ack_seconds = 3
        self.tenant = Tenant()
        self.workspace = self.tenant.app_id
        self.api = OpenApi(self.tenant, rates)
        self.sockets = Sockets(self.tenant)
        self.calls, self.refusals = self.api.calls, self.api.refusals
        self.verification_token = secrets.token_hex(16) if transport == "http" else None
        self.encrypt_key = secrets.token_hex(16) if transport == "http" and encrypted else None
        self._envelopes, self._deliveries, self._pushes = {}, {}, set()

    async def __aenter__(self):
        app = web.Application(
            client_max_size=64 << 20, middlewares=[self._proxy.watch] if self._proxy else []
        )
        app.add_routes([*self.api.routes(), *self.sockets.routes()])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=self._proxy and self._proxy.tls).start()
        self.url = f"http{'s' * bool(self._proxy)}://127.0.0.1:{self._runner.addresses[0][1]}"
        self._http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True))
        return self

    async def __aexit__(self, *_):
        for push in self._pushes:
            push.cancel()
        await self.sockets.drop()
        await self._http.close()
        await self._runner.cleanup()

    def settings(self):
        settings = {
            "FEISHU_APP_ID": self.tenant.app_id,
            "FEISHU_APP_SECRET": self.tenant.app_secret,
            "FEISHU_DOMAIN": self.url,
            "FEISHU_VERIFICATION_TOKEN": self.verification_token,
            "FEISHU_ENCRYPT_KEY": self.encrypt_key,
        }
        return {name: value for name, value in settings.items() if value}

    def platform(self, budget, *, clock=None, **changes):
        from adapters.feishu.platform import FeishuPlatform
        from adapters.feishu.settings import FeishuSettings

        values = {name.removeprefix("FEISHU_").lower(): value for name, value in self.settings().items()}
        return FeishuPlatform(FeishuSettings(**values | changes), budget, *([clock] if clock else []))

    async def connected(self):
        if self.transport == "socket":
            await self.until(lambda: self.sockets.open, 120)
            return
        challenge = {"type": "url_verification", "token": self.verification_token, "challenge": "ping"}
        async with asyncio.timeout(120):
            while True:
                status, body = await self.request(*webhook_request(challenge, self.encrypt_key, signed=False))
                if status == 200 and json.loads(body) == {"challenge": "ping"}:
                    return
                await asyncio.sleep(0.05)

    def add_user(self, name, email=None, kind="member", **details):
        """`details` are further fields of User: phone, enterprise_email, in_range, status."""
        tenant = secrets.token_hex(8) if kind in ("guest", "external") else self.tenant.key
        user = User(name, tenant, email, bot=kind == "bot", **details)
        self.tenant.users[user.id] = user
        return user.id

    def add_room(self, *members, kind="internal", topics=False, threads=True):
        external = kind == "shared" or any(map(self._is_outsider, members))
        chat = Chat("topic" if topics else "group", list(members), external, kind == "opaque", threads)
        self.tenant.chats[chat.id] = chat
        return chat.id

    def dm(self, user):
        return user

    async def join(self, user, chat):
        room, person = self.tenant.chat(chat), self.tenant.users[user]
        room.members.append(user)
        room.external |= self._is_outsider(user)
        users = [{"name": person.name, "tenant_key": person.tenant, "user_id": {"open_id": user}}]
        await self.emit(
            "im.chat.member.user.added_v1", {"chat_id": chat, "external": room.external, "users": users}
        )

    async def say(self, user, chat, text, *, mention=False, thread=None, naming=(), quoting=None):
        """In `text`, the `@Name` of each user in `naming` becomes a mention."""
        named = [self.tenant.bot] * mention + [self.tenant.users[each] for each in naming]
        for number, person in enumerate(named, 1):
            text = text.replace(f"@{person.name}", f"@_user_{number}")
        content = {"text": f"@_user_1 {text}" if mention else text}
        return await self.send(user, chat, "text", content, named=named, thread=thread, quoting=quoting)

    async def send_unreadable(self, user, chat):
        return await self.send(user, chat, "audio", {"file_key": "file_v3_voice", "duration": 2000})

    async def send_file(self, user, chat, name, content, *, thread=None):
        self.tenant.files[key := new_id("file")] = (name, content)
        return await self.send(user, chat, "file", {"file_key": key, "file_name": name}, thread=thread)

    async def send_voice(self, user, chat, content):
        self.tenant.files[key := new_id("file")] = ("", content)
        return await self.send(user, chat, "audio", {"file_key": key, "duration": 2000})

    async def send_photos(self, user, chat, *contents, text="", mention=False):
        keys = {new_id("img"): ("", each) for each in contents}
        self.tenant.files |= keys
        if len(keys) == 1 and not (text or mention):
            return await self.send(user, chat, "image", {"image_key": next(iter(keys))})
        words = [*[{"tag": "at", "user_id": "@_user_1"}] * mention, {"tag": "text", "text": text}]
        rows = [words, *([{"tag": "img", "image_key": key}] for key in keys)]
        return await self.send(user, chat, "post", {"content": rows}, named=[self.tenant.bot] * mention)

    async def forward(self, user, chat, *said):
        return await self.send(user, chat, "merge_forward", None, forwarded=said)

    def forbid_downloads(self):
        self.revoke("im:message:readonly")

    async def send(self, user, chat, kind, content, *, named=(), thread=None, quoting=None, forwarded=()):
        """Post a message of any type. `named` are the Users behind `@_user_1` and so on."""
        room, sender = self.tenant.chat(chat), self.tenant.users[user]
        message = self.tenant.add(Message(room, thread, forwarded=forwarded))
        fields = {
            "message_id": message.id,
            "root_id": thread or quoting,
            "parent_id": thread or quoting,
            "thread_id": f"omt_{(thread or message.id)[-16:]}" if thread or room.mode == "topic" else None,
            "create_time": str(message.created),
            "chat_id": room.id,
            "chat_type": "p2p" if room.mode == "p2p" else "group",
            "message_type": kind,
            "content": MERGED if forwarded else json.dumps(content, ensure_ascii=False),
            "mentions": [
                {"key": f"@_user_{n}", "id": {"open_id": who.id}, "name": who.name, "tenant_key": who.tenant}
                for n, who in enumerate(named, 1)
            ],
        }
        author = {"sender_id": {"open_id": user}, "sender_type": "bot" if sender.bot else "user"}
        event = {
            "sender": author | {"tenant_key": sender.tenant},
            "message": {name: value for name, value in fields.items() if value},
        }
        if self._hears(room, self.tenant.bot in named or "@_all" in fields["content"]):
            self._envelopes[message.id] = self.envelope("im.message.receive_v1", event)
            await self.redeliver(message.id)
        return message.id

    async def redeliver(self, message_id):
        if envelope := self._envelopes.get(message_id):
            self._deliveries[message_id] = delivery = self._push(envelope)
            await asyncio.wait([delivery], timeout=self._ack_seconds)

    def wait_for_acknowledgements(self, seconds):
        self._ack_seconds = seconds

    def acknowledged(self, message_id):
        delivery = self._deliveries.get(message_id)
        return bool(delivery and delivery.done() and delivery.result())

    async def click(self, user, message, label, entered=None, *, forwarded_to=None):
        stored = self.tenant.messages[message.id]
        chat = self.tenant.chat(forwarded_to) if forwarded_to else stored.chat
        event = {
            "operator": {"open_id": user, "tenant_key": self.tenant.users[user].tenant},
            "token": f"c-{secrets.token_hex(16)}",
            "action": {"tag": "button", "value": self._button(stored, message, label)},
            "host": "im_message",
            "context": {"open_message_id": message.id, "open_chat_id": chat.id},
        }
        if inputs := getattr(message, "input_elements", None):
            event["action"] |= {"name": "submit", "form_value": form_value(inputs, entered or {})}
        stored.clicks += 1
        try:
            return await self.emit("card.action.trigger", event)
        finally:
            stored.clicks -= 1

    def messages(self, chat):
        room = self.tenant.chat(chat)
        mine = (each for each in self.tenant.messages.values() if each.chat is room and each.from_bot)
        return [_seen(message, chat) for message in mine if not message.recalled]

    def expire_streams(self):
        for entity in self.tenant.entities.values():
            entity.timed_out, entity.streaming = entity.timed_out or entity.streaming, False

    def remove_bot(self, chat):
        self.tenant.chat(chat).has_bot = False

    def fail(self, fault, times=1):
        assert fault in ("rate", "server", "lost", "rich", "native"), fault
        self.api.faults[fault] += times

    def expire_tokens(self):
        self.api.tokens.clear()

    def revoke(self, *permissions):
        self.tenant.permissions.difference_update(permissions)

    async def enter(self, user):
        """Open the DM with the bot."""
        event = {"chat_id": self.tenant.chat(user).id, "operator_id": {"open_id": user}}
        await self.emit("im.chat.access_event.bot_p2p_chat_entered_v1", event)

    async def change_user(self, user, **changes):
        vars(self.tenant.users[user]).update(changes)
        await self.emit("contact.user.updated_v3", {"object": {"open_id": user}})

    def envelope(self, kind, event):
        created = now_ms() * (1000 if kind == "card.action.trigger" else 1)
        header = {"event_id": secrets.token_hex(16), "event_type": kind, "create_time": str(created)}
        app = {
            "token": self.verification_token or "",
            "app_id": self.workspace,
            "tenant_key": self.tenant.key,
        }
        return {"schema": "2.0", "header": header | app, "event": event}

    async def emit(self, kind, event):
        """Deliver an event that the app may have, and tell whether it was acknowledged in time."""
        needed = EVENT_PERMISSIONS.get(kind)
        if kind not in SUBSCRIPTIONS or (needed and needed not in self.tenant.permissions):
            return False
        done, _ = await asyncio.wait([self._push(self.envelope(kind, event))], timeout=self._ack_seconds)
        return any(push.result() for push in done)

    async def request(self, body, headers):
        """POST to the bot's webhook. The status is None when nothing is listening."""
        if self.bot_url is None:
            return None, b""
        try:
            async with self._http.post(
                f"{self.bot_url}/feishu/events", data=body, headers=headers
            ) as response:
                return response.status, await response.read()
        except aiohttp.ClientError:
            return None, b""

    def _push(self, envelope):
        push = asyncio.create_task(
            (self.sockets.push if self.transport == "socket" else self._post)(envelope)
        )
        self._pushes.add(push)
        push.add_done_callback(self._pushes.discard)
        return push

    async def _post(self, envelope):
        status, _ = await self.request(*webhook_request(envelope, self.encrypt_key))
        return status == 200

    def _hears(self, room, mentioned):
        needed = {"im:message.p2p_msg:readonly"} if room.mode == "p2p" else {"im:message.group_msg"}
        needed |= {"im:message.group_at_msg:readonly"} if mentioned and room.mode != "p2p" else set()
        return room.has_bot and "im.message.receive_v1" in SUBSCRIPTIONS and needed & self.tenant.permissions

    def _is_outsider(self, user):
        return self.tenant.users[user].tenant != self.tenant.key

    def _button(self, stored, seen, label):
        """As the person saw it, even if the card has moved on since."""
        buttons = getattr(seen, "button_values", None) or stored.reading.buttons
        values = [value for shown, value in buttons if shown == label]
        assert values, f"no button {label!r} among {[shown for shown, _ in buttons]}"
        return values[0]


def _seen(message, chat):
    if message.file:
        return Seen(message.id, chat, message.root, files=dict([message.file]))
    reading = message.reading
    seen = Seen(
        message.id,
        chat,
        message.root,
        text=reading.text,
        tables=reading.tables,
        buttons=[label for label, _ in reading.buttons],
        inputs={label: first_value(each) for label, each in reading.inputs.items()},
        menus={
            label: [option["text"]["content"] for option in each["options"]]
            for label, each in reading.inputs.items()
            if "options" in each
        },
        streaming=bool(message.entity and message.entity.streaming),
        pings=reading.pings,
        history=list(message.history),
    )
    seen.button_values, seen.input_elements = reading.buttons, reading.inputs
    return seen
