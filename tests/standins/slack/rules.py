"""What Slack refuses. Taken from its documentation and from reports, never from the adapter."""

import time
from collections import defaultdict, deque

BY_KIND = {"public": "channels", "private": "groups", "im": "im", "mpim": "mpim"}

# Method: the scope it needs ("*" is the conversation's kind), and its calls per minute.
METHODS = {
    "agents.sessions.setStatus": ("chat:write", 100),
    "apps.connections.open": (None, 100),
    "assistant.threads.setSuggestedPrompts": ("assistant:write", 50),
    "auth.test": (None, 600),
    "chat.appendStream": ("chat:write", 100),
    "chat.postEphemeral": ("chat:write", 100),
    "chat.postMessage": ("chat:write", 600),
    "chat.startStream": ("chat:write", 20),
    "chat.stopStream": ("chat:write", 20),
    "chat.update": ("chat:write", 50),
    "conversations.history": ("*:history", 50),
    "conversations.info": ("*:read", 50),
    "conversations.members": ("*:read", 100),
    "conversations.open": ("im:write", 50),
    "conversations.replies": ("*:history", 50),
    "files.completeUploadExternal": ("files:write", 100),
    "files.getUploadURLExternal": ("files:write", 100),
    "users.info": ("users:read", 100),
    "users.list": ("users:read", 20),
}

EVENT_SCOPES = {
    "agent_session_stopped": "chat:write",
    "app_mention": "app_mentions:read",
    "assistant_thread_started": "assistant:write",
    "channel_left": "channels:read",
    "channel_shared": "channels:read",
    "member_joined_channel": "channels:read",
    "member_left_channel": "channels:read",
    "user_change": "users:read",
    **{f"message.{kind}": f"{kind}:history" for kind in BY_KIND.values()},
}


class Declined(Exception):
    """`ok: false`, because of how things stand: the bot was removed, the stream has ended."""

    def __init__(self, code, why="", **extra):
        super().__init__(f"{code}: {why}" if why else code)
        self.code, self.extra = code, extra


class Broken(Declined):
    """`ok: false`, because the call breaks a rule."""


class Rates:
    """A tier is a floor, so a tenth more passes. A channel takes a post a second, or five at once."""

    def __init__(self):
        self.made = defaultdict(deque)
        self.channel_free_at = defaultdict(float)

    def wait(self, method, channel):
        """Count a call and return 0, or return the seconds until it is allowed."""
        now, made = time.monotonic(), self.made[method]
        while made and made[0] <= now - 60:
            made.popleft()
        if len(made) >= METHODS[method][1] * 11 // 10:
            return made[0] + 60 - now
        if method == "chat.postMessage":
            free_at = max(self.channel_free_at[channel], now)
            if free_at - now > 4:
                return free_at - now - 4
            self.channel_free_at[channel] = free_at + 1
        made.append(now)
        return 0


def need(condition, why, code="invalid_blocks"):
    if not condition:
        raise Broken(code, why)


def check_message(text, blocks, text_limit):
    need(text or blocks, "a message needs text or blocks", "no_text")
    need(len(text or "") <= text_limit, f"text is over {text_limit}", "msg_too_long")
    check_blocks(blocks or [])


def check_blocks(blocks):
    need(isinstance(blocks, list), "blocks is not a list", "invalid_blocks_format")
    need(len(blocks) <= 50, "over 50 blocks")
    ids = [block["block_id"] for block in blocks if "block_id" in block]
    need(len(set(ids)) == len(ids) and all(0 < len(id_) <= 255 for id_ in ids), "bad or repeated block_id")
    need(sum(block.get("type") == "table" for block in blocks) <= 1, "only one table is allowed")
    for block in blocks:
        need(block.get("type") in _BLOCKS, f"unknown block {block.get('type')}")
        try:
            _BLOCKS[block["type"]](block)
        except (KeyError, TypeError, AttributeError) as error:
            raise Broken("invalid_blocks", f"malformed {block['type']}: {error!r}") from error
    markdown = sum(len(block["text"]) for block in blocks if block["type"] == "markdown")
    need(markdown <= 12_000, "over 12,000 characters of markdown", "msg_too_long")
    need(characters(blocks) <= 13_000, "over 13,000 characters of blocks", "msg_blocks_too_long")


def check_chunks(chunks):
    for chunk in chunks:
        match chunk:
            case {"type": "markdown_text", "text": str(text)}:
                need(0 < len(text) <= 12_000, "markdown_text is empty or over 12,000", "msg_too_long")
            case {"type": "task_update", "id": str(), "title": str(title), "status": status}:
                need(0 < len(title) <= 256, "a task's title is empty or over 256", "invalid_chunks")
                need(status in ("pending", "in_progress", "complete", "error"), "status", "invalid_chunks")
            case {"type": "blocks", "blocks": blocks}:
                check_blocks(blocks)
            case _:
                raise Broken("invalid_chunks", f"malformed chunk {chunk}")


def characters(value):
    if isinstance(value, dict):
        own = sum(len(value[key]) for key in ("text", "url", "title") if isinstance(value.get(key), str))
        return own + characters(list(value.values()))
    return sum(map(characters, value)) if isinstance(value, list) else 0


def _text(text, limit, kinds=("plain_text", "mrkdwn")):
    need(text["type"] in kinds, f"{text['type']} is not allowed here")
    need(0 < len(text["text"]) <= limit, f"text is empty or over {limit}")


def _section(block):
    need("text" in block or block.get("fields"), "a section needs text or fields")
    need(len(block.get("fields", [])) <= 10, "over 10 fields")
    if "text" in block:
        _text(block["text"], 3_000)
    for field in block.get("fields", []):
        _text(field, 2_000)


def _context(block):
    need(0 < len(block["elements"]) <= 10, "a context takes 1 to 10 elements")
    for element in block["elements"]:
        _text(element, 3_000)


def _actions(block):
    buttons = block["elements"]
    need(0 < len(buttons) <= 25, "actions takes 1 to 25 elements")
    need(len({button["action_id"] for button in buttons}) == len(buttons), "action_id is repeated")
    for button in buttons:
        need(button["type"] == "button" and len(button["action_id"]) <= 255, "not a button")
        _text(button["text"], 75, ["plain_text"])
        need(0 < len(button.get("value", "-")) <= 2_000, "value is empty or over 2,000")
        need(button.get("style", "primary") in ("primary", "danger"), "unknown style")


def _input(block):
    element = block["element"]
    _text(block["label"], 2_000, ["plain_text"])
    if "hint" in block:
        _text(block["hint"], 2_000, ["plain_text"])
    need(0 < len(element["action_id"]) <= 255, "action_id is empty or over 255")
    if element["type"] == "plain_text_input":
        need(1 <= element.get("max_length", 3_000) <= 3_000, "max_length is from 1 to 3,000")
        initial = element.get("initial_value", "-")
        need(0 < len(initial) <= element.get("max_length", 3_000), "initial_value is empty or too long")
        return
    options = element["options"]
    need(element["type"] == "static_select" and 0 < len(options) <= 100, "a menu takes 1 to 100 options")
    need(element.get("initial_option", options[0]) in options, "initial_option is none of the options")
    for option in options:
        _text(option["text"], 75, ["plain_text"])
        need(0 < len(option["value"]) <= 150, "an option's value is empty or over 150")


def _table(block):
    rows = block["rows"]
    need(0 < len(rows) <= 100, "a table takes 1 to 100 rows")
    need(all(0 < len(row) <= 20 for row in rows), "a row takes 1 to 20 cells")
    need(characters(rows) <= 10_000, "over 10,000 characters in a table")
    need(len(block.get("column_settings", [])) <= 20, "over 20 column settings")
    for cell in (cell for row in rows for cell in row):
        _rich_text(cell) if cell["type"] == "rich_text" else _text(cell, 10_000, ["raw_text"])


def _rich_text(block):
    need(block["elements"], "rich text is empty")
    for element in block["elements"]:
        if element["type"] == "rich_text_list":
            need(element["style"] in ("bullet", "ordered"), "unknown list style")
            need(0 <= element.get("indent", 0) <= 8 and element.get("offset", 0) >= 0, "indent or offset")
            for item in element["elements"]:
                _spans(item, ["rich_text_section"])
        else:
            _spans(element, ["rich_text_section", "rich_text_quote", "rich_text_preformatted"])


def _spans(holder, kinds):
    need(holder["type"] in kinds and holder["elements"], f"{holder['type']} is empty or out of place")
    required = {"text": "text", "link": "url", "user": "user_id", "broadcast": "range", "emoji": "name"}
    for span in holder["elements"]:
        need(span[required[span["type"]]], f"an empty {span['type']}")
        need(len(span.get("url", "")) <= 3_000, "url is over 3,000")
        need(set(span.get("style", {})) <= {"bold", "italic", "strike", "code"}, "unknown style")


_BLOCKS = {
    "actions": _actions,
    "context": _context,
    "divider": lambda block: None,
    "header": lambda block: _text(block["text"], 150, ["plain_text"]),
    "image": lambda block: need(block["image_url"] and block["alt_text"], "an image needs both"),
    "input": _input,
    "markdown": lambda block: need(block["text"], "markdown is empty"),
    "rich_text": _rich_text,
    "section": _section,
    "table": _table,
}
