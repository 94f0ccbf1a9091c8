"""Feishu's events as ours."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from adapters.chat.files import kind_of
from adapters.chat.messages import Account, Attachment, Click, Event, Incoming, Mention, Opened, Place

NAME = "feishu"

_PLACEHOLDER = re.compile(r"(@_user_\d+|@_all)( ?)")


@dataclass(frozen=True)
class EventReader:
    workspace: str
    bot: str  # its open_id

    def read(self, envelope: Mapping[str, Any]) -> Event | None:
        header, event = envelope["header"], envelope["event"]
        match header["event_type"]:
            case "im.message.receive_v1" if event["sender"]["sender_type"] == "user":
                return self._message(event["message"], event["sender"]["sender_id"]["open_id"])
            case "card.action.trigger":
                return self._click(header["event_id"], event)
            case "im.chat.access_event.bot_p2p_chat_entered_v1":
                user = event["operator_id"]["open_id"]
                return Opened(header["event_id"], direct_place(self.workspace, user), self._account(user))
            case _:
                return None

    def _message(self, message: Mapping[str, Any], user: str) -> Incoming | None:
        named = {
            mention["key"]: Mention(mention["id"]["open_id"], mention["name"])
            for mention in message.get("mentions") or ()
            if mention["key"] != "@_all" and mention["id"].get("open_id")
        }
        place = self._place(message, user)
        addressed = place.direct or any(mention.user == self.bot for mention in named.values())
        if not addressed and place.thread is None:
            return None
        words = _words(message["message_type"], message["content"])
        return Incoming(
            id=message["message_id"],
            place=place,
            sender=self._account(user),
            text=self._with_names(words or "", named),
            sent_at=datetime.fromtimestamp(int(message["create_time"]) / 1000, UTC),
            addressed=addressed,
            readable=words is not None,
            mentions=tuple(dict.fromkeys(mention for mention in named.values() if mention.user != self.bot)),
            attachments=tuple(_attachments(message)),
        )

    def _place(self, message: Mapping[str, Any], user: str) -> Place:
        root = message.get("root_id") or None
        if message["chat_type"] == "p2p":
            # Quoting a message gives a root too, but in a DM that carries on the same conversation.
            return direct_place(self.workspace, user).under(root if message.get("thread_id") else None)
        return Place(NAME, self.workspace, message["chat_id"], root)

    def _with_names(self, words: str, named: Mapping[str, Mention]) -> str:
        def name(found: re.Match[str]) -> str:
            if found[1] == "@_all":
                return f"@all{found[2]}"
            if (mention := named.get(found[1])) is None:
                return found[0]
            return "" if mention.user == self.bot else f"@{mention.name}{found[2]}"

        return _PLACEHOLDER.sub(name, words).strip()

    def _click(self, event_id: str, event: Mapping[str, Any]) -> Click:
        user, chat = event["operator"]["open_id"], event["context"]["open_chat_id"]
        value = event["action"]["value"]
        place = (
            direct_place(self.workspace, user) if value["chat"] == user else Place(NAME, self.workspace, chat)
        )
        # A forwarded card still names the thread that it came from.
        thread = value["thread"] if value["chat"] == place.chat else None
        place, entered = place.under(thread or None), event["action"].get("form_value") or {}
        values = tuple((name, each) for name, each in entered.items() if isinstance(each, str))
        return Click(event_id, place, self._account(user), value["action"], value["value"], values=values)

    def _account(self, user: str) -> Account:
        return Account(NAME, self.workspace, user)


def direct_place(workspace: str, user: str) -> Place:
    """A DM has no chat id until its first message, so it goes by the person's open_id throughout."""
    return Place(NAME, workspace, user, direct=True)


def forwarded_text(messages: Sequence[Mapping[str, Any]]) -> str:
    """The words of a forwarded chat. Feishu lists the chats inside it flat, so time gives the order."""
    lines = []
    for message in sorted(messages, key=lambda each: int(each.get("create_time") or 0)):
        try:
            words = _words(message["msg_type"], message["body"]["content"])
        except (KeyError, TypeError, ValueError, AttributeError):  # a recalled message has no JSON
            continue
        if words:
            speaker = (message.get("sender") or {}).get("sender_name") or "?"
            lines.append(f"{speaker}: {_named(words, message.get('mentions') or ())}")
    return "\n".join(lines)


def _named(words: str, mentions: Sequence[Mapping[str, Any]]) -> str:
    names = {each.get("key"): f"@{each.get('name')}" for each in mentions}
    return _PLACEHOLDER.sub(lambda found: names.get(found[1], found[1]) + found[2], words)


def _attachments(message: Mapping[str, Any]) -> Iterator[Attachment]:
    """A handle is the message's id, the resource's key and, for an image, "image"."""
    kind, owner = message["message_type"], message["message_id"]
    if kind == "merge_forward":  # its content is no JSON
        yield Attachment("", owner, kind="chat")
    elif kind == "audio":
        yield Attachment("voice.ogg", f"{owner} {json.loads(message['content'])['file_key']}", kind="voice")
    elif kind == "file":
        file = json.loads(message["content"])
        name = file.get("file_name") or ""
        yield Attachment(name, f"{owner} {file['file_key']}", kind=kind_of(name))
    elif kind in ("image", "post"):
        content = json.loads(message["content"])
        in_post = (node for row in content.get("content") or () for node in row if node.get("tag") == "img")
        for image in (content, *in_post):
            if key := image.get("image_key"):
                yield Attachment("", f"{owner} {key} image", kind="photo")


def _words(kind: str, content: str) -> str | None:
    if kind == "text":
        return str(json.loads(content)["text"])
    if kind != "post":
        return None
    post = json.loads(content)
    rows = post.get("content") or ()
    lines = [post.get("title") or "", *("".join(map(_post_words, row)) for row in rows)]
    text = "\n".join(lines).strip()
    has_media = any(node.get("tag") in ("img", "media") for row in rows for node in row)
    return None if has_media and not _PLACEHOLDER.sub("", text).strip() else text


def _post_words(node: Mapping[str, Any]) -> str:
    text = str(node.get("text") or "")
    match node.get("tag"):
        case "at":
            key = str(node.get("user_id"))
            return key if _PLACEHOLDER.fullmatch(key) else f"@{node.get('user_name') or key}"
        case "a" if node.get("href") and node["href"] != text:
            return f"{text} ({node['href']})"
        case _:
            return text
