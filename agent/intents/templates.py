"""The one syntax in which phrases are written.

    [a]         may be left out; [a]* may also be repeated
    (a | b)     a choice, tried in order
    <part>      stands for the part of that name
    {slot}      any words, as few as will do; {slot: a | b} takes only these

A part between slashes is a regular expression, for a shape such as an id. One that begins with `(?!`, `(?=`
or `(?<` takes no words: it only looks at the message from there.
"""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from agent.intents.tokens import Phrase

MAX_WAYS = 5_000

_SYNTAX = re.compile(r"(\]\*|[\[\]()|}]|\{\w*:?|<[^<>]*>)")
_CLOSERS = {"(": (")",), "[": ("]", "]*"), "{": ("}",)}


class Choice(NamedTuple):
    options: tuple["Template", ...]
    is_optional: bool
    repeats: bool
    written: str  # the whole template that it is in


class Slot(NamedTuple):
    name: str
    words: Choice | None  # None takes any


class Shape(NamedTuple):
    pattern: str


Node = str | Choice | Slot | Shape
Template = tuple[Node, ...]


class Grammar:
    """Reads templates that share these parts. A fault in one is a ValueError."""

    def __init__(self, parts: Mapping[str, str]) -> None:
        self._parts = parts
        self._read: dict[str, Choice] = {}

    def read(self, written: str) -> Choice:
        if written not in self._read:
            pieces = [piece.strip() for piece in _SYNTAX.split(written) if piece.strip()]
            self._read[written] = self._choice(pieces, ("",), written)
        return self._read[written]

    def _choice(self, pieces: list[str], closers: tuple[str, ...], written: str) -> Choice:
        options: list[Template] = [()]
        while (piece := pieces.pop(0) if pieces else "") not in closers:
            if piece in ("", ")", "]", "]*", "}"):
                raise ValueError(f"the brackets in {written!r} do not match")
            if piece == "|":
                options.append(())
            elif piece[0] in _CLOSERS:
                inner = self._choice(pieces, _CLOSERS[piece[0]], written)
                slot = Slot(piece[1:].rstrip(":"), inner if any(inner.options) else None)
                options[-1] += (slot if piece[0] == "{" else inner,)
            else:
                options[-1] += (self._part(piece[1:-1]) if piece[0] + piece[-1] == "<>" else piece,)
        return Choice(tuple(options), piece.startswith("]"), piece == "]*", written)

    def _part(self, name: str) -> Choice | Shape:
        if name not in self._parts:
            raise ValueError(f"there is no group <{name}>; choose from {', '.join(self._parts)}")
        part = self._parts[name]
        return Shape(part[1:-1]) if part[0] == part[-1] == "/" else self.read(part)


def ways_to_say(choice: Choice, spell: Callable[[str], Phrase]) -> list[Phrase]:
    """Every one, with a slot as `{name}`. `spell` turns a run of text into what stands for it."""
    done: list[Phrase] = [()] if choice.is_optional else []
    for template in choice.options:
        ways: list[Phrase] = [()]
        for node in template:
            if isinstance(node, Choice):
                endings = ways_to_say(node, spell)
            else:
                endings = [spell(node) if isinstance(node, str) else (f"{{{node[0]}}}",)]
            if len(ways) * len(endings) > MAX_WAYS:
                raise ValueError(f"{choice.written!r} can be said in over {MAX_WAYS:,} ways; split it")
            ways = list(dict.fromkeys(way + ending for way in ways for ending in endings))
        done += ways
    return done
