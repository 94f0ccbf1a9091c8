"""A reply that grows: by a native stream while it only adds to itself, else by edits."""

import logging
from dataclasses import dataclass, replace
from functools import partial

from adapters.chat.cache import Cache, Clock
from adapters.chat.messages import Button, Buttons, Reply, Text, shorten
from adapters.chat.platform import Delivery, Posted, Refused
from adapters.chat.rates import RESERVATION_SECONDS
from adapters.slack import blocks
from adapters.slack.api import Api, Json, NoRoom, SlackRefused
from adapters.slack.markup import inert, inert_label
from adapters.slack.posts import Poster, Send, following, marked, send_page

log = logging.getLogger(__name__)

STREAM_LENGTH = 10_000
KEPT_FOR_NEW_REPLIES = 10  # calls of chat.update, which go only to placeholders and first words


@dataclass(frozen=True)
class _Streamed:
    """What a stream shows."""

    text: str = ""
    step: str | None = None
    buttons: tuple[Button, ...] = ()


class Grower:
    def __init__(self, api: Api, poster: Poster, clock: Clock) -> None:
        self._api = api
        self._poster = poster
        # Not kept in Posted, which may be stale: a stream is added to only when we know what it shows.
        self._streams: Cache[_Streamed] = Cache(RESERVATION_SECONDS, clock)
        self._stopped: Cache[bool] = Cache(RESERVATION_SECONDS, clock)
        self._wordless: Cache[bool] = Cache(RESERVATION_SECONDS, clock)

    async def open(self, delivery: Delivery, page: Reply) -> Posted | None:
        # A stream ends in an update too, which takes its step and Stop button away.
        if not await self._api.reserve("chat.update", delivery.id):
            return None
        posted = None
        try:
            posted = await self._start(delivery, page) or await self._poster.begin(
                delivery, _first_page(page)
            )
        except NoRoom:
            return None
        finally:
            if not posted:
                await self._api.release("chat.update", delivery.id)
        if not page.has_text:
            self._wordless[_key(posted)] = True
        return posted

    async def edit(self, posted: Posted, page: Reply) -> Posted | None:
        first_words = page.has_text and self._wordless.get(_key(posted))
        try:
            if not await self._append(posted, page):
                update = partial(self._api.attempt, keep=0 if first_words else KEPT_FOR_NEW_REPLIES)
                await self._rewrite(posted, _first_page(page), update, self._api.attempt)
                posted = replace(posted, state={"delivery": posted.state.get("delivery")})
        except NoRoom:
            return None
        if first_words:
            self._wordless.drop(_key(posted))
        return posted

    async def finish(self, posted: Posted, page: Reply) -> None:
        file = page.file
        if posted.is_file:
            if file:
                return
            raise Refused("Slack cannot turn a file into a message. Post the page instead.")
        try:
            rest = await self._rewrite(posted, page, self._api.call, self._api.call)
        finally:
            self._stopped.drop(_key(posted))
            self._wordless.drop(_key(posted))
            for method in ("chat.update", "chat.stopStream"):
                await self._api.release(method, _holder(posted))
        await self._poster.carry_on(posted, rest)
        if file:  # a message cannot become a file, so it names the file, which follows it
            delivery = following(posted, file.name)
            if not await self._poster.find(delivery):
                await self._poster.post(delivery, Reply((file,)))

    async def _start(self, delivery: Delivery, page: Reply) -> Posted | None:
        place, reader, shown = delivery.place, delivery.reader, _streamable(page)
        # Without a step or a button, nothing in a stream could carry the delivery's id.
        if not (place.thread and reader and shown and (shown.step or shown.buttons)):
            return None
        if not await self._api.reserve("chat.stopStream", delivery.id):
            return None
        posted = None
        try:
            answer = await self._api.attempt(
                "chat.startStream",
                channel=place.chat,
                thread_ts=place.thread,
                recipient_user_id=reader.user,
                recipient_team_id=reader.workspace,
                chunks=_chunks(_Streamed(), shown, delivery.id),
            )
            posted = Posted(answer["ts"], place, {"delivery": delivery.id, "stream": True})
            self._streams[_key(posted)] = shown
        except (NoRoom, SlackRefused) as reason:
            log.info("Growing a reply by edits instead of a stream: %r", reason)
        finally:
            if not posted:
                await self._api.release("chat.stopStream", delivery.id)
        return posted

    async def _append(self, posted: Posted, page: Reply) -> bool:
        """False when adding to a stream cannot make it show this page."""
        key = _key(posted)
        old, new = self._streams.get(key), _streamable(page)
        if not (old and new and new.text.startswith(old.text) and new.buttons == old.buttons):
            return False
        if chunks := _chunks(old, new, _holder(posted)):
            self._streams.drop(key)  # until we know the outcome
            try:
                await self._api.attempt(
                    "chat.appendStream", channel=posted.place.chat, ts=posted.id, chunks=chunks
                )
            except NoRoom:
                self._streams[key] = old
                raise
            except SlackRefused:  # expired, stopped by its reader, or too long
                return False
        self._streams[key] = new
        return True

    async def _rewrite(self, posted: Posted, page: Reply, update: Send, stop: Send) -> list[str]:
        """Gives the text that the message had no room for."""
        delivery_id = posted.state.get("delivery")
        send = partial(update, "chat.update", channel=posted.place.chat, ts=posted.id, parse="none")
        if posted.state.get("stream") and not self._stopped.get(_key(posted)):
            await self._stop(posted, stop)
        try:
            _, rest = await send_page(send, page, delivery_id)
        except SlackRefused as refused:
            if refused.code != "streaming_state_conflict":
                raise
            await self._stop(posted, stop)
            _, rest = await send_page(send, page, delivery_id)
        return rest

    async def _stop(self, posted: Posted, stop: Send) -> None:
        self._streams.drop(_key(posted))
        await self._api.release("chat.stopStream", _holder(posted))
        try:
            await stop("chat.stopStream", channel=posted.place.chat, ts=posted.id)
        except SlackRefused as refused:
            # Most likely it has ended already. If not, the update that follows says so.
            log.debug("%s", refused)
            await self._api.show_idle(posted.place)
        self._stopped[_key(posted)] = True


def _key(posted: Posted) -> str:
    return f"{posted.place.chat}:{posted.id}"


def _holder(posted: Posted) -> str:
    return str(posted.state.get("delivery"))


def _streamable(page: Reply) -> _Streamed | None:
    text = inert("\n\n".join(part.markdown for part in page.parts if isinstance(part, Text)))
    simple = not page.title and all(isinstance(part, Text | Buttons) for part in page.parts)
    if not simple or len(text) > STREAM_LENGTH:
        return None
    return _Streamed(text, page.step, blocks.buttons_of(page))


def _chunks(old: _Streamed, new: _Streamed, delivery_id: str) -> list[Json]:
    chunks: list[Json] = []
    if (new.step or None) != (old.step or None):
        title = inert_label(shorten(new.step or old.step or "", blocks.STEP_LENGTH))
        status = "in_progress" if new.step else "complete"
        chunks.append({"type": "task_update", "id": delivery_id, "title": title, "status": status})
    if new.buttons != old.buttons:
        chunks.append({"type": "blocks", "blocks": marked(list(blocks.actions(new.buttons)), delivery_id)})
    if added := new.text[len(old.text) :]:
        chunks.append({"type": "markdown_text", "text": added})
    return chunks


def _first_page(page: Reply) -> Reply:
    """As much of a growing reply as one message holds, still with its buttons."""
    if blocks.fits(page):
        return page
    buttons = tuple(part for part in page.parts if isinstance(part, Buttons))
    first = blocks.paginate(replace(page, parts=tuple(p for p in page.parts if p not in buttons)))[0]
    return replace(first, parts=(*first.parts, *buttons))
