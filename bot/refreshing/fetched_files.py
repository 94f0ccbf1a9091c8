"""What a look at a source turns up."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from agent.crm.importing.messages import say
from agent.crm.importing.sheets import MAX_MB
from bot.refreshing.sources import Version

MAX_BYTES = MAX_MB << 20


class Unreachable(Exception):
    """The source could not be read. The message gives the next step, and never a secret."""


@dataclass(frozen=True)
class Export:
    series: str
    version: Version
    path: Path  # a copy, which nobody else can change
    changed: bool = True


@dataclass
class Fetched:
    exports: list[Export] = field(default_factory=list)  # to import together, oldest first
    missed: list[Export] = field(default_factory=list)  # to import one by one before those
    unchanged: dict[str, Version] = field(default_factory=dict)  # written anew with the same content
    remarks: list[str] = field(default_factory=list)
    unfinished: str | None = None  # a file that is still being written


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def too_large(name: str) -> str:
    return say("large", name=name, limit=MAX_MB)
