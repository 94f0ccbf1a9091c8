"""Turns a growing Reply into paced edits of one message."""

import asyncio
import logging
import math
from contextlib import suppress
from typing import Self

from adapters.chat.delivery import Address, Courier
from adapters.chat.messages import Reply
from adapters.chat.platform import PlatformError

log = logging.getLogger(__name__)


class GrowingReply:
    """Use it with `async with`, `show` each state of the reply, and then `send` the last to the same address.

    Nothing is posted until the first `show`, so an answer that is ready at once is one message.
    """

    def __init__(self, courier: Courier, address: Address) -> None:
        self._courier = courier
        self._address = address
        self._pace = courier.platform.traits.edit_seconds
        self._latest = Reply()
        self._changed = asyncio.Event()
        self._urgent = asyncio.Event()
        self._closed = False
        self._pump: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: type[BaseException] | None, *_: object) -> None:
        """A call in flight is waited for: it could otherwise land on top of the finished answer."""
        self._closed = True
        self._changed.set()
        self._urgent.set()
        if self._pump and kind is asyncio.CancelledError:
            self._pump.cancel()
        elif self._pump:
            await self._pump

    def show(self, reply: Reply) -> None:
        if reply.has_text and not self._latest.has_text:
            self._urgent.set()  # the first words do not wait for the pace
        self._latest = reply
        self._changed.set()
        self._pump = self._pump or asyncio.create_task(self._run())

    async def _run(self) -> None:
        self._courier.growing += 1
        try:
            await self._grow()
        except PlatformError as error:
            log.warning("A reply stopped growing, and will be sent whole: %s", error)
        finally:
            self._courier.growing -= 1

    async def _grow(self) -> None:
        shown = await self._next_page()
        posted = shown and await self._courier.open(self._address, shown)
        if not posted:
            return
        while await self._pause():
            page = await self._next_page()
            if not page or page == shown or self._closed:
                continue
            if edited := await self._courier.platform.edit(posted, page):
                if edited != posted:
                    await self._courier.remember(self._address, edited)
                posted, shown = edited, page
            else:
                self._changed.set()  # no budget now; the next try sends whatever is latest by then

    async def _next_page(self) -> Reply | None:
        """None once the reply has outgrown a message: it then stands still until it is sent whole."""
        self._changed.clear()
        if not self._closed:
            self._urgent.clear()
        pages = await self._courier.paginate(self._latest)
        return pages[0] if len(pages) == 1 else None

    async def _pause(self) -> bool:
        """Among 25 replies that grow at once, each is edited a fifth as often."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._urgent.wait(), self._pace * math.sqrt(self._courier.growing))
        if not self._closed:
            await self._changed.wait()
        return not self._closed
