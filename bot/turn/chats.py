"""Brings the bot's posted messages up to date, when what they show has changed."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace

from adapters.chat.delivery import Address, Courier
from adapters.chat.messages import File, Note, Place, Reply
from adapters.chat.platform import Posted, Refused
from bot.turn.request import Desk

log = logging.getLogger(__name__)

DOUBLE_CLICK_SECONDS = 0.8


@asynccontextmanager
async def holding_still(place: Place) -> AsyncIterator[None]:
    """Lasts as long as a double click, whose second half would hit whatever had moved under the pointer."""
    loop = asyncio.get_running_loop()
    until = loop.time() + (DOUBLE_CLICK_SECONDS if can_be_redrawn(place) else 0)
    yield
    await asyncio.sleep(until - loop.time())


def can_be_redrawn(place: Place) -> bool:
    return place.platform != "terminal"  # where it would be printed a second time


async def redraw(desk: Desk, address: Address, was: Reply, draw: Callable[[], Reply]) -> None:
    """`was` is what was first sent there. `draw` may block.

    It draws until nothing has changed meanwhile, since presses on two buttons of one message run at once.
    """
    courier = desk.couriers.get(address.place.platform)
    if not (courier and can_be_redrawn(address.place)):
        return
    ids = list(map(address.delivery_id, range(len(await _without_files(courier, was)))))
    messages, shown = await asyncio.to_thread(desk.outbox.posted, ids), None
    while messages and (reply := await asyncio.to_thread(draw)) != shown:
        pages, shown = await _without_files(courier, reply), reply
        for number, posted in enumerate(messages):
            await replace_page(courier, posted, pages[number] if number < len(pages) else Reply.of(Note("…")))
        for number, page in enumerate(pages[len(messages) :]):
            overflow = replace(address, role=f"{address.role}+{number}")
            await show(desk, overflow, page)


async def show(desk: Desk, address: Address, page: Reply) -> None:
    """One message at this address, which says this whatever it said before."""
    courier = desk.couriers[address.place.platform]
    if messages := await asyncio.to_thread(desk.outbox.posted, [address.delivery_id(0)]):
        await replace_page(courier, messages[0], page)
    else:
        await courier.send(address, page)


async def replace_page(courier: Courier, posted: Posted, page: Reply) -> None:
    try:
        await courier.platform.finish(posted, page)
    except Refused as error:  # it was deleted, or is too old to be changed
        log.warning("A message could not be brought up to date: %s", error)


async def _without_files(courier: Courier, reply: Reply) -> list[Reply]:
    pages = await courier.paginate(reply)
    return [page for page in pages if not all(isinstance(part, File) for part in page.parts)]
