"""One organisation's chat platforms: reaching people unasked, and changing what was posted."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import Executor
from contextlib import asynccontextmanager
from dataclasses import replace

from adapters.chat.delivery import Address, Courier
from adapters.chat.messages import Account, File, Note, Reply
from adapters.chat.platform import Platform, PlatformError, Posted, Refused, Unavailable
from agent.crm.people import Directory
from agent.text.language import Language
from bot.inbox.outbox import SqlOutbox
from bot.people.directory_feed import DirectoryFeed
from bot.people.identity import Identities, Identity
from bot.state.records import Records

log = logging.getLogger(__name__)

DOUBLE_CLICK_SECONDS = 0.8


class Chats:
    def __init__(
        self,
        records: Records,
        platforms: Sequence[Platform],
        directory: Callable[[], Directory],
        arrivals: Executor,
    ) -> None:
        """`arrivals` is the thread for what a platform waits on."""
        self.records = records
        self.outbox = SqlOutbox(records)
        self.couriers = {platform.name: Courier(platform, self.outbox) for platform in platforms}
        self.directory_feed = DirectoryFeed(records, platforms, arrivals)
        self._directory = directory

    async def identity_of(self, account: Account) -> Identity:
        platform = self.couriers[account.platform].platform
        return await Identities(self.records).resolve(account, platform, self._directory)

    async def reachable(self) -> list[Identity]:
        """Only someone who has written to the bot can be reached."""
        seen = await asyncio.to_thread(lambda: Identities(self.records).seen(self._directory()))
        usual = {name: courier.platform.traits.language for name, courier in self.couriers.items()}
        here = (each for each in seen if each.account.platform in usual)
        return [replace(each, usual_language=usual[each.account.platform]) for each in here]

    async def tell_once(self, account: Account, occasion: str, reply: Reply) -> None:
        """By DM, however often it is called for that occasion."""
        courier = self.couriers[account.platform]
        direct = await courier.platform.direct_place(account)
        await courier.send(Address(self.records.org, occasion, direct, account), reply)

    async def tell_admins(self, occasion: str, notice: Callable[[Language], Reply]) -> bool:
        """False if it is worth trying again."""
        known = await self.reachable()
        admins = {each.person.id: each for each in known if each.person and each.person.role == "admin"}
        reached, complete = False, True
        for admin in admins.values():
            try:
                await self.tell_once(admin.account, occasion, notice(admin.language))
                reached = True
            except PlatformError as error:
                log.debug("An admin could not be told of %s: %s", occasion, error)
                complete &= not isinstance(error, Unavailable)
        return reached and complete

    async def redraw(self, address: Address, was: Reply, draw: Callable[[], Reply]) -> None:
        """`was` is what was first sent there. `draw` may block.

        It draws until nothing has changed meanwhile, since presses on two buttons of one message run at once.
        """
        if not (courier := self._redrawing(address.place.platform)):
            return
        ids = list(map(address.delivery_id, range(len(await _without_files(courier, was)))))
        messages, shown = await asyncio.to_thread(self.outbox.posted, ids), None
        while messages and (reply := await asyncio.to_thread(draw)) != shown:
            pages, shown = await _without_files(courier, reply), reply
            for number, posted in enumerate(messages):
                await _replace(courier, posted, pages[number] if number < len(pages) else Reply.of(Note("…")))
            for number, page in enumerate(pages[len(messages) :]):
                await self.show(replace(address, role=f"{address.role}+{number}"), page)

    async def show(self, address: Address, page: Reply) -> None:
        """One message at this address, which says this whatever it said before."""
        courier = self.couriers[address.place.platform]
        if messages := await asyncio.to_thread(self.outbox.posted, [address.delivery_id(0)]):
            await _replace(courier, messages[0], page)
        else:
            await courier.send(address, page)

    async def replace_all(self, cause: str, page: Reply) -> None:
        """Every message whose cause begins so."""
        for posted in await asyncio.to_thread(self.outbox.posted_for, cause):
            if courier := self._redrawing(posted.place.platform):
                await _replace(courier, posted, page)

    def _redrawing(self, platform: str) -> Courier | None:
        courier = self.couriers.get(platform)
        return courier if courier and courier.platform.traits.redraws else None


@asynccontextmanager
async def holding_still(platform: Platform) -> AsyncIterator[None]:
    """Lasts as long as a double click, whose second half would hit whatever had moved under the pointer."""
    loop = asyncio.get_running_loop()
    until = loop.time() + (DOUBLE_CLICK_SECONDS if platform.traits.redraws else 0)
    yield
    await asyncio.sleep(until - loop.time())


async def _replace(courier: Courier, posted: Posted, page: Reply) -> None:
    try:
        await courier.platform.finish(posted, page)
    except Refused as error:  # it was deleted, or is too old to be changed
        log.warning("A message could not be brought up to date: %s", error)


async def _without_files(courier: Courier, reply: Reply) -> list[Reply]:
    pages = await courier.paginate(reply)
    return [page for page in pages if not all(isinstance(part, File) for part in page.parts)]
