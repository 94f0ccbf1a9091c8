"""The board as a chat platform. Every conversation is a thread in one person's DM."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from adapters.chat.messages import Account, Attachment, File, Place, Reply, Text
from adapters.chat.platform import Delivery, Platform, Posted, Profile, Receiver, Refused, Traits
from adapters.web.board import Board, Reader

NAME = "web"


class WebPlatform(Platform):
    name = NAME
    traits = Traits(edit_seconds=0.2, connects=False, signs_in_by_token=True)

    def __init__(self, board: Board, workspace: str, reader: Callable[[str], Reader]) -> None:
        """`reader` gives a user's clearance as it is now, and may block."""
        self.board = board
        self._workspace = workspace
        self._reader = reader

    def account(self, user: str) -> Account:
        return Account(NAME, self._workspace, user)

    def place(self, user: str, conversation: str | None) -> Place:
        return Place(NAME, self._workspace, user, conversation or None, direct=True)

    async def workspace(self) -> str:
        return self._workspace

    async def start(self, receive: Receiver) -> None:
        self.receive = receive

    async def stop(self) -> None:
        """It holds no connection."""

    async def profile(self, account: Account) -> Profile:
        return Profile(account.user)

    async def direct_place(self, account: Account) -> Place:
        return self.place(account.user, None)

    async def post(self, delivery: Delivery, page: Reply) -> Posted:
        posted = await asyncio.to_thread(self._add, delivery)
        await self.finish(posted, page)
        return posted

    async def open(self, delivery: Delivery, page: Reply) -> Posted | None:
        return await self.edit(await asyncio.to_thread(self._add, delivery), page)

    async def edit(self, posted: Posted, page: Reply) -> Posted | None:
        await asyncio.to_thread(self.board.write, posted.id, page)
        return posted

    async def finish(self, posted: Posted, page: Reply) -> None:
        if any(isinstance(part, File) for part in page.parts) and isinstance(page.parts[0], Text):
            await self.edit(posted, Reply(page.parts[:1]))  # the words do not wait for a chart to be drawn
        await asyncio.to_thread(lambda: self.board.write(posted.id, page, self._reader(posted.place.chat)))

    async def find(self, delivery: Delivery) -> Posted | None:
        return None  # a message is stored under its delivery's id, so sending again is always safe

    async def download(self, attachment: Attachment, target: Path, limit: int) -> None:
        raise Refused("Files cannot be sent this way. Send them in Slack or Feishu.")

    def _add(self, delivery: Delivery) -> Posted:
        self.board.add_reply(self._reader(delivery.place.chat), delivery.id, delivery.place, delivery.cause)
        return Posted(delivery.id, delivery.place)
