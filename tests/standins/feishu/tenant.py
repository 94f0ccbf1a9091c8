"""What a Feishu organisation holds, and what the app was granted by following docs/operate/feishu.md."""

import json
import re
import secrets
import time
from dataclasses import dataclass, field
from pathlib import Path

GUIDE = (Path(__file__).parents[3] / "docs/operate/feishu.md").read_text(encoding="utf-8")
PERMISSIONS = frozenset(json.loads(re.search(r"```json\n(.*?)```", GUIDE, re.DOTALL)[1])["scopes"]["tenant"])
SUBSCRIPTIONS = frozenset(re.findall(r"`((?:im|contact|card)\.[\w.]+)`", GUIDE))
MERGED = "Merged and Forwarded Message"  # the content of a forwarded chat


class Refusal(Exception):
    """`foreseeable` is whether the caller could have known better."""

    def __init__(self, code, message, *, status=400, headers=None, foreseeable=True):
        super().__init__(f"{code}: {message}")
        self.code, self.message, self.status = code, message, status
        self.headers, self.foreseeable = headers, foreseeable


def new_id(prefix):
    return f"{prefix}_{secrets.token_hex(16)}"


def now_ms():
    return int(time.time() * 1000)


@dataclass
class User:
    name: str
    tenant: str
    email: str | None = None
    enterprise_email: str | None = None
    phone: str | None = None
    bot: bool = False
    in_range: bool = True  # of the contacts that the app may read
    status: str | None = None  # "resigned" or "frozen"
    id: str = field(default_factory=lambda: new_id("ou"))


@dataclass
class Chat:
    mode: str  # "p2p", "group" or "topic"
    members: list
    external: bool = False
    opaque: bool = False
    threads: bool = True
    has_bot: bool = True
    id: str = field(default_factory=lambda: new_id("oc"))


@dataclass
class CardEntity:
    card: dict
    streaming: bool
    timed_out: bool = False
    sequence: int = 0
    message: "Message | None" = None
    id: str = field(default_factory=lambda: str(7 * 10**18 + secrets.randbelow(10**18)))


@dataclass
class Message:
    chat: Chat
    root: str | None = None
    from_bot: bool = False
    card: dict | None = None
    reading: object = None  # of the card
    entity: CardEntity | None = None
    sent_as_entity: bool = False
    file: tuple | None = None  # name, content
    forwarded: tuple = ()  # the name and text of each message in it
    recalled: bool = False
    clicks: int = 0  # callbacks not yet answered
    history: list = field(default_factory=list)
    created: int = field(default_factory=now_ms)
    id: str = field(default_factory=lambda: new_id("om"))


class Tenant:
    def __init__(self):
        self.key = secrets.token_hex(8)
        self.app_id = f"cli_{secrets.token_hex(8)}"
        self.app_secret = secrets.token_hex(16)
        self.bot = User("Salescoach", self.key, bot=True)
        self.permissions = set(PERMISSIONS)
        self.users, self.chats, self.dms = {}, {}, {}
        self.messages, self.entities, self.files = {}, {}, {}

    def chat(self, key):
        """A group by its id, or a DM by the person's."""
        if key in self.users and key not in self.dms:
            self.dms[key] = Chat("p2p", [key])
            self.chats[self.dms[key].id] = self.dms[key]
        return self.dms.get(key) or self.chats[key]

    def add(self, message):
        self.messages[message.id] = message
        return message
