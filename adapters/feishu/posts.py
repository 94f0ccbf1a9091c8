"""Putting a message in a chat, once."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from itertools import count

from adapters.chat.cache import Cache
from adapters.chat.files import NotUploaded, upload_or_explain
from adapters.chat.messages import File, Place, Reply
from adapters.chat.platform import Delivery, PlatformError, Posted, Refused, Unavailable
from adapters.feishu import cards, history
from adapters.feishu.api import NO_PERMISSION, Api, Call, Json, Rejected
from adapters.feishu.directory import Directory
from adapters.feishu.edits import Editor, frame_of, or_plain

_MESSAGES = "/open-apis/im/v1/messages"
_MOST_FILE_BYTES = 30 * 1024 * 1024
_MOST_IMAGE_BYTES = 10 * 1024 * 1024
_UUID_SECONDS = 3600
_MARGIN_SECONDS = 600
_CARDKIT_PAUSE_SECONDS = 300

_NO_THREADS = 230071
_GONE = {230011, 230019, 230110}  # recalled, no such topic, deleted

log = logging.getLogger(__name__)


class Sender:
    """Feishu answers a repeated `uuid` with the first message, as that was and with no sign of the repeat.

    That message may show another page, or stream a card whose id died with another process. So a
    message that may be old is taken over before it is handed back.
    """

    def __init__(self, api: Api, editor: Editor, directory: Directory, clock: Callable[[], float]) -> None:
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
        remembered = self._clock() - delivery.since.timestamp() < _UUID_SECONDS - _MARGIN_SECONDS
        chat = self._chat(delivery.place)
        return None if remembered or not chat else await history.find(self._api, delivery, chat)

    def _chat(self, place: Place) -> str | None:
        return self._directory.dm(place.chat) if place.direct else place.chat

    async def _send_page(
        self, delivery: Delivery, uuid: str, page: Reply, card: Json, *, stream: bool
    ) -> Posted:
        place, mark = delivery.place, partial(history.marked, delivery=delivery)
        if stream and (card_id := await self._create_card(mark(cards.growing(page, place, streaming=True)))):
            content = {"type": "card", "data": {"card_id": card_id}}
            try:
                posted = await self._send(place, uuid, "interactive", content)
            except Rejected as rejected:
                log.warning("%s Sending a card that does not stream.", rejected)
            else:
                state = {"card": card_id, "streaming": True, "frame": frame_of(page, place)}
                return replace(posted, state={**posted.state, **state})
        return await or_plain(lambda form: self._send(place, uuid, "interactive", mark(form)), card, page)

    async def _create_card(self, card: Json) -> str | None:
        body = {"type": "card_json", "data": cards.encode(card)}
        try:
            answer = await self._api.call(
                Call("create a card", "POST", "/open-apis/cardkit/v1/cards", body=body)
            )
        except PlatformError as error:
            log.warning("%s Sending a card that does not stream.", error)
            if isinstance(error, Rejected) and error.code == NO_PERMISSION:
                self._cardkit_paused_until = self._clock() + _CARDKIT_PAUSE_SECONDS
            return None
        return str(answer["card_id"])

    async def _send(self, place: Place, uuid: str, kind: str, content: Json) -> Posted:
        body = {"msg_type": kind, "content": cards.encode(content), "uuid": uuid}
        message = await self._reply(place, place.thread, body) if place.thread else None
        if message is None:
            # Some organisations refuse a DM that is sent to the person, and take it in their chat.
            chat = self._chat(place)
            query = {"receive_id_type": "chat_id" if chat else "open_id"}
            body["receive_id"] = chat or place.chat
            rate = self._api.rates.chat(place.chat)
            message = await self._api.call(
                Call("send a message", "POST", _MESSAGES, "", body, query, rate=rate)
            )
        return Posted(message["message_id"], place, {"created": int(message["create_time"])})

    async def _reply(self, place: Place, root: str, body: Json, *, in_thread: bool = True) -> Json | None:
        """None when the root is gone. The top level has the same readers, so the answer can go there."""
        body, rate = body | {"reply_in_thread": in_thread}, self._api.rates.chat(place.chat)
        try:
            return await self._api.call(
                Call("reply", "POST", f"{_MESSAGES}/:id/reply", root, body, rate=rate)
            )
        except Rejected as rejected:
            if rejected.code == _NO_THREADS and in_thread:
                return await self._reply(place, root, body, in_thread=False)
            if rejected.code in _GONE:
                return None
            raise

    async def _take_over(self, posted: Posted, card: Json, page: Reply) -> Posted | None:
        state = {"created": posted.state["created"]}
        body = {"message_id": posted.id}
        call = Call("find a message's card", "POST", "/open-apis/cardkit/v1/cards/id_convert", body=body)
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
            await self._api.call(Call("recall a message", "DELETE", f"{_MESSAGES}/:id", posted.id))
        except Rejected as rejected:
            if rejected.code not in _GONE:
                raise
