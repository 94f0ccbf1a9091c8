"""Files that survive a power cut, and telling a full disk from other trouble."""

import errno
import os
from pathlib import Path

from agent.core.errors import InputRefused

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_NO_TEMPORARY_FOLDER = "No usable temporary directory"  # `tempfile` could write a few bytes nowhere
# SQLite reports a quota, or no room for its log's index, as a failed write.
_NO_ROOM_IN_SQLITE = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")


class NoRoom(InputRefused):
    """The message names the disk that is full."""


def write_whole(path: Path, content: bytes) -> None:
    """The file is the old or the new one, however this ends. Only its owner can read it."""
    draft = path.with_name(f"{path.name}.unfinished")
    draft.touch(mode=0o600)
    draft.write_bytes(content)
    put_in_place(draft, path)


def put_in_place(draft: Path, path: Path) -> None:
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(path)
    if os.name == "posix":  # the new name is on the disk only when its folder is
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def is_full(error: BaseException | None) -> bool:
    """Whether a lack of room is behind this error, whatever it has since been turned into."""
    while error:
        if isinstance(error, OSError) and (error.errno in _NO_ROOM or _NO_TEMPORARY_FOLDER in str(error)):
            return True
        if getattr(error, "sqlite_errorname", None) in _NO_ROOM_IN_SQLITE:
            return True
        if isinstance(error, BaseExceptionGroup) and any(map(is_full, error.exceptions)):
            return True
        error = error.__cause__ or error.__context__
    return False


def no_room(*folders: Path) -> str:
    places = " or ".join(dict.fromkeys(map(str, (*folders, os.environ.get("TMPDIR") or "/tmp"))))
    return f"The disk is full, or takes no more writes. Make room in {places}, and try again."
