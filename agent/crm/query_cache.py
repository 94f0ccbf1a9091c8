"""Keeps guarded SQL, never rows. Guarding our own queries again would be most of a turn's time."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from agent.crm.guard import Parameter

KEPT = 1024
_LONGEST = 1_000  # characters of parameters. Longer ones hold someone's words, and will not come again

_T = TypeVar("_T")


class Kept(Generic[_T]):
    def __init__(self) -> None:
        self._slot: Callable[..., list[_T]] = lru_cache(KEPT)(lambda *_: [])

    def get(
        self, sql: str, parameters: Mapping[str, Parameter], key: tuple[object, ...], make: Callable[[], _T]
    ) -> _T:
        """`key` is all else that the outcome depends on."""
        used = repr([(name, value) for name, value in parameters.items() if name in sql])
        slot = self._slot(sql, used, *key) if len(used) <= _LONGEST else []
        if not slot:
            slot.append(make())
        return slot[0]
