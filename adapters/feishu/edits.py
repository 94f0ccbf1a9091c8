"""Changing a message that is in the chat: through its CardKit card, or by patching it."""

import hashlib
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from adapters.chat.cache import Clock
from adapters.chat.messages import Place, Reply, Text
from adapters.chat.platform import Posted
from adapters.feishu import cards
from adapters.feishu.api import CARDS, MESSAGES, Api, Call, Rejected

T = TypeVar("T")

UPDATE = "update a card"
PATCH = "update a message"

_CONTENT_REFUSED = {10002, 11310, 200220, 200860, 230001, 230025, 230099, 300301, 300305, 300307}
_STREAM_ENDED = {200510, 200850, 300309, 300313}
_OUT_OF_SEQUENCE = 300317
_LAST_SEQUENCE = 2**31 - 1

# How far to leap, in milliseconds, past a machine whose clock is ahead of ours.
_LEAPS = (0, 1_000, 60_000, 3_600_000, 86_400_000)

log = logging.getLogger(__name__)


async def or_plain(show: Callable[[cards.Element], Awaitable[T]], card: cards.Element, page: Reply) -> T:
    try:
        return await show(card)
    except Rejected as rejected:
        if rejected.code not in _CONTENT_REFUSED:
            raise
        log.warning("%s Sending it as plain text.", rejected)
        return await show(cards.plain(page))


def frame_of(page: Reply, place: Place) -> str:
    """Changes with anything on a growing card but its text."""
    bare = replace(page, parts=tuple(part for part in page.parts if not isinstance(part, Text)))
    return hashlib.sha256(cards.encode(cards.growing(bare, place, streaming=False)).encode()).hexdigest()[:16]


class Editor:
    """Works from `Posted.state`.

    card       the CardKit card, if the message has one
    created    when the message was sent, in milliseconds
    sequence   the last one that this Posted knows of
    streaming  whether the card takes streamed text
    frame      see `frame_of`
    """

    def __init__(self, api: Api, clock: Clock) -> None:
        self._api = api
        self._clock = clock

    async def edit(self, posted: Posted, page: Reply) -> Posted | None:
        posted = posted.noting(sequence=self._next_sequence(posted))
        try:
            if posted.state.get("streaming"):
                return await self._edit_stream(posted, page)
            card = cards.growing(page, posted.place, streaming=False)
            done = await or_plain(
                lambda form: self._api.call_if_free(self._replace(posted, form)), card, page
            )
        except Rejected as rejected:
            if rejected.code != _OUT_OF_SEQUENCE:
                raise
            return None  # another process has written since
        return posted if done else None

    async def show(self, posted: Posted, card: cards.Element, page: Reply) -> None:
        """End any stream and replace the whole card. One that still streams cannot be forwarded."""
        if "card" in posted.state:
            try:
                posted = await self._insist(posted, self._end_stream)
            except Rejected as rejected:  # most likely it has ended already
                log.info("%s", rejected)
        await or_plain(lambda form: self._insist(posted, partial(self._replace, card=form)), card, page)

    async def _insist(self, posted: Posted, change: Callable[[Posted], Call]) -> Posted:
        for leap in _LEAPS:
            ahead = posted.noting(sequence=self._next_sequence(posted, leap))
            try:
                await self._api.call(change(ahead))
                break
            except Rejected as rejected:
                if rejected.code != _OUT_OF_SEQUENCE or leap == _LEAPS[-1]:
                    raise
        return ahead

    async def _edit_stream(self, posted: Posted, page: Reply) -> Posted | None:
        frame, text = frame_of(page, posted.place), cards.streamed_text(page)
        if text and frame == posted.state["frame"]:
            call = self._stream(posted, text)
        else:
            call = self._replace(posted, cards.growing(page, posted.place, streaming=True))
        try:
            return posted.noting(frame=frame) if await self._api.call_if_free(call) else None
        except Rejected as rejected:
            if rejected.code not in _STREAM_ENDED | _CONTENT_REFUSED:
                raise
            return await self.edit(posted.noting(streaming=False), page)

    def _next_sequence(self, posted: Posted, leap: int = 0) -> int:
        """The message's age, which rises across restarts and fits 31 bits for the 14 days a card lives."""
        age = int(self._clock() * 1000) - int(posted.state.get("created", 0))
        return min(max(age, int(posted.state.get("sequence", 0)) + 1) + leap, _LAST_SEQUENCE)

    def _replace(self, posted: Posted, card: cards.Element) -> Call:
        content, rate = cards.encode(card), self._api.rates.of
        if (card_id := posted.state.get("card")) is None:
            path = f"{MESSAGES}/:id"
            return Call(
                PATCH, "PATCH", path, posted.id, {"content": content}, rate=rate("message", posted.id)
            )
        body = {"card": {"type": "card_json", "data": content}, "sequence": posted.state["sequence"]}
        return Call(UPDATE, "PUT", f"{CARDS}/:id", card_id, body, rate=rate("card", card_id))

    def _end_stream(self, posted: Posted) -> Call:
        path, card = f"{CARDS}/:id/settings", posted.state["card"]
        settings = cards.encode({"config": {"streaming_mode": False}})
        body = {"settings": settings, "sequence": posted.state["sequence"]}
        return Call("end a card's stream", "PATCH", path, card, body)

    def _stream(self, posted: Posted, text: str) -> Call:
        path = f"{CARDS}/:id/elements/{cards.STREAMED}/content"
        body = {"content": text.encode(errors="replace").decode(), "sequence": posted.state["sequence"]}
        rate = self._api.rates.of("card", card := posted.state["card"])
        # A streaming card is exempt from the endpoint's rates, but not from its own.
        return Call("stream text", "PUT", path, card, body, rate=rate, metered=False)
