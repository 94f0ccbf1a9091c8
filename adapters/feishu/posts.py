"""Putting a message in a chat, once."""

import logging
from collections.abc import AsyncIterator, Awaitable
from dataclasses import replace
from functools import partial
from itertools import count

from adapters.chat.cache import Cache, Clock
from adapters.chat.files import NotUploaded, upload_or_explain
from adapters.chat.messages import File, Place, Reply
from adapters.chat.platform import Delivery, PlatformError, Posted, Refused, Unavailable
from adapters.feishu import cards
from adapters.feishu.api import CARDS, MESSAGES, NO_PERMISSION, Api, Call, Json, Rejected
from adapters.feishu.directory import Directory
from adapters.feishu.edits import Editor, frame_of, or_plain

_MOST_FILE_BYTES = 30 * 1024 * 1024
_MOST_IMAGE_BYTES = 10 * 1024 * 1024
_UUID_SECONDS = 3600
_MARGIN_SECONDS = 600
_CLOCK_SKEW_SECONDS = 300
_CARDKIT_PAUSE_SECONDS = 300

_NO_THREADS = 230071
_GONE = {230011, 230019, 230110}  # recalled, no such topic, deleted

log = logging.getLogger(__name__)


class Sender:
    """Feishu answers a repeated `uuid` with the first message, as that was and with no sign of the repeat.

    That message may show another page, or stream a card whose id died with another process. So a
    message that may be old is taken over before it is handed back.
    """

    def __init__(self, api: Api, editor: Editor, directory: Directory, clock: Clock) -> None:
        self._api = api
        self._directory = directory
        self._editor = editor
        self._clock = clock
        self._doubted = Cache[bool](_UUID_SECONDS, clock)
        self._cardkit_paused_until = 0.0

    @property
    def can_stream(self) -> bool:
        return self._clock() >= self._cardkit_paused_until

    def doubt(self, delivery: Delivery) -> None:
        """An earlier attempt may have got through."""
        self._doubted[delivery.id] = True

    async def send(self, delivery: Delivery, page: Reply, *, growing: bool, stream: bool = False) -> Posted:
        place = delivery.place
        card = cards.growing(page, place, streaming=False) if growing else cards.finished(page, place)
        doubted = bool(self._doubted.get(delivery.id))
        for recalls in count():
            began = int(self._clock() * 1000)
            try:
                uuid = f"{delivery.id}-{recalls}" if recalls else delivery.id
                found = await self._find_forgotten(delivery) if doubted else None
                posted = found or await self._send_page(delivery, uuid, page, card, stream=stream)
            except Unavailable:
                self.doubt(delivery)
                raise
            old = int(delivery.since.timestamp() * 1000) <= posted.state["created"] < began
            if not old and not doubted:
                break
            if taken := await self._take_over(posted, card, page):
                return taken
            if not (old and doubted):  # our clock alone is too little to recall a message on
                break
            await self._recall(posted)
        return posted

    async def send_file(self, place: Place, uuid: str, file: File) -> Posted:
        def explain(page: Reply) -> Awaitable[Posted]:
            return self._send(place, uuid, "interactive", cards.finished(page, place))

        posted = await upload_or_explain(file, partial(self._share, place, uuid), explain)
        return replace(posted, state={"file": True})

    async def _share(self, place: Place, uuid: str, file: File) -> Posted:
        """Feishu shows an image in the chat, but a PNG sent as a file has to be opened."""
        if len(file.content) > _MOST_FILE_BYTES:
            raise Refused(f"{file.name} is over Feishu's limit of 30 MB. Send it in parts.")
        file = replace(file, content=file.content or b"\n")  # Feishu refuses an empty file
        if file.is_picture and len(file.content) <= _MOST_IMAGE_BYTES:
            kind, form = "image", {"image_type": "message"}
        else:
            kind, form = "file", {"file_type": "stream", "file_name": file.name}
        path = f"/open-apis/im/v1/{kind}s"
        try:
            upload = await self._api.call(
                Call(f"upload the {kind}", "POST", path, body=form, file=file, file_field=kind)
            )
        except Unavailable as error:
            raise NotUploaded(str(error)) from error
        return await self._send(place, uuid, kind, {f"{kind}_key": upload[f"{kind}_key"]})

    async def _find_forgotten(self, delivery: Delivery) -> Posted | None:
        """Look in the chat for a card whose `uuid` Feishu may have forgotten."""
        remembered = self._clock() - delivery.since.timestamp() < _UUID_SECONDS - _MARGIN_SECONDS
        if remembered or not (chat := self._chat(delivery.place)):
            return None
        try:
            async for message in _history(self._api, delivery, chat):
                ours = message["sender"]["id"] == self._api.rates.app_id and not message.get("deleted")
                if ours and _mark(delivery) in message["body"]["content"]:
                    return _posted(message, delivery.place)
        except Rejected as rejected:
            log.warning("%s A message may now appear twice.", rejected)
        return None

    def _chat(self, place: Place) -> str | None:
        return self._directory.dm(place.chat) if place.direct else place.chat

    async def _send_page(
        self, delivery: Delivery, uuid: str, page: Reply, card: Json, *, stream: bool
    ) -> Posted:
        place, mark = delivery.place, partial(_marked, delivery=delivery)
        if stream and (card_id := await self._create_card(mark(cards.growing(page, place, streaming=True)))):
            content = {"type": "card", "data": {"card_id": card_id}}
            try:
                posted = await self._send(place, uuid, "interactive", content)
            except Rejected as rejected:
                log.warning("%s Sending a card that does not stream.", rejected)
            else:
                return posted.noting(card=card_id, streaming=True, frame=frame_of(page, place))
        return await or_plain(lambda form: self._send(place, uuid, "interactive", mark(form)), card, page)

    async def _create_card(self, card: Json) -> str | None:
        body = {"type": "card_json", "data": cards.encode(card)}
        try:
            answer = await self._api.call(Call("create a card", "POST", CARDS, body=body))
        except PlatformError as error:
            log.warning("%s Sending a card that does not stream.", error)
            if isinstance(error, Rejected) and error.code == NO_PERMISSION:
                self._cardkit_paused_until = self._clock() + _CARDKIT_PAUSE_SECONDS
            return None
        return str(answer["card_id"])

    async def _send(self, place: Place, uuid: str, kind: str, content: Json) -> Posted:
        body = {"msg_type": kind, "content": cards.encode(content), "uuid": uuid}
        if place.thread and (message := await self._reply(place, place.thread, body)):
            return _posted(message, place)
        # Some organisations refuse a DM that is sent to the person, and take it in their chat.
        chat = self._chat(place)
        query = {"receive_id_type": "chat_id" if chat else "open_id"}
        body["receive_id"] = chat or place.chat
        rate = self._api.rates.of("chat", place.chat)
        call = Call("send a message", "POST", MESSAGES, "", body, query, rate=rate)
        return _posted(await self._api.call(call), place)

    async def _reply(self, place: Place, root: str, body: Json, *, in_thread: bool = True) -> Json | None:
        """None when the root is gone. The top level has the same readers, so the answer can go there."""
        body, rate = body | {"reply_in_thread": in_thread}, self._api.rates.of("chat", place.chat)
        try:
            return await self._api.call(Call("reply", "POST", f"{MESSAGES}/:id/reply", root, body, rate=rate))
        except Rejected as rejected:
            if rejected.code == _NO_THREADS and in_thread:
                return await self._reply(place, root, body, in_thread=False)
            if rejected.code in _GONE:
                return None
            raise

    async def _take_over(self, posted: Posted, card: Json, page: Reply) -> Posted | None:
        state = {"created": posted.state["created"]}
        body = {"message_id": posted.id}
        call = Call("find a message's card", "POST", f"{CARDS}/id_convert", body=body)
        try:
            state["card"] = (await self._api.call(call))["card_id"]
        except Rejected as rejected:  # Feishu has deprecated this call
            log.info("%s Patching the message instead.", rejected)
        posted = replace(posted, state=state)
        try:
            await self._editor.show(posted, card, page)
        except Rejected as rejected:
            log.warning("Could not take over message %s. %s", posted.id, rejected)
            return None
        return posted

    async def _recall(self, posted: Posted) -> None:
        try:
            await self._api.call(Call("recall a message", "DELETE", f"{MESSAGES}/:id", posted.id))
        except Rejected as rejected:
            if rejected.code not in _GONE:
                raise


async def _history(api: Api, delivery: Delivery, chat: str) -> AsyncIterator[Json]:
    """An answer for a thread goes to the top level where it cannot go under its root."""
    start = str(int(delivery.since.timestamp()) - _CLOCK_SKEW_SECONDS)
    places = [{"container_id_type": "chat", "container_id": chat, "start_time": start}]
    if root := delivery.place.thread:
        answer = await api.call(Call("look up a thread", "GET", f"{MESSAGES}/:id", root))
        if thread := answer["items"][0].get("thread_id"):
            places.insert(0, {"container_id_type": "thread", "container_id": thread})
    for place in places:
        query = place | {"page_size": "50", "card_msg_content_type": "user_card_content"}
        while True:
            page = await api.call(Call("read a chat's history", "GET", MESSAGES, query=query))
            for message in page.get("items") or ():
                yield message
            if not page.get("has_more"):
                break
            query = query | {"page_token": page["page_token"]}


def _marked(card: cards.Element, delivery: Delivery) -> cards.Element:
    """The mark is the id of the first element that has none."""
    elements = list(card["body"]["elements"])
    for index, element in enumerate(elements):
        if "element_id" not in element:
            elements[index] = element | {"element_id": _mark(delivery)}
            break
    return card | {"body": card["body"] | {"elements": elements}}


def _mark(delivery: Delivery) -> str:
    return f"d{delivery.id[:19]}"  # an element's id starts with a letter, and has at most 20 characters


def _posted(message: Json, place: Place) -> Posted:
    return Posted(message["message_id"], place, {"created": int(message["create_time"])})
