"""The people, conversations and messages of the stand-in's workspace."""

import itertools
import time
from dataclasses import dataclass, field

from tests.standins.chat import Seen
from tests.standins.slack.screen import Screen

TEAM, OTHER_TEAM = "T0HOME", "T0AWAY"
APP, BOT_ID, BOT_USER = "A0COACH", "B0COACH", "U0COACH"


@dataclass
class Message:
    ts: str
    chat: str
    user: str
    thread: str | None = None
    text: str = ""
    blocks: list = field(default_factory=list)
    metadata: dict | None = None
    extra: dict = field(default_factory=dict)  # further fields of the message as Slack sends it
    files: dict = field(default_factory=dict)
    only_for: str | None = None
    stream: str | None = None  # "open", or the error that a call to the stream now gets
    chunked: bool = False
    screen: Screen | None = None
    history: list = field(default_factory=list)
    pings: list = field(default_factory=list)
    fetches: list = field(default_factory=list)

    def show(self, unfurls):
        """A later edit does not take back a ping or a fetch."""
        self.screen = Screen(self.text, self.blocks, unfurls)
        self.history.append(self.screen.text)
        self.pings = list(dict.fromkeys(self.pings + self.screen.pings))
        self.fetches = list(dict.fromkeys(self.fetches + self.screen.fetches))

    def seen(self):
        seen = Seen(
            id=self.ts,
            chat=self.chat,
            thread=self.thread,
            text=self.screen.text,
            tables=self.screen.tables,
            buttons=self.screen.buttons,
            inputs=self.screen.inputs,
            menus=self.screen.menus,
            files=self.files,
            streaming=self.stream == "open",
            only_for=self.only_for,
            pings=self.pings,
            fetches=self.fetches,
            history=list(self.history),
        )
        seen.blocks = self.blocks
        return seen

    def json(self, with_metadata=False):
        optional = {
            "thread_ts": self.thread,
            "blocks": self.blocks,
            "metadata": with_metadata and self.metadata,
        }
        fields = {"type": "message", "ts": self.ts, "user": self.user, "text": self.text, **self.extra}
        return fields | {key: value for key, value in optional.items() if value}


@dataclass
class Chat:
    id: str
    kind: str  # "public", "private", "im" or "mpim"
    members: list
    flags: dict = field(default_factory=dict)
    opaque: bool = False
    messages: dict = field(default_factory=dict)

    def replies(self, root):
        return [m for m in self.messages.values() if m.thread == root and not m.only_for]


class Workspace:
    def __init__(self):
        self.users = {BOT_USER: {"id": BOT_USER, "team_id": TEAM, "name": "salescoach", "is_bot": True}}
        self.chats = {}
        self.messages = {}
        self._dms = {}
        self._numbers = itertools.count(1)
        self._microseconds = 0

    def new_id(self, prefix):
        return f"{prefix}{next(self._numbers):08d}"

    def new_ts(self):
        self._microseconds = max(self._microseconds + 1, time.time_ns() // 1_000)
        return f"{self._microseconds // 10**6}.{self._microseconds % 10**6:06d}"

    def add_chat(self, kind, members, **details):
        chat = Chat(self.new_id("D" if kind == "im" else "C"), kind, list(members), **details)
        self.chats[chat.id] = chat
        return chat.id

    def dm(self, user):
        if user not in self._dms:
            self._dms[user] = self.add_chat("im", [user, BOT_USER])
        return self._dms[user]

    def add_message(self, chat, user, **details):
        message = Message(self.new_ts(), chat, user, **details)
        if self.users[user].get("is_bot"):
            message.extra["bot_id"] = BOT_ID if user == BOT_USER else f"B{user}"
        self.messages[message.ts] = self.chats[chat].messages[message.ts] = message
        return message
