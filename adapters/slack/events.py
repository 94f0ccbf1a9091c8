"""Turning what Slack delivers into the protocol's events."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

from adapters.chat.cache import Clock
from adapters.chat.files import kind_of
from adapters.chat.messages import Account, Attachment, Click, Event, Incoming, Mention, Opened, Place
from adapters.chat.platform import PlatformError
from adapters.slack.api import Api, Bot, Json, NoRoom
from adapters.slack.blocks import pressed
from adapters.slack.directory import Directory
from adapters.slack.inputs import entered
from adapters.slack.markup import as_typed, mentioned

NAME = "slack"
STOP = "stop"
LOOKUP_SECONDS = 1.0  # Slack wants its acknowledgement within three

_FROM_PEOPLE = {None, "file_share", "me_message", "thread_broadcast"}
_ROOM_CHANGES = {
    "channel_left",
    "channel_shared",
    "channel_unshared",
    "group_left",
    "member_joined_channel",
    "member_left_channel",
}


class Translator:
    def __init__(self, api: Api, directory: Directory, bot: Bot, clock: Clock) -> None:
        self._api = api
        self._directory = directory
        self._bot = bot
        self._clock = clock

    async def event(self, body: Json) -> Event | None:
        event = body["event"]
        match event["type"]:
            case "message" if event.get("subtype") == "message_changed":
                return await self._edited(event)
            case "message" | "app_mention":
                return await self._message(event["channel"], event)
            case "app_home_opened" if event.get("tab") == "messages":
                return Opened(body["event_id"], self._place(event["channel"]), self._account(event["user"]))
            case "assistant_thread_started":
                thread = event["assistant_thread"]
                place = self._place(thread["channel_id"], thread["thread_ts"])
                return Opened(body["event_id"], place, self._account(thread["user_id"]))
            case "agent_session_stopped":
                return await self._stopped(event)
            case "user_change":
                self._directory.notice_change(event["user"], self._bot)
            case change if change in _ROOM_CHANGES:
                self._directory.news.tell("room", event["channel"])
        return None

    async def command(self, body: Json) -> Incoming:
        chat, user = body["channel_id"], body["user_id"]
        direct = False
        # The command also works in a DM between two people, which is not the bot's to write in.
        if chat.startswith("D"):
            with suppress(PlatformError, TimeoutError):
                async with asyncio.timeout(LOOKUP_SECONDS):
                    direct = chat == await self._directory.dm(user)
        text, mentions = await self._words(body.get("text", ""))
        return Incoming(
            id=body["trigger_id"],
            place=Place(NAME, self._bot.workspace, chat, direct=direct),
            sender=self._account(user),
            text=text,
            sent_at=datetime.fromtimestamp(self._clock(), UTC),
            addressed=True,
            command=True,
            mentions=mentions,
        )

    async def click(self, body: Json) -> Click | None:
        container, user, button = body["container"], body["user"]["id"], body["actions"][0]
        if button.get("type") != "button" or "channel_id" not in container:
            return None
        thread = container.get("thread_ts") or body.get("message", {}).get("thread_ts")
        place = self._place(container["channel_id"], thread)
        (action, value), press = pressed(button), f"{user}-{button['action_ts']}"
        return Click(press, place, self._account(user), action, value, values=tuple(entered(body)))

    async def _edited(self, event: Json) -> Incoming | None:
        """A link preview or a new reply changes a message too, but not its text."""
        message = event["message"]
        if "edited" not in message or message.get("text") == event.get("previous_message", {}).get("text"):
            return None
        return await self._message(event["channel"], message)

    async def _message(self, chat: str, message: Json) -> Incoming | None:
        user, raw, ts = message.get("user"), message.get("text") or "", message["ts"]
        if message.get("subtype") not in _FROM_PEOPLE or message.get("bot_id"):
            return None
        if not user or user in (self._bot.user, "USLACKBOT"):
            return None
        root = message.get("thread_ts")
        place = self._place(chat, None if root == ts else root)
        addressed = place.direct or self._bot.user in mentioned(raw)
        if not addressed and place.thread is None:
            return None
        text, mentions = await self._words(raw)
        revision = message.get("edited", {}).get("ts")
        return Incoming(
            id=ts,
            place=place,
            sender=self._account(user),
            text=text,
            sent_at=datetime.fromtimestamp(float(revision or ts), UTC),
            addressed=addressed,
            readable=bool(text) or not (message.get("files") or message.get("attachments")),
            revision=revision,
            mentions=mentions,
            attachments=tuple(_attachments(message)),
        )

    async def _words(self, raw: str) -> tuple[str, tuple[Mention, ...]]:
        names = {user: user for user in mentioned(raw) if user != self._bot.user}
        with suppress(TimeoutError):
            async with asyncio.timeout(LOOKUP_SECONDS):
                for user in names:
                    names[user] = await self._directory.name(user)
        return as_typed(raw, names), tuple(Mention(user, name) for user, name in names.items())

    async def _stopped(self, event: Json) -> Click:
        """Slack's own stop control stands for the Stop button of the stream that it ended."""
        place = self._place(event["channel"], event.get("thread_ts"))
        value = ""
        with suppress(NoRoom, PlatformError, TimeoutError):
            async with asyncio.timeout(LOOKUP_SECONDS):
                value = await self._stop_value(place, event.get("streaming_message_ts") or [])
        with suppress(TimeoutError):
            await asyncio.wait_for(self._api.show_idle(place), LOOKUP_SECONDS)
        return Click(f"{event['user']}-{event['event_ts']}", place, self._account(event["user"]), STOP, value)

    async def _stop_value(self, place: Place, streams: list[str]) -> str:
        if len(streams) != 1:
            return ""
        span: Json = {"oldest": streams[0], "latest": streams[0], "inclusive": True}
        answer = await self._api.attempt("conversations.replies", channel=place.chat, ts=place.thread, **span)
        buttons = (
            pressed(button)
            for message in answer["messages"]
            if message["ts"] == streams[0]
            for block in message.get("blocks", ())
            if block["type"] == "actions"
            for button in block["elements"]
        )
        return dict(buttons).get(STOP, "")

    def _place(self, chat: str, thread: str | None = None) -> Place:
        return Place(NAME, self._bot.workspace, chat, thread, direct=chat.startswith("D"))

    def _account(self, user: str) -> Account:
        return Account(NAME, self._bot.workspace, user)


def _attachments(message: Json) -> Iterator[Attachment]:
    """A forwarded message comes with its text, which is then its handle. Its files are left behind."""
    for file in message.get("files") or ():
        if name := file.get("name"):
            is_clip = file.get("subtype") == "slack_audio"
            address = file.get("url_private_download") or ""
            yield Attachment(name, address, file.get("size"), "voice" if is_clip else kind_of(name))
    for shared in message.get("attachments") or ():
        if shared.get("is_share"):
            raw = shared.get("text") or ""
            words = as_typed(raw, {user: user for user in mentioned(raw)})
            yield Attachment("", words and f"{shared.get('author_name') or '?'}: {words}", kind="chat")
