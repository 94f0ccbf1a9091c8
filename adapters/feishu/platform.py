"""Feishu and Lark behind the Platform protocol."""

import logging
import time
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from adapters.chat.cache import Clock
from adapters.chat.files import save_text
from adapters.chat.messages import Account, Attachment, Note, Place, Reply
from adapters.chat.platform import (
    Delivery,
    Platform,
    Posted,
    Profile,
    Receiver,
    Refused,
    Room,
    Traits,
    Webhook,
    WebhookResponse,
)
from adapters.chat.rates import RateBudget
from adapters.feishu import cards, edits, events, webhook
from adapters.feishu.api import MESSAGES, Api, Call, Rejected
from adapters.feishu.connection import LongConnection
from adapters.feishu.directory import Directory
from adapters.feishu.posts import Sender
from adapters.feishu.settings import FeishuSettings

log = logging.getLogger(__name__)


class FeishuPlatform(Platform):
    """The workspace is the app's id, since a person has a different open_id in each app.

    A whisper goes to the DM: cards for one reader do not work in threads, and are lost on someone offline.
    """

    name = events.NAME
    traits = Traits(language="zh", zones={"zh": "Asia/Shanghai"})

    def __init__(self, settings: FeishuSettings, budget: RateBudget, clock: Clock = time.time) -> None:
        self._settings = settings
        self._budget = budget
        self._api = Api(settings, budget, clock)
        self._directory = Directory(self._api, clock)
        self.news = self._directory.news
        self._editor = edits.Editor(self._api, clock)
        self._sender = Sender(self._api, self._editor, self._directory, clock)
        self._webhook = webhook.EventWebhook(settings, self._deliver, clock)
        self._connection = LongConnection(settings, self._api, self._deliver, clock)
        self._listening: tuple[events.EventReader, Receiver] | None = None

    @property
    def webhooks(self) -> Mapping[str, Webhook]:
        return {webhook.PATH: self._answer_request} if self._settings.verification_token else {}

    async def workspace(self) -> str:
        return self._settings.app_id

    async def check(self) -> str:
        bot = await self._introduce()
        if not self._settings.verification_token:
            await self._connection.check()
        return str(bot["app_name"])

    async def start(self, receive: Receiver) -> None:
        bot = await self._introduce()
        self._listening = events.EventReader(self._settings.app_id, bot["open_id"]), receive
        if not self._settings.verification_token:
            await self._connection.start()

    async def stop(self) -> None:
        self._listening = None
        await self._connection.stop()

    async def profile(self, account: Account) -> Profile:
        return await self._directory.profile(account.user)

    async def room(self, place: Place) -> Room:
        return Room.DIRECT if place.direct else await self._directory.room(place.chat)

    async def direct_place(self, account: Account) -> Place:
        return events.direct_place(account.workspace, account.user)

    def paginate(self, reply: Reply) -> list[Reply]:
        return cards.paginate(reply)

    def holds(self, page: Reply) -> bool:
        return cards.fits(page)

    async def post(self, delivery: Delivery, page: Reply) -> Posted:
        if file := page.file:
            return await self._sender.send_file(delivery.place, delivery.id, file)
        return await self._sender.send(delivery, page, growing=False)

    async def open(self, delivery: Delivery, page: Reply) -> Posted | None:
        # A card that streams takes two more calls, which are wasted once the day's edits are spent.
        stream = self._sender.can_stream and await self._api.may_edit()
        finishing = edits.UPDATE if stream else edits.PATCH
        if not await self._budget.reserve(self._api.rates.minute(finishing), delivery.id):
            return None
        try:
            posted = await self._sender.send(delivery, _first_page(page), growing=True, stream=stream)
        except BaseException:
            await self._release(delivery.id)
            raise
        return posted.noting(delivery=delivery.id)

    async def edit(self, posted: Posted, page: Reply) -> Posted | None:
        return await self._editor.edit(posted, _first_page(page))

    async def finish(self, posted: Posted, page: Reply) -> None:
        await self._release(posted.state.get("delivery", ""))
        if posted.is_file:
            return
        if file := page.file:  # a card cannot turn into a file, so it names the one below it
            await self._sender.send_file(posted.place, posted.id, file)
            page = Reply.of(Note(file.name))
        await self._editor.show(posted, cards.finished(page, posted.place), page)

    async def find(self, delivery: Delivery) -> Posted | None:
        """Sending again is safe: the sender takes over what an earlier attempt left."""
        self._sender.doubt(delivery)
        return None

    async def download(self, attachment: Attachment, target: Path, limit: int) -> None:
        if attachment.kind == "chat":
            path, query = f"{MESSAGES}/:id", {"with_sender_name": "true"}
            call = Call("open a forwarded chat", "GET", path, attachment.handle, query=query)
            await save_text(
                events.forwarded_text((await self._api.call(call)).get("items") or ()), target, limit
            )
        else:
            message, file, *kind = attachment.handle.split(" ")
            await self._api.download(message, file, target, limit, *kind)

    async def _introduce(self) -> Mapping[str, Any]:
        try:
            answer = await self._api.call(Call("describe the bot", "GET", "/open-apis/bot/v3/info"))
        except Rejected as rejected:
            raise Refused(f"{rejected} Add the Bot feature in the developer console, and publish.") from None
        await self._directory.tenant()
        return dict(answer["bot"])

    async def _release(self, holder: str) -> None:
        for finishing in (edits.UPDATE, edits.PATCH):
            await self._budget.release(self._api.rates.minute(finishing), holder)

    async def _answer_request(self, body: bytes, headers: Mapping[str, str]) -> WebhookResponse:
        return await self._webhook(body, headers) if self._listening else WebhookResponse(503)

    async def _deliver(self, envelope: Mapping[str, Any]) -> bool:
        if not self._listening:
            return False
        reader, receive = self._listening
        try:
            self._directory.notice(envelope["header"]["event_type"], envelope["event"])
            event = reader.read(envelope)
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            log.warning("Dropped an event of a shape that is not known: %r", error)
            return True  # it would be no more readable the next time
        try:
            await self._directory.news.pass_on()
            if event:
                await receive(event)
        except Exception:
            log.exception("An event could not be taken in, and is left for Feishu to send again.")
            return False
        return True


def _first_page(page: Reply) -> Reply:
    return cards.paginate(replace(page, step=page.step or ""))[0]
