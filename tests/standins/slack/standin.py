"""What tests do to the workspace, and the events that Slack would send for it."""

import asyncio
import re
from pathlib import Path

import yaml
from aiohttp import web

from adapters.slack.platform import SlackPlatform
from adapters.slack.settings import SlackSettings
from tests.standins.chat import ChatStandIn
from tests.standins.slack.courier import SIGNING_SECRET, Courier
from tests.standins.slack.gate import APP_TOKEN, BOT_TOKEN, FAULTS, Gate
from tests.standins.slack.methods import Methods
from tests.standins.slack.rules import BY_KIND, EVENT_SCOPES
from tests.standins.slack.workspace import APP, BOT_USER, OTHER_TEAM, TEAM, Workspace

MANIFEST = Path(__file__).parents[3] / "manifest.yml"
CHANNEL_TYPES = {"public": "channel", "private": "group", "im": "im", "mpim": "mpim"}
ROOM_FLAGS = {"shared": {"is_ext_shared": True}, "pending": {"is_pending_ext_shared": True}}


class SlackStandIn(ChatStandIn):
    """A test can change `manifest`, `scopes` and `subscriptions` to play an app that is set up otherwise.

    Whatever delivers events returns once they are acknowledged, or after `courier.ack_seconds`.
    """

    name = "slack"
    workspace = TEAM
    bot_user = BOT_USER

    def __init__(self, transport, rates=True, proxy=None):
        """Behind a `proxy` it speaks TLS, and has its socket and uploads on another host than its API."""
        assert transport in ("socket", "http")
        self._proxy = proxy
        self.transport = transport
        self.manifest = yaml.safe_load(MANIFEST.read_text())
        self.scopes = set(self.manifest["oauth_config"]["scopes"]["bot"])
        self.subscriptions = set(self.manifest["settings"]["event_subscriptions"]["bot_events"])
        self.state = Workspace()
        self._methods = Methods(self.state, self.manifest, self.scopes)
        self._gate = Gate(self._methods, rates)
        self.calls, self.refusals, self.prompts = self._gate.calls, self._gate.refusals, self._methods.prompts
        self.sessions = self._methods.sessions
        self._files = {}
        self._payloads = {}
        self._acknowledged = {}

    async def __aenter__(self):
        self.courier = Courier()
        app = web.Application(client_max_size=2**27, middlewares=[self._proxy.watch] if self._proxy else [])
        app.router.add_route("*", "/api/{method}", self._gate.handle)
        app.router.add_post("/upload/{file}", self._upload)
        app.router.add_get("/files-pri/{file}", self._download)
        app.router.add_get("/socket", self.courier.serve_socket)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=self._proxy and self._proxy.tls).start()
        self._url = f"http{'s' * bool(self._proxy)}://127.0.0.1:{self._runner.addresses[0][1]}"
        self._methods.url = self._url.replace("127.0.0.1", "localhost") if self._proxy else self._url
        self.api_url = f"{self._url}/api/"
        return self

    async def __aexit__(self, *_):
        await self.courier.close()
        await self._runner.cleanup()

    def settings(self):
        socket = self.transport == "socket"
        secret = {"SLACK_APP_TOKEN": APP_TOKEN} if socket else {"SLACK_SIGNING_SECRET": SIGNING_SECRET}
        return {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_API_URL": self.api_url, **secret}

    def adapter_settings(self):
        return SlackSettings(**{k.removeprefix("SLACK_").lower(): v for k, v in self.settings().items()})

    def platform(self, budget):
        return SlackPlatform(self.adapter_settings(), budget)

    async def connected(self):
        if self.transport == "socket":
            await self.until(lambda: self.courier.sockets)
            return
        challenge = {"type": "url_verification", "challenge": "are-you-there"}
        async with asyncio.timeout(60):
            await self.until(lambda: self.bot_url)
            while True:
                _, answer = await self.courier.over_http(self.bot_url, "events_api", challenge)
                if challenge["challenge"] in answer:
                    return
                await asyncio.sleep(0.05)

    def add_user(self, name, email=None, kind="member", **fields):
        user = self.state.new_id("U")
        self.state.users[user] = {
            "id": user,
            "team_id": OTHER_TEAM if kind == "external" else TEAM,
            "name": name.lower().replace(" ", "."),
            "profile": {"real_name": name, "display_name": "", **({"email": email} if email else {})},
            "is_restricted": kind == "guest",
            "is_bot": kind == "bot",
            "is_email_confirmed": kind != "bot",
            "tz": "America/New_York",
            "locale": "en-US",
            **fields,
        }
        return user

    def add_room(self, *members, kind="internal", bot=True):
        """Further kinds: "private", "mpim", "pending" (invited to share) and "im" (two people's DM)."""
        return self.state.add_chat(
            kind if kind in BY_KIND else "public",
            [*members, *[BOT_USER] * bot],
            flags=dict(ROOM_FLAGS.get(kind, {})),
            opaque=kind == "opaque",
        )

    def dm(self, user):
        return self.state.dm(user)

    async def join(self, user, chat):
        self.state.chats[chat].members.append(user)
        await self.emit({"type": "member_joined_channel", "user": user, "channel": chat})

    async def leave(self, user, chat):
        self.state.chats[chat].members.remove(user)
        await self.emit({"type": "member_left_channel", "user": user, "channel": chat})

    async def share(self, chat):
        self.state.chats[chat].flags["is_ext_shared"] = True
        await self.emit({"type": "channel_shared", "channel": chat, "connected_team_id": OTHER_TEAM})

    async def change_user(self, user, **fields):
        self.state.users[user].update(fields)
        await self.emit({"type": "user_change", "user": self.state.users[user]})

    async def say(self, user, chat, text, *, mention=False, thread=None, raw=False, **fields):
        """With `raw`, the text is Slack's markup already. `fields` are added to the message."""
        text = (f"<@{BOT_USER}> " if mention else "") + (text if raw else _as_markup(text))
        message = self.state.add_message(chat, user, thread=thread, text=text, extra=fields)
        await self._announce(message, message.json())
        return message.ts

    async def send_unreadable(self, user, chat):
        voice = {"id": self.state.new_id("F"), "name": "audio_message.m4a", "subtype": "slack_audio"}
        return await self.say(user, chat, "", subtype="file_share", files=[voice])

    async def send_file(self, user, chat, name, content, *, thread=None, text="", others=()):
        """`others` are the names and contents of further files in the same message."""
        files = [self._keep_file(*each) for each in ((name, content), *others)]
        return await self.say(user, chat, text, thread=thread, subtype="file_share", files=files)

    async def send_voice(self, user, chat, content):
        clip = self._keep_file("audio_message.m4a", content) | {"subtype": "slack_audio"}
        return await self.say(user, chat, "", subtype="file_share", files=[clip])

    async def send_photos(self, user, chat, *contents, text="", mention=False):
        files = [self._keep_file("IMG_0001.JPG", each) for each in contents]
        return await self.say(user, chat, text, mention=mention, subtype="file_share", files=files)

    async def forward(self, user, chat, *said):
        shared = [{"is_share": True, "author_name": name, "text": _as_markup(text)} for name, text in said]
        return await self.say(user, chat, "", attachments=shared)

    def forbid_downloads(self):
        self.scopes.discard("files:read")

    async def edit(self, message_id, text):
        """The message keeps its mention of the bot, if it began with one."""
        message = self.state.messages[message_id]
        before, mention = message.json(), f"<@{BOT_USER}> "
        message.text = (mention if message.text.startswith(mention) else "") + _as_markup(text)
        message.extra["edited"] = {"user": message.user, "ts": self.state.new_ts()}
        await self._announce(message, self._change(message, before))

    async def preview_link(self, message_id):
        message = self.state.messages[message_id]
        before = message.json()
        message.extra["attachments"] = [{"title": "A page", "from_url": "https://example.com"}]
        await self.emit(self._in_chat(message, self._change(message, before)))

    async def redeliver(self, message_id):
        await self._deliver_all(message_id, retry=1)

    def wait_for_acknowledgements(self, seconds):
        self.courier.ack_seconds = seconds

    def acknowledged(self, message_id):
        return self._acknowledged.get(message_id, False)

    async def command(self, user, chat, text):
        """Type the slash command, and return an id for `acknowledged`."""
        assert "commands" in self.scopes
        payload = {
            "command": self.manifest["features"]["slash_commands"][0]["command"],
            "text": _as_markup(text),
            "team_id": TEAM,
            "api_app_id": APP,
            "channel_id": chat,
            "user_id": user,
            "trigger_id": self.state.new_id("trigger"),
        }
        return await self._deliver_new(payload["trigger_id"], [("slash_commands", payload)])

    async def click(self, user, message, label, entered=None):
        assert self.manifest["settings"]["interactivity"]["is_enabled"]
        stored = self.state.messages[message.id]
        blocks = message.blocks if message.inputs else stored.blocks  # a form as the person saw it
        buttons = [b for block in blocks if block["type"] == "actions" for b in block["elements"]]
        matching = [button for button in buttons if button["text"]["text"] == label]
        assert matching, f"no button {label!r} among {stored.screen.buttons}"
        container = {"type": "message", "message_ts": stored.ts, "channel_id": stored.chat}
        payload = {
            "type": "block_actions",
            "team": {"id": TEAM},
            "user": {"id": user, "team_id": self.state.users[user]["team_id"]},
            "channel": {"id": stored.chat},
            "container": container | {"is_ephemeral": bool(stored.only_for)},
            "actions": [matching[0] | {"block_id": "block", "action_ts": self.state.new_ts()}],
            "state": {"values": dict(_states(blocks, entered or {}))},
            **({} if stored.only_for else {"message": stored.json()}),
        }
        return await self._deliver_new(self.state.new_id("click"), [("interactive", payload)])

    async def press_native_stop(self, user, message):
        """Slack's own control, which ends the stream before it tells the app."""
        self.state.messages[message.id].stream = "stopped_by_user"
        where = {"channel": message.chat, "thread_ts": message.thread, "streaming_message_ts": [message.id]}
        await self.emit({"type": "agent_session_stopped", "user": user, **where})

    async def open_home(self, user, tab="messages"):
        await self.emit({"type": "app_home_opened", "user": user, "channel": self.dm(user), "tab": tab})

    async def emit(self, event):
        """Deliver any event, if the app subscribes to it, and return an id for `acknowledged`."""
        return await self._deliver_new(self.state.new_id("event"), self._wrapped([event]))

    async def forge(self, user, text, *, secret=SIGNING_SECRET, age=0):
        """Send a DM's event signed with this secret, this many seconds ago, and return the HTTP status."""
        message = self.state.add_message(self.dm(user), user, text=text)
        [(kind, payload)] = self._wrapped([self._in_chat(message, message.json())])
        return (await self.courier.over_http(self.bot_url, kind, payload, secret=secret, age=age))[0]

    async def drop_sockets(self):
        for socket in list(self.courier.sockets):
            await socket.close()

    def messages(self, chat):
        return [m.seen() for m in self.state.chats[chat].messages.values() if m.user == BOT_USER]

    def expire_streams(self):
        for message in self.state.messages.values():
            if message.stream == "open":
                message.stream = "message_not_in_streaming_state"

    def remove_bot(self, chat):
        self.state.chats[chat].members.remove(BOT_USER)

    def fail(self, fault, times=1):
        """Further faults: "too_long", with which a stream refuses to grow, and "blocks": none are taken."""
        assert fault in FAULTS
        self._gate.faults[fault] += times

    async def _upload(self, request):
        content = self._methods.uploads[request.match_info["file"]]["content"] = await request.read()
        return web.Response(text=f"OK - {len(content)}")

    def _keep_file(self, name, content):
        self._files[file := self.state.new_id("F")] = content
        address = f"{self._url}/files-pri/{file}"
        return {"id": file, "name": name, "size": len(content), "url_private_download": address}

    async def _download(self, request):
        """Without the right token and scope, Slack shows its sign-in page and calls that a success."""
        if request.headers.get("Authorization") != f"Bearer {BOT_TOKEN}" or "files:read" not in self.scopes:
            return web.Response(text="<!DOCTYPE html><title>Sign in</title>", content_type="text/html")
        content = self._files.get(request.match_info["file"])
        return web.Response(status=404) if content is None else web.Response(body=content)

    def _change(self, message, before):
        change = {"type": "message", "subtype": "message_changed", "hidden": True, "ts": self.state.new_ts()}
        return change | {"message": message.json(), "previous_message": before}

    def _in_chat(self, message, event):
        channel_type = CHANNEL_TYPES[self.state.chats[message.chat].kind]
        return event | {"channel": message.chat, "channel_type": channel_type}

    async def _announce(self, message, event):
        """A mention outside a DM comes twice, under two event ids."""
        chat, events = self.state.chats[message.chat], [self._in_chat(message, event)]
        if f"<@{BOT_USER}>" in message.text and chat.kind != "im":
            events.append(message.json() | {"type": "app_mention", "channel": chat.id})
        await self._deliver_new(message.ts, self._wrapped(events if BOT_USER in chat.members else []))

    def _wrapped(self, events):
        envelope = {"type": "event_callback", "team_id": TEAM, "api_app_id": APP}
        envelope["authorizations"] = [{"team_id": TEAM, "user_id": BOT_USER, "is_bot": True}]
        return [
            ("events_api", envelope | {"event_id": self.state.new_id("Ev"), "event": stamped})
            for stamped in ({"event_ts": self.state.new_ts()} | event for event in events)
            if self._subscribed(stamped)
        ]

    def _subscribed(self, event):
        name = event["type"]
        if name == "message":
            name += f".{BY_KIND[self.state.chats[event['channel']].kind]}"
        return name in self.subscriptions and (name not in EVENT_SCOPES or EVENT_SCOPES[name] in self.scopes)

    async def _deliver_new(self, key, payloads):
        self._payloads[key] = payloads
        await self._deliver_all(key, retry=0)
        return key

    async def _deliver_all(self, key, retry):
        self._acknowledged[key] = False
        acks = await asyncio.gather(*(self._deliver(*payload, retry) for payload in self._payloads[key]))
        self._acknowledged[key] = bool(acks) and all(acks)

    async def _deliver(self, kind, payload, retry):
        if self.transport == "socket":
            return await self.courier.over_socket(kind, payload, retry)
        return (await self.courier.over_http(self.bot_url, kind, payload, retry))[0] == 200


def _as_markup(typed):
    escaped = typed.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    escaped = re.sub(r"https?://[\w\-./?=%#]+\w", r"<\g<0>>", escaped)
    return re.sub(r"(?<!\S)[\w.+-]+@[\w.-]+\.\w+", r"<mailto:\g<0>|\g<0>>", escaped)


def _states(blocks, entered):
    """Slack makes up the id of a block that has none, and gives null for an input that is empty."""
    inputs = [block for block in blocks if block["type"] == "input"]
    assert entered.keys() <= {block["label"]["text"] for block in inputs}, "no such input"
    for number, block in enumerate(inputs):
        label, element = block["label"]["text"], block["element"]
        if element["type"] == "static_select":
            options = {option["text"]["text"]: option for option in element["options"]}
            chosen = options[entered[label]] if label in entered else element.get("initial_option")
            state = {"selected_option": chosen}
        else:
            state = {"value": entered.get(label, element.get("initial_value")) or None}
            assert len(state["value"] or "") <= element.get("max_length", 3_000)
        yield block.get("block_id", f"b{number}"), {element["action_id"]: {"type": element["type"], **state}}
