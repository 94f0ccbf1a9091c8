"""Files on their way into a chat and out of one."""

import asyncio
import logging
from collections.abc import AsyncIterable, Awaitable, Callable
from pathlib import Path, PurePath
from typing import Literal

from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_attempt

from adapters.chat.messages import File, NotMade, Reply
from adapters.chat.platform import Posted, Refused, TooLarge, Unavailable

log = logging.getLogger(__name__)

_PHOTOS = {".jpg", ".jpeg", ".png", ".webp", ".gif", ".heic", ".heif"}
_RECORDINGS = {".mp3", ".m4a", ".wav", ".ogg", ".opus", ".flac", ".aac", ".amr"}


class NotUploaded(Unavailable):
    """The platform did not take the bytes, so it is certain that nothing reached the chat."""


def kind_of(name: str) -> Literal["photo", "recording", "file"]:
    suffix = PurePath(name).suffix.lower()
    return "photo" if suffix in _PHOTOS else "recording" if suffix in _RECORDINGS else "file"


async def save_text(text: str, target: Path, limit: int) -> None:
    if len(content := text.encode(errors="replace")) > limit:
        raise TooLarge(f"The text is over the limit of {limit:,} bytes.")
    await asyncio.to_thread(target.write_bytes, content)


async def save_download(chunks: AsyncIterable[bytes], size: int | None, target: Path, limit: int) -> None:
    """`size` is what the sender declares, which may be nothing or untrue."""
    too_large = TooLarge(f"The file is over the limit of {limit:,} bytes.")
    if size and size > limit:
        raise too_large
    with await asyncio.to_thread(target.open, "wb") as file:
        async for chunk in chunks:
            if file.tell() + len(chunk) > limit:
                raise too_large
            await asyncio.to_thread(file.write, chunk)


async def upload_or_explain(
    file: File, upload: Callable[[File], Awaitable[Posted]], explain: Callable[[Reply], Awaitable[Posted]]
) -> Posted:
    """The reason takes the file's place. A send of unknown outcome is left to be settled and tried again."""
    twice = AsyncRetrying(
        retry=retry_if_exception_type(NotUploaded), stop=stop_after_attempt(2), reraise=True
    )
    try:
        return await twice.wraps(upload)(await asyncio.to_thread(file.made))
    except (NotMade, NotUploaded, Refused) as error:
        if not file.if_unsent:
            raise
        log.warning("A file was not sent. %s", error)
        return await explain(Reply.of(file.apology(error)))
