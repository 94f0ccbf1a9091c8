"""Keeps guarded SQL, never rows. Guarding our own queries again would be most of a turn's time."""

from collections.abc import Callable, Mapping
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache, cached

from agent.crm.guard import Parameter

KEPT = 1024
_LONGEST = 1_000  # characters of parameters. Longer ones hold someone's words, and will not come again

_T = TypeVar("_T")


class Kept(Generic[_T]):
    def __init__(self) -> None:
        keep = cached(LRUCache(KEPT), key=lambda _, *key: key, lock=Lock())
        self._once: Callable[..., _T] = keep(lambda make, *_: make())

    def get(
        self, sql: str, parameters: Mapping[str, Parameter], key: tuple[object, ...], make: Callable[[], _T]
    ) -> _T:
        """`key` is all else that the outcome depends on."""
        used = repr([(name, value) for name, value in parameters.items() if name in sql])
        return self._once(make, sql, used, *key) if len(used) <= _LONGEST else make()
