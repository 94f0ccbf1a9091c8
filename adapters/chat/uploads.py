"""Getting a file into a chat, or else the reason why it is not there."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from adapters.chat.messages import File, NotMade, Reply
from adapters.chat.platform import Posted, Refused, Unavailable

log = logging.getLogger(__name__)


class NotUploaded(Unavailable):
    """The platform did not take the bytes, so it is certain that nothing reached the chat."""


async def upload_or_explain(
    file: File, upload: Callable[[File], Awaitable[Posted]], explain: Callable[[Reply], Awaitable[Posted]]
) -> Posted:
    """The reason takes the file's place. A send of unknown outcome is left to be settled and tried again."""
    try:
        made = await asyncio.to_thread(file.made)
        try:
            return await upload(made)
        except NotUploaded:
            return await upload(made)
    except (NotMade, NotUploaded, Refused) as error:
        if not file.if_unsent:
            raise
        log.warning("A file was not sent. %s", error)
        return await explain(Reply.of(file.apology(error)))
