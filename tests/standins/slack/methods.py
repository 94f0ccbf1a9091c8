"""The Web API's methods. Each takes a call's arguments and returns its answer, or raises Declined."""
# ruff: noqa: N802 - the methods have the names that Slack gave them

import copy

from tests.standins.slack.rules import (
    Declined,
    characters,
    check_blocks,
    check_chunks,
    check_message,
    need,
)
from tests.standins.slack.workspace import APP, BOT_ID, BOT_USER, TEAM

LARGEST_PAGE = 200  # Slack may return fewer than were asked for


class Methods:
    def __init__(self, workspace, manifest, scopes):
        self.workspace, self.manifest, self.scopes = workspace, manifest, scopes
        self.url = None
        self.uploads = {}
        self.prompts = {}
        self.sessions = {}  # the status of each thread

    def auth_test(self, _):
        return {"team_id": TEAM, "team": "Stand-in", "user_id": BOT_USER, "bot_id": BOT_ID, "app_id": APP}

    def apps_connections_open(self, _):
        return {"url": f"{self.url.replace('http', 'ws', 1)}/socket"}

    def users_info(self, call):
        if call.get("user") not in self.workspace.users:
            raise Declined("user_not_found")
        return {"user": self._user(self.workspace.users[call["user"]], call)}

    def users_list(self, call):
        users = [user for user in self.workspace.users.values() if user["team_id"] == TEAM]
        page = _page("members", users, call)
        return page | {"members": [self._user(user, call) for user in page["members"]]}

    def conversations_open(self, call):
        self.users_info({"user": call.get("users")})
        return {"channel": {"id": self.workspace.dm(call["users"])}}

    def conversations_info(self, call):
        chat = self._listed(call)
        kind = {"is_im": chat.kind == "im", "is_mpim": chat.kind == "mpim", "is_ext_shared": False}
        return {"channel": {"id": chat.id, "is_member": BOT_USER in chat.members, **kind, **chat.flags}}

    def conversations_members(self, call):
        return _page("members", self._listed(call).members, call)

    def conversations_history(self, call):
        messages = [m for m in self._joined(call).messages.values() if not (m.thread or m.only_for)]
        return _page("messages", _between(reversed(messages), call), call)

    def conversations_replies(self, call):
        chat = self._joined(call)
        if call.get("ts") not in chat.messages:
            raise Declined("thread_not_found")
        replies = chat.replies(call["ts"])
        root = chat.messages[call["ts"]].json(_on(call, "include_all_metadata"))
        root |= {"reply_count": len(replies), "thread_ts": call["ts"]} if replies else {}
        return _page("messages", [root, *_between(replies, call)], call)

    def chat_postMessage(self, call):
        chat = self._joined(call)
        check_message(call.get("text"), call.get("blocks"), 40_000)
        message = self._add(chat, call, metadata=_metadata(call))
        message.show(unfurls=call.get("unfurl_links") is not False or call.get("unfurl_media") is not False)
        return {"channel": chat.id, "ts": message.ts, "message": message.json()}

    def chat_postEphemeral(self, call):
        chat = self._joined(call)
        if call.get("user") not in chat.members:
            raise Declined("user_not_in_channel")
        check_message(call.get("text"), call.get("blocks"), 40_000)
        if call.get("thread_ts") and not chat.replies(call["thread_ts"]):
            return {"message_ts": self.workspace.new_ts()}  # accepted, and shown to nobody
        message = self._add(chat, call, only_for=call["user"])
        message.show(unfurls=True)
        return {"message_ts": message.ts}

    def chat_update(self, call):
        message = self._own(call)
        need(message.stream != "open", "the message is still streaming", "streaming_state_conflict")
        need(len(call.get("text", "").encode()) <= 4_000, "text is over 4,000 bytes", "msg_too_long")
        check_message(call.get("text"), call.get("blocks"), 4_000)
        old, new = ({block["type"] for block in each} for each in (message.blocks, call.get("blocks", [])))
        if old <= {"rich_text"} and new and "rich_text" not in new:  # bare text is kept as rich text
            raise Declined("block_mismatch")
        message.text, message.blocks = call.get("text", ""), call.get("blocks", message.blocks)
        message.metadata = _metadata(call) or message.metadata
        message.show(unfurls=True)
        return {"channel": message.chat, "ts": message.ts}

    def chat_startStream(self, call):
        chat = self._joined(call)
        need(call.get("thread_ts") in chat.messages, "a stream needs a thread", "invalid_thread_ts")
        for recipient in () if chat.kind == "im" else ("recipient_user_id", "recipient_team_id"):
            need(call.get(recipient), "a stream in a channel needs a recipient", f"missing_{recipient}")
        content = {"thread_ts": call["thread_ts"], "blocks": _grown([], call, "chunks" in call)}
        message = self._add(chat, content, stream="open", chunked="chunks" in call)
        self.sessions[message.thread] = "processing"
        message.show(unfurls=True)
        return {"channel": chat.id, "ts": message.ts}

    def chat_appendStream(self, call):
        message = self._streaming(call)
        need(call.get("chunks") or call.get("markdown_text"), "nothing to append", "no_text")
        message.blocks = _grown(message.blocks, call, message.chunked)
        message.show(unfurls=True)
        return {"channel": message.chat, "ts": message.ts}

    def chat_stopStream(self, call):
        message = self._streaming(call)
        check_blocks(call.get("blocks", []))
        message.blocks = _grown(message.blocks, call, message.chunked) + call.get("blocks", [])
        message.stream, message.metadata = "message_not_in_streaming_state", _metadata(call)
        self.sessions[message.thread] = call.get("session_status", "active")
        message.show(unfurls=True)
        return {"channel": message.chat, "ts": message.ts}

    def agents_sessions_setStatus(self, call):
        chat = self._joined({"channel": call.get("channel_id")})
        known = call.get("status") in ("active", "processing", "suspended", "closed")
        need(known and call.get("thread_ts") in chat.messages, "a status and a thread", "invalid_arguments")
        self.sessions[call["thread_ts"]] = call["status"]
        return {}

    def files_getUploadURLExternal(self, call):
        need(
            call.get("filename") and int(call.get("length", 0)) > 0, "no name or no bytes", "missing_argument"
        )
        file_id = self.workspace.new_id("F")
        self.uploads[file_id] = {"name": call["filename"], "length": int(call["length"]), "content": b""}
        return {"file_id": file_id, "upload_url": f"{self.url}/upload/{file_id}"}

    def files_completeUploadExternal(self, call):
        chat = self._joined({"channel": call.get("channel_id")})
        check_blocks(call.get("blocks", []))
        uploads = {file["id"]: self.uploads.get(file["id"]) for file in call["files"]}
        whole = all(upload and len(upload["content"]) == upload["length"] for upload in uploads.values())
        need(whole, "the file was not uploaded", "file_not_found")
        listed = [{"id": id_, "name": self.uploads.pop(id_)["name"]} for id_ in uploads]
        files = {upload["name"]: upload["content"] for upload in uploads.values()}
        content = call | {"text": call.get("initial_comment", "")}
        self._add(chat, content, files=files, extra={"files": listed}).show(unfurls=True)
        return {"files": listed}

    def assistant_threads_setSuggestedPrompts(self, call):
        chat, features = self._joined({"channel": call.get("channel_id")}), self.manifest["features"]
        if not ("agent_view" in features or ("assistant_view" in features and call.get("thread_ts"))):
            raise Declined("not_allowed")
        prompts = call.get("prompts", [])
        well_formed = 0 < len(prompts) <= 4 and all(p.get("title") and p.get("message") for p in prompts)
        need(chat.kind == "im" and well_formed, "1 to 4 prompts, in a DM", "invalid_arguments")
        self.prompts[chat.id] = [prompt["message"] for prompt in prompts]
        return {}

    def _user(self, user, call):
        user = copy.deepcopy(user)
        if "users:read.email" not in self.scopes:
            user.get("profile", {}).pop("email", None)
        if not _on(call, "include_locale"):
            user.pop("locale", None)
        return user

    def _visible(self, call):
        chat = self.workspace.chats.get(call.get("channel"))
        if chat is None or (chat.kind != "public" and BOT_USER not in chat.members):
            raise Declined("channel_not_found")
        return chat

    def _listed(self, call):
        if (chat := self._visible(call)).opaque:
            raise Declined("channel_not_found")
        return chat

    def _joined(self, call):
        if BOT_USER not in (chat := self._visible(call)).members:
            raise Declined("not_in_channel")
        return chat

    def _own(self, call):
        message = self._joined(call).messages.get(call.get("ts"))
        need(message and not message.only_for, "no such message", "message_not_found")
        need(message.user == BOT_USER, "not the bot's message", "cant_update_message")
        return message

    def _streaming(self, call):
        if (message := self._own(call)).stream != "open":
            raise Declined(message.stream or "message_not_in_streaming_state")
        return message

    def _add(self, chat, call, **details):
        content = {"text": call.get("text", ""), "blocks": call.get("blocks", [])}
        return self.workspace.add_message(
            chat.id, BOT_USER, thread=call.get("thread_ts"), **content, **details
        )


def _grown(blocks, call, chunked):
    """A stream's blocks after this call. It keeps to chunks or to text, as it began."""
    other = "markdown_text" if chunked else "chunks"
    need(other not in call, "a stream cannot change its mode", "streaming_mode_mismatch")
    text = call.get("markdown_text")
    chunks = [{"type": "markdown_text", "text": text}] if text else call.get("chunks", [])
    check_chunks(chunks)
    blocks = copy.deepcopy(blocks)
    for chunk in chunks:
        if chunk["type"] == "blocks":
            blocks += chunk["blocks"]
        elif chunk["type"] == "task_update":
            card = {"type": "task_card", "task_id": chunk["id"], "block_id": f"task-{chunk['id']}"}
            if not (known := [block for block in blocks if block.get("task_id") == chunk["id"]]):
                blocks.append(card)
            (known or [card])[0].update(title=chunk["title"], status=chunk["status"])
        elif blocks and blocks[-1]["type"] == "markdown":
            blocks[-1]["text"] += chunk["text"]
        else:
            blocks.append({"type": "markdown", "text": chunk["text"]})
    need(characters(blocks) <= 12_000, "the stream is over 12,000 characters", "msg_too_long")
    return blocks


def _metadata(call):
    if metadata := call.get("metadata"):
        whole = metadata.get("event_type") and isinstance(metadata.get("event_payload"), dict)
        need(whole, "metadata needs event_type and event_payload", "invalid_metadata_format")
    return metadata


def _on(call, switch):
    return call.get(switch) in (True, "1", "true")


def _between(messages, call):
    oldest, latest = float(call.get("oldest", 0)), float(call.get("latest", "inf"))
    ends = (oldest, latest) if _on(call, "inclusive") else ()
    within = (m for m in messages if oldest < float(m.ts) < latest or float(m.ts) in ends)
    return [message.json(_on(call, "include_all_metadata")) for message in within]


def _page(key, items, call):
    start = int(call.get("cursor") or 0)
    end = start + min(int(call.get("limit", 100)), LARGEST_PAGE)
    return {key: items[start:end], "response_metadata": {"next_cursor": str(end) if end < len(items) else ""}}
