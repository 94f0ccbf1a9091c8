"""What the headers and words of an export mean, going by `headers.yml` and `words.yml`."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from agent.crm.importing.messages import say
from agent.text.language import read_yaml
from agent.text.terms import fold, squash


class Unreadable(ValueError):
    """A cell that cannot be used. Whoever knows the file, row and column adds them."""

    def __init__(self, cell: str, key: str, field: str | None = None, /, **values: object) -> None:
        problem = say(key, **values)
        shown = cell if len(cell) <= 60 else f"{cell[:60]}…"
        super().__init__(say("about_cell", cell=shown, problem=problem) if cell else problem)
        self.field = field


@dataclass(frozen=True)
class Kind:
    """A kind of export. Its name is that of the table it fills."""

    name: str
    called: tuple[str, ...]
    needs: list[list[str]]
    telling: frozenset[str]
    fields: dict[str, tuple[str, ...]]


@cache
def kinds() -> dict[str, Kind]:
    return {
        name: Kind(
            name,
            tuple(map(squash, entry["called"])),
            entry["needs"],
            frozenset(map(squash, entry["telling"])),
            {field: tuple(map(squash, [*names, field])) for field, names in entry["fields"].items()},
        )
        for name, entry in _read("headers.yml")["kinds"].items()
    }


@lru_cache(maxsize=4096)
def meaning(topic: str, word: str) -> str | None:
    return _meanings(topic).get(squash(word))


@cache
def stems(topic: str) -> re.Pattern[str]:
    """Finds any of them in folded text."""
    return re.compile("|".join(_read("words.yml")["stems"][topic].split()))


@lru_cache(maxsize=1 << 12)
def stage_meaning(word: str) -> str | None:
    """`open`, `won`, `lost` or `deleted`; `unclear` if it has closed, and `doubtful` if it may have.

    Looks past numbering and remarks: "6. Closed Won (100%)", "Closed Lost - Price", "赢单（已回款）".
    """
    bare = re.sub(r"^[\W\d_]+|[\W\d_]+$", "", fold(word))
    head = re.split(r"\s*[(:/]|\s-\s|(?<=[^\x00-\x7f])-", bare)[0]
    outcome = stems("closed_and").sub("", bare)  # of "Abgeschlossen und gewonnen"
    if said := meaning("status", bare) or next(
        (each for each in ("won", "lost") if f"closed{each}" in squash(bare)), None
    ):
        return said
    for part in (outcome, head):
        if (said := meaning("status", part)) not in (None, "open"):
            return said
    return next((each for each in ("unclear", "doubtful", "open") if stems(each).search(bare)), None)


def rough_worth(code: str, ours: str) -> float | None:
    """Only good for telling a rate from its inverse."""
    dollars = _read("words.yml")["rough_dollars"]
    return dollars[code] / dollars[ours] if code in dollars and ours in dollars else None


@cache
def placeholders(topic: str) -> frozenset[str]:
    return frozenset(_read("words.yml")[topic])


@cache
def _meanings(topic: str) -> dict[str, str]:
    entries = _read("words.yml")["meanings"][topic]
    return {squash(word): meant for meant, words in entries.items() for word in words}


def _read(name: str) -> Any:
    return read_yaml(Path(__file__).with_name(name))
