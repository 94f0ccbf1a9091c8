"""Sending a page, marked so that it can be recognised after a crash."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from aiohttp import ClientConnectorError, ClientHttpProxyError
from slack_sdk.errors import SlackRequestError

from adapters.chat.cache import Cache, Clock
from adapters.chat.files import NotUploaded, upload_or_explain
from adapters.chat.messages import File, Place, Reply
from adapters.chat.platform import Delivery, Posted, Refused, Unavailable
from adapters.slack import blocks, richtext
from adapters.slack.api import Api, Json, NoRoom, SlackRefused
from adapters.slack.directory import Directory

log = logging.getLogger(__name__)

CLOCK_SKEW_SECONDS = 300  # between our own machines
SHARING_SECONDS = 5.0  # Slack shows a file some moments after its upload
_DOUBT_SECONDS = 3600
METADATA_TYPE = "salescoach_delivery"

_ABOUT_CONTENT = {
    "block_mismatch",
    "invalid_arguments",
    "invalid_attachments",
    "invalid_blocks",
    "invalid_blocks_format",
    "msg_blocks_too_long",
    "msg_too_long",
}

Send = Callable[..., Awaitable[Json]]


class Poster:
    def __init__(self, api: Api, directory: Directory, clock: Clock) -> None:
        self._api = api
        self._directory = directory
        self._doubted = Cache[bool](_DOUBT_SECONDS, clock)

    def doubt(self, delivery: Delivery) -> None:
        """An earlier attempt may have got through."""
        self._doubted[delivery.id] = True

    async def post(self, delivery: Delivery, page: Reply) -> Posted:
        if file := page.file:
            return await upload_or_explain(
                file, partial(self._upload, delivery), partial(self.post, delivery)
            )
        answer, rest = await send_page(_posting(self._api.call, delivery.place), page, delivery.id)
        posted = Posted(answer["ts"], delivery.place, {"delivery": delivery.id})
        await self.carry_on(posted, rest)
        return posted

    async def begin(self, delivery: Delivery, page: Reply) -> Posted:
        """Post a page that will grow, or raise NoRoom."""
        answer, _ = await send_page(_posting(self._api.attempt, delivery.place), page, delivery.id)
        return Posted(answer["ts"], delivery.place, {"delivery": delivery.id})

    async def carry_on(self, posted: Posted, texts: list[str]) -> None:
        """Post each text below a message, once."""
        for number, text in enumerate(texts):
            delivery = following(posted, f"text {number}")
            if not await self.find(delivery):
                await _posting(self._api.call, posted.place)(text=text, metadata=_metadata(delivery.id))

    async def whisper(self, delivery: Delivery, page: Reply) -> None:
        if delivery.reader is None:
            raise Refused("A whisper needs a reader.")
        place, user = delivery.place, delivery.reader.user
        if not page.file:
            with suppress(SlackRefused):  # the bot is not in this chat, or the reader is not
                where = {"channel": place.chat, "thread_ts": await self._visible_thread(place), "user": user}
                send = partial(self._api.call, "chat.postEphemeral", **where)
                _, rest = await send_page(send, page, None)
                for text in rest:
                    await send(text=text)
                return
        dm = replace(place, chat=await self._directory.dm(user), thread=None, direct=True)
        await self.post(replace(delivery, place=dm), page)

    async def find(self, delivery: Delivery) -> Posted | None:
        """Only a message of ours that carries this delivery's id counts, so no other answer can match."""
        bot, place = await self._api.bot(), delivery.place
        method, root = ("replies", {"ts": place.thread}) if place.thread else ("history", {})
        since = delivery.since.timestamp() - max(self._api.clock_ahead, 0) - CLOCK_SKEW_SECONDS
        history = self._api.pages(
            f"conversations.{method}",
            "messages",
            channel=place.chat,
            oldest=f"{max(since, 0):.6f}",
            include_all_metadata=True,
            limit=200,
            **root,
        )
        try:
            async for messages in history:
                for message in messages:
                    if message.get("user") == bot.user and delivery.id in _marks(message):
                        return _found(message, delivery)
        except SlackRefused as refused:
            if refused.code != "thread_not_found":
                raise
        return None

    async def _visible_thread(self, place: Place) -> str | None:
        """Slack does not show an ephemeral message in a thread that has no replies yet."""
        if place.thread:
            with suppress(NoRoom, SlackRefused):
                thread = await self._api.attempt(
                    "conversations.replies", channel=place.chat, ts=place.thread, limit=1
                )
                if any(message.get("reply_count") for message in thread["messages"]):
                    return place.thread
        return None

    async def _upload(self, delivery: Delivery, file: File) -> Posted:
        if self._doubted.get(delivery.id):
            await asyncio.sleep(SHARING_SECONDS)
            if shared := await self.find(delivery):
                return shared
        try:
            return await self._share(delivery, file)
        except Unavailable as error:
            if isinstance(error.__cause__, SlackRequestError | ClientConnectorError | ClientHttpProxyError):
                log.warning("%s", error)
                raise NotUploaded("Slack's file server did not take the upload.") from error
            raise

    async def _share(self, delivery: Delivery, file: File) -> Posted:
        upload = partial(
            self._api.call,
            "files_upload_v2",
            channel=delivery.place.chat,
            thread_ts=delivery.place.thread,
            filename=file.name,
            file=file.content or b"\n",  # Slack refuses an empty file
        )
        # An upload takes no metadata, so its caption carries the mark.
        try:
            answer = await upload(blocks=json.dumps(marked(blocks.render(Reply((file,))), delivery.id)))
        except SlackRefused as refused:
            if refused.code not in _ABOUT_CONTENT:
                raise
            answer = await upload()
        return Posted(answer["files"][0]["id"], delivery.place, {"delivery": delivery.id, "file": True})


async def send_page(send: Send, page: Reply, delivery_id: str | None) -> tuple[Json, list[str]]:
    """Send ever plainer forms of a page until Slack takes one. Gives its answer, and the text left over."""
    mark = {"metadata": _metadata(delivery_id)} if delivery_id else {}
    for form in blocks.forms(page):
        content = marked(form["blocks"], delivery_id) if delivery_id else form["blocks"]
        try:
            return await _send_blocks(partial(send, text=form["text"], **mark), content), []
        except SlackRefused as refused:
            if refused.code not in _ABOUT_CONTENT:
                raise
            log.warning("%s Sending a plainer form.", refused)
    first, *rest = blocks.bare_texts(page)
    return await send(text=first, blocks=[], **mark), rest


async def _send_blocks(send: Send, content: list[Json]) -> Json:
    """Slack replaces a message of rich text only by one that has some, and a blank line will do."""
    try:
        return await send(blocks=content)
    except SlackRefused as refused:
        if refused.code != "block_mismatch":
            raise
    return await send(blocks=[*content, richtext.block(richtext.section([]))])


def following(posted: Posted, name: str) -> Delivery:
    """Of a further message that belongs to this one."""
    delivery_id = hashlib.sha256(f"{posted.place.chat}:{posted.id}:{name}".encode()).hexdigest()[:32]
    return Delivery(delivery_id, posted.place, None, datetime.fromtimestamp(float(posted.id), UTC))


def _posting(call: Send, place: Place) -> Send:
    inertly = {"mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
    return partial(call, "chat.postMessage", channel=place.chat, thread_ts=place.thread, **inertly)


def _metadata(delivery_id: str) -> Json:
    return {"event_type": METADATA_TYPE, "event_payload": {"id": delivery_id}}


def marked(content: list[Json], delivery_id: str) -> list[Json]:
    return [*(first | {"block_id": delivery_id} for first in content[:1]), *content[1:]]


def _marks(message: Json) -> set[str | None]:
    """A stream has no metadata: the id is on its step and on its buttons."""
    in_blocks = {block.get(key) for block in message.get("blocks", ()) for key in ("block_id", "task_id")}
    return in_blocks | {message.get("metadata", {}).get("event_payload", {}).get("id")}


def _found(message: Json, delivery: Delivery) -> Posted:
    if files := message.get("files"):
        return Posted(files[0]["id"], delivery.place, {"delivery": delivery.id, "file": True})
    stream = {} if "metadata" in message else {"stream": True}
    return Posted(message["ts"], delivery.place, {"delivery": delivery.id, **stream})
